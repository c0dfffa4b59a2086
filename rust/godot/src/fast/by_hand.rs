//! Methods that do not fit the table in `methods.rs`, mostly because they pass the engine's own types.

use std::marker::PhantomData;
use std::ptr;

use godot::classes::physics_server_2d::BodyState;
use godot::classes::{
    CollisionObject2D, CollisionShape2D, PhysicsBody2D, PhysicsDirectSpaceState2D,
    PhysicsDirectSpaceState3D, PhysicsServer2D, PhysicsShapeQueryParameters2D,
    PhysicsShapeQueryParameters3D, Shape2D,
};
use godot::prelude::*;
use godot::sys::{self, GodotFfi};

use super::{Handle, Live, Method, Passed, Reply};

impl Live<'_, PhysicsServer2D> {
    #[inline]
    pub fn shape_get_data(self, shape: Rid) -> Variant {
        static METHOD: Method = Method::new("PhysicsServer2D", "shape_get_data", 4171304767);
        let mut data = Variant::nil();
        // SAFETY: the hash pins the signature, and the engine assigns to a valid variant.
        unsafe { METHOD.call(self.object, &[ptr::from_ref(&shape).cast()], data.sys_mut()) };
        data
    }

    #[inline]
    pub fn body_get_state(self, body: Rid, state: BodyState) -> Variant {
        static METHOD: Method = Method::new("PhysicsServer2D", "body_get_state", 4036367961);
        let (state, mut value) = (state.ord().to_wire(), Variant::nil());
        let arguments = [ptr::from_ref(&body).cast(), ptr::from_ref(&state).cast()];
        // SAFETY: the hash pins the signature, and the engine assigns to a valid variant.
        unsafe { METHOD.call(self.object, &arguments, value.sys_mut()) };
        value
    }

    pub fn body_get_transform(self, body: Rid) -> Transform2D {
        self.body_get_state(body, BodyState::TRANSFORM).to()
    }
}

impl Live<'_, PhysicsShapeQueryParameters2D> {
    #[inline]
    pub fn set_mask(self, mask: u32) {
        static SET: Method =
            Method::new("PhysicsShapeQueryParameters2D", "set_collision_mask", 1286410249);
        // SAFETY: the hash pins the signature.
        unsafe { SET.call(self.object, &[ptr::from_ref(&mask.to_wire()).cast()], ptr::null_mut()) };
    }

    #[inline]
    pub fn set_exclude(self, bodies: &Array<Rid>) {
        static METHOD: Method =
            Method::new("PhysicsShapeQueryParameters2D", "set_exclude", 381264803);
        // SAFETY: the hash pins the signature.
        unsafe { METHOD.call(self.object, &[bodies.sys()], ptr::null_mut()) };
    }
}

impl Live<'_, Object> {
    #[inline]
    pub(super) fn is_class(self, class: &GString) -> bool {
        static METHOD: Method = Method::new("Object", "is_class", 3927539163);
        let mut is_one = false;
        // SAFETY: the hash pins the signature.
        unsafe { METHOD.call(self.object, &[class.sys()], (&raw mut is_one).cast()) };
        is_one
    }
}

impl<T: Inherits<CollisionObject2D>> Live<'_, T> {
    pub fn get_shape_owners(self) -> PackedInt32Array {
        static GET: Method = Method::new("CollisionObject2D", "get_shape_owners", 969006518);
        let mut owners = PackedInt32Array::new();
        // SAFETY: the hash pins the signature, and the engine assigns to a valid array.
        unsafe { GET.call(self.object, &[], owners.sys_mut()) };
        owners
    }
}

impl Live<'_, PhysicsBody2D> {
    #[inline]
    pub fn get_collision_exceptions(self, bodies: &mut Reply) {
        static GET: Method = Method::new("PhysicsBody2D", "get_collision_exceptions", 2915620761);
        // SAFETY: the hash pins the signature, and the engine assigns to a valid array.
        unsafe { GET.call(self.object, &[], bodies.0.sys_mut()) };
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

    /// Internal ones too.
    pub fn children(self) -> impl Iterator<Item = Handle<Node>> {
        static METHOD: Method = Method::new("Node", "get_child", 541253412);
        (0..self.get_child_count(true)).filter_map(move |index| {
            let index = index.to_wire();
            let mut object: sys::GDExtensionObjectPtr = ptr::null_mut();
            let arguments = [ptr::from_ref(&index).cast(), ptr::from_ref(&true).cast()];
            // SAFETY: the hash pins the signature, and a node is returned as a plain pointer.
            unsafe { METHOD.call(self.object, &arguments, (&raw mut object).cast()) };
            let child =
                (!object.is_null()).then_some(Live::<Node> { object, borrowed: PhantomData });
            Some(Handle(child?.id()?, PhantomData))
        })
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

macro_rules! intersect_shape {
    ($($space:ident($query:ident) = $hash:literal;)*) => {$(
        impl Live<'_, $space> {
            #[inline]
            pub fn intersect_shape(self, query: Live<$query>, most: i32, hits: &mut Reply) {
                static METHOD: Method = Method::new(stringify!($space), "intersect_shape", $hash);
                let most = most.to_wire();
                let arguments = [ptr::from_ref(&query.object).cast(), ptr::from_ref(&most).cast()];
                // SAFETY: the hash pins the signature, and the engine assigns to a valid array.
                unsafe { METHOD.call(self.object, &arguments, hits.0.sys_mut()) };
            }
        }
    )*};
}

intersect_shape! {
    PhysicsDirectSpaceState2D(PhysicsShapeQueryParameters2D) = 2488867228;
    PhysicsDirectSpaceState3D(PhysicsShapeQueryParameters3D) = 3762137681;
}
