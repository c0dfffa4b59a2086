//! Shapes with their poses, and the index over them.
//!
//! Only these methods change a level. Queries and steps borrow it, so it is shared freely between
//! threads for the length of a tick.

mod aabb32;
mod cell;
mod collider;
mod history;
mod index;
mod motion;
mod revision;
mod shape;
mod surface;
mod zone;

use glam::DAffine2;
use slotmap::SlotMap;

pub(crate) use aabb32::{Aabb32, Aabb32x4};
use cell::Label;
pub(crate) use collider::CharacterState;
pub use collider::{Behavior, Collider, ColliderId};
pub(crate) use history::Past;
pub use history::Stamp;
use index::{Entry, Index};
pub(crate) use revision::Revision;
pub(crate) use shape::Shapes;
pub use shape::{ConvexParts, Shape};
pub use surface::{Kind, OneWay, Surface};
pub use zone::{Zone, ZoneKind};

use crate::error::{Error, require_finite};
use crate::geometry::{Aabb, Convex};

/// What moves is filed with this much room, in pixels, so that it is seldom filed again.
const SLACK: f32 = 24.0;

/// Each tick: move the platforms, step every body once, then call [`Level::end_tick`].
#[derive(Clone, Debug, Default)]
pub struct Level {
    colliders: SlotMap<ColliderId, Collider>,
    scenery: Index,
    /// Apart from the scenery, because they often do not collide with each other.
    characters: Index,
    zones: Index,
    /// Every layer that a character has been on.
    character_layers: u32,
    /// Every layer that a character has collided with.
    character_masks: u32,
    /// The latest stamp that a body has been given. Moves get the next one.
    stamp: Stamp,
    /// The scenery that has moved since this list was last taken.
    moved: Vec<ColliderId>,
    /// The scenery that moved in the last frame, between ticks.
    moved_in_frame: Vec<ColliderId>,
    /// How often a collider has been added or changed.
    changes: u64,
}

impl Level {
    /// Adds a shape that never moves. Contacts give [`ColliderId::to_bits`] as their `id`.
    pub fn add(&mut self, shape: Convex, surface: Surface) -> Result<ColliderId, Error> {
        let id = self.add_platform(shape, surface, DAffine2::IDENTITY)?;
        self.colliders[id].is_fixed = true;
        Ok(id)
    }

    /// Adds a shape that [`Level::move_platform`] can move. Its one-way direction and its pivot move
    /// with it.
    pub fn add_platform(
        &mut self,
        shape: Convex,
        surface: Surface,
        pose: DAffine2,
    ) -> Result<ColliderId, Error> {
        let Surface { kind, conveyor, spin, pivot, friction, one_way, layers, .. } = surface;
        let shapes = vec![Shape { one_way, ..Shape::solid(shape) }];
        self.add_collider(shapes, Behavior { kind, conveyor, spin, pivot, friction }, layers, pose)
    }

    /// Adds a platform that is made of any number of shapes.
    pub fn add_collider(
        &mut self,
        shapes: Vec<Shape>,
        behavior: Behavior,
        layers: u32,
        pose: DAffine2,
    ) -> Result<ColliderId, Error> {
        require_pose(&pose)?;
        behavior.check()?;
        let id = self.colliders.insert(Collider {
            shapes: Shapes::new(shapes)?,
            pose,
            history: Vec::new(),
            layers,
            behavior,
            clock: None,
            character: None,
            zone: None,
            entry: None,
            is_fixed: false,
            has_moved: false,
            changed: 0,
            is_listed_as_moved: false,
        });
        self.refile(id);
        Ok(id)
    }

    pub fn remove(&mut self, id: ColliderId) -> Result<(), Error> {
        self.unfile(id);
        self.colliders.remove(id).map(drop).ok_or(Error::UnknownId)
    }

    #[inline]
    pub fn get(&self, id: ColliderId) -> Option<&Collider> {
        self.colliders.get(id)
    }

    #[inline]
    pub fn set_layers(&mut self, id: ColliderId, layers: u32) -> Result<(), Error> {
        if std::mem::replace(&mut self.get_mut(id)?.layers, layers) != layers {
            self.refile(id);
        }
        Ok(())
    }

    #[inline]
    pub fn set_behavior(&mut self, id: ColliderId, behavior: Behavior) -> Result<(), Error> {
        behavior.check()?;
        if std::mem::replace(&mut self.get_mut(id)?.behavior, behavior) != behavior {
            self.note_change(id);
        }
        Ok(())
    }

    /// Visits once, in no set order, each collider on `mask` that is or lately was in `region`, and
    /// some that are only near it. The region may be empty or infinite, but not NaN.
    #[inline]
    pub fn for_each_in(
        &self,
        region: Aabb,
        mask: u32,
        mut visit: impl FnMut(ColliderId),
    ) -> Result<(), Error> {
        if region.min.is_nan() || region.max.is_nan() {
            return Err(Error::Value { name: "a region's corner", value: f64::NAN });
        }
        let indexes = [&self.scenery, &self.characters];
        for index in &indexes[..1 + usize::from(self.character_layers & mask != 0)] {
            index.for_each_in(region, |entry| {
                if entry.layers & mask != 0 {
                    visit(entry.id);
                }
            });
        }
        Ok(())
    }

    /// The same for the characters that collide with `layers`.
    #[inline]
    pub(crate) fn for_each_character_in(
        &self,
        region: Aabb,
        layers: u32,
        mut visit: impl FnMut(ColliderId, &Collider),
    ) {
        self.characters.for_each_in(region, |entry| {
            if entry.mask & layers != 0 {
                visit(entry.id, &self.colliders[entry.id]);
            }
        });
    }

    #[inline]
    pub(crate) fn character_layers(&self) -> u32 {
        self.character_layers
    }

    #[inline]
    pub(crate) fn character_masks(&self) -> u32 {
        self.character_masks
    }

    #[inline]
    pub(crate) fn set_character_mask(&mut self, id: ColliderId, mask: u32) {
        if let Some(state) = self.get(id).and_then(|own| own.character)
            && state.mask != mask
        {
            self.set_character(id, CharacterState { mask, ..state });
        }
    }

    /// Makes a collider a character, or updates what is known of one.
    #[inline]
    pub(crate) fn set_character(&mut self, id: ColliderId, state: CharacterState) {
        let Some(collider) = self.colliders.get(id) else { return };
        let same_mask = collider.character.is_some_and(|known| known.mask == state.mask);
        if !same_mask {
            self.unfile(id);
        }
        self.colliders[id].character = Some(state);
        if !same_mask {
            self.refile(id);
        }
    }

    #[inline]
    fn get_mut(&mut self, id: ColliderId) -> Result<&mut Collider, Error> {
        self.colliders.get_mut(id).ok_or(Error::UnknownId)
    }

    fn unfile(&mut self, id: ColliderId) {
        let Some(collider) = self.colliders.get_mut(id) else { return };
        let index = match collider.character {
            Some(_) => &mut self.characters,
            None if collider.zone.is_some() => &mut self.zones,
            None => &mut self.scenery,
        };
        index.replace(collider.entry.take().as_ref(), None);
    }

    /// Keeps a collider's place in the index true.
    #[inline]
    fn refile(&mut self, id: ColliderId) {
        self.note_change(id);
        let collider = &mut self.colliders[id];
        let (bounds, layers) = (Aabb32::around(collider.recent_bounds()), collider.layers);
        // After a teleport the old bounds would go on covering the whole way.
        let still_fits = |old: Entry| {
            old.label.layers == layers
                && old.bounds.contains(bounds)
                && bounds.grown(4.0 * SLACK).contains(old.bounds)
        };
        if collider.entry.is_some_and(still_fits) {
            return;
        }
        let bounds = if collider.has_moved { bounds.grown(SLACK) } else { bounds };
        let (index, mask) = match collider.character {
            Some(character) => {
                self.character_layers |= layers;
                self.character_masks |= character.mask;
                (&mut self.characters, character.mask)
            }
            None if collider.zone.is_some() => (&mut self.zones, 0),
            None => (&mut self.scenery, 0),
        };
        let old = collider.entry.replace(Entry { bounds, label: Label { id, layers, mask } });
        index.replace(old.as_ref(), collider.entry.as_ref());
    }
}

#[inline]
pub(crate) fn require_pose(pose: &DAffine2) -> Result<(), Error> {
    require_finite("a pose", &pose.to_cols_array())
}
