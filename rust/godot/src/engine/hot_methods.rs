//! Registering a method by hand.
//!
//! For each call, godot-rust's glue takes locks and compares class names, which costs as much as
//! the solver. A method that needs only its object's id can do without that.

use std::ffi::c_void;
use std::ptr;

use godot::prelude::*;
use godot::private::{Storage, as_storage};
use godot::sys;

type HotMethod = fn(InstanceId) -> bool;

/// Call once, after the class is registered.
pub fn register_hot_method<T: GodotClass>(name: &str, method: HotMethod) {
    let class = T::class_id().to_string_name();
    let (no_name, no_hint) = (StringName::default(), GString::new());
    let name = StringName::from(name);
    let mut result = sys::GDExtensionPropertyInfo {
        type_: sys::GDEXTENSION_VARIANT_TYPE_BOOL,
        name: no_name.string_sys().cast_mut(),
        class_name: no_name.string_sys().cast_mut(),
        hint: 0,
        hint_string: no_hint.string_sys().cast_mut(),
        usage: godot::register::info::PropertyUsageFlags::DEFAULT.ord() as u32,
    };
    let info = sys::GDExtensionClassMethodInfo {
        name: name.string_sys().cast_mut(),
        method_userdata: method as *mut c_void,
        call_func: Some(call_untyped::<T>),
        ptrcall_func: Some(call_typed::<T>),
        method_flags: sys::GDEXTENSION_METHOD_FLAG_NORMAL as _,
        has_return_value: 1,
        return_value_info: &raw mut result,
        return_value_metadata: sys::GDEXTENSION_METHOD_ARGUMENT_METADATA_NONE,
        argument_count: 0,
        arguments_info: ptr::null_mut(),
        arguments_metadata: ptr::null_mut(),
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
/// `method` is a [`HotMethod`], and `instance` is a live `T`'s.
#[inline]
unsafe fn run<T: GodotClass>(
    method: *mut c_void,
    instance: sys::GDExtensionClassInstancePtr,
) -> bool {
    // SAFETY: the caller vouches for both, and the instance is not used once the method runs.
    let (method, id) = unsafe {
        let object = as_storage::<T>(instance).base().obj_sys();
        let id = sys::interface_fn!(object_get_instance_id)(object);
        (std::mem::transmute::<*mut c_void, HotMethod>(method), InstanceId::try_from_i64(id as i64))
    };
    // godot-rust's panic hook has logged a panic by the time that it is caught here.
    id.is_some_and(|id| std::panic::catch_unwind(|| method(id)).unwrap_or(false))
}

unsafe extern "C" fn call_typed<T: GodotClass>(
    method: *mut c_void,
    instance: sys::GDExtensionClassInstancePtr,
    _arguments: *const sys::GDExtensionConstTypePtr,
    result: sys::GDExtensionTypePtr,
) {
    // SAFETY: the engine passes what was registered, and room for a bool.
    unsafe { result.cast::<bool>().write(run::<T>(method, instance)) }
}

unsafe extern "C" fn call_untyped<T: GodotClass>(
    method: *mut c_void,
    instance: sys::GDExtensionClassInstancePtr,
    _arguments: *const sys::GDExtensionConstVariantPtr,
    argument_count: sys::GDExtensionInt,
    result: sys::GDExtensionVariantPtr,
    error: *mut sys::GDExtensionCallError,
) {
    // SAFETY: the engine passes what was registered, a nil variant and room for the error.
    unsafe {
        if argument_count > 0 {
            let too_many = sys::GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS;
            return error.write(sys::GDExtensionCallError {
                error: too_many,
                argument: 0,
                expected: 0,
            });
        }
        (*error).error = sys::GDEXTENSION_CALL_OK;
        let value = run::<T>(method, instance).to_variant();
        sys::interface_fn!(variant_new_copy)(result.cast(), value.var_sys());
    }
}
