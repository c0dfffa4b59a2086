//! The physics server, and the private objects that questions to it need.

use godot::classes::{
    ClassDb, Engine, PhysicsDirectSpaceState2D, PhysicsServer2D, PhysicsShapeQueryParameters2D,
    ProjectSettings, RectangleShape2D,
};
use godot::prelude::*;
use surefoot_core::Aabb;

use crate::convert::to_engine;
use crate::fast::{Handle, Live};

/// The engine looks at no more candidates than this in one query, before it applies masks.
pub const MOST_CANDIDATES: i32 = 2048;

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
    /// A body of one pixel, in no space but while it probes.
    pub(super) probe: Rid,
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
        physics.body_set_collision_mask(probe, u32::MAX);
        let setting = ProjectSettings::singleton().get_setting("physics/2d/run_on_separate_thread");
        Self {
            threaded: setting.booleanize() && !engine.is_editor_hint(),
            has_one_way_direction: ClassDb::singleton()
                .class_has_method("CollisionObject2D", Self::ONE_WAY_DIRECTION),
            physics,
            fast: Live::singleton(),
            engine: Live::singleton(),
            probe,
            pixel,
        }
    }

    #[inline]
    pub fn can_query(&self) -> bool {
        !self.threaded || self.engine.is_in_physics_frame()
    }

    /// Queries miss shapes that were added since the last step. This call makes the server file
    /// them, and does nothing else to a body with no space.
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

    pub fn state_of(&self, space: Rid) -> Option<Space> {
        self.physics.clone().space_get_direct_state(space).as_ref().map(Handle::of)
    }

    pub fn query(&self, region: Aabb, mask: u32) -> Query {
        let mut parameters = PhysicsShapeQueryParameters2D::new_gd();
        parameters.set_shape(&self.pixel);
        parameters.set_collision_mask(mask);
        let mut query = Query(parameters);
        query.aim(region);
        query
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.physics.free_rid(self.probe);
    }
}

/// Asks the broadphase what lies in a box.
pub struct Query(pub Gd<PhysicsShapeQueryParameters2D>);

impl Query {
    pub fn aim(&mut self, region: Aabb) {
        let size = to_engine(region.size());
        let (x, y) = (Vector2::new(size.x, 0.0), Vector2::new(0.0, size.y));
        if let Some(parameters) = Live::of(&self.0) {
            parameters.set_transform(Transform2D::from_cols(x, y, to_engine(region.center())));
        }
    }

    /// One dictionary for each shape.
    #[inline]
    pub fn run(&self, space: Space, most: i32) -> Array<VarDictionary> {
        // The engine clears room for every result that is allowed, so start by allowing few.
        let (Some(space), Some(query)) = (space.live(), Live::of(&self.0)) else {
            return Array::new();
        };
        let mut allowed = 8;
        loop {
            let hits = space.intersect_shape(query, allowed);
            if hits.len() < allowed as usize || allowed == most {
                return hits;
            }
            allowed = most.min(allowed * 16);
        }
    }

    /// Each body in the box, once or more.
    #[inline]
    pub fn bodies(&self, space: Space) -> Vec<Rid> {
        let hits = self.run(space, MOST_CANDIDATES);
        if hits.is_empty() {
            return Vec::new();
        }
        let key = "rid".to_variant();
        let mut rids: Vec<Rid> = hits.iter_shared().map(|hit| hit.get_or_nil(&key).to()).collect();
        rids.dedup();
        rids
    }
}
