//! Methods that take and give plain data. A row that ends in `, read BY` is a setter, which the
//! tests check through that getter.

use std::mem::MaybeUninit;
use std::ptr;

use godot::classes::{
    AnimatableBody2D, CanvasItem, CharacterBody3D, CollisionObject2D, CollisionObject3D, Engine,
    PhysicsServer2D, PhysicsServer3D, PhysicsShapeQueryParameters2D, PhysicsTestMotionResult2D,
    RigidBody2D, StaticBody2D, TileMapLayer,
};
use godot::prelude::*;

use super::call::{Method, Passed};
use super::handle::{Handle, Singleton};

macro_rules! call {
    ($object:expr, $class:ident.$name:ident($($argument:ident),*) -> $result:ty = $hash:literal) => {{
        static METHOD: Method = Method::new(stringify!($class), stringify!($name), $hash);
        $(let $argument = $argument.to_wire();)*
        let (object, mut result) = ($object, MaybeUninit::<<$result as Passed>::Wire>::zeroed());
        // SAFETY: the object was just found, the hash pins the signature, and a wire value of all
        // zeros is valid.
        unsafe {
            METHOD.call(object, &[$(ptr::from_ref(&$argument).cast()),*], result.as_mut_ptr().cast());
            <$result>::from_wire(result.assume_init())
        }
    }};
}

macro_rules! methods {
    (
        objects: $($class:ident {$(
            $name:ident($($argument:ident: $type:ty),*) -> $result:ty = $hash:literal $(, read $getter:ident)?;
        )*})*;
        singletons: $($server:ident {$(
            $s_name:ident($($s_argument:ident: $s_type:ty),*) -> $s_result:ty = $s_hash:literal;
        )*})*
    ) => {
        $(impl<T: Inherits<$class>> Handle<T> {$(
            #[inline]
            pub fn $name(self, $($argument: $type),*) -> Option<$result> {
                Some(call!(self.object()?, $class.$name($($argument),*) -> $result = $hash))
            }
        )*})*
        $(impl Singleton<$server> {$(
            #[inline]
            pub fn $s_name(self, $($s_argument: $s_type),*) -> $s_result {
                call!(self.object(), $server.$s_name($($s_argument),*) -> $s_result = $s_hash)
            }
        )*})*

        /// Makes every call in the table both directly and through `Object.call`, and gives the
        /// two results by name. `samples` has an object for each class, and a value for each argument.
        #[cfg(feature = "testing")]
        pub fn check_calls(samples: &VarDictionary) -> VarDictionary {
            let mut results = VarDictionary::new();
            let sample = |class: &str, name: &str| {
                samples.get(format!("{class}.{name}").as_str()).unwrap_or_else(|| samples.at(name))
            };
            $($({
                let mut object: Gd<$class> = samples.at(stringify!($class)).to();
                $(let $argument: $type = sample(stringify!($class), stringify!($argument)).to();)*
                let direct = Handle::of(&object).$name($($argument),*).map(|value| value.to_wire().to_variant());
                let (name, arguments) = (Method::engine_name(stringify!($name)), [$($argument.to_variant()),*]);
                let getter: &[&str] = &[$(stringify!($getter))?];
                let pair = match getter.first() {
                    Some(&getter) => [arguments[..].first().cloned(), Some(object.call(getter, &[]))],
                    None => [direct, Some(object.call(name, &arguments))],
                };
                results.set(stringify!($name), &pair.into_iter().flatten().collect::<VarArray>());
            })*)*
            $($({
                $(let $s_argument: $s_type = sample(stringify!($server), stringify!($s_argument)).to();)*
                let direct = Singleton::<$server>::get().$s_name($($s_argument),*).to_wire().to_variant();
                let name = Method::engine_name(stringify!($s_name));
                let safe = $server::singleton().call(name, &[$($s_argument.to_variant()),*]);
                results.set(stringify!($s_name), &varray![&direct, &safe]);
            })*)*
            results
        }
    };
}

methods! {
    objects:
    Node {
        get_physics_process_delta_time() -> f64 = 1740695150;
        get_process_delta_time() -> f64 = 1740695150;
        is_inside_tree() -> bool = 36873697;
        can_process() -> bool = 36873697;
    }
    CanvasItem {
        get_global_transform() -> Transform2D = 3814499831;
        get_transform() -> Transform2D = 3814499831;
    }
    Node2D {
        set_position(position: Vector2) -> () = 743155724, read get_position;
    }
    CollisionObject2D {
        get_collision_layer() -> u32 = 3905245786;
        get_rid() -> Rid = 2944877500;
        shape_find_owner(index: i32) -> u32 = 923996154;
        shape_owner_get_shape_count(owner: u32) -> i32 = 923996154;
        shape_owner_get_shape_index(owner: u32, index: i32) -> i32 = 3175239445;
        is_shape_owner_disabled(owner: u32) -> bool = 1116898809;
        is_shape_owner_one_way_collision_enabled(owner: u32) -> bool = 1116898809;
    }
    StaticBody2D {
        get_constant_linear_velocity() -> Vector2 = 3341600327;
        get_constant_angular_velocity() -> f32 = 1740695150;
    }
    AnimatableBody2D {
        is_sync_to_physics_enabled() -> bool = 36873697;
    }
    RigidBody2D {
        is_freeze_enabled() -> bool = 36873697;
        is_sleeping() -> bool = 36873697;
    }
    PhysicsShapeQueryParameters2D {
        set_transform(transform: Transform2D) -> () = 2761652528, read get_transform;
        set_collision_mask(mask: u32) -> () = 1286410249, read get_collision_mask;
        set_collide_with_areas(enabled: bool) -> () = 2586408642, read is_collide_with_areas_enabled;
    }
    PhysicsTestMotionResult2D {
        get_collider_rid() -> Rid = 2944877500;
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
        shape_find_owner_3d(index: i32) -> u32 = 923996154;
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
    };

    singletons:
    Engine {
        is_in_physics_frame() -> bool = 36873697;
        get_physics_frames() -> u64 = 3905245786;
        get_process_frames() -> u64 = 3905245786;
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
        body_get_shape_count(body: Rid) -> i32 = 2198884583;
        body_get_shape(body: Rid, index: i32) -> Rid = 1066463050;
        body_get_shape_transform(body: Rid, index: i32) -> Transform2D = 1324854622;
        body_get_object_instance_id(body: Rid) -> u64 = 2198884583;
        body_get_mode(body: Rid) -> i32 = 3261702585;
        shape_get_type(shape: Rid) -> i32 = 1240598777;
    }
}
