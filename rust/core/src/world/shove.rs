//! Shoving crates, rows of them, and rigid bodies.
//!
//! ```text
//!    B->[1][2]        B's step meets 1. It is tried again without 1, to see how far it would go.
//!   ############      1 is shoved that far, which shoves 2 first. Then B's step is made for good.
//! ```
//!
//! All of it happens within the shover's step, so it does not matter who moves first.

use glam::DVec2;
use smallvec::SmallVec;

use super::World;
use super::act::{Asker, Turn};
use super::character::Character;
use super::host::{Host, RigidShove};
use crate::body::{Body, Contact, Mode, Outcome, State, Tick};
use crate::geometry::Aabb;
use crate::level::{ColliderId, Kind};
use crate::query::Poses;
use crate::solver::{Action, Scene};
use crate::{limits, tolerance};

/// A shover stays against a load that has got ahead by this share of its move, and this many
/// pixels. A round load turns a little out of the way, and an engine moves a rigid one unevenly.
const LEAN_SHARE: f64 = 0.5;
const LEAN: f64 = 0.05;

/// A move that can be made again from its start.
pub(super) struct Attempt<'a> {
    pub turn: Turn,
    pub asker: Asker,
    pub start: State,
    pub region: &'a mut Aabb,
    /// The motion of a shove, or `None` for the character's own step.
    pub shoved_by: Option<DVec2>,
}

/// What a whole row has in common.
struct Shove {
    ahead: DVec2,
    /// For rigid bodies: the shover's speed, with that of its platform.
    speed: f64,
    has_met_rigid: bool,
}

/// The contact with each thing that is in the way and can be shoved.
type Loads = SmallVec<[Contact; 2]>;

impl World {
    /// Takes a step that has been made once, and makes it again if the character can shove its way on.
    #[inline(never)]
    pub(super) fn shove_on_the_way(
        &mut self,
        host: &mut impl Host,
        character: &mut Character,
        step: &mut Attempt,
        outcome: &mut Outcome,
    ) {
        let (body, delta) = (&character.body, step.turn.tick.delta);
        let Some(ahead) = way_of_shove(body, &step.start, outcome).filter(|_| delta > 0.0) else {
            return;
        };
        let is_grounded = body.settings.mode == Mode::Grounded;
        let velocity = limits::clamp_speed(step.start.velocity);
        let (speed, may_lean) = (velocity.dot(ahead), step.start.shoving);
        let Some(first) = self.meet_load(host, character, step, outcome, ahead, may_lean) else {
            return;
        };
        // What a conveyor adds to the move comes on top of the speed.
        let Body { settings, state, .. } = character.body;
        let belt = (first.travel + first.remainder).dot(ahead) - speed * delta;
        let (loads, free) = self.find_loads(host, character, step, first, ahead);
        // Against a belt or a wind that is faster than the shove, the shover holds its ground.
        let goal = free.min((settings.shove_speed * delta + belt).max(0.0));
        let mut shove = Shove {
            ahead,
            speed: (goal - belt) / delta + state.platform_velocity().dot(ahead),
            has_met_rigid: false,
        };
        self.shove_loads(host, step.turn, &loads, goal, &mut shove);

        *outcome = self.attempt(host, character, step, &[]);
        if self.meet_load(host, character, step, outcome, ahead, true).is_none() {
            return;
        }
        let state = &mut character.body.state;
        state.shoving = true;
        if !is_grounded {
            return state.velocity = velocity;
        }
        // The hit takes only the share of the speed that the load did not give way to. A body that
        // speeds up gradually would otherwise start from rest in every tick.
        let gone =
            if shove.has_met_rigid { goal } else { state.last_motion().dot(ahead).min(goal) };
        let share = (gone - belt) / (free - belt).max(tolerance::NEGLIGIBLE);
        state.velocity += ahead * (speed * share.clamp(0.0, 1.0) - state.velocity.dot(ahead));
    }

    /// The load that the step ended on. With `may_lean` the step is stretched to one just beyond.
    fn meet_load(
        &mut self,
        host: &mut impl Host,
        character: &mut Character,
        step: &mut Attempt,
        outcome: &mut Outcome,
        ahead: DVec2,
        may_lean: bool,
    ) -> Option<Contact> {
        let load = self.load_in(host, outcome, ahead);
        if load.is_some() || !may_lean || outcome.error.is_some() {
            return load;
        }
        let (plain, velocity, delta) =
            (character.body.state, step.start.velocity, step.turn.tick.delta);
        let extra = ahead * (limits::clamp_speed(velocity).dot(ahead) * delta * LEAN_SHARE + LEAN);
        step.start.velocity += limits::clamp_speed(extra / delta.max(tolerance::TIME));
        let mut leaned = self.attempt(host, character, step, &[]);
        step.start.velocity = velocity;
        leaned.wall.iter_mut().for_each(|wall| wall.remainder -= extra);
        let load = self.load_in(host, &leaned, ahead);
        match load {
            Some(_) => *outcome = leaned,
            None => character.body.state = plain,
        }
        load
    }

    /// The wall that a move ran into, if that can be shoved.
    fn load_in(
        &mut self,
        host: &mut impl Host,
        outcome: &Outcome,
        ahead: DVec2,
    ) -> Option<Contact> {
        let is_underfoot = |wall: &Contact| outcome.floor.is_some_and(|floor| floor.id == wall.id);
        let wall = outcome.wall.filter(|wall| wall.normal.dot(ahead) < 0.0)?;
        let id = ColliderId::from_bits(wall.id);
        let is_load = if self.characters.contains_key(id) {
            self.current_body(host, id).ok()?.settings.shovable && !host.is_paused(id)
        } else {
            self.level.get(id)?.behavior().kind == Kind::Rigid
        };
        (is_load && !is_underfoot(&wall)).then_some(wall)
    }

    /// Every load in the way of a move, lowest first, and how far the move would go without them.
    fn find_loads(
        &mut self,
        host: &mut impl Host,
        character: &mut Character,
        attempt: &mut Attempt,
        first: Contact,
        ahead: DVec2,
    ) -> (Loads, f64) {
        let mut loads = Loads::from_elem(first, 1);
        loop {
            let outcome = self.attempt(host, character, attempt, &loads);
            match self.load_in(host, &outcome, ahead) {
                Some(load) if loads.len() < limits::PUSHES => loads.push(load),
                _ => break,
            }
        }
        let Body { settings, state, .. } = &character.body;
        let height = |load: &Contact| load.point.dot(settings.up_vector());
        loads.sort_by(|a, b| height(a).total_cmp(&height(b)));
        let travel = match attempt.shoved_by {
            Some(_) => state.position - attempt.start.position,
            None => state.last_motion(),
        };
        (loads, travel.dot(ahead))
    }

    /// Makes a move from its start, as if `ignored` were not there.
    fn attempt(
        &mut self,
        host: &mut impl Host,
        character: &mut Character,
        attempt: &mut Attempt,
        ignored: &[Contact],
    ) -> Outcome {
        let Character { body, outline, .. } = character;
        let (shoved_by, tick) = (attempt.shoved_by, attempt.turn.tick);
        let run = |body: &mut Body, scene: &mut Scene| {
            let candidates = &mut scene.scratch.candidates.list;
            candidates.retain(|shape| ignored.iter().all(|load| load.id != shape.surface.id));
            match shoved_by {
                Some(motion) => body.be_shoved(outline, scene, motion),
                None => body.act_unchecked(Some(outline), Action::Step, scene, tick),
            }
        };
        body.state = attempt.start;
        self.explore(host, body, &attempt.asker, attempt.region, run)
    }

    /// Clears the way for a move of `distance`, as far as the loads will go.
    fn shove_loads(
        &mut self,
        host: &mut impl Host,
        turn: Turn,
        loads: &[Contact],
        distance: f64,
        shove: &mut Shove,
    ) {
        let Shove { ahead, speed, .. } = *shove;
        let place = |world: &Self, id| Some(world.character(id)?.body.state.position.dot(ahead));
        // One load may carry another, so each is given a place to reach before any moves.
        let goal_of = |load: &Contact| {
            Some(place(self, ColliderId::from_bits(load.id))? + distance - load.travel.dot(ahead))
        };
        let goals: SmallVec<[_; 2]> = loads.iter().map(goal_of).collect();
        for (&contact, goal) in loads.iter().zip(goals) {
            let id = ColliderId::from_bits(contact.id);
            let Some((goal, now)) = goal.zip(place(self, id)) else {
                shove.has_met_rigid = true;
                host.shove_rigid(&self.level, &RigidShove { contact, ahead, speed });
                continue;
            };
            if goal - now > tolerance::NEGLIGIBLE && self.may_be_shoved(id, turn.depth) {
                let tick = Tick { inherited: DVec2::ZERO, ..turn.tick };
                let depth = turn.depth + 1;
                let turn = Turn { id, action: Action::Follow, tick, is_late: false, depth };
                if self.take_turn(host, turn).error.is_none() {
                    _ = self.lend(id, |world, load| {
                        world.be_shoved(host, load, turn, goal - now, shove);
                    });
                }
            }
        }
    }

    /// A jammed wall of crates has countless ways to each one.
    fn may_be_shoved(&mut self, id: ColliderId, depth: u32) -> bool {
        let cause = self.causes;
        depth < limits::ROW && self.character_mut(id).is_some_and(|load| load.shoves.allow(cause))
    }

    /// Moves a character that has taken all other motion.
    fn be_shoved(
        &mut self,
        host: &mut impl Host,
        character: &mut Character,
        turn: Turn,
        distance: f64,
        shove: &mut Shove,
    ) {
        let (start, ahead) = (character.body.state, shove.ahead);
        let asker = Asker::new(turn.id, character, Poses::NOW, turn.tick.delta);
        let farthest = ahead * (distance + LEAN);
        let region = &mut character.body.reach(0.0).swept(farthest);
        let attempt = &mut Attempt { turn, asker, start, region, shoved_by: Some(farthest) };
        let outcome = self.attempt(host, character, attempt, &[]);
        if let Some(first) = self.load_in(host, &outcome, ahead) {
            let (loads, free) = self.find_loads(host, character, attempt, first, ahead);
            self.shove_loads(host, turn, &loads, free.min(distance), shove);
        }
        attempt.shoved_by = Some(ahead * distance);
        let outcome = self.attempt(host, character, attempt, &[]);
        // A shove changes the floor and leaves the other contacts alone, as a snap does.
        if outcome.error.is_none() && self.keep(turn.id, character, Action::Snap, &outcome).is_ok()
        {
            host.acted(&self.level, turn.id, character, Action::Snap, &outcome);
            self.pass_motion_on(host, character, turn, start.position, *attempt.region);
            self.level.forget_motion(turn.id);
        }
    }
}

/// The direction in which a body that has made its step from `start` could be shoving.
fn way_of_shove(body: &Body, start: &State, outcome: &Outcome) -> Option<DVec2> {
    let wall = outcome.wall.map(|wall| wall.normal).or(start.shoving.then_some(start.wall_normal));
    let (toward, right) = (-wall?, body.settings.up_vector().perp());
    let ahead = match body.settings.mode {
        Mode::Grounded if !body.state.is_on_floor() => return None,
        Mode::Grounded => right * start.velocity.dot(right).signum(),
        Mode::Floating { .. } => toward,
    };
    let presses = start.velocity.dot(ahead) > tolerance::SPEED && toward.dot(ahead) > 0.0;
    (presses && outcome.error.is_none()).then_some(ahead)
}
