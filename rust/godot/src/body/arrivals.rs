//! Noticing that a body has entered the tree.
//!
//! A user's `_enter_tree` would replace ours, but cannot stop a signal. One connection to the tree
//! serves all bodies, since one of a body's own would take nearly a kilobyte.

use godot::classes::object::ConnectFlags;
use godot::classes::{CharacterBody2D, SceneTree};
use godot::prelude::*;

use super::{PlatformerBody2D, registry};
use crate::level::scene_tree;

pub struct Arrivals {
    tree: Gd<SceneTree>,
    on_node_added: Callable,
}

impl Arrivals {
    fn new(mut tree: Gd<SceneTree>) -> Self {
        let on_node_added = Callable::from_fn("surefoot_node_entered", |arguments| {
            let Some(id) = arguments.first().and_then(|node| node.object_id()) else { return };
            let is_ours = registry::try_with(|registry| {
                registry.pairing.rigid_bodies.note(id);
                registry.bodies.contains_key(&id)
            });
            if is_ours == Some(true) {
                welcome(id);
            }
        });
        tree.connect("node_added", &on_node_added);
        Self { tree, on_node_added }
    }
}

impl Drop for Arrivals {
    fn drop(&mut self) {
        if self.tree.is_instance_valid() {
            self.tree.disconnect("node_added", &self.on_node_added);
        }
    }
}

/// Call for each new body.
pub fn expect(node: &mut Gd<CharacterBody2D>) {
    let id = node.instance_id();
    let listed = registry::with(|registry| {
        if registry.arrivals.is_none() {
            registry.arrivals = Some(Arrivals::new(scene_tree()?));
        }
        registry.bodies.insert(id, None);
        Some(())
    });
    // This is a loader thread, or there is no tree yet.
    if listed.flatten().is_none() {
        let on_entered = Callable::from_sync_fn("surefoot_entered", move |_| welcome(id));
        node.connect_flags("tree_entered", &on_entered, ConnectFlags::ONE_SHOT);
    }
}

fn welcome(id: InstanceId) {
    let Ok(body) = Gd::<PlatformerBody2D>::try_from_instance_id(id) else { return };
    registry::with(|registry| {
        registry.enrol(id);
        registry.lend(id, |registry, record| {
            // Exports may have been set on another thread while it was out of the tree.
            record.take_exports(&body);
            // It may be in another world now.
            record.shapes.expire();
            // Under a new parent, the same local position no longer means that nothing was written.
            record.written.iter_mut().for_each(|written| written.local = Vector2::INF);
            if std::mem::take(&mut record.restored_outside) {
                registry.start_here(record);
            }
        });
        let tree = body.get_tree();
        registry.arrivals.get_or_insert_with(|| Arrivals::new(tree.clone()));
        registry.late.start(tree);
    });
}
