//! One body of the physics server: its shapes, where it is, and where it was.

use std::mem::offset_of;
use std::rc::Rc;

use godot::prelude::*;
use smallvec::SmallVec;
use surefoot_core::{Aabb, DAffine2, DVec2, Kind};

use super::exceptions::Exceptions;
use super::grid::Entry;
use super::origin::{Class, Origin};
use super::shapes::Shapes;
use super::{Server, Stamp};
use crate::convert::{to_core, to_pose};
use crate::fast::Live;
use crate::trail::Trail;

/// Bodies take a platform's motion several times a tick, so few earlier poses are ever needed.
const REMEMBERED_POSES: usize = 4;

/// What a contact was with.
#[derive(Clone, Copy)]
pub struct Identity {
    pub rid: Rid,
    pub object: Option<InstanceId>,
    pub tile_layer: Option<InstanceId>,
    pub shape: i32,
}

impl Identity {
    pub fn collider(&self) -> Option<Gd<Object>> {
        Gd::try_from_instance_id(self.object?).ok()
    }
}

/// What the level knows of one of Surefoot's own bodies.
#[derive(Clone, Copy)]
pub struct Driven {
    pub id: InstanceId,
    pub mask: u32,
    pub on_floor: bool,
    /// How far its last step went.
    pub(super) travel: Vector2,
    /// The tick in which its own move last read it.
    pub(super) read_tick: u64,
}

/// The fields that every gather reads come first, so that they share few cache lines.
#[repr(C)]
pub struct Source {
    pub rid: Rid,
    pub(super) read_epoch: u64,
    object: Option<InstanceId>,
    pub layers: u32,
    pub(super) kind: Kind,
    pub(super) allows_drop: bool,
    /// It has moved, or is of a class that does.
    pub(super) lively: bool,
    pub(super) watched: bool,
    pub(super) listed_as_moved: bool,
    pub(super) reshaped: bool,
    /// Its shapes are new, and may be the same as another source's.
    pub(super) may_share: bool,
    /// A tile body's one-way flag has been found out.
    pub(super) probed: bool,
    pub(super) conveyor: Vector2,
    pub(super) spin: f32,
    pub pose: DAffine2,
    /// Earlier poses, oldest first, each with the stamp of the change that ended it.
    pub(super) history: Vec<(Stamp, DAffine2)>,
    pub driven: Option<Driven>,
    pub(super) shapes: Rc<Shapes>,
    pub(super) origin: Origin,
    /// The transform that `pose` was read from.
    pub(super) seen: Transform2D,
    /// The epoch in which its pose, layers and geometry were last read, if nothing else was.
    pub(super) located_epoch: u64,
    pub(super) near_tick: u64,
    /// The server's shape for each piece that can change.
    pub(super) shape_rids: SmallVec<[Rid; 1]>,
    pub(super) entry: Option<Entry>,
    pub(super) exceptions: Exceptions,
}

impl Source {
    pub(super) fn new(
        server: &Server,
        rid: Rid,
        object: Option<InstanceId>,
        origin: Origin,
    ) -> Self {
        let (seen, lively) = match origin {
            Origin::Node { node, class } => (
                node.live().map_or(Transform2D::IDENTITY, Live::get_global_transform),
                !matches!(class, Class::Static(_)),
            ),
            Origin::Tiles { .. } => (Transform2D::IDENTITY, false),
            Origin::Server => (server.fast.body_get_transform(rid), false),
        };
        let kind = match origin {
            Origin::Node { class: Class::Character, .. } => {
                Kind::Character { yields: false, on_floor: false }
            }
            _ => Kind::Level,
        };
        Self {
            rid,
            origin,
            object,
            driven: None,
            pose: to_pose(seen),
            seen,
            history: Vec::new(),
            shapes: Rc::default(),
            shape_rids: SmallVec::new(),
            layers: 0,
            kind,
            conveyor: Vector2::ZERO,
            spin: 0.0,
            allows_drop: true,
            exceptions: Exceptions::default(),
            entry: None,
            read_epoch: 0,
            located_epoch: 0,
            near_tick: 0,
            lively,
            watched: false,
            listed_as_moved: false,
            reshaped: true,
            may_share: false,
            probed: false,
        }
    }

    #[inline]
    pub fn note_in(&self, trail: &mut Trail) {
        let read = match self.origin {
            Origin::Tiles { .. } => offset_of!(Self, seen),
            _ => size_of::<Self>(),
        };
        trail.note_bytes(std::ptr::from_ref(self).addr(), read);
    }

    #[inline]
    pub fn identity(&self, shape: i32) -> Identity {
        Identity { rid: self.rid, object: self.object, tile_layer: self.tile_layer_id(), shape }
    }

    #[inline]
    pub(super) fn tile_layer_id(&self) -> Option<InstanceId> {
        match &self.origin {
            Origin::Tiles { layer, .. } => Some(layer.id()),
            _ => None,
        }
    }

    /// The origin of the server's body, which its belts turn about.
    #[inline]
    pub(super) fn pivot(&self) -> DVec2 {
        match self.origin {
            Origin::Tiles { corner, .. } => self.pose.transform_point2(-to_core(corner)),
            _ => self.pose.translation,
        }
    }

    #[inline]
    pub fn world_bounds(&self) -> Aabb {
        self.bounds().transformed(&self.pose)
    }

    /// All that it has covered since `stamp`.
    pub fn swept_bounds(&self, stamp: Stamp) -> Aabb {
        self.world_bounds().union(self.bounds().transformed(self.pose_at(stamp)))
    }

    #[inline]
    pub(super) fn pose_at(&self, stamp: Stamp) -> &DAffine2 {
        self.history.iter().find(|(ended, _)| *ended > stamp).map_or(&self.pose, |(_, pose)| pose)
    }

    #[inline]
    pub fn last_moved(&self) -> Stamp {
        self.history.last().map_or(0, |&(stamp, _)| stamp)
    }

    pub(super) fn remember_pose(&mut self, stamp: Stamp) {
        if self.history.len() == REMEMBERED_POSES {
            self.history.remove(0);
        }
        self.history.reserve_exact(1);
        self.history.push((stamp, self.pose));
    }
}
