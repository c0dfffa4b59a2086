//! Turning a route into controls, one tick at a time.
//!
//! An agent rehearses each maneuver from where it really is, and goes as soon as that works, which is
//! mostly at a run. Otherwise it comes to rest at the start, which is where the link was proved from.

use glam::DVec2;

use super::agent::{Agent, Attempt, MOST_SHUNNED, Status};
use super::flight::{Flight, Phase};
use super::floor::{FloorId, Place};
use super::graph::{Halt, Nav, unless_waiting};
use super::maneuver::{Launch, Maneuver};
use super::route::{Goal, Itinerary};
use super::search::Leg;
use super::sight::{REST, Sight};
use crate::geometry::Aabb;
use crate::limits;
use crate::motor::{Activity, Input, Player};

/// Seconds between two rehearsals of a maneuver that has not worked yet.
const REHEARSAL_INTERVAL: f64 = 0.045;

/// The same for finding a way back to a floor.
const RESCUE_INTERVAL: f64 = 0.12;

/// Seconds at the start of a maneuver that does not work, after which another route is taken.
const PATIENCE: f64 = 0.75;

/// The same in round trips of a platform that is near.
const TRIPS: f64 = 2.5;

/// Seconds of walking without moving, after which it tries to jump what is in the way.
const BLOCKED: f64 = 0.3;

/// One that heads left waits this many times as long, so that two that meet do not jump together.
const GIVE_WAY: f64 = 3.0;

/// An agent has the level kept fresh as far as it goes in this many seconds.
const LOOKAHEAD: f64 = 0.4;

/// A body this far from where it was expected has been disturbed.
const OFF_COURSE: f64 = 0.5;

/// One tick's work.
pub(super) struct Turn<'a, 'b> {
    pub agent: &'a mut Agent,
    pub nav: &'a mut Nav<'b>,
    pub player: &'a Player,
    pub delta: f64,
    pub feet: DVec2,
}

impl Turn<'_, '_> {
    fn sight(&self) -> Sight<'_> {
        self.nav.graph.sight_as(self.nav.present_walker(), self.player, self.delta)
    }

    fn is_standing(&self) -> bool {
        self.player.body.state.is_on_floor() && self.player.body.state.past_edge.is_none()
    }

    fn is_carried(&self) -> bool {
        self.is_standing() && self.player.body.state.platform_velocity() != DVec2::ZERO
    }

    pub fn steer(&mut self) -> Result<Input, Halt> {
        let axes = self.nav.graph.axes;
        let ahead = axes.local(self.player.body.state.velocity) * LOOKAHEAD;
        let way = axes.body_at(self.feet).swept(ahead.clamp_length_max(limits::NAV_BODY));
        self.nav.keep_fresh(way.grown(1.0));
        if let Some(input) = self.go_on()? {
            return Ok(input);
        }
        let Some((floor, place)) = self.nav.footing(self.player)? else { return self.find_floor() };
        self.agent.last_floor = Some(place);
        let goal = self.choose_route(floor, place)?;
        match self.agent.route.as_ref().and_then(|route| route.legs.front()) {
            Some(&leg) => self.approach(leg, place),
            None => self.arrive(goal, place),
        }
    }

    /// What to do while a search is waiting for its budget.
    pub fn mark_time(&mut self) -> Input {
        let next = self.agent.route.as_ref().map(Itinerary::waypoint);
        match next.or(self.agent.last_floor) {
            Some(place) if !self.player.body.state.is_on_floor() => self.steer_to(place),
            _ => self.hold(),
        }
    }

    /// Stays where it is, against a belt too. A floor that the graph does not know, it rides.
    fn hold(&self) -> Input {
        let (sight, is_riding) =
            (self.sight(), self.agent.last_floor.is_none_or(|it| it.platform.is_some()));
        sight.walk(sight.steer_by(0.0, sight.drift(is_riding)))
    }

    fn steer_to(&mut self, place: Place) -> Input {
        let distance = (place.at + self.nav.shift_now(place.platform) - self.feet).x;
        let sight = self.sight();
        sight.walk(sight.steer_by(distance, sight.drift(place.platform.is_some())))
    }

    /// The next controls of the maneuver under way, unless that is over or has gone wrong.
    fn go_on(&mut self) -> Result<Option<Input>, Halt> {
        let Some(attempt) = self.agent.attempt else { return Ok(None) };
        // The floor that it was about to leave has begun to move, and may be going its way.
        if self.nav.graph.watch.has_changed
            && self.is_carried()
            && self.nav.footing(self.player)?.is_none()
        {
            (self.agent.attempt, self.agent.pause) = (None, 0.0);
            return Ok(None);
        }
        let Attempt { leg, flight, .. } = attempt;
        let has_left = flight.phase == Phase::Air
            || flight.phase == Phase::Landed
            || (flight.phase == Phase::Leaving
                && leg.maneuver.launch == Launch::Walk
                && attempt.is_on_route
                && !self.sight().is(Activity::Crouch));
        let footing =
            if has_left { unless_waiting(self.nav.footing(self.player))?.flatten() } else { None };
        let has_landed = match footing.filter(|_| self.sight().velocity.y >= -REST) {
            Some((floor, _)) => unless_waiting(self.nav.walk(floor, leg.end))?.flatten().is_some(),
            None => false,
        };
        let is_in_doubt = self.feet.distance(attempt.expected) > OFF_COURSE
            || self.nav.graph.watch.has_changed
            || self.nav.changed.is_some();
        let is_lost = !has_landed
            && is_in_doubt
            && self.nav.graph.rehearsals.require().is_ok()
            && unless_waiting(self.nav.leads_to(self.player, &leg, flight, self.delta))?
                == Some(false);
        self.agent.attempt = None;
        if has_landed && attempt.is_on_route {
            self.agent.route.iter_mut().for_each(|route| _ = route.legs.pop_front());
        }
        if has_landed || is_lost || flight.age > limits::NAV_FLIGHT {
            self.agent.pause = 0.0;
            if is_lost && !self.player.body.state.is_on_floor() {
                return self.rescue(&[leg.end]);
            }
            return Ok(None);
        }
        self.fly(attempt)
    }

    fn fly(&mut self, mut attempt: Attempt) -> Result<Option<Input>, Halt> {
        let plan = attempt.leg.maneuver;
        let shifts = [plan.start, plan.aim].map(|place| self.nav.shift_now(place.platform));
        let Some(input) = attempt.flight.control(&plan, &self.sight(), shifts) else {
            return Ok(None);
        };
        attempt.expected = self.nav.predict(self.player, &input, self.delta)?;
        self.agent.attempt = Some(attempt);
        Ok(Some(input))
    }

    fn begin(&mut self, leg: Leg, is_on_route: bool) -> Result<Option<Input>, Halt> {
        (self.agent.waited, self.agent.blocked) = (0.0, 0.0);
        self.fly(Attempt { leg, flight: Flight::default(), is_on_route, expected: self.feet })
    }

    /// Begins a maneuver, if it is time to rehearse it and that works.
    fn try_leg(&mut self, leg: Leg, is_on_route: bool) -> Result<Option<Input>, Halt> {
        if self.agent.pause > 0.0 || self.nav.graph.rehearsals.require().is_err() {
            return Ok(None);
        }
        let works =
            unless_waiting(self.nav.leads_to(self.player, &leg, Flight::default(), self.delta))?;
        self.agent.pause = REHEARSAL_INTERVAL;
        if works == Some(true) { self.begin(leg, is_on_route) } else { Ok(None) }
    }

    fn rescue(&mut self, first_wishes: &[Place]) -> Result<Option<Input>, Halt> {
        let next = self.agent.route.as_ref().map(Itinerary::waypoint);
        let wishes: Vec<_> =
            first_wishes.iter().copied().chain(next).chain(self.agent.last_floor).collect();
        let leg = self.nav.way_back(self.player, &wishes, self.delta)?;
        self.agent.pause = RESCUE_INTERVAL;
        leg.map_or(Ok(None), |leg| self.begin(leg, false))
    }

    /// It is in the air, or on something that the graph does not know.
    fn find_floor(&mut self) -> Result<Input, Halt> {
        if self.agent.pause == 0.0 {
            let is_standing = self.is_standing();
            if is_standing {
                self.nav.look_again(self.nav.graph.axes.body_at(self.feet).grown(1.0))?;
            }
            if is_standing && self.nav.footing(self.player)?.is_some() {
                return Ok(self.hold());
            } else if self.is_carried() {
                return self.ride();
            } else if let Some(input) = self.rescue(&[])? {
                return Ok(input);
            } else if is_standing {
                (self.agent.status, self.agent.last_floor) = (Status::Stranded, None);
            }
        }
        Ok(self.mark_time())
    }

    /// What carries it may bring it nearer, so it gets off only where there is a way on.
    fn ride(&mut self) -> Result<Input, Halt> {
        (self.agent.route, self.agent.last_floor) = (None, None);
        self.agent.status = Status::Going;
        let leg =
            self.nav.way_on(self.player, self.agent.target.unwrap_or_default(), self.delta)?;
        self.agent.pause = RESCUE_INTERVAL;
        let input = leg.map_or(Ok(None), |leg| self.begin(leg, false))?;
        Ok(input.unwrap_or_else(|| self.hold()))
    }

    /// Leaves the agent with a route that can be followed from here. Returns the goal, if that is known.
    fn choose_route(&mut self, here: FloorId, place: Place) -> Result<Option<Goal>, Halt> {
        let (agent, nav) = (&mut *self.agent, &mut *self.nav);
        if let Some(route) = &mut agent.route
            && !nav.catch_up(route, here)?
        {
            (agent.route, agent.waited) = (None, 0.0);
        }
        match unless_waiting(self.update_route(here, place))? {
            None if self.agent.route.is_none() => Err(Halt::Budget),
            _ => Ok(self.agent.goal),
        }
    }

    fn update_route(&mut self, here: FloorId, place: Place) -> Result<(), Halt> {
        let (agent, nav) = (&mut *self.agent, &mut *self.nav);
        let target = agent.target.unwrap_or_default();
        let mut goal = agent.goal.map_or_else(|| nav.goal_at(target), Ok)?;
        agent.goal = Some(goal);
        let route = agent.route.as_ref();
        if route
            .is_some_and(|route| route.is_for(&goal) && nav.still_serves(route, &goal, self.feet))
        {
            return Ok(());
        } else if route.is_none_or(|route| route.is_for(&goal))
            && goal.place.is_none_or(|place| place.platform.is_none())
        {
            // The level may have changed under the target.
            goal = nav.goal_at(target)?;
            agent.goal = Some(goal);
        }
        if let Some(route) = nav.direct(here, goal)? {
            agent.route = Some(route);
        } else if !route.is_some_and(|route| nav.still_serves(route, &goal, self.feet)) {
            let route = nav.plan((here, place), goal, &agent.shunned)?;
            if !route.arrives && route.legs.is_empty() {
                agent.shunned.clear();
            }
            agent.route = Some(route);
        }
        Ok(())
    }

    fn approach(&mut self, leg: Leg, place: Place) -> Result<Input, Halt> {
        (self.agent.status, self.agent.told) = (Status::Going, Status::Going);
        let (plan, walker) = (leg.maneuver, self.nav.present_walker());
        let near = (plan.takeoff - plan.start.at.x).abs() + 3.0 * walker.pace() * self.delta;
        if (place.at.x - plan.takeoff).abs() > near + walker.run_up() {
            return self.walk_to(plan.start, place);
        } else if let Some(input) = self.try_leg(leg, true)? {
            return Ok(input);
        }
        let has_rehearsed = self.agent.pause == REHEARSAL_INTERVAL;
        if has_rehearsed && (place.at.x - plan.start.at.x).abs() < 1.0 {
            self.agent.waited += REHEARSAL_INTERVAL.max(self.delta);
        }
        if self.agent.waited > PATIENCE && self.agent.waited > self.patience(&plan) {
            let ends =
                Aabb::of_points(&[self.feet, leg.end.at + self.nav.shift_now(leg.end.platform)]);
            self.nav.look_again(self.nav.range(ends, 0.0))?;
            if self.agent.shunned.len() == MOST_SHUNNED {
                self.agent.shunned.remove(0);
            }
            self.agent.shunned.push(plan);
            (self.agent.route, self.agent.waited) = (None, 0.0);
        }
        self.walk_to(plan.start, place)
    }

    fn patience(&mut self, plan: &Maneuver) -> f64 {
        let clocks = self.nav.clocks_round(self.player, plan);
        let periods = clocks.iter().filter_map(|&(key, _)| self.nav.graph.terrain.platform(key));
        // Two platforms may need many trips to meet.
        let trips =
            if plan.start.platform.and(plan.aim.platform).is_some() { 8.0 * TRIPS } else { TRIPS };
        let longest = periods.map(|platform| platform.period).fold(0.0, f64::max);
        PATIENCE + trips * longest + self.nav.graph.walker.profile.dash.cooldown
    }

    fn arrive(&mut self, goal: Option<Goal>, place: Place) -> Result<Input, Halt> {
        let Some(route) = &self.agent.route else { return Ok(self.hold()) };
        let (end, arrives) = (route.end, route.arrives);
        let is_current = goal.is_some_and(|goal| route.is_for(&goal));
        let distance = (end.at.x - place.at.x).abs();
        let is_near = distance <= self.agent.desired_distance.max(OFF_COURSE / 2.0);
        if !is_near && !self.is_against_target(end.at.x - place.at.x) {
            self.agent.status = Status::Going;
            // A target that shuffles on the spot is not reached anew on every tick.
            if distance > self.agent.desired_distance + self.nav.graph.axes.half_width {
                self.agent.told = Status::Going;
            }
        } else if is_current {
            if !arrives && self.agent.told != Status::Stranded && self.has_hope()? {
                (self.agent.route, self.agent.goal) = (None, None);
                return Ok(self.hold());
            }
            self.agent.status = if arrives { Status::Reached } else { Status::Stranded };
            let sight = self.sight();
            let drift = sight.drift(place.platform.is_some());
            if arrives && is_near && (sight.velocity.x + drift).abs() < REST {
                let Agent { status, told, last_target, .. } = *self.agent;
                self.agent.stop();
                (self.agent.status, self.agent.told, self.agent.last_target) =
                    (status, told, last_target);
                return Ok(Input::default());
            }
            if distance < OFF_COURSE && sight.velocity.x.abs() < sight.walker.pace() / 50.0 {
                return Ok(self.hold());
            }
        }
        self.walk_to(end, place)
    }

    /// Whether it touches something that stands on its target, such as the character that it chases.
    fn is_against_target(&self, offset: f64) -> bool {
        self.player.body.state.is_on_wall()
            && self.sight().off_wall * offset < 0.0
            && offset.abs() <= self.agent.desired_distance + 3.0 * self.nav.graph.axes.half_width
    }

    /// Before it calls a target unreachable, it reads the level at both ends of the missing way.
    /// Returns whether another search might end differently.
    fn has_hope(&mut self) -> Result<bool, Halt> {
        let Some(route) = &self.agent.route else { return Ok(true) };
        let (version, is_old) = (self.nav.graph.version, route.age > 0.0);
        for end in [self.feet, route.goal.spot()] {
            self.nav.look_again(self.nav.range(Aabb::around(end, DVec2::ZERO), 0.0))?;
        }
        Ok(is_old || self.nav.graph.version != version)
    }

    fn walk_to(&mut self, waypoint: Place, place: Place) -> Result<Input, Halt> {
        let distance = waypoint.at.x - place.at.x;
        if let Some(leg) = self.nav.passage(self.player, place, waypoint) {
            return Ok(self.try_leg(leg, false)?.unwrap_or_else(|| self.hold()));
        }
        let width = 2.0 * self.nav.graph.axes.half_width;
        let is_blocked = self.player.body.state.is_on_wall()
            && distance.abs() > self.agent.desired_distance + 1.5 * width;
        self.agent.blocked = if is_blocked { self.agent.blocked + self.delta } else { 0.0 };
        let patience = if distance < 0.0 { GIVE_WAY * BLOCKED } else { BLOCKED };
        if self.agent.blocked > patience && self.agent.pause == 0.0 {
            // It is a new wall, or something loose that the graph does not know.
            self.nav.look_again(self.nav.graph.axes.body_at(self.feet).grown(width))?;
            let aim = Place {
                at: place.at + DVec2::X * distance.clamp(-8.0 * width, 8.0 * width),
                ..place
            };
            let maneuver = Maneuver { launch: Launch::Jump, ..Maneuver::toward(aim) };
            if let Some(input) = self.try_leg(Leg { maneuver, end: waypoint }, false)? {
                return Ok(input);
            }
            self.agent.blocked = 0.0;
        }
        Ok(self.steer_to(waypoint))
    }
}
