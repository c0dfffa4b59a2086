//! A move along the ground that is not the body's own, as when it is shoved.

use glam::DVec2;

use super::Solver;
use super::passes::Pace;
use crate::query::ShapeFilter;
use crate::{Mode, limits, tolerance};

impl Solver<'_> {
    /// Goes by the sideways part of `motion`. The velocity and the timers stay as they are.
    pub(super) fn be_shoved(&mut self, motion: DVec2) {
        self.mark_dropped();
        self.mark_characters();
        self.intent = motion;
        if self.settings.mode != Mode::Grounded {
            if let Some(heading) = motion.try_normalize()
                && let Some(wall) = self.advance(ShapeFilter::OBSTACLES, heading, motion.length())
            {
                self.record(&wall);
            }
            return;
        }
        if self.is_rising() || !self.feel_for_floor() {
            self.lift_off();
        }
        let across = motion.dot(self.right);
        let longest = tolerance::stride_for(self.hull.half_along(self.right));
        let strides = ((across.abs() / longest).ceil() as usize).min(limits::STRIDES);
        for _ in 0..strides {
            if self.stride_along_ground(across / strides as f64) {
                break;
            }
        }
        if !self.state.is_on_floor() {
            (self.state.ride, self.state.carried) = (None, None);
        }
        self.report_floor(0.0);
    }

    /// Covers `amount` sideways, however the floor slopes. Returns whether the body was stopped.
    pub(super) fn stride_along_ground(&mut self, amount: f64) -> bool {
        let start = self.state.position;
        self.met_floor = false;
        let blocker = self.pass_across(ShapeFilter::OBSTACLES, amount, Pace::Full, &mut 0.0);
        self.separate_rays();
        self.stride = self.right * (self.state.position - start).dot(self.right);
        if self.state.is_on_floor() {
            self.descend(0.0, start, false);
        }
        blocker.is_some()
    }
}
