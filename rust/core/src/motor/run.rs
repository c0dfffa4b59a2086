//! Sideways speed.

use super::{Side, Steering};

/// With no steering, a body beside a wall leans on it at this speed to keep the contact.
const WALL_LEAN: f64 = 1.0;

impl Steering<'_> {
    pub(super) fn turn(&mut self) {
        let free = self.motor.control_lock == 0.0 && self.motor.dash.is_none();
        if let Some(side) = Side::of(self.input.steering()).filter(|_| free) {
            self.motor.facing = side;
        }
    }

    pub(super) fn run(&mut self) {
        if self.motor.control_lock > 0.0 {
            return;
        }
        let profile = self.profile;
        let (speed_up_time, stop_time) = if self.grounded {
            (profile.ground_speed_up_time, profile.ground_stop_time)
        } else {
            (profile.air_speed_up_time, profile.air_stop_time)
        };
        let goal = self.input.steering() * profile.run_speed;
        let time = if goal * self.across < 0.0 {
            // Steering against the motion must never brake worse than letting go.
            speed_up_time.min(stop_time)
        } else if goal.abs() > self.across.abs() {
            speed_up_time
        } else {
            stop_time
        };
        let instant = time == 0.0 || profile.run_speed == 0.0;
        let most = if instant { f64::INFINITY } else { profile.run_speed * self.delta / time };
        let gap = goal - self.across;
        self.across = if gap.abs() <= most { goal } else { self.across + most.copysign(gap) };

        if let Some(side) = self.motor.touched_wall()
            && profile.wall_jump_enabled
            && self.across == 0.0
        {
            self.across = side.sign() * WALL_LEAN;
        }
    }
}
