//! All that a motor remembers from one tick to the next.
//!
//! Snapshots hold the types that `Motor` is made of, so add state to `Motor` itself, not to those.

use serde::{Deserialize, Serialize};

use super::Bearing;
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

/// A body moves by its mean upward speed over the tick, which makes arcs the same at every tick
/// rate. The next tick starts from the speed at the end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Flight {
    pub mean: f64,
    pub end: f64,
}

impl Flight {
    /// The upward speed to go on from. One that a collision or a script has changed is taken as is.
    pub fn resume(&self, rise: f64) -> f64 {
        let rounding = tolerance::SPEED.max(rise.abs() * f64::from(f32::EPSILON));
        if (rise - self.mean).abs() <= rounding { self.end } else { rise }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct WallTouch {
    pub side: Side,
    /// Zero while the body is against the wall.
    pub age: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Motor {
    pub(crate) activity: Activity,
    pub(crate) facing: Side,
    pub(crate) flight: Flight,
    pub(crate) was_on_floor: bool,
    pub(crate) jump_was_held: bool,
    pub(crate) dash_was_held: bool,
    /// The full height of the jump under way, until the button is let go.
    pub(crate) jump_height: Option<f64>,
    pub(crate) air_jumps_used: u32,
    pub(crate) wall: Option<WallTouch>,
    pub(crate) control_lock: f64,
    /// The share of the dash under way that is done.
    pub(crate) dash: Option<f64>,
    pub(crate) dash_cooldown: f64,
    pub(crate) air_dashes_used: u32,
    /// As of the last tick.
    pub(crate) bearing: Bearing,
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

    /// The side on which the last step ended against a wall, in the air.
    pub(super) fn touched_wall(&self) -> Option<Side> {
        self.wall.filter(|wall| wall.age == 0.0).map(|wall| wall.side)
    }
}
