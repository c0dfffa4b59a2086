//! One shape of a physics body, as it was last read.

use godot::classes::PhysicsBody2D;
use godot::prelude::*;
use surefoot_core::level::{ConvexParts, Shape};
use surefoot_core::{DAffine2, OneWay};

use crate::engine::convert::{to_core, to_pose};
use crate::engine::{Handle, Physics, is_same};

pub(super) struct CachedShape {
    rid: Rid,
    transform: Transform2D,
    /// The server's description of the shape, kept to notice when it changes.
    data: Variant,
    pub flags: Flags,
    /// Whether it is enabled, where a script has told the server otherwise than its node.
    pub enabled_in_server: Option<bool>,
    /// The epoch in which it was last probed.
    pub probed_epoch: u64,
}

/// What only a node, or a probe, can tell of a shape.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Flags {
    /// The direction that the holding side faces, in the shape's coordinates.
    pub one_way: Option<Vector2>,
    /// The node's shape owner, if a node made this shape.
    pub owner: Option<u32>,
    pub enabled: bool,
}

impl Flags {
    pub const UNOWNED: Self = Self { one_way: None, owner: None, enabled: true };

    #[inline]
    pub fn read(physics: &Physics, node: Handle<PhysicsBody2D>, owner: u32) -> Option<Self> {
        let is_one_way = node.is_shape_owner_one_way_collision_enabled(owner)?;
        Some(Self {
            one_way: is_one_way.then(|| physics.one_way_side(node, owner)),
            owner: Some(owner),
            enabled: !node.is_shape_owner_disabled(owner)?,
        })
    }
}

impl CachedShape {
    pub fn read(physics: &Physics, body: Rid, index: i32) -> Self {
        let rid = physics.server.body_get_shape(body, index);
        Self {
            rid,
            transform: physics.server.body_get_shape_transform(body, index),
            data: physics.server.shape_get_data(rid),
            flags: Flags::UNOWNED,
            enabled_in_server: None,
            probed_epoch: 0,
        }
    }

    /// Whether the server still holds this geometry, in this place.
    #[inline]
    pub fn is_current(&self, physics: &Physics, body: Rid, index: i32) -> bool {
        physics.server.body_get_shape(body, index) == self.rid
            && !self.has_moved(physics, body, index)
            && is_same(&physics.server.shape_get_data(self.rid), &self.data)
    }

    #[inline]
    pub fn has_moved(&self, physics: &Physics, body: Rid, index: i32) -> bool {
        physics.server.body_get_shape_transform(body, index) != self.transform
    }

    pub fn is_enabled(&self) -> bool {
        self.enabled_in_server.unwrap_or(self.flags.enabled)
    }

    pub fn has_same_geometry(&self, other: &Self) -> bool {
        self.rid == other.rid && is_same(&self.data, &other.data)
    }

    pub fn decode(&self, physics: &Physics) -> ConvexParts {
        super::decode::decode(physics.server.shape_get_type(self.rid), &self.data)
    }

    /// `has_siblings` says that the body has other shapes, which may be parts of the same outline.
    pub fn to_core(&self, parts: ConvexParts, allows_drop: bool, has_siblings: bool) -> Shape {
        let is_placed = self.transform.is_finite();
        let outline = has_siblings.then(|| self.flags.owner.unwrap_or(0));
        Shape {
            parts,
            transform: if is_placed { to_pose(self.transform) } else { DAffine2::IDENTITY },
            one_way: self.flags.one_way.map(|up| OneWay { up: to_core(up), allows_drop, outline }),
            enabled: self.is_enabled() && is_placed,
        }
    }
}
