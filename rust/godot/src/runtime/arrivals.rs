//! Bodies that are made, enter the tree, and are freed.

use std::sync::Arc;

use godot::classes::object::ConnectFlags;
use godot::classes::{Engine, StaticBody2D};
use godot::prelude::*;
use surefoot_core::world::Character;

use super::body::{BodyRuntime, node_position};
use super::crates::note_shovable;
use super::rollback::start_here;
use super::shared::Shared;
use super::state::{self, Runtime};
use super::tick::post_tick;
use crate::engine::Singleton;
use crate::engine::tree::{AfterTweensHook, NodeHook, any_thread_callable, scene_tree};

/// Call for each new body, on any thread.
pub fn register_body(node: &mut Gd<StaticBody2D>) -> Arc<Shared> {
    let id = node.instance_id();
    let shared = Shared::register(id);
    // The editor may reload the library, and would then call a hook that is gone.
    if Engine::singleton().is_editor_hint() {
        return shared;
    }
    let is_watched = state::with(|runtime| {
        watch_tree(runtime)?;
        runtime.expected.insert(id);
        Some(())
    });
    if is_watched.flatten().is_none() {
        // This is a loader thread, or there is no tree yet.
        let on_entered = any_thread_callable("surefoot_entered", move || enter_tree(id));
        node.connect_flags("tree_entered", &on_entered, ConnectFlags::ONE_SHOT);
    }
    shared
}

pub fn forget_body(node: InstanceId) {
    Shared::unregister(node);
    state::try_with(|runtime| runtime.remove_body(node));
}

/// Call when a body or a crowd enters the tree.
pub(super) fn follow_ticks(runtime: &mut Runtime, tree: Gd<SceneTree>) {
    watch_tree(runtime);
    runtime.after_tweens.get_or_insert_with(|| AfterTweensHook::new(tree, post_tick));
}

/// One connection to the tree serves all bodies, since one for each would take nearly a kilobyte.
fn watch_tree(runtime: &mut Runtime) -> Option<()> {
    if runtime.node_added.is_none() {
        runtime.node_added = Some(NodeHook::added(scene_tree()?, node_added));
    }
    Some(())
}

fn node_added(node: InstanceId) {
    let is_body = state::try_with(|runtime| {
        runtime.tracker.iter_mut().for_each(|tracker| tracker.note(node));
        runtime.sleepers.iter_mut().for_each(|sleepers| sleepers.note(node));
        if !runtime.spaces.is_empty() {
            runtime.new_nodes.note(node);
        }
        runtime.spaces.iter_mut().for_each(|space| space.mirror.note_node(node));
        runtime.expected.remove(&node) || runtime.bodies.contains_key(&node)
    });
    if is_body == Some(true) {
        enter_tree(node);
    }
}

fn enter_tree(id: InstanceId) {
    let Ok(mut node) = Gd::<StaticBody2D>::try_from_instance_id(id) else { return };
    // Change Type from a platform brings these along, and they would drag the body's riders.
    node.set_constant_linear_velocity(Vector2::ZERO);
    node.set_constant_angular_velocity(0.0);
    state::with(|runtime| {
        follow_ticks(runtime, node.get_tree());
        let engine = runtime.physics.engine;
        let (is_restored, was_away) = runtime.with_character(id, |body, character| {
            let is_restored = std::mem::take(&mut body.is_restored_outside);
            let was_away = !is_restored && was_away(body, character, engine) == Some(true);
            character.forget_parent();
            body.parents = None;
            if was_away {
                character.body.state.lose_contacts();
                (body.contacts, body.last_floor) = Default::default();
            }
            (is_restored, was_away)
        })?;
        if is_restored {
            start_here(runtime, id);
        } else if was_away {
            runtime.leave_space(id);
        }
        Some(())
    });
    note_shovable(id);
}

/// `reparent()` takes a body out and puts it back at once, and then it goes on as it was.
fn was_away(body: &BodyRuntime, character: &Character, engine: Singleton<Engine>) -> Option<bool> {
    let place = node_position(body.node.get_global_transform()?, body.node.get_transform()?);
    let has_missed_a_move = body.last_move?.has_next_one_ended(engine);
    Some(has_missed_a_move || !character.is_node_unmoved(place))
}
