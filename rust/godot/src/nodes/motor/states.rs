//! The numbers and names by which scripts know a motor's states.

use godot::prelude::*;
use surefoot_core::motor::Activity;

use super::PlatformerMotor2D;

impl PlatformerMotor2D {
    #[inline]
    pub(super) fn state_number(&self) -> i64 {
        self.active().map_or(Self::describe(self.motor.activity()).0, |_| Self::STATE_ABILITY)
    }

    pub(super) fn state_name(&self) -> StringName {
        let built_in = || Self::describe(self.motor.activity()).1.into();
        self.active().map_or_else(built_in, |ability| ability.bind().name_of_state())
    }

    fn describe(activity: Activity) -> (i64, &'static str) {
        match activity {
            Activity::Idle => (Self::STATE_IDLE, "idle"),
            Activity::Run => (Self::STATE_RUN, "run"),
            Activity::Jump => (Self::STATE_JUMP, "jump"),
            Activity::Fall => (Self::STATE_FALL, "fall"),
            Activity::WallSlide => (Self::STATE_WALL_SLIDE, "wall_slide"),
            Activity::Dash => (Self::STATE_DASH, "dash"),
            Activity::Crouch => (Self::STATE_CROUCH, "crouch"),
            Activity::Climb => (Self::STATE_CLIMB, "climb"),
            Activity::LedgeGrab => (Self::STATE_LEDGE_GRAB, "ledge_grab"),
            Activity::Swim => (Self::STATE_SWIM, "swim"),
            Activity::Stunned => (Self::STATE_STUNNED, "stunned"),
            Activity::Push => (Self::STATE_PUSH, "push"),
        }
    }
}
