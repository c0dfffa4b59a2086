//! Dropping through the one-way surface underfoot.

use glam::DVec2;

use super::Solver;
use crate::body::DropThrough;
use crate::query::{Ground, Hit, Marks, ShapeFilter, View};
use crate::tolerance::{ONE_WAY_FACE, SEAM, touches};
use crate::{Hull, one_way};

impl Solver<'_> {
    pub fn drop_through(&mut self) {
        let carrier = self.take_platform_motion();
        self.leave_overlap();
        if self.is_grounded() && self.start_drop() {
            self.leave_platform(carrier);
        }
        self.report_floor(0.0);
    }

    /// Returns whether all that holds the body lets it drop.
    pub(super) fn start_drop(&mut self) -> bool {
        let position = self.state.position;
        let Some(Ground { hit: floor, allows_drop: true, .. }) = self.floor_within(SEAM / 2.0)
        else {
            return false;
        };
        let standing = position - self.up * floor.distance;
        let anchor = self.shape(floor.index).contact_point(self.hull, standing, floor.normal);
        self.state.drop = Some(DropThrough { age: 0.0, anchor });
        self.state.jump.clear();
        self.lift_off();
        self.outcome.events.dropped_through = Some(self.surface(floor.index).id);
        self.unmark_all(Marks::DROPPED);
        self.mark(floor.index, Marks::DROPPED);
        self.mark_continuation(anchor);
        true
    }

    /// Finds the dropped surface again from its anchor, and takes the anchor along with it.
    #[inline]
    pub(super) fn mark_dropped(&mut self) {
        let Some(DropThrough { age, anchor }) = self.state.drop else { return };
        self.explore(Hull::speck(SEAM).bounds_at(anchor));
        let earlier = self.view(ShapeFilter::BEFORE_MOTION);
        let surface = self
            .all()
            .filter(|&index| self.allows_drop(index))
            .filter_map(|index| Some((index, height_off_top(&earlier, index, anchor)?)))
            .min_by(|a, b| a.1.total_cmp(&b.1).then_with(|| earlier.rank(a.0, b.0)));
        self.state.drop = surface.map(|(index, _)| {
            let anchor = anchor + self.motion_at(index, anchor);
            self.mark(index, Marks::DROPPED);
            self.mark_continuation(anchor);
            DropThrough { age, anchor }
        });
    }

    #[cold]
    pub(super) fn advance_drop(&mut self, elapsed: f64) {
        let Some(DropThrough { age, mut anchor }) = self.state.drop else { return };
        let (position, age) = (self.state.position, age + elapsed);
        let view = self.view(ShapeFilter::OBSTACLES);
        // The shallowest part is the one that could take the body back.
        let top = self
            .all()
            .filter(|&index| self.is_marked(index, Marks::DROPPED))
            .filter_map(|index| Some((index, self.span(index, position, -self.up)?.enter)))
            .filter(|&(index, top)| {
                self.is_top(&view, &Hit::on(index, top), position - self.up * top.at)
            })
            .min_by(|a, b| a.1.at.abs().total_cmp(&b.1.at.abs()).then_with(|| self.rank(a.0, b.0)));
        if let Some((index, top)) = top {
            anchor =
                self.shape(index).contact_point(self.hull, position - self.up * top.at, top.normal);
        }
        let depth = top.map(|(_, top)| -top.at);
        let depth = depth.filter(|&depth| !self.state.is_on_floor() || depth > self.touch);
        let height = 2.0 * self.hull.half_along(self.up);
        let over = one_way::drop_is_over(&self.settings.assists, age, depth, height);
        self.state.drop = (!over).then_some(DropThrough { age, anchor });
    }

    /// Whether a top `depth` above the feet is higher than the one being dropped through.
    pub(super) fn is_above_drop(&self, position: DVec2, depth: f64) -> bool {
        let top = self.foot_height(position) + depth;
        self.state.drop.is_some_and(|drop| top > drop.anchor.dot(self.up) + self.touch)
    }

    fn allows_drop(&self, index: usize) -> bool {
        self.surface(index).one_way.is_some_and(|one_way| one_way.allows_drop)
    }

    /// Spreads the mark over every shape that continues the surface, as far as this step can go.
    fn mark_continuation(&mut self, anchor: DVec2) {
        let reach = (self.state.velocity * self.tick.delta).length() + 2.0 * SEAM;
        let region = self.hull.bounds_at(self.state.position).including(anchor).grown(reach);
        self.explore(region);
        let count = self.marks.len();
        let fresh = |solver: &Self, index: usize| {
            solver.is_marked(index, Marks::DROPPED) && !solver.is_marked(index, Marks::DONE)
        };
        while let Some(known) = (0..count).find(|&index| fresh(self, index)) {
            self.mark(known, Marks::DONE);
            for index in 0..count {
                if !self.is_marked(index, Marks::DROPPED)
                    && self.allows_drop(index)
                    && self.candidates.list[index].bounds.overlaps(&region)
                    && self.continues(known, index)
                {
                    self.mark(index, Marks::DROPPED);
                }
            }
        }
        self.unmark_all(Marks::DONE);
    }

    /// Whether `next` carries on from an end of `known`, or lies along it. Stairs that branch off
    /// from the middle do neither.
    fn continues(&self, known: usize, next: usize) -> bool {
        let (ends, next_ends) = (self.top_ends(known), self.top_ends(next));
        let view = self.view(ShapeFilter::OBSTACLES);
        let body_width = 2.0 * self.hull.half_along(self.right);
        let carries_on = |end: usize, outward: DVec2| {
            let gap = next_ends[1 - end] - ends[end];
            let bridged = gap.dot(self.up).abs() <= SEAM && gap.dot(self.right).abs() < body_width;
            (next_ends[end] - ends[end]).dot(outward) > 0.0
                && (bridged || height_off_top(&view, next, ends[end]).is_some())
        };
        // The convex parts of an uneven outline can be slivers, whose ends say nothing.
        let outline = |index: usize| self.surface(index).outline();
        let on_known = |corner: &DVec2| height_off_top(&view, known, *corner).is_some();
        (outline(known).is_some()
            && outline(known) == outline(next)
            && self.shape(next).corners.iter().chain(&next_ends).any(on_known))
            || carries_on(0, -self.right)
            || carries_on(1, self.right)
            || next_ends.iter().all(on_known)
    }

    /// The left and right ends of a one-way shape's top.
    fn top_ends(&self, index: usize) -> [DVec2; 2] {
        let up = self.surface(index).one_way.map_or(self.up, |one_way| one_way.up);
        let (shape, right) = (self.shape(index), up.perp());
        // The top ends where its faces get too steep to hold.
        let end = |side: DVec2| shape.extreme((side + up * ONE_WAY_FACE).normalize()).0;
        [end(-right), end(right)].map(|end| end + up * shape.radius)
    }
}

/// How far `point` is above or below a candidate's top, if it is within a seam of it.
fn height_off_top(view: &View, index: usize, point: DVec2) -> Option<f64> {
    let speck = Hull::speck(touches::SPECK * view.touch);
    let span = view.shape(index).span(&speck, point, -view.up, view.touch)?;
    Some(span.enter.at.abs()).filter(|&height| height <= SEAM)
}
