//! Registering a method by hand.
//!
//! For each call, godot-rust's glue takes locks and compares class names, which costs as much as
//! the solver. A method that needs only its object's id can do without that.

use std::ffi::c_void;
use std::ptr;

use godot::prelude::*;
use godot::private::{Storage, as_storage};
use godot::sys;

/// A type that the engine passes by pointer just as Rust lays it out.
pub trait Plain: Copy + Default + ToGodot + FromGodot {
    const TYPE: sys::GDExtensionVariantType;
}

impl Plain for () {
    const TYPE: sys::GDExtensionVariantType = sys::GDEXTENSION_VARIANT_TYPE_NIL;
}

impl Plain for bool {
    const TYPE: sys::GDExtensionVariantType = sys::GDEXTENSION_VARIANT_TYPE_BOOL;
}

impl Plain for Vector2 {
    const TYPE: sys::GDExtensionVariantType = sys::GDEXTENSION_VARIANT_TYPE_VECTOR2;
}

/// `()` stands for no argument, or for no result.
type HotMethod<A, R> = fn(InstanceId, A) -> R;

const fn count<V: Plain>() -> u32 {
    (V::TYPE != sys::GDEXTENSION_VARIANT_TYPE_NIL) as u32
}

/// Has `$register` called with the class's own methods, and so before the properties that name them.
macro_rules! register_with_methods {
    ($class:ty, $register:path) => {
        godot::sys::shard_execute_pre_main!({
            <$class>::__registration_storage().lock().unwrap().0.push($register);
        });
    };
}
pub(crate) use register_with_methods;

/// Call once, through [`register_with_methods`].
pub fn register_hot_method<T: GodotClass, A: Plain, R: Plain>(
    name: &str,
    argument: &str,
    method: HotMethod<A, R>,
) {
    let class = T::class_id().to_string_name();
    let (no_name, no_hint) = (StringName::default(), GString::new());
    let (name, argument) = (StringName::from(name), StringName::from(argument));
    let describe = |type_, name: &StringName| sys::GDExtensionPropertyInfo {
        type_,
        name: name.string_sys().cast_mut(),
        class_name: no_name.string_sys().cast_mut(),
        hint: 0,
        hint_string: no_hint.string_sys().cast_mut(),
        usage: godot::register::info::PropertyUsageFlags::DEFAULT.ord() as u32,
    };
    let (mut given, mut result) = (describe(A::TYPE, &argument), describe(R::TYPE, &no_name));
    let mut no_metadata = sys::GDEXTENSION_METHOD_ARGUMENT_METADATA_NONE;
    let info = sys::GDExtensionClassMethodInfo {
        name: name.string_sys().cast_mut(),
        method_userdata: method as *mut c_void,
        call_func: Some(call_untyped::<T, A, R>),
        ptrcall_func: Some(call_typed::<T, A, R>),
        method_flags: sys::GDEXTENSION_METHOD_FLAG_NORMAL as _,
        has_return_value: count::<R>() as _,
        return_value_info: &raw mut result,
        return_value_metadata: no_metadata,
        argument_count: count::<A>(),
        arguments_info: &raw mut given,
        arguments_metadata: &raw mut no_metadata,
        default_argument_count: 0,
        default_arguments: ptr::null_mut(),
    };
    // SAFETY: the engine copies all that `info` points to, and both callbacks match it.
    unsafe {
        sys::interface_fn!(classdb_register_extension_class_method)(
            sys::get_library(),
            class.string_sys(),
            &raw const info,
        );
    }
}

/// # Safety
/// `method` is a [`HotMethod`] of these types, and `instance` is a live `T`'s.
#[inline]
unsafe fn run<T: GodotClass, A: Plain, R: Plain>(
    method: *mut c_void,
    instance: sys::GDExtensionClassInstancePtr,
    argument: A,
) -> R {
    // SAFETY: the caller vouches for both, and the instance is not used once the method runs.
    let (method, id) = unsafe {
        let object = as_storage::<T>(instance).base().obj_sys();
        let id = sys::interface_fn!(object_get_instance_id)(object);
        let method = std::mem::transmute::<*mut c_void, HotMethod<A, R>>(method);
        (method, InstanceId::try_from_i64(id as i64))
    };
    // godot-rust's panic hook has logged a panic by the time that it is caught here.
    let call = std::panic::AssertUnwindSafe(|| id.map(|id| method(id, argument)));
    std::panic::catch_unwind(call).ok().flatten().unwrap_or_default()
}

unsafe extern "C" fn call_typed<T: GodotClass, A: Plain, R: Plain>(
    method: *mut c_void,
    instance: sys::GDExtensionClassInstancePtr,
    arguments: *const sys::GDExtensionConstTypePtr,
    result: sys::GDExtensionTypePtr,
) {
    // SAFETY: the engine passes what was registered, and room for a result if there is one.
    unsafe {
        let argument =
            if count::<A>() > 0 { (*arguments).cast::<A>().read() } else { A::default() };
        let value = run::<T, A, R>(method, instance, argument);
        if count::<R>() > 0 {
            result.cast::<R>().write(value);
        }
    }
}

unsafe extern "C" fn call_untyped<T: GodotClass, A: Plain, R: Plain>(
    method: *mut c_void,
    instance: sys::GDExtensionClassInstancePtr,
    arguments: *const sys::GDExtensionConstVariantPtr,
    argument_count: sys::GDExtensionInt,
    result: sys::GDExtensionVariantPtr,
    error: *mut sys::GDExtensionCallError,
) {
    let wanted = count::<A>() as i32;
    let argument = match argument_count.cmp(&wanted.into()) {
        std::cmp::Ordering::Greater => {
            Err((sys::GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS, wanted))
        }
        std::cmp::Ordering::Less => Err((sys::GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS, wanted)),
        std::cmp::Ordering::Equal if wanted == 0 => Ok(A::default()),
        // SAFETY: the engine has passed one variant, which outlives the call.
        std::cmp::Ordering::Equal => (unsafe { &*(*arguments).cast::<Variant>() }.try_to_relaxed())
            .map_err(|_| (sys::GDEXTENSION_CALL_ERROR_INVALID_ARGUMENT, A::TYPE)),
    };
    let (code, expected) = argument.err().unwrap_or((sys::GDEXTENSION_CALL_OK, 0));
    // SAFETY: the engine passes what was registered, a nil variant and room for the error.
    unsafe {
        error.write(sys::GDExtensionCallError { error: code, argument: 0, expected });
        if let Ok(argument) = argument {
            result.cast::<Variant>().write(run::<T, A, R>(method, instance, argument).to_variant());
        }
    }
}
