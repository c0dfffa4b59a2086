//! Asking about a body, or about the level round it, without moving it.

use std::fmt::Display;

use godot::classes::{Engine, Shape2D};
use godot::prelude::*;
use surefoot_core::level::{ConvexParts, Shape};
use surefoot_core::world::World;
use surefoot_core::{Action, Body, ColliderId, DAffine2, Outline, Settings, State};

use super::apply::act;
use super::contacts::SlideCollision;
use super::host::GodotHost;
use super::shared::Shared;
use super::state::{self, Runtime};
use super::tick::refresh_level;
use crate::engine::clock;
use crate::engine::convert::{to_core, to_engine, to_pose};
use crate::mirror::{Spot, decode_shape};
use crate::report::Reported;

/// Lends the contacts and timers. `action` must not call the engine. Off the main thread, it gets
/// those of a body that has never moved.
#[inline]
pub fn with_state<T>(node: InstanceId, mut action: impl FnMut(&mut State, &Settings) -> T) -> T {
    let result = state::with(|runtime| {
        runtime.with_character(node, |_, character| {
            action(&mut character.body.state, &character.body.settings)
        })
    });
    result.flatten().unwrap_or_else(|| action(&mut State::default(), &Settings::default()))
}

/// Lends the properties. The runtime finds them with no lock, on the main thread.
#[inline]
pub fn with_shared<T: Default>(node: InstanceId, action: impl Fn(&Shared) -> T) -> T {
    let known = state::try_with(|runtime| Some(action(&runtime.bodies.get(&node)?.shared)));
    known.flatten().or_else(|| Shared::of(node).map(|shared| action(&shared))).unwrap_or_default()
}

pub fn signals_muted(node: InstanceId) -> bool {
    let muted = state::with(|runtime| runtime.with_character(node, |body, _| body.signals_muted));
    muted.flatten().unwrap_or(false)
}

pub fn slide_collisions(node: InstanceId) -> impl Iterator<Item = SlideCollision> {
    let collisions =
        state::try_with(|runtime| Some(runtime.bodies.get(&node)?.contacts.collisions.clone()));
    collisions.flatten().into_iter().flatten()
}

/// What the last move ran into, rather than what it stood on.
pub fn last_slide_collision(node: InstanceId) -> Option<SlideCollision> {
    state::try_with(|runtime| {
        let contacts = &runtime.bodies.get(&node)?.contacts;
        contacts.collisions.get(contacts.last).or(contacts.collisions.last()).copied()
    })?
}

/// Logs an error about a body, the first time that its topic comes up.
pub fn report(node: InstanceId, topic: &'static str, message: impl Display) {
    state::with(|runtime| runtime.body(node).map(|body| body.error(topic, message)));
}

/// What is underfoot. After a restore it has to be found again.
pub fn floor_of(node: InstanceId) -> Option<Spot> {
    state::try_with(|runtime| {
        let (known, is_on_floor) = runtime.with_character(node, |body, character| {
            (body.contacts.floor, character.body.state.is_on_floor())
        })?;
        if known.is_some() || !is_on_floor {
            return known;
        }
        let (world, mut host, id) = enter_world(runtime, node)?;
        let contact = world.find_floor(&mut host, id, clock::one_tick()).ok()??;
        let floor = host.mirror.spot(&world.level, &contact, world.character(id)?.stamp());
        host.bodies.get_mut(&node)?.contacts.floor = floor;
        floor
    })?
}

/// Whether `shape`, at `offset` from a body, would be free of solids.
pub fn can_fit(node: InstanceId, shape: Option<Gd<Shape2D>>, offset: Vector2) -> bool {
    let fits = act(node, |runtime| {
        let parts = shape.map(|shape| decode_shape(&runtime.physics, shape.get_rid()));
        let body = runtime.body(node)?;
        let basis = to_pose(body.node.get_global_transform()?).matrix2;
        // Taken apart, a separation ray is a line that must be clear as any other.
        let parts: ConvexParts = parts.iter().flat_map(ConvexParts::all).cloned().collect();
        let transform = DAffine2::from_translation(to_core(offset));
        let shapes = [Shape { transform, enabled: offset.is_finite(), ..Shape::solid(parts) }];
        let Some(outline) = Outline::of(&shapes, basis) else {
            let fix = "Pass a Shape2D with a size, and a finite offset.";
            body.error(
                "can_fit",
                format_args!("can_fit() got no shape or a bad offset, {offset}. {fix}"),
            );
            return None;
        };
        let (world, mut host, id) = enter_world(runtime, node)?;
        world.fits(&mut host, id, &outline, clock::one_tick()).ok()
    });
    fits.unwrap_or(false)
}

/// Moves copies of a body through the real level, which stands still meanwhile.
pub struct DryRun<'a> {
    world: &'a mut World,
    host: GodotHost<'a>,
    id: ColliderId,
}

impl DryRun<'_> {
    pub fn outline(&self) -> Outline {
        self.world.character(self.id).map(|own| own.outline().into_owned()).unwrap_or_default()
    }

    pub fn act(&mut self, body: &mut Body, action: Action, delta: f64) {
        // A real body keeps its velocity in its node, in single precision.
        let round = |body: &mut Body| body.state.velocity = to_core(to_engine(body.state.velocity));
        round(body);
        self.world.dry_run(&mut self.host, self.id, body, action, delta);
        round(body);
    }
}

/// Gives `action` a copy of a body as it now is. It works in the editor too, and changes nothing.
/// `None`, with no message, if the body could not move. `action` must not call the engine.
pub fn dry_run<T>(node: InstanceId, action: impl FnOnce(Body, &mut DryRun) -> T) -> Option<T> {
    let is_editing = Engine::singleton().is_editor_hint();
    if is_editing {
        // The editor never steps physics, so nothing that was read earlier can be trusted.
        state::release();
    }
    let reported = state::with(|runtime| {
        let reported = std::mem::replace(&mut runtime.body(node)?.reported, Reported::silent());
        runtime.place(node);
        Some(reported)
    })??;
    if is_editing {
        refresh_level();
    }
    let result = act(node, |runtime| {
        let result = enter_world(runtime, node).and_then(|(world, mut host, id)| {
            let body = world.current_body(&mut host, id).ok()?;
            Some(action(body, &mut DryRun { world, host, id }))
        });
        runtime.body(node)?.reported = reported;
        result
    });
    if is_editing {
        state::release();
    }
    result
}

/// Lists where the mirror of a body's space and a fresh reading of `region` disagree.
#[cfg(feature = "testing")]
pub fn audit(node: InstanceId, region: surefoot_core::Aabb) -> Option<Vec<String>> {
    act(node, |runtime| {
        let (world, host, _) = enter_world(runtime, node)?;
        let mask = host.physics.server.body_get_collision_mask(host.bodies.get(&node)?.rid);
        Some(host.mirror.audit(host.physics, &mut world.level, region, mask))
    })
}

pub(super) fn enter_world(
    runtime: &mut Runtime,
    node: InstanceId,
) -> Option<(&mut World, GodotHost<'_>, ColliderId)> {
    runtime.now();
    let place = runtime.place(node)?;
    runtime.world(place.space).map(|(world, host)| (world, host, place.id))
}
