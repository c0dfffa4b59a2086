//! One shape of a physics body, decoded for the core.

use std::hash::Hash;

use godot::classes::{CollisionObject2D, PhysicsBody2D, PhysicsServer2D};
use godot::prelude::*;
use surefoot_core::{Aabb, DAffine2, DVec2};

use super::Server;
use super::parts::Parts;
use super::rough::Rough;
use crate::convert::to_pose;
use crate::fast::{Live, is_same};

#[derive(Clone)]
#[repr(C)]
pub struct Piece {
    /// Its bounds in the body's coordinates, or none if it is disabled.
    pub(super) rough: Rough,
    pub parts: Parts,
    /// From the shape's coordinates to its body's.
    seen: Transform2D,
    pub flags: Flags,
    /// The server's description of the shape, kept to notice when it changes.
    data: Variant,
    /// The epoch in which the engine was last tested for `one_way`, where no node can tell.
    pub probed: u64,
}

/// What only a node, or a probe, can tell of a shape.
#[derive(Clone, Copy, PartialEq)]
pub struct Flags {
    /// The direction that the holding side faces, in the shape's coordinates.
    pub one_way: Option<Vector2>,
    /// The node's shape owner, if a node made this shape.
    pub owner: Option<u32>,
    pub enabled: bool,
}

impl Flags {
    pub const UNOWNED: Self = Self { one_way: None, owner: None, enabled: true };

    #[inline]
    pub fn read(server: &Server, node: Live<PhysicsBody2D>, owner: u32) -> Self {
        let one_way = node.is_shape_owner_one_way_collision_enabled(owner).then(|| {
            let direction = server.has_one_way_direction.then(|| {
                let mut node = Gd::<Object>::try_from_instance_id(node.id()?).ok()?;
                node.call(Server::ONE_WAY_DIRECTION, &[owner.to_variant()]).try_to().ok()
            });
            -direction.flatten().unwrap_or(Vector2::DOWN)
        });
        Self { one_way, owner: Some(owner), enabled: !node.is_shape_owner_disabled(owner) }
    }
}

impl PartialEq for Piece {
    fn eq(&self, other: &Self) -> bool {
        (self.seen, self.flags, self.probed) == (other.seen, other.flags, other.probed)
            && self.parts == other.parts
            && is_same(&self.data, &other.data)
    }
}

impl Piece {
    /// `shape` is the one that the body has at `index`.
    pub fn read(physics: Live<PhysicsServer2D>, body: Rid, index: i32, shape: Rid) -> Self {
        let data = physics.shape_get_data(shape);
        let mut piece = Self {
            rough: Rough::of(Aabb::EMPTY),
            parts: Parts::decode(physics.shape_get_type(shape), &data),
            seen: physics.body_get_shape_transform(body, index),
            flags: Flags::UNOWNED,
            data,
            probed: 0,
        };
        piece.rough = Rough::of(piece.bounds());
        piece
    }

    /// In the body's coordinates. A piece that is disabled has none.
    #[inline]
    pub fn bounds(&self) -> Aabb {
        let counts = self.flags.enabled && self.seen.is_finite();
        if counts { self.parts.bounds().transformed(&to_pose(self.seen)) } else { Aabb::EMPTY }
    }

    /// Whether the server still holds the geometry that this was decoded from.
    #[inline]
    pub fn is_current(
        &self,
        physics: Live<PhysicsServer2D>,
        body: Rid,
        index: i32,
        shape: Rid,
    ) -> bool {
        physics.body_get_shape_transform(body, index) == self.seen
            && is_same(&physics.shape_get_data(shape), &self.data)
    }

    pub fn is_placed_as_given(&self) -> bool {
        self.seen == Transform2D::IDENTITY
    }

    /// Shifts a shape that cannot change, and frees what only one that can needs.
    pub fn fix(&mut self, shift: DVec2) {
        self.parts.shift(shift);
        self.rough = Rough::of(self.bounds());
        self.data = Variant::nil();
    }

    pub fn set_flags(&mut self, flags: Flags) {
        self.flags = flags;
        self.rough = Rough::of(self.bounds());
    }

    /// Tells most pieces apart, and also 0 from -0, which would give other bits in a result.
    pub fn key(&self) -> impl Hash {
        let (Aabb { min, max }, Transform2D { a, b, origin }) = (self.parts.bounds(), self.seen);
        let axes = [a, b, origin].map(|axis| axis.to_array().map(f32::to_bits));
        (axes, [min, max].map(|corner| corner.to_array().map(f64::to_bits)))
    }

    /// The shape's pose in the world, for a pose of its body.
    #[inline]
    pub fn pose_in(&self, body: &DAffine2) -> DAffine2 {
        if self.is_placed_as_given() { *body } else { *body * to_pose(self.seen) }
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
