//! The physics server's description of a shape, as convex parts in the shape's own coordinates.

use godot::classes::physics_server_2d::ShapeType;
use godot::prelude::*;
use smallvec::SmallVec;
use surefoot_core::level::ConvexParts;
use surefoot_core::{Convex, DVec2};

use crate::engine::Physics;
use crate::engine::convert::to_core;

pub fn decode_shape(physics: &Physics, shape: Rid) -> ConvexParts {
    decode(physics.server.shape_get_type(shape), &physics.server.shape_get_data(shape))
}

/// A concave outline has one part for each segment, and a shape that makes no sense has none.
pub(super) fn decode(kind: i32, data: &Variant) -> ConvexParts {
    let kind = ShapeType::from_ord(kind);
    let whole = match kind {
        ShapeType::SEPARATION_RAY => decode_ray(data),
        _ => decode_convex(kind, data).map(ConvexParts::from),
    };
    whole.unwrap_or_else(|| {
        let ends = points(data).filter(|_| kind == ShapeType::CONCAVE_POLYGON).unwrap_or_default();
        ends.chunks_exact(2).filter_map(|ends| Convex::new(ends, 0.0)).collect()
    })
}

fn points(data: &Variant) -> Option<SmallVec<[DVec2; 8]>> {
    let points = data.try_to::<PackedVector2Array>().ok()?;
    Some(points.as_slice().iter().copied().map(to_core).collect())
}

fn decode_ray(data: &Variant) -> Option<ConvexParts> {
    let ray = data.try_to::<VarDictionary>().ok()?;
    let slides = ray.get("slide_on_slope").is_some_and(|slides| slides.booleanize());
    ConvexParts::separation_ray(ray.get("length")?.try_to().ok()?, slides)
}

fn decode_convex(kind: ShapeType, data: &Variant) -> Option<Convex> {
    match kind {
        ShapeType::RECTANGLE => {
            let half = to_core(data.try_to().ok()?);
            let other = half * DVec2::new(1.0, -1.0);
            Convex::new(&[half, other, -half, -other], 0.0)
        }
        ShapeType::CIRCLE => Convex::new(&[DVec2::ZERO], data.try_to().ok()?),
        ShapeType::CAPSULE => {
            // The built-in server reads (radius, height), but gives back (height, radius).
            let size = to_core(data.try_to().ok()?);
            let (radius, height) = (size.min_element(), size.max_element());
            let end = DVec2::new(0.0, (height / 2.0 - radius).max(0.0));
            Convex::new(&[end, -end], radius)
        }
        ShapeType::SEGMENT => {
            let ends: Rect2 = data.try_to().ok()?;
            Convex::new(&[to_core(ends.position), to_core(ends.size)], 0.0)
        }
        ShapeType::WORLD_BOUNDARY => {
            let plane: VarArray = data.try_to().ok()?;
            let normal = to_core(plane.get(0)?.try_to().ok()?);
            let distance: f64 = plane.get(1)?.try_to().ok()?;
            Convex::half_plane(normal * distance / normal.length_squared(), normal)
        }
        ShapeType::CONVEX_POLYGON => Convex::new(&points(data)?, 0.0),
        _ => None,
    }
}
