//! What finding a route needs to know, and moving does not: areas, and exceptions far from a body.

use godot::classes::{PhysicsServer2D, PhysicsShapeQueryParameters2D, RectangleShape2D};
use godot::prelude::*;
use smallvec::SmallVec;
use surefoot_core::level::Shape;
use surefoot_core::{Aabb, ColliderId, DAffine2, Kind, Level};

use super::LevelMirror;
use super::decode::decode_shape;
use super::origin::Origin;
use crate::engine::convert::{to_engine, to_pose};
use crate::engine::{OVERFLOW, Physics};

/// One shape of an area.
pub struct AreaShape {
    pub id: u64,
    pub layers: u32,
    pub shape: Shape,
    pub pose: DAffine2,
}

impl LevelMirror {
    /// The known bodies of the level that a character passes through, in order.
    pub fn passed_by(&mut self, level: &Level, id: ColliderId) -> SmallVec<[InstanceId; 2]> {
        let Some(own) = self.cache.bodies.get_mut(id) else { return SmallVec::new() };
        if let Origin::Node { node, .. } = own.origin {
            own.exceptions.read(node, own.rid, &mut self.reply);
        }
        let own = &self.cache.bodies[id];
        let passed = self.cache.bodies.values().filter(|other| {
            (own.exceptions.contains(other.rid) || other.exceptions.contains(own.rid))
                && !other.is_character
                && level.get(other.id).is_some_and(|it| it.behavior().kind == Kind::Level)
        });
        let mut objects: SmallVec<[InstanceId; 2]> =
            passed.filter_map(|other| other.object).collect();
        objects.sort();
        objects
    }

    /// The enabled shapes of the areas on `mask` in a region.
    pub fn areas_in(&self, physics: &Physics, region: Aabb, mask: u32) -> Vec<AreaShape> {
        let mut server = PhysicsServer2D::singleton();
        let Some(mut space) = server.space_get_direct_state(self.space()) else {
            return Vec::new();
        };
        let mut bounds = RectangleShape2D::new_gd();
        bounds.set_size(to_engine(region.size()));
        let mut query = PhysicsShapeQueryParameters2D::new_gd();
        query.set_shape(&bounds);
        query.set_transform(Transform2D::IDENTITY.translated(to_engine(region.center())));
        query.set_collision_mask(mask);
        query.set_collide_with_areas(true);
        query.set_collide_with_bodies(false);
        let hits = space.intersect_shape_ex(&query).max_results(OVERFLOW as i32).done();
        let shapes = hits.iter_shared().filter_map(|hit| {
            let (area, index) =
                (hit.get("rid")?.try_to::<Rid>().ok()?, hit.get("shape")?.try_to().ok()?);
            let parts = decode_shape(physics, server.area_get_shape(area, index));
            let transform = to_pose(server.area_get_shape_transform(area, index));
            // The server learns of a node's move only at the end of the frame.
            let node = hit.get("collider")?.try_to::<Gd<Node2D>>().ok();
            let pose = node
                .map_or_else(|| server.area_get_transform(area), |it| it.get_global_transform());
            Some(AreaShape {
                id: !(area.to_u64() ^ (index as u64).reverse_bits()),
                layers: server.area_get_collision_layer(area),
                shape: Shape { transform, ..Shape::solid(parts) },
                pose: to_pose(pose),
            })
        });
        shapes.collect()
    }
}
