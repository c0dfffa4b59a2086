//! Piles of shapes, behind which the engine's queries silently lose the level.
//!
//! A query stops at 2,048 candidates before it applies its mask, so even areas and other layers
//! can hide a floor. What is known already is safe. These find what is not.

use glam::IVec2;
use godot::classes::{PhysicsBody2D, TileMapLayer};
use godot::prelude::*;
use surefoot_core::{Aabb, ColliderId, DVec2, Level};

use super::cache::BodyCache;
use crate::engine::Physics;
use crate::engine::convert::{to_core, to_engine, to_pose};
use crate::engine::tree::nodes_of_class;

/// A cell that overflows is asked in this many strips each way.
const STRIPS: i32 = 8;

/// The most tiles that one move checks.
const MOST_TILES: usize = 1024;

pub(super) fn strips(bounds: Aabb) -> impl Iterator<Item = Aabb> {
    let size = bounds.size() / f64::from(STRIPS);
    (0..STRIPS * STRIPS).map(move |index| {
        let min = bounds.min + size * IVec2::new(index % STRIPS, index / STRIPS).as_dvec2();
        Aabb { min, max: min + size }
    })
}

pub(super) fn known_shape_count(level: &Level, ids: &[ColliderId], bounds: Aabb) -> usize {
    let shapes = ids.iter().filter_map(|&id| level.get(id)).flat_map(|collider| {
        collider.shapes().iter().map(|shape| shape.bounds().transformed(collider.pose()))
    });
    shapes.filter(|shape| shape.overlaps(&bounds)).count()
}

/// A small platform may lie wholly under a pile, but the tree still shows it.
pub(super) fn bodies_in_tree(physics: &Physics, space: Rid, mask: u32) -> Vec<Rid> {
    let nodes = nodes_of_class::<PhysicsBody2D>().into_iter();
    let rids =
        nodes.filter(|node| node.get_collision_layer() & mask != 0).map(|node| node.get_rid());
    rids.filter(|&rid| physics.server.body_get_space(rid) == space).collect()
}

#[derive(Default)]
pub(super) struct TileLayers(Vec<Gd<TileMapLayer>>);

impl TileLayers {
    pub fn in_tree() -> Self {
        Self(nodes_of_class())
    }

    /// Whether a tile that collides with `mask` lies in `region` without a known body.
    pub fn have_unknown_tile(
        &self,
        cache: &BodyCache,
        level: &Level,
        region: Aabb,
        mask: u32,
    ) -> bool {
        let is_known = |tile: Aabb| {
            let mut is_known = false;
            _ = level.for_each_in(tile, u32::MAX, |id| is_known |= cache.is_tiles(id));
            is_known
        };
        self.0.iter().filter(|layer| layer.is_instance_valid() && layer.is_inside_tree()).any(
            |layer| {
                layer.get_world_2d().is_some_and(|world| world.get_space() == cache.space)
                    && layer.is_enabled()
                    && layer.is_collision_enabled()
                    && !colliding_tiles(layer, region, mask).into_iter().all(is_known)
            },
        )
    }
}

/// The bounds of each, a little shrunk.
fn colliding_tiles(layer: &Gd<TileMapLayer>, region: Aabb, mask: u32) -> Vec<Aabb> {
    let Some(tile_set) = layer.get_tile_set() else { return Vec::new() };
    let pose = to_pose(layer.get_global_transform());
    let local = region.transformed(&pose.inverse());
    let [min, max] = [local.min, local.max].map(|corner| layer.local_to_map(to_engine(corner)));
    let cells = (min.y..=max.y).flat_map(|y| (min.x..=max.x).map(move |x| Vector2i::new(x, y)));
    let half_tile = to_core(tile_set.get_tile_size().to_vector2()) / 2.0 - DVec2::ONE;
    let collides = |&cell: &Vector2i| {
        layer.get_cell_tile_data(cell).is_some_and(|data| {
            (0..tile_set.get_physics_layers_count()).any(|index| {
                tile_set.get_physics_layer_collision_layer(index) & mask != 0
                    && data.get_collision_polygons_count(index) > 0
            })
        })
    };
    let bounds =
        |cell| Aabb::around(to_core(layer.map_to_local(cell)), half_tile).transformed(&pose);
    cells.take(MOST_TILES).filter(collides).map(bounds).collect()
}
