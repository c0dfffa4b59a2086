//! Starting a jump, and cutting it short.

use super::JumpKind;
use super::abilities::{Ability, Claim, each_ability};
use super::steer::Steering;

impl Steering<'_> {
    /// A press goes to an ability or the floor first, and only then to an air jump.
    pub(super) fn try_jump(&mut self) -> Option<JumpKind> {
        each_ability!(A => if let Claim::Break(jump) = A::jump(self) {
            return jump;
        });
        let Self { motor, profile, body, .. } = self;
        let (kind, height) = if body.jump.consume() {
            (JumpKind::Floor, profile.jump_height)
        } else if motor.air_jumps_used < profile.air_jumps && body.jump.take_press() {
            motor.air_jumps_used += 1;
            (JumpKind::Air, profile.air_jump_height)
        } else {
            return None;
        };
        self.take_off(height);
        Some(kind)
    }

    pub(super) fn take_off(&mut self, height: f64) {
        self.hand_over();
        // A jump never slows a body that a spring or a lift has thrown faster.
        let speed = self.profile.speed_to_reach(height);
        self.motor.jump_height = (speed >= self.rise).then_some(height);
        self.rise = self.rise.max(speed);
        self.grounded = false;
    }

    /// Letting go gives up the height between a full jump and a tap. A late release keeps a share
    /// of what is left, so that the jump still ends in a curve.
    pub(super) fn cut_jump(&mut self) {
        if self.input.jump_held {
            return;
        }
        let Some(height) = self.motor.jump_height.take() else { return };
        let lowest = self.profile.min_jump_height;
        if self.rise > 0.0 && lowest < height {
            let left = self.rise * self.rise / (2.0 * self.profile.gravity());
            let kept = (left - (height - lowest)).max(left * lowest / (2.0 * height));
            self.rise = self.profile.speed_to_reach(kept);
        }
    }
}
