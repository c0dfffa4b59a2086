//! Running functions inside the physics server's step, where no script can run.
//!
//! The built-in server steps its spaces in the order in which they were made active, and asks each
//! moving body's state callback whether it is valid. So a private space with one such body in it is
//! told when its turn has come. If the engine stops asking, nothing is called.

use std::fmt;

use godot::classes::PhysicsServer2D;
use godot::classes::physics_server_2d::{BodyMode, BodyState};
use godot::prelude::*;

pub struct StepHook {
    space: Rid,
    body: Rid,
}

impl StepHook {
    pub fn new(on_step: fn()) -> Self {
        let mut physics = PhysicsServer2D::singleton();
        let (space, body) = (physics.space_create(), physics.body_create());
        physics.space_set_active(space, true);
        physics.body_set_mode(body, BodyMode::KINEMATIC);
        physics.body_set_space(body, space);
        // A kinematic body with a velocity of its own never comes to rest.
        physics.body_set_state(body, BodyState::LINEAR_VELOCITY, &Vector2::RIGHT.to_variant());
        physics.body_set_state(body, BodyState::TRANSFORM, &Transform2D::IDENTITY.to_variant());
        physics.body_set_state_sync_callback(body, &Callable::from_custom(Trigger(on_step)));
        Self { space, body }
    }
}

/// Makes the server step `before`, then those of `spaces` that are active, and then `after`.
pub fn surround(before: &StepHook, spaces: impl Iterator<Item = Rid>, after: &StepHook) {
    let mut physics = PhysicsServer2D::singleton();
    let active = spaces.filter(|&space| physics.space_is_active(space));
    let order: Vec<Rid> = [before.space].into_iter().chain(active).chain([after.space]).collect();
    for is_active in [false, true] {
        order.iter().for_each(|&space| physics.space_set_active(space, is_active));
    }
}

impl Drop for StepHook {
    fn drop(&mut self) {
        let mut physics = PhysicsServer2D::singleton();
        physics.free_rid(self.body);
        physics.free_rid(self.space);
    }
}

/// Never valid, so the engine does not go on to call it with the body's state.
struct Trigger(fn());

impl RustCallable for Trigger {
    fn invoke(&mut self, _arguments: &[&Variant]) -> Variant {
        Variant::nil()
    }

    fn is_valid(&self) -> bool {
        // godot-rust's panic hook has logged a panic by the time that it is caught here.
        _ = std::panic::catch_unwind(self.0);
        false
    }
}

impl PartialEq for Trigger {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl std::hash::Hash for Trigger {
    fn hash<H: std::hash::Hasher>(&self, _state: &mut H) {}
}

impl fmt::Display for Trigger {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("surefoot_step_hook")
    }
}
