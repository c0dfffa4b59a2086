//! Saving and restoring a body's movement state.

use godot::global::Error;
use godot::prelude::*;
use surefoot_core::State;
use surefoot_core::snapshot::Snapshot;

use super::PlatformerBody2D;
use crate::nodes::snapshot;
use crate::runtime;

#[godot_api(secondary)]
impl PlatformerBody2D {
    /// All of the body's movement state: position, velocity, contacts, timers, a drop in progress
    /// and what a platform has given it. Equal states give equal bytes, in any process.
    #[func(gd_self)]
    fn get_snapshot(this: Gd<Self>) -> PackedByteArray {
        let state = runtime::current_state(this.instance_id_unchecked());
        state.map_or_else(PackedByteArray::new, |state| snapshot::to_bytes(&state))
    }

    /// Goes back to a state from `get_snapshot()`. Platforms count as starting where they now are,
    /// so put them back first. Bad bytes change nothing, and give an error that names the cause.
    #[func(gd_self)]
    fn restore_snapshot(mut this: Gd<Self>, bytes: PackedByteArray) -> Error {
        match State::decode(bytes.as_slice()) {
            Ok(state) => runtime::restore_state(this.instance_id_unchecked(), state)
                .map_or(Error::ERR_UNAVAILABLE, |()| Error::OK),
            Err(fault) => {
                let node = this.clone().upcast::<Node>();
                snapshot::refuse(fault, &bytes, &node, &mut this.bind_mut().reported)
            }
        }
    }
}
