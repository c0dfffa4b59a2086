//! The 2D physics server, and the private objects that questions to it need.

use godot::classes::physics_server_2d::BodyMode;
use godot::classes::{
    ClassDb, Engine, PhysicsBody2D, PhysicsServer2D, PhysicsTestMotionParameters2D,
    RectangleShape2D,
};
use godot::prelude::*;

use super::handle::{Handle, Singleton};
use super::query::{BoxQuery, SpaceState};
use super::settings::project_setting;
use super::shape_check::ShapeCheck;

/// From Godot 4.7 on, a one-way shape has a direction of its own.
const ONE_WAY_DIRECTION: &str = "get_shape_owner_one_way_collision_direction";

pub struct Physics {
    pub server: Singleton<PhysicsServer2D>,
    pub engine: Singleton<Engine>,
    /// With physics on its own thread, queries fail outside the physics frame.
    pub is_threaded: bool,
    has_one_way_direction: bool,
    /// A static body of one pixel, on no layer, and with no mask but while it probes.
    probe: Rid,
    motion: Gd<PhysicsTestMotionParameters2D>,
    pixel: Gd<RectangleShape2D>,
    shape_check: ShapeCheck,
}

impl Physics {
    pub fn new() -> Self {
        let mut server = PhysicsServer2D::singleton();
        let mut pixel = RectangleShape2D::new_gd();
        pixel.set_size(Vector2::ONE);
        let probe = server.body_create();
        server.body_add_shape(probe, pixel.get_rid());
        server.body_set_collision_layer(probe, 0);
        server.body_set_collision_mask(probe, 0);
        server.body_set_mode(probe, BodyMode::STATIC);
        let mut motion = PhysicsTestMotionParameters2D::new_gd();
        motion.set_collide_separation_ray_enabled(true);
        Self {
            server: Singleton::get(),
            engine: Singleton::get(),
            is_threaded: project_setting("physics/2d/run_on_separate_thread").booleanize()
                && !Engine::singleton().is_editor_hint(),
            has_one_way_direction: ClassDb::singleton()
                .class_has_method("CollisionObject2D", ONE_WAY_DIRECTION),
            probe,
            motion,
            shape_check: ShapeCheck::new(&pixel),
            pixel,
        }
    }

    #[inline]
    pub fn can_query(&self) -> bool {
        !self.is_threaded || self.engine.is_in_physics_frame()
    }

    pub fn space_state(&self, space: Rid) -> Option<SpaceState> {
        PhysicsServer2D::singleton().space_get_direct_state(space).as_ref().map(SpaceState::new)
    }

    pub fn box_query(&self) -> BoxQuery {
        BoxQuery::new(&self.pixel)
    }

    /// Queries miss shapes that were added since the last step. This call makes the server file
    /// them, and does nothing else to a static body.
    pub fn flush_shapes(&self) {
        self.server.body_apply_torque_impulse(self.probe, 0.0);
        self.finish_commands();
    }

    /// Whether a body that is in a space has a shape that is enabled in the server. It is much
    /// cheaper than a query, but another physics server may not tell.
    #[inline]
    pub fn has_enabled_shape(&self, body: Rid) -> Option<bool> {
        self.shape_check.has_enabled_shape(body)
    }

    /// The side that a node's one-way shape holds on, in the shape's coordinates.
    pub fn one_way_side(&self, node: Handle<PhysicsBody2D>, owner: u32) -> Vector2 {
        let node = self.has_one_way_direction.then(|| node.to_gd()).flatten();
        let direction =
            node.and_then(|mut node| node.call(ONE_WAY_DIRECTION, vslice![owner]).try_to().ok());
        -direction.filter(|direction: &Vector2| direction.is_finite()).unwrap_or(Vector2::DOWN)
    }

    /// Whether a pixel that makes the `test` would be stopped by anything on `mask`.
    pub fn probe_is_stopped(&self, space: Rid, mask: u32, test: &MotionTest) -> bool {
        let mut server = PhysicsServer2D::singleton();
        // The probe stays there, since adding a shape makes the server pair every body anew.
        if self.server.body_get_space(self.probe) != space {
            server.body_set_space(self.probe, space);
        }
        server.body_set_collision_mask(self.probe, mask);
        let is_stopped = self.is_stopped(self.probe, test);
        server.body_set_collision_mask(self.probe, 0);
        is_stopped
    }

    /// The engine's own answer, by its own rules for masks, exceptions and one-way shapes.
    pub fn is_stopped(&self, body: Rid, test: &MotionTest) -> bool {
        let mut motion = self.motion.clone();
        motion.set_from(test.from);
        motion.set_motion(test.motion);
        motion.set_margin(test.margin);
        motion.set_exclude_bodies(&test.ignored.iter().copied().collect());
        self.finish_commands();
        PhysicsServer2D::singleton().body_test_motion(body, &motion)
    }

    /// Threaded physics queues what it is told, and queries overtake that queue. A getter does not.
    fn finish_commands(&self) {
        if self.is_threaded {
            self.server.body_get_space(self.probe);
        }
    }
}

impl Drop for Physics {
    fn drop(&mut self) {
        PhysicsServer2D::singleton().free_rid(self.probe);
    }
}

pub struct MotionTest {
    pub from: Transform2D,
    pub motion: Vector2,
    pub margin: f32,
    pub ignored: Vec<Rid>,
}
