//! The methods that scripts call in every tick, which skip godot-rust's glue. Their help is on the
//! `#[cfg(doc)]` declarations.

use godot::prelude::*;

use super::{__godot_PlatformerBody2D_Funcs as AccessorNames, PlatformerBody2D};
use crate::engine::{register_hot_method, register_with_methods};
use crate::runtime::{move_and_slide, with_shared, with_state};

register_with_methods!(PlatformerBody2D, register);

fn register() {
    let test = |name, method| register_hot_method::<PlatformerBody2D, (), bool>(name, "", method);
    test("move_and_slide", |node, ()| move_and_slide(node, None));
    test("consume_jump", |node, ()| with_state(node, |state, _| state.jump.consume()));
    test("is_on_floor", |node, ()| with_state(node, |state, _| state.is_on_floor()));
    test("is_on_wall", |node, ()| with_state(node, |state, _| state.is_on_wall()));
    test("is_on_ceiling", |node, ()| with_state(node, |state, _| state.is_on_ceiling()));

    register_hot_method::<PlatformerBody2D, _, _>(AccessorNames::get_velocity, "", |node, ()| {
        with_shared(node, |shared| shared.velocity())
    });
    register_hot_method::<PlatformerBody2D, _, _>(
        AccessorNames::set_velocity,
        "velocity",
        |node, velocity: Vector2| with_shared(node, |shared| shared.set_velocity(velocity)),
    );
}

/// `#[var]` looks its accessors up here, where only a `#[func]` would have put them.
#[expect(non_upper_case_globals)]
impl AccessorNames {
    pub(super) const get_velocity: &str = "get_velocity";
    pub(super) const set_velocity: &str = "set_velocity";
}
