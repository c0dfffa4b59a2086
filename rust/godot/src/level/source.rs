//! One body of the physics server: its shapes, where it is, and where it was.

use std::mem::offset_of;

use godot::classes::physics_server_2d::BodyState;
use godot::classes::{CharacterBody2D, PhysicsBody2D, RigidBody2D, StaticBody2D, TileMapLayer};
use godot::prelude::*;
use smallvec::SmallVec;
use surefoot_core::{Aabb, DAffine2, DVec2, Kind};

use super::exceptions::Exceptions;
use super::grid::Entry;
use super::nearby::Nearby;
use super::piece::Piece;
use super::rough::Rough;
use super::{Stamp, tiles};
use crate::convert::to_pose;
use crate::one_way_platform::OneWayPlatform;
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

pub(super) enum Origin {
    Node {
        node: Gd<PhysicsBody2D>,
        class: Class,
    },
    /// The engine replaces a tile body when a tile changes, so its shapes are read once.
    Tiles {
        layer: Gd<TileMapLayer>,
        offset: DVec2,
    },
    Server,
}

pub(super) enum Class {
    Static(Gd<StaticBody2D>),
    OneWay(Gd<OneWayPlatform>),
    Rigid(Gd<RigidBody2D>),
    Other,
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
#[repr(C, align(64))]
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
    /// A tile body's one-way flag has been found out.
    pub(super) probed: bool,
    pub(super) conveyor: Vector2,
    pub(super) spin: f32,
    pub(super) near_tick: u64,
    pub pose: DAffine2,
    /// Earlier poses, oldest first, each with the stamp of the change that ended it.
    pub(super) history: Vec<(Stamp, DAffine2)>,
    pub driven: Option<Driven>,
    pub(super) origin: Origin,
    /// Each piece's bounds in the body's coordinates, or none if it is disabled.
    pub(super) rough: SmallVec<[Rough; 4]>,
    /// The transform that `pose` was read from.
    pub(super) seen: Transform2D,
    /// Around the enabled pieces, in the body's coordinates.
    pub(super) bounds: Aabb,
    pub(super) entry: Option<Entry>,
    pub(super) nearby: Option<Box<Nearby>>,
    pub(super) exceptions: Exceptions,
    pub pieces: SmallVec<[Piece; 1]>,
}

impl Source {
    pub(super) fn new(rid: Rid, object: Option<Gd<Object>>) -> Self {
        let origin =
            object.clone().and_then(|object| origin_of(rid, object)).unwrap_or(Origin::Server);
        let is = |class: &str| object.as_ref().is_some_and(|object| object.is_class(class));
        let (seen, lively, kind) = match &origin {
            Origin::Node { node, .. } => {
                let character = node.clone().try_cast::<CharacterBody2D>().is_ok();
                let kind = Kind::Character { yields: false, on_floor: false };
                let lively = !is("StaticBody2D") || is("AnimatableBody2D");
                (node.get_global_transform(), lively, if character { kind } else { Kind::Level })
            }
            Origin::Tiles { .. } => (Transform2D::IDENTITY, false, Kind::Level),
            Origin::Server => (server_transform(rid), false, Kind::Level),
        };
        Self {
            rid,
            origin,
            object: object.map(|object| object.instance_id()),
            driven: None,
            pose: to_pose(seen),
            seen,
            history: Vec::new(),
            pieces: SmallVec::new(),
            bounds: Aabb::EMPTY,
            layers: 0,
            kind,
            conveyor: Vector2::ZERO,
            spin: 0.0,
            allows_drop: true,
            exceptions: Exceptions::default(),
            entry: None,
            nearby: None,
            read_epoch: 0,
            near_tick: 0,
            lively,
            watched: false,
            listed_as_moved: false,
            reshaped: true,
            probed: false,
            rough: SmallVec::new(),
        }
    }

    #[inline]
    pub fn note_in(&self, trail: &mut Trail) {
        let read = match self.origin {
            Origin::Tiles { .. } => offset_of!(Self, seen),
            _ => offset_of!(Self, pieces) + size_of::<usize>(),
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
            Origin::Tiles { layer, .. } => Some(layer.instance_id_unchecked()),
            _ => None,
        }
    }

    #[inline]
    pub fn world_bounds(&self) -> Aabb {
        self.bounds.transformed(&self.pose)
    }

    /// All that it has covered since `stamp`.
    pub fn swept_bounds(&self, stamp: Stamp) -> Aabb {
        self.world_bounds().union(self.bounds.transformed(self.pose_at(stamp)))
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
        self.history.push((stamp, self.pose));
    }
}

fn origin_of(rid: Rid, object: Gd<Object>) -> Option<Origin> {
    let node = match object.try_cast::<PhysicsBody2D>() {
        // A script may name a node as the owner of a body that it made itself.
        Ok(node) => Some(node).filter(|node| node.get_rid() == rid)?,
        Err(object) => return tiles::origin_of(rid, object),
    };
    let class = (node.clone().try_cast().map(Class::OneWay))
        .or_else(|node| node.try_cast().map(Class::Static))
        .or_else(|node| node.try_cast().map(Class::Rigid))
        .unwrap_or(Class::Other);
    Some(Origin::Node { node, class })
}

pub(super) fn server_transform(rid: Rid) -> Transform2D {
    godot::classes::PhysicsServer2D::singleton().body_get_state(rid, BodyState::TRANSFORM).to()
}
