//! Methods that do not fit the table in `methods.rs`, because they pass the engine's own types.
//!
//! In each, the object was just found, the hash pins the signature, and the engine assigns its
//! result to a valid value of the right type.

use std::ptr;

use godot::classes::physics_server_2d::BodyState;
use godot::classes::{
    CollisionObject2D, PhysicsBody2D, PhysicsDirectSpaceState2D, PhysicsDirectSpaceState3D,
    PhysicsServer2D, PhysicsShapeQueryParameters2D, PhysicsShapeQueryParameters3D,
    PhysicsTestMotionParameters2D, PhysicsTestMotionResult2D,
};
use godot::prelude::*;
use godot::sys::GodotFfi;

use super::arrays::Reply;
use super::call::{Method, Passed};
use super::handle::{Handle, Singleton};

impl Singleton<PhysicsServer2D> {
    #[inline]
    pub fn shape_get_data(self, shape: Rid) -> Variant {
        static METHOD: Method = Method::new("PhysicsServer2D", "shape_get_data", 4171304767);
        let mut data = Variant::nil();
        // SAFETY: it takes a RID and gives a variant.
        unsafe { METHOD.call(self.object(), &[ptr::from_ref(&shape).cast()], data.sys_mut()) };
        data
    }

    #[inline]
    pub fn body_get_state(self, body: Rid, state: BodyState) -> Variant {
        static METHOD: Method = Method::new("PhysicsServer2D", "body_get_state", 4036367961);
        let (state, mut value) = (state.ord().to_wire(), Variant::nil());
        let arguments = [ptr::from_ref(&body).cast(), ptr::from_ref(&state).cast()];
        // SAFETY: it takes a RID and an enum, and gives a variant.
        unsafe { METHOD.call(self.object(), &arguments, value.sys_mut()) };
        value
    }

    #[inline]
    pub fn body_test_motion(
        self,
        body: Rid,
        motion: &Gd<PhysicsTestMotionParameters2D>,
        result: &Gd<PhysicsTestMotionResult2D>,
    ) -> bool {
        static METHOD: Method = Method::new("PhysicsServer2D", "body_test_motion", 1699844009);
        let (motion, result, mut is_stopped) = (motion.obj_sys(), result.obj_sys(), false);
        let arguments = [
            ptr::from_ref(&body).cast(),
            ptr::from_ref(&motion).cast(),
            ptr::from_ref(&result).cast(),
        ];
        // SAFETY: it takes a RID and two counted objects, which the borrows keep alive. It gives a bool.
        unsafe { METHOD.call(self.object(), &arguments, (&raw mut is_stopped).cast()) };
        is_stopped
    }

    pub fn body_get_transform(self, body: Rid) -> Transform2D {
        self.body_get_state(body, BodyState::TRANSFORM).try_to().unwrap_or_default()
    }
}

impl Handle<PhysicsShapeQueryParameters2D> {
    #[inline]
    pub fn set_exclude(self, bodies: &Array<Rid>) -> Option<()> {
        static SET: Method = Method::new("PhysicsShapeQueryParameters2D", "set_exclude", 381264803);
        // SAFETY: it takes an array of RIDs, and gives nothing.
        unsafe { SET.call(self.object()?, &[bodies.sys()], ptr::null_mut()) };
        Some(())
    }
}

impl<T: Inherits<CollisionObject2D>> Handle<T> {
    pub fn get_shape_owners(self) -> Option<PackedInt32Array> {
        static GET: Method = Method::new("CollisionObject2D", "get_shape_owners", 969006518);
        let mut owners = PackedInt32Array::new();
        // SAFETY: it takes nothing, and gives a packed array of 32-bit integers.
        unsafe { GET.call(self.object()?, &[], owners.sys_mut()) };
        Some(owners)
    }

    /// Each shape index that the node owns, with its owner.
    pub fn owned_shapes(self) -> Vec<(i32, u32)> {
        let of_owner = |&owner: &i32| {
            let owner = owner as u32;
            let shapes = 0..self.shape_owner_get_shape_count(owner).unwrap_or(0);
            shapes.filter_map(move |shape| {
                Some((self.shape_owner_get_shape_index(owner, shape)?, owner))
            })
        };
        self.get_shape_owners().unwrap_or_default().as_slice().iter().flat_map(of_owner).collect()
    }
}

impl Handle<PhysicsBody2D> {
    #[inline]
    pub fn get_collision_exceptions(self, bodies: &mut Reply) -> Option<()> {
        static GET: Method = Method::new("PhysicsBody2D", "get_collision_exceptions", 2915620761);
        // SAFETY: it takes nothing, and gives an array. A reply is only ever read as variants.
        unsafe { GET.call(self.object()?, &[], bodies.0.sys_mut()) };
        Some(())
    }
}

macro_rules! intersect_shape {
    ($($space:ident($query:ident) = $hash:literal;)*) => {$(
        impl Handle<$space> {
            #[inline]
            pub fn intersect_shape(self, query: &Gd<$query>, most: i32, hits: &mut Reply) -> Option<()> {
                static METHOD: Method = Method::new(stringify!($space), "intersect_shape", $hash);
                let (query, most) = (query.obj_sys(), most.to_wire());
                let arguments = [ptr::from_ref(&query).cast(), ptr::from_ref(&most).cast()];
                // SAFETY: it takes a counted object, which the borrow keeps alive, and an integer.
                // It gives an array, and a reply is only ever read as variants.
                unsafe { METHOD.call(self.object()?, &arguments, hits.0.sys_mut()) };
                Some(())
            }
        }
    )*};
}

intersect_shape! {
    PhysicsDirectSpaceState2D(PhysicsShapeQueryParameters2D) = 2488867228;
    PhysicsDirectSpaceState3D(PhysicsShapeQueryParameters3D) = 3762137681;
}
