//! A platform's outline, for the editor to show at each stop.

use std::f32::consts::PI;

use godot::classes::{
    CapsuleShape2D, CircleShape2D, CollisionPolygon2D, CollisionShape2D, ConcavePolygonShape2D,
    ConvexPolygonShape2D, PhysicsBody2D, SegmentShape2D, Shape2D, TileMapLayer,
};
use godot::prelude::*;

use crate::nodes::one_way_platform::OneWayPlatform;
use crate::nodes::zone::PlatformerZone2D;

/// How many lines make half a circle.
const ARC_STEPS: u8 = 12;

/// What the editor shows of a mover, in that one's own space.
#[derive(Default, PartialEq)]
pub(super) struct Drawing {
    pub route: Vec<Vector2>,
    /// The ends of each line of the platform's outline, at every stop but the one that it is at.
    pub outlines: Vec<Vector2>,
}

/// The ends of each line of the shapes in and under `node`, in global coordinates.
pub(super) fn outline_of(node: &Gd<Node>) -> Vec<Vector2> {
    let Ok(item) = node.clone().try_cast::<Node2D>() else { return Vec::new() };
    let pose = item.get_global_transform();
    let own = own_lines(item).into_iter().flatten().map(|point| pose * point);
    own.chain(node.get_children().iter_shared().flat_map(|child| outline_of(&child))).collect()
}

fn own_lines(node: Gd<Node2D>) -> Option<Vec<Vector2>> {
    let own_box = || {
        node.get("size")
            .try_to::<Vector2>()
            .ok()
            .map(|size| rectangle(Rect2::new(size / -2.0, size)))
    };
    if let Ok(platform) = node.clone().try_cast::<OneWayPlatform>() {
        return own_box().filter(|_| platform.bind().uses_size());
    } else if let Ok(zone) = node.clone().try_cast::<PlatformerZone2D>() {
        return own_box().filter(|_| zone.bind().uses_size());
    } else if let Ok(layer) = node.clone().try_cast::<TileMapLayer>() {
        let (cells, tile) =
            (layer.get_used_rect(), layer.get_tile_set()?.get_tile_size().to_vector2());
        let corner = layer.map_to_local(cells.position) - tile / 2.0;
        return Some(rectangle(Rect2::new(corner, cells.size.to_vector2() * tile)));
    }
    // The shapes of other areas are no part of the platform.
    let parent = node.get_parent()?;
    let is_zone = parent.clone().try_cast::<PlatformerZone2D>().is_ok();
    (is_zone || parent.try_cast::<PhysicsBody2D>().is_ok()).then_some(())?;
    match node.try_cast::<CollisionShape2D>() {
        Ok(shape) => Some(shape_lines(shape.get_shape().filter(|_| !shape.is_disabled())?)),
        Err(other) => {
            let polygon = other.try_cast::<CollisionPolygon2D>().ok()?;
            (!polygon.is_disabled()).then(|| ring(polygon.get_polygon().as_slice()))
        }
    }
}

fn shape_lines(shape: Gd<Shape2D>) -> Vec<Vector2> {
    let bounds = shape.get_rect();
    match_class! { shape,
        _ @ CircleShape2D => capsule(bounds.size),
        _ @ CapsuleShape2D => capsule(bounds.size),
        polygon @ ConvexPolygonShape2D => ring(polygon.get_points().as_slice()),
        lines @ ConcavePolygonShape2D => lines.get_segments().to_vec(),
        segment @ SegmentShape2D => vec![segment.get_a(), segment.get_b()],
        _ => rectangle(bounds),
    }
}

fn rectangle(rect: Rect2) -> Vec<Vector2> {
    let corners = [Vector2::ZERO, Vector2::RIGHT, Vector2::ONE, Vector2::DOWN];
    ring(&corners.map(|corner| rect.position + corner * rect.size))
}

fn capsule(size: Vector2) -> Vec<Vector2> {
    let (radius, middle) = (size.x / 2.0, Vector2::new(0.0, (size.y - size.x) / 2.0));
    let angles = (0..=ARC_STEPS).map(|step| PI * f32::from(step) / f32::from(ARC_STEPS));
    let half = angles.map(|angle| middle + Vector2::from_angle(angle) * radius);
    ring(&half.clone().chain(half.map(|point| -point)).collect::<Vec<_>>())
}

fn ring(corners: &[Vector2]) -> Vec<Vector2> {
    corners.iter().zip(corners.iter().cycle().skip(1)).flat_map(|(&a, &b)| [a, b]).collect()
}
