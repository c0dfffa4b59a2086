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

/// Four boxes, with each side of them all in one vector.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Aabb32x4([Vec4; 4]);

impl Aabb32x4 {
    /// Not even an infinite region overlaps these.
    pub const EMPTY: Self = Self([Vec4::NAN; 4]);

    pub fn get(&self, lane: usize) -> Aabb32 {
        Aabb32(Vec4::from_array(self.0.map(|side| side[lane])))
    }

    #[inline]
    pub fn set(&mut self, lane: usize, bounds: Aabb32) {
        (0..4).for_each(|side| self.0[side][lane] = bounds.0[side]);
    }

    pub fn clear(&mut self, lane: usize) {
        self.set(lane, Self::EMPTY.get(0));
    }

    /// A bit for each box that overlaps `other`.
    #[inline(always)]
    pub fn overlaps(&self, other: Aabb32) -> u32 {
        let ([left, top, right, bottom], far) = (self.0, -other.0);
        (left.cmple(far.zzzz())
            & top.cmple(far.wwww())
            & right.cmple(far.xxxx())
            & bottom.cmple(far.yyyy()))
        .bitmask()
    }
}
