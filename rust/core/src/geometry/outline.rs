//! A body's shape, when that may be more than a [`Hull`].

use std::ops::{Deref, Range};

use glam::{DAffine2, DVec2};

use super::ring::twice_area;
use super::{Aabb, Convex, Direction, Face, Frame, Hull, Placed, Tilt, close_ring};
use crate::limits::HALF_EXTENT;

/// Any number of convex parts and separation rays, relative to a body's position. It dereferences
/// to the upright hull around them.
///
/// A lone part that is itself a hull is kept as just that, and moves as fast as one.
#[derive(Clone, Debug, PartialEq)]
pub struct Outline {
    hull: Hull,
    parts: Option<Box<Parts>>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Parts {
    list: Vec<Part>,
    /// Both are relative to the centre of their part.
    corners: Vec<DVec2>,
    slants: Vec<Face>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Part {
    /// Its bounds and radius, which are all there is to an upright box.
    pub hull: Hull,
    corners: Range<usize>,
    slants: Range<usize>,
    pub ray: Option<Ray>,
    /// The index of the shape that it is a part of.
    pub shape: u32,
}

/// A part that holds the body off what its tip meets, and passes through things sideways.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Ray {
    /// From its start to its tip.
    pub reach: DVec2,
    /// It meets a slope as a slope. Otherwise every surface is square to it.
    pub slides: bool,
}

impl Ray {
    /// The axis direction that it works in.
    pub fn axis(&self) -> DVec2 {
        Direction::nearest(self.reach).vector()
    }
}

/// A convex part of the shape with this index, with its pose.
#[derive(Clone, Copy)]
pub(crate) struct PosedPart<'a> {
    pub shape: u32,
    pub convex: &'a Convex,
    pub pose: DAffine2,
    /// It is a separation ray down from its origin, which slides or does not.
    pub slides: Option<bool>,
}

/// What can be swept through a level.
pub(crate) trait BodyShape {
    fn hull(&self) -> &Hull;

    /// `None` if the hull is the whole shape.
    #[inline(always)]
    fn parts(&self) -> Option<&Parts> {
        None
    }
}

impl BodyShape for Hull {
    #[inline(always)]
    fn hull(&self) -> &Hull {
        self
    }
}

impl BodyShape for Outline {
    #[inline(always)]
    fn hull(&self) -> &Hull {
        &self.hull
    }

    #[inline(always)]
    fn parts(&self) -> Option<&Parts> {
        self.parts.as_deref().filter(|parts| !parts.list.is_empty())
    }
}

impl From<Hull> for Outline {
    #[inline]
    fn from(hull: Hull) -> Self {
        Self { hull, parts: None }
    }
}

impl Default for Outline {
    /// A speck.
    fn default() -> Self {
        Hull::speck(HALF_EXTENT).into()
    }
}

impl Deref for Outline {
    type Target = Hull;

    #[inline(always)]
    fn deref(&self) -> &Hull {
        &self.hull
    }
}

impl Outline {
    /// Whether the hull is the whole shape.
    #[inline]
    pub fn is_hull(&self) -> bool {
        self.parts().is_none()
    }

    /// Whether it fills its bounds, so that only a level or upright side of it can meet a corner.
    #[inline]
    pub(crate) fn is_box(&self) -> bool {
        self.hull.radius == 0.0 && self.is_hull()
    }

    /// The overlap that is only touching, which the thinnest part decides.
    #[inline]
    pub(crate) fn touch_at(&self, position: DVec2) -> f64 {
        let touch = self.hull.touch_at(position);
        let Some(parts) = self.parts() else { return touch };
        parts.iter().fold(touch, |least, part| least.min(part.hull.touch_at(position)))
    }

    /// From the body's position to its farthest point along any unit direction.
    pub fn reach(&self, direction: DVec2) -> f64 {
        let of = |hull: &Hull, core: Placed| {
            (hull.offset + core.extreme(direction).0).dot(direction) + hull.radius
        };
        let Some(parts) = self.parts() else { return of(&self.hull, self.hull.core()) };
        parts.iter().map(|part| of(&part.hull, parts.core(part))).fold(f64::MIN, f64::max)
    }

    #[inline]
    pub(crate) fn rays(&self) -> impl Iterator<Item = Ray> {
        self.parts().into_iter().flat_map(Parts::iter).filter_map(|part| part.ray)
    }

    /// Returns false, and stays as it is, if there are no parts.
    pub(crate) fn fit_parts<'a>(
        &mut self,
        sources: impl Iterator<Item = PosedPart<'a>> + Clone,
    ) -> bool {
        let mut first_two = sources.clone();
        match (first_two.next(), first_two.next()) {
            (None, _) => return false,
            (Some(PosedPart { convex, pose, slides: None, .. }), None)
                if convex.is_hull_at(&pose) =>
            {
                self.parts.iter_mut().for_each(|parts| parts.clear());
                self.hull = Hull::around(convex, &pose);
                return true;
            }
            _ => {}
        }
        let parts = self.parts.get_or_insert_default();
        parts.clear();
        sources.for_each(|source| parts.add(source));
        self.hull = parts.enclose();
        true
    }

    /// What is left of it up to `height` above its feet. `up` lies along an axis.
    #[cold]
    pub(crate) fn lowered(&self, up: DVec2, height: f64) -> Self {
        let top = height - self.hull.extent(-up);
        let cut = |hull: &Hull| {
            let excess = (hull.extent(up) - top).max(0.0);
            let half = (hull.half - up.abs() * (excess / 2.0)).max(DVec2::splat(HALF_EXTENT));
            let offset = hull.offset - up * (hull.half - half).dot(up.abs());
            Hull { offset, half, radius: hull.radius.min(half.min_element()) }
        };
        let Some(all) = self.parts() else { return cut(&self.hull).into() };
        let mut parts = Box::<Parts>::default();
        for part in all.iter().filter(|part| -part.hull.extent(-up) < top) {
            let Part { hull, ray, shape, .. } = *part;
            let ring: Vec<_> = all.core(part).ring().map(|corner| hull.offset + corner).collect();
            let (first, excess) = (parts.corners.len(), |at: DVec2| at.dot(up) + hull.radius - top);
            for (&from, &to) in ring.iter().zip(ring.iter().cycle().skip(1)) {
                let (here, there) = (excess(from), excess(to));
                parts.corners.extend((here <= 0.0).then_some(from));
                parts
                    .corners
                    .extend((here * there < 0.0).then(|| from.lerp(to, here / (here - there))));
            }
            if parts.corners.len() > first {
                parts.add_ring(first, hull.radius, ray, shape);
            } else {
                parts.list.push(Part { hull: cut(&hull), corners: 0..0, slants: 0..0, ray, shape });
            }
        }
        if parts.list.is_empty() {
            return cut(&self.hull).into();
        }
        Self { hull: parts.enclose(), parts: Some(parts) }
    }

    /// Becomes `other`, turned about the body's position.
    pub(crate) fn turn_from(&mut self, other: &Self, tilt: Tilt) {
        let frame = Frame { tilt, pivot: DVec2::ZERO };
        let parts = self.parts.get_or_insert_default();
        parts.clear();
        let mut add = |hull: &Hull, core: Placed, ray: Option<Ray>, shape| {
            let first = parts.corners.len();
            parts.corners.extend(core.ring().map(|corner| frame.point(hull.offset + corner)));
            let ray = ray.map(|ray| Ray { reach: frame.vector(ray.reach), ..ray });
            parts.add_ring(first, hull.radius, ray, shape);
        };
        match other.parts() {
            Some(all) => {
                all.iter().for_each(|part| add(&part.hull, all.core(part), part.ray, part.shape))
            }
            None => add(&other.hull, other.hull.core(), None, 0),
        }
        self.hull = parts.enclose();
    }
}

impl Parts {
    pub fn iter(&self) -> std::slice::Iter<'_, Part> {
        self.list.iter()
    }

    /// A part without its radius, about its own centre.
    pub fn core(&self, part: &Part) -> Placed<'_> {
        Placed {
            corners: &self.corners[part.corners.clone()],
            slants: &self.slants[part.slants.clone()],
            ..part.hull.core()
        }
    }

    fn clear(&mut self) {
        self.list.clear();
        self.corners.clear();
        self.slants.clear();
    }

    fn add(&mut self, PosedPart { shape, convex, pose, slides }: PosedPart) {
        let (first, known) = (self.corners.len(), self.slants.len());
        if let Some(slides) = slides {
            // It needs some width not to slip into seams, and its round end stops at its tip.
            let reach = pose.transform_vector2(DVec2::Y * convex.bounds().max.y);
            let end = reach - reach.normalize_or_zero() * HALF_EXTENT;
            self.corners.extend([pose.translation, pose.translation + end]);
            self.add_ring(first, HALF_EXTENT, Some(Ray { reach, slides }), shape);
        } else if convex.is_hull_at(&pose) {
            let hull = Hull::around(convex, &pose);
            self.list.push(Part { hull, corners: 0..0, slants: 0..0, ray: None, shape });
        } else {
            let radius = convex.place(&pose, &mut self.corners, &mut self.slants);
            self.slants.truncate(known);
            self.add_ring(first, radius, None, shape);
        }
    }

    /// Adds the part whose corners are those from `first` on.
    fn add_ring(&mut self, first: usize, radius: f64, ray: Option<Ray>, shape: u32) {
        let known = self.slants.len();
        let core = close_ring(&mut self.corners, first, &mut self.slants);
        let (corners, slants) = (&mut self.corners[first..], &mut self.slants[known..]);
        // A line with no thickness would slip into seams. The quotient is the width of a sliver.
        let width = match corners {
            [] => core.size().min_element(),
            _ => twice_area(corners).abs() / core.size().length(),
        };
        let radius = radius.max(HALF_EXTENT - width / 2.0);
        let offset = core.center();
        corners.iter_mut().for_each(|corner| *corner -= offset);
        slants.iter_mut().for_each(|face| face.point -= offset);
        self.list.push(Part {
            hull: Hull { offset, half: core.size() * 0.5 + radius, radius },
            corners: first..self.corners.len(),
            slants: known..self.slants.len(),
            ray,
            shape,
        });
    }

    /// The hull around the parts. If that is the only part, none is kept.
    fn enclose(&mut self) -> Hull {
        let hulls = self.list.iter().map(|part| part.hull);
        let bounds = hulls.clone().map(|hull| hull.bounds_at(DVec2::ZERO));
        let radius = hulls.map(|hull| hull.radius).fold(f64::INFINITY, f64::min);
        let hull = Hull::new(bounds.fold(Aabb::EMPTY, Aabb::union), radius);
        if matches!(&self.list[..], [only] if only.slants.is_empty() && only.ray.is_none()) {
            self.clear();
        }
        hull
    }
}
