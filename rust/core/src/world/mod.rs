//! Many bodies in one level: who is carried first, stacks, and pushes that pass from body to body.
//!
//! Each tick: move the platforms, call [`World::carry_all`], then [`World::act`] for each character.
//! No result depends on ids.

mod act;
mod carry_order;
mod character;
mod gap;
mod host;
mod lone;
mod look;
mod node;
mod pixels;
mod probes;
mod questions;
mod retry;
mod shove;

use glam::{DAffine2, DVec2};
use slotmap::SecondaryMap;

pub use character::Character;
pub use host::{GatherRequest, Host, RigidShove};
pub use node::{NodePosition, keep_precision};
pub(crate) use retry::{LAUNCH_REACH, gather_and_solve};

use crate::body::Tick;
use crate::error::{Error, require_position};
use crate::level::{Behavior, ColliderId, Level, Shape, Stamp};
use crate::solver::Scene;

#[derive(Clone, Debug, Default)]
pub struct World {
    /// It holds a collider for each character too. Leave their poses to the world.
    pub level: Level,
    /// A character is taken out of here while it moves, so that no chain of pushes returns to it.
    characters: SecondaryMap<ColliderId, Box<Character>>,
    joined: u64,
    /// When the last tick ended, if the host says.
    tick_start: Option<Stamp>,
    /// Where the nodes are of the characters that stay on whole pixels.
    whole_positions: SecondaryMap<ColliderId, DVec2>,
    scene: Scene,
    /// What the moving character passes through.
    exceptions: Vec<ColliderId>,
    /// Counts the actions that no other character caused.
    causes: u64,
}

impl World {
    /// Adds a character that others meet as its hull.
    pub fn add(&mut self, character: Character, layers: u32) -> Result<ColliderId, Error> {
        character.body.check(Tick::new(0.0))?;
        let shapes = vec![Shape::solid(character.body.hull.outline())];
        let pose = DAffine2::from_translation(character.body.state.placed_position());
        let id = self.level.add_collider(shapes, Behavior::default(), layers, pose)?;
        self.attach(id, Box::new(character)).map(|()| id)
    }

    /// Makes a collider of the level a character's own. Platforms count as starting where they are.
    pub fn attach(&mut self, id: ColliderId, mut character: Box<Character>) -> Result<(), Error> {
        if self.level.get(id).ok_or(Error::UnknownId)?.is_fixed {
            return Err(Error::NotAPlatform);
        }
        (character.stamp, character.step_stamp) =
            (Stamp::LATEST, self.tick_start.unwrap_or(Stamp::LATEST));
        (character.floor, character.just_left) = (None, None);
        (character.seniority, self.joined) = (self.joined, self.joined + 1);
        self.level.set_character(id, character.as_seen_by_others());
        self.characters.insert(id, character);
        Ok(())
    }

    /// Call after each tick, so that a character which joins in the next one finds the lift that it
    /// was put on.
    pub fn end_tick(&mut self) {
        self.tick_start = Some(self.level.take_stamp());
    }

    pub(crate) fn tick_start(&self) -> Option<Stamp> {
        self.tick_start
    }

    /// Whether a character is paused. Such a one takes none of the motion made so far.
    fn skip_if_paused(&mut self, host: &impl Host, id: ColliderId) -> bool {
        let is_paused = host.is_paused(id);
        if is_paused && let Some(character) = self.characters.get_mut(id) {
            let now = self.level.take_stamp();
            (character.stamp, character.step_stamp) = (now, now);
        }
        is_paused
    }

    /// Takes a character out, with its collider.
    pub fn remove(&mut self, id: ColliderId) -> Result<Box<Character>, Error> {
        let character = self.characters.remove(id).ok_or(Error::UnknownId)?;
        self.whole_positions.remove(id);
        self.level.remove(id).map(|()| character)
    }

    #[inline]
    pub fn character(&self, id: ColliderId) -> Option<&Character> {
        self.characters.get(id).map(Box::as_ref)
    }

    #[inline]
    pub fn character_mut(&mut self, id: ColliderId) -> Option<&mut Character> {
        self.characters.get_mut(id).map(Box::as_mut)
    }

    pub fn is_empty(&self) -> bool {
        self.characters.is_empty()
    }

    /// Makes a character, and the platforms as it sees them, count as starting where they now are.
    /// Call it after [`Character::restore`].
    pub fn start_here(&mut self, id: ColliderId) -> Result<(), Error> {
        self.lend(id, |world, character| {
            require_position(character.body.state.placed_position())?;
            world.publish(id, character)?;
            world.level.forget_motion(id);
            character.step_stamp = character.stamp;
            Ok(())
        })?
    }

    /// Lends a character apart from the world.
    #[inline]
    fn lend<T>(
        &mut self,
        id: ColliderId,
        action: impl FnOnce(&mut Self, &mut Character) -> T,
    ) -> Result<T, Error> {
        let mut character = self.characters.remove(id).ok_or(Error::UnknownId)?;
        let result = action(self, &mut character);
        self.characters.insert(id, character);
        Ok(result)
    }

    /// Shows the others where a character now is. It has taken all motion up to here.
    #[inline]
    fn publish(&mut self, id: ColliderId, character: &mut Character) -> Result<(), Error> {
        let pose = *self.level.get(id).ok_or(Error::UnknownId)?.pose();
        let translation = character.body.state.placed_position();
        self.level.set_character(id, character.as_seen_by_others());
        self.level.move_platform(id, DAffine2 { translation, ..pose })?;
        self.publish_whole_position(id, character);
        character.stamp = self.level.take_stamp();
        Ok(())
    }
}
