//! A move of the game's own, which decides the velocity for a tick.

use glam::DVec2;

use super::{Ability, Claim};
use crate::limits;
use crate::motor::steer::Steering;

/// It ends every built-in move, and none starts while it is given. Only a stun comes before it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Takeover {
    pub velocity: DVec2,
    /// Lowers the body to the profile's crouching height.
    pub crouches: bool,
    /// Lets the built-in moves start after all, and gives way to any that is under way.
    pub yields: bool,
}

#[inline]
fn given(tick: &Steering) -> Option<Takeover> {
    tick.input.takeover.filter(|_| !tick.motor.stun.is_on())
}

fn is_interrupted(tick: &Steering) -> bool {
    tick.is_taken()
        || tick.moves.jump.is_some()
        || tick.motor.swim.is_swimming
        || tick.slide_speed.is_some()
}

impl Ability for Takeover {
    #[inline]
    fn begin(tick: &mut Steering) {
        let Some(takeover) = given(tick) else { return };
        if !takeover.yields {
            tick.hand_over();
            (tick.is_overruled, tick.steering, tick.vertical) = (true, 0.0, 0.0);
        }
        tick.must_crouch = takeover.crouches;
        (tick.motor.jump_height, tick.motor.momentum.speed) = (None, 0.0);
    }

    /// The press waits, for the game or for the end of its move.
    fn jump(tick: &mut Steering) -> Claim {
        if tick.input.overrules() { Claim::Break(None) } else { Claim::Continue(()) }
    }

    #[inline]
    fn steer(tick: &mut Steering) -> Option<f64> {
        let takeover = given(tick).filter(|takeover| !(takeover.yields && is_interrupted(tick)))?;
        let (velocity, bearing) = (limits::clamp_speed(takeover.velocity), tick.motor.bearing);
        (tick.across, tick.rise) = (velocity.dot(bearing.right()), velocity.dot(bearing.up));
        Some(tick.rise)
    }
}
