//! Being knocked back, with the controls ignored.

use serde::{Deserialize, Serialize};

use super::{Ability, Claim, is_amount};
use crate::motor::settle::Settling;
use crate::motor::steer::Steering;
use crate::motor::{Activity, Motor};

/// A body skids along the floor for no longer than this, however long it is stunned.
const LONGEST_SKID: f64 = 0.5;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Stun {
    pub time_left: f64,
    /// How hard the floor slows the body.
    braking: f64,
}

impl Stun {
    pub fn new(time: f64, across: f64) -> Self {
        let braking = across.abs() / time.clamp(crate::tolerance::TIME, LONGEST_SKID);
        if time > 0.0 { Self { time_left: time, braking } } else { Self::default() }
    }

    #[inline]
    pub fn is_on(&self) -> bool {
        self.time_left > 0.0
    }
}

impl Ability for Stun {
    #[inline]
    fn begin(tick: &mut Steering) {
        if !tick.motor.stun.is_on() {
            return;
        }
        (tick.is_overruled, tick.steering, tick.vertical) = (true, 0.0, 0.0);
        if tick.grounded {
            // A throw or a platform may have given it speed since the blow.
            let braking = tick.motor.stun.braking.max(tick.profile.run_speed / LONGEST_SKID);
            let speed = (tick.across.abs() - braking * tick.delta).max(0.0);
            tick.across = speed.copysign(tick.across);
        }
    }

    fn jump(tick: &mut Steering) -> Claim {
        if !tick.motor.stun.is_on() {
            return Claim::Continue(());
        }
        tick.body.jump.take_press();
        Claim::Break(None)
    }

    #[inline]
    fn advance_timers(tick: &mut Steering) {
        if tick.motor.stun.is_on() {
            let time_left = tick.count_down(tick.motor.stun.time_left);
            let stun = Self { time_left, ..tick.motor.stun };
            tick.motor.stun = if stun.is_on() { stun } else { Self::default() };
        }
    }

    #[inline]
    fn activity(step: &Settling) -> Option<Activity> {
        step.motor.stun.is_on().then_some(Activity::Stunned)
    }

    fn is_possible(Motor { stun, .. }: &Motor) -> bool {
        is_amount(stun.time_left) && is_amount(stun.braking)
    }
}
