//! Proving the links that leave one floor.
//!
//! Every trial is remembered with the region that it touched. So the proof of a floor can stop when
//! the budget is spent and start again from the top, and after an edit it plays only what has changed.

use glam::DVec2;
use rustc_hash::FxHashMap;

use super::floor::{Floor, FloorId, NEAR, Place};
use super::graph::{Halt, Nav};
use super::maneuver::Maneuver;
use super::propose::Departure;
use super::trial::Outcome;
use super::zones::Aids;
use crate::geometry::Aabb;
use crate::limits;

/// Only this many of the nearest floors are aimed at.
const MOST_TARGETS: usize = 40;

/// Two links to one floor are both kept if they start this far apart.
const APART: f64 = 48.0;

/// Seconds added to each maneuver, so that a route walks where it can.
const EFFORT: f64 = 0.15;

/// What going through one target's proposals counts for, in steps.
const PROPOSAL_STEPS: usize = 2;

#[derive(Clone, Copy, Debug)]
pub(super) struct Link {
    pub to: FloorId,
    /// The x at which it leaves.
    pub from: f64,
    pub end: Place,
    pub seconds: f64,
    pub cost: f64,
    /// `None` across a seam.
    pub maneuver: Option<Maneuver>,
}

#[derive(Default)]
pub(super) struct Links {
    /// Empty until it is done.
    pub list: Vec<Link>,
    pub is_done: bool,
    /// On a platform: whether a rider stays on, unhurt, from each slot of its trip to the next.
    pub rides: Vec<bool>,
    /// Round all that the trials and the choice of targets looked at.
    pub region: Option<Aabb>,
    /// Whether the way to each of these floors only just works.
    pub tight: Vec<(FloorId, bool)>,
    trials: FxHashMap<u64, Tried>,
}

/// A remembered trial. One that the latest proof did not use is dropped.
struct Tried {
    outcome: Outcome,
    is_used: bool,
}

impl Links {
    /// Takes in that shapes have changed in some regions, and floors in others. `felt_from` gives
    /// where the feet are while a body can feel a region.
    pub fn forget(&mut self, shapes: &[Aabb], floors: &[Aabb], felt_from: impl Fn(Aabb) -> Aabb) {
        let Some(region) = self.region else { return };
        let is_reshaped = shapes.iter().any(|change| change.overlaps(&region));
        if is_reshaped {
            let changes: Vec<_> = shapes.iter().map(|&change| felt_from(change)).collect();
            let is_changed = |path: &Aabb| changes.iter().any(|change| change.overlaps(path));
            self.trials.retain(|_, trial| !trial.outcome.paths.iter().any(is_changed));
            self.rides.clear();
        }
        if is_reshaped || floors.iter().any(|it| it.overlaps(&region)) {
            self.is_done = false;
            self.list.clear();
            self.tight.clear();
        }
    }

    pub fn include(&mut self, region: Aabb) {
        self.region = Some(self.region.map_or(region, |known| known.union(region)));
    }
}

/// A floor whose links are being found.
pub(super) struct Origin {
    pub id: FloorId,
    pub floor: Floor,
    /// The floors that can be walked to for free, this one first.
    pub runway: Vec<Floor>,
    aids: Aids,
    ids: Vec<FloorId>,
    links: Vec<Link>,
}

impl Nav<'_> {
    /// Makes sure that a floor's links are known.
    #[inline]
    pub(super) fn link(&mut self, id: FloorId) -> Result<(), Halt> {
        if self.graph.nodes[id].links.is_done { Ok(()) } else { self.find_links(id) }
    }

    fn find_links(&mut self, id: FloorId) -> Result<(), Halt> {
        self.graph.budget.require()?;
        self.graph.nodes[id].links.trials.values_mut().for_each(|trial| trial.is_used = false);
        let mut origin = self.origin(id)?;
        for sign in [-1.0, 1.0] {
            if let Some(to) = self.beyond(id, sign)? {
                let end = Place { platform: None, at: origin.floor.end(sign).0 };
                origin.links.push(Link {
                    to,
                    from: end.at.x,
                    end,
                    seconds: 0.0,
                    cost: 0.0,
                    maneuver: None,
                });
            }
        }
        let region = match origin.floor.platform {
            Some(key) => self.ride(&origin, key)?,
            None => self.explore(&mut origin)?,
        };
        let looked_at = origin.runway.iter().fold(region, |all, floor| all.union(floor.bounds));
        let looked_at = self.surveyed_region(looked_at);
        self.graph.nodes[id].links.include(looked_at);
        let targets = self.targets(&origin, region)?;
        for &target in &targets {
            if !self.is_linked(&origin, target)? {
                self.aim_at(&mut origin, target)?;
            }
        }
        self.graph.budget.spend(targets.len() * PROPOSAL_STEPS);
        let links = &mut self.graph.nodes[id].links;
        links.trials.retain(|_, trial| trial.is_used);
        origin.links.shrink_to_fit();
        (links.list, links.is_done) = (origin.links, true);
        Ok(())
    }

    pub(super) fn origin(&mut self, id: FloorId) -> Result<Origin, Halt> {
        let (floor, mut ids) = (self.graph.floor(id).clone(), vec![id]);
        let range = self.range(floor.bounds, 0.0);
        for sign in [-1.0, 1.0] {
            let mut last = id;
            while self.graph.floor(last).end(sign).0.x * sign < range.extent(DVec2::X * sign)
                && let Some(next) = self.beyond(last, sign)?
                && !ids.contains(&next)
                && self.graph.floor(next).is_costly == floor.is_costly
            {
                ids.push(next);
                last = next;
            }
        }
        let runway = ids.iter().map(|&id| self.graph.floor(id).clone()).collect();
        let mut aids = Aids::default();
        if floor.platform.is_none() {
            self.cover_in_turns(self.graph.axes.bodies_in(range))?;
            aids = self.graph.aids(&floor, range);
        }
        Ok(Origin { id, floor, runway, aids, ids, links: Vec::new() })
    }

    /// All that a jump from `from` might land on, down to `depth` or at least two jumps' height.
    pub(super) fn range(&self, from: Aabb, depth: f64) -> Aabb {
        let walker = &self.graph.walker;
        let (full, tricks) = (walker.profile.jump_height, walker.all_tricks());
        let depth = depth.max(2.0 * full).min(limits::NAV_FALL);
        let (height, width) = (walker.highest(full, tricks), walker.farthest(full, -depth, tricks));
        Aabb {
            min: from.min - DVec2::new(width, height + walker.feelers()),
            max: from.max + DVec2::new(width, depth),
        }
    }

    pub(super) fn departure<'a>(&'a self, origin: &'a Origin) -> Departure<'a> {
        let Origin { floor, runway, aids, .. } = origin;
        Departure { walker: &self.graph.walker, axes: &self.graph.axes, floor, runway, aids }
    }

    /// Plays the maneuvers that have no aim. Returns the region in which to look for targets.
    fn explore(&mut self, origin: &mut Origin) -> Result<Aabb, Halt> {
        let mut seen = origin.floor.bounds;
        for plan in self.departure(origin).explorations() {
            seen = seen.union(self.attempt(origin, &plan)?.0.path());
        }
        let Aabb { min, max } = origin.floor.bounds;
        let mut region = self.range(origin.floor.bounds, seen.max.y - max.y + NEAR);
        if origin.aids.extend_range() {
            region = region.union(self.range(seen, 0.0));
        } else if self.graph.walker.profile.wall.jump_enabled {
            let climbed = self.range(Aabb { min: min.min(seen.min), max: max.max(seen.min) }, 0.0);
            region.min.y = climbed.min.y;
        }
        Ok(region)
    }

    /// The nearest still floors, and then every floor of a platform that comes near.
    fn targets(&mut self, origin: &Origin, region: Aabb) -> Result<Vec<FloorId>, Halt> {
        let mut targets = self.floors_in(region)?;
        targets.retain(|id| !origin.ids.contains(id));
        if origin.floor.platform.is_none() {
            let walker = &self.graph.walker;
            let (full, tricks) = (walker.profile.jump_height, walker.all_tricks());
            let from = origin.floor.bounds;
            targets.retain(|&id| {
                let to = self.graph.floor(id).bounds;
                let height = (from.min.y - to.max.y).min(0.0);
                origin.aids.extend_range()
                    || gap_between(from, to).x <= walker.farthest(full, height, tricks)
            });
            // A fall costs less than a jump of the same length.
            let distance = |&id: &FloorId| {
                let to = self.graph.floor(id).bounds;
                let weight = DVec2::new(1.0, if to.min.y > from.max.y { 0.5 } else { 1.0 });
                (gap_between(from, to) * weight).length()
            };
            targets.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
            targets.truncate(MOST_TARGETS);
        }
        for key in self.platforms_in(self.graph.axes.bodies_in(region)) {
            targets.extend(self.deck(key)?.into_iter().filter(|&id| id != origin.id));
        }
        Ok(targets)
    }

    /// Whether a link already ends on `target`, or across one of its seams.
    fn is_linked(&mut self, origin: &Origin, target: FloorId) -> Result<bool, Halt> {
        let ends_on =
            |id: FloorId| origin.links.iter().any(|it| it.to == id && it.maneuver.is_some());
        if ends_on(target) {
            return Ok(true);
        }
        for sign in [-1.0, 1.0] {
            let next = self.beyond(target, sign)?;
            if next.is_some_and(|next| ends_on(next) && !self.graph.floor(next).is_costly) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn aim_at(&mut self, origin: &mut Origin, target: FloorId) -> Result<(), Halt> {
        let floor = self.graph.floor(target).clone();
        for plan in self.proposals(origin, &floor) {
            if self.attempt(origin, &plan)?.1 && self.is_linked(origin, target)? {
                break;
            }
        }
        Ok(())
    }

    /// Plays a maneuver unless it is remembered, and links the floor that it ends on. Returns whether
    /// there is one.
    fn attempt(&mut self, origin: &mut Origin, plan: &Maneuver) -> Result<(Outcome, bool), Halt> {
        let digest = plan.digest();
        let outcome = match self.graph.nodes[origin.id].links.trials.get_mut(&digest) {
            Some(trial) => {
                trial.is_used = true;
                trial.outcome
            }
            None => {
                self.graph.budget.require()?;
                let outcome = self.prove(origin.id, plan, &mut |_| {})?;
                let region =
                    self.graph.axes.bodies_in(outcome.path()).grown(self.graph.walker.feelers());
                let links = &mut self.graph.nodes[origin.id].links;
                links.include(region);
                links.trials.insert(digest, Tried { outcome, is_used: true });
                outcome
            }
        };
        let Some(end) = outcome.end else { return Ok((outcome, false)) };
        let Some(to) = self.locate(end)?.filter(|to| !origin.ids.contains(to)) else {
            return Ok((outcome, false));
        };
        let Outcome { seconds, cost, .. } = outcome;
        let (from, cost) = (plan.start.at.x, cost + EFFORT);
        let link = Link { to, from, end, seconds, cost, maneuver: Some(*plan) };
        let is_alike =
            |it: &&mut Link| it.to == to && it.maneuver.is_some() && (it.from - from).abs() < APART;
        match origin.links.iter_mut().find(is_alike) {
            Some(known) if cost < known.cost - EFFORT => *known = link,
            Some(_) => {}
            None => origin.links.push(link),
        }
        Ok((outcome, true))
    }
}

/// How far apart two boxes are along each axis.
pub(super) fn gap_between(a: Aabb, b: Aabb) -> DVec2 {
    (a.min - b.max).max(b.min - a.max).max(DVec2::ZERO)
}
