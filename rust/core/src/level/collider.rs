//! One thing in a level: its shapes, where it is, and where it was.

use glam::{DAffine2, DMat2, DVec2};
use slotmap::{Key, KeyData};

use super::aabb32::Aabb32;
use super::history::Past;
use super::index::Entry;
use super::shape::{Shape, Shapes};
use super::surface::Kind;
use super::zone::Zone;
use crate::error::{Error, require_amount, require_finite};
use crate::geometry::Aabb;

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

/// What a collider does to those that touch it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Behavior {
    pub kind: Kind,
    /// The velocity that it gives a rider without moving.
    pub conveyor: DVec2,
    /// The same for turning about `pivot`, in radians a second.
    pub spin: f64,
    /// In the collider's coordinates.
    pub pivot: DVec2,
    /// See [`Surface::friction`](super::Surface::friction).
    pub friction: f32,
}

impl Default for Behavior {
    fn default() -> Self {
        Self {
            kind: Kind::Level,
            conveyor: DVec2::ZERO,
            spin: 0.0,
            pivot: DVec2::ZERO,
            friction: 1.0,
        }
    }
}

impl Behavior {
    pub(super) fn check(&self) -> Result<(), Error> {
        require_finite("a conveyor", &[self.conveyor.x, self.conveyor.y, self.spin])?;
        require_amount("friction", self.friction.into())?;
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
    /// Earlier poses, oldest first.
    pub(super) history: Vec<Past>,
    pub(crate) layers: u32,
    pub(crate) behavior: Behavior,
    /// See [`Surface::clock`](crate::Surface::clock).
    pub(crate) clock: Option<f64>,
    pub(crate) character: Option<CharacterState>,
    pub(crate) zone: Option<Zone>,
    pub(super) entry: Option<Entry>,
    pub(crate) is_fixed: bool,
    pub(super) has_moved: bool,
    /// The level's count of changes at its own last change.
    pub(super) changed: u64,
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

    pub fn zone(&self) -> Option<Zone> {
        self.zone
    }

    pub fn pose(&self) -> &DAffine2 {
        &self.pose
    }

    /// Round its enabled shapes, in the world.
    #[inline]
    pub fn bounds(&self) -> Aabb {
        self.shapes.bounds.transformed(&self.pose)
    }

    /// False only if none of its shapes is in `region`, or has lately been.
    #[inline]
    pub fn may_have_shape_in(&self, region: Aabb) -> bool {
        let local = Aabb32::around(region.shifted(-self.pose.translation));
        !self.is_plain_scenery() || self.shapes.briefs.iter().any(|own| own.bounds.overlaps(local))
    }

    /// It is no character, and is neither turned nor scaled, and no motion of it is remembered.
    #[inline]
    pub(crate) fn is_plain_scenery(&self) -> bool {
        self.history.is_empty() && self.character.is_none() && self.pose.matrix2 == DMat2::IDENTITY
    }

    /// Whether its motion carries and pushes as a platform's does.
    pub(super) fn is_platform(&self) -> bool {
        !self.is_fixed
            && self.character.is_none()
            && !matches!(self.behavior.kind, Kind::Character { .. })
    }
}
