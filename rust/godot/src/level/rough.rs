//! Boxes in f32, four to a cache line, for finding candidates quickly.

use glam::{Vec4, Vec4Swizzles};
use surefoot_core::Aabb;

/// Never smaller than the box that it was made from.
#[derive(Clone, Copy)]
pub struct Rough(Vec4);

/// A box to test many [`Rough`] ones against.
#[derive(Clone, Copy)]
pub struct Sieve(Vec4);

/// More than an f32 is off by, as a share of its value.
const ROUNDING: f32 = 2.0 * f32::EPSILON;

impl Rough {
    #[inline]
    pub fn of(bounds: Aabb) -> Self {
        // With the far corner negated, all four sides compare the same way.
        let (min, max) = (bounds.min.as_vec2(), bounds.max.as_vec2());
        let sides = Vec4::new(min.x, min.y, -max.x, -max.y).min(Vec4::MAX);
        Self(sides - sides.abs() * ROUNDING)
    }

    #[inline]
    pub fn to_aabb(self) -> Aabb {
        Aabb { min: self.0.xy().as_dvec2(), max: -self.0.zw().as_dvec2() }
    }

    #[inline]
    pub fn grown(self, margin: f32) -> Self {
        Self(self.0 - margin)
    }

    #[inline]
    pub fn contains(self, other: Self) -> bool {
        self.0.cmple(other.0).all()
    }
}

impl Sieve {
    #[inline]
    pub fn of(region: Aabb) -> Self {
        let Rough(sides) = Rough::of(region);
        Self(-Vec4::new(sides.z, sides.w, sides.x, sides.y))
    }

    #[inline]
    pub fn may_overlap(self, other: Rough) -> bool {
        other.0.cmple(self.0).all()
    }
}
