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
        match self {
            Self::Up => DVec2::new(0.0, -1.0),
            Self::Left => DVec2::new(-1.0, 0.0),
            Self::Right => DVec2::new(1.0, 0.0),
            Self::Down => DVec2::new(0.0, 1.0),
        }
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
