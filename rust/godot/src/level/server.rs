//! The physics server, and the private objects that questions to it need.

use std::cell::{Cell, RefCell};

use godot::classes::physics_server_2d::BodyMode;
use godot::classes::{
    ClassDb, Engine, PhysicsDirectSpaceState2D, PhysicsServer2D, PhysicsTestMotionParameters2D,
    ProjectSettings, RectangleShape2D,
};
use godot::prelude::*;
use surefoot_core::Aabb;

use super::origin::Classifier;
use super::query::{Expect, Query};
use crate::fast::{Handle, Live, Reply, RidList};

/// What a space's queries are put to.
pub type Space = Handle<PhysicsDirectSpaceState2D>;

pub struct Server {
    pub physics: Gd<PhysicsServer2D>,
    pub fast: Live<'static, PhysicsServer2D>,
    pub engine: Live<'static, Engine>,
    /// From Godot 4.7 on, a one-way shape has a direction of its own.
    pub has_one_way_direction: bool,
    /// With physics on its own thread, queries fail outside the physics frame.
    pub threaded: bool,
    /// It is the built-in server, and steps on the main thread.
    pub steps_in_place: bool,
    /// A static body of one pixel, on no layer, and with no mask but while it probes.
    pub(super) probe: Rid,
    pub(super) probe_motion: Gd<PhysicsTestMotionParameters2D>,
    shared_query: Query,
    shared_query_excludes: Cell<bool>,
    pub(super) classifier: Classifier,
    pub(super) excluded: RefCell<RidList>,
    pub(super) reply: RefCell<Reply>,
    pixel: Gd<RectangleShape2D>,
}

impl Server {
    pub const ONE_WAY_DIRECTION: &str = "get_shape_owner_one_way_collision_direction";

    pub fn new() -> Self {
        let (mut physics, engine) = (PhysicsServer2D::singleton(), Engine::singleton());
        let mut pixel = RectangleShape2D::new_gd();
        pixel.set_size(Vector2::ONE);
        let probe = physics.body_create();
        physics.body_add_shape(probe, pixel.get_rid());
        physics.body_set_collision_layer(probe, 0);
        physics.body_set_collision_mask(probe, 0);
        physics.body_set_mode(probe, BodyMode::STATIC);
        let setting = ProjectSettings::singleton().get_setting("physics/2d/run_on_separate_thread");
        let threaded = setting.booleanize() && !engine.is_editor_hint();
        Self {
            threaded,
            steps_in_place: !threaded && !physics.is_class("PhysicsServer2DExtension"),
            has_one_way_direction: ClassDb::singleton()
                .class_has_method("CollisionObject2D", Self::ONE_WAY_DIRECTION),
            physics,
            fast: Live::singleton(),
            engine: Live::singleton(),
            probe,
            probe_motion: PhysicsTestMotionParameters2D::new_gd(),
            shared_query: Query::new(&pixel),
            shared_query_excludes: Cell::new(false),
            classifier: Classifier::default(),
            excluded: RefCell::default(),
            reply: RefCell::default(),
            pixel,
        }
    }

    #[inline]
    pub fn can_query(&self) -> bool {
        !self.threaded || self.engine.is_in_physics_frame()
    }

    /// Queries miss shapes that were added since the last step. This call makes the server file
    /// them, and does nothing else to a static body.
    pub fn flush_shapes(&self) {
        self.fast.body_apply_torque_impulse(self.probe, 0.0);
        self.finish_commands();
    }

    /// Threaded physics queues what it is told, and queries overtake that queue. A getter does not.
    pub fn finish_commands(&self) {
        if self.threaded {
            self.physics.body_get_space(self.probe);
        }
    }

    /// The probe stays there afterwards. Adding or removing any shape makes the server pair every
    /// body that has moved with the level.
    pub(super) fn put_probe_in(&self, space: Rid) {
        if self.fast.body_get_space(self.probe) != space {
            self.physics.clone().body_set_space(self.probe, space);
        }
    }

    pub fn state_of(&self, space: Rid) -> Option<Space> {
        self.physics.clone().space_get_direct_state(space).as_ref().map(Handle::of)
    }

    pub fn query(&self, region: Aabb, mask: u32) -> Query {
        let query = Query::new(&self.pixel);
        query.aim(region);
        query.set_mask(mask);
        query
    }

    /// Each body in `region`, once or more, but for the `known` ones.
    #[inline]
    pub(super) fn bodies_in(
        &self,
        space: Space,
        region: Aabb,
        mask: u32,
        known: impl Iterator<Item = Rid>,
    ) -> Vec<Rid> {
        let query = self.aimed_at(region, known);
        query.set_mask(mask);
        query.bodies(self, space, Expect::Few)
    }

    /// How many shapes and areas lie in `region`, up to a crowd, besides those of `known` bodies.
    pub(super) fn count_in(
        &self,
        space: Space,
        region: Aabb,
        known: impl Iterator<Item = Rid>,
    ) -> usize {
        self.aimed_at(region, known).count_everything(self, space)
    }

    #[inline]
    fn aimed_at(&self, region: Aabb, known: impl Iterator<Item = Rid>) -> &Query {
        self.shared_query.aim(region);
        let mut known = known.peekable();
        let excludes = known.peek().is_some();
        if self.shared_query_excludes.replace(excludes) | excludes {
            self.shared_query.exclude(self, known);
        }
        &self.shared_query
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.physics.free_rid(self.probe);
    }
}
