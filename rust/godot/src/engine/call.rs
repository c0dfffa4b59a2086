//! Calling one of the engine's methods by pointer.

use std::ptr;
use std::sync::atomic::{AtomicPtr, Ordering};

use godot::prelude::*;
use godot::sys;

/// A value as the engine passes it by pointer, where every number has 64 bits.
pub(super) trait Passed: Sized {
    /// Plain data, for which all zeros is a valid value.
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

passed!(i32 => i64, u32 => i64, u64 => i64, f32 => f64, f64 => f64, bool => bool, () => ());
passed!(Vector3 => Vector3, Transform3D => Transform3D);
passed!(Vector2i => Vector2i, Vector2 => Vector2, Transform2D => Transform2D, Rid => Rid);

pub(super) struct Method {
    class: &'static str,
    name: &'static str,
    /// From the engine's `extension_api.json`. It pins the signature, and later versions keep it.
    hash: i64,
    bind: AtomicPtr<()>,
}

impl Method {
    pub const fn new(class: &'static str, name: &'static str, hash: i64) -> Self {
        Self { class, name, hash, bind: AtomicPtr::new(ptr::null_mut()) }
    }

    /// # Safety
    /// `object` is alive and of the method's class, and the pointers match its signature.
    #[inline]
    pub unsafe fn call(
        &self,
        object: sys::GDExtensionObjectPtr,
        arguments: &[sys::GDExtensionConstTypePtr],
        result: sys::GDExtensionTypePtr,
    ) {
        let known = self.bind.load(Ordering::Relaxed);
        let bind = if known.is_null() { self.look_up() } else { known };
        // SAFETY: `bind` is this method's, and the caller vouches for the rest.
        unsafe {
            sys::interface_fn!(object_method_bind_ptrcall)(
                bind.cast(),
                object,
                arguments.as_ptr(),
                result,
            );
        }
    }

    /// A name may end in `_3d`, which only keeps it apart from its 2D twin.
    pub fn engine_name(name: &str) -> &str {
        name.trim_end_matches("_3d")
    }

    #[cold]
    fn look_up(&self) -> *mut () {
        let (class, name) =
            (StringName::from(self.class), StringName::from(Self::engine_name(self.name)));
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
