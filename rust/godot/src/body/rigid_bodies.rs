//! Whether the tree holds any RigidBody2D.

use godot::classes::RigidBody2D;
use godot::prelude::*;
use rustc_hash::FxHashSet;

use crate::fast::{Caster, Handle, Live};
use crate::level::scene_tree;

/// How many of the nodes that were in the tree already are looked at in one tick.
const NODES_PER_TICK: usize = 1024;

/// A crowd has more to gain from a quick answer, and a longer tick to hide the search in.
const NODES_PER_MOVER: usize = 16;

#[derive(Default)]
pub struct RigidBodies {
    caster: Caster<RigidBody2D>,
    /// Some may have left the tree since.
    seen: FxHashSet<InstanceId>,
    /// `None` until the search of the tree has begun.
    unsearched: Option<Vec<Handle<Node>>>,
}

impl RigidBodies {
    /// Call for every node that enters the tree.
    pub fn note(&mut self, node: InstanceId) {
        if self.caster.cast(node).is_some() {
            self.seen.insert(node);
        }
    }

    pub fn search_on(&mut self, movers: usize) {
        let root = || scene_tree()?.get_root().map(|root| Handle::of(&root).upcast());
        let mut unsearched = self.unsearched.take().unwrap_or_else(|| root().into_iter().collect());
        for _ in 0..NODES_PER_TICK + NODES_PER_MOVER * movers {
            let Some(node) = unsearched.pop() else { break };
            self.note(node.id());
            unsearched.extend(node.live().into_iter().flat_map(Live::children));
        }
        self.unsearched = Some(if unsearched.is_empty() { Vec::new() } else { unsearched });
    }

    /// True as well until the whole tree has been searched.
    pub fn may_exist(&mut self) -> bool {
        if self.seen.iter().next().is_some_and(|&id| !self.is_in_tree(id)) {
            self.forget_gone();
        }
        !self.seen.is_empty() || self.unsearched.as_ref().is_none_or(|left| !left.is_empty())
    }

    pub fn forget_gone(&mut self) {
        self.seen = self.seen.iter().copied().filter(|&id| self.is_in_tree(id)).collect();
    }

    fn is_in_tree(&self, id: InstanceId) -> bool {
        self.caster
            .cast(id)
            .is_some_and(|body| body.live().is_some_and(|body| body.is_inside_tree()))
    }
}
