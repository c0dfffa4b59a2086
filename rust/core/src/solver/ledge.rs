//! Small corrections round corners: ledges and steps for the feet, and ceilings for the head.

use glam::DVec2;

use super::{Facing, Solver};
use crate::geometry::Feature;
use crate::query::{Hit, Marks, ShapeFilter};
use crate::tolerance::{LIP, touches};
use crate::{Hull, limits};

impl Solver<'_> {
    /// Tries to get onto the top of `wall`, and spends what that takes of `left`.
    pub(super) fn climb_ledge(
        &mut self,
        filter: ShapeFilter,
        wall: &Hit,
        ahead: DVec2,
        left: &mut f64,
    ) -> bool {
        let in_notch = self.is_walking() && self.is_in_notch(wall, self.state.position);
        let rim = if in_notch { self.depth_in_notch(wall, self.state.position) } else { 0.0 };
        let limit = self.ledge_limit().max(rim);
        if limit <= 0.0 || self.is_rising() {
            return false;
        }
        let inset = touches::INSET * self.touch;
        let top = self.span(wall.index, self.state.position + ahead * inset, -self.up);
        let least = top.map_or(0.0, |span| -span.enter.at);
        // A top that slopes up is already higher there than at its edge.
        let slope = top.map(|span| span.enter.normal).filter(|&normal| self.is_floor(normal));
        let gain = slope.map_or(0.0, |normal| -inset * normal.dot(ahead) / normal.dot(self.up));
        // The lower try is for an opening that the body only just fits.
        least <= limit + self.touch + gain.max(0.0)
            && (self.go_over(filter, wall, ahead, limit, left)
                || self.go_over(filter, wall, ahead, least, left))
    }

    /// Up by at most `limit`, ahead, and down again.
    fn go_over(
        &mut self,
        filter: ShapeFilter,
        wall: &Hit,
        ahead: DVec2,
        limit: f64,
        left: &mut f64,
    ) -> bool {
        let start = self.state.position;
        let lift =
            self.sweep(filter, start, self.up, limit).map_or(limit, |ceiling| ceiling.distance);
        if lift <= 0.0 {
            return false;
        }
        // Feet that overlap a ledge by no more than touching would not be held by it.
        let (toehold, raised) = (touches::TOEHOLD * self.touch, start + self.up * lift);
        // Going farther than half a body could carry it right over a narrow ledge.
        let wanted = left.min(self.hull.half_along(self.right)).max(2.0 * toehold);
        let beyond = self.sweep(filter, raised, ahead, wanted.max(LIP));
        let over = beyond.map_or(wanted, |hit| hit.distance.min(wanted));
        let is_lip = beyond.is_some_and(|hit| {
            hit.distance < LIP
                && self.facing(hit.normal) == Facing::Wall
                && !self.is_ledge_corner(filter, &hit, raised + ahead * hit.distance, start)
        });
        if over < toehold || is_lip {
            return false;
        }
        let above = raised + ahead * over;
        let Some(top) = self.sweep(filter, above, -self.up, lift + self.touch) else {
            return false;
        };
        let end = above - self.up * top.distance;
        let is_ledge = match top.feature {
            Feature::Arc if !self.hull.is_box() => {
                self.is_ledge_corner(filter, &top, end, start)
                    || self.is_ledge_corner(filter, wall, start, start)
            }
            _ => self.is_floor(top.normal),
        };
        if !is_ledge || top.distance < -self.touch {
            return false;
        }
        self.state.position = end;
        *left = (*left - over).max(0.0);
        self.record(&Hit { normal: self.up, ..top });
        true
    }

    /// Whether a round body at `at` touches a corner with a floor on top, low enough to step onto
    /// from `start`.
    pub(super) fn is_ledge_corner(
        &self,
        filter: ShapeFilter,
        hit: &Hit,
        at: DVec2,
        start: DVec2,
    ) -> bool {
        let corner = self.shape(hit.index).contact_point(self.hull, at, hit.normal);
        let in_reach = || {
            self.is_within_a_step(filter, corner, start)
                || (self.is_walking() && self.rests_on(hit, start) && self.is_in_notch(hit, at))
        };
        if hit.feature != Feature::Arc || !in_reach() {
            return false;
        }
        let speck = Hull::speck(touches::SPECK * self.touch);
        self.view(filter).indices().any(|index| {
            self.shape(index).span(&speck, corner, -self.up, self.touch).is_some_and(|span| {
                span.enter.at.abs() < touches::SAME_CORNER * self.touch
                    && self.is_floor(span.enter.normal)
            })
        })
    }

    /// A body may walk out of a notch, but no platform carries it out.
    fn is_walking(&self) -> bool {
        self.is_grounded() && self.intent != DVec2::ZERO
    }

    /// Whether a body at `at` touches the shape of `hit` from above.
    fn rests_on(&self, hit: &Hit, at: DVec2) -> bool {
        self.span(hit.index, at, -self.up).is_some_and(|top| top.enter.at.abs() <= LIP)
    }

    /// On stairs and slopes a round body's lowest point hangs behind what it stands on. So a corner
    /// is also in reach if the ground leads down from it to the feet in steps that are low enough.
    fn is_within_a_step(&self, filter: ShapeFilter, corner: DVec2, start: DVec2) -> bool {
        let limit = self.ledge_limit() + self.touch;
        let is_low = |point: DVec2| point.dot(self.up) - self.foot_height(start) <= limit;
        if is_low(corner) || !self.is_grounded() {
            return is_low(corner);
        }
        let to_middle = (start + self.hull.offset - corner).dot(self.right);
        let back = self.right * to_middle.signum();
        let inset = touches::INSET * self.touch;
        let mut at = corner + back * inset;
        for _ in 0..((to_middle.abs() / LIP) as usize).saturating_add(1).min(limits::DEFLECTIONS) {
            match self.floor_under(filter, at) {
                Some(depth) if depth <= limit + inset => at -= self.up * depth,
                _ => return false,
            }
            if is_low(at) {
                return true;
            }
            at += back * LIP;
        }
        false
    }

    /// How far below `point` the next surface is, if that is a floor.
    fn floor_under(&self, filter: ShapeFilter, point: DVec2) -> Option<f64> {
        let half = touches::FINE_SPECK * self.touch;
        let (speck, above) = (Hull::speck(half), point + self.up * half);
        let tops = self
            .view(filter)
            .indices()
            .filter_map(|index| self.shape(index).span(&speck, above, -self.up, self.touch))
            .filter(|span| span.enter.at >= -touches::INSET * self.touch)
            .map(|span| (span.enter.at, !self.is_floor(span.enter.normal)));
        let (depth, steep) = tops.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)))?;
        (!steep).then_some(depth)
    }

    pub(super) fn ledge_limit(&self) -> f64 {
        let step = if self.is_grounded() { self.settings.step_height } else { 0.0 };
        step.max(self.settings.ledge_tolerance)
    }

    /// Shifts a body that slides along a wall off a lip in it. Returns whether there was one.
    #[inline]
    pub(super) fn slip_off_lip(&mut self, filter: ShapeFilter, hit: &Hit, heading: DVec2) -> bool {
        let start = self.state.position;
        if self.facing(hit.normal) == Facing::Wall || self.surface(hit.index).one_way.is_some() {
            return false;
        }
        [self.right, -self.right].into_iter().any(|side| {
            let Some(span) = self.span(hit.index, start + heading * LIP, side) else {
                return false;
            };
            let is_lip = span.starts_inside()
                && span.exit < LIP
                && self
                    .sweep(filter, start, -side, LIP - span.exit)
                    .is_some_and(|wall| self.facing(wall.normal) == Facing::Wall)
                && self.sweep(filter, start, side, span.exit).is_none();
            if is_lip {
                self.state.position += side * span.exit;
            }
            is_lip
        })
    }

    /// Shifts a rising body round the corner of `ceiling` and lets it rise by `height` more.
    pub(super) fn slip_past(&mut self, filter: ShapeFilter, ceiling: &Hit, height: f64) -> bool {
        if self.settings.corner_correction <= 0.0 || self.is_marked(ceiling.index, Marks::RIDER) {
            return false;
        }
        let start = self.state.position;
        let forward = self.right * if self.intent.dot(self.right) < 0.0 { -1.0 } else { 1.0 };
        let ways = [forward, -forward].map(|side| self.way_round(filter, ceiling, side, height));
        let nearer = |a: &DVec2, b: &DVec2| {
            (*a - start).dot(self.right).abs().total_cmp(&(*b - start).dot(self.right).abs())
        };
        ways.into_iter().flatten().min_by(nearer).map(|end| self.state.position = end).is_some()
    }

    fn way_round(
        &self,
        filter: ShapeFilter,
        ceiling: &Hit,
        side: DVec2,
        height: f64,
    ) -> Option<DVec2> {
        let (start, limit) = (self.state.position, self.settings.corner_correction);
        let shift = self.sweep(filter, start, side, limit).map_or(limit, |wall| wall.distance);
        let aside = start + side * shift;
        // The head must end up past the corner, or coming back would put it underneath again.
        let height = height.max(touches::INSET * self.touch);
        // A separation ray that points to this side can ask for a shift the other way.
        let clear = shift >= -self.touch
            && self.span(ceiling.index, aside, self.up).is_none()
            && self.sweep(filter, aside, self.up, height.max(self.hull.radius)).is_none();
        clear.then(|| {
            let above = aside + self.up * height;
            above
                - side * self.sweep(filter, above, -side, shift).map_or(shift, |wall| wall.distance)
        })
    }
}
