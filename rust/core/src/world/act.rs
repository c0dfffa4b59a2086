//! One action of one character, and what follows from it for the others.

use glam::DVec2;

use super::World;
use super::character::Character;
use super::host::{GatherRequest, Host};
use super::retry::{LAUNCH_REACH, gather_and_solve};
use super::shove::Attempt;
use crate::body::{Body, Outcome, Tick};
use crate::error::Error;
use crate::geometry::Aabb;
use crate::level::ColliderId;
use crate::limits;
use crate::query::{Filter, Poses};
use crate::solver::{Action, Scene};

/// An action, and how it came about.
#[derive(Clone, Copy)]
pub(super) struct Turn {
    pub id: ColliderId,
    pub action: Action,
    pub tick: Tick,
    /// Platforms moved after the character did, in the same tick.
    pub is_late: bool,
    /// How many characters a carry or a push has come through.
    pub depth: u32,
}

/// Who asks about the level, and for what.
#[derive(Clone, Copy)]
pub(super) struct Asker {
    pub id: ColliderId,
    pub mask: u32,
    pub poses: Poses,
    pub margin: f64,
}

impl Asker {
    #[inline]
    pub fn new(id: ColliderId, character: &Character, poses: Poses, delta: f64) -> Self {
        let margin = (character.body.settings.max_carry_speed * delta).min(limits::PLATFORM_REACH);
        Self { id, mask: character.solid_layers(), poses, margin }
    }
}

impl World {
    /// Lets a character act, and then the characters that it carries or pushes.
    #[inline]
    pub fn act(
        &mut self,
        host: &mut impl Host,
        id: ColliderId,
        action: Action,
        tick: Tick,
    ) -> Outcome {
        self.take_turn(host, Turn { id, action, tick, is_late: false, depth: 0 })
    }

    /// Gives a character the motion of platforms that moved after it did, unless it is paused.
    pub fn follow_late(&mut self, host: &mut impl Host, id: ColliderId, tick: Tick) -> Outcome {
        if self.skip_if_paused(host, id) {
            return Outcome::default();
        }
        self.take_turn(host, Turn { id, action: Action::Follow, tick, is_late: true, depth: 0 })
    }

    #[inline]
    pub(super) fn take_turn(&mut self, host: &mut impl Host, turn: Turn) -> Outcome {
        self.causes += u64::from(turn.depth == 0);
        self.lend(turn.id, |world, character| world.play(host, character, turn))
            .unwrap_or_else(Outcome::from)
    }

    fn play(&mut self, host: &mut impl Host, character: &mut Character, mut turn: Turn) -> Outcome {
        let (id, action) = (turn.id, turn.action);
        let mut outcome = Outcome::default();
        let mut region = Aabb::EMPTY;
        outcome.error = self.read(host, id, character).err();
        let start = character.body.state.position;
        if outcome.error.is_none() {
            turn.tick.inherited = character.take_parent_motion();
            if host.rounds_platforms() && action == Action::Step {
                turn.tick.rounded_off = self.rounded_off(host, character, turn).unwrap_or_default();
            }
            outcome = self.solve(host, character, turn, &mut region);
        }
        if outcome.error.is_none() {
            if character.body.settings.whole_pixels {
                self.round_with_floor(host, character, turn, &outcome);
            }
            outcome.error = self.keep(id, character, action, &outcome).err();
        }
        host.acted(&self.level, id, character, action, &outcome);
        if outcome.error.is_none() {
            self.pass_motion_on(host, character, turn, start, region);
            // Motion that others took later would not be in a snapshot, and a replay would differ.
            self.level.forget_motion(id);
        }
        outcome
    }

    #[inline]
    pub(super) fn read(
        &mut self,
        host: &mut impl Host,
        id: ColliderId,
        character: &mut Character,
    ) -> Result<(), Error> {
        host.read(&mut self.level, id, character)?;
        self.level.set_character_mask(id, character.mask);
        Ok(())
    }

    /// Leaves in `region` all that was gathered.
    #[inline]
    fn solve(
        &mut self,
        host: &mut impl Host,
        character: &mut Character,
        turn: Turn,
        region: &mut Aabb,
    ) -> Outcome {
        let Turn { id, action, tick, .. } = turn;
        if let Err(error) = character.body.check(tick) {
            return error.into();
        }
        let start = character.body.state;
        let mut just_left = character.just_left.filter(|_| turn.is_late);
        let mut reach = character.body.reach(if action == Action::Step { tick.delta } else { 0.0 });
        if let Some(platform) = just_left {
            reach = reach.grown(LAUNCH_REACH);
            just_left = self.level.launcher_in(reach, platform, character.stamp);
        }
        let poses =
            Poses::Moving { since: character.stamp, last_step: character.step_stamp, just_left };
        let asker = Asker::new(id, character, poses, tick.delta);
        let outline = Some(&character.outline);
        let run =
            |body: &mut Body, scene: &mut Scene| body.act_unchecked(outline, action, scene, tick);
        *region = reach;
        let mut outcome = self.explore(host, &mut character.body, &asker, region, run);
        if outcome.carry != DVec2::ZERO && self.make_way(host, turn, &asker, outcome.carry, *region)
        {
            (character.body.state, *region) = (start, reach);
            outcome = self.explore(host, &mut character.body, &asker, region, run);
        }
        if character.body.settings.shove_speed > 0.0 && action == Action::Step {
            let mut attempt = Attempt { turn, asker, start, region, shoved_by: None };
            self.shove_on_the_way(host, character, &mut attempt, &mut outcome);
        }
        outcome
    }

    /// Syncs, gathers and solves, until the region was large enough.
    #[inline]
    pub(super) fn explore(
        &mut self,
        host: &mut impl Host,
        body: &mut Body,
        asker: &Asker,
        region: &mut Aabb,
        solve: impl Fn(&mut Body, &mut Scene) -> Outcome,
    ) -> Outcome {
        let Self { level, scene, exceptions, .. } = self;
        let Asker { id, mask, poses, margin } = *asker;
        scene.has_nodes = true;
        let gather = |region, scene: &mut Scene| {
            exceptions.clear();
            host.sync(level, &GatherRequest { region, margin, mask, asker: Some(id) }, exceptions)?;
            let filter = Filter { mask, asker: Some(id), excluded: exceptions, poses };
            level.gather(region, &filter, &mut scene.scratch.candidates)
        };
        gather_and_solve(body, region, scene, gather, solve)
    }

    /// Remembers what the character stands on and has left, and shows the others where it is.
    #[inline]
    pub(super) fn keep(
        &mut self,
        id: ColliderId,
        character: &mut Character,
        action: Action,
        outcome: &Outcome,
    ) -> Result<(), Error> {
        if action == Action::Step {
            character.just_left = character.floor.filter(|_| outcome.left_platform);
        }
        if matches!(action, Action::Step | Action::Snap) {
            character.floor = outcome.floor.as_ref().map(|floor| ColliderId::from_bits(floor.id));
        }
        character.floor.take_if(|_| !character.body.state.is_on_floor());
        if action == Action::Step {
            let carrier = character.floor.and_then(|floor| self.characters.get(floor));
            character.body.state.stack_level =
                carrier.map_or(0, |carrier| carrier.body.state.stack_level.saturating_add(1));
        }
        self.publish(id, character)?;
        if action == Action::Step {
            character.step_stamp = character.stamp;
        }
        Ok(())
    }
}
