//! Bodies that are new to the level, or have just started to collide. They are often put in their
//! place only afterwards, which is no travel.

use godot::classes::PhysicsServer2D;
use godot::classes::physics_server_2d::{BodyMode, BodyState};
use godot::prelude::*;
use surefoot_core::{ColliderId, DAffine2, DVec2, Kind, Level, tolerance};

use super::cached_body::CachedBody;
use crate::engine::convert::{to_core, to_pose};
use crate::engine::{Physics, clock};

/// The bodies whose next move may still be their placing.
#[derive(Default)]
pub(super) struct Arrivals {
    /// Until the epoch ends.
    prompt: Vec<ColliderId>,
    /// A body that is synced to physics shows a write a tick late. Each is kept with its last tick.
    synced: Vec<(ColliderId, u64)>,
}

impl Arrivals {
    /// Call after reading a body's layers and shapes. `wanted` are the layers that anything meets.
    #[inline]
    pub fn note(&mut self, body: &mut CachedBody, level: &mut Level, wanted: u32, tick: u64) {
        let collides = body.shapes.iter().any(|shape| shape.flags.enabled)
            && level.get(body.id).is_some_and(|collider| collider.layers() & wanted != 0);
        if !std::mem::replace(&mut body.collides, collides) && collides && !body.is_character {
            _ = level.arrive(body.id);
            body.is_arriving = true;
            match body.origin.is_synced_to_physics() {
                true => self.synced.push((body.id, tick + 1)),
                false => self.prompt.push(body.id),
            }
        }
    }

    pub fn end_epoch(&mut self) -> impl Iterator<Item = ColliderId> {
        self.prompt.drain(..)
    }

    pub fn end_tick(&mut self, tick: u64) -> impl Iterator<Item = ColliderId> {
        self.synced.extract_if(.., move |(_, last)| *last <= tick).map(|(id, _)| id)
    }
}

/// Tells the level where a body that is seen for the first time was a tick ago. The server still has
/// that pose, or else the velocity that led from it.
pub(super) fn note_approach(body: &mut CachedBody, physics: &Physics, level: &mut Level) {
    let Some(collider) = level.get(body.id).filter(|own| own.behavior().kind == Kind::Level) else {
        return;
    };
    let mut velocity = DVec2::ZERO;
    if physics.server.body_get_mode(body.rid) == BodyMode::KINEMATIC.ord() {
        let state =
            PhysicsServer2D::singleton().body_get_state(body.rid, BodyState::LINEAR_VELOCITY);
        velocity = to_core(state.try_to().unwrap_or_default()) - collider.behavior().conveyor;
    }
    let (now, in_server) = (*collider.pose(), to_pose(physics.server.body_get_transform(body.rid)));
    let touch = tolerance::touch_at(now.translation);
    // Between ticks, the server is ahead of a synced node.
    let is_ahead = !physics.engine.is_in_physics_frame() && body.origin.is_synced_to_physics();
    let earlier = if is_ahead || in_server.abs_diff_eq(now, touch) {
        DAffine2 { translation: now.translation - velocity * clock::one_tick(), ..now }
    } else {
        in_server
    };
    if !earlier.abs_diff_eq(now, touch) && level.note_approach(body.id, earlier).is_ok() {
        if velocity == DVec2::ZERO {
            _ = level.arrive(body.id);
        } else {
            body.is_arriving = false;
        }
    }
}
