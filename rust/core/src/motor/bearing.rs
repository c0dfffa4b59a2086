//! Which ways are up and right for a motor, as its body's up turns.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::{Settings, State, tolerance};

/// In the air, a turn of up by more than 15° in a tick is a change of gravity, not a curve.
const AIR_CURVE: f64 = 0.966;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Bearing {
    pub up: DVec2,
    /// Right is the body's left, as after a flip of gravity.
    pub is_mirrored: bool,
}

impl Default for Bearing {
    fn default() -> Self {
        Self { up: DVec2::NEG_Y, is_mirrored: false }
    }
}

impl Bearing {
    /// A body that passes the bottom of a planet or the top of a loop must not turn back there, so
    /// only one that is put upside down at once is mirrored.
    pub fn turned_to(self, settings: &Settings) -> Self {
        let up = settings.up_vector();
        let came_round = !self.is_mirrored && self.up.dot(up) > tolerance::SQUARE;
        Self { up, is_mirrored: up == DVec2::Y && !came_round }
    }

    pub fn right(self) -> DVec2 {
        if self.is_mirrored { DVec2::X } else { self.up.perp() }
    }

    /// The bearing in which to read the body's velocity. Along a curve that is the `last` one, so
    /// that a run keeps to the ground and a jump keeps its height.
    pub fn for_velocity(self, last: Self, body: &State) -> Self {
        let least = if body.is_on_floor() { tolerance::SQUARE } else { AIR_CURVE };
        let is_curve = !self.is_mirrored && body.last_delta() > 0.0 && last.up.dot(self.up) > least;
        if is_curve { Self { up: last.up, ..self } } else { self }
    }
}
