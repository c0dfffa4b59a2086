//! Asking about the level round a character without moving it. The platforms' motion is left to its
//! next action. Each `delta` is the length of a tick, and says how far round a host must read.

use glam::DVec2;

use super::World;
use super::act::Asker;
use super::character::Character;
use super::host::Host;
use crate::body::{Body, Contact, Outcome, Tick};
use crate::error::{Error, require_time_step};
use crate::geometry::{Aabb, Outline};
use crate::level::ColliderId;
use crate::query::{Poses, ShapeFilter, View};
use crate::solver::{Action, Scene};
use crate::tolerance;

impl World {
    /// What a character stands on, in the pose in which it last saw that.
    pub fn find_floor(
        &mut self,
        host: &mut impl Host,
        id: ColliderId,
        delta: f64,
    ) -> Result<Option<Contact>, Error> {
        require_time_step(delta)?;
        self.lend(id, |world, character| {
            if !character.body.state.is_on_floor() {
                return Ok(None);
            }
            world.read(host, id, character)?;
            character.body.check(Tick::new(delta))?;
            let outcome = world.floor_in(host, id, character, Poses::At(character.stamp), delta);
            character.floor = outcome.floor.map(|floor| ColliderId::from_bits(floor.id));
            outcome.error.map_or(Ok(outcome.floor), Err)
        })?
    }

    /// [`World::find_floor`] for a character that is lent out.
    pub(super) fn floor_in(
        &mut self,
        host: &mut impl Host,
        id: ColliderId,
        character: &Character,
        poses: Poses,
        delta: f64,
    ) -> Outcome {
        let asker = Asker::new(id, character, poses, delta);
        let (mut body, mut region) = (character.body, character.body.reach(0.0));
        let find =
            |body: &mut Body, scene: &mut Scene| body.find_floor(Some(&character.outline), scene);
        self.explore(host, &mut body, &asker, &mut region, find)
    }

    /// Whether `hull` would be free of solids at a character's position, once platforms have moved
    /// that.
    pub fn fits(
        &mut self,
        host: &mut impl Host,
        id: ColliderId,
        hull: &Outline,
        delta: f64,
    ) -> Result<bool, Error> {
        hull.check()?;
        let body = self.current_body(host, id)?;
        let (_, carry) = self.lend(id, |world, own| world.carried_body(host, id, own, delta))??;
        let position = body.state.placed_position() + carry;
        self.gather_round(host, id, body, hull.bounds_at(position), delta)?;
        let scratch = &mut self.scene.scratch;
        scratch.clear_marks();
        let (candidates, marks) = (&scratch.candidates, &scratch.marks);
        let (up, touch) = (body.settings.up.vector(), tolerance::touch_at(position));
        let view = View { candidates, marks, filter: ShapeFilter::OBSTACLES, hull, up, touch };
        Ok(!view.indices().any(|index| view.overlaps_solid(index, position, touch)))
    }

    /// Has the host sync all that a character could reach in the next few ticks, for a host that
    /// will be unable to when it moves.
    pub fn look_ahead(
        &mut self,
        host: &mut impl Host,
        id: ColliderId,
        delta: f64,
    ) -> Result<(), Error> {
        const TICKS: f64 = 4.0;
        const SPARE: f64 = 64.0;
        if host.is_paused(id) {
            return Ok(());
        }
        let body = self.current_body(host, id)?;
        self.gather_round(host, id, body, body.reach(TICKS * delta).grown(SPARE), delta)
    }

    /// A copy of a character's body, with all that the game has done to it.
    pub fn current_body(&mut self, host: &mut impl Host, id: ColliderId) -> Result<Body, Error> {
        self.lend(id, |world, character| world.read(host, id, character).map(|()| character.body))?
    }

    /// Lets a copy of a character act in the level, which stands still meanwhile.
    pub fn dry_run(
        &mut self,
        host: &mut impl Host,
        id: ColliderId,
        body: &mut Body,
        action: Action,
        delta: f64,
    ) -> Outcome {
        let outcome = self.asker_of_now(id, body, delta).and_then(|asker| {
            self.lend(id, |world, character| {
                let run = |body: &mut Body, scene: &mut Scene| {
                    body.act_unchecked(Some(&character.outline), action, scene, Tick::new(delta))
                };
                world.explore(host, body, &asker, &mut body.reach(delta), run)
            })
        });
        outcome.unwrap_or_else(Outcome::from)
    }

    /// Gives a copy of a character's body the motion of platforms and its parent, as its next move
    /// will. Returns the copy, and how far that moved it.
    pub(super) fn carried_body(
        &mut self,
        host: &mut impl Host,
        id: ColliderId,
        character: &Character,
        delta: f64,
    ) -> Result<(Body, DVec2), Error> {
        let tick = Tick { inherited: character.parent_motion(), ..Tick::new(delta) };
        character.body.check(tick)?;
        let (since, last_step) = (character.stamp, character.step_stamp);
        let poses = Poses::Moving { since, last_step, just_left: None };
        let asker = Asker::new(id, character, poses, delta);
        let follow = |body: &mut Body, scene: &mut Scene| {
            body.act_unchecked(Some(&character.outline), Action::Follow, scene, tick)
        };
        let (mut body, mut region) = (character.body, character.body.reach(0.0));
        let outcome = self.explore(host, &mut body, &asker, &mut region, follow);
        outcome.error.map_or(Ok((body, outcome.events.carried.unwrap_or_default())), Err)
    }

    fn gather_round(
        &mut self,
        host: &mut impl Host,
        id: ColliderId,
        mut body: Body,
        mut region: Aabb,
        delta: f64,
    ) -> Result<(), Error> {
        let asker = self.asker_of_now(id, &body, delta)?;
        let outcome = self.explore(host, &mut body, &asker, &mut region, |_, _| Outcome::default());
        outcome.error.map_or(Ok(()), Err)
    }

    fn asker_of_now(&self, id: ColliderId, body: &Body, delta: f64) -> Result<Asker, Error> {
        body.check(Tick::new(delta))?;
        Ok(Asker::new(id, self.character(id).ok_or(Error::UnknownId)?, Poses::NOW, delta))
    }
}
