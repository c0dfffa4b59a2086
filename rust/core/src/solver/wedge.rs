//! Ground that is too steep to be floor, and holds the body all the same.

use glam::DVec2;

use super::Solver;
use crate::Mode;
use crate::geometry::Span;
use crate::query::{Ground, Hit, ShapeFilter};
use crate::tolerance::{LIP, SQUARE};

impl Solver<'_> {
    /// Steep ground under the body as a floor, if something across from it stops a slide.
    ///
    /// ```text
    ///  #\ +---+ /#      ###(   )###
    ///  ##\+---+/##      ####`-'####
    /// ```
    pub(super) fn wedge(&self, ground: &Ground) -> Option<Ground> {
        let hit = ground.hit;
        if self.settings.mode != Mode::Grounded {
            return None;
        }
        let side = hit.normal.dot(self.right).signum();
        let at = self.state.position - self.up * hit.distance;
        let other = self.sweep(ShapeFilter::OBSTACLES, at, hit.normal.perp() * side, self.touch)?;
        let one_ways = [hit, other].map(|hit| self.surface(hit.index).one_way);
        (other.normal.dot(self.right) * side < 0.0).then(|| Ground {
            hit,
            is_one_way: one_ways.iter().all(Option::is_some),
            allows_drop: one_ways.iter().all(|way| way.is_some_and(|way| way.allows_drop)),
        })
    }

    /// Whether a corner holds a round body that walks on the floor: on its way up a step, or
    /// anywhere across a notch.
    pub(super) fn corner_holds(&self, corner: &Hit, reach: f64) -> bool {
        let from = self.state.position;
        let at = from - self.up * corner.distance;
        let climbs = self.stride.dot(corner.normal) < 0.0
            && corner.distance <= reach
            && self.is_ledge_corner(ShapeFilter::OBSTACLES, corner, at, from);
        climbs || self.is_in_notch(corner, at)
    }

    /// How high the part of the body is that can sink into a notch.
    #[inline]
    pub(super) fn foot_radius(&self) -> f64 {
        if self.hull.is_hull() { self.hull.radius } else { 2.0 * self.hull.half.min_element() }
    }

    /// How far the feet of a body at `at` are below the corner that it touches.
    pub(super) fn depth_in_notch(&self, corner: &Hit, at: DVec2) -> f64 {
        let point = self.shape(corner.index).contact_point(self.hull, at, corner.normal);
        point.dot(self.up) - self.foot_height(at)
    }

    /// Whether the corner of a notch held the body at `start`.
    pub(super) fn stood_in_notch(&self, start: DVec2) -> bool {
        self.ground(start, self.floor_reach()).is_some_and(|rim| self.is_in_notch(&rim.hit, start))
    }

    /// Whether a round body at `at` touches a corner that it has no room to roll off.
    pub(super) fn is_in_notch(&self, corner: &Hit, at: DVec2) -> bool {
        let (lean, side) = (corner.normal.dot(self.up), corner.normal.dot(self.right));
        if self.hull.is_box() || !self.is_corner(corner) || lean <= 0.0 {
            return false;
        }
        let (radius, side) = (self.foot_radius(), self.right * side.signum());
        let point = self.shape(corner.index).contact_point(self.hull, at, corner.normal);
        let to_clear = (point - at).dot(side) + self.hull.extent(-side);
        let beside =
            at + side * to_clear - self.up * (radius - self.depth_in_notch(corner, at)).max(0.0);
        self.explore(self.hull.bounds_at(beside).grown(LIP));
        let view = self.view(ShapeFilter::OBSTACLES);
        let solids_at = |at: DVec2| {
            view.indices().filter(move |&index| view.overlaps_solid(index, at, view.touch))
        };
        // A shaft that the body fits has no bottom, and a step down has no far side.
        let (below, beyond) = (beside - self.up * LIP, beside + side * LIP);
        let faces_back =
            |top: Span| top.enter.normal.dot(side) < -SQUARE || -top.enter.at >= radius;
        solids_at(below).next().is_some()
            && solids_at(beyond)
                .any(|index| self.span(index, beyond, -self.up).is_some_and(faces_back))
    }
}
