//! Playing a maneuver in the graph's copy of the level.

use glam::DVec2;
use smallvec::SmallVec;

use super::flight::{Flight, Phase};
use super::floor::{FloorId, Place, SAMPLE};
use super::graph::{Halt, Nav};
use super::maneuver::{FAR, Maneuver};
use super::sight::REST;
use super::terrain::{COSTLY, FORBIDDEN, MOVING, PlatformKey, STILL};
use crate::body::Body;
use crate::error::Error;
use crate::geometry::{Aabb, Hull};
use crate::limits;
use crate::motor::{Input, Player, Stage};
use crate::query::Filter;

/// A body keeps this far from costly and forbidden areas, in pixels.
const BERTH: f64 = 1.0;

/// The longest that a body on a belt is given to hold still against it, in seconds.
const SETTLE: f64 = 1.0;

/// A fall is long from this depth on, in pixels. If nothing lies below, it is not played to its end.
const LONG_FALL: f64 = 320.0;

/// The platforms that are in play, each with the time on its track.
pub(super) type Clocks = SmallVec<[(PlatformKey, f64); 2]>;

/// A maneuver to play, and how far it has already come.
#[derive(Clone, Copy)]
pub(super) struct Trial<'a> {
    pub plan: &'a Maneuver,
    pub flight: Flight,
    pub delta: f64,
    /// The y at which it should end, or infinity if anywhere will do.
    pub end_y: f64,
}

impl<'a> Trial<'a> {
    pub fn new(plan: &'a Maneuver, delta: f64) -> Self {
        Self { plan, flight: Flight::default(), delta, end_y: f64::INFINITY }
    }
}

/// What came of a maneuver.
#[derive(Clone, Copy, Debug)]
pub(super) struct Outcome {
    /// Where the body came to rest, unless it did not, or was hurt on the way.
    pub end: Option<Place>,
    pub seconds: f64,
    /// The seconds, with those in costly areas weighted.
    pub cost: f64,
    /// Round the positions of the feet: at first, and in a long fall after that.
    pub paths: [Aabb; 2],
}

impl Outcome {
    fn at(start: DVec2) -> Self {
        let paths = [Aabb::around(start, DVec2::ZERO), Aabb::EMPTY];
        Self { end: None, seconds: 0.0, cost: 0.0, paths }
    }

    pub fn path(&self) -> Aabb {
        self.paths[0].union(self.paths[1])
    }

    fn pass(&mut self, feet: DVec2) {
        let path = &mut self.paths[usize::from(!self.paths[1].is_empty())];
        *path = path.including(feet);
    }
}

/// Is told every position of the feet.
pub(super) type Observer<'a> = &'a mut dyn FnMut(DVec2);

impl Nav<'_> {
    /// The layers of the costly and forbidden areas that a body touches.
    #[inline]
    pub(super) fn areas_at(&mut self, body: &Body) -> u32 {
        let graph = &mut *self.graph;
        if !graph.terrain.has_areas {
            return 0;
        }
        let lowered =
            body.state.crouch().map_or(0.0, |height| (graph.axes.height - height).max(0.0) / 2.0);
        let (down, own) = (graph.walker.settings.up.vector() * -lowered, body.hull);
        let half = (own.half - down.abs()).max(DVec2::ZERO) + BERTH;
        let hull =
            Hull { offset: own.offset + down, half, radius: own.radius.min(half.min_element()) };
        let (position, candidates) = (body.state.position, &mut graph.scratch.candidates);
        let filter = Filter { mask: COSTLY | FORBIDDEN, ..Filter::ALL };
        _ = graph.terrain.level.gather(hull.bounds_at(position), &filter, candidates);
        let touched = (candidates.list.iter())
            .filter(|it| candidates.placed(&it.shape).overlaps(&hull, position, 0.0));
        touched.fold(0, |layers, it| layers | it.surface.layers)
    }

    /// Runs `work` with platforms in play.
    pub(super) fn staged<T>(
        &mut self,
        mut clocks: Clocks,
        work: impl FnOnce(&mut Self, &mut Clocks) -> T,
    ) -> T {
        clocks.iter().for_each(|&(key, time)| self.graph.terrain.stage(key, Some(time)));
        let result = work(self, &mut clocks);
        clocks.iter().for_each(|&(key, _)| self.graph.terrain.stage(key, None));
        result
    }

    /// The platforms that come into `region`, as they now are.
    pub(super) fn clocks_in(&mut self, region: Aabb) -> Clocks {
        self.platforms_in(region).into_iter().map(|key| (key, self.time_of(Some(key)))).collect()
    }

    #[inline]
    pub(super) fn tick(
        &mut self,
        player: &mut Player,
        input: &Input,
        clocks: &mut Clocks,
        delta: f64,
    ) -> Result<(), Error> {
        let Body { hull, state, .. } = &player.body;
        let speed = state.velocity.abs().max_element().max(self.graph.walker.pace());
        let margin = (4.0 * speed * delta).min(limits::NAV_FALL) + self.graph.walker.feelers();
        self.cover_world(hull.bounds_at(state.placed_position()).grown(margin))?;
        let graph = &mut *self.graph;
        for (key, time) in clocks.iter_mut() {
            *time += delta;
            graph.terrain.advance(*key, *time);
        }
        let (level, outline) = (&graph.terrain.level, Some(&graph.walker.outline));
        let mut stage = Stage { level, outline, mask: STILL | MOVING, scene: &mut graph.scene };
        player.tick(&mut stage, &graph.walker.profile, input, delta);
        graph.terrain.level.end_tick();
        graph.budget.spend(1 + clocks.len());
        Ok(())
    }

    /// A body at rest on a floor, whose platform must be in play. It takes a tick or more.
    pub(super) fn stand(
        &mut self,
        id: FloorId,
        x: f64,
        clocks: &mut Clocks,
    ) -> Result<Option<Player>, Error> {
        let floor = self.graph.floor(id);
        let ([a, b], platform) = (floor.segment(x), floor.platform);
        // Between two samples, only walking tells how high the floor is.
        let from = if b.x - a.x <= SAMPLE + 0.01 && a.y != b.y { a } else { floor.point(x) };
        let shift = self.shift_in(platform, clocks);
        let mask = if platform.is_some() { MOVING } else { STILL };
        let Some(mut probe) = self.probe_at(from + shift, mask, false) else { return Ok(None) };
        self.walk_probe(&mut probe, x + shift.x, mask);

        let delta = self.graph.walker.delta;
        let mut player = Player::new(Body { settings: self.graph.walker.settings, ..probe });
        (player.body.state.velocity, player.body.state.impact) = (DVec2::ZERO, None);
        // Under water it has to swim down to stay.
        let is_wet =
            self.graph.walker.profile.swim.enabled && self.graph.is_under_water(from + shift);
        self.tick(&mut player, &Input { down_held: is_wet, ..Input::IDLE }, clocks, delta)?;
        for _ in 0..(SETTLE / delta) as usize {
            let sight = self.graph.sight(&player, delta);
            let drift = sight.drift(platform.is_some());
            if platform.is_some() || (sight.velocity.x + drift).abs() < REST {
                break;
            }
            let input = sight.walk(sight.steer_by(x - sight.feet.x, drift));
            self.tick(&mut player, &input, clocks, delta)?;
        }
        Ok(player.body.state.is_on_floor().then_some(player))
    }

    #[inline]
    pub(super) fn shift_in(&self, platform: Option<PlatformKey>, clocks: &Clocks) -> DVec2 {
        let clock = clocks.iter().find(|(key, _)| Some(*key) == platform);
        clock.map_or(DVec2::ZERO, |&(_, time)| self.graph.shift(platform, time))
    }

    /// Plays a maneuver from rest at its start, which is on the floor `id` or can be walked to from
    /// it. Only the platforms that it names are in play.
    pub(super) fn prove(
        &mut self,
        id: FloorId,
        plan: &Maneuver,
        observe: Observer,
    ) -> Result<Outcome, Halt> {
        let (mut id, start) = (id, plan.start.at);
        let sign = (start.x - self.graph.floor(id).bounds.center().x).signum();
        while (start.x - self.graph.floor(id).end(sign).0.x) * sign > 0.0
            && let Some(next) = self.beyond(id, sign)?
            && (self.graph.floor(next).end(sign).0 - self.graph.floor(id).end(sign).0).x * sign
                > 0.0
        {
            id = next;
        }
        let delta = self.graph.walker.delta;
        let mut clocks = Clocks::new();
        for (place, time) in [plan.start, plan.aim].into_iter().zip(plan.times) {
            let key = place.platform.filter(|key| clocks.iter().all(|clock| clock.0 != *key));
            clocks.extend(key.map(|key| (key, time - delta)));
        }
        self.staged(clocks, |nav, clocks| match nav.stand(id, plan.start.at.x, clocks)? {
            Some(player) => nav.play(player, Trial::new(plan, delta), clocks, observe),
            None => Ok(Outcome::at(plan.start.at + nav.shift_in(plan.start.platform, clocks))),
        })
    }

    /// Plays the rest of a maneuver from where a real body is, with every platform near it.
    pub(super) fn rehearse(
        &mut self,
        player: &Player,
        trial: Trial,
        observe: Observer,
    ) -> Result<Outcome, Halt> {
        let clocks = self.clocks_round(player, trial.plan);
        std::mem::swap(&mut self.graph.budget, &mut self.graph.rehearsals);
        let outcome = self.with_present_walker(|nav| {
            nav.staged(clocks, |nav, clocks| nav.play(*player, trial, clocks, observe))
        });
        std::mem::swap(&mut self.graph.budget, &mut self.graph.rehearsals);
        outcome
    }

    /// Where the feet will be after a tick.
    pub(super) fn predict(
        &mut self,
        player: &Player,
        input: &Input,
        delta: f64,
    ) -> Result<DVec2, Error> {
        let (axes, mut player, budget) = (self.graph.axes, *player, self.graph.budget);
        let clocks =
            self.clocks_in(axes.body_at(axes.feet_of(&player.body.state)).grown(axes.height));
        self.with_present_walker(|nav| {
            nav.staged(clocks, |nav, clocks| nav.tick(&mut player, input, clocks, delta))
        })?;
        self.graph.budget = budget;
        Ok(axes.feet_of(&player.body.state))
    }

    /// The platforms that a maneuver might meet.
    pub(super) fn clocks_round(&mut self, player: &Player, plan: &Maneuver) -> Clocks {
        if self.graph.terrain.platforms.is_empty() {
            return Clocks::new();
        }
        let (axes, profile) = (self.graph.axes, &self.graph.walker.profile);
        let margin = 2.0 * profile.jump_height + profile.run_speed * profile.time_to_apex;
        let ends =
            [axes.feet_of(&player.body.state), plan.aim.at + self.shift_now(plan.aim.platform)];
        self.clocks_in(axes.bodies_in(Aabb::of_points(&ends)).grown(margin))
    }

    fn play(
        &mut self,
        mut player: Player,
        Trial { plan, mut flight, delta, end_y }: Trial,
        clocks: &mut Clocks,
        observe: Observer,
    ) -> Result<Outcome, Halt> {
        let axes = self.graph.axes;
        let start = axes.feet_of(&player.body.state);
        let mut outcome = Outcome::at(start);
        // A body that has been thrown into a forbidden area may leave it.
        let mut is_escaping = self.areas_at(&player.body) & FORBIDDEN != 0;
        let is_aimed = plan.aim.at.y - start.y < FAR / 2.0;
        let mut ticks = 0;
        while flight.age < limits::NAV_FLIGHT && ticks < limits::NAV_TICKS {
            let shifts =
                [plan.start.platform, plan.aim.platform].map(|it| self.shift_in(it, clocks));
            let sight = self.graph.sight(&player, delta);
            let feet = sight.feet;
            observe(feet);
            outcome.pass(feet);
            let Some(input) = flight.control(plan, &sight, shifts) else {
                let stands =
                    player.body.state.is_on_floor() && player.body.state.crouch().is_none();
                outcome.end = (stands && !is_escaping).then(|| self.place_of(&player, clocks));
                break;
            };
            let has_missed = is_aimed
                && flight.phase == Phase::Air
                && sight.velocity.y > 0.0
                && feet.y > (plan.aim.at.y + shifts[1].y).max(start.y) + 2.0 * axes.height
                && !flight.can_rise(plan, &sight);
            if has_missed || (feet - start).abs().max_element() > limits::NAV_FALL {
                break;
            }
            if feet.y > start.y + LONG_FALL && outcome.paths[1].is_empty() {
                outcome.paths[1] = Aabb::around(feet, DVec2::ZERO);
                let rest = self.rest_of_fall(feet, plan.aim.at.x, start.y + limits::NAV_FALL);
                // Reading all that lies below takes many ticks, and a body in the air has few.
                let is_past_end = feet.y > end_y + 2.0 * axes.height;
                if !is_aimed && (is_past_end || self.is_void(rest)?) {
                    outcome.paths[1] = rest;
                    break;
                }
            }
            self.tick(&mut player, &input, clocks, delta)?;
            let areas = self.areas_at(&player.body);
            is_escaping &= areas & FORBIDDEN != 0;
            if player.body.state.is_crushed() || (areas & FORBIDDEN != 0 && !is_escaping) {
                outcome.pass(axes.feet_of(&player.body.state));
                break;
            }
            let weight = if areas & COSTLY != 0 { self.graph.walker.costly_factor } else { 1.0 };
            (outcome.seconds, outcome.cost) =
                (outcome.seconds + delta, outcome.cost + delta * weight);
            ticks += 1;
        }
        Ok(outcome)
    }

    /// Round where feet may go while they fall to `bottom`, steering for `x`.
    fn rest_of_fall(&self, feet: DVec2, x: f64, bottom: f64) -> Aabb {
        let walker = &self.graph.walker;
        let reach = (walker.pace() * walker.air_time(0.0, feet.y - bottom)).min(limits::NAV_FALL);
        let end = DVec2::new(x.clamp(feet.x - reach, feet.x + reach), bottom);
        let braking = (walker.pace() * walker.profile.air_stop_time).min(limits::NAV_JUMP);
        Aabb::of_points(&[feet - DVec2::X * braking, feet + DVec2::X * braking, end])
    }

    /// Whether there is nothing at all for feet in a region to meet.
    fn is_void(&mut self, feet: Aabb) -> Result<bool, Halt> {
        let bodies = self.graph.axes.bodies_in(feet).grown(SAMPLE);
        let region = self.graph.axes.world_bounds(bodies);
        let has_anything = |nav: &Self| {
            let (level, mut found) = (&nav.graph.terrain.level, false);
            _ = level.for_each_in(region, STILL | MOVING, |_| found = true);
            level.for_each_zone_in(region, STILL, |_| found = true);
            found
        };
        if !has_anything(self) {
            self.cover_in_turns(bodies)?;
        }
        Ok(!has_anything(self))
    }

    /// Where a body stands: on a platform that is in play, or else in the level.
    fn place_of(&mut self, player: &Player, clocks: &Clocks) -> Place {
        let (axes, position) = (self.graph.axes, player.body.state.position);
        let at = axes.feet_of(&player.body.state);
        if clocks.is_empty() {
            return Place { platform: None, at };
        }
        let graph = &mut *self.graph;
        let filter = Filter { mask: STILL | MOVING, ..Filter::ALL };
        let up = graph.walker.settings.up;
        let query = crate::query::Query { level: &graph.terrain.level, filter, up };
        let below = position + axes.down * SAMPLE;
        let hit = query.sweep(&player.body.hull, position, below, &mut graph.scratch);
        let platform = hit.ok().flatten().and_then(|hit| graph.terrain.platform_of(hit.collider));
        Place { platform, at: at - self.shift_in(platform, clocks) }
    }
}
