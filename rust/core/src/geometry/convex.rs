use std::f64::consts::TAU;

use glam::{DAffine2, DMat2, DVec2};
use smallvec::SmallVec;

use super::Aabb;
use crate::error::{Error, require_amount, require_finite};
use crate::{limits, tolerance};

/// Corners of the polygon that stands in for a stretched circle.
const ELLIPSE_CORNERS: usize = 64;

type Corners = SmallVec<[DVec2; 8]>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Face {
    pub normal: DVec2,
    pub point: DVec2,
}

/// A convex polygon grown by a radius. One point makes a circle, and two a capsule or a segment.
#[derive(Clone, Debug, PartialEq)]
pub struct Convex {
    /// Each corner, with the normal of the edge that starts there. A lone point has no normal.
    /// Most shapes are sharp upright boxes, which list none, since their bounds say it all.
    faces: Box<[Face]>,
    radius: f64,
    bounds: Aabb,
}

impl Convex {
    /// The convex hull of `points`, in any order. `None` if there are none, if the radius is negative,
    /// or if a number is not within [`limits::MAGNITUDE`].
    pub fn new(points: &[DVec2], radius: f64) -> Option<Self> {
        let shape = points.iter().all(|p| p.is_finite()).then(|| Self::around(points, radius))?;
        shape.check().is_ok().then_some(shape)
    }

    /// Bounds that are not finite give a shape that levels and scenes refuse.
    pub fn rectangle(bounds: Aabb) -> Self {
        Self::rounded_box(bounds, 0.0)
    }

    pub(crate) fn rounded_box(core: Aabb, radius: f64) -> Self {
        if core.size().is_finite() {
            Self::around(&corners_of(core), radius)
        } else {
            Self { faces: [].into(), radius, bounds: core }
        }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        let Aabb { min, max } = self.bounds;
        require_amount("a shape's radius", self.radius)?;
        require_finite("a shape's corner", &[min.x, min.y, max.x, max.y])
    }

    /// All that lies behind the line through `point`, as far as a body can go. `None` if the
    /// normal is zero, or as for [`Convex::new`].
    pub fn half_plane(point: DVec2, normal: DVec2) -> Option<Self> {
        let normal = normal.try_normalize()?;
        let (side, depth) = (normal.perp() * 4.0, normal * -4.0);
        let corners = [side, -side, side + depth, depth - side];
        Self::new(&corners.map(|corner| point + corner * limits::COORDINATE), 0.0)
    }

    fn around(points: &[DVec2], radius: f64) -> Self {
        let corners = convex_hull(points);
        let bounds = Aabb::of_points(&corners).grown(radius);
        let is_box = radius == 0.0 && corners[..] == corners_of(bounds);
        Self {
            faces: if is_box { [].into() } else { faces_of(&corners).collect() },
            radius,
            bounds,
        }
    }

    #[inline]
    pub fn bounds(&self) -> Aabb {
        self.bounds
    }

    pub fn radius(&self) -> f64 {
        self.radius
    }

    pub fn corners(&self) -> impl Iterator<Item = DVec2> {
        let of_box = self.faces.is_empty().then(|| corners_of(self.bounds));
        of_box.into_iter().flatten().chain(self.faces.iter().map(|face| face.point))
    }

    /// The tightest upright box around the posed shape.
    pub fn bounds_at(&self, pose: &DAffine2) -> Aabb {
        let corners = self.corners().map(|corner| pose.transform_point2(corner));
        let core = corners.fold(Aabb::EMPTY, Aabb::including);
        let radii = self.radii_at(pose);
        Aabb { min: core.min - radii, max: core.max + radii }
    }

    /// How far the posed radius reaches along x and y.
    pub(crate) fn radii_at(&self, pose: &DAffine2) -> DVec2 {
        DVec2::new(pose.matrix2.row(0).length(), pose.matrix2.row(1).length()) * self.radius
    }

    /// Whether the posed shape is an upright box with rounded corners. A circle or capsule that is
    /// stretched along an axis counts as one.
    pub(crate) fn is_hull_at(&self, pose: &DAffine2) -> bool {
        let is_straight = |edge: DVec2| {
            let edge = (pose.matrix2 * edge).abs();
            edge.min_element() <= tolerance::STRAIGHT * edge.max_element()
        };
        let keeps_axes = || is_straight(DVec2::X) && is_straight(DVec2::Y);
        if self.faces.is_empty() {
            return keeps_axes();
        }
        self.faces.iter().all(|face| is_straight(face.normal.perp()))
            && (self.radius == 0.0 || keeps_circles(pose.matrix2) || keeps_axes())
    }

    /// The posed bounds, if the shape is a sharp box that the pose only shifts.
    #[inline(always)]
    pub(crate) fn as_box_at(&self, pose: &DAffine2) -> Option<Aabb> {
        let is_box = self.faces.is_empty() || self.bounds.size().min_element() == 0.0;
        (is_box && pose.matrix2 == DMat2::IDENTITY).then(|| self.bounds.shifted(pose.translation))
    }

    /// Appends the posed corners and slanted faces, and returns the posed radius. Level and
    /// upright faces are left out, since a shape's bounds already give those.
    pub(crate) fn place(
        &self,
        pose: &DAffine2,
        corners: &mut Vec<DVec2>,
        slants: &mut Vec<Face>,
    ) -> f64 {
        let linear = pose.matrix2;
        let shifted_only = linear == DMat2::IDENTITY;
        if !shifted_only && self.radius > 0.0 && !keeps_circles(linear) {
            self.place_stretched(pose, corners, slants);
            return 0.0;
        }
        let mut place = |face: Face| {
            let (point, normal) = if shifted_only {
                (face.point + pose.translation, face.normal)
            } else {
                (pose.transform_point2(face.point), turn_normal(linear, face.normal))
            };
            corners.push(point);
            if normal.x != 0.0 && normal.y != 0.0 {
                slants.push(Face { normal, point });
            }
        };
        if self.faces.is_empty() {
            faces_of(&corners_of(self.bounds)).for_each(place);
        } else {
            self.faces.iter().copied().for_each(&mut place);
        }
        if shifted_only { self.radius } else { self.radius * linear.x_axis.length() }
    }

    /// An unevenly scaled circle is an ellipse, which a polygon follows to 0.12% of its radius.
    #[cold]
    fn place_stretched(&self, pose: &DAffine2, corners: &mut Vec<DVec2>, slants: &mut Vec<Face>) {
        let first = corners.len();
        let farthest = |outward: DVec2| {
            let by_reach = |a: &DVec2, b: &DVec2| a.dot(outward).total_cmp(&b.dot(outward));
            self.corners().max_by(by_reach).unwrap_or_default()
        };
        let outward = |step: f64| {
            let (sin, cos) = libm::sincos(step * TAU / ELLIPSE_CORNERS as f64);
            DVec2::new(cos, sin)
        };
        for step in (0..ELLIPSE_CORNERS).map(|step| step as f64) {
            // Each arc hangs from one corner. Giving both its ends keeps flat sides flat.
            let corner = farthest(outward(step + 0.5));
            for end in [step, step + 1.0] {
                let point = pose.transform_point2(corner + outward(end) * self.radius);
                if corners[first..].last() != Some(&point) {
                    corners.push(point);
                }
            }
        }
        let ring = &corners[first..];
        let winding = pose.matrix2.determinant().signum();
        for (index, &point) in ring.iter().enumerate() {
            let edge = ring[(index + 1) % ring.len()] - point;
            if edge.abs().min_element() > tolerance::NEGLIGIBLE {
                slants.push(Face { normal: -edge.perp() * winding / edge.length(), point });
            }
        }
    }
}

/// In the order that [`convex_hull`] gives.
pub(super) fn corners_of(Aabb { min, max }: Aabb) -> [DVec2; 4] {
    [min, DVec2::new(max.x, min.y), max, DVec2::new(min.x, max.y)]
}

fn faces_of(corners: &[DVec2]) -> impl Iterator<Item = Face> {
    corners.iter().enumerate().map(|(index, &point)| {
        let edge = corners[(index + 1) % corners.len()] - point;
        // Dividing keeps the normal of a level edge at exactly 1.
        let normal = if edge == DVec2::ZERO { edge } else { -edge.perp() / edge.length() };
        Face { normal, point }
    })
}

fn keeps_circles(linear: DMat2) -> bool {
    let (x, y) = (linear.x_axis, linear.y_axis);
    let slack = 8.0 * tolerance::AXIS_NOISE * x.length_squared();
    (x.length_squared() - y.length_squared()).abs() <= slack && x.dot(y).abs() <= slack
}

/// Normals follow the edge that they are square to, and a mirror swaps which side is outside.
fn turn_normal(linear: DMat2, normal: DVec2) -> DVec2 {
    let edge = linear * normal.perp();
    let length = edge.length();
    if length == 0.0 { edge } else { -edge.perp() * linear.determinant().signum() / length }
}

/// Andrew's monotone chain. Sorting first makes the result independent of the input's order.
fn convex_hull(points: &[DVec2]) -> Corners {
    let vanishes = |point: DVec2| point.abs().cmplt(DVec2::splat(tolerance::VANISHING));
    let flushed = |&point: &DVec2| DVec2::select(vanishes(point), DVec2::ZERO, point);
    let mut sorted: Corners = points.iter().map(flushed).collect();
    sorted.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    sorted.dedup();
    if sorted.len() < 3 {
        return sorted;
    }
    let mut hull = Corners::new();
    for _half in 0..2 {
        let start = hull.len();
        for &point in &sorted {
            while let [.., a, b] = hull[start..]
                && (b - a).perp_dot(point - a) <= 0.0
            {
                hull.pop();
            }
            hull.push(point);
        }
        hull.pop();
        sorted.reverse();
    }
    hull
}
