//! The engine calls that every move makes, without a liveness check for each.
//!
//! godot-rust takes two locks to check the object before every call, which costs several times
//! more than these getters do. Here the object is checked once, and then called directly.
//! The hashes are those of the engine's `extension_api.json`, which later versions keep.

use std::marker::PhantomData;
use std::mem::MaybeUninit;
use std::ptr;
use std::sync::atomic::{AtomicPtr, Ordering};

use godot::classes::{
    CanvasItem, CharacterBody2D, CollisionObject2D, CollisionShape2D, Engine,
    PhysicsDirectSpaceState2D, PhysicsServer2D, PhysicsShapeQueryParameters2D, Shape2D,
    StaticBody2D, TileMapLayer,
};
use godot::obj::Singleton;
use godot::prelude::*;
use godot::sys::{self, GodotFfi};

use crate::trail::Trail;

/// An object that was alive a moment ago. Use it at once: a script that runs could free it.
pub struct Live<'a, T> {
    object: sys::GDExtensionObjectPtr,
    borrowed: PhantomData<&'a T>,
}

impl<T> Clone for Live<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Live<'_, T> {}

impl<'a, T: GodotClass> Live<'a, T> {
    #[inline]
    pub fn of(object: &'a Gd<T>) -> Option<Self> {
        Self::find(object.instance_id_unchecked())
    }

    /// `id` must come from a `T`. The engine never gives an id to a second object.
    #[inline]
    fn find(id: InstanceId) -> Option<Self> {
        // SAFETY: any id may be looked up.
        let object = unsafe { sys::interface_fn!(object_get_instance_from_id)(id.to_i64() as u64) };
        (!object.is_null()).then_some(Self { object, borrowed: PhantomData })
    }

    #[inline]
    pub fn id(self) -> Option<InstanceId> {
        // SAFETY: the object is alive.
        InstanceId::try_from_i64(
            unsafe { sys::interface_fn!(object_get_instance_id)(self.object) } as i64
        )
    }

    /// `bytes` is a guess at the object's size, and need not be right.
    #[inline]
    pub fn note_in(self, trail: &mut Trail, bytes: usize) {
        trail.note_bytes(self.object.addr(), bytes);
    }

    /// Singletons outlive everything in this library that holds one.
    pub fn singleton() -> Self
    where
        T: Singleton,
    {
        Self { object: T::singleton().obj_sys(), borrowed: PhantomData }
    }
}

/// Names an object like a `Gd` does, but is free to copy, even once the object is gone.
pub struct Handle<T>(InstanceId, PhantomData<T>);

impl<T> Clone for Handle<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Handle<T> {}

impl<T: GodotClass> Handle<T> {
    #[inline]
    pub fn of(object: &Gd<T>) -> Self {
        Self(object.instance_id_unchecked(), PhantomData)
    }

    #[inline]
    pub fn id(&self) -> InstanceId {
        self.0
    }

    #[inline]
    pub fn live(&self) -> Option<Live<'_, T>> {
        Live::find(self.0)
    }

    pub fn to_gd(&self) -> Option<Gd<T>> {
        Gd::try_from_instance_id(self.0).ok()
    }
}

/// A value as the engine passes it by pointer, where every number has 64 bits.
trait Passed: Sized {
    type Wire;
    fn to_wire(self) -> Self::Wire;
    fn from_wire(wire: Self::Wire) -> Self;
}

macro_rules! passed {
    ($($value:ty => $wire:ty),*) => {$(
        impl Passed for $value {
            type Wire = $wire;
            #[inline]
            fn to_wire(self) -> $wire {
                self as $wire
            }
            #[inline]
            fn from_wire(wire: $wire) -> Self {
                wire as Self
            }
        }
    )*};
}

passed!(i32 => i64, u32 => i64, u64 => u64, f32 => f64, f64 => f64, bool => bool, () => ());
passed!(Rect2 => Rect2, Vector2 => Vector2, Transform2D => Transform2D, Rid => Rid);

struct Method {
    class: &'static str,
    name: &'static str,
    hash: i64,
    bind: AtomicPtr<()>,
}

impl Method {
    const fn new(class: &'static str, name: &'static str, hash: i64) -> Self {
        Self { class, name, hash, bind: AtomicPtr::new(ptr::null_mut()) }
    }

    /// # Safety
    /// `object` is alive and of the method's class, and the pointers match its signature.
    #[inline]
    unsafe fn call(
        &self,
        object: sys::GDExtensionObjectPtr,
        arguments: &[sys::GDExtensionConstTypePtr],
        result: sys::GDExtensionTypePtr,
    ) {
        let known = self.bind.load(Ordering::Relaxed);
        let bind = if known.is_null() { self.look_up() } else { known };
        unsafe {
            sys::interface_fn!(object_method_bind_ptrcall)(
                bind.cast(),
                object,
                arguments.as_ptr(),
                result,
            );
        }
    }

    #[cold]
    fn look_up(&self) -> *mut () {
        let (class, name) = (StringName::from(self.class), StringName::from(self.name));
        // SAFETY: both names outlive the call.
        let bind = unsafe {
            sys::interface_fn!(classdb_get_method_bind)(
                class.string_sys(),
                name.string_sys(),
                self.hash,
            )
        };
        assert!(!bind.is_null(), "this Godot has no {}.{}", self.class, self.name);
        self.bind.store(bind.cast_mut().cast(), Ordering::Relaxed);
        bind.cast_mut().cast()
    }
}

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
        shape_find_owner(shape: i32) -> u32 = 923996154;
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
    CharacterBody2D {
        get_velocity() -> Vector2 = 3341600327;
        set_velocity(velocity: Vector2) -> () = 743155724;
        get_motion_mode() -> i32 = 1160151236;
        get_up_direction() -> Vector2 = 3341600327;
        get_floor_max_angle() -> f32 = 1740695150;
        get_floor_snap_length() -> f32 = 191475506;
        is_floor_constant_speed_enabled() -> bool = 36873697;
        is_floor_stop_on_slope_enabled() -> bool = 36873697;
        is_floor_block_on_wall_enabled() -> bool = 36873697;
        is_slide_on_ceiling_enabled() -> bool = 36873697;
        get_platform_floor_layers() -> u32 = 3905245786;
        get_platform_wall_layers() -> u32 = 3905245786;
        get_platform_on_leave() -> i32 = 4054324341;
    }
    PhysicsShapeQueryParameters2D {
        set_transform(transform: Transform2D) -> () = 2761652528;
    }
    TileMapLayer {
        has_body_rid(body: Rid) -> bool = 4155700596;
    }
    PhysicsServer2D {
        body_apply_torque_impulse(body: Rid, impulse: f32) -> () = 1794382983;
        body_get_space(body: Rid) -> Rid = 3814569979;
        body_get_collision_layer(body: Rid) -> u32 = 2198884583;
        body_get_shape_count(body: Rid) -> i32 = 2198884583;
        body_get_shape(body: Rid, index: i32) -> Rid = 1066463050;
        body_get_shape_transform(body: Rid, index: i32) -> Transform2D = 1324854622;
    }
}

impl Live<'_, PhysicsServer2D> {
    #[inline]
    pub fn shape_get_data(self, shape: Rid) -> Variant {
        static METHOD: Method = Method::new("PhysicsServer2D", "shape_get_data", 4171304767);
        let mut data = Variant::nil();
        // SAFETY: the hash pins the signature, and the engine assigns to a valid variant.
        unsafe { METHOD.call(self.object, &[ptr::from_ref(&shape).cast()], data.sys_mut()) };
        data
    }
}

impl<T: Inherits<Node>> Live<'_, T> {
    #[inline]
    pub fn is_child_of<U>(self, parent: Live<U>) -> bool {
        static METHOD: Method = Method::new("Node", "get_parent", 3160264692);
        let mut found: sys::GDExtensionObjectPtr = ptr::null_mut();
        // SAFETY: the hash pins the signature, and a node is returned as a plain pointer.
        unsafe { METHOD.call(self.object, &[], (&raw mut found).cast()) };
        found == parent.object
    }
}

impl<'a> Live<'a, CollisionShape2D> {
    #[inline]
    pub fn get_shape(self) -> Option<Live<'a, Shape2D>> {
        static GET: Method = Method::new("CollisionShape2D", "get_shape", 522005891);
        static RELEASE: Method = Method::new("RefCounted", "unreference", 2240911060);
        let mut object: sys::GDExtensionObjectPtr = ptr::null_mut();
        // SAFETY: the engine assigns to a null reference, which then holds one count. That is given
        // back at once, and is never the last, since the node holds another.
        unsafe {
            GET.call(self.object, &[], (&raw mut object).cast());
            if object.is_null() {
                return None;
            }
            RELEASE.call(object, &[], ptr::from_mut(&mut false).cast());
        }
        Some(Live { object, borrowed: PhantomData })
    }
}

impl Live<'_, PhysicsDirectSpaceState2D> {
    #[inline]
    pub fn intersect_shape(
        self,
        query: Live<PhysicsShapeQueryParameters2D>,
        most: i32,
    ) -> Array<VarDictionary> {
        static METHOD: Method =
            Method::new("PhysicsDirectSpaceState2D", "intersect_shape", 2488867228);
        let (most, mut hits) = (most.to_wire(), Array::new());
        let arguments = [ptr::from_ref(&query.object).cast(), ptr::from_ref(&most).cast()];
        // SAFETY: the hash pins the signature, and the engine assigns to a valid array of its type.
        unsafe { METHOD.call(self.object, &arguments, hits.sys_mut()) };
        hits
    }
}
