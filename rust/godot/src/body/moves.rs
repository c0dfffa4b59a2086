//! The methods that move a body, or ask the level about it.

use godot::classes::Shape2D;
use godot::prelude::*;
use surefoot_core::{DAffine2, DVec2, Hull};

use super::record::SharingBody;
use super::{PlatformerBody2D, drive};
use crate::convert::{to_core, to_pose};
use crate::level::Parts;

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
        drive::step(&this, delta)
    }

    /// Puts the body on a floor that is within `floor_snap_length`, whatever its velocity.
    #[func(gd_self)]
    fn apply_floor_snap(this: Gd<Self>) {
        drive::snap_to_floor(&this);
    }

    /// Records a press of the jump button, and keeps it for `buffer_window`.
    #[func(gd_self)]
    fn buffer_jump(this: Gd<Self>) {
        drive::with_state(&this, |state, _| state.jump.press());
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
        drive::drop_through(&this)
    }

    /// Whether `shape`, at `offset` from the body, would be free of solids. Ask this before
    /// standing up from a crouch. One-way surfaces do not count.
    #[func(gd_self)]
    fn can_fit(
        this: Gd<Self>,
        shape: Option<Gd<Shape2D>>,
        #[opt(default = Vector2::ZERO)] offset: Vector2,
    ) -> bool {
        let fits = drive::act(&this, |registry, record| {
            let basis = DAffine2 {
                translation: DVec2::ZERO,
                ..to_pose(record.node.get_global_transform())
            };
            let pose = basis * DAffine2::from_translation(to_core(offset));
            let parts = shape.map(|shape| Parts::of_shape(&registry.server, shape.get_rid()));
            let hull = Hull::enclosing(parts.iter().flat_map(Parts::all).map(|part| (part, pose)));
            let Some(hull) = hull.filter(|_| offset.is_finite()) else {
                let fix = "Pass a Shape2D with a size, and a finite offset.";
                record.error(
                    "can_fit",
                    format_args!("can_fit() got no shape or a bad offset, {offset}. {fix}"),
                );
                return None;
            };
            let reach = |body: &SharingBody| hull.bounds_at(body.state.placed_position());
            registry.inspect(record, reach, |body, scene| body.fits(&hull, scene))
        });
        fits.unwrap_or(false)
    }

    /// Makes every body see changes to the level from earlier in this tick. Without it, they show
    /// by the next. Call it after moving platforms by hand in a replay.
    #[func(gd_self)]
    fn refresh_level(_this: Gd<Self>) {
        drive::refresh_level();
    }

    /// For tests: lists where the level cache and an uncached reading of `region` disagree.
    #[func(gd_self)]
    fn _audit_level_cache(this: Gd<Self>, region: Rect2) -> PackedStringArray {
        let differences = drive::act(&this, |registry, record| {
            let inputs = registry.read_inputs_aside(record)?;
            let region =
                surefoot_core::Aabb { min: to_core(region.position), max: to_core(region.end()) };
            Some(registry.levels[inputs.level].audit(&registry.server, &inputs.asker, region))
        });
        let differences = differences.unwrap_or_else(|| vec!["the body cannot be read".into()]);
        differences.iter().map(GString::from).collect()
    }
}
