//! What an agent remembers, and what can be asked of it.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::flight::Flight;
use super::floor::Place;
use super::graph::{Nav, unless_waiting};
use super::maneuver::Maneuver;
use super::route::{Goal, Itinerary};
use super::search::Leg;
use super::turn::Turn;
use super::walker::Walker;
use crate::body::Tick;
use crate::error::{Error, require_amount, require_position, require_time_step};
use crate::limits;
use crate::motor::{Input, Player};

/// A target that moves farther than this at once, in pixels, is a new one, and is signalled anew.
const SAME_TARGET: f64 = 32.0;

/// An agent shuns maneuvers that failed it, and remembers this many.
pub(super) const MOST_SHUNNED: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Reached,
    /// It is as near as it can get to a target that it cannot reach.
    Unreachable,
}

/// What an agent does in a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Steering {
    pub input: Input,
    pub event: Option<Event>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Status {
    #[default]
    Idle,
    Going,
    Reached,
    Stranded,
}

/// A maneuver under way.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Attempt {
    pub(super) leg: Leg,
    pub(super) flight: Flight,
    /// It is the route's first leg, and not a way round some trouble.
    pub(super) is_on_route: bool,
    /// Where the feet should be at the next tick.
    pub(super) expected: DVec2,
}

/// All that an agent remembers. It names no floor of a graph, so it can be saved and put back.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Agent {
    /// A target this near along its floor, in pixels, is reached. It is not in a snapshot.
    #[serde(skip, default = "usual_distance")]
    pub desired_distance: f64,
    pub(super) target: Option<DVec2>,
    /// The target of the last tick, even if it has been reached.
    pub(super) last_target: Option<DVec2>,
    /// `None` until the target's floor has been looked for.
    pub(super) goal: Option<Goal>,
    pub(super) status: Status,
    /// What was last signalled, which is not signalled again until the agent has been under way.
    pub(super) told: Status,
    pub(super) route: Option<Itinerary>,
    pub(super) attempt: Option<Attempt>,
    pub(super) last_floor: Option<Place>,
    pub(super) shunned: Vec<Maneuver>,
    /// Seconds until the next rehearsal.
    pub(super) pause: f64,
    /// Seconds spent at the start of a maneuver whose rehearsals fail.
    pub(super) waited: f64,
    /// Seconds spent walking into a wall.
    pub(super) blocked: f64,
}

fn usual_distance() -> f64 {
    4.0
}

impl Default for Agent {
    fn default() -> Self {
        Self {
            desired_distance: usual_distance(),
            target: None,
            last_target: None,
            goal: None,
            status: Status::Idle,
            told: Status::Idle,
            route: None,
            attempt: None,
            last_floor: None,
            shunned: Vec::new(),
            pause: 0.0,
            waited: 0.0,
            blocked: 0.0,
        }
    }
}

impl Agent {
    /// Sends it to the floor at or below a point. It may be called on every tick.
    pub fn set_target(&mut self, point: DVec2) -> Result<(), Error> {
        require_position(point)?;
        let last = self.last_target.replace(point);
        if last.is_none_or(|last| last.distance(point) > SAME_TARGET) {
            self.told = Status::Idle;
        }
        self.target = Some(point);
        if last != Some(point) {
            (self.goal, self.status) = (None, Status::Going);
        }
        Ok(())
    }

    /// Sets off again if it had reached its target, and the body has since been teleported sideways.
    pub fn notice(&mut self, walker: &Walker, position: DVec2) {
        let aside =
            self.target.map_or(0.0, |it| (it - position).perp_dot(walker.settings.up_vector()));
        if self.has_reached() && aside.abs() > self.desired_distance + SAME_TARGET {
            self.status = Status::Going;
        }
    }

    /// All that [`Agent::steer`] does in a tick with no target.
    pub fn idle(&mut self) {
        self.last_target = self.target;
    }

    /// Forgets the target and the route.
    pub fn stop(&mut self) {
        *self = Self { desired_distance: self.desired_distance, ..Self::default() };
    }

    /// Forgets the route and keeps the target, for a body that goes into another level.
    pub fn forget_route(&mut self) {
        (self.goal, self.route, self.attempt, self.last_floor) = (None, None, None, None);
        self.shunned.clear();
    }

    /// `None` once it has come to rest at its target. One that it cannot reach, it keeps.
    pub fn target(&self) -> Option<DVec2> {
        self.target
    }

    /// Whether it has no target, has reached it, or is as near as it can get.
    pub fn is_finished(&self) -> bool {
        self.status != Status::Going
    }

    pub fn has_reached(&self) -> bool {
        self.status == Status::Reached
    }

    /// Whether its route ends at its target, if it has a route for that target.
    pub fn will_arrive(&self) -> Option<bool> {
        let route = self.route.as_ref()?;
        self.goal.filter(|goal| route.is_for(goal)).map(|_| route.arrives)
    }

    /// The controls for a tick of `delta` seconds. After an error it has no target.
    pub fn steer(&mut self, nav: &mut Nav, player: &Player, delta: f64) -> Result<Steering, Error> {
        let input = self.try_steer(nav, player, delta).inspect_err(|_| self.stop())?;
        let event = match self.status {
            _ if self.status == self.told => None,
            Status::Reached => Some(Event::Reached),
            Status::Stranded => Some(Event::Unreachable),
            Status::Idle | Status::Going => None,
        };
        if event.is_some() {
            self.told = self.status;
        }
        Ok(Steering { input, event })
    }

    fn try_steer(&mut self, nav: &mut Nav, player: &Player, delta: f64) -> Result<Input, Error> {
        require_time_step(delta)?;
        require_amount("desired_distance", self.desired_distance)?;
        player.body.check(Tick::new(delta))?;
        if self.target.is_none() || delta == 0.0 {
            self.idle();
            return Ok(Input::default());
        }
        self.pause = (self.pause - delta).max(0.0);
        self.route.iter_mut().for_each(|route| route.age += delta);
        let feet = nav.graph.axes.feet_of(&player.body.state);
        let mut turn = Turn { agent: self, nav, player, delta, feet };
        match unless_waiting(turn.steer())? {
            Some(input) => Ok(input),
            None => Ok(turn.mark_time()),
        }
    }

    /// Whether a body could get to the floor at or below a point. It reads the level again, and
    /// finishes the search whatever the budget.
    pub fn can_reach(&self, nav: &mut Nav, player: &Player, point: DVec2) -> Result<bool, Error> {
        require_position(point)?;
        player.body.check(Tick::new(0.0))?;
        nav.refresh()?;
        nav.finish(|nav| {
            let goal = nav.goal_at(point)?;
            let Some(place) = goal.place else { return Ok(false) };
            let landing = self.attempt.map(|attempt| attempt.leg.end);
            let from = match landing.map_or(Ok(None), |end| nav.locate(end))?.zip(landing) {
                Some((floor, end)) => Some(nav.stop_now(floor, end)),
                None => nav.first_stop(player)?,
            };
            let Some(from) = from else { return Ok(false) };
            Ok(nav.walk(from.floor, place)?.is_some()
                || nav.route(from, goal.place, goal.spot(), &[])?.arrives)
        })
    }

    /// The line that the feet will follow, in the world's coordinates.
    pub fn trace(&self, nav: &mut Nav, player: &Player) -> Result<Vec<DVec2>, Error> {
        let Some(route) = &self.route else { return Ok(Vec::new()) };
        let (legs, spent) = (Vec::from(route.legs.clone()), nav.graph.budget.spent);
        let feet = Place { platform: None, at: nav.graph.axes.feet_of(&player.body.state) };
        let from = if self.attempt.is_some() { route.waypoint() } else { feet };
        let line = nav.finish(|nav| nav.trace(from, &legs, route.end));
        nav.graph.budget.spent = spent;
        line
    }

    /// Whether every number is one that steering could have left.
    pub(crate) fn is_possible(&self) -> bool {
        let mut numbers = vec![self.pause, self.waited, self.blocked];
        let mut places: Vec<_> = self.last_floor.into_iter().collect();
        let mut points: Vec<_> = self.target.into_iter().chain(self.last_target).collect();
        let (mut legs, mut goals) = (Vec::new(), Vec::from_iter(self.goal));
        if let Some(route) = &self.route {
            legs.extend(&route.legs);
            goals.push(route.goal);
            places.push(route.end);
            numbers.push(route.age);
        }
        if let Some(attempt) = &self.attempt {
            legs.push(attempt.leg);
            points.push(attempt.expected);
            numbers.extend(attempt.flight.numbers());
        }
        places.extend(legs.iter().map(|leg| leg.end).chain(goals.iter().filter_map(|it| it.place)));
        points.extend(places.iter().map(|it| it.at).chain(goals.iter().map(|it| it.point)));
        let maneuvers = legs.iter().map(|leg| &leg.maneuver).chain(&self.shunned);
        numbers.extend(maneuvers.flat_map(Maneuver::numbers));
        numbers.extend(points.iter().flat_map(DVec2::to_array));
        self.shunned.len() <= MOST_SHUNNED
            && self.target.is_none_or(|target| require_position(target).is_ok())
            && numbers.iter().all(|number| number.abs() <= 100.0 * limits::COORDINATE)
    }
}
