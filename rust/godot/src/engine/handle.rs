//! Names for engine objects that are cheap to copy and to call.

use std::marker::PhantomData;

use godot::prelude::*;
use godot::sys::{self, GodotFfi};

use super::call::Method;

/// Names an object without keeping it alive. Each call looks it up anew, and gives `None` once it
/// has gone. No pointer outlives a call, and the engine never gives an id to a second object.
pub struct Handle<T>(InstanceId, PhantomData<*const T>);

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
    pub fn id(self) -> InstanceId {
        self.0
    }

    #[inline]
    pub fn is_alive(self) -> bool {
        self.object().is_some()
    }

    pub fn upcast<Base: GodotClass>(self) -> Handle<Base>
    where
        T: Inherits<Base>,
    {
        Handle(self.0, PhantomData)
    }

    pub fn to_gd(self) -> Option<Gd<T>> {
        Gd::try_from_instance_id(self.0).ok()
    }

    /// A `T`, which stays alive until other code runs.
    #[inline]
    pub(super) fn object(self) -> Option<sys::GDExtensionObjectPtr> {
        // SAFETY: any id may be looked up.
        let object =
            unsafe { sys::interface_fn!(object_get_instance_from_id)(self.0.to_i64() as u64) };
        (!object.is_null()).then_some(object)
    }
}

/// One of the engine's servers, which are freed only after every node, and after this library's
/// scene stage has ended. Keep none beyond that stage.
pub struct Singleton<T>(sys::GDExtensionObjectPtr, PhantomData<T>);

impl<T> Clone for Singleton<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Singleton<T> {}

impl<T: godot::obj::Singleton> Singleton<T> {
    pub fn get() -> Self {
        Self(T::singleton().obj_sys(), PhantomData)
    }

    #[inline]
    pub(super) fn object(self) -> sys::GDExtensionObjectPtr {
        self.0
    }
}

/// Tells whether objects are of a class. godot-rust's casts build the class's name anew each time.
pub struct Caster<T>(GString, PhantomData<T>);

impl<T: GodotClass> Default for Caster<T> {
    fn default() -> Self {
        Self(T::class_id().to_gstring(), PhantomData)
    }
}

impl Caster<Object> {
    pub fn named(class: &str) -> Self {
        Self(class.into(), PhantomData)
    }
}

impl<T: GodotClass> Caster<T> {
    pub fn cast(&self, id: InstanceId) -> Option<Handle<T>> {
        static IS_CLASS: Method = Method::new("Object", "is_class", 3927539163);
        let (object, mut is_one) = (Handle::<Object>(id, PhantomData).object()?, false);
        // SAFETY: the object was just found, and the method takes a string and gives a bool.
        unsafe { IS_CLASS.call(object, &[self.0.sys()], (&raw mut is_one).cast()) };
        is_one.then_some(Handle(id, PhantomData))
    }
}
