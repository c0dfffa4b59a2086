//! The methods that scripts call in every tick, registered by hand.
//!
//! For each call, godot-rust's glue takes locks and compares class names, which costs as much as
//! the solver. These need only the instance id. Their help is on the `#[cfg(doc)]` declarations.

use std::ffi::c_void;
use std::ptr;

use godot::prelude::*;
use godot::private::{Storage, as_storage};
use godot::sys;

use super::{PlatformerBody2D, drive};

/// Takes the body's id, and the address that the engine knows its Rust part by.
type Method = fn(InstanceId, usize) -> bool;

const METHODS: [(&str, Method); 5] = [
    ("move_and_slide", |id, instance| drive::step_for(id, None, instance)),
    ("consume_jump", |id, _| drive::with_state_of(id, |state, _| state.jump.consume())),
    ("is_on_floor", |id, _| drive::with_state_of(id, |state, _| state.is_on_floor())),
    ("is_on_wall", |id, _| drive::with_state_of(id, |state, _| state.is_on_wall())),
    ("is_on_ceiling", |id, _| drive::with_state_of(id, |state, _| state.is_on_ceiling())),
];

/// Call once, after the class is registered.
pub fn register() {
    let class = PlatformerBody2D::class_id().to_string_name();
    let (no_name, no_hint) = (StringName::default(), GString::new());
    for (name, method) in METHODS {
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
            call_func: Some(call_untyped),
            ptrcall_func: Some(call_typed),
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
}

/// # Safety
/// `method` is one of [`METHODS`], and `instance` is a live `PlatformerBody2D`'s.
#[inline]
unsafe fn run(method: *mut c_void, instance: sys::GDExtensionClassInstancePtr) -> bool {
    let (method, id) = unsafe {
        let object = as_storage::<PlatformerBody2D>(instance).base().obj_sys();
        let id = sys::interface_fn!(object_get_instance_id)(object);
        (std::mem::transmute::<*mut c_void, Method>(method), InstanceId::try_from_i64(id as i64))
    };
    // godot-rust's panic hook has logged a panic by the time that it is caught here.
    id.is_some_and(|id| std::panic::catch_unwind(|| method(id, instance.addr())).unwrap_or(false))
}

unsafe extern "C" fn call_typed(
    method: *mut c_void,
    instance: sys::GDExtensionClassInstancePtr,
    _arguments: *const sys::GDExtensionConstTypePtr,
    result: sys::GDExtensionTypePtr,
) {
    // SAFETY: the engine passes what was registered, and room for a bool.
    unsafe { result.cast::<bool>().write(run(method, instance)) }
}

unsafe extern "C" fn call_untyped(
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
        let value = run(method, instance).to_variant();
        sys::interface_fn!(variant_new_copy)(result.cast(), value.var_sys());
    }
}
