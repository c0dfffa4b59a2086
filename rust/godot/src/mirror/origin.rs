//! What made a body of the physics server, which decides how it is read.

use godot::classes::{
    AnimatableBody2D, CharacterBody2D, PhysicsBody2D, RigidBody2D, StaticBody2D, TileMapLayer,
};
use godot::prelude::*;

use crate::engine::{Caster, Handle};

#[derive(Clone, Copy)]
pub(super) enum Origin {
    Node {
        node: Handle<PhysicsBody2D>,
        class: Class,
    },
    /// The engine replaces a tile body when a tile changes, so its shapes are read once. `offset` is
    /// where the body lies in its layer.
    Tiles {
        layer: Handle<TileMapLayer>,
        offset: Vector2,
    },
    Server,
}

impl Origin {
    pub fn is_synced_to_physics(self) -> bool {
        let Self::Node { class: Class::Animatable(body) | Class::OneWay(body), .. } = self else {
            return false;
        };
        body.is_sync_to_physics_enabled() == Some(true)
    }
}

#[derive(Clone, Copy)]
pub(super) enum Class {
    Static(Handle<StaticBody2D>),
    Animatable(Handle<AnimatableBody2D>),
    OneWay(Handle<AnimatableBody2D>),
    Rigid(Handle<RigidBody2D>),
    Character,
    Other,
}

pub(super) struct Classifier {
    body: Caster<PhysicsBody2D>,
    fixed: Caster<StaticBody2D>,
    animatable: Caster<AnimatableBody2D>,
    rigid: Caster<RigidBody2D>,
    character: Caster<CharacterBody2D>,
    tile_layer: Caster<TileMapLayer>,
    tile_map: Caster<Object>,
    our_character: Caster<Object>,
    our_platform: Caster<Object>,
}

impl Classifier {
    pub fn new() -> Self {
        Self {
            body: Caster::default(),
            fixed: Caster::default(),
            animatable: Caster::default(),
            rigid: Caster::default(),
            character: Caster::default(),
            tile_layer: Caster::default(),
            tile_map: Caster::named("TileMap"),
            our_character: Caster::named("PlatformerBody2D"),
            our_platform: Caster::named("OneWayPlatform"),
        }
    }

    /// `owner` is the object that the server has on record for the body.
    pub fn origin_of(&self, rid: Rid, owner: InstanceId) -> Option<Origin> {
        if let Some(node) = self.body.cast(owner) {
            // A script may name a node as the owner of a body that it made itself.
            return (node.get_rid()? == rid)
                .then(|| Origin::Node { node, class: self.class_of(owner) });
        } else if self.tile_map.cast(owner).is_none() {
            return self.tiles_of(rid, owner);
        }
        // A TileMap keeps its layers as internal children.
        let map = Gd::<Node>::try_from_instance_id(owner).ok()?;
        let layers = map.get_children_ex().include_internal(true).done();
        layers.iter_shared().find_map(|layer| self.tiles_of(rid, layer.instance_id()))
    }

    fn class_of(&self, node: InstanceId) -> Class {
        match self.fixed.cast(node) {
            Some(_) if self.our_character.cast(node).is_some() => Class::Character,
            Some(body) => match self.animatable.cast(node) {
                None => Class::Static(body),
                Some(body) if self.our_platform.cast(node).is_some() => Class::OneWay(body),
                Some(body) => Class::Animatable(body),
            },
            None if self.character.cast(node).is_some() => Class::Character,
            None => self.rigid.cast(node).map_or(Class::Other, Class::Rigid),
        }
    }

    /// `None` unless `owner` is a tile layer that made the body.
    fn tiles_of(&self, rid: Rid, owner: InstanceId) -> Option<Origin> {
        let layer =
            self.tile_layer.cast(owner).filter(|layer| layer.has_body_rid(rid) == Some(true))?;
        // The server's transform would do for a still layer, but it lags behind a moving one.
        let offset = match layer.to_gd()?.get_tile_set() {
            Some(_) => layer.map_to_local(layer.get_coords_for_body_rid(rid)?)?,
            None => Vector2::ZERO,
        };
        Some(Origin::Tiles { layer, offset })
    }
}
