//! Geometry that shares no code with the solver: distances between outlines, by brute force.

use surefoot_core::{Aabb, DAffine2, DVec2, Hull};

/// A convex outline, grown by a radius.
#[derive(Clone, Debug)]
pub struct Figure {
    pub points: Vec<DVec2>,
    pub radius: f64,
}

impl Figure {
    pub fn of_body(hull: &Hull, position: DVec2) -> Self {
        let half = hull.half - hull.radius;
        let signs = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
        let points = signs.map(|sign| position + hull.offset + half * DVec2::from(sign));
        Self { points: points.into(), radius: hull.radius }
    }

    pub fn posed(&self, pose: &DAffine2) -> Self {
        Self { points: self.points.iter().map(|&p| pose.transform_point2(p)).collect(), ..*self }
    }

    fn edges(&self) -> impl Iterator<Item = (DVec2, DVec2)> {
        self.points.iter().copied().zip(self.points.iter().copied().cycle().skip(1))
    }

    fn shadow(&self, axis: DVec2) -> (f64, f64) {
        let along = self.points.iter().map(|point| point.dot(axis));
        along.fold((f64::MAX, f64::MIN), |(low, high), at| (low.min(at), high.max(at)))
    }

    pub fn bounds(&self) -> Aabb {
        Aabb::of_points(&self.points).grown(self.radius)
    }

    /// The distance to the nearest. Those over 2 px away may be left out, which saves much time.
    pub fn distance_to_any(&self, others: &[Self]) -> f64 {
        let around = self.bounds().grown(2.0);
        others
            .iter()
            .filter(|other| other.bounds().overlaps(&around))
            .map(|other| self.distance(other))
            .fold(f64::MAX, f64::min)
    }

    /// How far apart two figures are. It is negative by the depth of an overlap.
    pub fn distance(&self, other: &Self) -> f64 {
        // The widest gap lies along an edge's normal, or along a line between two corners.
        let normals = self.edges().chain(other.edges()).map(|(a, b)| (b - a).perp());
        let links = self.points.iter().flat_map(|&a| other.points.iter().map(move |&b| b - a));
        let axes = normals.chain(links).chain([DVec2::X]).filter_map(DVec2::try_normalize);
        let gap = |axis: DVec2| {
            let (own, others) = (self.shadow(axis), other.shadow(axis));
            (others.0 - own.1).max(own.0 - others.1)
        };
        axes.map(gap).fold(f64::MIN, f64::max) - self.radius - other.radius
    }
}
