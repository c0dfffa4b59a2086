//! Adds shovable bodies to their world. A body joins at its first move, which a crate may not make.

use godot::prelude::*;

use super::state::{self, Runtime};

/// Call when a body enters the tree, or its `shovable` is set.
pub fn note_shovable(node: InstanceId) {
    state::try_with(|runtime| {
        let body = runtime.bodies.get(&node)?;
        let is_due = body.place().is_none() && body.shared.tuning().settings.shovable;
        is_due.then(|| runtime.new_crates.push(node))
    });
}

/// Waiting for the next move of any body lets a spawner finish placing a crate.
#[inline]
pub(super) fn fetch_crates(runtime: &mut Runtime) {
    while let Some(node) = runtime.new_crates.pop() {
        let body = runtime.bodies.get(&node).filter(|body| body.place().is_none());
        if body.is_some_and(|body| body.node.is_inside_tree() == Some(true)) {
            fetch(runtime, node);
        }
    }
}

#[cold]
fn fetch(runtime: &mut Runtime, node: InstanceId) -> Option<()> {
    let place = runtime.place(node)?;
    let (world, mut host) = runtime.world(place.space)?;
    world.current_body(&mut host, place.id).ok()?;
    world.start_here(place.id).ok()
}
