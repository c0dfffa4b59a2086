//! A way of getting from one floor to another: where to start, how to leave, and what to steer for.

use std::hash::{DefaultHasher, Hash, Hasher};

use serde::{Deserialize, Serialize};

use super::floor::Place;

/// A distance beyond any jump.
pub(super) const FAR: f64 = 1e5;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) enum Launch {
    /// Press nothing: walk on, off an edge or up a step, or go on falling.
    #[default]
    Walk,
    Jump,
    /// Run off the edge, and jump in the last tick of coyote time.
    LateJump,
    Drop,
    Dash,
    /// Crouch, and go on until there is room to stand.
    Crawl,
}

/// When a move in the air is used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) enum When {
    #[default]
    Never,
    /// At the peak, for height.
    Early,
    /// As low as still reaches the aim, for distance.
    Late,
    /// For an eight-way dash: upward, at the peak.
    Upward,
}

/// Where to steer after a wall jump, while the aim is still high above.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) enum Walls {
    /// Make no wall jump.
    #[default]
    Never,
    /// Back to the same wall.
    Same,
    /// On to the wall opposite.
    Across,
}

/// The abilities that a maneuver uses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Tricks {
    pub air_jump: When,
    pub dash: When,
    pub walls: Walls,
    /// It counts on water to break its fall.
    pub swims: bool,
}

/// What to steer for before the aim, to get round a corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) enum Detour {
    #[default]
    None,
    /// Keep to `x` until the feet are above `y`. Both are in the aim's coordinates.
    Rising { x: f64, y: f64 },
    /// Keep to `x` until the feet are below `y`. Both are in the start's coordinates.
    Falling { x: f64, y: f64 },
    /// Climb the ladder at `x` to the height `y`, and jump off.
    Ladder { x: f64, y: f64 },
    /// Keep on in the run-up's direction until the first wall jump.
    ToWall,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Maneuver {
    /// Where it is proved from, at rest.
    pub start: Place,
    /// The x at which the run-up ends.
    pub takeoff: f64,
    /// The run-up's direction, or 0 for none.
    pub side: f64,
    pub launch: Launch,
    /// Jump is let go after rising this far.
    pub rise: f64,
    pub detour: Detour,
    pub aim: Place,
    pub tricks: Tricks,
    /// The times on the tracks of the start's and the aim's platforms at which it is proved.
    pub times: [f64; 2],
}

impl Maneuver {
    /// Steers for `aim` from wherever the body is.
    pub fn toward(aim: Place) -> Self {
        Self { start: aim, takeoff: aim.at.x, aim, rise: FAR, ..Self::default() }
    }

    pub fn numbers(&self) -> [f64; 11] {
        let (x, y) = match self.detour {
            Detour::Rising { x, y } | Detour::Falling { x, y } | Detour::Ladder { x, y } => (x, y),
            Detour::None | Detour::ToWall => (0.0, 0.0),
        };
        let Self { start, takeoff, side, rise, aim, times, .. } = *self;
        [start.at.x, start.at.y, takeoff, side, rise, x, y, aim.at.x, aim.at.y, times[0], times[1]]
    }

    /// Stands for it in a cache, which would be three times the size with whole maneuvers.
    pub fn digest(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.numbers().map(f64::to_bits).hash(&mut hasher);
        let detour = std::mem::discriminant(&self.detour);
        (self.launch, detour, self.tricks, self.start.platform, self.aim.platform)
            .hash(&mut hasher);
        hasher.finish()
    }
}
