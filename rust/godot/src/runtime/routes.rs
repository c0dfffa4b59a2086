//! Reading a body, and the level far from it, for finding routes.

use godot::prelude::*;
use smallvec::SmallVec;
use surefoot_core::level::Collider;
use surefoot_core::world::GatherRequest;
use surefoot_core::{Aabb, Body, ColliderId, Error, Outline};

use super::questions::{dry_run, enter_world};
use super::state;
use crate::engine::convert::to_core;
use crate::mirror::{AreaShape, Scope};

/// Lends a copy of a body, with its shape. Unless it `is_exact`, a write of the position shows only
/// after the next move. `action` must not call the engine.
#[inline]
pub fn with_body<T>(
    node: InstanceId,
    is_exact: bool,
    mut action: impl FnMut(Body, &Outline) -> T,
) -> Option<T> {
    let known = state::try_with(|runtime| {
        runtime.with_character(node, |own, character| {
            let mut body = character.body;
            body.state.velocity = to_core(own.shared.velocity());
            (!is_exact && body.state.last_delta() > 0.0).then(|| action(body, &character.outline()))
        })?
    });
    known.flatten().or_else(|| dry_run(node, |body, run| action(body, &run.outline())))
}

/// The parts of the level that a body has collision exceptions with, as far as they are known.
pub fn passed_by(node: InstanceId) -> SmallVec<[InstanceId; 2]> {
    let passed = state::try_with(|runtime| {
        let (world, host, id) = enter_world(runtime, node)?;
        Some(host.mirror.passed_by(&world.level, id))
    });
    passed.flatten().unwrap_or_default()
}

/// Whether the engine takes queries now. With physics on its own thread, it does only in a tick.
pub fn can_read_level() -> bool {
    state::with(|runtime| runtime.physics.can_query()).unwrap_or(false)
}

/// Visits the colliders and zones on `mask` in a region of a body's space, each with its node, and
/// returns the areas on `area_mask` there. `visit` must not call the engine.
pub fn read_region(
    node: InstanceId,
    region: Aabb,
    (mask, area_mask): (u32, u32),
    visit: &mut dyn FnMut(ColliderId, &Collider, Option<InstanceId>),
) -> Result<Vec<AreaShape>, Error> {
    let areas = state::with(|runtime| {
        let (world, host, id) = enter_world(runtime, node).ok_or(Error::Unreadable)?;
        let request = GatherRequest { region, margin: 0.0, mask, asker: Some(id) };
        let synced = host.mirror.sync(
            host.physics,
            &mut world.level,
            &request,
            Scope::Colliders,
            &mut Vec::new(),
        );
        synced.map_err(|_| Error::TooManyShapes)?;
        let mut visit = |id| {
            if let Some(collider) = world.level.get(id) {
                visit(id, collider, host.mirror.object_of(id));
            }
        };
        world.level.for_each_zone_in(region, mask, &mut visit);
        world.level.for_each_in(region, mask, visit)?;
        let has_areas = area_mask != 0 && host.physics.can_query();
        Ok(if has_areas {
            host.mirror.areas_in(host.physics, region, area_mask)
        } else {
            Vec::new()
        })
    });
    areas.unwrap_or(Err(Error::Unreadable))
}

/// Puts a body into its space, so that `refresh_level` shows that space what has moved.
pub fn join_level(node: InstanceId) {
    state::with(|runtime| runtime.place(node));
}
