//! Saving and restoring a body's movement state.

use godot::global::Error;
use godot::prelude::*;
use surefoot_core::State;
use surefoot_core::snapshot::Snapshot;

use super::contacts::Contacts;
use super::effects::Effect;
use super::record::Record;
use super::registry::Registry;
use super::{PlatformerBody2D, drive};
use crate::convert::{keep_precision, to_core, to_engine};
use crate::level::Stamp;
use crate::snapshot;

/// How far round a restored body platforms are read again. It covers one step of a fast one.
const NEARBY: f64 = 160.0;

#[godot_api(secondary)]
impl PlatformerBody2D {
    /// All of the body's movement state: position, velocity, contacts, timers, a drop in progress
    /// and what a platform has given it. Equal states give equal bytes, in any process.
    #[func(gd_self)]
    fn get_snapshot(this: Gd<Self>) -> PackedByteArray {
        let state = drive::act(&this, |registry, record| {
            let state = state_now(record);
            if record.place.is_none() && record.node.is_inside_tree() && state.check().is_ok() {
                // The body's first move must start as it would after going back to here.
                registry.restore(record, state);
            }
            Some(state)
        });
        state.map_or_else(PackedByteArray::new, |state| snapshot::to_bytes(&state))
    }

    /// Goes back to a state from `get_snapshot()`. Platforms count as starting where they now are,
    /// so put them back first. Bad bytes change nothing, and give an error that names the cause.
    #[func(gd_self)]
    fn restore_snapshot(this: Gd<Self>, bytes: PackedByteArray) -> Error {
        let result = drive::act(&this, |registry, record| {
            Some(match State::decode(bytes.as_slice()) {
                Ok(state) => {
                    registry.restore(record, state);
                    Error::OK
                }
                Err(fault) => snapshot::refuse(fault, &bytes, &record.node, &mut record.reported),
            })
        });
        result.unwrap_or(Error::ERR_UNAVAILABLE)
    }
}

/// The state, with what a script has done to the node since the last move.
fn state_now(record: &Record) -> State {
    let (mut state, position) = (record.body.state, record.node.get_global_position());
    state.velocity = to_core(record.shared.velocity());
    match record.written {
        Some(written) => {
            state.place(keep_precision(state.placed_position(), written.global, position))
        }
        None => state.position = to_core(position),
    }
    state
}

impl Registry {
    fn restore(&mut self, record: &mut Record, state: State) {
        record.body.state = state;
        record.contacts = Contacts::default();
        (record.just_left, record.last_move) = (Rid::Invalid, None);
        // The node may have been moved since, so it is written even if the record thinks it is there.
        record.written = None;
        record.stamp = Stamp::MAX;
        record.shared.set_velocity(to_engine(state.velocity));
        self.effects.push(Effect::of(record));
        record.restored_outside = !record.node.is_inside_tree();
        if !record.restored_outside {
            self.start_here(record);
        }
    }

    /// Makes the body and the platforms round it count as starting where they are.
    pub(super) fn start_here(&mut self, record: &mut Record) {
        let Some((level, slot)) = self.locate(record) else { return };
        let (level, state) = (&mut self.levels[level], &record.body.state);
        let region = record.body.hull.bounds_at(state.placed_position()).grown(NEARBY);
        if level.source(slot).is_some_and(|source| source.pieces().is_empty()) {
            // Others may stand on it before it has moved.
            level.read_whole(&self.server, slot, &record.node);
        }
        level.read_poses_in(&self.server, region);
        level.move_own(slot, state);
        level.forget_motion(slot);
        (record.stamp, record.step_stamp) = (level.stamp, level.stamp);
    }
}
