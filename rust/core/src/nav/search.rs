//! A* over the floors, which proves their links as it comes to them.

use std::cell::RefCell;
use std::sync::Arc;

use glam::{DVec2, IVec2};
use pathfinding::directed::astar::astar;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::floor::{FloorId, Place};
use super::graph::{Halt, Nav};
use super::links::Link;
use super::maneuver::Maneuver;
use crate::geometry::Aabb;

/// A search knows where on a floor it is to within this many pixels.
const BUCKET: f64 = 48.0;

/// Costs are counted in these parts of a second.
const UNITS: f64 = 1000.0;

/// Guessing a little too high finds a nearly shortest route with far fewer floors.
const GREED: f64 = 1.25;

/// How far from a search's two ends [barren](super::floor::Floor::is_barren) floors are followed.
pub(super) const BARREN_RANGE: f64 = 1024.0;

/// The cache of routes is emptied when it holds this many.
const MOST_ROUTES: usize = 4096;

/// Looking at this many links takes about as long as one solver step.
const LINKS_PER_STEP: usize = 6;

/// A floor, with a stretch of it or, on a platform, a slot of its trip.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Stop {
    pub floor: FloorId,
    pub part: u16,
}

/// All that a route depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Query {
    from: Stop,
    to: Option<FloorId>,
    /// The target, in buckets.
    point: IVec2,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Leg {
    pub maneuver: Maneuver,
    pub end: Place,
}

/// Between its legs the body walks.
#[derive(Debug)]
pub(super) struct Route {
    pub legs: Vec<Leg>,
    /// The target's floor, or else the nearest to the target.
    pub last: FloorId,
    pub arrives: bool,
}

/// A stop that follows another, the seconds that it costs, and the link that it takes, if any.
pub(super) type Hop<'a> = (Stop, f64, Option<&'a Link>);

/// What a run of A* has met so far.
struct Progress<'a, 'b> {
    nav: &'a mut Nav<'b>,
    floors: Vec<FloorId>,
    seen: FxHashSet<FloorId>,
    links: usize,
    halt: Option<Halt>,
}

impl Nav<'_> {
    pub(super) fn stop_at(&self, floor: FloorId, x: f64, time: f64) -> Stop {
        let own = self.graph.floor(floor);
        let part = match own.platform.map(|key| self.slots(key)) {
            Some((count, length)) => (time / length - 1e-6).ceil().rem_euclid(count as f64),
            None => (own.clamp(x, 0.0) - own.bounds.min.x) / BUCKET,
        };
        Stop { floor, part: part as u16 }
    }

    pub(super) fn feet_at(&self, stop: Stop) -> DVec2 {
        let floor = self.graph.floor(stop.floor);
        match floor.platform {
            Some(key) => {
                let time = f64::from(stop.part) * self.slots(key).1;
                floor.bounds.center() + self.graph.shift(Some(key), time)
            }
            None => floor.point(floor.bounds.min.x + (f64::from(stop.part) + 0.5) * BUCKET),
        }
    }

    fn walking_cost(&self, stop: Stop, x: f64) -> f64 {
        let (floor, walker) = (self.graph.floor(stop.floor), &self.graph.walker);
        let from =
            if floor.platform.is_some() { floor.bounds.center() } else { self.feet_at(stop) };
        (from.x - x).abs() / walker.pace()
            * if floor.is_costly { walker.costly_factor } else { 1.0 }
    }

    /// The floor's links must be known.
    pub(super) fn hops(&self, stop: Stop) -> impl Iterator<Item = Hop<'_>> {
        let node = &self.graph.nodes[stop.floor];
        let rides_on = node.links.rides.get(usize::from(stop.part)) == Some(&true);
        let ride = node.floor.platform.filter(|_| rides_on).map(|key| {
            let (count, length) = self.slots(key);
            (Stop { part: (stop.part + 1) % count as u16, ..stop }, length, None)
        });
        let links = node.links.list.iter().filter_map(move |link| {
            let times = link.maneuver.map_or([0.0; 2], |plan| plan.times);
            let from = node.floor.platform;
            if from.is_some() && self.stop_at(stop.floor, 0.0, times[0]) != stop {
                return None;
            }
            let time = times[usize::from(link.end.platform != from)] + link.seconds;
            let boarded = link.end.platform.filter(|_| link.end.platform != from);
            let wait = boarded.and_then(|key| self.graph.terrain.platform(key));
            let cost = self.walking_cost(stop, link.from) + wait.map_or(0.0, |it| it.period / 2.0);
            // The next stop counts from its middle, and what that leaves out is walked too.
            let next = self.stop_at(link.to, link.end.at.x, time);
            Some((
                next,
                cost + link.cost + self.walking_cost(next, link.end.at.x) / 2.0,
                Some(link),
            ))
        });
        ride.into_iter().chain(links)
    }

    /// The way to `goal`, or to the floor nearest to `point`, with none of the `shunned` maneuvers.
    pub(super) fn route(
        &mut self,
        from: Stop,
        goal: Option<Place>,
        point: DVec2,
        shunned: &[Maneuver],
    ) -> Result<Arc<Route>, Halt> {
        let to = goal.map_or(Ok(None), |goal| self.locate(goal))?;
        let query = Query { from, to, point: (point / BUCKET).floor().as_ivec2() };
        if let Some(route) = self.graph.routes.get(&query).filter(|_| shunned.is_empty()) {
            return Ok(route.clone());
        }
        while let Some(&floor) = self.graph.wanted.front() {
            self.link(floor)?;
            self.graph.wanted.pop_front();
        }
        self.graph.budget.require()?;
        let point = (query.point.as_dvec2() + 0.5) * BUCKET;
        let route = Arc::new(match self.search(from, to, point, shunned)? {
            Ok(route) => route,
            Err(floors) => {
                let is_still = |&id: &FloorId| self.graph.floor(id).platform.is_none();
                let distance = |&id: &FloorId| self.graph.floor(id).distance(point);
                let still = floors.into_iter().filter(is_still);
                let last = still.min_by(|a, b| distance(a).total_cmp(&distance(b)));
                let route = self.search(from, last.or(Some(from.floor)), point, shunned)?;
                let stay = Route { legs: Vec::new(), last: from.floor, arrives: false };
                Route { arrives: false, ..route.unwrap_or(stay) }
            }
        });
        if shunned.is_empty() {
            if self.graph.routes.len() >= MOST_ROUTES {
                self.graph.routes.clear();
            }
            self.graph.routes.insert(query, route.clone());
        }
        Ok(route)
    }

    /// The route to the floor `to`, or else every floor that can be reached.
    fn search(
        &mut self,
        from: Stop,
        to: Option<FloorId>,
        point: DVec2,
        shunned: &[Maneuver],
    ) -> Result<Result<Route, Vec<FloorId>>, Halt> {
        let is_allowed =
            |hop: &Hop| hop.2.and_then(|it| it.maneuver).is_none_or(|it| !shunned.contains(&it));
        let range = Aabb::of_points(&[self.feet_at(from), point]).grown(BARREN_RANGE);
        let profile = &self.graph.walker.profile;
        let per_pixel =
            DVec2::new(1.0 / self.graph.walker.pace(), profile.time_to_apex / profile.jump_height);
        let (floors, seen) = Default::default();
        let progress = RefCell::new(Progress { nav: self, floors, seen, links: 0, halt: None });
        let successors = |stop: &Stop| {
            let progress = &mut *progress.borrow_mut();
            if !progress.enter(stop.floor, range) {
                return Vec::new();
            }
            let hops = progress.nav.hops(*stop).filter(is_allowed);
            let hops: Vec<_> = hops.map(|(next, cost, _)| (next, units(cost))).collect();
            progress.links += hops.len() + 2;
            hops
        };
        let guess = |stop: &Stop| {
            let seconds = (progress.borrow().nav.feet_at(*stop) - point).abs() * per_pixel;
            units(GREED * seconds.max_element())
        };
        let is_over = |stop: &Stop| Some(stop.floor) == to || progress.borrow().has_seen_enough();
        let found = astar(&from, successors, guess, is_over);

        let Progress { floors, links, halt, .. } = progress.into_inner();
        self.graph.budget.spend(links / LINKS_PER_STEP);
        halt.map_or(Ok(()), Err)?;
        let Some((stops, _)) = found else { return Ok(Err(floors)) };
        let legs = stops.windows(2).filter_map(|pair| {
            let hops = self.hops(pair[0]).filter(|hop| hop.0 == pair[1] && is_allowed(hop));
            let link = hops.min_by_key(|hop| units(hop.1))?.2?;
            Some(Leg { maneuver: link.maneuver?, end: link.end })
        });
        Ok(Ok(Route { legs: legs.collect(), last: stops[stops.len() - 1].floor, arrives: true }))
    }
}

impl Progress<'_, '_> {
    /// Returns whether the floor's links are known, and are to be followed.
    fn enter(&mut self, id: FloorId, range: Aabb) -> bool {
        let is_new = self.seen.insert(id);
        self.floors.extend(is_new.then_some(id));
        let floor = self.nav.graph.floor(id);
        if floor.is_barren && !floor.bounds.overlaps(&range) {
            return false;
        }
        let Err(halt) = self.nav.link(id) else { return true };
        self.halt = Some(halt);
        self.nav.graph.wanted.extend(is_new.then_some(id));
        false
    }

    /// A search that has to start again first lists some more floors to prove, so that starting
    /// again stays a small share of the work.
    fn has_seen_enough(&self) -> bool {
        match self.halt {
            Some(Halt::Budget) => self.nav.graph.wanted.len() > self.floors.len() / 16,
            Some(Halt::Fault(_)) => true,
            None => false,
        }
    }
}

fn units(seconds: f64) -> u64 {
    (seconds.min(1e9) * UNITS) as u64
}
