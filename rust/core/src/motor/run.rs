//! Sideways speed.

use super::steer::Steering;

/// A floor with less friction still gives this much, or a body at rest on it could never leave.
const LEAST_FRICTION: f64 = 0.02;

/// The time that counts as instant before friction stretches it.
const INSTANT: f64 = 1.0 / 60.0;

impl Steering<'_> {
    #[inline]
    pub(super) fn run(&mut self) {
        if self.motor.control_lock > 0.0 || self.is_overruled {
            return;
        }
        let (profile, scale) = (self.profile, self.input.speed_scale);
        let (speed_up_time, stop_time) = if self.grounded {
            (profile.ground_speed_up_time, profile.ground_stop_time)
        } else {
            (profile.air_speed_up_time, profile.air_stop_time)
        };
        let momentum = self.motor.momentum.speed;
        let (goal, speed) = (self.steering * self.top_speed * scale, self.across - momentum);
        let time = if goal * speed < 0.0 {
            // Steering against the motion must never brake worse than letting go.
            speed_up_time.min(stop_time)
        } else if goal.abs() > speed.abs() {
            speed_up_time
        } else {
            stop_time
        };
        let gap = goal - speed;
        let friction = if profile.use_floor_friction && self.grounded && gap != 0.0 {
            self.look(|senses| senses.floor_friction()).flatten().unwrap_or(1.0).max(LEAST_FRICTION)
        } else {
            1.0
        };
        // A slippery floor must be felt by a profile that is otherwise instant.
        let time = if friction < 1.0 { time.max(INSTANT) } else { time };
        let instant = time == 0.0 || profile.run_speed == 0.0;
        let pace = profile.run_speed * (scale.max(1.0) * friction);
        let most = if instant { f64::INFINITY } else { pace * self.delta / time };
        self.across = momentum + if gap.abs() <= most { goal } else { speed + most.copysign(gap) };
        if self.across == 0.0 {
            self.across = self.lean;
        }
    }
}
