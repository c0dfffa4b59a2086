//! Noticing what enters the tree: Surefoot's bodies, rigid ones, and the tracker's nodes.
//!
//! A user's `_enter_tree` would replace ours, but cannot stop a signal. One connection to the tree
//! serves all bodies, since one of a body's own would take nearly a kilobyte.

use godot::classes::object::ConnectFlags;
use godot::classes::{SceneTree, StaticBody2D};
use godot::prelude::*;

use super::PlatformerBody2D;
use super::registry::{self, Registry};
use crate::convert::any_thread_callable;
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
                registry.tracker.iter_mut().for_each(|tracker| tracker.note(id));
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

impl Registry {
    /// `None` while there is no tree. Not for the editor, which may reload the library.
    pub fn watch_arrivals(&mut self) -> Option<()> {
        if self.arrivals.is_none() {
            self.arrivals = Some(Arrivals::new(scene_tree()?));
        }
        Some(())
    }
}

/// Call for each new body.
pub fn expect(node: &mut Gd<StaticBody2D>) {
    let id = node.instance_id();
    let listed = registry::with(|registry| {
        registry.watch_arrivals()?;
        registry.bodies.insert(id, None);
        Some(())
    });
    // This is a loader thread, or there is no tree yet.
    if listed.flatten().is_none() {
        let on_entered = any_thread_callable("surefoot_entered", move || welcome(id));
        node.connect_flags("tree_entered", &on_entered, ConnectFlags::ONE_SHOT);
    }
}

fn welcome(id: InstanceId) {
    let Ok(body) = Gd::<PlatformerBody2D>::try_from_instance_id(id) else { return };
    registry::with(|registry| {
        registry.enrol(id);
        registry.lend(id, |registry, record| {
            // Change Type from a platform brings these along, and they would drag the body's riders.
            record.node.set_constant_linear_velocity(Vector2::ZERO);
            record.node.set_constant_angular_velocity(0.0);
            // It may be in another world now.
            record.shapes.expire();
            // Under a new parent, the same local position no longer means that nothing was written.
            record.written.iter_mut().for_each(|written| written.local = Vector2::INF);
            if std::mem::take(&mut record.restored_outside) {
                registry.start_here(record);
            }
        });
        registry.watch_arrivals();
        registry.late.start(body.get_tree());
    });
}
