//! A straight burst sideways, with no gravity.

use super::{Motor, Profile, Steering};
use crate::tolerance;

impl Motor {
    pub(super) fn end_dash(&mut self, profile: &Profile) {
        if self.dash.take().is_some() {
            self.dash_cooldown = profile.dash_cooldown;
        }
    }
}

impl Steering<'_> {
    pub(super) fn try_dash(&mut self) -> bool {
        let Self { motor, profile, input, grounded, .. } = self;
        let pressed = input.dash_pressed || (input.dash_held && !motor.dash_was_held);
        motor.dash_was_held = input.dash_held;
        let ready = motor.dash.is_none() && motor.dash_cooldown == 0.0 && motor.control_lock == 0.0;
        let allowed = *grounded || motor.air_dashes_used < profile.air_dashes;
        let starts = profile.dash_enabled && pressed && ready && allowed;
        if starts {
            motor.air_dashes_used += u32::from(!*grounded);
            motor.dash = Some(0.0);
            motor.jump_height = None;
            self.rise = 0.0;
        }
        starts
    }

    /// Sets the speed of a dash under way. Returns whether there is one.
    pub(super) fn dash(&mut self) -> bool {
        let Some(done) = self.motor.dash else { return false };
        if done >= 1.0 - tolerance::TIME || !self.profile.dash_enabled {
            self.leave_dash();
            return false;
        }
        // A whole number of ticks, so that the distance is exact and the speed even.
        let ticks = (self.profile.dash_time / self.delta).round().max(1.0);
        let share = (1.0 / ticks).min(1.0 - done);
        self.motor.dash = Some((done + share).min(1.0));
        self.across = self.motor.facing.sign() * self.profile.dash_distance * share / self.delta;
        self.rise = 0.0;
        true
    }

    pub(super) fn leave_dash(&mut self) {
        if self.motor.dash.is_some() {
            self.motor.end_dash(self.profile);
            self.across = self.across.clamp(-self.profile.run_speed, self.profile.run_speed);
        }
    }
}
