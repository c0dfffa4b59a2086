//! Asking what the body would meet.

use godot::classes::PhysicsMaterial;
use godot::prelude::*;

use super::PlatformerBody2D;
use crate::nodes::collision::PlatformerCollision2D;
use crate::runtime;

#[godot_api(secondary)]
impl PlatformerBody2D {
    /// The first thing that would stop the body on a straight `motion`, in global coordinates, or
    /// `null`. It goes by the body's own rules: one-way surfaces, a drop, its mask and its
    /// exceptions. Nothing moves.
    #[func(gd_self)]
    fn probe_motion(this: Gd<Self>, motion: Vector2) -> Option<Gd<PlatformerCollision2D>> {
        let node = this.instance_id_unchecked();
        Some(PlatformerCollision2D::create(runtime::probe_motion(node, motion)?, node))
    }

    /// The first thing on the line between two global points that could stop the body, or `null`.
    /// It meets a one-way surface only from above, and no shape that it starts inside.
    #[func(gd_self)]
    fn probe_ray(this: Gd<Self>, from: Vector2, to: Vector2) -> Option<Gd<PlatformerCollision2D>> {
        let node = this.instance_id_unchecked();
        Some(PlatformerCollision2D::create(runtime::probe_ray(node, from, to)?, node))
    }

    /// How many pixels the body can walk before its middle is over a drop. `direction` is -1 for
    /// left, 1 for right, or a [Vector2]. The result is `INF` if the drop is beyond `reach` or a wall
    /// comes first, and 0 in the air.
    #[func(gd_self)]
    fn probe_edge(this: Gd<Self>, direction: Variant, reach: f64) -> f64 {
        runtime::probe_edge(this.instance_id_unchecked(), &direction, reach)
            .unwrap_or(f64::INFINITY)
    }

    /// The physics material of what the body stands on, from its node or its tile set, or `null`.
    #[func(gd_self)]
    fn get_floor_physics_material(this: Gd<Self>) -> Option<Gd<PhysicsMaterial>> {
        runtime::floor_of(this.instance_id_unchecked())?.physics_material()
    }
}
