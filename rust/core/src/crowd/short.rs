//! The step of an actor in open air, or of one that stays on a level floor.
//!
//! There the solver would meet nothing new, so this makes its sums and leaves out its searches. It
//! gives up wherever the answer is not plain. A property test holds the two to the same bits.

use glam::DVec2;

use super::nearby::{Nature, Nearby};
use crate::body::Body;
use crate::geometry::Aabb;
use crate::tolerance::{self, touches};

/// The solver looks no farther than this for what carries a body.
const CARRIER_REACH: f64 = 1.0;

/// A move of more strides than this is left to the solver.
const MOST_STRIDES: f64 = 64.0;

pub(super) struct ShortPath<'a> {
    body: &'a Body,
    nearby: &'a Nearby,
    /// All that `nearby` holds.
    region: Aabb,
    delta: f64,
    stride: f64,
    /// A shape that is this far away is not touched, anywhere in the region.
    clearance: f64,
}

impl<'a> ShortPath<'a> {
    pub fn new(body: &'a Body, nearby: &'a Nearby, region: Aabb, delta: f64) -> Self {
        let touch = body.hull.touch_at(region.min.abs().max(region.max.abs()));
        let stride = tolerance::STRIDE.min(body.hull.half.x).max(1.0);
        Self { body, nearby, region, delta, stride, clearance: touches::CLEAR * touch }
    }

    /// Where an actor ends that starts in the air, and touches nothing on its way.
    #[inline(always)]
    pub fn fly(&self, from: DVec2, velocity: DVec2) -> Option<DVec2> {
        let motion = velocity * self.delta;
        let rises = motion.y < 0.0;
        if rises && -motion.y <= MOST_STRIDES * tolerance::SPEED * self.delta {
            return None;
        }
        let to = self.travel(from, motion)?;
        let path = self.path(from, to);
        let highest_feet = if rises { to.y } else { from.y };
        let below_ledges =
            highest_feet - self.body.settings.assists.one_way_tolerance - self.clearance;
        let is_clear = |index: usize| {
            let piece = &self.nearby.pieces[index];
            match piece.nature {
                Nature::Moving => false,
                Nature::Ledge if rises || piece.bounds.min.y < below_ledges => true,
                _ => self.misses(index, path),
            }
        };
        self.all_round(path, is_clear).then_some(to)
    }

    /// Where an actor ends that stands on a level floor, and has one under it all the way.
    #[inline(always)]
    pub fn walk(&self, from: DVec2, velocity: DVec2) -> Option<DVec2> {
        let (hull, settings) = (&self.body.hull, &self.body.settings);
        if velocity.y < 0.0 {
            return None;
        }
        let across = velocity.x * self.delta;
        let to = self.travel(from, DVec2::new(across, 0.0))?;
        let path = self.path(from, to);
        // The stretch of floor that is under the actor both before and after.
        let underfoot = (path.min.x + across.abs(), path.max.x - across.abs());
        let rise =
            2.0 * settings.assists.one_way_tolerance + across.abs() * settings.floor_angle.tan;
        let below_ledges = from.y - rise - self.clearance;
        let middle = from.y + hull.offset.y;
        let (mut is_held, mut may_be_covered, mut passes_ledge) = (false, false, false);
        let is_clear = |index: usize| {
            let piece = &self.nearby.pieces[index];
            let gap = piece.bounds.min.y - middle - hull.half.y;
            match piece.nature {
                Nature::Moving => false,
                Nature::Plain | Nature::Ledge if gap >= 0.0 => {
                    is_held |= gap == 0.0
                        && piece.top.1 > underfoot.0 + self.clearance
                        && piece.top.0 < underfoot.1 - self.clearance;
                    may_be_covered |= piece.may_be_covered;
                    true
                }
                Nature::Ledge if piece.bounds.min.y < below_ledges => {
                    passes_ledge = true;
                    true
                }
                _ => self.misses(index, path),
            }
        };
        (self.all_round(path, is_clear) && is_held && !(may_be_covered && passes_ledge))
            .then_some(to)
    }

    /// Adds `motion` in the solver's strides, which round differently than one sum.
    #[inline(always)]
    fn travel(&self, from: DVec2, motion: DVec2) -> Option<DVec2> {
        if motion.x.abs() < self.stride / 2.0 {
            return Some(tolerance::tidy(from + motion));
        }
        let strides = (motion.x.abs() / self.stride).min(MOST_STRIDES) as u32 + 1;
        let stride = motion / f64::from(strides);
        let to = (0..strides).fold(from, |at, _| at + stride);
        (f64::from(strides) <= MOST_STRIDES).then(|| tolerance::tidy(to))
    }

    #[inline(always)]
    fn path(&self, from: DVec2, to: DVec2) -> Aabb {
        let hull = &self.body.hull;
        Aabb {
            min: from.min(to) + (hull.offset - hull.half),
            max: from.max(to) + (hull.offset + hull.half),
        }
    }

    #[inline(always)]
    fn all_round(&self, path: Aabb, holds: impl FnMut(usize) -> bool) -> bool {
        let reach = path.grown(CARRIER_REACH + self.clearance);
        self.region.contains(&reach)
            && !self.nearby.has_zone_in(reach)
            && self.nearby.all_in(reach, holds)
    }

    /// Whether the piece's bounds, or one of its slanted faces, keep it clear of `path`.
    #[inline]
    fn misses(&self, index: usize, path: Aabb) -> bool {
        let path = path.grown(self.clearance);
        if !self.nearby.pieces[index].bounds.overlaps(&path) {
            return true;
        }
        let (shape, center, half) = (self.nearby.shape(index), path.center(), path.size() * 0.5);
        shape.slants.iter().any(|face| {
            face.normal.dot(center - face.point) > face.normal.abs().dot(half) + shape.radius
        })
    }
}
