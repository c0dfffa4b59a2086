//! Where a hull that travels along a line enters and leaves a convex shape.
//!
//! The shape is grown by the hull (their Minkowski sum), which shrinks the hull to a point. The
//! sum's faces are the shape's slanted faces and the four sides of a box, joined by arcs. A
//! polygon in place of the hull adds its own slanted faces.

use glam::DVec2;

use super::convex::corners_of;
use super::{Aabb, BodyShape, Face, Hull};
use crate::tolerance::{GRAZING, NEGLIGIBLE, PARALLEL, touches};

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
    /// Anything round, or a corner of the shape against a slanted face of the body.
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
    /// It is the span of a separation ray, along that ray.
    pub by_ray: bool,
}

impl Span {
    pub fn starts_inside(&self) -> bool {
        self.deep.0 < 0.0 && self.deep.1 > 0.0
    }
}

impl Placed<'_> {
    /// The stretch of the whole line through `position` on which the hull overlaps this shape.
    /// A line that never sinks in deeper than `touch` misses, which is why seams never catch.
    #[inline(always)]
    pub fn span(
        &self,
        body: &impl BodyShape,
        position: DVec2,
        heading: DVec2,
        touch: f64,
    ) -> Option<Span> {
        match body.parts() {
            None => self.span_of_hull(body.hull(), position, heading, touch),
            Some(parts) => self.span_of_parts(parts, position, heading, touch),
        }
    }

    #[inline(always)]
    pub(super) fn span_of_hull(
        &self,
        hull: &Hull,
        position: DVec2,
        heading: DVec2,
        touch: f64,
    ) -> Option<Span> {
        let line = Line::new(hull, hull.inner(), position, heading);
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
                let deep = (enter + touch, exit - touch);
                return Some(Span { enter: crossing, exit, deep, by_ray: false });
            }
        }
        self.span_in_general(&line, radius, touch)
    }

    /// The same for a convex polygon, which fills `hull` and lies about its centre.
    pub(super) fn span_of_polygon(
        &self,
        hull: &Hull,
        polygon: Placed,
        position: DVec2,
        heading: DVec2,
        touch: f64,
    ) -> Option<Span> {
        let (line, radius) =
            (Line::new(hull, polygon, position, heading), self.radius + hull.radius);
        let mut span = self.span_in_general(&line, radius, touch)?;
        if radius <= touch && span.enter.feature == Feature::Arc {
            // A point that lands on the seam of two tiles meets their tops, not their corners.
            let center = line.center + heading * span.enter.at;
            let is_met = |&Face { normal, point }: &Face| {
                normal.dot(heading) < -GRAZING
                    && normal.dot(center - point) - polygon.reach_against(normal) - radius >= -touch
            };
            let most_opposed = |a: &DVec2, b: &DVec2| a.dot(heading).total_cmp(&b.dot(heading));
            let met = self.faces().filter(is_met).map(|face| face.normal);
            if let Some(normal) = met.min_by(most_opposed) {
                let is_side = normal.element_product() == 0.0;
                let feature = if is_side { Feature::Side } else { Feature::Slant };
                span.enter = Crossing { normal, feature, ..span.enter };
            }
        }
        Some(span)
    }

    fn span_in_general(&self, line: &Line<impl Core>, radius: f64, touch: f64) -> Option<Span> {
        let (deep_enter, deep_exit) = self.clip(line, radius - touch)?;
        let (mut enter, exit) = self.clip(line, radius)?;
        if radius <= touch {
            // At the tip of a ramp two faces are met at once. The one that would be sunk into wins.
            enter = Crossing { at: enter.at, ..deep_enter };
        }
        Some(Span { enter, exit, deep: (deep_enter.at, deep_exit), by_ray: false })
    }

    /// Whether the body is in deeper than `touch`. Separation rays do not count.
    pub fn overlaps(&self, body: &impl BodyShape, position: DVec2, touch: f64) -> bool {
        match body.parts() {
            None => self.overlaps_polygon(body.hull(), body.hull().inner(), position, touch),
            Some(parts) => self.overlaps_parts(parts, position, touch),
        }
    }

    pub(super) fn overlaps_polygon(
        &self,
        hull: &Hull,
        core: impl Core,
        position: DVec2,
        touch: f64,
    ) -> bool {
        let (line, radius) =
            (Line::new(hull, core, position, DVec2::Y), self.radius + hull.radius - touch);
        // This spares a body on a ramp the divisions.
        let is_outside = |face: &Face| line.gap_to(face, radius) > NEGLIGIBLE;
        !self.slants.iter().any(is_outside)
            && self.clip(&line, radius).is_some_and(|(enter, exit)| enter.at < 0.0 && exit > 0.0)
    }

    /// Of the points where the hull touches the shape, the one nearest to the hull's centre.
    #[inline]
    pub fn contact_point(&self, body: &impl BodyShape, position: DVec2, normal: DVec2) -> DVec2 {
        self.contact(body, position, normal).0
    }

    /// The same, and which of the body's shapes touches there, unless the body is just a hull.
    #[inline(always)]
    pub fn contact(
        &self,
        body: &impl BodyShape,
        position: DVec2,
        normal: DVec2,
    ) -> (DVec2, Option<u32>) {
        let hull = body.hull();
        if let Some(parts) = body.parts() {
            return self.contact_of_parts(parts, position, position + hull.offset, normal);
        }
        (self.contact_on(self.extreme(normal), hull, position, normal), None)
    }

    /// The contact point of a hull on the face whose ends are known.
    #[inline(always)]
    pub fn contact_on(
        &self,
        (low, high): (DVec2, DVec2),
        hull: &Hull,
        position: DVec2,
        normal: DVec2,
    ) -> DVec2 {
        let side = normal.perp();
        let (hull_low, hull_high) = box_extreme(hull.inner(), normal);
        let on_hull = 0f64.max(-side.dot(hull_high)).min(-side.dot(hull_low));
        let along = side.dot(position + hull.offset - low) + on_hull;
        low + side * along.min(side.dot(high - low)).max(0.0) + normal * self.radius
    }

    /// A point just inside the shape, from one on its edge where it faces along `normal`.
    #[inline(always)]
    pub fn point_inside(&self, point: DVec2, normal: DVec2, touch: f64) -> DVec2 {
        let inward = (self.core.center() - point).clamp(DVec2::NEG_ONE, DVec2::ONE) * 0.5;
        point + (inward - normal) * touches::INSIDE * touch
    }

    /// The normal of the face at `point` that stands most against `heading`. A rounded shape has no
    /// corners, so there it is the contact's `normal`.
    pub fn surface_normal(&self, point: DVec2, normal: DVec2, heading: DVec2, touch: f64) -> DVec2 {
        let faces = self.faces().filter(|_| self.radius == 0.0);
        let at_point = faces.filter(|face| face.normal.dot(point - face.point).abs() <= touch);
        let most_opposed = |a: &DVec2, b: &DVec2| a.dot(heading).total_cmp(&b.dot(heading));
        at_point.map(|face| face.normal).min_by(most_opposed).unwrap_or(normal)
    }

    fn faces(&self) -> impl Iterator<Item = Face> {
        let sides =
            [DVec2::NEG_Y, DVec2::NEG_X, DVec2::X, DVec2::Y].into_iter().filter_map(|side| {
                let (low, high) = self.extreme(side);
                (low != high).then_some(Face { normal: side, point: low })
            });
        sides.chain(self.slants.iter().copied())
    }

    /// The corners in order round the shape, a box's too.
    pub fn ring(&self) -> impl Iterator<Item = DVec2> {
        let count = match self.core.size().cmpgt(DVec2::ZERO) {
            _ if !self.corners.is_empty() => 0,
            has_size if has_size.all() => 4,
            has_size => 1 + usize::from(has_size.any()),
        };
        let [first, second, third, fourth] = corners_of(self.core);
        let of_box = [first, if count == 2 { third } else { second }, third, fourth];
        of_box.into_iter().take(count).chain(self.corners.iter().copied())
    }

    /// The two ends of what lies farthest along `normal`, ordered along its perpendicular.
    #[inline(always)]
    pub fn extreme(&self, normal: DVec2) -> (DVec2, DVec2) {
        let side = normal.perp();
        if self.corners.is_empty() {
            let corner = |toward: DVec2| {
                DVec2::select(toward.cmpgt(DVec2::ZERO), self.core.max, self.core.min)
            };
            let along = DVec2::select(normal.cmpeq(DVec2::ZERO), side, DVec2::ZERO);
            return (corner(normal - along), corner(normal + along));
        }
        self.extreme_corners(normal)
    }

    fn extreme_corners(&self, normal: DVec2) -> (DVec2, DVec2) {
        let side = normal.perp();
        let farther = |most: f64, reach: f64| if reach > most { reach } else { most };
        let reach = self.corners.iter().map(|corner| corner.dot(normal)).fold(f64::MIN, farther);
        let mut farthest = self.corners.iter().filter(|c| c.dot(normal) >= reach - NEGLIGIBLE);
        let first = farthest.next().copied().unwrap_or_default();
        farthest.fold((first, first), |(low, high), &corner| {
            (
                if corner.dot(side) < low.dot(side) { corner } else { low },
                if corner.dot(side) > high.dot(side) { corner } else { high },
            )
        })
    }

    /// Where the line enters the shape grown by `radius`, and where it leaves.
    #[inline]
    fn clip(&self, line: &Line<impl Core>, radius: f64) -> Option<(Crossing, f64)> {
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
        for face @ &Face { normal, .. } in self.slants {
            cut(normal, line.gap_to(face, radius), normal.dot(line.heading), Feature::Slant)?;
        }
        for face in line.core.slants() {
            let normal = -face.normal;
            let gap =
                normal.dot(line.center + face.point) - self.reach_against(face.normal) - radius;
            cut(normal, gap, normal.dot(line.heading), Feature::Arc)?;
        }
        if enter.at >= exit.at {
            None
        } else if radius <= 0.0 {
            Some((enter, exit.at))
        } else {
            Some((self.round(enter, line, radius, -1.0)?, self.round(exit, line, radius, 1.0)?.at))
        }
    }

    /// A crossing beyond the end of its face lies in a mitred corner, where the arc decides.
    #[inline(always)]
    fn round(
        &self,
        crossing: Crossing,
        line: &Line<impl Core>,
        radius: f64,
        root: f64,
    ) -> Option<Crossing> {
        let side = crossing.normal.perp();
        let (low, high) = self.extreme(crossing.normal);
        let (hull_low, hull_high) = line.core.mirrored_extreme(crossing.normal);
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
            let mut normal = (line.heading * at - pivot) / radius;
            if !normal.is_normalized() {
                // The corner is so far away that the radius was lost in the subtraction.
                let chord = line.heading * root * half_chord_squared.sqrt();
                normal = (chord + line.heading.perp() * miss) / radius;
            }
            Crossing { at, normal, feature: Feature::Arc }
        })
    }
}

struct Line<C> {
    center: DVec2,
    heading: DVec2,
    /// Half the size of the core's bounds.
    inner: DVec2,
    core: C,
}

impl<C: Core> Line<C> {
    #[inline(always)]
    fn new(hull: &Hull, core: C, position: DVec2, heading: DVec2) -> Self {
        Self { center: position + hull.offset, heading, inner: hull.inner(), core }
    }

    /// How far its start is outside a slanted face that has been grown by `radius`.
    #[inline(always)]
    fn gap_to(&self, &Face { normal, point }: &Face, radius: f64) -> f64 {
        normal.dot(self.center - point) - self.core.reach_against(normal) - radius
    }
}

/// What travels along a line, without its radius: a box given by its half size, or a polygon.
pub(super) trait Core {
    /// How far it reaches in the direction opposite to `normal`.
    fn reach_against(&self, normal: DVec2) -> f64;

    /// [`Placed::extreme`] of its reflection through the origin.
    fn mirrored_extreme(&self, normal: DVec2) -> (DVec2, DVec2);

    fn slants(&self) -> &[Face];
}

impl Core for DVec2 {
    #[inline(always)]
    fn reach_against(&self, normal: DVec2) -> f64 {
        normal.abs().dot(*self)
    }

    #[inline(always)]
    fn mirrored_extreme(&self, normal: DVec2) -> (DVec2, DVec2) {
        box_extreme(*self, normal)
    }

    #[inline(always)]
    fn slants(&self) -> &[Face] {
        &[]
    }
}

impl Core for Placed<'_> {
    fn reach_against(&self, normal: DVec2) -> f64 {
        if self.corners.is_empty() {
            return -(self.core.min * normal).min(self.core.max * normal).element_sum();
        }
        self.corners.iter().fold(f64::MIN, |most, corner| most.max(-corner.dot(normal)))
    }

    fn mirrored_extreme(&self, normal: DVec2) -> (DVec2, DVec2) {
        let (low, high) = self.extreme(-normal);
        (-low, -high)
    }

    fn slants(&self) -> &[Face] {
        self.slants
    }
}

/// [`Placed::extreme`] for a box around the origin.
#[inline]
fn box_extreme(half: DVec2, normal: DVec2) -> (DVec2, DVec2) {
    let level = normal.cmpeq(DVec2::ZERO);
    let middle = DVec2::select(level, DVec2::ZERO, half.copysign(normal));
    let spread = DVec2::select(level, normal.perp() * half, DVec2::ZERO);
    (middle - spread, middle + spread)
}
