//! Every physics node in the tree, for when the engine's broadphase is out of date.
//!
//! The server only learns of a move at its next step. A replay moves platforms many times before
//! that, so `refresh_level()` asks the nodes. Games that never call it pay nothing for this.

use godot::classes::{Engine, PhysicsBody2D, PhysicsServer2D, SceneTree, TileMapLayer};
use godot::prelude::*;
use rustc_hash::FxHashMap;

use super::{Level, Server};
use crate::convert::to_pose;
use crate::fast::Live;

struct TrackedBody {
    node: Gd<PhysicsBody2D>,
    seen: Transform2D,
}

pub struct Tracker {
    bodies: FxHashMap<InstanceId, TrackedBody>,
    tile_layers: FxHashMap<InstanceId, Gd<TileMapLayer>>,
    /// Nodes of any class that have entered the tree since they were last taken.
    added: Vec<InstanceId>,
}

impl Tracker {
    pub fn new() -> Self {
        let mut tracker = Self {
            bodies: FxHashMap::default(),
            tile_layers: FxHashMap::default(),
            added: Vec::new(),
        };
        bodies_in_tree().for_each(|node| tracker.track(node.instance_id()));
        tile_layers_in_tree().for_each(|node| tracker.track(node.instance_id()));
        tracker
    }

    /// Call for every node that enters the tree.
    pub fn note(&mut self, node: InstanceId) {
        self.added.push(node);
    }

    pub fn take_new_nodes(&mut self) {
        std::mem::take(&mut self.added).into_iter().for_each(|id| self.track(id));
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
                TrackedBody {
                    seen: Live::<PhysicsServer2D>::singleton().body_get_transform(node.get_rid()),
                    node,
                },
            );
        } else if let Ok(layer) = Gd::try_from_instance_id(id) {
            self.tile_layers.insert(id, layer);
        }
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
