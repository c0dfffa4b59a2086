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
}

#[inline]
fn given(tick: &Steering) -> Option<Takeover> {
    tick.input.takeover.filter(|_| !tick.motor.stun.is_on())
}

impl Ability for Takeover {
    #[inline]
    fn begin(tick: &mut Steering) {
        let Some(takeover) = given(tick) else { return };
        tick.hand_over();
        (tick.is_overruled, tick.must_crouch) = (true, takeover.crouches);
        (tick.steering, tick.vertical) = (0.0, 0.0);
        (tick.motor.jump_height, tick.motor.momentum.speed) = (None, 0.0);
    }

    /// The press waits, for the game or for the end of its move.
    fn jump(tick: &mut Steering) -> Claim {
        if given(tick).is_some() { Claim::Break(None) } else { Claim::Continue(()) }
    }

    #[inline]
    fn steer(tick: &mut Steering) -> Option<f64> {
        let (velocity, bearing) = (limits::clamp_speed(given(tick)?.velocity), tick.motor.bearing);
        (tick.across, tick.rise) = (velocity.dot(bearing.right()), velocity.dot(bearing.up));
        Some(tick.rise)
    }
}
