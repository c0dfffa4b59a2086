//! The methods that move a body, or ask the level about it.

use godot::classes::Shape2D;
use godot::prelude::*;

use super::PlatformerBody2D;
use crate::runtime;

#[godot_api(secondary)]
impl PlatformerBody2D {
    /// Takes the motion of platforms, then moves by `velocity`: first sideways, then up or down.
    /// A hit puts the body exactly on the surface and zeroes that part of `velocity`. Returns
    /// `true` if the body touched anything.
    ///
    /// Timers and conveyors advance once in a tick, however often this is called.
    #[cfg(doc)]
    #[func]
    fn move_and_slide(&self) -> bool {}

    /// `move_and_slide()` for a time step of your own, in seconds. Every call advances the timers.
    /// A `delta` of 0 changes nothing.
    #[func(gd_self)]
    fn move_and_resolve(this: Gd<Self>, delta: f64) -> bool {
        runtime::move_and_slide(this.instance_id_unchecked(), Some(delta))
    }

    /// Puts the body on a floor that is within `floor_snap_length`, whatever its velocity.
    #[func(gd_self)]
    fn apply_floor_snap(this: Gd<Self>) {
        runtime::snap_to_floor(this.instance_id_unchecked());
    }

    /// Records a press of the jump button, and keeps it for `buffer_window`.
    #[func(gd_self)]
    fn buffer_jump(this: Gd<Self>) {
        runtime::with_state(this.instance_id_unchecked(), |state, _| state.jump.press());
    }

    /// Returns `true` once when a recorded press meets the floor or coyote time. Set the jump's
    /// velocity then.
    #[cfg(doc)]
    #[func]
    fn consume_jump(&self) -> bool {}

    /// Starts to drop through the one-way surface underfoot. Returns `false` in the air, if a solid
    /// holds the body too, or if the platform forbids it.
    #[func(gd_self)]
    fn drop_through(this: Gd<Self>) -> bool {
        runtime::drop_through(this.instance_id_unchecked())
    }

    /// Whether `shape`, at `offset` from the body, would be free of solids. Ask this before
    /// standing up from a crouch. One-way surfaces do not count.
    #[func(gd_self)]
    fn can_fit(
        this: Gd<Self>,
        shape: Option<Gd<Shape2D>>,
        #[opt(default = Vector2::ZERO)] offset: Vector2,
    ) -> bool {
        runtime::can_fit(this.instance_id_unchecked(), shape, offset)
    }

    /// Makes every body see changes to the level from earlier in this tick. Without it, they show
    /// by the next. Call it after moving platforms by hand in a replay.
    #[func(gd_self)]
    fn refresh_level(_this: Gd<Self>) {
        runtime::refresh_level();
    }
}
