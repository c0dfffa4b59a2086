//! The physics server's description of a shape, as convex parts in the shape's own coordinates.

use godot::classes::physics_server_2d::ShapeType;
use godot::prelude::*;
use smallvec::SmallVec;
use surefoot_core::{Aabb, Convex, DVec2};

use super::Server;
use crate::convert::to_core;

/// Long outlines are culled in runs of this many segments.
const RUN: usize = 32;

#[derive(Clone, PartialEq)]
pub enum Parts {
    One(Convex),
    /// A concave outline has one part for each segment, and a shape that makes no sense has none.
    Many {
        segments: Box<[Convex]>,
        runs: Box<[Aabb]>,
    },
}

impl Parts {
    pub fn of_shape(server: &Server, shape: Rid) -> Self {
        Self::decode(server.fast.shape_get_type(shape), &server.fast.shape_get_data(shape))
    }

    pub(super) fn decode(kind: i32, data: &Variant) -> Self {
        let kind = ShapeType::from_ord(kind);
        if let Some(convex) = decode_convex(kind, data) {
            return Self::One(convex);
        }
        let ends = points(data).filter(|_| kind == ShapeType::CONCAVE_POLYGON).unwrap_or_default();
        let segments: Box<[Convex]> =
            ends.chunks_exact(2).filter_map(|ends| Convex::new(ends, 0.0)).collect();
        let runs = segments.chunks(RUN).map(|run| union(run.iter().map(Convex::bounds))).collect();
        Self::Many { segments, runs }
    }

    #[inline]
    pub fn all(&self) -> &[Convex] {
        match self {
            Self::One(only) => std::slice::from_ref(only),
            Self::Many { segments, .. } => segments,
        }
    }

    pub(super) fn shift(&mut self, by: DVec2) {
        match self {
            Self::One(only) => only.shift(by),
            Self::Many { segments, runs } => {
                segments.iter_mut().for_each(|segment| segment.shift(by));
                runs.iter_mut().for_each(|run| *run = run.shifted(by));
            }
        }
    }

    #[inline]
    pub(super) fn bounds(&self) -> Aabb {
        match self {
            Self::One(only) => only.bounds(),
            Self::Many { runs, .. } => union(runs.iter().copied()),
        }
    }

    /// Visits the parts whose bounds pass `is_near`.
    #[inline]
    pub(super) fn for_near(&self, is_near: impl Fn(Aabb) -> bool, mut visit: impl FnMut(&Convex)) {
        match self {
            Self::One(only) => visit(only),
            Self::Many { segments, runs } => {
                let near = segments.chunks(RUN).zip(runs).filter(|(_, bounds)| is_near(**bounds));
                near.flat_map(|(run, _)| run).filter(|part| is_near(part.bounds())).for_each(visit);
            }
        }
    }
}

fn union(boxes: impl Iterator<Item = Aabb>) -> Aabb {
    boxes.fold(Aabb::EMPTY, Aabb::union)
}

fn points(data: &Variant) -> Option<SmallVec<[DVec2; 8]>> {
    let points = data.try_to::<PackedVector2Array>().ok()?;
    Some(points.as_slice().iter().copied().map(to_core).collect())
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
        ShapeType::SEPARATION_RAY => {
            let length = data.try_to::<VarDictionary>().ok()?.get("length")?.try_to().ok()?;
            Convex::new(&[DVec2::ZERO, DVec2::new(0.0, length)], 0.0)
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
