//! What a contact was with, in a form that outlasts changes to the level.

use glam::DMat2;
use godot::classes::{Area2D, PhysicsMaterial, RigidBody2D, StaticBody2D, TileData, TileMapLayer};
use godot::prelude::*;
use surefoot_core::{Contact, DAffine2};

use super::cached_body::CachedBody;
use super::origin::{Class, Origin};
use super::tiles;
use crate::engine::Handle;
use crate::engine::convert::{to_core, to_engine};

#[derive(Clone, Copy)]
pub struct Spot {
    pub rid: Rid,
    pub object: Option<InstanceId>,
    pub shape: i32,
    pub is_one_way_platform: bool,
    /// A point inside a tile, in its layer's coordinates, so that it stays there when the layer moves.
    tile: Option<(Handle<TileMapLayer>, Vector2)>,
}

impl Spot {
    #[inline]
    pub(super) fn new(body: &CachedBody, pose: &DAffine2, contact: &Contact) -> Self {
        let tile = match body.origin {
            Origin::Tiles { layer, offset } => {
                let local = if pose.matrix2 == DMat2::IDENTITY {
                    contact.inside - pose.translation
                } else {
                    pose.inverse().transform_point2(contact.inside)
                };
                Some((layer, to_engine(local + to_core(offset))))
            }
            _ => None,
        };
        let is_one_way_platform =
            matches!(body.origin, Origin::Node { class: Class::OneWay(_), .. });
        Self {
            rid: body.rid,
            object: body.object,
            shape: contact.shape as i32,
            is_one_way_platform,
            tile,
        }
    }

    /// The top of a ladder, which is a zone node or a tile of a layer.
    #[cold]
    pub(super) fn on_ladder(node: InstanceId, pose: &DAffine2, contact: &Contact) -> Option<Self> {
        let (rid, tile) = match Gd::<Node>::try_from_instance_id(node).ok()?.try_cast::<Area2D>() {
            Ok(zone) => (zone.get_rid(), None),
            Err(layer) => {
                let point = to_engine(pose.inverse().transform_point2(contact.inside));
                (Rid::Invalid, Some((Handle::of(&layer.try_cast().ok()?), point)))
            }
        };
        Some(Self {
            rid,
            object: Some(node),
            shape: contact.shape as i32,
            is_one_way_platform: false,
            tile,
        })
    }

    pub fn collider(&self) -> Option<Gd<Object>> {
        Gd::try_from_instance_id(self.object?).ok()
    }

    pub fn physics_material(&self) -> Option<Gd<PhysicsMaterial>> {
        match self.tile {
            Some((layer, point)) => tiles::material_at(&layer.to_gd()?, point, self.rid),
            None => match self.collider()?.try_cast::<StaticBody2D>() {
                Ok(fixed) => fixed.get_physics_material_override(),
                Err(other) => other.try_cast::<RigidBody2D>().ok()?.get_physics_material_override(),
            },
        }
    }

    pub fn tile(&self) -> Option<(Vector2i, Gd<TileData>)> {
        let (layer, point) = self.tile?;
        tiles::tile_at(&layer.to_gd()?, point)
    }
}
