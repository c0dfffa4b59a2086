//! Making a convex shape from its corners, after they have been turned.

use glam::DVec2;

use super::{Aabb, Face};
use crate::tolerance::{NEGLIGIBLE, STRAIGHT, STRAIGHTENING};

/// Takes the corners from `first` on as a ring in either direction, appends its slanted faces and
/// returns its bounds. An upright box needs no corners, so those are taken off again.
pub(crate) fn close_ring(corners: &mut Vec<DVec2>, first: usize, slants: &mut Vec<Face>) -> Aabb {
    let ring = &mut corners[first..];
    let count = ring.len();
    let winding = twice_area(ring).signum();
    // A floor that was turned by the same angle as the body must come out exactly level.
    for (from, to) in (0..count).map(|index| (index, (index + 1) % count)) {
        let outward = -(ring[to] - ring[from]).perp() * winding;
        for (axis, other) in [(0, 1), (1, 0)] {
            if outward[other].abs() <= STRAIGHTENING.min(STRAIGHT * outward[axis].abs()) {
                let (a, b) = (ring[from][axis], ring[to][axis]);
                let outer = if outward[axis] > 0.0 { a.max(b) } else { a.min(b) };
                (ring[from][axis], ring[to][axis]) = (outer, outer);
            }
        }
    }
    let known = slants.len();
    for (index, &point) in ring.iter().enumerate() {
        let edge = ring[(index + 1) % count] - point;
        if edge.element_product() != 0.0 && edge.length() > NEGLIGIBLE {
            slants.push(Face { normal: -edge.perp() * winding / edge.length(), point });
        }
    }
    let bounds = Aabb::of_points(ring);
    if slants.len() == known {
        corners.truncate(first);
    }
    bounds
}

/// Its sign tells which way round the ring goes.
pub(super) fn twice_area(ring: &[DVec2]) -> f64 {
    ring.windows(2).map(|pair| (pair[0] - ring[0]).perp_dot(pair[1] - ring[0])).sum()
}
