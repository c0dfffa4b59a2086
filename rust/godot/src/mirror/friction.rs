//! The friction of floors. Reading it costs a call for each body in each tick, so nodes are asked
//! only once some profile uses it.

use std::sync::atomic::{AtomicBool, Ordering};

use godot::classes::PhysicsServer2D;
use godot::classes::physics_server_2d::BodyParameter;
use godot::prelude::*;

static IS_WANTED: AtomicBool = AtomicBool::new(false);

pub fn want_friction() {
    IS_WANTED.store(true, Ordering::Relaxed);
}

#[inline]
pub(super) fn is_wanted() -> bool {
    IS_WANTED.load(Ordering::Relaxed)
}

/// The server keeps a rough material's friction as a negative number.
pub(super) fn of(body: Rid) -> f32 {
    let friction = PhysicsServer2D::singleton().body_get_param(body, BodyParameter::FRICTION);
    friction.try_to::<f32>().ok().filter(|friction| friction.is_finite()).map_or(1.0, f32::abs)
}
