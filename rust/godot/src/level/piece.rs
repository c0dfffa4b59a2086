//! One shape of a physics body, decoded for the core.

use godot::classes::{CollisionObject2D, PhysicsBody2D, PhysicsServer2D};
use godot::prelude::*;
use surefoot_core::{Aabb, DAffine2};

use super::Server;
use super::parts::Parts;
use super::rough::Rough;
use crate::convert::to_pose;
use crate::fast::{Handle, Live, is_same};

#[repr(C)]
pub struct Piece {
    /// Its bounds in the body's coordinates, or none if it is disabled.
    pub(super) rough: Rough,
    pub parts: Parts,
    /// From the shape's coordinates to its body's.
    seen: Transform2D,
    /// The direction that the holding side faces, in the shape's coordinates.
    pub one_way: Option<Vector2>,
    /// The node's shape owner, if a node made this shape.
    pub owner: Option<u32>,
    pub enabled: bool,
    shape: Rid,
    /// The server's description of the shape, kept to notice when it changes.
    data: Variant,
    /// The epoch in which the engine was last tested for `one_way`, where no node can tell.
    pub probed: u64,
}

impl Piece {
    pub fn read(physics: Live<PhysicsServer2D>, body: Rid, index: i32) -> Self {
        let shape = physics.body_get_shape(body, index);
        let data = physics.shape_get_data(shape);
        let mut piece = Self {
            rough: Rough::of(Aabb::EMPTY),
            parts: Parts::decode(physics.shape_get_type(shape), &data),
            seen: physics.body_get_shape_transform(body, index),
            one_way: None,
            owner: None,
            enabled: true,
            shape,
            data,
            probed: 0,
        };
        piece.rough = Rough::of(piece.bounds());
        piece
    }

    /// In the body's coordinates. A piece that is disabled has none.
    #[inline]
    pub fn bounds(&self) -> Aabb {
        let counts = self.enabled && self.seen.is_finite();
        if counts { self.parts.bounds().transformed(&to_pose(self.seen)) } else { Aabb::EMPTY }
    }

    /// Whether the server still holds the geometry that this was decoded from.
    #[inline]
    pub fn is_current(&self, physics: Live<PhysicsServer2D>, body: Rid, index: i32) -> bool {
        physics.body_get_shape(body, index) == self.shape
            && physics.body_get_shape_transform(body, index) == self.seen
            && is_same(&physics.shape_get_data(self.shape), &self.data)
    }

    /// Frees what only a shape that can change needs.
    pub fn fix(&mut self) {
        self.data = Variant::nil();
    }

    /// Reads the flags that only the node knows. Returns whether the shape was turned on or off.
    #[inline]
    pub fn read_flags(
        &mut self,
        server: &Server,
        node: Handle<PhysicsBody2D>,
        live: Live<PhysicsBody2D>,
        index: i32,
    ) -> bool {
        if self.owner.is_none() {
            return false;
        }
        // The same resource may have come back under another owner.
        let owner = live.shape_find_owner(index);
        self.owner = Some(owner);
        self.one_way = live.is_shape_owner_one_way_collision_enabled(owner).then(|| {
            let direction = server.has_one_way_direction.then(|| {
                node.to_gd()?.call(Server::ONE_WAY_DIRECTION, &[owner.to_variant()]).try_to().ok()
            });
            -direction.flatten().unwrap_or(Vector2::DOWN)
        });
        let enabled = !live.is_shape_owner_disabled(owner);
        let switched = std::mem::replace(&mut self.enabled, enabled) != enabled;
        if switched {
            self.rough = Rough::of(self.bounds());
        }
        switched
    }

    /// The shape's pose in the world, for a pose of its body.
    #[inline]
    pub fn pose_in(&self, body: &DAffine2) -> DAffine2 {
        if self.seen == Transform2D::IDENTITY { *body } else { *body * to_pose(self.seen) }
    }
}

/// Each shape index that a node owns, with its owner.
pub fn shape_owners<T: Inherits<CollisionObject2D>>(node: Live<T>) -> Vec<(i32, u32)> {
    let of_owner = |&owner: &i32| {
        let owner = owner as u32;
        let shapes = 0..node.shape_owner_get_shape_count(owner);
        shapes.map(move |shape| (node.shape_owner_get_shape_index(owner, shape), owner))
    };
    node.get_shape_owners().as_slice().iter().flat_map(of_owner).collect()
}
