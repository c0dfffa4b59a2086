//! `PlatformerCollision2D`.

use godot::classes::{CollisionObject2D, TileData};
use godot::prelude::*;

use crate::engine::Handle;
use crate::runtime::SlideCollision;

/// One contact from a [PlatformerBody2D]'s last move, or from one of its probes.
///
/// It has [KinematicCollision2D]'s getters, and also tells which tile was touched.
#[derive(GodotClass)]
#[class(no_init, base = RefCounted)]
pub struct PlatformerCollision2D {
    hit: SlideCollision,
    body: InstanceId,
}

impl PlatformerCollision2D {
    pub fn create(hit: SlideCollision, body: InstanceId) -> Gd<Self> {
        Gd::from_object(Self { hit, body })
    }
}

#[godot_api]
impl PlatformerCollision2D {
    /// The angle between the normal and `up_direction`, in radians. It is never negative.
    #[func]
    fn get_angle(&self, #[opt(default = Vector2::UP)] up_direction: Vector2) -> f32 {
        self.hit.normal.dot(up_direction).clamp(-1.0, 1.0).acos()
    }

    /// What was touched, or `null` if it has been freed or has no node.
    #[func]
    fn get_collider(&self) -> Option<Gd<Object>> {
        self.hit.spot.collider()
    }

    /// The instance id of what was touched, or 0 if it has no node.
    #[func]
    fn get_collider_id(&self) -> i64 {
        self.hit.spot.object.map_or(0, InstanceId::to_i64)
    }

    /// The [PhysicsServer2D] body that was touched.
    #[func]
    fn get_collider_rid(&self) -> Rid {
        self.hit.spot.rid
    }

    /// The shape node that was touched, or `null` for a tile.
    #[func]
    fn get_collider_shape(&self) -> Option<Gd<Object>> {
        let body = self.hit.spot.collider()?.try_cast::<CollisionObject2D>().ok()?;
        // `shape_find_owner` would log an error if the shape has gone since.
        let mut owners = Handle::of(&body).owned_shapes().into_iter();
        body.shape_owner_get_owner(owners.find(|&(index, _)| index == self.hit.spot.shape)?.1)
    }

    /// The touched shape's index in its body.
    #[func]
    fn get_collider_shape_index(&self) -> i32 {
        self.hit.spot.shape
    }

    /// The velocity of the surface at the contact.
    #[func]
    fn get_collider_velocity(&self) -> Vector2 {
        self.hit.velocity
    }

    /// How deeply the body overlaps. Always 0, because it stops exactly on the surface.
    #[func]
    fn get_depth(&self) -> f32 {
        0.0
    }

    /// The moving body's own shape node that touched.
    #[func]
    fn get_local_shape(&self) -> Option<Gd<Object>> {
        let body = Gd::<CollisionObject2D>::try_from_instance_id(self.body).ok()?;
        let has_touched = |&(index, owner): &(i32, u32)| match self.hit.own_shape {
            Some(shape) => index == shape as i32,
            None => !body.is_shape_owner_disabled(owner),
        };
        body.shape_owner_get_owner(
            Handle::of(&body).owned_shapes().into_iter().find(has_touched)?.1,
        )
    }

    /// The direction that the surface faces.
    #[func]
    fn get_normal(&self) -> Vector2 {
        self.hit.normal
    }

    /// The point of contact nearest to the body's middle, in global coordinates.
    #[func]
    fn get_position(&self) -> Vector2 {
        self.hit.point
    }

    /// The part of the move that was still to go at the contact.
    #[func]
    fn get_remainder(&self) -> Vector2 {
        self.hit.remainder
    }

    /// How far the move had come at the contact.
    #[func]
    fn get_travel(&self) -> Vector2 {
        self.hit.travel
    }

    /// The touched tile's cell in its [TileMapLayer]. It means nothing if `get_tile_data()` is `null`.
    #[func]
    fn get_tile_cell(&self) -> Vector2i {
        self.hit.spot.tile().map_or(Vector2i::ZERO, |(cell, _)| cell)
    }

    /// The touched tile's data, or `null` if it was no tile.
    #[func]
    fn get_tile_data(&self) -> Option<Gd<TileData>> {
        self.hit.spot.tile().map(|(_, data)| data)
    }
}
