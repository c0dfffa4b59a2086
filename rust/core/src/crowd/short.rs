//! An actor's step by the solver's short path, with no body unpacked. A property test holds it and
//! the full step to the same bits.

use glam::DVec2;

use super::nearby::Nearby;
use crate::body::Body;
use crate::geometry::Aabb;
use crate::query::Candidates;
use crate::solver::{Piece, Pieces, ShortPath};
use crate::tolerance::{self, touches};

/// The solver looks no farther than this for what carries a body.
const CARRIER_REACH: f64 = 1.0;

/// A move of more strides than this is left to the solver.
const MOST_STRIDES: f64 = 64.0;

pub(super) struct ShortStep<'a> {
    body: &'a Body,
    nearby: &'a Nearby,
    /// All that `nearby` holds.
    region: Aabb,
    delta: f64,
    stride: f64,
    /// A shape that is this far away is not touched, anywhere in the region.
    clearance: f64,
}

impl<'a> ShortStep<'a> {
    pub fn new(body: &'a Body, nearby: &'a Nearby, region: Aabb, delta: f64) -> Self {
        let touch = body.hull.touch_at(region.min.abs().max(region.max.abs()));
        let stride = tolerance::stride_for(body.hull.half.x);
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
        self.travel(from, motion).filter(|&to| self.short_path().can_fly(from, to, rises))
    }

    /// Where an actor ends that stands on a level floor, and has one under it all the way.
    #[inline(always)]
    pub fn walk(&self, from: DVec2, velocity: DVec2) -> Option<DVec2> {
        if velocity.y < 0.0 {
            return None;
        }
        let to = self.travel(from, DVec2::new(velocity.x * self.delta, 0.0));
        to.filter(|&to| self.short_path().can_walk(from, to, |_, _| ()))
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
    fn short_path(&self) -> ShortPath<'_, Self> {
        let Body { hull, settings, .. } = self.body;
        ShortPath { hull, settings, pieces: self, clearance: self.clearance }
    }
}

impl Pieces for ShortStep<'_> {
    #[inline(always)]
    fn all_near(&self, path: Aabb, mut holds: impl FnMut(usize, &Piece) -> bool) -> bool {
        let (nearby, reach) = (self.nearby, path.grown(CARRIER_REACH + self.clearance));
        self.region.contains(&reach)
            && !nearby.has_zone_in(reach)
            && nearby.all_in(reach, |index| holds(index, &nearby.pieces[index]))
    }

    #[inline(always)]
    fn candidates(&self) -> &Candidates {
        &self.nearby.candidates
    }
}
