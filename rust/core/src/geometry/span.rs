//! Where a hull that travels along a line enters and leaves a convex shape.
//!
//! The shape is grown by the hull (their Minkowski sum), which shrinks the hull to a point. The
//! sum's faces are the shape's slanted faces and the four sides of a box, joined by arcs.

use glam::DVec2;

use super::{Aabb, Face, Hull};
use crate::tolerance::{NEGLIGIBLE, PARALLEL};

/// A [`Convex`](super::Convex) in world coordinates.
#[derive(Clone, Copy)]
pub(crate) struct Placed<'a> {
    /// Empty for an upright box, which its bounds describe.
    pub corners: &'a [DVec2],
    pub slants: &'a [Face],
    /// The bounds of the corners, without the radius.
    pub core: Aabb,
    pub radius: f64,
}

/// Which part of the grown shape is met.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Feature {
    /// A level or upright side, of the shape or of the hull.
    Side,
    Slant,
    Arc,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Crossing {
    /// The distance along the line, which is negative behind the hull.
    pub at: f64,
    pub normal: DVec2,
    pub feature: Feature,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Span {
    pub enter: Crossing,
    pub exit: f64,
    /// From where to where the overlap is deeper than touching.
    pub deep: (f64, f64),
}

impl Span {
    pub fn starts_inside(&self) -> bool {
        self.deep.0 < 0.0 && self.deep.1 > 0.0
    }
}

impl Placed<'_> {
    /// The stretch of the whole line through `position` on which the hull overlaps this shape.
    /// A line that never sinks in deeper than `touch` misses, which is why seams never catch.
    #[inline]
    pub fn span(&self, hull: &Hull, position: DVec2, heading: DVec2, touch: f64) -> Option<Span> {
        let line = Line { center: position + hull.offset, heading, inner: hull.inner() };
        let radius = self.radius + hull.radius;
        if self.slants.is_empty() && heading.element_product() == 0.0 {
            let (aside, center) = (heading.perp(), line.center);
            let gap = (self.core.center() - center).dot(aside).abs()
                - (self.core.size() * 0.5 + line.inner).dot(aside.abs());
            if gap >= radius - touch {
                return None;
            } else if gap <= 0.0 || radius == 0.0 {
                // Two boxes meet face to face, which is by far the commonest case.
                let reach = line.inner.dot(heading.abs()) + radius;
                let enter = -self.core.extent(-heading) - center.dot(heading) - reach;
                let exit = self.core.extent(heading) - center.dot(heading) + reach;
                let crossing =
                    Crossing { at: enter, normal: DVec2::ZERO - heading, feature: Feature::Side };
                return Some(Span { enter: crossing, exit, deep: (enter + touch, exit - touch) });
            }
        }
        self.span_in_general(&line, radius, touch)
    }

    fn span_in_general(&self, line: &Line, radius: f64, touch: f64) -> Option<Span> {
        let (deep_enter, deep_exit) = self.clip(line, radius - touch)?;
        let (mut enter, exit) = self.clip(line, radius)?;
        if radius <= touch {
            // At the tip of a ramp two faces are met at once. The one that would be sunk into wins.
            enter = Crossing { at: enter.at, ..deep_enter };
        }
        Some(Span { enter, exit: exit.at, deep: (deep_enter.at, deep_exit.at) })
    }

    /// Whether the hull is in deeper than `touch`.
    pub fn overlaps(&self, hull: &Hull, position: DVec2, touch: f64) -> bool {
        let line = Line { center: position + hull.offset, heading: DVec2::Y, inner: hull.inner() };
        self.clip(&line, self.radius + hull.radius - touch)
            .is_some_and(|(enter, exit)| enter.at < 0.0 && exit.at > 0.0)
    }

    /// Of the points where the hull touches the shape, the one nearest to the hull's centre.
    #[inline]
    pub fn contact_point(&self, hull: &Hull, position: DVec2, normal: DVec2) -> DVec2 {
        let side = normal.perp();
        let (low, high) = self.extreme(normal);
        let (hull_low, hull_high) = box_extreme(hull.inner(), normal);
        let on_hull = 0f64.max(-side.dot(hull_high)).min(-side.dot(hull_low));
        let along = side.dot(position + hull.offset - low) + on_hull;
        low + side * along.min(side.dot(high - low)).max(0.0) + normal * self.radius
    }

    /// The normal of the face at `point` that stands most against `heading`. A rounded shape has no
    /// corners, so there it is the contact's `normal`.
    pub fn surface_normal(&self, point: DVec2, normal: DVec2, heading: DVec2, touch: f64) -> DVec2 {
        let sides =
            [DVec2::NEG_Y, DVec2::NEG_X, DVec2::X, DVec2::Y].into_iter().filter_map(|side| {
                let (low, high) = self.extreme(side);
                (low != high).then_some(Face { normal: side, point: low })
            });
        let faces = sides.chain(self.slants.iter().copied()).filter(|_| self.radius == 0.0);
        let at_point = faces.filter(|face| face.normal.dot(point - face.point).abs() <= touch);
        let most_opposed = |a: &DVec2, b: &DVec2| a.dot(heading).total_cmp(&b.dot(heading));
        at_point.map(|face| face.normal).min_by(most_opposed).unwrap_or(normal)
    }

    /// The two ends of what lies farthest along `normal`, ordered along its perpendicular.
    #[inline]
    pub fn extreme(&self, normal: DVec2) -> (DVec2, DVec2) {
        let side = normal.perp();
        if self.corners.is_empty() {
            let corner = |toward: DVec2| {
                DVec2::select(toward.cmpgt(DVec2::ZERO), self.core.max, self.core.min)
            };
            let along = DVec2::select(normal.cmpeq(DVec2::ZERO), side, DVec2::ZERO);
            return (corner(normal - along), corner(normal + along));
        }
        let reach = self.corners.iter().fold(f64::MIN, |most, corner| most.max(corner.dot(normal)));
        let mut farthest = self.corners.iter().filter(|c| c.dot(normal) >= reach - NEGLIGIBLE);
        let first = farthest.next().copied().unwrap_or_default();
        farthest.fold((first, first), |(low, high), &corner| {
            (
                if corner.dot(side) < low.dot(side) { corner } else { low },
                if corner.dot(side) > high.dot(side) { corner } else { high },
            )
        })
    }

    #[inline]
    fn clip(&self, line: &Line, radius: f64) -> Option<(Crossing, Crossing)> {
        let open = |at| Crossing { at, normal: DVec2::ZERO, feature: Feature::Side };
        let (mut enter, mut exit) = (open(f64::NEG_INFINITY), open(f64::INFINITY));
        let mut cut = |normal: DVec2, gap: f64, speed: f64, feature| {
            if speed.abs() <= PARALLEL {
                return (gap < 0.0).then_some(());
            }
            let at = -gap / speed;
            if speed < 0.0 && at > enter.at {
                enter = Crossing { at, normal, feature };
            } else if speed > 0.0 && at < exit.at {
                exit = Crossing { at, normal, feature };
            }
            Some(())
        };
        let before = self.core.min - line.center - line.inner - radius;
        let after = line.center - self.core.max - line.inner - radius;
        cut(DVec2::NEG_Y, before.y, -line.heading.y, Feature::Side)?;
        cut(DVec2::Y, after.y, line.heading.y, Feature::Side)?;
        cut(DVec2::NEG_X, before.x, -line.heading.x, Feature::Side)?;
        cut(DVec2::X, after.x, line.heading.x, Feature::Side)?;
        for &Face { normal, point } in self.slants {
            let gap = normal.dot(line.center - point) - normal.abs().dot(line.inner) - radius;
            cut(normal, gap, normal.dot(line.heading), Feature::Slant)?;
        }
        if enter.at >= exit.at {
            None
        } else if radius <= 0.0 {
            Some((enter, exit))
        } else {
            Some((self.round(enter, line, radius, -1.0)?, self.round(exit, line, radius, 1.0)?))
        }
    }

    /// A crossing beyond the end of its face lies in a mitred corner, where the arc decides.
    fn round(&self, crossing: Crossing, line: &Line, radius: f64, root: f64) -> Option<Crossing> {
        let side = crossing.normal.perp();
        let (low, high) = self.extreme(crossing.normal);
        let (hull_low, hull_high) = box_extreme(line.inner, crossing.normal);
        let (low, high) = (low + hull_low - line.center, high + hull_high - line.center);
        let along = side.dot(line.heading) * crossing.at;
        let pivot = if along < side.dot(low) {
            low
        } else if along > side.dot(high) {
            high
        } else {
            return Some(crossing);
        };
        let miss = pivot.perp_dot(line.heading);
        let half_chord_squared = radius * radius - miss * miss;
        (half_chord_squared > 0.0).then(|| {
            let at = pivot.dot(line.heading) + root * half_chord_squared.sqrt();
            Crossing { at, normal: (line.heading * at - pivot) / radius, feature: Feature::Arc }
        })
    }
}

struct Line {
    center: DVec2,
    heading: DVec2,
    inner: DVec2,
}

/// [`Placed::extreme`] for a box around the origin.
#[inline]
fn box_extreme(half: DVec2, normal: DVec2) -> (DVec2, DVec2) {
    let level = normal.cmpeq(DVec2::ZERO);
    let middle = DVec2::select(level, DVec2::ZERO, half.copysign(normal));
    let spread = DVec2::select(level, normal.perp() * half, DVec2::ZERO);
    (middle - spread, middle + spread)
}
