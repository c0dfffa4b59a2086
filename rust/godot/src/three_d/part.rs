//! One shape of a platform near a body, followed from move to move.

use std::rc::Rc;

use godot::classes::physics_server_3d::BodyState;
use godot::classes::{PhysicsServer3D, StaticBody3D};
use godot::prelude::*;

use super::passage::{Passage, SharedSettings};
use super::platform::OneWayPlatform3D;
use super::shape::{Form, Slot};
use super::step::Step;
use super::tolerance::FASTEST_PLATFORM;
use super::top::{Face, Top};
use crate::engine::Handle;

/// What holds a body or lets it pass as a whole: one flat shape, or a platform's other shapes.
#[derive(Clone, Copy, PartialEq)]
pub struct Surface {
    pub platform: InstanceId,
    pub rid: Rid,
    pub flat_shape: Option<i32>,
}

/// One shape of a one-way platform, where the physics server has it in this move.
#[derive(Clone, Copy)]
pub struct Part {
    pub surface: Surface,
    pub shape: i32,
    pub face: Option<Face>,
    pub allows_drop: bool,
    pub layers: u32,
    pub pose: Transform3D,
    /// How far the platform has moved at the body's feet since the body's last move.
    pub motion: Vector3,
    /// Whether the engine's move may touch it.
    pub is_solid: bool,
    /// Its motion for this move's share of the tick, less `motion`. Zero unless a tick is split.
    lag: Vector3,
}

impl Part {
    /// Whether `top` holds feet whose depth goes from `before` to `after` in this move.
    pub fn holds(&self, step: &Step, top: &Top, before: f32, after: f32) -> bool {
        // A platform makes a whole tick's motion before the first of several moves. Whether the
        // body is rising relative to it must be judged as if that motion were spread over them.
        let lag = (self.lag - step.carry_lag).dot(top.normal) / top.lean;
        step.holds(before, after - before) && after - before + lag >= -step.slack
    }
}

pub struct Tracked {
    pub rid: Rid,
    pub shape: i32,
    /// `None` while the platform is not one-way.
    pub part: Option<Part>,
    /// The platform has no other shape, so a search has nothing more to learn about it.
    pub is_only_shape: bool,
    /// Roughly where the shape is. It only decides when to stop following it.
    pub bounds: Aabb,
    /// The platform's pose at the body's last move.
    pub last_pose: Option<Transform3D>,
    own_bounds: Option<Aabb>,
    platform: Gd<StaticBody3D>,
    shared: Rc<SharedSettings>,
    slot: Slot,
}

impl Tracked {
    pub fn new(platform: Gd<OneWayPlatform3D>, shape: i32) -> Self {
        let shared = platform.bind().shared();
        Self {
            rid: platform.get_rid(),
            shape,
            part: None,
            is_only_shape: false,
            bounds: Aabb::default(),
            last_pose: None,
            own_bounds: None,
            platform: platform.upcast(),
            shared,
            slot: Slot::default(),
        }
    }

    /// Reads the shape afresh. Returns `false` if the body can no longer collide with it.
    pub fn refresh(&mut self, step: &Step) -> bool {
        let (server, rid, shape) = (step.fast, self.rid, self.shape);
        let handle = Handle::of(&self.platform);
        if !handle.is_alive() || server.body_get_space_3d(rid) != step.space {
            return false;
        }
        let (layers, count) =
            (server.body_get_collision_layer_3d(rid), server.body_get_shape_count_3d(rid));
        if layers & step.mask == 0 || shape >= count {
            return false;
        }
        let pose = pose_of(step.server, rid);
        let (form, placement) = match self.shared.box_size.get() {
            Some(size) if count == 1 => (Form::Box { half: size / 2.0 }, pose),
            _ => match self.slot.read(
                &self.platform,
                handle,
                shape,
                server.body_get_shape_3d(rid, shape),
            ) {
                Some(placement) => (self.slot.shape.form(), pose * placement),
                None => return false,
            },
        };
        self.is_only_shape = count == 1;
        self.bounds = placement * *self.own_bounds.get_or_insert_with(|| form.bounds());
        if self.last_pose.is_some_and(|last| last.basis != pose.basis) {
            // GodotPhysics3D's broadphase sees a turn a tick late, unless its layers are set.
            PhysicsServer3D::singleton().body_set_collision_layer(rid, layers);
        }

        let passage = self.shared.passage.get();
        self.part = (passage != Passage::Solid).then(|| {
            let face = Face::of(&form, placement, pose.basis.col_b());
            let platform = self.platform.instance_id_unchecked();
            let motion = match self.last_pose {
                Some(last) => motion_between(step, last, pose, step.start + step.feet),
                None => self.motion_in(step, pose, step.platform_time),
            };
            let is_split = step.tick_share != step.platform_time;
            let share = if is_split { self.motion_in(step, pose, step.tick_share) } else { motion };
            Part {
                surface: Surface { platform, rid, flat_shape: face.map(|_| shape) },
                allows_drop: passage == Passage::UpAndDown,
                lag: share - motion,
                motion,
                is_solid: false,
                shape,
                face,
                layers,
                pose,
            }
        });
        true
    }

    /// How far the platform's present velocity takes it in `time`, at the body's feet.
    fn motion_in(&self, step: &Step, pose: Transform3D, time: f32) -> Vector3 {
        let state = PhysicsServer3D::singleton().body_get_direct_state(self.rid);
        state.map_or(Vector3::ZERO, |state| {
            let velocity =
                state.get_velocity_at_local_position(step.start + step.feet - pose.origin);
            let conveyor = self.platform.get_constant_linear_velocity();
            unless_teleported(step, (velocity - conveyor) * time)
        })
    }
}

pub fn pose_of(server: &PhysicsServer3D, rid: Rid) -> Transform3D {
    server.body_get_state(rid, BodyState::TRANSFORM).to()
}

/// How far the point of a platform that was at `point` has gone, or zero after a teleport.
pub fn motion_between(step: &Step, from: Transform3D, to: Transform3D, point: Vector3) -> Vector3 {
    if from == to {
        return Vector3::ZERO;
    }
    let motion = if from.basis == to.basis {
        to.origin - from.origin
    } else {
        to * (from.affine_inverse() * point) - point
    };
    unless_teleported(step, motion)
}

fn unless_teleported(step: &Step, motion: Vector3) -> Vector3 {
    let tick = step.body.get_physics_process_delta_time() as f32;
    if motion.length() <= FASTEST_PLATFORM * tick.max(step.platform_time) {
        motion
    } else {
        Vector3::ZERO
    }
}
