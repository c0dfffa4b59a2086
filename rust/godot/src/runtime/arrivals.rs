//! Bodies that are made, enter the tree, and are freed.

use std::sync::Arc;

use godot::classes::object::ConnectFlags;
use godot::classes::{Engine, StaticBody2D};
use godot::prelude::*;

use super::rollback::start_here;
use super::shared::Shared;
use super::state::{self, Runtime};
use super::tick::post_tick;
use crate::engine::tree::{AfterTweensHook, NodeAddedHook, any_thread_callable, scene_tree};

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

/// One connection to the tree serves all bodies, since one for each would take nearly a kilobyte.
fn watch_tree(runtime: &mut Runtime) -> Option<()> {
    if runtime.node_added.is_none() {
        runtime.node_added = Some(NodeAddedHook::new(scene_tree()?, node_added));
    }
    Some(())
}

fn node_added(node: InstanceId) {
    let is_body = state::try_with(|runtime| {
        runtime.tracker.iter_mut().for_each(|tracker| tracker.note(node));
        runtime.sleepers.iter_mut().for_each(|sleepers| sleepers.note(node));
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
        watch_tree(runtime);
        runtime
            .after_tweens
            .get_or_insert_with(|| AfterTweensHook::new(node.get_tree(), post_tick));
        let is_restored = runtime.with_character(id, |body, character| {
            character.forget_parent();
            std::mem::take(&mut body.is_restored_outside)
        });
        if is_restored == Some(true) {
            start_here(runtime, id);
        }
    });
}
