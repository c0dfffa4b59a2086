//! Taking in what a step met.

use glam::DVec2;

use super::abilities::{Ability, each_ability};
use super::{Activity, Input, Motor, Profile, Side};
use crate::{Settings, State, limits, tolerance};

/// A step that has just been made, in the body's own frame.
pub(super) struct Settling<'a> {
    pub motor: &'a mut Motor,
    pub profile: &'a Profile,
    pub input: &'a Input,
    pub body: &'a State,
    pub up: DVec2,
    pub across: f64,
    pub rise: f64,
    /// The side on which the body touches a wall.
    pub wall: Option<Side>,
}

impl Motor {
    /// [`Motor::settle`] for a profile that has been checked.
    pub(super) fn settle_in(
        &mut self,
        profile: &Profile,
        input: &Input,
        settings: &Settings,
        body: &State,
    ) -> Option<f64> {
        let (up, right) = (settings.up_vector(), self.rightward(settings));
        let (across, rise) = (body.velocity.dot(right), body.velocity.dot(up));
        let wall = Side::of(-body.wall_normal().dot(right)).filter(|_| body.is_on_wall());
        if body.is_on_floor() {
            self.refill();
            self.jump_height = None;
        }
        let before_step = self.momentum.before_step.take();
        if wall.is_some() || !profile.keep_platform_momentum {
            self.momentum.speed = 0.0;
        } else if let Some(gain) = before_step.map(|before| across - before)
            && gain.abs() > tolerance::SPEED
            && !body.is_on_floor()
        {
            self.momentum.speed = gain.clamp(-limits::SPEED, limits::SPEED);
        }
        let across = if body.is_on_floor() { across - self.momentum.speed } else { across };
        let mut step = Settling { motor: self, profile, input, body, up, across, rise, wall };
        each_ability!(A => A::settle(&mut step));
        self.activity = step.activity();

        let landed = body.is_on_floor() && !self.was_on_floor;
        self.was_on_floor = body.is_on_floor();
        let speed = if self.ledge.is_held() { 0.0 } else { (-self.flight.mean).max(0.0) };
        landed.then_some(speed)
    }
}

impl Settling<'_> {
    #[inline]
    fn activity(&self) -> Activity {
        each_ability!(A => if let Some(activity) = A::activity(self) {
            return activity;
        });
        if self.rise > tolerance::SPEED {
            Activity::Jump
        } else if self.body.is_on_floor() && self.body.is_shoving() {
            Activity::Push
        } else if self.body.is_on_floor() {
            if self.across.abs() > tolerance::SPEED { Activity::Run } else { Activity::Idle }
        } else if self.is_blown_up() {
            Activity::Jump
        } else {
            Activity::Fall
        }
    }

    /// Only a flow lifts a body whose own speed is downward.
    fn is_blown_up(&self) -> bool {
        self.rise < -tolerance::SPEED
            && self.wall.is_none()
            && self.body.last_motion().dot(self.up) > tolerance::TOUCH
    }
}
