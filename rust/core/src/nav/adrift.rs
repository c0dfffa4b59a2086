//! Getting back to a known floor: after a blow, from a spawn in mid-air, or off something loose.

use glam::DVec2;

use super::flight::Flight;
use super::floor::{FloorId, NEAR, Place};
use super::graph::{Halt, Nav};
use super::maneuver::{FAR, Launch, Maneuver, Tricks, When};
use super::search::{Leg, Stop};
use super::trial::Trial;
use crate::geometry::Aabb;
use crate::motor::{Activity, Player};

/// How many of the nearest floors a body in trouble aims for.
pub(super) const REFUGES: usize = 5;

impl Nav<'_> {
    /// Plays a maneuver from where a body is. Returns the floor that it ends on, with the place.
    pub(super) fn landing(
        &mut self,
        player: &Player,
        trial: Trial,
    ) -> Result<Option<(FloorId, Place)>, Halt> {
        let Some(end) = self.rehearse(player, trial, &mut |_| {})?.end else {
            return Ok(None);
        };
        Ok(self.locate(end)?.map(|floor| (floor, end)))
    }

    /// Whether a maneuver ends where its leg's end can be walked to.
    pub(super) fn leads_to(
        &mut self,
        player: &Player,
        leg: &Leg,
        flight: Flight,
        delta: f64,
    ) -> Result<bool, Halt> {
        let end_y = (leg.end.at + self.shift_now(leg.end.platform)).y;
        match self.landing(player, Trial { plan: &leg.maneuver, flight, delta, end_y })? {
            Some((floor, _)) => Ok(self.walk(floor, leg.end)?.is_some()),
            None => Ok(false),
        }
    }

    /// The ways to steer for a place from wherever a body is, the plainest first.
    pub(super) fn ways_to(&self, player: &Player, aim: Place) -> Vec<Maneuver> {
        let (plain, all) = (Maneuver::toward(aim), self.graph.walker.all_tricks());
        let late = |when| if when == When::Never { when } else { When::Late };
        let tricks = Tricks { air_jump: late(all.air_jump), dash: late(all.dash), ..all };
        let mut ways = vec![plain];
        if player.body.state.jump.can_jump() {
            ways.push(Maneuver { launch: Launch::Jump, tricks, ..plain });
        } else if tricks != Tricks::default() {
            ways.push(Maneuver { tricks, ..plain });
        }
        ways
    }

    /// Falling straight down, and then steering for each of the `count` nearest floors.
    pub(super) fn refuges(&mut self, player: &Player, count: usize) -> Result<Vec<Maneuver>, Halt> {
        let feet = self.graph.axes.feet_of(&player.body.state);
        let region = self
            .range(Aabb::around(feet, DVec2::ZERO), 4.0 * self.graph.walker.profile.jump_height);
        let mut ids = self.floors_in(region)?;
        for key in self.platforms_in(region) {
            ids.extend(self.deck(key)?);
        }
        let mut aims = Vec::new();
        for id in ids {
            let shift = self.shift_now(self.graph.floor(id).platform);
            let floor = self.graph.floor(id);
            let aim = floor.place(floor.clamp(feet.x - shift.x, 2.0 * self.graph.axes.half_width));
            let off = aim.at + shift - feet;
            // What is below is much easier to get to than what is above.
            aims.push((aim, off.x.abs() + off.y.max(0.0) / 4.0 + (-off.y).max(0.0) * 4.0));
        }
        aims.sort_by(|a, b| a.1.total_cmp(&b.1));
        let ways = aims.into_iter().take(count).flat_map(|(aim, _)| self.ways_to(player, aim));
        Ok(ways.collect())
    }

    pub(super) fn straight_down(&self, player: &Player) -> Maneuver {
        let at = self.graph.axes.feet_of(&player.body.state) + DVec2::Y * FAR;
        Maneuver::toward(Place { platform: None, at })
    }

    /// A way to a known floor. It prefers one from which one of `wishes` can be walked to.
    pub(super) fn way_back(
        &mut self,
        player: &Player,
        wishes: &[Place],
        delta: f64,
    ) -> Result<Option<Leg>, Halt> {
        self.graph.rehearsals.require()?;
        for &end in wishes {
            for maneuver in self.ways_to(player, end) {
                if self.leads_to(player, &Leg { maneuver, end }, Flight::default(), delta)? {
                    return Ok(Some(Leg { maneuver, end }));
                }
            }
        }
        let mut ways = vec![self.straight_down(player)];
        for has_looked in [false, true] {
            if has_looked {
                ways = self.refuges(player, REFUGES)?;
            }
            for &maneuver in &ways {
                if let Some((_, end)) = self.landing(player, Trial::new(&maneuver, delta))? {
                    return Ok(Some(Leg { maneuver, end }));
                }
            }
        }
        Ok(None)
    }

    /// A jump to a floor from which `target` can be reached.
    pub(super) fn way_on(
        &mut self,
        player: &Player,
        target: DVec2,
        delta: f64,
    ) -> Result<Option<Leg>, Halt> {
        self.graph.rehearsals.require()?;
        let Some(goal) = self.place_below(target)? else { return Ok(None) };
        let ways = self.refuges(player, REFUGES)?;
        for maneuver in ways.into_iter().filter(|way| way.launch == Launch::Jump) {
            if let Some((floor, end)) = self.landing(player, Trial::new(&maneuver, delta))? {
                let from = self.stop_now(floor, end);
                if self.route(from, Some(goal), goal.at, &[])?.arrives {
                    return Ok(Some(Leg { maneuver, end }));
                }
            }
        }
        Ok(None)
    }

    /// The walk through the way of a solid platform, if that is just ahead. It has to be timed.
    pub(super) fn passage(
        &mut self,
        player: &Player,
        place: Place,
        waypoint: Place,
    ) -> Option<Leg> {
        let (axes, walker) = (self.graph.axes, self.present_walker());
        let sign = (waypoint.at.x - place.at.x).signum();
        let speed = axes.local(player.body.state.velocity).x.abs();
        let stopping = speed * (walker.profile.ground_stop_time / 2.0 + 2.0 * walker.delta) + 2.0;
        let body = axes.body_at(place.at).grown(-NEAR / 2.0);
        let ahead = body.swept(DVec2::X * sign * stopping.min((waypoint.at.x - place.at.x).abs()));
        let solids = self
            .graph
            .terrain
            .platforms
            .iter()
            .filter(|it| it.is_solid && place.platform.is_none());
        let mut ways = solids.map(|platform| axes.local_bounds(platform.swept));
        let way = ways.find(|way| way.overlaps(&ahead) && !way.overlaps(&body))?;
        let beyond =
            (way.extent(DVec2::X * sign) + axes.half_width + NEAR).min(waypoint.at.x * sign);
        let aim = Place { at: DVec2::new(beyond * sign, place.at.y), ..place };
        Some(Leg { maneuver: Maneuver::toward(aim), end: waypoint })
    }

    /// The known floor that a body stands on.
    pub(super) fn footing(&mut self, player: &Player) -> Result<Option<(FloorId, Place)>, Halt> {
        let state = &player.body.state;
        let is_busy = matches!(player.motor.activity(), Activity::Climb | Activity::LedgeGrab);
        if !state.is_on_floor() || state.past_edge.is_some() || is_busy {
            return Ok(None);
        }
        self.locate_now(self.graph.axes.feet_of(state))
    }

    pub(super) fn stop_now(&mut self, floor: FloorId, place: Place) -> Stop {
        let time = self.time_of(place.platform);
        self.stop_at(floor, place.at.x, time)
    }

    /// Where a search for a body starts: on its floor, or on the one that it is coming down to.
    pub(super) fn first_stop(&mut self, player: &Player) -> Result<Option<Stop>, Halt> {
        let mut start = self.footing(player)?;
        if start.is_none()
            && let Some(Leg { end, .. }) = self.way_back(player, &[], self.graph.walker.delta)?
        {
            start = self.locate(end)?.map(|floor| (floor, end));
        }
        Ok(start.map(|(floor, place)| self.stop_now(floor, place)))
    }
}
