//! What a motor needs of its body.

use std::sync::atomic::Ordering;

use godot::prelude::*;
use surefoot_core::{Look, State};

use super::apply::act;
use super::questions::enter_world;
use super::rollback::restore_state;
use super::shared::Shared;
use super::state;
use crate::engine::convert::to_core;

/// Says whether `motor` moves a body on every tick.
pub fn set_driver(body: InstanceId, motor: InstanceId, drives: bool) {
    let Some(shared) = Shared::of(body) else { return };
    let motor = motor.to_i64() as u64;
    if drives {
        shared.driver.store(motor, Ordering::Relaxed);
    } else {
        _ = shared.driver.compare_exchange(motor, 0, Ordering::Relaxed, Ordering::Relaxed);
    }
}

pub fn look(node: InstanceId, delta: f64, look: Look) {
    act(node, |runtime| {
        let (world, mut host, id) = enter_world(runtime, node)?;
        world.look(&mut host, id, delta, look).ok()
    });
}

/// Stands a body up, and makes it let go.
pub fn lose_motor(node: InstanceId) {
    state::try_with(|runtime| {
        let was_squashed = runtime.with_character(node, |body, character| {
            character.body.state.drop_requests();
            body.place().filter(|_| body.is_squashed)
        });
        let place = was_squashed??;
        let (world, mut host) = runtime.world(place.space)?;
        host.squash(&mut world.level, place.id, None)
    });
}

/// Puts a body somewhere as if it were new.
pub fn respawn(node: InstanceId, position: Vector2) {
    restore_state(node, State::at(to_core(position)));
}
