//! One thing in a level: its shapes, where it is, and where it was.

use glam::{DAffine2, DVec2};
use slotmap::{Key, KeyData};

use super::index::Entry;
use super::shape::{Shape, Shapes};
use super::surface::Kind;
use crate::error::{Error, require_finite};
use crate::geometry::Aabb;

/// Bodies take a platform's motion several times a tick, so few earlier poses are ever needed.
const REMEMBERED_POSES: usize = 4;

slotmap::new_key_type! {
    /// Names a collider. A removed one's id never names another.
    pub struct ColliderId;
}

impl ColliderId {
    /// From the `id` of a contact or an event.
    #[inline]
    pub fn from_bits(id: u64) -> Self {
        KeyData::from_ffi(id).into()
    }

    #[inline]
    pub fn to_bits(self) -> u64 {
        self.data().as_ffi()
    }
}

/// A point in a level's history of motion. A body keeps the one at which it last took that motion.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Stamp(pub(crate) u64);

impl Stamp {
    /// Before all motion that the level remembers.
    pub const START: Self = Self(0);
    /// After all motion, so that everything counts as having always been where it is.
    pub const LATEST: Self = Self(u64::MAX);
}

/// What a collider does to those that touch it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Behavior {
    pub kind: Kind,
    /// The velocity that it gives a rider without moving.
    pub conveyor: DVec2,
    /// The same for turning about `pivot`, in radians a second.
    pub spin: f64,
    /// In the collider's coordinates.
    pub pivot: DVec2,
}

impl Behavior {
    pub(super) fn check(&self) -> Result<(), Error> {
        require_finite("a conveyor", &[self.conveyor.x, self.conveyor.y, self.spin])?;
        require_finite("a pivot", &self.pivot.to_array())
    }
}

/// What others need to know of a collider that a world moves.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct CharacterState {
    pub mask: u32,
    pub on_floor: bool,
    pub stack_level: u8,
    /// How far its last step went.
    pub travel: DVec2,
}

#[derive(Clone, Debug)]
pub struct Collider {
    pub(crate) shapes: Shapes,
    pub(crate) pose: DAffine2,
    /// Earlier poses, oldest first, each with the stamp of the move that ended it.
    pub(super) history: Vec<(Stamp, DAffine2)>,
    pub(crate) layers: u32,
    pub(crate) behavior: Behavior,
    pub(crate) character: Option<CharacterState>,
    pub(super) entry: Option<Entry>,
    pub(crate) is_fixed: bool,
    pub(super) has_moved: bool,
    pub(super) is_listed_as_moved: bool,
}

impl Collider {
    pub fn shapes(&self) -> &[Shape] {
        &self.shapes.list
    }

    pub fn layers(&self) -> u32 {
        self.layers
    }

    pub fn behavior(&self) -> &Behavior {
        &self.behavior
    }

    pub fn pose(&self) -> &DAffine2 {
        &self.pose
    }

    /// Where it was at `stamp`, as far as that is remembered.
    #[inline]
    pub fn pose_at(&self, stamp: Stamp) -> &DAffine2 {
        self.history.iter().find(|(ended, _)| *ended > stamp).map_or(&self.pose, |(_, pose)| pose)
    }

    /// Round its enabled shapes, in the world.
    #[inline]
    pub fn bounds(&self) -> Aabb {
        self.shapes.bounds.transformed(&self.pose)
    }

    /// Round where it is and where it was at `stamp`.
    pub fn bounds_since(&self, stamp: Stamp) -> Aabb {
        self.bounds().union(self.shapes.bounds.transformed(self.pose_at(stamp)))
    }

    /// [`Stamp::START`] if no motion of it is remembered.
    #[inline]
    pub fn last_moved(&self) -> Stamp {
        self.history.last().map_or(Stamp::START, |&(stamp, _)| stamp)
    }

    /// Round where it is and its last two poses, which is where a query may need it.
    pub(super) fn recent_bounds(&self) -> Aabb {
        let earlier = self.history.iter().rev().take(2);
        earlier
            .fold(self.bounds(), |all, (_, pose)| all.union(self.shapes.bounds.transformed(pose)))
    }

    /// Moves that no body has seen apart have one stamp, and count as one.
    pub(super) fn remember_pose(&mut self, stamp: Stamp) {
        if self.last_moved() == stamp {
            return;
        }
        if self.history.len() == REMEMBERED_POSES {
            self.history.remove(0);
        }
        self.history.reserve_exact(1);
        self.history.push((stamp, self.pose));
    }
}
