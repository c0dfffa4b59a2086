//! One move that meets all of the body's contacts together.
//!
//! Only a shape that the move would really cross gives a plane, the earliest first, so the seam
//! between two tiles is no wall. The move is solved again with each new plane.

use std::cmp::Ordering;

use glam::DVec2;
use smallvec::SmallVec;

use super::barrier::{Aim, Barrier, Leg, Priority};
use super::{Facing, Solver};
use crate::geometry::planes::{Plane, Planes, give_way, nearest_allowed};
use crate::query::ShapeFilter;
use crate::tolerance::{LEVERAGE, LOOSE_LEVERAGE, NEGLIGIBLE, SQUARE_PUSH};
use crate::{Mode, limits};

#[derive(Clone, Default)]
pub(super) struct Slide {
    pub motion: DVec2,
    /// The firmest first.
    pub barriers: SmallVec<[Barrier; limits::PUSHES]>,
}

impl Slide {
    /// The solids, each with how far the move leaves the body short of it.
    pub fn solids(&self) -> impl Iterator<Item = (&Barrier, f64)> {
        let solids = self.barriers.iter().filter(|barrier| barrier.priority <= Priority::Solid);
        solids.map(|barrier| (barrier, barrier.plane.depth(self.motion)))
    }

    /// How much deeper into a solid the move leaves the body than it should be.
    pub fn squeeze(&self) -> f64 {
        self.solids().fold(0.0, |most, (_, depth)| depth.max(most))
    }

    /// What is worst about the move comes first: overlap by priority, then distance from `wanted`.
    fn costs(&self, wanted: DVec2) -> [f64; Priority::Rigid as usize + 2] {
        let mut costs = [0f64; _];
        for Barrier { plane, priority, .. } in &self.barriers {
            let cost = &mut costs[*priority as usize];
            *cost = cost.max(plane.depth(self.motion));
        }
        costs[costs.len() - 1] = self.motion.distance(wanted);
        costs
    }

    fn is_better(&self, other: &Self, wanted: DVec2) -> bool {
        let mut pairs = self.costs(wanted).into_iter().zip(other.costs(wanted));
        pairs.find(|(own, others)| (own - others).abs() > NEGLIGIBLE).is_some_and(|(a, b)| a < b)
    }
}

impl Solver<'_> {
    /// The move nearest to the wanted one that the shapes allow.
    pub(super) fn slide(&self, leg: &Leg) -> Slide {
        let mut best = Slide::default();
        if !self.complete(leg, &mut best) {
            return Slide::default();
        }
        // A plane goes on for ever, and may bar a way that leads clear past its shape.
        let found = best.barriers.clone();
        for barrier in found.iter().filter(|_| found.len() > 1) {
            let mut other = best.clone();
            other.barriers.retain(|kept| !kept.is_same_contact(barrier));
            if self.complete(leg, &mut other) && other.is_better(&best, leg.wanted) {
                best = other;
            }
        }
        best
    }

    /// Adds barriers until the move crosses no other shape. Returns whether that was reached.
    fn complete(&self, leg: &Leg, slide: &mut Slide) -> bool {
        loop {
            slide.motion = self.solve_planes(&slide.barriers, leg);
            let Some(next) = self.first_barrier(leg, slide) else { return true };
            if slide.barriers.len() == limits::PUSHES {
                return false;
            }
            let place = slide.barriers.partition_point(|known| self.firmer(known, &next).is_lt());
            slide.barriers.insert(place, next);
        }
    }

    fn first_barrier(&self, leg: &Leg, slide: &Slide) -> Option<Barrier> {
        let region = self.hull.bounds_at(leg.from).swept(slide.motion).grown(self.touch);
        self.explore(region);
        (self.view(ShapeFilter::OBSTACLES).indices())
            .filter(|&index| self.candidates.list[index].bounds.overlaps(&region))
            .flat_map(|index| self.barriers(index, leg, slide.motion))
            .filter(|found| !slide.barriers.iter().any(|known| known.is_same_contact(found)))
            .min_by(|a, b| a.met_at.total_cmp(&b.met_at).then_with(|| self.firmer(a, b)))
    }

    fn firmer(&self, a: &Barrier, b: &Barrier) -> Ordering {
        let key = |Plane { normal, offset }: Plane| [-offset, normal.y, normal.x];
        (a.priority.cmp(&b.priority))
            .then(key(a.plane).partial_cmp(&key(b.plane)).unwrap_or(Ordering::Equal))
            .then_with(|| self.rank(a.index, b.index))
            .then(a.part.cmp(&b.part))
    }

    fn solve_planes(&self, barriers: &[Barrier], leg: &Leg) -> DVec2 {
        // Whatever else happens, the body does not itself go into a solid. So a fast ram cannot
        // drive it through a slow wall.
        let solids = barriers.iter().filter(|barrier| barrier.priority <= Priority::Solid);
        let at_a_halt =
            |Barrier { plane, .. }: &Barrier| Plane { offset: plane.offset.min(0.0), ..*plane };
        let (mut planes, wanted) = (solids.map(at_a_halt).collect::<Planes>(), leg.wanted);
        let mut motion = nearest_allowed(&planes, wanted).unwrap_or_default();

        let is_loose = matches!(leg.aim, Aim::Separate | Aim::GiveBack)
            || (self.state.crushed.is_some() && leg.aim != Aim::Escape);
        let groups = barriers.chunk_by(|a, b| a.priority == b.priority);
        for equals in groups.filter(|equals| equals[0].priority != Priority::Still) {
            let is_loose = is_loose || equals[0].priority == Priority::Rigid;
            let leverage = if is_loose { LOOSE_LEVERAGE } else { LEVERAGE };
            let first = planes.len();
            planes.extend(equals.iter().map(|barrier| barrier.plane));
            motion = give_way(&mut planes, first, wanted, motion, leverage);
        }
        self.along_an_axis(&planes, wanted).unwrap_or(motion)
    }

    /// Where that is enough, a floor lifts a body straight up and a wall shoves it straight
    /// sideways, so that it neither creeps down the one nor is lifted by the other.
    fn along_an_axis(&self, planes: &[Plane], wanted: DVec2) -> Option<DVec2> {
        let strongest = planes.iter().max_by(|a, b| a.depth(wanted).total_cmp(&b.depth(wanted)))?;
        let way = match self.facing(strongest.normal) {
            _ if self.settings.mode != Mode::Grounded => return None,
            Facing::Floor | Facing::Ceiling => self.up,
            Facing::Wall => self.right,
        };
        let (depth, rate) = (strongest.depth(wanted), strongest.normal.dot(way));
        let motion = wanted + way * (depth / rate);
        let is_enough = depth > 0.0
            && rate.abs() >= SQUARE_PUSH
            && nearest_allowed(planes, motion) == Some(motion);
        is_enough.then_some(motion)
    }
}
