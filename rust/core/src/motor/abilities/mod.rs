//! The moves beyond running and jumping. Each file holds one, with its settings and its state.
//!
//! To add one, implement [`Ability`], name it in [`each_ability`], and give it a field in the
//! profile, a field in the motor and a section in the snapshot.

pub(crate) mod climb;
pub(crate) mod crouch;
pub(crate) mod dash;
pub(crate) mod ledge;
pub(crate) mod stun;
pub(crate) mod swim;
pub(crate) mod takeover;
pub(crate) mod wall;

use std::ops::ControlFlow;

use super::settle::Settling;
use super::steer::Steering;
use super::{Activity, JumpKind, Motor};

/// `Break` keeps a press of jump from later abilities and from the plain jump.
pub(super) type Claim = ControlFlow<Option<JumpKind>>;

/// The hooks are listed in the order of a tick. Each is called on every ability before the next.
#[allow(unused_variables)]
pub(super) trait Ability {
    /// Starts, goes on or stops. One that takes control calls [`Steering::hand_over`] first.
    fn begin(tick: &mut Steering) {}

    /// May take a press of jump, if one is waiting.
    fn jump(tick: &mut Steering) -> Claim {
        Claim::Continue(())
    }

    /// Changes the limits of running and falling, or the body's shape.
    fn adjust(tick: &mut Steering) {}

    /// Sets the speeds in place of running and falling, and then gives the mean upward one.
    fn steer(tick: &mut Steering) -> Option<f64> {
        None
    }

    fn advance_timers(tick: &mut Steering) {}

    /// Takes in what the step met.
    fn settle(step: &mut Settling) {}

    fn activity(step: &Settling) -> Option<Activity> {
        None
    }

    /// Gives way to a jump or to another ability.
    fn end(tick: &mut Steering) {
        Self::cancel(tick.motor);
    }

    /// Stops between ticks, at a launch or a blow.
    fn cancel(motor: &mut Motor) {}

    /// Gives back what is counted between landings.
    fn refill(motor: &mut Motor) {}

    /// At most one ability has control.
    fn has_control(motor: &Motor) -> bool {
        false
    }

    fn locks_facing(motor: &Motor) -> bool {
        false
    }

    /// Whether a tick could have led to its state, which may come from a snapshot.
    fn is_possible(motor: &Motor) -> bool {
        true
    }
}

/// Runs `$body` with `$name` as each ability's type. Earlier ones win.
macro_rules! each_ability {
    ($name:ident => $body:expr) => {
        each_ability!($name => $body;
            stun::Stun, takeover::Takeover, dash::Dash, ledge::Ledge, climb::Climb, swim::Swim,
            crouch::Crouch, wall::Wall)
    };
    ($name:ident => $body:expr; $($file:ident::$ability:ident),*) => {{
        $({
            type $name = $crate::motor::abilities::$file::$ability;
            $body;
        })*
    }};
}
pub(super) use each_ability;

/// Whether a time or a speed in a snapshot is finite and not negative.
fn is_amount(value: f64) -> bool {
    (0.0..f64::INFINITY).contains(&value)
}
