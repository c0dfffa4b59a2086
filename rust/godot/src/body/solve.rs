//! One call of the core for one body: read, gather, solve, and queue the results.

use godot::prelude::*;
use surefoot_core::{Aabb, Body, DVec2, Outcome, Scene, Tick, limits};

use super::effects::{Effect, Signals};
use super::inputs::Inputs;
use super::record::{Record, SharingBody};
use super::registry::Registry;
use crate::convert::to_engine;
use crate::level::{Shortfall, Source};

/// How many bodies deep a carry or a push is passed on.
const LONGEST_CHAIN: u32 = 256;

/// Bodies whose bounds are this close may be standing on each other.
const NEARLY_TOUCHING: f64 = 0.5;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Action {
    Step,
    /// Take the motion of another body.
    Follow,
    /// Take the motion of platforms that moved after the body did.
    FollowLate,
    Drop,
    Snap,
}

impl Action {
    #[inline]
    fn run(self, body: &mut SharingBody, scene: &mut Scene, tick: Tick) -> Outcome {
        match self {
            Self::Step => body.step(scene, tick),
            Self::Follow | Self::FollowLate => body.follow_platforms(scene, tick),
            Self::Drop => body.drop_through(scene, tick),
            Self::Snap => body.snap_to_floor(scene, tick),
        }
    }
}

impl Registry {
    /// `None` if the body could not be moved.
    pub fn solve(
        &mut self,
        record: &mut Record,
        action: Action,
        tick: Tick,
        depth: u32,
    ) -> Option<Outcome> {
        let mut inputs = self.read_inputs(record, tick.delta)?;
        let tick = Tick { inherited: inputs.inherited, ..tick };
        let start = record.body.state;
        let mut region = record.body.reach(if action == Action::Step { tick.delta } else { 0.0 });
        if action == Action::FollowLate && record.just_left.is_valid() {
            inputs.asker.just_left = Some(record.just_left);
            region = region.swept(-start.last_motion());
        }
        let run = |body: &mut SharingBody, scene: &mut Scene| action.run(body, scene, tick);
        let mut outcome = self.explore(record, &inputs, region, run)?;
        if outcome.carry != DVec2::ZERO && self.make_way(&inputs, outcome.carry, tick, depth) {
            record.body.state = start;
            outcome = self.explore(record, &inputs, region, run)?;
        }
        self.keep(record, &inputs, action, &outcome, start.velocity);
        self.pass_on(record, &inputs, start.position, tick, depth);
        // Motion that others took later would not be in a snapshot, and a replay would differ.
        self.levels[inputs.level].forget_motion(inputs.asker.slot);
        Some(outcome)
    }

    /// Runs the core, again on a larger scene if it looked beyond the one it had.
    #[inline]
    pub fn explore(
        &mut self,
        record: &mut Record,
        inputs: &Inputs,
        mut region: Aabb,
        run: impl Fn(&mut SharingBody, &mut Scene) -> Outcome,
    ) -> Option<Outcome> {
        let start = record.body.state;
        loop {
            let level = &mut self.levels[inputs.level];
            if let Err(shortfall) =
                level.gather(&self.server, &inputs.asker, region, &mut self.scene, &mut self.trail)
            {
                report_shortfall(record, shortfall);
                return None;
            }
            let outcome = run(&mut record.body, &mut self.scene);
            if outcome.is_complete_in(region) {
                return Some(outcome);
            }
            record.body.state = start;
            region = outcome.wider_than(region);
        }
    }

    /// Stores what scripts may ask for later, and queues what the node must be told.
    #[inline]
    fn keep(
        &mut self,
        record: &mut Record,
        inputs: &Inputs,
        action: Action,
        outcome: &Outcome,
        velocity: DVec2,
    ) {
        let (level, state) = (&mut self.levels[inputs.level], &record.body.state);
        let contacts = &mut record.contacts;
        if action == Action::Step {
            let left = contacts.floor().filter(|_| outcome.left_platform);
            record.just_left = left.map_or(Rid::Invalid, |floor| floor.of.rid);
            contacts.keep_step(outcome, level);
        } else if action == Action::Snap {
            contacts.set_floor(outcome.floor.and_then(|floor| level.spot(&floor, level.stamp)));
        }
        if !state.is_on_floor() {
            contacts.set_floor(None);
        }
        level.move_own(inputs.asker.slot, state);
        record.stamp = level.stamp;
        if action == Action::Step {
            record.step_stamp = level.stamp;
        }
        if state.velocity != velocity {
            record.shared.set_velocity(to_engine(state.velocity));
        }
        let signals = if record.muted { None } else { Signals::of(&outcome.events, level) };
        let effect = Effect::of(record);
        if effect.position.is_some() {
            self.pairing.note_move(record, inputs.asker.layers, level);
        }
        self.effects.push(Effect { unparented: inputs.unparented, signals, ..effect });
    }

    /// Lets the bodies ahead of a carried one take their own carry first, so that they do not
    /// block it. Returns whether there were any.
    fn make_way(&mut self, inputs: &Inputs, carry: DVec2, tick: Tick, depth: u32) -> bool {
        let level = &self.levels[inputs.level];
        let Some(own) = level.source(inputs.asker.slot).map(Source::world_bounds) else {
            return false;
        };
        let newest = level.near().map(Source::last_moved).max().unwrap_or(0);
        let path = own.swept(carry).grown(NEARLY_TOUCHING);
        let is_ahead = |bounds: Aabb| {
            bounds.overlaps(&path) && (bounds.center() - own.center()).dot(carry) > 0.0
        };
        let mut ahead = bodies_among(level.near(), |source| is_ahead(source.world_bounds()));
        ahead.retain(|&(_, id)| self.record(id).is_some_and(|record| record.stamp < newest));
        for &(_, id) in &ahead {
            let bottom = self.bottom_of_stack(id);
            self.follow(bottom, tick, depth);
            if bottom != id {
                self.follow(id, tick, depth);
            }
        }
        !ahead.is_empty()
    }

    fn bottom_of_stack(&mut self, mut id: InstanceId) -> InstanceId {
        for _ in 0..LONGEST_CHAIN {
            let floor = self.lend(id, |registry, record| registry.floor_of(record)).flatten();
            match floor.and_then(|floor| floor.of.object) {
                Some(below) if self.record(below).is_some() => id = below,
                _ => break,
            }
        }
        id
    }

    /// Carries and pushes other bodies at once, so that no result depends on who moves first.
    #[inline]
    fn pass_on(&mut self, record: &Record, inputs: &Inputs, from: DVec2, tick: Tick, depth: u32) {
        let level = &self.levels[inputs.level];
        let moved = || level.source(inputs.asker.slot).is_some_and(|own| own.last_moved() > 0);
        if level.followers.is_empty() || !moved() {
            return;
        }
        let Body { hull, state, settings } = &record.body;
        let (before, after) = (hull.bounds_at(from), hull.bounds_at(state.position));
        let up = settings.up.vector();
        let is_affected = |source: &Source| {
            let bounds = source.world_bounds();
            if source.layers & inputs.asker.mask == 0 {
                return bounds.overlaps(&before.union(after).grown(NEARLY_TOUCHING));
            }
            // This body stops at the other, and only moves into it when it is pushed or lifted.
            let rides = source.driven.is_some_and(|driven| driven.on_floor)
                && bounds.overlaps(&before.grown(NEARLY_TOUCHING))
                && -bounds.extent(-up) > before.center().dot(up);
            let inside = bounds.grown(-surefoot_core::tolerance::TOUCH);
            rides || (inside.overlaps(&after) && (hull.radius > 0.0 || !inside.overlaps(&before)))
        };
        let followers = level.followers.iter().filter_map(|&slot| level.source(slot));
        for (_, id) in bodies_among(followers, is_affected) {
            self.follow(id, tick, depth);
        }
    }

    pub fn follow(&mut self, id: InstanceId, tick: Tick, depth: u32) {
        self.lend(id, |registry, record| {
            if depth < LONGEST_CHAIN && record.can_be_carried() {
                registry.solve(record, Action::Follow, tick, depth + 1);
            }
        });
    }
}

/// The chosen sources that are Surefoot's bodies, in an order given by where they are.
pub fn bodies_among<'a>(
    sources: impl Iterator<Item = &'a Source>,
    chosen: impl Fn(&Source) -> bool,
) -> Vec<(DVec2, InstanceId)> {
    let located = |source: &Source| Some((source.pose.translation, source.driven?.id));
    let bodies = sources.filter(|source| source.driven.is_some() && chosen(source));
    let mut bodies: Vec<_> = bodies.filter_map(located).collect();
    sort_by_place(&mut bodies);
    bodies
}

pub fn sort_by_place(bodies: &mut [(DVec2, InstanceId)]) {
    bodies.sort_by(|(a, _), (b, _)| b.y.total_cmp(&a.y).then(a.x.total_cmp(&b.x)));
}

#[cold]
fn report_shortfall(record: &mut Record, shortfall: Shortfall) {
    let (problem, limit) = match shortfall {
        Shortfall::TooManyShapes => ("too many shapes lie in the way of its move", limits::SHAPES),
        Shortfall::HiddenByCrowd => (
            "a pile of shapes or areas hides the level round its move",
            crate::level::CROWD as usize,
        ),
    };
    let fix = "Spread them out, merge them, or slow the body down.";
    record.error(
        "shapes",
        format_args!("{problem} and the limit is {limit}, so it stays put. {fix}"),
    );
}
