//! Asks the engine where the body would stop, without moving it.

use godot::classes::{PhysicsServer3D, PhysicsTestMotionParameters3D, PhysicsTestMotionResult3D};
use godot::prelude::*;

use super::step::Step;

/// Two walls and a floor can touch in this many points.
const CONTACTS: i32 = 6;

pub struct Contact {
    pub collider: Option<InstanceId>,
    pub rid: Rid,
    pub shape: i32,
    pub normal: Vector3,
    pub point: Vector3,
    /// Where the body would be.
    pub rest: Vector3,
    /// Whether the body overlapped something before it set out.
    pub started_inside: bool,
}

pub struct Probe {
    request: Gd<PhysicsTestMotionParameters3D>,
    result: Gd<PhysicsTestMotionResult3D>,
}

impl Probe {
    pub fn new() -> Self {
        let mut request = PhysicsTestMotionParameters3D::new_gd();
        request.set_max_collisions(CONTACTS);
        request.set_collide_separation_ray_enabled(true);
        request.set_recovery_as_collision_enabled(true);
        Self { request, result: PhysicsTestMotionResult3D::new_gd() }
    }

    /// The floor within `length` below a body at `from`.
    pub fn floor(
        &mut self,
        step: &Step,
        from: Vector3,
        length: f32,
        ignored: &[Rid],
    ) -> Option<Contact> {
        let motion = -step.up * length;
        if !self.cast(step, from, motion, ignored) {
            return None;
        }
        let result = &self.result;
        let normal_at = |index| result.get_collision_normal_ex().collision_index(index).done();
        let index = (0..result.get_collision_count()).find(|&i| step.is_floor(normal_at(i)))?;
        let (travel, fraction) = (result.get_travel(), result.get_collision_safe_fraction());
        let id = result.get_collider_id_ex().collision_index(index).done();
        Some(Contact {
            collider: InstanceId::try_from_i64(id as i64),
            rid: result.get_collider_rid_ex().collision_index(index).done(),
            shape: result.get_collider_shape_ex().collision_index(index).done(),
            normal: normal_at(index),
            point: result.get_collision_point_ex().collision_index(index).done(),
            rest: from + step.up * travel.dot(step.up),
            started_inside: fraction == 0.0 || (travel - motion * fraction).length() > step.seam(),
        })
    }

    /// Whether a body at `from` can be lifted by `height`.
    pub fn has_headroom(&mut self, step: &Step, from: Vector3, height: f32) -> bool {
        height <= 0.0
            || !self.cast(step, from, step.up * height, &[])
            || self.result.get_remainder().length() <= 2.0 * step.margin
    }

    /// How much of `motion` the body can make from where it started, passing through `ignored`.
    pub fn travel(&mut self, step: &Step, motion: Vector3, ignored: Rid) -> Vector3 {
        self.cast(step, step.start, motion, &[ignored]);
        self.result.get_travel()
    }

    fn cast(&mut self, step: &Step, from: Vector3, motion: Vector3, ignored: &[Rid]) -> bool {
        self.request.set_from(Transform3D::new(step.basis, from));
        self.request.set_motion(motion);
        self.request.set_margin(step.margin);
        self.request.set_exclude_bodies(&Array::from(ignored));
        let mut server = PhysicsServer3D::singleton();
        server.body_test_motion_ex(step.rid, &self.request).result(&self.result).done()
    }
}
