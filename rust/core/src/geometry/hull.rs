use glam::{DAffine2, DVec2};

use super::{Aabb, Convex, Placed};
use crate::error::{Error, require_finite};
use crate::limits;
use crate::tolerance::{self, touches};

/// A body's shape: an upright box with rounded corners, which covers rectangles, capsules and
/// circles. Any other shape is an [`Outline`](super::Outline).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hull {
    /// From the body's position to the hull's centre.
    pub offset: DVec2,
    /// Half the size, rounded corners included.
    pub half: DVec2,
    pub radius: f64,
}

impl Hull {
    /// The hull that fills `bounds`, which are relative to the body's position. A size or radius
    /// that is negative or NaN gives a hull that fails [`Hull::check`], and so every step and query.
    pub fn new(bounds: Aabb, radius: f64) -> Self {
        let half = bounds.size() * 0.5;
        let smallest = DVec2::splat(limits::HALF_EXTENT);
        let half = DVec2::select(half.cmpge(DVec2::ZERO), half.max(smallest), half);
        let radius = if radius >= 0.0 { radius.min(half.min_element()) } else { radius };
        Self { offset: bounds.center(), half, radius }
    }

    /// A hull whose body's position is the middle of its bottom edge.
    pub fn standing(size: DVec2, radius: f64) -> Self {
        Self::new(Aabb::around(DVec2::new(0.0, -size.y / 2.0), size / 2.0), radius)
    }

    pub(super) fn around(shape: &Convex, pose: &DAffine2) -> Self {
        Self::new(shape.bounds_at(pose), shape.radii_at(pose).min_element())
    }

    #[inline]
    pub fn check(&self) -> Result<(), Error> {
        let Self { offset, half, radius } = *self;
        let is_sound = half.cmpge(DVec2::splat(limits::HALF_EXTENT.max(radius))).all()
            && (offset.abs() + half).cmple(DVec2::splat(limits::COORDINATE)).all()
            && radius >= 0.0;
        if is_sound { Ok(()) } else { Err(self.fault()) }
    }

    #[cold]
    fn fault(&self) -> Error {
        let Self { offset, half, radius } = *self;
        let extent = (offset.abs() + half).max_element();
        match require_finite("a hull's size or offset", &[offset.x, offset.y, half.x, half.y]) {
            Err(error) => error,
            _ if half.min_element() < limits::HALF_EXTENT => {
                Error::Value { name: "a hull's half size", value: half.min_element() }
            }
            _ if extent > limits::COORDINATE => {
                Error::Value { name: "a hull's extent", value: extent }
            }
            _ => Error::Value { name: "a hull's radius", value: radius },
        }
    }

    /// The hull as a level's shape, for other bodies to meet.
    pub fn outline(&self) -> Convex {
        Convex::rounded_box(Aabb::around(self.offset, self.inner()), self.radius)
    }

    /// The overlap that is only touching, for this hull at `position`.
    #[inline]
    pub(crate) fn touch_at(&self, position: DVec2) -> f64 {
        tolerance::touch_at(position).min(self.half.min_element() / touches::SMALLEST_HULL)
    }

    /// A speck for asking what lies at a point.
    pub(crate) fn speck(half: f64) -> Self {
        Self { offset: DVec2::ZERO, half: DVec2::splat(half), radius: 0.0 }
    }

    /// The smallest hull, which is too wide for a seam. Its leading corner or side follows the line.
    pub(crate) fn tip_of_ray(heading: DVec2) -> Self {
        let speck = Self::speck(limits::HALF_EXTENT);
        let behind = -speck.half.copysign(heading);
        Self { offset: DVec2::select(heading.cmpeq(DVec2::ZERO), DVec2::ZERO, behind), ..speck }
    }

    #[inline]
    pub fn bounds_at(&self, position: DVec2) -> Aabb {
        Aabb::around(position + self.offset, self.half)
    }

    /// Half the size along an axis direction.
    #[inline]
    pub fn half_along(&self, axis: DVec2) -> f64 {
        self.half.dot(axis.abs())
    }

    /// From the body's position to the hull's edge, along an axis direction.
    #[inline]
    pub fn extent(&self, axis: DVec2) -> f64 {
        self.offset.dot(axis) + self.half_along(axis)
    }

    /// The sharp box that the radius is added to, about the hull's centre.
    pub(super) fn core(&self) -> Placed<'static> {
        let core = Aabb::around(DVec2::ZERO, self.inner());
        Placed { corners: &[], slants: &[], core, radius: 0.0 }
    }

    /// Half the size of the sharp box that the radius is added to.
    #[inline]
    pub(crate) fn inner(&self) -> DVec2 {
        self.half - self.radius
    }
}
