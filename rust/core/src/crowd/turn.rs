//! One action of one actor, in a part of the level that is up to date.

use glam::DVec2;

use super::actor::{Actor, Flags, Riding};
use super::nearby::Nearby;
use super::rules::Rules;
use super::short::ShortStep;
use crate::body::{Body, Outcome, Tick};
use crate::error::Error;
use crate::geometry::Aabb;
use crate::level::{ColliderId, Level, Stamp};
use crate::query::{Filter, Poses};
use crate::solver::{Action, Scene};
use crate::world::{LAUNCH_REACH, gather_and_solve};

/// Why an actor was left as it was.
pub(super) enum Halt {
    /// It has to look at this region, which is not all up to date.
    Needs(Aabb),
    Failed(Error),
}

/// What came of an action.
#[derive(Clone, Copy, Default)]
pub(super) struct Done {
    pub is_crushed: bool,
    pub has_dropped: bool,
    pub was_carried: bool,
    pub used_solver: bool,
    /// The actor is just as it was.
    pub rests: bool,
}

/// All that the turns of one pass share.
#[derive(Clone, Copy)]
pub(super) struct Pass<'a> {
    pub rules: &'a Rules,
    /// Each actor's state is unpacked into a copy of this.
    pub body: &'a Body,
    pub action: Action,
    pub tick: Tick,
    /// When the crowd last stepped.
    pub last_step: Stamp,
    /// From when on platforms may have passed the feet of a new actor.
    pub tick_start: Stamp,
}

/// A pass in one region.
pub(super) struct Turn<'a> {
    pub pass: Pass<'a>,
    pub level: &'a Level,
    /// The level is up to date in here.
    pub synced: Aabb,
    /// Later than all motion so far.
    pub now: Stamp,
}

impl Pass<'_> {
    /// What an actor sees that has not moved since the crowd's last step.
    pub fn filter(&self) -> Filter<'static> {
        let Self { last_step, rules, .. } = *self;
        let poses = Poses::Moving { since: last_step, last_step, just_left: None };
        Filter { mask: rules.mask, poses, ..Filter::ALL }
    }
}

impl Turn<'_> {
    /// Moves the actor by its velocity. With a `short` path, or a turn at edges, `nearby` holds all
    /// of the synced region.
    #[inline(always)]
    pub fn step(
        &self,
        actor: &mut Actor,
        nearby: &Nearby,
        short: Option<&ShortStep>,
        scene: &mut Scene,
    ) -> Result<Done, Halt> {
        let Pass { rules, tick, .. } = self.pass;
        let (from, velocity) = (actor.position, rules.steer(actor, tick.delta));
        let short = short.filter(|_| !actor.flags.contains(Flags::NEW));
        let plain = match short.filter(|_| actor.rare.is_none()) {
            Some(short) if actor.floor_normal == DVec2::NEG_Y => {
                short.walk(from, velocity).map(|to| (to, DVec2::new(velocity.x + 0.0, 0.0)))
            }
            Some(short) if !actor.is_on_floor() => {
                short.fly(from, velocity).map(|to| (to, velocity))
            }
            _ => None,
        };
        let Some((to, mut velocity)) = plain else {
            return self.step_by_solver(actor, velocity, nearby, short.is_some(), scene);
        };
        if rules.turn_at_edges && self.is_at_edge(nearby, to, actor.floor_normal, velocity.x)? {
            velocity.x = -velocity.x;
        }
        let velocity = velocity.as_vec2();
        let rests = to == from && velocity == actor.velocity && is_usual(actor);
        actor.position = to;
        actor.end_step(from, velocity);
        Ok(Done { rests, ..Done::default() })
    }

    #[inline(never)]
    fn step_by_solver(
        &self,
        actor: &mut Actor,
        velocity: DVec2,
        nearby: &Nearby,
        may_copy: bool,
        scene: &mut Scene,
    ) -> Result<Done, Halt> {
        let Pass { rules, tick, .. } = self.pass;
        let mut body = *self.pass.body;
        actor.unpack(&mut body.state);
        body.state.velocity = velocity;
        let reach = body.reach(tick.delta);
        let outcome = self.solve(actor, &mut body, reach, may_copy.then_some(nearby), scene)?;

        let state = &mut body.state;
        let mut velocity = rules.react(velocity, state, &outcome);
        let (to, floor) = (state.position, state.floor_normal());
        if rules.turn_at_edges && self.is_at_edge(nearby, to, floor, velocity.x.into())? {
            velocity.x = -velocity.x;
        }
        let just_left = if outcome.left_platform { self.floor_of(actor, scene) } else { None };
        let floor = outcome.floor.as_ref().filter(|_| state.is_on_floor() && state.ride.is_some());
        let (from, floor) = (actor.position, floor.map(|floor| ColliderId::from_bits(floor.id)));
        let has_changed = actor.pack(state, Riding { since: None, floor, just_left });
        let rests = !has_changed && velocity == actor.velocity && is_usual(actor);
        actor.end_step(from, velocity);
        Ok(Done { rests, used_solver: true, ..Done::of(&outcome) })
    }

    /// Lets platforms carry and push the actor, and makes it drop if that is the action.
    pub fn act_between_steps(&self, actor: &mut Actor, scene: &mut Scene) -> Result<Done, Halt> {
        let mut body = *self.pass.body;
        actor.unpack(&mut body.state);
        let (just_left, mut reach) = (actor.riding().just_left, body.reach(0.0));
        if just_left.is_some() && self.pass.action == Action::Follow {
            reach = reach.grown(LAUNCH_REACH);
        }
        let (outcome, was_on_floor) =
            (self.solve(actor, &mut body, reach, None, scene)?, actor.is_on_floor());
        let rides = body.state.is_on_floor() && body.state.carried.is_some();
        let floor = if rides { self.floor_of(actor, scene) } else { None };
        let was_carried = body.state.position != actor.position;
        actor.set_velocity(body.state.velocity.as_vec2());
        actor.pack(&mut body.state, Riding { since: Some(self.now), floor, just_left });
        actor.flags.remove(Flags::ASLEEP);
        if was_on_floor || actor.is_on_floor() {
            actor.fall_start = actor.position.y as f32;
        }
        Ok(Done { was_carried, ..Done::of(&outcome) })
    }

    #[inline(always)]
    fn solve(
        &self,
        actor: &Actor,
        body: &mut Body,
        mut region: Aabb,
        nearby: Option<&Nearby>,
        scene: &mut Scene,
    ) -> Result<Outcome, Halt> {
        let Pass { action, tick, last_step, tick_start, .. } = self.pass;
        let since = actor.stamp(last_step);
        let just_left = (actor.left_platform().filter(|_| action == Action::Follow))
            .and_then(|platform| self.level.launcher_in(region, platform, since));
        let last_step = if actor.flags.contains(Flags::NEW) { tick_start } else { last_step };
        let filter =
            Filter { poses: Poses::Moving { since, last_step, just_left }, ..self.pass.filter() };
        let gather = |region: Aabb, scene: &mut Scene| {
            if !self.synced.contains(&region) {
                return Err(Error::Unreadable);
            } else if nearby
                .is_some_and(|all| all.copy_still(region, &mut scene.scratch.candidates))
            {
                return Ok(());
            }
            self.level.gather(region, &filter, &mut scene.scratch.candidates)
        };
        let run =
            |body: &mut Body, scene: &mut Scene| body.act_unchecked(None, action, scene, tick);
        let outcome = gather_and_solve(body, &mut region, scene, gather, run);
        match outcome.error {
            None => Ok(outcome),
            Some(Error::Unreadable) => Err(Halt::Needs(region)),
            Some(error) => Err(Halt::Failed(error)),
        }
    }

    /// What the actor stood on before the action that it has yet to be given.
    fn floor_of(&self, actor: &Actor, scene: &mut Scene) -> Option<ColliderId> {
        actor.riding().floor.or_else(|| self.find_floor(actor, scene))
    }

    #[cold]
    fn find_floor(&self, actor: &Actor, scene: &mut Scene) -> Option<ColliderId> {
        let mut body = *self.pass.body;
        actor.unpack(&mut body.state);
        let poses = Poses::At(actor.stamp(self.pass.last_step));
        let filter = Filter { poses, ..self.pass.filter() };
        let region = body.hull.bounds_at(body.state.standing_position()).grown(1.0);
        self.level.gather(region, &filter, &mut scene.scratch.candidates).ok()?;
        Some(ColliderId::from_bits(body.find_floor(None, scene).floor?.id))
    }
}

impl Done {
    fn of(outcome: &Outcome) -> Self {
        let events = &outcome.events;
        let has_dropped = events.dropped_through.is_some();
        Self { is_crushed: events.crushed.is_some(), has_dropped, ..Self::default() }
    }
}

/// A first step, or the first of a jump, differs from the next, so it never puts an actor to sleep.
#[inline]
fn is_usual(actor: &Actor) -> bool {
    !actor.flags.intersects(Flags::JUMPS | Flags::NEW)
}
