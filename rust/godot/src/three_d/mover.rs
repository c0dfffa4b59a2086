//! What one body remembers from move to move.

use godot::prelude::*;

use super::clock::Clock;
use super::footing::{DropThrough, Floor, Footing};
use super::nearby::Nearby;
use super::probe::Probe;

/// How the last move left the body.
#[derive(Default)]
pub struct LastMove {
    pub clock: Clock,
    pub position: Vector3,
    /// The position in the parent, which tells a script's write from the parent's motion.
    pub local_position: Vector3,
    /// How far the feet were below the origin.
    pub feet: f32,
    pub was_carried: bool,
    /// The distance moved over the time step.
    pub velocity: Vector3,
}

/// What the jump windows and the signals need to know of a move.
#[derive(Default)]
pub struct Moved {
    pub collided: bool,
    pub teleported: bool,
    pub dropped_through: Option<InstanceId>,
    pub left_floor: bool,
    pub entered_floor: bool,
    /// The time step, or `None` for a call that is not a move.
    pub elapsed: Option<f64>,
    /// The upward speed that the body moved with, and what a platform added as the body left it.
    pub rise: f64,
    pub inherited_rise: f64,
}

pub struct Mover {
    pub floor: Floor,
    pub drop: Option<DropThrough>,
    pub nearby: Nearby,
    pub(super) probe: Probe,
    pub(super) last: LastMove,
}

impl Mover {
    pub fn new(nearby: Nearby) -> Self {
        let probe = Probe::new();
        Self { floor: Floor::None, drop: None, nearby, probe, last: LastMove::default() }
    }

    pub fn footing(&self) -> Option<Footing> {
        if let Floor::OneWay(footing) = self.floor { Some(footing) } else { None }
    }

    pub fn is_on_floor(&self) -> bool {
        !matches!(self.floor, Floor::None)
    }
}
