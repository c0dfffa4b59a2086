//! The order of a tick.
//!
//! ```text
//! scripts   move_and_slide()   carry, sync, move, write the nodes, signal
//! tweens    post_tick()        carry again, write the nodes, signal
//! physics server's step
//! ```

use godot::classes::Engine;
use godot::prelude::*;
use surefoot_core::{Action, DVec2, Outcome, Tick};

use super::apply::{act, apply, take_effects};
use super::crates::fetch_crates;
use super::sleepers::Sleepers;
use super::space::Space;
use super::state::{self, Runtime};
use crate::engine::clock::{self, Moment};
use crate::engine::tree::scene_tree;
use crate::mirror::{KEEP_TICKS, Tracker};

/// This many new nodes could be a pile that hides the level from queries.
const SUDDEN_GROWTH: i32 = 512;

/// Moves a body by its velocity, and returns whether it touched anything. With no `delta` it takes
/// the engine's, and advances timers only once in a tick.
#[inline]
pub fn move_and_slide(node: InstanceId, delta: Option<f64>) -> bool {
    move_body(node, delta, false)
}

/// The same for a motor, whose body no script may move as well.
pub fn move_by_motor(node: InstanceId, delta: f64) {
    move_body(node, Some(delta), true);
}

fn move_body(node: InstanceId, delta: Option<f64>, is_by_motor: bool) -> bool {
    carry_colliding_characters(node, delta);
    let touched = act(node, |runtime| {
        let body = runtime.body(node)?;
        if !is_by_motor && body.is_driven() {
            return Some(body.contacts.collisions.iter().next().is_some());
        }
        let tick = begin_move(runtime, node, delta)?;
        let place = runtime.place(node).filter(|_| tick.delta > 0.0)?;
        let (world, mut host) = runtime.world(place.space)?;
        let outcome = world.act(&mut host, place.id, Action::Step, tick);
        let Outcome { floor, wall, ceiling, pusher, .. } = &outcome;
        Some(floor.is_some() || wall.is_some() || ceiling.is_some() || pusher.is_some())
    });
    touched.unwrap_or(false)
}

/// Returns whether a drop began.
pub fn drop_through(node: InstanceId) -> bool {
    carry_colliding_characters(node, None);
    let outcome = act(node, |runtime| {
        runtime
            .with_character(node, |_, character| character.body.state.is_on_floor())?
            .then_some(())?;
        // The platform may have been changed just before, in the same tick.
        runtime.spaces.iter_mut().for_each(Space::invalidate);
        act_between_moves(runtime, node, Action::Drop)
    });
    outcome.is_some_and(|outcome| outcome.events.dropped_through.is_some())
}

pub fn snap_to_floor(node: InstanceId) {
    carry_colliding_characters(node, None);
    act(node, |runtime| act_between_moves(runtime, node, Action::Snap));
}

/// Shows the level as it is now, even where the engine has put a change off.
pub fn refresh_level() {
    let layers = state::with(|runtime| {
        let tracker = runtime.tracker.get_or_insert_with(Tracker::new);
        tracker.take_new_nodes();
        tracker.tile_layers()
    });
    // Rebuilding tiles can call scripts, so nothing may be borrowed.
    for layer in layers.into_iter().flatten() {
        if let Some(mut layer) = layer.to_gd().filter(|layer| layer.is_inside_tree()) {
            layer.update_internals();
            layer.force_update_transform();
        }
    }
    state::try_with(|runtime| {
        runtime.now();
        let Runtime { spaces, tracker, physics, .. } = runtime;
        spaces.iter_mut().for_each(Space::invalidate);
        spaces.iter_mut().for_each(|space| space.mirror.expect_replay());
        for (rid, before) in tracker.iter_mut().flat_map(Tracker::take_moves) {
            let rid_of_space = physics.server.body_get_space(rid);
            if let Some(space) =
                spaces.iter_mut().find(|space| space.mirror.space() == rid_of_space)
            {
                space.mirror.read_moved(physics, &mut space.world.level, rid, before);
            }
        }
    });
}

/// Says how much farther a platform would just have gone, were it not kept on whole pixels.
pub fn note_rounding(platform: InstanceId, rounded_off: DVec2) {
    state::try_with(|runtime| runtime.rounded.0.insert(platform, rounded_off));
}

/// Carries riders once more after everything else has moved, so that every frame drawn is right.
pub(super) fn post_tick(in_physics: bool) {
    let done = state::try_with(|runtime| {
        if in_physics {
            runtime.now();
        }
        runtime.new_nodes.show_in(&mut runtime.spaces, &runtime.physics);
        for index in 0..runtime.spaces.len() {
            carry_again(runtime, runtime.spaces[index].mirror.space(), in_physics);
        }
        if in_physics {
            end_tick(runtime);
        }
        let is_unused = runtime.bodies.is_empty() && runtime.expected.is_empty();
        (take_effects(runtime), is_unused && runtime.crowds.is_empty())
    });
    match done {
        Some((_, true)) => state::release(),
        Some((Some(effects), false)) => apply(effects, true),
        _ => {}
    }
    for crowd in state::try_with(|runtime| runtime.crowds.clone()).into_iter().flatten() {
        (crowd.after_tweens)(crowd.node, in_physics);
    }
}

#[inline]
fn begin_move(runtime: &mut Runtime, node: InstanceId, delta: Option<f64>) -> Option<Tick> {
    let now = runtime.now();
    fetch_crates(runtime);
    runtime.prefetch.begin_move();
    let body = runtime.body(node)?;
    let advances_time = delta.is_some() || body.last_move != Some(now);
    let delta = delta.or_else(|| now.delta(body.node))?;
    body.check_delta(delta)?;
    if delta > 0.0 {
        body.last_move = Some(now);
    }
    Some(Tick { advances_time, ..Tick::new(delta) })
}

/// Characters that collide with each other are all carried before the first one moves.
#[inline]
fn carry_colliding_characters(node: InstanceId, delta: Option<f64>) {
    let is_due = |space: &Space| space.world.characters_collide();
    if state::try_with(|runtime| runtime.spaces.iter().any(is_due)) != Some(true) {
        return;
    }
    act(node, |runtime| {
        runtime.now();
        let place = runtime.body(node)?.place()?;
        runtime.space(place.space).filter(|space| is_due(space) && !space.is_carried)?;
        let usual = runtime.with_character(node, |body, character| {
            Some(body.node.get_physics_process_delta_time()?.max(character.body.state.last_delta()))
        });
        let is_valid = |delta: &f64| *delta > 0.0 && *delta <= surefoot_core::limits::DELTA;
        let tick = Tick::new(delta.or(usual?).filter(is_valid)?);
        runtime.space(place.space)?.is_carried = true;
        let (world, mut host) = runtime.world(place.space)?;
        host.mirror.read_platform_poses(host.physics, &mut world.level);
        world.carry_all(&mut host, tick).ok()
    });
}

/// An action with no time step of its own judges the speed of platforms by the last one.
fn act_between_moves(runtime: &mut Runtime, node: InstanceId, action: Action) -> Option<Outcome> {
    runtime.now();
    let place = runtime.place(node)?;
    let (world, mut host) = runtime.world(place.space)?;
    let last = world.character(place.id)?.body.state.last_delta();
    Some(world.act(&mut host, place.id, action, Tick::new(clock::or_one_tick(last))))
}

fn carry_again(runtime: &mut Runtime, space: Rid, in_physics: bool) -> Option<()> {
    let (world, mut host) = runtime.world(space)?;
    if in_physics {
        host.mirror.read_platform_poses(host.physics, &mut world.level);
    } else {
        world.level.move_in_frame(|level| host.mirror.read_platform_poses(host.physics, level));
    }
    host.is_late = true;
    for id in world.take_disturbed() {
        let Some(body) = host.mirror.object_of(id).and_then(|node| host.bodies.get(&node)) else {
            continue;
        };
        let delta = clock::or_one_tick(clock::delta(body.node, in_physics).unwrap_or_default());
        let other_clock = !in_physics || body.last_move.is_some_and(|moment| !moment.in_physics);
        world.follow_late(&mut host, id, Tick { other_clock, ..Tick::new(delta) });
    }
    Some(())
}

fn end_tick(runtime: &mut Runtime) {
    runtime.rounded.0.clear();
    runtime.prefetch.end_tick();
    if runtime.physics.is_threaded {
        sync_for_idle_moves(runtime);
    }
    let node_count = scene_tree().map_or(0, |tree| tree.get_node_count());
    let has_grown = node_count > runtime.node_count + SUDDEN_GROWTH;
    runtime.node_count = if has_grown { node_count } else { runtime.node_count.min(node_count) };
    for Space { world, mirror, rigid_shoves, .. } in &mut runtime.spaces {
        rigid_shoves.end_tick();
        mirror.end_tick(&runtime.physics, &mut world.level);
        world.end_tick();
        if has_grown {
            mirror.expect_overflow();
        }
    }
    runtime.tracker.iter_mut().for_each(Tracker::take_new_nodes);
    runtime.sleepers.get_or_insert_with(Sleepers::new).wake_loads(&runtime.spaces);
    if Engine::singleton().get_physics_frames().is_multiple_of(KEEP_TICKS) {
        forget_gone(runtime);
    }
}

/// A body that moves from `_process` cannot ask threaded physics then, so it is asked now.
fn sync_for_idle_moves(runtime: &mut Runtime) {
    let is_idle = |moment: Moment| !moment.in_physics;
    let bodies = runtime.bodies.values().filter(|body| body.last_move.is_some_and(is_idle));
    for place in bodies.filter_map(|body| body.place()).collect::<Vec<_>>() {
        if let Some((world, mut host)) = runtime.world(place.space) {
            _ = world.look_ahead(&mut host, place.id, clock::one_tick());
        }
    }
}

fn forget_gone(runtime: &mut Runtime) {
    runtime.tracker.iter_mut().for_each(Tracker::forget_gone);
    let gone = runtime.bodies.values().filter(|body| body.node.is_inside_tree() != Some(true));
    for node in gone.map(|body| body.node).collect::<Vec<_>>() {
        // A body that is freed on another thread cannot take its running state with it.
        if node.is_alive() {
            runtime.leave_space(node.id());
        } else {
            runtime.remove_body(node.id());
        }
    }
    runtime.expected.retain(|node| node.lookup_validity());
    let has_crowd = |space| runtime.crowds.iter().any(|crowd| crowd.space == Some(space));
    runtime.spaces.retain(|space| !space.world.is_empty() || has_crowd(space.mirror.space()));
}
