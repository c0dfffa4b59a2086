//! What made a body of the physics server, which decides how it is read.

use godot::classes::{
    AnimatableBody2D, CharacterBody2D, PhysicsBody2D, RigidBody2D, StaticBody2D, TileMapLayer,
};
use godot::prelude::*;

use super::tiles;
use crate::body::PlatformerBody2D;
use crate::fast::{Caster, Handle};
use crate::one_way_platform::OneWayPlatform;

#[derive(Clone, Copy)]
pub(super) enum Origin {
    Node {
        node: Handle<PhysicsBody2D>,
        class: Class,
    },
    /// The engine replaces a tile body when a tile changes, so its shapes are read once.
    Tiles {
        layer: Handle<TileMapLayer>,
        /// Where in the layer the pieces are measured from.
        offset: Vector2,
        /// The same point in the coordinates of the server's body.
        corner: Vector2,
    },
    Server,
}

#[derive(Clone, Copy)]
pub(super) enum Class {
    Static(Handle<StaticBody2D>),
    Animatable(Handle<StaticBody2D>),
    OneWay(Handle<OneWayPlatform>),
    Rigid(Handle<RigidBody2D>),
    Character,
    Other,
}

#[derive(Default)]
pub(super) struct Classifier {
    body: Caster<PhysicsBody2D>,
    fixed: Caster<StaticBody2D>,
    animatable: Caster<AnimatableBody2D>,
    surefoot: Caster<PlatformerBody2D>,
    one_way: Caster<OneWayPlatform>,
    rigid: Caster<RigidBody2D>,
    character: Caster<CharacterBody2D>,
}

impl Classifier {
    /// `owner` is the object that the server has on record for the body.
    pub fn origin_of(&self, rid: Rid, owner: InstanceId) -> Option<Origin> {
        let Some(node) = self.body.cast(owner) else {
            return tiles::origin_of(rid, Gd::try_from_instance_id(owner).ok()?);
        };
        // A script may name a node as the owner of a body that it made itself.
        (node.live()?.get_rid() == rid).then(|| Origin::Node { node, class: self.class_of(owner) })
    }

    fn class_of(&self, node: InstanceId) -> Class {
        match self.fixed.cast(node) {
            Some(_) if self.surefoot.cast(node).is_some() => Class::Character,
            Some(body) if self.animatable.cast(node).is_none() => Class::Static(body),
            Some(body) => self.one_way.cast(node).map_or(Class::Animatable(body), Class::OneWay),
            None if self.character.cast(node).is_some() => Class::Character,
            None => self.rigid.cast(node).map_or(Class::Other, Class::Rigid),
        }
    }
}
