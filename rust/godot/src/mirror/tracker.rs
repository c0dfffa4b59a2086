//! Every physics node in the tree, for when the engine's broadphase is out of date.
//!
//! The server only learns of a move at its next step. A replay moves platforms many times before
//! that, so `refresh_level()` asks the nodes. Games that never call it pay nothing for this.

use godot::classes::{PhysicsBody2D, PhysicsServer2D, TileMapLayer};
use godot::prelude::*;
use rustc_hash::FxHashMap;

use crate::engine::tree::nodes_of_class;
use crate::engine::{Handle, Singleton};

pub struct Tracker {
    /// Each with the transform that it last had.
    bodies: FxHashMap<InstanceId, (Handle<PhysicsBody2D>, Transform2D)>,
    tile_layers: FxHashMap<InstanceId, Handle<TileMapLayer>>,
    /// Nodes of any class that have entered the tree since they were last taken.
    added: Vec<InstanceId>,
}

impl Tracker {
    pub fn new() -> Self {
        let bodies = nodes_of_class::<PhysicsBody2D>().into_iter().map(|node| node.instance_id());
        let layers = nodes_of_class::<TileMapLayer>().into_iter().map(|node| node.instance_id());
        Self {
            bodies: FxHashMap::default(),
            tile_layers: FxHashMap::default(),
            added: bodies.chain(layers).collect(),
        }
    }

    /// Call for every node that enters the tree.
    pub fn note(&mut self, node: InstanceId) {
        self.added.push(node);
    }

    pub fn take_new_nodes(&mut self) {
        for id in self.added.drain(..) {
            if let Ok(node) = Gd::<PhysicsBody2D>::try_from_instance_id(id) {
                let transform =
                    Singleton::<PhysicsServer2D>::get().body_get_transform(node.get_rid());
                self.bodies.insert(id, (Handle::of(&node), transform));
            } else if let Ok(layer) = Gd::try_from_instance_id(id) {
                self.tile_layers.insert(id, Handle::of(&layer));
            }
        }
    }

    pub fn forget_gone(&mut self) {
        self.bodies.retain(|_, (node, _)| node.is_inside_tree() == Some(true));
        self.tile_layers.retain(|_, layer| layer.is_inside_tree() == Some(true));
    }

    pub fn tile_layers(&self) -> Vec<Handle<TileMapLayer>> {
        self.tile_layers.values().copied().collect()
    }

    /// Every body that has moved since the last call, with where it was.
    pub fn take_moves(&mut self) -> impl Iterator<Item = (Rid, Transform2D)> {
        self.bodies.values_mut().filter_map(|(node, last)| {
            let before = std::mem::replace(last, node.get_global_transform()?);
            (before != *last).then_some(())?;
            Some((node.get_rid()?, before))
        })
    }
}
