//! A stride goes sideways first. Past a corner, that must never cost what the straight line keeps.
//!
//! Characters are left out. One that is passed so closely may ride the body from beside it.

use glam::DVec2;

use super::{Facing, Solver};
use crate::Kind;
use crate::query::{Hit, ShapeFilter};
use crate::tolerance::{GRAZING, NEGLIGIBLE};

impl Solver<'_> {
    /// Whether `rise`, or a fall if it is negative, leads away from a wall or past its end.
    pub(super) fn leads_clear_of(&self, wall: &Hit, ahead: DVec2, rise: f64) -> bool {
        let is_airborne = rise > 0.0 || (rise < 0.0 && !self.state.is_on_floor());
        is_airborne
            && !self.is_character(wall)
            && (wall.normal.dot(self.up) * rise.signum() > GRAZING
                || self.span(wall.index, self.state.position + self.up * rise, ahead).is_none())
    }

    /// Makes the vertical part of a stride now. Returns whether that moved the body.
    pub(super) fn spend_rise(&mut self, filter: ShapeFilter, rise: &mut f64) -> bool {
        let sign = rise.signum();
        let blocker = self.advance(filter, self.up * sign, rise.abs());
        *rise = blocker.map_or(0.0, |blocker| *rise - sign * blocker.distance);
        blocker.is_none_or(|blocker| blocker.distance > NEGLIGIBLE)
    }

    /// Takes a head that only the order of the stride has put under `ceiling` up its side instead.
    /// `left` of the stride's `height` is still to go.
    ///
    /// ```text
    ///    B####
    ///   / ####
    ///  B
    /// ```
    pub(super) fn rise_beside(
        &mut self,
        filter: ShapeFilter,
        ceiling: &Hit,
        left: f64,
        height: f64,
    ) -> bool {
        let early = self.stride * (left / height).min(1.0);
        let beside = self.state.position - early;
        let meets_underside = || {
            let span = self.span(ceiling.index, beside, (early + self.up * left).normalize());
            span.is_some_and(|span| self.facing(span.enter.normal) == Facing::Ceiling)
        };
        let is_clear = early.length() > self.touch
            && !self.is_character(ceiling)
            && !meets_underside()
            && self.span(ceiling.index, beside, self.up).is_none()
            && self.is_free(filter, self.state.position, -early)
            && self.is_free(filter, beside, self.up * left);
        if is_clear {
            self.state.position = beside + self.up * left;
            self.stride_across(early.dot(self.right), &mut 0.0);
        }
        is_clear
    }

    /// Lands on the end of a floor that a fall by `depth` from `start` meets on its straight line,
    /// and goes on past the edge.
    ///
    /// ```text
    ///  B
    ///   \
    ///  ###B
    /// ```
    #[inline]
    pub(super) fn land_on_the_way(&mut self, depth: f64, start: DVec2) -> bool {
        let (end, stride) = (self.state.position, self.stride);
        if depth <= 0.0 || stride.abs().max_element() <= self.touch || self.state.is_on_floor() {
            return false;
        }
        self.stride = DVec2::ZERO;
        let below = self.ground(start, depth).map(|below| below.hit).filter(|hit| {
            self.is_floor(hit.normal)
                && !self.is_character(hit)
                && hit.distance >= -self.touch
                && (stride - self.up * depth).dot(hit.normal) < 0.0
        });
        let landed = below.is_some_and(|hit| {
            let drop = hit.distance.max(0.0);
            let (lowered, early) = (start - self.up * drop, stride * (drop / depth).min(1.0));
            self.state.position = lowered;
            let is_lip = self.slip_off_lip(ShapeFilter::OBSTACLES, &hit, -self.up);
            self.state.position = lowered + early;
            !is_lip
                && (end - start).dot(self.up).abs() <= self.touch
                && self.is_free(ShapeFilter::OBSTACLES, lowered, early)
                && self.feel_for_floor()
        });
        if landed {
            let landing = self.state.position;
            let left = (end - landing).dot(self.right);
            self.advance(ShapeFilter::OBSTACLES, self.right * left.signum(), left.abs());
            self.go_past_edge(landing);
        } else {
            self.state.position = end;
        }
        self.stride = stride;
        landed
    }

    fn is_character(&self, hit: &Hit) -> bool {
        matches!(self.kind(hit.index), Kind::Character { .. })
    }

    fn is_free(&self, filter: ShapeFilter, from: DVec2, motion: DVec2) -> bool {
        let heading = motion.try_normalize();
        heading.is_none_or(|heading| self.sweep(filter, from, heading, motion.length()).is_none())
    }
}
