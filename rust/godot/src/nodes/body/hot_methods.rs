//! The methods that scripts call in every tick, which skip godot-rust's glue. Their help is on the
//! `#[cfg(doc)]` declarations.

use super::PlatformerBody2D;
use crate::engine::register_hot_method;
use crate::runtime::{move_and_slide, with_state};

/// Call once, after the class is registered.
pub fn register() {
    let register = register_hot_method::<PlatformerBody2D>;
    register("move_and_slide", |node| move_and_slide(node, None));
    register("consume_jump", |node| with_state(node, |state, _| state.jump.consume()));
    register("is_on_floor", |node| with_state(node, |state, _| state.is_on_floor()));
    register("is_on_wall", |node| with_state(node, |state, _| state.is_on_wall()));
    register("is_on_ceiling", |node| with_state(node, |state, _| state.is_on_ceiling()));
}
