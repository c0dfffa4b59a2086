//! Every physics node in the tree, for when the engine's broadphase is out of date.
//!
//! The server only learns of a move at its next step. A replay moves platforms many times before
//! that, so `refresh_level()` asks the nodes. Games that never call it pay nothing for this.

use std::cell::RefCell;

use godot::classes::{Engine, PhysicsBody2D, SceneTree, TileMapLayer};
use godot::prelude::*;
use rustc_hash::FxHashMap;

use super::{Level, Server, server};
use crate::convert::to_pose;
use crate::fast::Live;

thread_local! {
    static ADDED: RefCell<Vec<InstanceId>> = const { RefCell::new(Vec::new()) };
}

struct TrackedBody {
    node: Gd<PhysicsBody2D>,
    seen: Transform2D,
}

pub struct Tracker {
    bodies: FxHashMap<InstanceId, TrackedBody>,
    tile_layers: FxHashMap<InstanceId, Gd<TileMapLayer>>,
    on_node_added: Callable,
}

impl Tracker {
    pub fn new() -> Self {
        let on_node_added = Callable::from_fn("surefoot_node_added", |arguments| {
            let added = arguments.first().and_then(|node| node.object_id());
            ADDED.with_borrow_mut(|ids| ids.extend(added));
        });
        // In the editor a tracker lasts for one drawing only.
        if let Some(mut tree) = scene_tree().filter(|_| !Engine::singleton().is_editor_hint()) {
            tree.connect("node_added", &on_node_added);
        }
        let mut tracker =
            Self { bodies: FxHashMap::default(), tile_layers: FxHashMap::default(), on_node_added };
        bodies_in_tree().for_each(|node| tracker.track(node.instance_id()));
        tile_layers_in_tree().for_each(|node| tracker.track(node.instance_id()));
        tracker
    }

    pub fn take_new_nodes(&mut self) {
        ADDED.take().into_iter().for_each(|id| self.track(id));
    }

    pub fn forget_gone(&mut self) {
        self.bodies.retain(|_, body| body.node.is_instance_valid() && body.node.is_inside_tree());
        self.tile_layers.retain(|_, layer| layer.is_instance_valid() && layer.is_inside_tree());
    }

    pub fn tile_layers(&self) -> Vec<Gd<TileMapLayer>> {
        self.tile_layers.values().filter(|layer| layer.is_instance_valid()).cloned().collect()
    }

    /// Tells the levels of every body that has moved since the last call.
    pub fn report_moves(&mut self, server: &Server, levels: &mut [Level]) {
        for body in self.bodies.values_mut() {
            let Some(now) = Live::of(&body.node).map(Live::get_global_transform) else { continue };
            let before = std::mem::replace(&mut body.seen, now);
            if now == before {
                continue;
            }
            let rid = body.node.get_rid();
            let space = server.physics.body_get_space(rid);
            if let Some(level) = levels.iter_mut().find(|level| level.space == space) {
                level.take_moved(server, rid, before);
            }
        }
    }

    fn track(&mut self, id: InstanceId) {
        if let Ok(node) = Gd::<PhysicsBody2D>::try_from_instance_id(id) {
            self.bodies.insert(
                id,
                TrackedBody { seen: server::transform_of(Live::singleton(), node.get_rid()), node },
            );
        } else if let Ok(layer) = Gd::try_from_instance_id(id) {
            self.tile_layers.insert(id, layer);
        }
    }
}

impl Drop for Tracker {
    fn drop(&mut self) {
        if let Some(mut tree) = scene_tree()
            && tree.is_connected("node_added", &self.on_node_added)
        {
            tree.disconnect("node_added", &self.on_node_added);
        }
        ADDED.take();
    }
}

impl Level {
    fn take_moved(&mut self, server: &Server, rid: Rid, before: Transform2D) {
        let slot = self.slot_of(rid).unwrap_or_else(|| {
            let slot = self.adopt(server, rid);
            if let Some(source) = self.source_mut(slot).filter(|_| before.is_finite()) {
                (source.seen, source.pose) = (before, to_pose(before));
            }
            slot
        });
        self.poll(server, slot);
    }
}

pub fn scene_tree() -> Option<Gd<SceneTree>> {
    Engine::singleton().get_main_loop()?.try_cast().ok()
}

fn nodes_in_tree<T: Inherits<Node>>(class: &str) -> impl Iterator<Item = Gd<T>> {
    // The editor's own tree is huge, and holds no level.
    let root = scene_tree().and_then(|tree| match tree.get_edited_scene_root() {
        Some(scene) => scene.get_parent(),
        None => tree.get_root().map(Gd::upcast),
    });
    let found = root.map(|root| root.find_children_ex("*").type_(class).owned(false).done());
    let nodes: Vec<_> = found.iter().flat_map(Array::iter_shared).collect();
    nodes.into_iter().filter_map(|node| node.try_cast().ok())
}

pub(super) fn bodies_in_tree() -> impl Iterator<Item = Gd<PhysicsBody2D>> {
    nodes_in_tree("PhysicsBody2D")
}

pub(super) fn tile_layers_in_tree() -> impl Iterator<Item = Gd<TileMapLayer>> {
    nodes_in_tree("TileMapLayer")
}
