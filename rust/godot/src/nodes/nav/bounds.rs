//! Where nodes have their collision shapes.

use godot::classes::{CollisionObject2D, PhysicsBody2D, TileMapLayer};
use godot::prelude::*;
use surefoot_core::{Aabb, DVec2, limits};

use crate::engine::convert::{to_core, to_pose};
use crate::engine::tree::{nodes_of_class, shape_bounds};

/// Round a node's own enabled shapes or tiles, in global coordinates. Empty if it has none.
pub fn bounds_of(node: &Gd<Node2D>) -> Aabb {
    let pose = node.get_global_transform();
    if let Ok(object) = node.clone().try_cast::<CollisionObject2D>() {
        return shape_bounds(&object, pose);
    }
    let layer = node.clone().try_cast::<TileMapLayer>().ok();
    let Some((tiles, layer)) = layer.and_then(|layer| Some((layer.get_tile_set()?, layer))) else {
        return Aabb::EMPTY;
    };
    let (cells, tile) = (layer.get_used_rect(), to_core(tiles.get_tile_size().to_vector2()));
    let corners = [cells.position, cells.end()].map(|cell| to_core(layer.map_to_local(cell)));
    if cells.has_area() {
        Aabb::of_points(&corners).grown(tile.max_element()).transformed(&to_pose(pose))
    } else {
        Aabb::EMPTY
    }
}

/// The bodies and tile layers at and under a node.
pub fn colliders_under(node: &Gd<Node>) -> Vec<Gd<Node2D>> {
    let is_collider = node.is_class("PhysicsBody2D") || node.is_class("TileMapLayer");
    let own = is_collider.then(|| node.clone().cast());
    let children = node.get_children_ex().include_internal(true).done();
    own.into_iter()
        .chain(children.iter_shared().flat_map(|child| colliders_under(&child)))
        .collect()
}

/// Where the level round a body has shapes that it might stand on.
pub fn level_regions(body: &Gd<PhysicsBody2D>) -> Vec<Aabb> {
    let (mask, world) = (body.get_collision_mask(), body.get_world_2d());
    let bodies = nodes_of_class::<PhysicsBody2D>().into_iter();
    let bodies = bodies.filter(|other| other != body && other.get_collision_layer() & mask != 0);
    let layers =
        nodes_of_class::<TileMapLayer>().into_iter().filter(|it| it.is_collision_enabled());
    let nodes = bodies.map(Gd::upcast::<Node2D>).chain(layers.map(Gd::upcast));
    let all = Aabb::around(DVec2::ZERO, DVec2::splat(limits::COORDINATE));
    let regions = nodes.filter(|node| node.get_world_2d() == world).map(|node| bounds_of(&node));
    regions.filter(|region| !region.is_empty() && all.contains(region)).collect()
}
