use glam::{DAffine2, DVec2};

/// An upright box, given by its corners.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aabb {
    pub min: DVec2,
    pub max: DVec2,
}

impl Aabb {
    /// Overlaps nothing, and leaves any box unchanged in a union.
    pub const EMPTY: Self = Self { min: DVec2::INFINITY, max: DVec2::NEG_INFINITY };

    #[inline]
    pub fn around(center: DVec2, half: DVec2) -> Self {
        Self { min: center - half, max: center + half }
    }

    #[inline]
    pub fn of_points(points: &[DVec2]) -> Self {
        points.iter().fold(Self::EMPTY, |bounds, &point| bounds.including(point))
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.min.x > self.max.x
    }

    #[inline]
    pub fn center(&self) -> DVec2 {
        (self.min + self.max) * 0.5
    }

    #[inline]
    pub fn size(&self) -> DVec2 {
        self.max - self.min
    }

    #[inline]
    pub fn including(self, point: DVec2) -> Self {
        Self { min: self.min.min(point), max: self.max.max(point) }
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    #[inline]
    pub fn grown(self, margin: f64) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    #[inline]
    pub fn shifted(self, by: DVec2) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    /// All that the box covers while it travels by `motion`.
    #[inline]
    pub fn swept(self, motion: DVec2) -> Self {
        self.union(self.shifted(motion))
    }

    /// The upright box around this one once `pose` is applied.
    #[inline]
    pub fn transformed(self, pose: &DAffine2) -> Self {
        if self.is_empty() {
            return self;
        }
        let half = pose.matrix2.abs() * (self.size() * 0.5);
        Self::around(pose.transform_point2(self.center()), half)
    }

    /// Touching counts.
    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        (self.min.x <= other.max.x)
            & (other.min.x <= self.max.x)
            & (self.min.y <= other.max.y)
            & (other.min.y <= self.max.y)
    }

    #[inline]
    pub fn contains(&self, other: &Self) -> bool {
        (self.min.x <= other.min.x)
            & (self.min.y <= other.min.y)
            & (other.max.x <= self.max.x)
            & (other.max.y <= self.max.y)
    }

    /// How far the box reaches along an axis direction.
    #[inline]
    pub fn extent(&self, axis: DVec2) -> f64 {
        self.min.dot(axis).max(self.max.dot(axis))
    }
}
