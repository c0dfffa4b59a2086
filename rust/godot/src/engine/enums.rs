//! Enums, which godot-rust's `#[constant]` cannot make.

use godot::prelude::*;
use godot::register::private::constant::{ConstantKind, ExportConstant, IntegerConstant};

/// Call once, after the class is registered.
pub fn register_enum<T: GodotClass>(name: &str, constants: &[(&str, i64)]) {
    let constant = |&(name, value): &(&str, i64)| IntegerConstant::new(name, value);
    let enumerators = constants.iter().map(constant).collect();
    let kind = ConstantKind::Enum { name: name.into(), enumerators };
    ExportConstant::new(T::class_id(), kind).register();
}
