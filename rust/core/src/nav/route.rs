//! An agent's route: choosing one, keeping it while it holds, and drawing it.

use std::collections::VecDeque;

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::floor::{End, FloorId, Place};
use super::graph::{Halt, Nav};
use super::maneuver::Maneuver;
use super::propose::MARGIN;
use super::search::Leg;

/// Seconds after which a route that ends short of its target is searched for again.
const RETRY: f64 = 0.5;

/// A target that has moved by less than this share of its distance can wait for a new route.
const DRIFT: f64 = 0.35;

/// How many legs a body may be ahead of its route, as on stairs.
const MOST_SKIPPED: usize = 4;

/// A target, with the floor that it stands for.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Goal {
    pub point: DVec2,
    pub place: Option<Place>,
}

impl Goal {
    /// Jumping on the spot does not move a goal.
    pub fn spot(&self) -> DVec2 {
        self.place.map_or(self.point, |place| place.at)
    }
}

/// It names no floor, so it outlasts edits and fits in a snapshot.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Itinerary {
    pub legs: VecDeque<Leg>,
    pub end: Place,
    pub arrives: bool,
    /// What it was made for.
    pub goal: Goal,
    pub age: f64,
}

impl Itinerary {
    /// The next place to walk to.
    pub fn waypoint(&self) -> Place {
        self.legs.front().map_or(self.end, |leg| leg.maneuver.start)
    }

    pub fn is_for(&self, goal: &Goal) -> bool {
        self.goal.place == goal.place && self.goal.spot() == goal.spot()
    }
}

impl Nav<'_> {
    pub(super) fn goal_at(&mut self, world: DVec2) -> Result<Goal, Halt> {
        Ok(Goal { point: self.graph.axes.local(world), place: self.place_below(world)? })
    }

    /// Drops the legs that are behind a body on the floor `here`. Returns whether it is on the route.
    pub(super) fn catch_up(&mut self, route: &mut Itinerary, here: FloorId) -> Result<bool, Halt> {
        for skipped in 0..=route.legs.len().min(MOST_SKIPPED) {
            let next = route.legs.get(skipped).map_or(route.end, |leg| leg.maneuver.start);
            if self.walk(here, next)?.is_some() {
                route.legs.drain(..skipped);
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether a route that a body is on still serves.
    pub(super) fn still_serves(&self, route: &Itinerary, goal: &Goal, feet: DVec2) -> bool {
        if route.is_for(goal) {
            return route.arrives || route.age < RETRY;
        }
        let moved = route.goal.spot().distance(goal.spot());
        !route.legs.is_empty() && moved < DRIFT * feet.distance(goal.spot())
    }

    /// The route of no legs, if the goal can be walked to for free.
    pub(super) fn direct(&mut self, here: FloorId, goal: Goal) -> Result<Option<Itinerary>, Halt> {
        let Some(place) = goal.place else { return Ok(None) };
        let Some(floor) = self.locate(place)? else { return Ok(None) };
        let is_direct = floor == here || self.walk(here, place)? == Some(false);
        let end = self.end_on(floor, &goal);
        Ok(is_direct.then(|| Itinerary {
            legs: VecDeque::new(),
            end,
            arrives: true,
            goal,
            age: 0.0,
        }))
    }

    pub(super) fn plan(
        &mut self,
        (here, place): (FloorId, Place),
        goal: Goal,
        shunned: &[Maneuver],
    ) -> Result<Itinerary, Halt> {
        let from = self.stop_now(here, place);
        let route = self.route(from, goal.place, goal.spot(), shunned)?;
        let mut last = route.last;
        // The search knows only roughly where the goal is, so the floor across a seam may be nearer.
        let sign = (goal.spot().x - self.graph.floor(last).bounds.center().x).signum();
        if !route.arrives
            && let Some(next) = self.beyond(last, sign)?
        {
            let [here, there] = [last, next].map(|id| self.graph.floor(id).distance(goal.spot()));
            last = if there < here { next } else { last };
        }
        let (legs, end) = (route.legs.iter().copied().collect(), self.end_on(last, &goal));
        Ok(Itinerary { legs, end, arrives: route.arrives, goal, age: 0.0 })
    }

    fn end_on(&self, id: FloorId, goal: &Goal) -> Place {
        let floor = self.graph.floor(id);
        // Short of the goal, it stands well back from an edge.
        let is_there =
            goal.place.is_some_and(|it| it.platform == floor.platform && floor.gap(it.at) < MARGIN);
        let inset = if is_there { MARGIN / 2.0 } else { self.graph.axes.half_width };
        let x = goal.spot().x;
        let is_wall = floor.end(x - floor.bounds.center().x).1 != End::Edge;
        floor.place(floor.clamp(x, if is_wall { 0.0 } else { inset }))
    }

    /// The line that the feet follow along some legs and on to `end`, in the world. A platform is
    /// drawn where it is when the leg was proved.
    pub(super) fn trace(
        &mut self,
        from: Place,
        legs: &[Leg],
        end: Place,
    ) -> Result<Vec<DVec2>, Halt> {
        let (mut line, mut from) = (Vec::new(), from);
        for leg in legs {
            self.trace_walk(from, leg.maneuver.start, &mut line)?;
            if let Some(floor) = self.locate(leg.maneuver.start)? {
                self.prove(floor, &leg.maneuver, &mut |feet| line.push(feet))?;
            }
            from = leg.end;
        }
        self.trace_walk(from, end, &mut line)?;
        line.push(end.at + self.shift_now(end.platform));
        line.dedup();
        Ok(line.into_iter().map(|point| self.graph.axes.world(point)).collect())
    }

    fn trace_walk(&mut self, from: Place, to: Place, line: &mut Vec<DVec2>) -> Result<(), Halt> {
        let sign = (to.at.x - from.at.x).signum();
        let mut next = if from.platform.is_none() { self.locate(from)? } else { None };
        let mut x = from.at.x;
        while let Some(id) = next.take() {
            let floor = self.graph.floor(id);
            let mut points = floor.points.clone();
            points.retain(|point| (point.x - x) * sign > 0.0 && (to.at.x - point.x) * sign > 0.0);
            points.sort_by(|a, b| (a.x * sign).total_cmp(&(b.x * sign)));
            line.push(floor.point(x));
            line.extend(points);
            let end = floor.end(sign).0.x;
            if (to.at.x - end) * sign > 0.0 && (end - x) * sign >= 0.0 {
                x = end + sign * MARGIN / 2.0;
                next = self.beyond(id, sign)?;
            }
        }
        Ok(())
    }
}
