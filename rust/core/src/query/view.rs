//! The questions that one hull can ask of the candidates round it: sweep, ground and overlap.

use std::cmp::Ordering;

use glam::DVec2;

use super::candidates::Candidates;
use super::filter::{Marks, ShapeFilter};
use crate::geometry::{Aabb, BodyShape, Crossing, Feature, Outline, Placed, Span};
use crate::level::Surface;
use crate::tolerance::{GRAZING, touches};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Hit {
    pub index: usize,
    /// Negative if the hull must back up to be exactly on the surface.
    pub distance: f64,
    /// The contact normal, which at a corner is that of neither face.
    pub normal: DVec2,
    pub feature: Feature,
}

impl Hit {
    #[inline]
    pub fn on(index: usize, crossing: Crossing) -> Self {
        Self { index, distance: crossing.at, normal: crossing.normal, feature: crossing.feature }
    }
}

/// What lies under a hull. It need not be a floor.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ground {
    pub hit: Hit,
    /// There is a floor, and every floor at that distance is one-way.
    pub is_one_way: bool,
    /// Besides, they all let a body drop.
    pub allows_drop: bool,
}

/// The candidates as one hull sees them through a filter.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub candidates: &'a Candidates,
    /// One for each candidate.
    pub marks: &'a [Marks],
    pub filter: ShapeFilter,
    pub hull: &'a Outline,
    pub up: DVec2,
    pub touch: f64,
}

impl<'a> View<'a> {
    /// The candidates that pass the filter.
    #[inline]
    pub fn indices(&self) -> impl Iterator<Item = usize> + use<'a> {
        let (marks, skip) = (self.marks, self.filter.skip);
        (0..marks.len()).filter(move |&index| !marks[index].intersects(skip))
    }

    #[inline(always)]
    pub fn surface(&self, index: usize) -> &'a Surface {
        &self.candidates.list[index].surface
    }

    #[inline(always)]
    pub fn shape(&self, index: usize) -> Placed<'a> {
        let candidate = &self.candidates.list[index];
        match candidate.motion {
            Some(motion) if self.filter.before_motion && self.has_moved(index) => {
                self.candidates.placed(&self.candidates.motions[motion as usize].before)
            }
            _ => self.candidates.placed(&candidate.shape),
        }
    }

    /// How far the candidate took the point that was at `point`.
    #[inline]
    pub fn motion_at(&self, index: usize, point: DVec2) -> DVec2 {
        match self.candidates.list[index].motion {
            Some(motion) if self.has_moved(index) => {
                self.candidates.motions[motion as usize].at(point)
            }
            _ => DVec2::ZERO,
        }
    }

    #[inline(always)]
    pub fn span(&self, index: usize, from: DVec2, heading: DVec2) -> Option<Span> {
        match self.hull.parts() {
            Some(parts) if self.surface(index).one_way.is_some() => {
                self.shape(index).whole_span(parts, from, heading, self.touch)
            }
            Some(_) => self.shape(index).span(self.hull, from, heading, self.touch),
            None => self.shape(index).span(self.hull.hull(), from, heading, self.touch),
        }
    }

    /// Whether the hull at `position` is in a solid candidate deeper than `depth`.
    #[inline(always)]
    pub fn overlaps_solid(&self, index: usize, position: DVec2, depth: f64) -> bool {
        let candidate = &self.candidates.list[index];
        candidate.bounds.overlaps(&self.hull.bounds_at(position).grown(-depth))
            && candidate.surface.one_way.is_none()
            && self.shape(index).overlaps(self.hull, position, depth)
    }

    /// The first thing in the way of a straight move. `judge` may refuse or change each hit, and
    /// `ties` is left with all that are as near as the first.
    ///
    /// ```text
    ///  +--+ - - - - - +--+####     from -> heading * distance
    ///  |  |   ---->   |  |####     What the path only touches along its side,
    ///  +--+ - - - - - +--+####     like the floor of a run, is no hit.
    /// ########################
    /// ```
    #[inline]
    pub fn sweep(
        &self,
        from: DVec2,
        heading: DVec2,
        distance: f64,
        ties: &mut Vec<Hit>,
        judge: impl Fn(Hit, &Span) -> Option<Hit>,
    ) -> Option<Hit> {
        debug_assert!(heading.is_normalized(), "the heading is {heading}");
        debug_assert!(from.is_finite() && distance.is_finite(), "from {from} by {distance}");
        let path = self.hull.bounds_at(from).swept(heading * distance);
        let alongside = DVec2::splat(-touches::ROUNDING);
        let slack = DVec2::select(heading.cmpeq(DVec2::ZERO), alongside, DVec2::ONE) * self.touch;
        let region = Aabb { min: path.min - slack, max: path.max + slack };
        ties.clear();
        let mut nearest = f64::INFINITY;
        for (index, (candidate, marks)) in self.candidates.list.iter().zip(self.marks).enumerate() {
            if candidate.bounds.overlaps(&region)
                && !marks.intersects(self.filter.skip)
                && let Some(span) = self.span(index, from, heading)
                && let Some(hit) = self.hit_within(index, &span, heading, distance)
                && let Some(hit) = judge(hit, &span)
            {
                nearest = nearest.min(hit.distance);
                ties.push(hit);
            }
        }
        if ties.len() <= 1 {
            return ties.first().copied();
        }
        ties.retain(|hit| hit.distance <= nearest + self.touch);
        let at = from + heading * nearest;
        let best = ties.iter().min_by(|a, b| self.rank_hits(a, b, at));
        best.map(|&hit| Hit { distance: nearest, ..hit })
    }

    /// A sweep straight down, which also tells what all the floors that it met have in common.
    #[inline]
    pub fn ground(
        &self,
        from: DVec2,
        reach: f64,
        ties: &mut Vec<Hit>,
        is_floor: impl Fn(DVec2) -> bool,
        judge: impl Fn(Hit, &Span) -> Option<Hit>,
    ) -> Option<Ground> {
        let hit = self.sweep(from, -self.up, reach, ties, judge)?;
        let floors = ties.iter().filter(|hit| is_floor(hit.normal));
        let mut one_ways = floors.map(|hit| self.surface(hit.index).one_way).peekable();
        let is_one_way = one_ways.peek().is_some() && one_ways.clone().all(|way| way.is_some());
        let allows_drop = is_one_way && one_ways.flatten().all(|one_way| one_way.allows_drop);
        Some(Ground { hit, is_one_way, allows_drop })
    }

    /// An order that depends on what candidates are, and not on the order they were gathered in.
    pub fn rank(&self, a: usize, b: usize) -> Ordering {
        let key = |index: usize| {
            let (core, surface) = (self.shape(index).core, self.surface(index));
            let (size, motion) = (core.size(), self.motion_at(index, core.min));
            let conveyor = surface.conveyor_at(core.min);
            [
                f64::from(surface.one_way.is_some()),
                size.x,
                size.y,
                core.min.x,
                core.min.y,
                motion.x,
                motion.y,
                conveyor.x,
                conveyor.y,
                f64::from(surface.layers),
                f64::from(surface.stack_level),
            ]
        };
        compare(&key(a), &key(b))
    }

    /// Of two surfaces met at once, the flatter wins, then the one nearer the hull's middle.
    fn rank_hits(&self, a: &Hit, b: &Hit, at: DVec2) -> Ordering {
        let off_center = |hit: &Hit| {
            let point = self.shape(hit.index).contact_point(self.hull, at, hit.normal);
            (point - at - self.hull.offset).perp_dot(hit.normal).abs()
        };
        (b.normal.dot(self.up) + 0.0)
            .total_cmp(&(a.normal.dot(self.up) + 0.0))
            .then_with(|| off_center(a).total_cmp(&off_center(b)))
            .then_with(|| compare(&a.normal.to_array(), &b.normal.to_array()))
            .then_with(|| self.rank(a.index, b.index))
    }

    #[inline]
    pub fn hit_within(
        &self,
        index: usize,
        span: &Span,
        heading: DVec2,
        distance: f64,
    ) -> Option<Hit> {
        let enter = span.enter;
        let grazes = enter.normal.dot(heading) > -GRAZING;
        let is_reached =
            span.deep.1 > 0.0 && (if grazes { span.deep.0 } else { enter.at }) <= distance;
        is_reached.then(|| Hit { distance: enter.at.max(-self.touch), ..Hit::on(index, enter) })
    }

    #[inline(always)]
    fn has_moved(&self, index: usize) -> bool {
        self.marks[index].contains(Marks::MOVED)
    }
}

fn compare(a: &[f64], b: &[f64]) -> Ordering {
    a.partial_cmp(b).unwrap_or(Ordering::Equal)
}
