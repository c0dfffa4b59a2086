//! Coordinates that are turned so that a body's up lies along an axis.

use glam::{DAffine2, DMat2, DVec2};

use super::{Aabb, Direction};
use crate::tolerance::AXIS_NOISE;

/// The turn from an axis direction to one that lies between the axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tilt {
    /// Its cosine and sine.
    rotation: DVec2,
}

impl Tilt {
    pub const NONE: Self = Self { rotation: DVec2::X };

    /// A unit vector as the nearest axis direction, and the turn from there.
    pub(crate) fn split(unit: DVec2) -> (Direction, Self) {
        Direction::of(unit).map(|axis| (axis, Self::NONE)).unwrap_or_else(|| {
            let axis = Direction::nearest(unit);
            let rotation = DVec2::new(axis.vector().dot(unit), axis.vector().perp_dot(unit));
            (axis, Self { rotation })
        })
    }

    #[inline]
    pub fn is_none(self) -> bool {
        self.rotation.y == 0.0
    }

    #[inline]
    pub fn apply(self, vector: DVec2) -> DVec2 {
        if self.is_none() { vector } else { self.rotation.rotate(vector) + 0.0 }
    }

    pub(crate) fn inverse(self) -> Self {
        Self { rotation: DVec2::new(self.rotation.x, -self.rotation.y) }
    }
}

/// A turn about a point. With the body's position as that point, its coordinates stay as they are.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    pub tilt: Tilt,
    pub pivot: DVec2,
}

impl Frame {
    pub fn inverse(self) -> Self {
        Self { tilt: self.tilt.inverse(), ..self }
    }

    pub fn point(self, point: DVec2) -> DVec2 {
        self.pivot + self.tilt.apply(point - self.pivot)
    }

    /// What was meant to lie along an axis comes out exactly so. Otherwise the rounding of an f32
    /// would make a run rise, and a fall press on a wall.
    pub fn vector(self, vector: DVec2) -> DVec2 {
        let turned = self.tilt.apply(vector);
        let noise = DVec2::splat(AXIS_NOISE * turned.abs().max_element());
        DVec2::select(turned.abs().cmple(noise), DVec2::ZERO, turned)
    }

    pub fn bounds(self, bounds: Aabb) -> Aabb {
        let turned = bounds.shifted(-self.pivot).transformed(&DAffine2::from_mat2(self.matrix()));
        turned.shifted(self.pivot)
    }

    /// The same motion, as seen in the turned coordinates.
    pub fn motion(self, change: &DAffine2) -> DAffine2 {
        if change.matrix2 == DMat2::IDENTITY {
            return DAffine2::from_translation(self.vector(change.translation));
        }
        let matrix = self.matrix() * change.matrix2 * self.matrix().transpose();
        let pivot = self.point(change.transform_point2(self.pivot));
        DAffine2::from_mat2_translation(matrix, pivot - matrix * self.pivot)
    }

    fn matrix(self) -> DMat2 {
        DMat2::from_cols(self.tilt.rotation, self.tilt.rotation.perp())
    }
}
