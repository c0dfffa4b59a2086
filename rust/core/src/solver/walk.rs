//! The body's own move: sideways, then up or down, in strides.

use glam::DVec2;

use super::passes::Pace;
use super::{Facing, Solver};
use crate::query::{Hit, Marks, ShapeFilter};
use crate::{limits, tolerance};

impl Solver<'_> {
    pub(super) fn walk(&mut self) {
        self.clear_contacts();
        let longest = tolerance::stride_for(self.hull.half_along(self.right));
        let across = self.intent.dot(self.right);
        let (mut across, mut rise, mut strides) = (across, self.intent.dot(self.up), 1);
        // Most moves are one stride, and need not wait for the divisions.
        if across.abs() >= longest / 2.0 {
            strides = ((across.abs() / longest) as usize + 1).min(limits::STRIDES);
            (across, rise) = (across / strides as f64, rise / strides as f64);
        }
        if rise <= tolerance::SPEED * self.tick.delta {
            rise = rise.min(0.0);
        }
        let impact = self.state.impact.take();
        if !self.is_grounded() || impact.is_some_and(|impact| self.rebounds(impact)) {
            self.lift_off();
        }
        let arrival = (!self.state.is_on_floor()).then_some(self.state.velocity);
        let mut has_landed = false;
        for remaining in (0..strides).rev() {
            let start = self.state.position;
            let mut rise_left = rise;
            self.met_floor = false;
            let blocked = across != 0.0 && self.stride_across(across, &mut rise_left);
            self.separate_rays();
            self.stride = self.right * (self.state.position - start).dot(self.right);
            if blocked {
                rise_left += rise * remaining as f64;
                across = 0.0;
            }
            let stopped = if rise > 0.0 {
                self.jump(rise_left)
            } else {
                self.descend(-rise_left, start, has_landed)
            };
            if stopped {
                has_landed |= rise < 0.0;
                rise = 0.0;
                self.stop_along(self.up);
            }
            if blocked {
                break;
            }
        }
        let on_slope = self.state.floor_normal().dot(self.right).abs() > tolerance::GRAZING;
        self.state.impact = arrival.filter(|_| on_slope);
        self.set_wall_and_ceiling_flags();
    }

    /// Returns whether the body was stopped.
    pub(super) fn stride_across(&mut self, amount: f64, rise: &mut f64) -> bool {
        let floor = self.state.floor_normal.filter(|_| self.settings.constant_speed);
        let paced = floor.and_then(|normal| self.at_constant_speed(normal, amount, *rise));
        let pace = if paced.is_some() { Pace::Constant } else { Pace::Projected };
        let amount = paced.unwrap_or(amount);
        let Some(wall) = self.pass_across(ShapeFilter::OBSTACLES, amount, pace, rise) else {
            return false;
        };
        if self.state.velocity.dot(self.right) * amount > 0.0 {
            self.stop_at(&wall);
        }
        true
    }

    /// A body that flies along a slanted wall keeps the sideways speed that the wall leaves it.
    fn stop_at(&mut self, wall: &Hit) {
        let velocity = self.state.velocity;
        let glances = self.facing(wall.normal) == Facing::Wall
            && wall.normal.dot(self.up).abs() > tolerance::GRAZING
            && (self.is_rising() || !self.state.is_on_floor());
        let kept = (velocity - wall.normal * velocity.dot(wall.normal).min(0.0)).dot(self.right);
        self.stop_along(self.right);
        if glances && kept * velocity.dot(self.right) > 0.0 {
            self.state.velocity += self.right * kept;
        }
    }

    /// The sideways move that takes the body `amount` along its floor, unless `rise` takes it off.
    fn at_constant_speed(&self, floor: DVec2, amount: f64, rise: f64) -> Option<f64> {
        let (sin, cos) = (-floor.dot(self.right) * amount.signum(), floor.dot(self.up));
        if rise <= 0.0 {
            return Some(if sin < 0.0 { amount * cos } else { amount });
        }
        // The rise is spent first. It takes the body this far along the slope before they meet again.
        let flown = rise / sin;
        (sin > 0.0 && flown * cos < amount.abs())
            .then(|| (flown * cos + (amount.abs() - flown).max(self.touch)).copysign(amount))
    }

    /// Returns whether the body was stopped.
    fn jump(&mut self, height: f64) -> bool {
        let on_slope = self.met_floor;
        let start = self.state.position;
        // Riders go along with slopes and steps, but they are in the way of a jump.
        let filter = ShapeFilter::OBSTACLES.including(Marks::RIDER);
        let (had_wall, had_ceiling) = (self.outcome.wall.is_some(), self.outcome.ceiling.is_some());
        let mut blocker = self.pass_along(filter, self.up, height, Pace::Projected);
        if let Some(hit) = blocker.filter(|hit| self.facing(hit.normal) == Facing::Ceiling) {
            let left = height - (self.state.position - start).dot(self.up);
            if self.slip_past(filter, &hit, left) {
                self.outcome.wall.take_if(|_| !had_wall);
                self.outcome.ceiling.take_if(|_| !had_ceiling);
                blocker = None;
            } else if !on_slope && !had_ceiling && self.rise_beside(filter, &hit, left, height) {
                self.outcome.ceiling = None;
                blocker = None;
            } else if self.slide_under(filter, &hit, left) {
                blocker = None;
            }
        }
        self.lift_off();
        if on_slope || blocker.is_some() {
            self.feel_for_floor();
        }
        blocker.is_some()
    }

    /// Turns a jump along a slanted ceiling. Returns whether the body is still rising.
    fn slide_under(&mut self, filter: ShapeFilter, ceiling: &Hit, mut height: f64) -> bool {
        let slant = ceiling.normal.dot(self.right);
        // A ceiling that lowers ahead would turn the body against its own run.
        let opposes = slant * self.state.velocity.dot(self.right) < -tolerance::SPEED
            && !self.is_corner(ceiling);
        if !self.settings.slide_on_ceiling
            || slant.abs() <= tolerance::SQUARE
            || opposes
            || self.follow(filter, ceiling, self.up, Pace::Projected, &mut height).is_some()
        {
            return false;
        }
        let into = self.state.velocity.dot(ceiling.normal).min(0.0);
        self.state.velocity -= ceiling.normal * into;
        self.is_rising()
    }

    pub(super) fn stop_along(&mut self, axis: DVec2) {
        let keep = DVec2::ONE - axis.abs();
        // Adding zero turns -0 into 0.
        self.state.velocity = self.state.velocity * keep + 0.0;
    }
}
