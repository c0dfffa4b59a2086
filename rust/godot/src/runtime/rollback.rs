//! Saving and restoring a body's movement state.

use godot::prelude::*;
use surefoot_core::State;
use surefoot_core::snapshot::Snapshot;

use super::apply::act;
use super::body::node_position;
use super::contacts::Contacts;
use super::effects::Effect;
use super::pixels::read_pixel_grid;
use super::state::Runtime;
use crate::engine::convert::{from_glam, to_core, to_engine};

/// How far round a restored body or actor platforms are read again. It covers one step of a fast one.
pub(super) const NEARBY: f64 = 160.0;

/// A body's state, with what a script has done to its node since the last move.
pub fn current_state(node: InstanceId) -> Option<State> {
    act(node, |runtime| {
        let (state, is_unused) = runtime.with_character(node, |body, character| {
            let (global, local) = (body.node.get_global_transform()?, body.node.get_transform()?);
            let mut state = character.state_with_node_at(node_position(global, local));
            state.velocity = to_core(body.shared.velocity());
            Some((state, body.place().is_none() && body.node.is_inside_tree()?))
        })??;
        if is_unused && state.check().is_ok() {
            // The body's first move must start as it would after going back to here.
            restore(runtime, node, state);
        }
        Some(state)
    })
}

/// `None` off the main thread.
pub fn restore_state(node: InstanceId, state: State) -> Option<()> {
    act(node, |runtime| restore(runtime, node, state))
}

fn restore(runtime: &mut Runtime, node: InstanceId, state: State) -> Option<()> {
    let (effect, is_in_tree) = runtime.with_character(node, |body, character| {
        character.restore(state);
        read_pixel_grid(body.node, character);
        body.shared.set_velocity(to_engine(state.velocity));
        (body.contacts, body.last_move) = (Contacts::default(), None);
        body.is_restored_outside = body.node.is_inside_tree() != Some(true);
        let position = character.position_to_write().map(from_glam);
        let is_whole = character.body.settings.whole_pixels;
        let effect = Effect {
            node: body.node,
            position,
            is_unparented: false,
            is_whole,
            has_changed_platform: false,
            signals: None,
        };
        (effect, !body.is_restored_outside)
    })?;
    runtime.effects.push(effect);
    if is_in_tree {
        start_here(runtime, node);
    }
    Some(())
}

/// Makes a body and the platforms round it count as starting where they are.
pub(super) fn start_here(runtime: &mut Runtime, node: InstanceId) -> Option<()> {
    let place = runtime.place(node)?;
    let (world, mut host) = runtime.world(place.space)?;
    // Others may stand on it before it has moved.
    if world.level.get(place.id)?.shapes().is_empty() {
        let own = host.bodies.get(&node)?.node;
        let transform = own.get_global_transform()?;
        let mask = host.physics.server.body_get_collision_mask(own.get_rid()?);
        host.mirror.read_character(host.physics, &mut world.level, place.id, transform, mask);
        let collider = world.level.get(place.id)?.clone();
        let character = world.character_mut(place.id)?;
        character.mask = mask;
        character.fit_hull(&collider);
    }
    let transform = host.bodies.get(&node)?.node.get_global_transform()?;
    let squash = super::crouch::squash_of(world.character(place.id)?, transform);
    host.squash(&mut world.level, place.id, squash);
    let body = &world.character(place.id)?.body;
    let region = body.hull.bounds_at(body.state.placed_position()).grown(NEARBY);
    host.mirror.read_poses_in(host.physics, &mut world.level, region);
    world.start_here(place.id).ok()
}
