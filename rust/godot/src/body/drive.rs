//! Moving a body from Rust. The script methods and the motor both go through here.

use godot::classes::Engine;
use godot::prelude::*;
use surefoot_core::{Body, Outcome, Settings, State, Tick, limits};

use super::record::Record;
use super::registry::{self, Registry};
use super::solve::Action;
use super::{PlatformerBody2D, effects};
use crate::clock;
use crate::fast::Live;
use crate::level::Level;
use crate::trail::INSTANCE_BYTES;

/// Moves by the velocity for `delta` seconds. Returns whether the body touched anything.
pub fn step(body: &Gd<PlatformerBody2D>, delta: f64) -> bool {
    step_for(body.instance_id_unchecked(), Some(delta), 0)
}

/// With no `delta`, takes the engine's, and advances timers only once in a tick. `instance` is
/// an address for the trail.
#[inline]
pub(super) fn step_for(id: InstanceId, delta: Option<f64>, instance: usize) -> bool {
    carry_crowd(id, delta);
    act_on(id, |registry, record| {
        let now = registry.now();
        registry.trail.start_move();
        // A script's first call needs these before anything else.
        registry.trail.note_bytes(instance, INSTANCE_BYTES);
        registry.bodies.get(&id).inspect(|&home| registry.trail.note(home));
        registry.trail.note(record);
        let advances_time = delta.is_some() || record.last_move != Some(now);
        let delta = delta.or_else(|| Some(now.delta(Live::of(&record.node)?)))?;
        if !(0.0..=limits::DELTA).contains(&delta) {
            let fix = format_args!("Pass 0 or more; the limit is {} seconds.", limits::DELTA);
            record.error("delta", format_args!("delta is {delta}, so it stays put. {fix}"));
            return None;
        } else if delta == 0.0 {
            // Outside the tree the engine has no time step to give, which is still a mistake.
            return registry.locate(record).map(|_| false);
        }
        record.last_move = Some(now);
        registry.solve(record, Action::Step, Tick { advances_time, ..Tick::new(delta) }, 0)?;
        Some(!record.contacts.touches.is_empty())
    })
    .unwrap_or(false)
}

/// Returns whether a drop began.
pub fn drop_through(body: &Gd<PlatformerBody2D>) -> bool {
    carry_crowd(body.instance_id_unchecked(), None);
    let outcome = act(body, |registry, record| {
        if !record.body.state.is_on_floor() {
            return None;
        }
        // The platform may have been changed just before, in the same tick.
        registry.levels.iter_mut().for_each(Level::invalidate);
        registry.between_steps(record, Action::Drop)
    });
    outcome.is_some_and(|outcome| outcome.events.dropped_through.is_some())
}

pub(super) fn snap_to_floor(body: &Gd<PlatformerBody2D>) {
    carry_crowd(body.instance_id_unchecked(), None);
    act(body, |registry, record| registry.between_steps(record, Action::Snap));
}

#[inline]
fn carry_crowd(id: InstanceId, delta: Option<f64>) {
    let effects = registry::try_with(|registry| {
        registry.carry_crowd(id, delta);
        (!registry.effects.is_empty()).then(|| std::mem::take(&mut registry.effects))
    });
    if let Some(effects) = effects.flatten() {
        effects::apply(effects, false);
    }
}

/// Lends the contacts and timers. `action` must not call the engine. Off the main thread, it gets
/// those of a body that has never moved.
#[inline]
pub fn with_state<T>(
    body: &Gd<PlatformerBody2D>,
    action: impl FnOnce(&mut State, &Settings) -> T,
) -> T {
    with_state_of(body.instance_id_unchecked(), action)
}

#[inline]
pub(super) fn with_state_of<T>(
    id: InstanceId,
    action: impl FnOnce(&mut State, &Settings) -> T,
) -> T {
    let mut action = Some(action);
    let mut run = |state: &mut State, settings: &Settings| {
        action.take().map(|action| action(state, settings))
    };
    registry::with(|registry| {
        let Body { state, settings, .. } = &mut registry.enrol(id)?.body;
        run(state, settings)
    })
    .flatten()
    .or_else(|| run(&mut State::default(), &Settings::default()))
    .expect("the action runs in one of the two places")
}

pub fn signals_muted(body: &Gd<PlatformerBody2D>) -> bool {
    registry::with(|registry| {
        registry.enrol(body.instance_id_unchecked()).is_some_and(|record| record.muted)
    })
    .unwrap_or(false)
}

/// Shows the level as it is now, even where the engine has put a change off.
pub fn refresh_level() {
    let layers = registry::with(|registry| {
        // In the editor a tracker lasts for one drawing only.
        if registry.tracker.is_none() && !Engine::singleton().is_editor_hint() {
            registry.watch_arrivals();
        }
        let tracker = registry.tracker.get_or_insert_with(crate::level::Tracker::new);
        tracker.take_new_nodes();
        tracker.tile_layers()
    });
    // Rebuilding tiles can call scripts, so nothing may be borrowed.
    for mut layer in layers.into_iter().flatten() {
        if layer.is_instance_valid() && layer.is_inside_tree() {
            layer.update_internals();
            layer.force_update_transform();
        }
    }
    registry::try_with(Registry::refresh);
}

/// Lends the body's record to `action`, then writes what that queued to the nodes.
#[inline]
pub(super) fn act<T>(
    body: &Gd<PlatformerBody2D>,
    action: impl FnOnce(&mut Registry, &mut Record) -> Option<T>,
) -> Option<T> {
    act_on(body.instance_id_unchecked(), action)
}

#[inline]
fn act_on<T>(
    id: InstanceId,
    action: impl FnOnce(&mut Registry, &mut Record) -> Option<T>,
) -> Option<T> {
    let done = registry::with(|registry| {
        registry.enrol(id);
        let result = registry.lend(id, action).flatten();
        (result, std::mem::take(&mut registry.effects))
    });
    let Some((result, effects)) = done else {
        report_wrong_thread(&Gd::try_from_instance_id(id).ok()?);
        return None;
    };
    effects::apply(effects, false);
    result
}

#[cold]
fn report_wrong_thread(body: &Gd<PlatformerBody2D>) {
    body.clone().bind_mut().reported.wrong_thread(body.upcast_ref());
}

impl Registry {
    pub(super) fn refresh(&mut self) {
        self.now();
        self.levels.iter_mut().for_each(Level::invalidate);
        if let Some(tracker) = &mut self.tracker {
            tracker.report_moves(&self.server, &mut self.levels);
        }
    }

    /// An action with no time step of its own judges platform speeds by the last one.
    fn between_steps(&mut self, record: &mut Record, action: Action) -> Option<Outcome> {
        self.now();
        let last = record.body.state.last_delta();
        self.solve(
            record,
            action,
            Tick::new(if last > 0.0 { last } else { clock::unscaled_tick() }),
            0,
        )
    }
}
