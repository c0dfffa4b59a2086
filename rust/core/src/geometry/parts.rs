//! The questions of [`span`](super::span), for a body of several parts or one that is no hull.
//!
//! They are marked cold to keep them out of the way of boxes and capsules.

use glam::DVec2;

use super::outline::{Part, Parts, Ray};
use super::planes::Plane;
use super::span::Core;
use super::{BodyShape, Crossing, Direction, Feature, Hull, Outline, Placed, Span};
use crate::tolerance::{GRAZING, SQUARE, TOUCH};

/// One convex part of a body. Only such a part can be kept out of a shape by one plane.
#[derive(Clone, Copy)]
pub(crate) struct ConvexPart<'a> {
    pub hull: &'a Hull,
    /// `None` if the hull is all there is to it.
    core: Option<Placed<'a>>,
}

impl Outline {
    /// Every part but the separation rays.
    #[inline]
    pub(crate) fn convex_parts(&self) -> impl Iterator<Item = ConvexPart<'_>> {
        let whole = self.is_hull().then_some(ConvexPart { hull: self, core: None });
        whole.into_iter().chain(self.parts().into_iter().flat_map(|parts| {
            parts.iter().filter(|part| part.ray.is_none()).map(|part| {
                let core = Some(parts.core(part)).filter(|core| !core.slants.is_empty());
                ConvexPart { hull: &part.hull, core }
            })
        }))
    }
}

impl ConvexPart<'_> {
    /// A point well inside it, relative to the body's position.
    pub fn middle(&self) -> DVec2 {
        let corners = self.core.map_or(&[][..], |core| core.corners);
        self.hull.offset + corners.iter().sum::<DVec2>() / corners.len().max(1) as f64
    }

    /// How far its middle is from its edge.
    pub fn clearance(&self) -> f64 {
        let middle = self.middle() - self.hull.offset;
        let slants = self.core.map_or(&[][..], |core| core.slants);
        let to_sides = (self.hull.inner() - middle.abs()).min_element();
        let to_slants = slants.iter().map(|face| face.normal.dot(face.point - middle));
        to_slants.fold(to_sides, f64::min) + self.hull.radius
    }

    #[inline]
    pub fn span(
        &self,
        shape: &Placed,
        position: DVec2,
        heading: DVec2,
        touch: f64,
    ) -> Option<Span> {
        match self.core {
            Some(core) => shape.span_of_polygon(self.hull, core, position, heading, touch),
            None => shape.span_of_hull(self.hull, position, heading, touch),
        }
    }

    #[inline]
    pub fn overlaps(&self, shape: &Placed, position: DVec2, depth: f64) -> bool {
        match self.core {
            Some(core) => shape.overlaps_polygon(self.hull, core, position, depth),
            None => shape.overlaps(self.hull, position, depth),
        }
    }

    /// The face that a span enters by, as a plane for moves that begin at `position`.
    pub fn plane_of(&self, shape: &Placed, position: DVec2, span: &Span) -> Plane {
        let normal = span.enter.normal;
        let reach = match self.core {
            Some(core) => core.reach_against(normal),
            None => self.hull.inner().reach_against(normal),
        };
        let face = shape.reach_against(-normal) + shape.radius + self.hull.radius + reach;
        Plane { normal, offset: face - normal.dot(position + self.hull.offset) }
    }

    /// The plane of the shortest way out of a shape that the part is inside, if it is.
    pub fn nearest_face(&self, shape: &Placed, position: DVec2, touch: f64) -> Option<Plane> {
        let face = |way: DVec2| {
            let span = self.span(shape, position, -way, touch).filter(Span::starts_inside)?;
            Some(self.plane_of(shape, position, &span))
        };
        let shallower = |a: &Plane, b: &Plane| a.offset.total_cmp(&b.offset);
        let rough =
            Direction::ALL.into_iter().filter_map(|way| face(way.vector())).min_by(shallower)?;
        [Some(rough), face(rough.normal)].into_iter().flatten().min_by(shallower)
    }
}

impl Placed<'_> {
    /// A concave body can enter and leave a shape more than once. This is the stretch that it is
    /// in, or else the next one ahead, or else the last one behind.
    #[cold]
    pub(super) fn span_of_parts(
        &self,
        parts: &Parts,
        position: DVec2,
        heading: DVec2,
        touch: f64,
    ) -> Option<Span> {
        let span_of = |part| self.span_of_part(parts, part, position, heading, touch);
        let solids = || parts.iter().filter(|part| part.ray.is_none()).filter_map(span_of);
        let mut count = 0;
        let mut solid = solids().inspect(|_| count += 1).reduce(Span::sooner);
        while let Some(known) = solid.filter(|_| count > 1) {
            let joined = solids().fold(known, |all, span| {
                let overlaps = span.deep.0 < all.deep.1 && all.deep.0 < span.deep.1;
                if overlaps { all.join(span, touch) } else { all }
            });
            solid = Some(joined);
            if joined.deep == known.deep {
                break;
            }
        }
        if solid.is_some_and(|span| span.starts_inside()) {
            return solid;
        }
        let rays = parts.iter().filter_map(|part| {
            let ray = part.ray?;
            ray.judge(span_of(part)?, heading, touch)
        });
        solid.into_iter().chain(rays).reduce(Span::sooner)
    }

    /// From where the first part enters to where the last one leaves. A one-way shape is judged by
    /// this, so that it cannot catch a body between its legs and its head.
    #[cold]
    pub fn whole_span(
        &self,
        parts: &Parts,
        position: DVec2,
        heading: DVec2,
        touch: f64,
    ) -> Option<Span> {
        let span_of = |part| self.span_of_part(parts, part, position, heading, touch);
        parts.iter().filter_map(span_of).reduce(|all, span| all.join(span, touch))
    }

    #[cold]
    pub(super) fn overlaps_parts(&self, parts: &Parts, position: DVec2, touch: f64) -> bool {
        let mut solids = parts.iter().filter(|part| part.ray.is_none());
        solids.any(|part| self.overlaps_polygon(&part.hull, parts.core(part), position, touch))
    }

    /// The contact of the part that is nearest to the shape, and the index of that part's shape. Of
    /// several that touch it, the one nearest to `middle` is taken.
    #[cold]
    pub(super) fn contact_of_parts(
        &self,
        parts: &Parts,
        position: DVec2,
        middle: DVec2,
        normal: DVec2,
    ) -> (DVec2, Option<u32>) {
        let side = normal.perp();
        let (low, high) = self.extreme(normal);
        let contact = |part: &Part| {
            let center = position + part.hull.offset;
            if let Some(ray) = part.ray.filter(|ray| ray.axis() == -normal)
                && let Some(span) = self.span_of_part(parts, part, position, -normal, 0.0)
            {
                let tip = center + parts.core(part).extreme(ray.axis()).0;
                return (span.enter.at.abs(), tip - normal * (part.hull.radius + span.enter.at));
            }
            let (own_high, own_low) = parts.core(part).extreme(-normal);
            let [own_low, own_high] = [own_low, own_high].map(|end| center + end - low);
            let on_part = side.dot(middle - low).max(side.dot(own_low)).min(side.dot(own_high));
            let along = on_part.min(side.dot(high - low)).max(0.0);
            let gap = normal.dot(own_low) - part.hull.radius - self.radius;
            (gap.abs() + (on_part - along).abs(), low + side * along + normal * self.radius)
        };
        let rank = |&((gap, point), _): &((f64, DVec2), u32)| {
            [gap.max(TOUCH), side.dot(point - middle).abs(), side.dot(point)]
        };
        let nearer = |a, b| if rank(&b) < rank(&a) { b } else { a };
        let nearest = parts.iter().map(|part| (contact(part), part.shape)).reduce(nearer);
        nearest.map_or((middle, None), |((_, point), shape)| (point, Some(shape)))
    }

    fn span_of_part(
        &self,
        parts: &Parts,
        part: &Part,
        position: DVec2,
        heading: DVec2,
        touch: f64,
    ) -> Option<Span> {
        let core = parts.core(part);
        if core.slants.is_empty() {
            self.span_of_hull(&part.hull, position, heading, touch)
        } else {
            self.span_of_polygon(&part.hull, core, position, heading, touch)
        }
    }
}

impl Ray {
    /// What is left of a span of the ray's line, since only its tip collides.
    fn judge(&self, span: Span, heading: DVec2, touch: f64) -> Option<Span> {
        let axis = self.axis();
        if heading != axis {
            let meets_tip = span.enter.normal.dot(axis) < -SQUARE && span.deep.0 >= 0.0;
            return (meets_tip && (self.slides || heading.dot(axis) > GRAZING)).then_some(span);
        }
        let square = Crossing { normal: DVec2::ZERO - axis, feature: Feature::Side, ..span.enter };
        let enter = if self.slides { span.enter } else { square };
        // A ray that starts inside a shape, or beyond it, finds nothing.
        (-enter.at <= self.reach.dot(axis) + touch).then_some(Span { enter, by_ray: true, ..span })
    }
}

impl Span {
    /// The one that is ahead or underway, and of two such the first.
    fn sooner(self, other: Self) -> Self {
        let rank = |span: &Self| {
            if span.deep.1 > 0.0 { (false, span.enter.at) } else { (true, -span.exit) }
        };
        if rank(&other) < rank(&self) { other } else { self }
    }

    /// Of two faces that are met at once, the one that would be sunk into first counts.
    fn join(self, other: Self, touch: f64) -> Self {
        let is_tie = (self.enter.at - other.enter.at).abs() <= touch;
        let is_first =
            if is_tie { self.deep.0 <= other.deep.0 } else { self.enter.at < other.enter.at };
        let enter = if is_first { self.enter } else { other.enter };
        Self {
            enter: Crossing { at: self.enter.at.min(other.enter.at), ..enter },
            exit: self.exit.max(other.exit),
            deep: (self.deep.0.min(other.deep.0), self.deep.1.max(other.deep.1)),
            by_ray: false,
        }
    }
}
