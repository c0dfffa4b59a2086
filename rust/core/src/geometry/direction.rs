use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::tolerance;

/// One of the four axis directions, named as seen on a screen where y points down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Direction {
    #[default]
    Up,
    Left,
    Right,
    Down,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Up, Self::Left, Self::Right, Self::Down];

    #[inline]
    pub fn vector(self) -> DVec2 {
        // A match would write the halves apart, and reading them as one then stalls the processor.
        static VECTORS: [DVec2; 4] = [DVec2::NEG_Y, DVec2::NEG_X, DVec2::X, DVec2::Y];
        VECTORS[self as usize]
    }

    /// The direction nearest to `vector`. An exact diagonal gives the vertical one.
    #[inline]
    pub fn nearest(vector: DVec2) -> Self {
        match (vector.x.abs() > vector.y.abs(), vector.x < 0.0, vector.y < 0.0) {
            (true, true, _) => Self::Left,
            (true, false, _) => Self::Right,
            (false, _, true) => Self::Up,
            (false, _, false) => Self::Down,
        }
    }

    /// The direction of a unit vector, or `None` if it does not lie along an axis.
    #[inline]
    pub fn of(unit: DVec2) -> Option<Self> {
        let nearest = Self::nearest(unit);
        nearest.vector().abs_diff_eq(unit, tolerance::STRAIGHT).then_some(nearest)
    }
}
