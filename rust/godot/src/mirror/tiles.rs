//! Finding the tile at a point. The engine merges tiles into bodies that name none of them.

use godot::classes::{PhysicsMaterial, PhysicsServer2D, TileData, TileMapLayer};
use godot::prelude::*;
use surefoot_core::DVec2;
use surefoot_core::level::Collider;

use crate::engine::Handle;
use crate::engine::convert::{to_core, to_engine};

/// How many cells away a tile's own cell may be from a point in its shape.
const OVERHANG: i32 = 2;

/// The colliding tile nearest to a point of a layer. Large tiles reach beyond their own cell.
pub(super) fn tile_at(
    layer: &Gd<TileMapLayer>,
    point: Vector2,
) -> Option<(Vector2i, Gd<TileData>)> {
    let physics_layers = layer.get_tile_set()?.get_physics_layers_count();
    let colliding = |cell: Vector2i| {
        let data = layer.get_cell_tile_data(cell)?;
        let collides =
            (0..physics_layers).any(|index| data.get_collision_polygons_count(index) > 0);
        collides.then_some((cell, data))
    };
    let home = layer.local_to_map(point);
    let offsets = -OVERHANG..=OVERHANG;
    let around =
        offsets.clone().flat_map(|y| offsets.clone().map(move |x| home + Vector2i::new(x, y)));
    let distance = |cell: Vector2i| layer.map_to_local(cell).distance_squared_to(point);
    // A tile at the point itself may have been given its shape at run time.
    layer.get_cell_tile_data(home).map(|data| (home, data)).or_else(|| {
        let overhangs = |(cell, data): &(Vector2i, Gd<TileData>)| {
            reaches(data, physics_layers, point - layer.map_to_local(*cell))
        };
        let tiles = around.filter_map(colliding).filter(overhangs);
        tiles.min_by(|a, b| distance(a.0).total_cmp(&distance(b.0)))
    })
}

/// Whether a tile's shapes go as far out as `point`, however the tile is flipped.
fn reaches(data: &TileData, physics_layers: i32, point: Vector2) -> bool {
    let size = |vector: Vector2| vector.x.abs().max(vector.y.abs());
    (0..physics_layers).any(|layer| {
        (0..data.get_collision_polygons_count(layer)).any(|polygon| {
            let corners = data.get_collision_polygon_points(layer, polygon);
            corners.as_slice().iter().any(|&corner| size(corner) >= size(point))
        })
    })
}

/// The material of the tile set's physics layer that made `body`, which holds `point`.
pub(super) fn material_at(
    layer: &Gd<TileMapLayer>,
    point: Vector2,
    body: Rid,
) -> Option<Gd<PhysicsMaterial>> {
    let (tile_set, (_, data)) = (layer.get_tile_set()?, tile_at(layer, point)?);
    // An edit replaces the body, and the server may not be asked about one that is gone.
    let layers = layer
        .has_body_rid(body)
        .then(|| PhysicsServer2D::singleton().body_get_collision_layer(body));
    let index = (0..tile_set.get_physics_layers_count())
        .filter(|&index| {
            layers.is_none_or(|layers| tile_set.get_physics_layer_collision_layer(index) == layers)
        })
        .min_by_key(|&index| data.get_collision_polygons_count(index) == 0)?;
    tile_set.get_physics_layer_physics_material(index)
}

/// The conveyor velocities of a kinematic tile body, from one of its tiles.
pub(super) fn belt_of(
    layer: Handle<TileMapLayer>,
    offset: Vector2,
    body: &Collider,
) -> Option<(Vector2, f32)> {
    let layer = layer.to_gd()?;
    let part = body.shapes().first()?.parts.all().first()?;
    let middle = part.corners().sum::<DVec2>() / part.corners().count() as f64;
    let (_, data) = tile_at(&layer, to_engine(middle + to_core(offset)))?;
    let tile_set = layer.get_tile_set()?;
    let index = (0..tile_set.get_physics_layers_count()).find(|&index| {
        tile_set.get_physics_layer_collision_layer(index) == body.layers()
            && data.get_collision_polygons_count(index) > 0
    })?;
    Some((data.get_constant_linear_velocity(index), data.get_constant_angular_velocity(index)))
}
