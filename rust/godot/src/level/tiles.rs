//! Tile layers, whose bodies have no node of their own.

use godot::classes::{TileData, TileMapLayer};
use godot::prelude::*;
use smallvec::SmallVec;
use surefoot_core::{DAffine2, DVec2};

use super::origin::Origin;
use super::piece::Piece;
use super::{Server, Slot, Source};
use crate::convert::{to_core, to_engine, to_pose};
use crate::fast::{Handle, Live};

/// How many cells away a tile's own cell may be from a point in its shape.
const OVERHANG: i32 = 2;

/// The pose that all bodies of one layer share.
pub(super) struct TileLayer {
    node: Gd<TileMapLayer>,
    seen: Transform2D,
    pub members: Vec<Slot>,
}

impl TileLayer {
    pub fn new(node: Gd<TileMapLayer>) -> Self {
        Self { seen: node.get_global_transform(), node, members: Vec::new() }
    }

    pub fn pose_of(&self, offset: Vector2) -> DAffine2 {
        to_pose(self.seen) * DAffine2::from_translation(to_core(offset))
    }

    /// `None` unless this layer made the body.
    pub fn origin_of(&self, rid: Rid) -> Option<Origin> {
        let layer = Live::of(&self.node).filter(|layer| layer.has_body_rid(rid))?;
        // The server's transform would do for a still layer, but it lags behind a moving one.
        let offset = match self.node.get_tile_set() {
            Some(_) => layer.map_to_local(layer.get_coords_for_body_rid(rid)),
            None => Vector2::ZERO,
        };
        Some(Origin::Tiles { layer: Handle::of(&self.node), offset, corner: Vector2::ZERO })
    }

    /// Returns whether the layer has moved.
    #[inline]
    pub fn read_pose(&mut self) -> bool {
        let Some(now) = Live::of(&self.node).map(Live::get_global_transform) else { return false };
        let moved = now != self.seen && now.is_finite() && self.node.is_inside_tree();
        if moved {
            self.seen = now;
        }
        moved
    }
}

impl Source {
    /// Measures the pieces from their own corner, so that a stretch of level that repeats is shared.
    pub(super) fn read_tiles(&mut self, server: &Server, layer: &TileLayer) {
        self.read_layers(server);
        self.read_shapes(server);
        self.read_behaviour(server);
        let least = to_engine(self.bounds().min.floor());
        let can_shift = least.is_finite() && self.pieces().iter().all(Piece::is_placed_as_given);
        let Origin::Tiles { offset, corner, .. } = &mut self.origin else { return };
        let is_exact = to_core(*offset + least) == to_core(*offset) + to_core(least);
        if can_shift && is_exact {
            (*offset, *corner) = (*offset + least, least);
        }
        self.pose = layer.pose_of(*offset);
        let shift = -to_core(*corner);
        self.pieces_mut().iter_mut().for_each(|piece| piece.fix(shift));
        self.shape_rids = SmallVec::new();
        self.reshape();
    }
}

/// Finds the layer that made a body. A legacy TileMap keeps its layers as internal children.
pub(super) fn origin_of(rid: Rid, node: Gd<Node>) -> Option<Origin> {
    let children =
        node.is_class("TileMap").then(|| node.get_children_ex().include_internal(true).done());
    std::iter::once(node)
        .chain(children.iter().flat_map(Array::iter_shared))
        .find_map(|node| TileLayer::new(node.try_cast().ok()?).origin_of(rid))
}

/// A point of the world in the coordinates of a tile body's layer.
#[inline]
pub fn to_layer(source: &Source, pose: &DAffine2, point: DVec2) -> Vector2 {
    match &source.origin {
        Origin::Tiles { offset, .. } if pose.matrix2 == glam::DMat2::IDENTITY => {
            to_engine(point - pose.translation + to_core(*offset))
        }
        Origin::Tiles { offset, .. } => {
            to_engine(pose.inverse().transform_point2(point) + to_core(*offset))
        }
        _ => Vector2::ZERO,
    }
}

/// The colliding tile nearest to a point of a layer. Large tiles reach beyond their own cell.
pub fn tile_at(layer: &Gd<TileMapLayer>, point: Vector2) -> Option<(Vector2i, Gd<TileData>)> {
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

/// The conveyor velocities of a kinematic tile body, from one of its tiles.
pub(super) fn belt_of(source: &Source) -> Option<(Vector2, f32)> {
    let Origin::Tiles { layer, offset, .. } = &source.origin else { return None };
    let layer = layer.to_gd()?;
    let part = source.pieces().first()?.parts.all().first()?;
    let middle = part.corners().sum::<DVec2>() / part.corners().count() as f64;
    let (_, data) = tile_at(&layer, to_engine(middle + to_core(*offset)))?;
    let tile_set = layer.get_tile_set()?;
    let index = (0..tile_set.get_physics_layers_count()).find(|&index| {
        tile_set.get_physics_layer_collision_layer(index) == source.layers
            && data.get_collision_polygons_count(index) > 0
    })?;
    Some((data.get_constant_linear_velocity(index), data.get_constant_angular_velocity(index)))
}
