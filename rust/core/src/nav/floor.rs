//! A stretch of floor: the places where the body can stand, and walk both ways.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::terrain::PlatformKey;
use crate::geometry::Aabb;

/// The spacing at which floors are sampled, in pixels.
pub(super) const SAMPLE: f64 = 4.0;

/// A body this near to a floor's line is on that floor.
pub(super) const NEAR: f64 = 1.5;

slotmap::new_key_type! {
    pub(super) struct FloorId;
}

/// A position in the level, or on a platform as that is at time 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Place {
    pub platform: Option<PlatformKey>,
    pub at: DVec2,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum End {
    Wall,
    /// A drop, a forbidden area, or a step that cannot be walked both ways.
    Edge,
    /// Another floor goes on from here.
    Seam,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Floor {
    pub platform: Option<PlatformKey>,
    /// From left to right. There is at least one.
    pub points: Vec<DVec2>,
    pub bounds: Aabb,
    /// Left, then right.
    pub ends: [End; 2],
    /// The ranges of x in which only one-way surfaces hold the body.
    pub one_ways: Vec<[f64; 2]>,
    pub is_costly: bool,
    /// Nothing but a world boundary is near, so more of the same may follow without end.
    pub is_barren: bool,
}

impl Floor {
    /// An imaginary one-way floor, for aiming at a place in the air.
    pub fn between(left: DVec2, right: DVec2) -> Self {
        Self {
            platform: None,
            points: vec![left, right],
            bounds: Aabb::of_points(&[left, right]),
            ends: [End::Edge; 2],
            one_ways: vec![[left.x, right.x]],
            is_costly: false,
            is_barren: false,
        }
    }

    pub fn shifted(&self, by: DVec2) -> Self {
        Self {
            points: self.points.iter().map(|&point| point + by).collect(),
            bounds: self.bounds.shifted(by),
            one_ways: self.one_ways.iter().map(|range| range.map(|x| x + by.x)).collect(),
            ..*self
        }
    }

    /// The end on the side of `sign`.
    pub fn end(&self, sign: f64) -> (DVec2, End) {
        if sign < 0.0 {
            (self.points[0], self.ends[0])
        } else {
            (self.points[self.points.len() - 1], self.ends[1])
        }
    }

    /// The nearest x that is `inset` from both ends, or else the middle.
    pub fn clamp(&self, x: f64, inset: f64) -> f64 {
        let inset = inset.min(self.bounds.size().x / 2.0);
        x.max(self.bounds.min.x + inset).min(self.bounds.max.x - inset)
    }

    /// The two points that `x` lies between.
    #[inline]
    pub fn segment(&self, x: f64) -> [DVec2; 2] {
        let last = self.points.len() - 1;
        let after = self.points.partition_point(|point| point.x <= x).max(1).min(last);
        [self.points[after.saturating_sub(1)], self.points[after]]
    }

    pub fn point(&self, x: f64) -> DVec2 {
        let (x, [a, b]) = (self.clamp(x, 0.0), self.segment(x));
        DVec2::new(x, if b.x > a.x { a.y + (b.y - a.y) * (x - a.x) / (b.x - a.x) } else { a.y })
    }

    pub fn place(&self, x: f64) -> Place {
        Place { platform: self.platform, at: self.point(x) }
    }

    /// How far `feet` are from the floor, along the axis on which they are farther.
    #[inline]
    pub fn gap(&self, feet: DVec2) -> f64 {
        let [a, b] = self.segment(feet.x);
        let off = (self.point(feet.x) - feet).abs();
        // Between two samples there may be a step, and not a slope.
        let is_short = b.x - a.x <= SAMPLE + 0.01;
        let beyond = (a.y.min(b.y) - feet.y).max(feet.y - a.y.max(b.y)).max(0.0);
        off.x.max(if is_short { beyond } else { off.y })
    }

    pub fn distance(&self, point: DVec2) -> f64 {
        self.point(point.x).distance(point)
    }
}
