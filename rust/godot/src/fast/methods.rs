//! Methods that take and give plain data.
//!
//! The hashes are those of the engine's `extension_api.json`, which later versions keep.
//! A name ends in `_3d` only to keep it apart from its 2D twin.

use std::mem::MaybeUninit;
use std::ptr;

use godot::classes::{
    CanvasItem, CharacterBody3D, CollisionObject2D, CollisionObject3D, CollisionShape2D, Engine,
    PhysicsServer2D, PhysicsServer3D, PhysicsShapeQueryParameters2D, PhysicsTestMotionParameters2D,
    RigidBody2D, Shape2D, StaticBody2D, TileMapLayer,
};
use godot::prelude::*;

use super::{Live, Method, Passed};

macro_rules! methods {
    ($($class:ident { $($name:ident($($argument:ident: $type:ty),*) -> $result:ty = $hash:literal;)* })*) => {$(
        impl<T: Inherits<$class>> Live<'_, T> {$(
            #[inline]
            pub fn $name(self, $($argument: $type),*) -> $result {
                static METHOD: Method = Method::new(stringify!($class), stringify!($name), $hash);
                $(let $argument = $argument.to_wire();)*
                let mut result = MaybeUninit::<<$result as Passed>::Wire>::zeroed();
                // SAFETY: the hash pins the signature, and the results are plain data.
                unsafe {
                    let arguments = [$(ptr::from_ref(&$argument).cast()),*];
                    METHOD.call(self.object, &arguments, result.as_mut_ptr().cast());
                    Passed::from_wire(result.assume_init())
                }
            }
        )*}
    )*};
}

methods! {
    Engine {
        is_in_physics_frame() -> bool = 36873697;
        get_physics_frames() -> u64 = 3905245786;
        get_process_frames() -> u64 = 3905245786;
        is_printing_error_messages() -> bool = 36873697;
        set_print_error_messages(enabled: bool) -> () = 2586408642;
    }
    Node {
        get_physics_process_delta_time() -> f64 = 1740695150;
        get_process_delta_time() -> f64 = 1740695150;
        is_inside_tree() -> bool = 36873697;
        can_process() -> bool = 36873697;
        get_child_count(include_internal: bool) -> i32 = 894402480;
    }
    CanvasItem {
        get_global_transform() -> Transform2D = 3814499831;
        get_transform() -> Transform2D = 3814499831;
    }
    Node2D {
        set_position(position: Vector2) -> () = 743155724;
    }
    CollisionObject2D {
        get_collision_layer() -> u32 = 3905245786;
        get_collision_mask() -> u32 = 3905245786;
        get_rid() -> Rid = 2944877500;
        shape_find_owner(shape: i32) -> u32 = 923996154;
        shape_owner_get_shape_count(owner: u32) -> i32 = 923996154;
        shape_owner_get_shape_index(owner: u32, shape: i32) -> i32 = 3175239445;
        is_shape_owner_disabled(owner: u32) -> bool = 1116898809;
        is_shape_owner_one_way_collision_enabled(owner: u32) -> bool = 1116898809;
    }
    CollisionShape2D {
        is_disabled() -> bool = 36873697;
        is_one_way_collision_enabled() -> bool = 36873697;
    }
    Shape2D {
        get_rect() -> Rect2 = 1639390495;
    }
    StaticBody2D {
        get_constant_linear_velocity() -> Vector2 = 3341600327;
        get_constant_angular_velocity() -> f32 = 1740695150;
    }
    RigidBody2D {
        is_freeze_enabled() -> bool = 36873697;
    }
    PhysicsShapeQueryParameters2D {
        set_transform(transform: Transform2D) -> () = 2761652528;
        set_collide_with_areas(enabled: bool) -> () = 2586408642;
    }
    PhysicsTestMotionParameters2D {
        set_from(from: Transform2D) -> () = 2761652528;
        set_motion(motion: Vector2) -> () = 743155724;
        set_margin(margin: f32) -> () = 373806689;
    }
    TileMapLayer {
        has_body_rid(body: Rid) -> bool = 4155700596;
        get_coords_for_body_rid(body: Rid) -> Vector2i = 733700038;
        map_to_local(cell: Vector2i) -> Vector2 = 108438297;
    }
    Node3D {
        get_global_transform_3d() -> Transform3D = 3229777777;
    }
    CollisionObject3D {
        get_collision_mask_3d() -> u32 = 3905245786;
        shape_find_owner_3d(shape: i32) -> u32 = 923996154;
        is_shape_owner_disabled_3d(owner: u32) -> bool = 1116898809;
        shape_owner_get_transform_3d(owner: u32) -> Transform3D = 1965739696;
    }
    CharacterBody3D {
        get_velocity_3d() -> Vector3 = 3360562783;
        get_up_direction_3d() -> Vector3 = 3360562783;
        get_safe_margin_3d() -> f32 = 1740695150;
        get_floor_max_angle_3d() -> f32 = 1740695150;
        get_floor_snap_length_3d() -> f32 = 191475506;
        is_on_floor_3d() -> bool = 36873697;
    }
    PhysicsServer3D {
        body_get_space_3d(body: Rid) -> Rid = 3814569979;
        body_get_collision_layer_3d(body: Rid) -> u32 = 2198884583;
        body_get_shape_count_3d(body: Rid) -> i32 = 2198884583;
        body_get_shape_3d(body: Rid, index: i32) -> Rid = 1066463050;
    }
    PhysicsServer2D {
        body_apply_torque_impulse(body: Rid, impulse: f32) -> () = 1794382983;
        body_get_space(body: Rid) -> Rid = 3814569979;
        body_get_collision_layer(body: Rid) -> u32 = 2198884583;
        body_get_collision_mask(body: Rid) -> u32 = 2198884583;
        body_set_collision_mask(body: Rid, mask: u32) -> () = 3411492887;
        body_get_max_contacts_reported(body: Rid) -> i32 = 2198884583;
        body_get_shape_count(body: Rid) -> i32 = 2198884583;
        body_get_shape(body: Rid, index: i32) -> Rid = 1066463050;
        body_get_shape_transform(body: Rid, index: i32) -> Transform2D = 1324854622;
        body_get_object_instance_id(body: Rid) -> u64 = 2198884583;
        body_get_mode(body: Rid) -> i32 = 3261702585;
        shape_get_type(shape: Rid) -> i32 = 1240598777;
    }
}
