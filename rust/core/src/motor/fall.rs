//! Gravity, integrated exactly over a tick.

use super::steer::Steering;
use crate::{limits, tolerance};

/// The share of the falling gravity that acts during the apex hang.
const HANG_GRAVITY: f64 = 0.25;

impl Steering<'_> {
    /// Applies gravity. Returns the mean upward speed over the tick.
    pub(super) fn fall(&mut self) -> f64 {
        let profile = self.profile;
        let mut path = Path { speed: self.rise, height: 0.0, time_left: self.delta };
        if path.speed > tolerance::SPEED {
            // The tick that reaches the peak ends there, so that no tick rate misses it.
            path.approach(0.0, profile.gravity());
        } else {
            let mut top_speed =
                if profile.max_fall_speed > 0.0 { profile.max_fall_speed } else { limits::SPEED };
            top_speed = top_speed.min(self.slide_speed.unwrap_or(top_speed));
            if self.slide_speed.is_some() || !self.is_thrown {
                path.speed = path.speed.max(-top_speed);
            }
            let hang_gravity = profile.fall_gravity() * HANG_GRAVITY;
            let hang_speed = (hang_gravity * profile.apex_hang_time).min(top_speed);
            if self.motor.jump_height.is_some() && path.speed > -hang_speed {
                path.approach(-hang_speed, hang_gravity);
            }
            path.approach(-top_speed, profile.fall_gravity());
            path.height += path.speed * path.time_left;
        }
        self.rise = path.speed;
        path.height / self.delta
    }
}

struct Path {
    speed: f64,
    height: f64,
    time_left: f64,
}

impl Path {
    /// Accelerates until the speed is `goal` or the time is spent.
    fn approach(&mut self, goal: f64, acceleration: f64) {
        let needed = (goal - self.speed).abs() / acceleration;
        let (time, speed) = if needed <= self.time_left {
            (needed, goal)
        } else {
            let gain = (acceleration * self.time_left).copysign(goal - self.speed);
            (self.time_left, self.speed + gain)
        };
        self.height += (self.speed + speed) / 2.0 * time;
        self.time_left -= time;
        self.speed = speed;
    }
}
