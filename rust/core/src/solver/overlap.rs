//! Getting out of solids that the body was put into.

use glam::DVec2;

use super::Solver;
use super::barrier::{Aim, Leg};
use crate::geometry::planes::Plane;
use crate::geometry::{ConvexPart, Placed};
use crate::query::{Marks, ShapeFilter, View};
use crate::tolerance::{GRAZING, NEGLIGIBLE, touches};
use crate::{Direction, Hull, Kind, limits, tolerance};

/// Sideways ways out cost this much more than vertical ones, so that slopes lift a body.
const SIDEWAYS_COST: f64 = 1.5;

impl Solver<'_> {
    #[inline(always)]
    pub(super) fn leave_overlap(&mut self) {
        let bounds = self.hull.bounds_at(self.state.position);
        self.explore(bounds);
        let inside = bounds.grown(-self.touch);
        let may_overlap = self.candidates.list.iter().any(|shape| shape.bounds.overlaps(&inside));
        if may_overlap || self.state.crushed.is_some() {
            self.look_for_overlap();
        }
    }

    #[inline(never)]
    fn look_for_overlap(&mut self) {
        if self.state.crushed.is_some() && !self.leave_crushers() && !self.turn_free() {
            return;
        }
        if self.all().any(|index| self.is_inside(index, self.touch)) {
            self.leave_solids();
        }
    }

    #[cold]
    fn leave_solids(&mut self) {
        let is_deep = self.mark_solids_entered(self.crush_depth());
        // A tight fit is not worth a long way out.
        let reach =
            if is_deep { self.escape_reach() } else { self.crush_depth() * tolerance::LEVERAGE };
        if self.mark_solids_entered(self.touch) && !self.step_out(reach) && !self.dig_out() {
            match self.room_nearby().or_else(|| self.room_for_its_bulk(reach)) {
                Some(free) => self.state.position = free,
                None => {
                    self.report_buried();
                    self.keep_bulk_clear();
                }
            }
        }
        self.unmark_all(Marks::LEAVING);
        if self.state.crushed.is_none() {
            let leg =
                Leg { origin: self.origin, ..Leg::at_rest(self.state.position, Aim::Separate) };
            self.state.position += self.slide(&leg).motion;
        }
    }

    /// The shortest way out of one candidate along an axis, with its length.
    pub(super) fn way_out(
        &self,
        view: &View,
        index: usize,
        from: DVec2,
    ) -> Option<(Direction, f64)> {
        [self.up, self.right, -self.right, -self.up]
            .into_iter()
            .filter_map(|way| Some((Direction::nearest(way), view.span(index, from, way)?.exit)))
            .min_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// The normal of a face that the body is behind, and that a move would take it farther behind.
    /// One that the move only grazes counts once the overlap would be more than a tight fit.
    pub(super) fn face_sunk_into(
        &self,
        shape: Placed,
        from: DVec2,
        heading: DVec2,
        distance: f64,
    ) -> Option<DVec2> {
        let sinks = |face: &Plane| {
            face.normal.dot(heading) < -GRAZING
                || face.depth(heading * distance) > face.offset.max(self.crush_depth()) + NEGLIGIBLE
        };
        self.nearest_faces(shape, from).find(sinks).map(|face| face.normal)
    }

    pub(super) fn kind(&self, index: usize) -> Kind {
        self.surface(index).kind
    }

    pub(super) fn escape_reach(&self) -> f64 {
        4.0 * self.hull.half.max_element().max(tolerance::NUDGE)
    }

    pub(super) fn solids(&self) -> impl Iterator<Item = usize> + Clone {
        self.all().filter(|&index| self.surface(index).is_solid())
    }

    #[inline]
    fn is_inside(&self, index: usize, depth: f64) -> bool {
        self.view(ShapeFilter::OBSTACLES).overlaps_solid(index, self.state.position, depth)
            && !self.is_marked(index, Marks::RIDER)
    }

    /// Marks as `LEAVING` the solids that the body is in deeper than `depth`, and only those.
    pub(super) fn mark_solids_entered(&mut self, depth: f64) -> bool {
        for index in self.all() {
            let is_entered = self.surface(index).is_solid() && self.is_inside(index, depth);
            self.marks[index].set(Marks::LEAVING, is_entered);
        }
        self.leaving().next().is_some()
    }

    pub(super) fn leaving(&self) -> impl Iterator<Item = usize> + Clone {
        self.all().filter(|&index| self.is_marked(index, Marks::LEAVING))
    }

    /// How far it is along `way` out of a candidate, or infinity if that leads through its middle.
    pub(super) fn near_exit(&self, index: usize, from: DVec2, way: DVec2) -> f64 {
        match self.span(index, from, way) {
            Some(span) if span.starts_inside() && span.exit <= self.touch - span.enter.at => {
                span.exit
            }
            Some(span) if span.starts_inside() => f64::INFINITY,
            _ => 0.0,
        }
    }

    /// Takes the shortest way out of all marked solids that crosses no other: a step to one side
    /// that clears some of them, then up or down out of the rest.
    fn step_out(&mut self, reach: f64) -> bool {
        let start = self.state.position;
        let mut best: Option<(f64, DVec2)> = None;
        for side in [self.right, -self.right] {
            let mut across = 0.0;
            for _ in 0..limits::PUSHES {
                let aside = start + side * across;
                for way in [self.up, -self.up] {
                    let exits = self.leaving().map(|index| self.near_exit(index, aside, way));
                    let along = exits.fold(0.0, f64::max);
                    let cost = across * SIDEWAYS_COST + along;
                    if along <= reach
                        && best.is_none_or(|(least, _)| cost < least)
                        && self.is_open(start, side, across)
                        && self.is_open(aside, way, along)
                        && self.is_clear_of_marked(aside + way * along)
                        && self.keeps_its_side(start, aside)
                        && self.keeps_its_side(aside, aside + way * along)
                    {
                        best = Some((cost, aside + way * along));
                    }
                }
                let exits = self.leaving().map(|index| self.near_exit(index, start, side));
                across = exits.filter(|&exit| exit > across).fold(f64::INFINITY, f64::min);
                if across > reach {
                    break;
                }
            }
        }
        best.map(|(_, end)| self.state.position = end).is_some()
    }

    pub(super) fn is_open(&self, from: DVec2, way: DVec2, distance: f64) -> bool {
        let slack = touches::ROUNDING * self.touch;
        distance == 0.0
            || self
                .sweep(ShapeFilter::OBSTACLES.skipping(Marks::LEAVING), from, way, distance)
                .is_none_or(|hit| hit.distance >= distance - slack)
    }

    /// Whether no part of the body takes its middle into a marked solid on this way.
    fn keeps_its_side(&self, from: DVec2, to: DVec2) -> bool {
        let Some(heading) = (to - from).try_normalize() else { return true };
        let mut entries = self.leaving().map(|index| self.entry_of_a_middle(index, from, heading));
        entries.all(|entry| entry >= from.distance(to))
    }

    /// How far the body can go before the middle of one of its parts enters a candidate.
    pub(super) fn entry_of_a_middle(&self, index: usize, from: DVec2, heading: DVec2) -> f64 {
        let entry = |part| self.entry_of_middle(&part, index, from, heading);
        self.hull.convex_parts().map(entry).fold(f64::INFINITY, f64::min)
    }

    /// The same for one part.
    pub(super) fn entry_of_middle(
        &self,
        part: &ConvexPart,
        index: usize,
        from: DVec2,
        heading: DVec2,
    ) -> f64 {
        let span = self.shape(index).span(&self.speck(), from + part.middle(), heading, self.touch);
        span.map(|span| span.deep.0).filter(|&entry| entry > 0.0).unwrap_or(f64::INFINITY)
    }

    /// Stands for a point, and is too large to slip through a seam.
    pub(super) fn speck(&self) -> Hull {
        Hull::speck(touches::SPECK * self.touch)
    }

    pub(super) fn is_clear_of_marked(&self, at: DVec2) -> bool {
        self.leaving().all(|index| !self.shape(index).overlaps(self.hull, at, self.touch))
    }

    fn is_underground(&self) -> bool {
        let (middle, speck) = (self.state.position + self.hull.offset, Hull::speck(self.touch));
        self.leaving().any(|index| self.shape(index).overlaps(&speck, middle, 0.0))
    }

    /// A body whose middle is underground comes out at the nearest open air within reach.
    fn dig_out(&mut self) -> bool {
        let (start, reach) = (self.state.position, self.escape_reach());
        if !self.is_underground() {
            return false;
        }
        self.explore(self.hull.bounds_at(start).grown(reach));
        let open_air = |way| Some((self.distance_out(self.solids(), way, reach)?, way));
        // Never downward, which would be falling through the floor.
        let ways = [self.up, self.right, -self.right].into_iter().filter_map(open_air);
        let nearest = ways.min_by(|a, b| a.0.total_cmp(&b.0));
        nearest.map(|(distance, way)| self.state.position += way * distance).is_some()
    }

    /// How far it is along `way` until the body is in none of `solids`, if that is within `reach`.
    pub(super) fn distance_out(
        &self,
        solids: impl Iterator<Item = usize> + Clone,
        way: DVec2,
        reach: f64,
    ) -> Option<f64> {
        let mut distance = 0.0;
        for _ in 0..limits::PUSHES {
            let exit = (solids.clone())
                .filter_map(|index| self.span(index, self.state.position + way * distance, way))
                .filter(|span| span.starts_inside() && !span.by_ray)
                .fold(0.0, |most, span| span.exit.max(most));
            if exit == 0.0 {
                return Some(distance);
            }
            distance += exit;
            if distance > reach {
                break;
            }
        }
        None
    }

    fn report_buried(&mut self) {
        let position = self.state.position;
        let deepest = self
            .leaving()
            .filter_map(|index| {
                Some((index, self.way_out(&self.view(ShapeFilter::OBSTACLES), index, position)?))
            })
            .min_by(|a, b| b.1.1.total_cmp(&a.1.1).then_with(|| self.rank(a.0, b.0)));
        if let Some((index, (way, depth))) = deepest
            && depth > self.crush_depth()
        {
            // Any other way out would let it sink through the ground.
            self.crush(index, if self.is_underground() { self.settings.up } else { way });
        }
    }
}
