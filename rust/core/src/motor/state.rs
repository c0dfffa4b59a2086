//! All that a motor remembers from one tick to the next.
//!
//! Snapshots hold the types that `Motor` is made of, so add state to `Motor` itself, not to those.

use serde::{Deserialize, Serialize};

use super::Bearing;
use super::abilities::climb::Climb;
use super::abilities::dash::Dash;
use super::abilities::ledge::Ledge;
use super::abilities::stun::Stun;
use super::abilities::swim::Swim;
use super::abilities::wall::Wall;
use crate::tolerance;

/// What the character is doing, for choosing an animation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Activity {
    #[default]
    Idle,
    Run,
    /// Rising, for whatever reason.
    Jump,
    Fall,
    WallSlide,
    Dash,
    /// Crouching or crawling.
    Crouch,
    Climb,
    /// Hanging from a ledge, or climbing onto it.
    LedgeGrab,
    Swim,
    Stunned,
    /// Shoving something, even if that is stuck.
    Push,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Side {
    Left,
    #[default]
    Right,
}

impl Side {
    /// The side that a speed or a steering value points to.
    pub fn of(value: f64) -> Option<Self> {
        if value > 0.0 { Some(Self::Right) } else { (value < 0.0).then_some(Self::Left) }
    }

    pub fn sign(self) -> f64 {
        if self == Self::Right { 1.0 } else { -1.0 }
    }

    pub(super) fn opposite(self) -> Self {
        if self == Self::Right { Self::Left } else { Self::Right }
    }
}

/// Upward speeds. A body moves by its mean over the tick, which makes arcs the same at every tick
/// rate. The next tick starts from the speed at the end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Flight {
    pub mean: f64,
    pub end: f64,
}

impl Flight {
    /// The upward speed to go on from, unless a collision or a script has changed it.
    #[inline]
    pub fn resume(&self, rise: f64) -> Option<f64> {
        let rounding = tolerance::SPEED.max(rise.abs() * f64::from(f32::EPSILON));
        ((rise - self.mean).abs() <= rounding).then_some(self.end)
    }

    /// A fall only slows by itself after a throw beyond its limit.
    #[inline]
    pub fn is_slowing(&self) -> bool {
        self.mean < self.end - tolerance::SPEED
    }
}

/// The sideways speed that a platform gave, which steering in the air is relative to.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Momentum {
    pub speed: f64,
    /// The body's own speed, during a step that may leave a platform.
    pub before_step: Option<f64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Motor {
    pub(crate) activity: Activity,
    pub(crate) facing: Side,
    pub(crate) flight: Flight,
    pub(crate) was_on_floor: bool,
    pub(crate) jump_was_held: bool,
    pub(crate) down_was_held: bool,
    /// Down has let go of a ledge or left a ladder, and does nothing more until it is released.
    pub(crate) is_down_spent: bool,
    /// The full height of the jump under way, until the button is let go.
    pub(crate) jump_height: Option<f64>,
    pub(crate) air_jumps_used: u32,
    pub(crate) control_lock: f64,
    pub(crate) momentum: Momentum,
    /// As of the last tick.
    pub(crate) bearing: Bearing,

    pub(crate) wall: Wall,
    pub(crate) dash: Dash,
    pub(crate) climb: Climb,
    pub(crate) ledge: Ledge,
    pub(crate) swim: Swim,
    pub(crate) stun: Stun,
}

impl Motor {
    pub fn activity(&self) -> Activity {
        self.activity
    }

    pub fn facing(&self) -> Side {
        self.facing
    }

    /// Turns the character until it is next steered.
    pub fn face(&mut self, side: Side) {
        self.facing = side;
    }

    pub fn is_stunned(&self) -> bool {
        self.stun.is_on()
    }

    /// Whether down is still held from letting go of a ledge, or from leaving a ladder.
    pub fn is_down_spent(&self) -> bool {
        self.is_down_spent
    }

    /// Whether it is in a move that a [`Takeover`](super::Takeover) which yields gives way to.
    pub fn is_busy(&self) -> bool {
        use Activity::*;
        matches!(self.activity, WallSlide | Dash | Climb | LedgeGrab | Swim)
    }

    /// Whether it is on its way from hanging on a ledge to standing on it.
    pub fn is_climbing_ledge(&self) -> bool {
        matches!(self.ledge, Ledge::Climbing { .. })
    }

    /// Whether it is on a ladder or a ledge.
    pub fn is_holding_on(&self) -> bool {
        self.climb.is_climbing || self.ledge.is_held()
    }
}
