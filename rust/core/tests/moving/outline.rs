//! Geometry that shares no code with the solver, and is quick enough to judge every step.

use smallvec::SmallVec;
use surefoot_core::{DAffine2, DVec2};

/// Convex corners in order round the shape, grown by a radius.
#[derive(Clone, Debug)]
pub struct Outline {
    pub points: SmallVec<[DVec2; 6]>,
    pub radius: f64,
    pub low: DVec2,
    pub high: DVec2,
}

impl Outline {
    pub fn new(points: impl IntoIterator<Item = DVec2>, radius: f64) -> Self {
        let points: SmallVec<_> = points.into_iter().collect();
        let low = points.iter().fold(DVec2::MAX, |low, &point| low.min(point)) - radius;
        let high = points.iter().fold(DVec2::MIN, |high, &point| high.max(point)) + radius;
        Self { points, radius, low, high }
    }

    pub fn rectangle(low: DVec2, high: DVec2, radius: f64) -> Self {
        Self::new([low, low.with_x(high.x), high, low.with_y(high.y)], radius)
    }

    /// A round outline must be scaled evenly.
    pub fn posed(&self, pose: &DAffine2) -> Self {
        let scale = if self.radius > 0.0 { pose.matrix2.x_axis.length() } else { 1.0 };
        Self::new(self.points.iter().map(|&p| pose.transform_point2(p)), self.radius * scale)
    }

    pub fn shifted(&self, by: DVec2) -> Self {
        let mut copy = self.clone();
        copy.points.iter_mut().for_each(|point| *point += by);
        (copy.low, copy.high) = (self.low + by, self.high + by);
        copy
    }

    pub fn middle(&self) -> DVec2 {
        self.points.iter().sum::<DVec2>() / self.points.len() as f64
    }

    /// Whether the upright boxes round the two come within `margin` of each other.
    pub fn is_near(&self, other: &Self, margin: f64) -> bool {
        (self.low - other.high).max(other.low - self.high).max_element() < margin
    }

    /// How deep the two overlap, which is negative by their distance if they are apart.
    pub fn depth(&self, other: &Self) -> f64 {
        self.parting(other).0
    }

    pub fn is_deeper(&self, other: &Self, depth: f64) -> bool {
        self.is_near(other, -depth) && self.depth(other) > depth
    }

    /// The depth, and the direction in which this outline leaves the other soonest.
    pub fn parting(&self, other: &Self) -> (f64, DVec2) {
        let mut widest = (f64::MIN, DVec2::X);
        let mut try_axis = |axis: DVec2| {
            let (own, others) = (self.shadow(axis), other.shadow(axis));
            for (gap, way) in [(own.0 - others.1, axis), (others.0 - own.1, -axis)] {
                if gap > widest.0 {
                    widest = (gap, way);
                }
            }
            widest.0
        };
        let normals = self.edges().chain(other.edges()).filter_map(|e| e.perp().try_normalize());
        let gap = normals.fold(f64::MIN, |_, normal| try_axis(normal));
        // Apart, the widest gap may also lie along the line between the two nearest corners.
        if gap >= 0.0 || gap == f64::MIN {
            let links = self.points.iter().flat_map(|&a| other.points.iter().map(move |&b| b - a));
            let link = links.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
            try_axis(link.and_then(DVec2::try_normalize).unwrap_or(DVec2::X));
        }
        (self.radius + other.radius - widest.0, widest.1)
    }

    fn edges(&self) -> impl Iterator<Item = DVec2> {
        let closing = self.points[0] - self.points[self.points.len() - 1];
        self.points.windows(2).map(|pair| pair[1] - pair[0]).chain([closing])
    }

    fn shadow(&self, axis: DVec2) -> (f64, f64) {
        let (mut low, mut high) = (f64::MAX, f64::MIN);
        for along in self.points.iter().map(|point| point.dot(axis)) {
            low = if along < low { along } else { low };
            high = if along > high { along } else { high };
        }
        (low, high)
    }
}
