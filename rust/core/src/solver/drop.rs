//! Dropping through the one-way surface underfoot.

use glam::DVec2;

use super::{Hit, Marks, Solver};
use crate::state::DropThrough;
use crate::tolerance::{ONE_WAY_FACE, SEAM};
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
        let hit = self.sweep(position, -self.up, SEAM / 2.0);
        let Some(floor) = hit.filter(|hit| self.is_floor(hit.normal)) else { return false };
        let mut supports = self.scene.hits.iter().filter(|hit| self.is_floor(hit.normal));
        if !supports.all(|hit| self.allows_drop(hit.index)) {
            return false;
        }
        let standing = position - self.up * floor.distance;
        let anchor = self.shape(floor.index).contact_point(self.hull, standing, floor.normal);
        self.state.drop = Some(DropThrough { age: 0.0, anchor });
        self.state.jump.clear();
        self.lift_off();
        self.outcome.events.dropped_through = Some(self.scene.colliders[floor.index].surface.id);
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
        self.looks_back = true;
        let surface = (0..self.scene.colliders.len())
            .filter(|&index| self.allows_drop(index))
            .filter_map(|index| Some((index, self.height_off_top(index, anchor)?)))
            .min_by(|a, b| a.1.total_cmp(&b.1).then_with(|| self.rank_colliders(a.0, b.0)));
        self.looks_back = false;
        self.state.drop = surface.map(|(index, _)| {
            let anchor = anchor + self.motion_at(index, anchor);
            self.mark(index, Marks::DROPPED);
            self.mark_continuation(anchor);
            DropThrough { age, anchor }
        });
    }

    #[inline]
    pub(super) fn advance_drop(&mut self, elapsed: f64) {
        let Some(DropThrough { age, mut anchor }) = self.state.drop else { return };
        let (position, age) = (self.state.position, age + elapsed);
        // The shallowest part is the one that could take the body back.
        let top = (0..self.scene.colliders.len())
            .filter(|&index| self.is_marked(index, Marks::DROPPED))
            .filter_map(|index| Some((index, self.span(index, position, -self.up)?.enter)))
            .filter(|&(index, top)| self.is_top(&Hit::on(index, top), position - self.up * top.at))
            .min_by(|a, b| {
                a.1.at.abs().total_cmp(&b.1.at.abs()).then_with(|| self.rank_colliders(a.0, b.0))
            });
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
        self.scene.colliders[index].surface.one_way.is_some_and(|one_way| one_way.allows_drop)
    }

    /// How far `point` is above or below the collider's top, if it is within a seam of it.
    fn height_off_top(&self, index: usize, point: DVec2) -> Option<f64> {
        let span =
            self.shape(index).span(&Hull::speck(4.0 * self.touch), point, -self.up, self.touch)?;
        Some(span.enter.at.abs()).filter(|&height| height <= SEAM)
    }

    /// Spreads the mark over every shape that continues the surface, as far as this step can go.
    fn mark_continuation(&mut self, anchor: DVec2) {
        let reach = (self.state.velocity * self.tick.delta).length() + 2.0 * SEAM;
        let region = self.hull.bounds_at(self.state.position).including(anchor).grown(reach);
        self.explore(region);
        let count = self.scene.colliders.len();
        let fresh = |solver: &Self, index: usize| {
            solver.is_marked(index, Marks::DROPPED) && !solver.is_marked(index, Marks::DONE)
        };
        while let Some(known) = (0..count).find(|&index| fresh(self, index)) {
            self.mark(known, Marks::DONE);
            for index in 0..count {
                if !self.is_marked(index, Marks::DROPPED)
                    && self.allows_drop(index)
                    && self.scene.colliders[index].bounds.overlaps(&region)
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
        let body_width = 2.0 * self.hull.half_along(self.right);
        let carries_on = |end: usize, outward: DVec2| {
            let gap = next_ends[1 - end] - ends[end];
            let bridged = gap.dot(self.up).abs() <= SEAM && gap.dot(self.right).abs() < body_width;
            (next_ends[end] - ends[end]).dot(outward) > 0.0
                && (bridged || self.height_off_top(next, ends[end]).is_some())
        };
        // The convex parts of an uneven outline can be slivers, whose ends say nothing.
        let outline = |index: usize| self.scene.colliders[index].surface.one_way?.outline;
        let on_known = |corner: &DVec2| self.height_off_top(known, *corner).is_some();
        (outline(known).is_some()
            && outline(known) == outline(next)
            && self.shape(next).corners.iter().chain(&next_ends).any(on_known))
            || carries_on(0, -self.right)
            || carries_on(1, self.right)
            || next_ends.iter().all(on_known)
    }

    /// The left and right ends of a one-way shape's top.
    fn top_ends(&self, index: usize) -> [DVec2; 2] {
        let up = self.scene.colliders[index].surface.one_way.map_or(self.up, |one_way| one_way.up);
        let (shape, right) = (self.shape(index), up.perp());
        // The top ends where its faces get too steep to hold.
        let end = |side: DVec2| shape.extreme((side + up * ONE_WAY_FACE).normalize()).0;
        [end(-right), end(right)].map(|end| end + up * shape.radius)
    }
}
