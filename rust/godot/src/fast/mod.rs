//! The engine calls that every move makes, without a liveness check for each.
//!
//! godot-rust takes two locks to check the object before every call, which costs several times
//! more than these getters do. Here the object is checked once, and then called directly.

mod by_hand;
mod methods;

use std::marker::PhantomData;
use std::ptr;
use std::sync::atomic::{AtomicPtr, Ordering};

use godot::obj::Singleton;
use godot::prelude::*;
use godot::sys::{self, GodotFfi};
use smallvec::SmallVec;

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

    /// A counted reference keeps its object alive, so there is nothing to look up.
    #[inline]
    pub fn held(object: &'a Gd<T>) -> Self
    where
        T: Inherits<RefCounted>,
    {
        Self { object: object.obj_sys(), borrowed: PhantomData }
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

    pub fn upcast<Base: GodotClass>(self) -> Handle<Base>
    where
        T: Inherits<Base>,
    {
        Handle(self.0, PhantomData)
    }

    pub fn to_gd(self) -> Option<Gd<T>> {
        Gd::try_from_instance_id(self.0).ok()
    }
}

/// Tells whether objects are a `T`. godot-rust's casts build the class's name anew each time.
pub struct Caster<T>(GString, PhantomData<T>);

impl<T: GodotClass> Default for Caster<T> {
    fn default() -> Self {
        Self(T::class_id().to_gstring(), PhantomData)
    }
}

impl<T> Caster<T> {
    pub fn cast(&self, id: InstanceId) -> Option<Handle<T>> {
        Live::<Object>::find(id)?.is_class(&self.0).then_some(Handle(id, PhantomData))
    }
}

/// An array for the engine to answer in. Making one costs about as much as the answer, so keep it.
#[derive(Default)]
pub struct Reply(VarArray);

impl Reply {
    #[inline]
    pub fn len(&self) -> usize {
        self.0.len()
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn iter(&self) -> impl Iterator<Item = Variant> {
        self.0.iter_shared()
    }
}

/// Lists for the engine to read. Filling an `Array` anew costs an allocation, and a type check for
/// each element.
#[derive(Default)]
pub struct RidList(Vec<Array<Rid>>);

impl RidList {
    /// Short lists have an array for each length, and longer ones share the last.
    const SHORT: usize = 32;

    #[inline]
    pub fn fill(&mut self, rids: impl Iterator<Item = Rid>) -> &Array<Rid> {
        let rids: SmallVec<[Rid; Self::SHORT]> = rids.collect();
        let place = rids.len().min(Self::SHORT);
        if self.0.len() <= place {
            self.0.resize_with(place + 1, Array::new);
        }
        let array = &mut self.0[place];
        if array.len() != rids.len() {
            array.resize(rids.len(), Rid::Invalid);
        }
        for (index, rid) in (0..).zip(rids) {
            // SAFETY: the index is in range, and the element, being a RID, has nothing to free.
            unsafe {
                let element = sys::interface_fn!(array_operator_index)(array.sys_mut(), index);
                sys::builtin_fn!(rid_to_variant)(
                    element.cast(),
                    ptr::from_ref(&rid).cast_mut().cast(),
                );
            }
        }
        array
    }
}

/// Compares by content, and much more cheaply than `==` does.
#[inline]
pub fn is_same(a: &Variant, b: &Variant) -> bool {
    // SAFETY: both are valid variants.
    unsafe { sys::interface_fn!(variant_hash_compare)(a.var_sys(), b.var_sys()) != 0 }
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
passed!(Vector3 => Vector3, Transform3D => Transform3D);
passed!(Vector2i => Vector2i, Rect2 => Rect2, Vector2 => Vector2, Transform2D => Transform2D, Rid => Rid);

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
        let (class, name) =
            (StringName::from(self.class), StringName::from(self.name.trim_end_matches("_3d")));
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
