//! Shoving, and being shoved.

use godot::prelude::*;

use super::PlatformerBody2D;
use crate::runtime;

#[godot_api(secondary)]
impl PlatformerBody2D {
    /// Whether the last move pressed on something that the body can shove, even if that is stuck.
    #[func(gd_self)]
    fn is_shoving(this: Gd<Self>) -> bool {
        runtime::with_state(this.instance_id_unchecked(), |state, _| state.is_shoving())
    }
}
