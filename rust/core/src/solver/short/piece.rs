//! What the short path makes of a shape.

use glam::DVec2;

use crate::geometry::{Aabb, Placed};
use crate::query::Candidates;
use crate::tolerance::{GRAZING, NEGLIGIBLE};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Nature {
    /// It stands still, and is solid or a one-way shape that faces straight up.
    Plain,
    /// A plain one-way box. It does nothing to feet that are well below its top.
    Ledge,
    /// It stands still, but only the solver knows what touching it does.
    Awkward,
    /// It moves, or carries, or is no part of the scenery.
    Moving,
}

#[derive(Clone, Copy)]
pub(crate) struct Piece {
    pub bounds: Aabb,
    /// From where to where along x it is as high as its bounds.
    pub top: (f64, f64),
    pub nature: Nature,
    /// It is part of a one-way outline, whose other parts may cover it.
    pub may_be_covered: bool,
}

impl Piece {
    #[inline(always)]
    pub fn of(candidates: &Candidates, index: usize) -> Self {
        let candidate = &candidates.list[index];
        let (bounds, surface) = (candidate.bounds, &candidate.surface);
        let is_box = candidate.shape.is_box();
        let (top, is_awkward, has_slants) = if is_box {
            ((bounds.min.x, bounds.max.x), false, false)
        } else {
            describe_outline(candidates, index)
        };
        let nature = match surface.one_way {
            _ if !candidate.is_still()
                || surface.conveyor != DVec2::ZERO
                || surface.spin != 0.0 =>
            {
                Nature::Moving
            }
            _ if is_awkward => Nature::Awkward,
            Some(one_way) if one_way.up != DVec2::NEG_Y => Nature::Awkward,
            Some(_) if !has_slants => Nature::Ledge,
            _ => Nature::Plain,
        };
        Self { bounds, top, nature, may_be_covered: surface.outline().is_some() }
    }

    #[inline(always)]
    pub fn top_of(shape: Placed) -> (f64, f64) {
        if shape.corners.is_empty() {
            return (shape.core.min.x, shape.core.max.x);
        }
        let highest = shape.corners.iter().filter(|corner| corner.y == shape.core.min.y);
        highest
            .fold((f64::MAX, f64::MIN), |(from, to), corner| (from.min(corner.x), to.max(corner.x)))
    }
}

/// The pieces round a body.
pub(crate) trait Pieces {
    /// Whether `holds` for each piece that may overlap `region`, with its index among the candidates.
    fn all_near(&self, region: Aabb, holds: impl FnMut(usize, &Piece) -> bool) -> bool;

    fn candidates(&self) -> &Candidates;
}

#[inline(never)]
fn describe_outline(candidates: &Candidates, index: usize) -> ((f64, f64), bool, bool) {
    let shape = candidates.placed(&candidates.list[index].shape);
    let is_awkward = shape.radius > 0.0 || has_nearly_level_slant(shape) || has_blurred_top(shape);
    (Piece::top_of(shape), is_awkward, !shape.slants.is_empty())
}

/// Rounding decides whether a body stands on such a face or on the top beside it.
fn has_nearly_level_slant(shape: Placed) -> bool {
    shape.slants.iter().any(|face| face.normal.y < 0.0 && face.normal.x.abs() < GRAZING)
}

/// The solver counts a corner that is a hair below the top as an end of it.
fn has_blurred_top(shape: Placed) -> bool {
    let mut depths = shape.corners.iter().map(|corner| corner.y - shape.core.min.y);
    depths.any(|depth| depth > 0.0 && depth <= 2.0 * NEGLIGIBLE)
}
