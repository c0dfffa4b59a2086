//! Boxes in f32, which one vector instruction can compare.

use glam::{Vec4, Vec4Swizzles};

use crate::geometry::Aabb;

/// Never smaller than the box that it was made from. With the far corner negated, all four sides
/// compare the same way.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Aabb32(Vec4);

/// More than an f32 is off by, as a share of its value.
const ROUNDING: f32 = 2.0 * f32::EPSILON;

impl Aabb32 {
    #[inline]
    pub fn around(bounds: Aabb) -> Self {
        let (min, max) = (bounds.min.as_vec2(), bounds.max.as_vec2());
        let sides = Vec4::new(min.x, min.y, -max.x, -max.y).min(Vec4::MAX);
        Self(sides - sides.abs() * ROUNDING)
    }

    #[inline]
    pub fn to_aabb(self) -> Aabb {
        Aabb { min: self.0.xy().as_dvec2(), max: -self.0.zw().as_dvec2() }
    }

    /// Left, top, and right and bottom negated.
    #[inline]
    pub fn sides(self) -> Vec4 {
        self.0
    }

    #[inline]
    pub fn grown(self, margin: f32) -> Self {
        Self(self.0 - margin)
    }

    #[inline]
    pub fn contains(self, other: Self) -> bool {
        self.0.cmple(other.0).all()
    }

    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        self.0.cmple(-other.0.zwxy()).all()
    }
}
