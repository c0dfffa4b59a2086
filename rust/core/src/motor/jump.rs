//! Starting a jump, and cutting it short.

use super::{JumpKind, Steering};

impl Steering<'_> {
    /// A press goes to the floor first, then to a wall, and only then to an air jump.
    pub(super) fn try_jump(&mut self) -> Option<JumpKind> {
        let Self { motor, profile, body, .. } = self;
        let wall = motor.wall.filter(|_| profile.wall_jump_enabled);
        let (kind, height) = if body.jump.consume() {
            (JumpKind::Floor, profile.jump_height)
        } else if wall.is_some() && body.jump.take_press() {
            (JumpKind::Wall, profile.wall_jump_height)
        } else if motor.air_jumps_used < profile.air_jumps && body.jump.take_press() {
            motor.air_jumps_used += 1;
            (JumpKind::Air, profile.air_jump_height)
        } else {
            return None;
        };
        self.leave_dash();
        if let Some(wall) = wall.filter(|_| kind == JumpKind::Wall) {
            self.motor.wall = None;
            self.motor.facing = wall.side.opposite();
            self.motor.control_lock = self.profile.wall_jump_control_lock;
            self.across = self.motor.facing.sign() * self.profile.wall_jump_speed;
        }
        // A jump never slows a body that a spring or a lift has thrown faster.
        let speed = self.profile.speed_to_reach(height);
        self.motor.jump_height = (speed >= self.rise).then_some(height);
        self.rise = self.rise.max(speed);
        self.grounded = false;
        Some(kind)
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
