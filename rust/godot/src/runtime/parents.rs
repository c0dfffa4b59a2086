//! Which of a body's parents moved it.

use godot::classes::{CanvasItem, PhysicsBody2D};
use godot::prelude::*;

use crate::engine::Handle;
use crate::engine::tree::canvas_parent;

/// The transforms that a body's parents had when one last moved, from its own parent up.
pub(super) struct Parents(Box<[Transform2D]>);

impl Parents {
    pub fn of(body: Handle<PhysicsBody2D>) -> Self {
        Self(parents(body).map(|parent| parent.get_transform()).collect())
    }

    /// Whether every parent that has moved since the last call has moved `floor` too.
    pub fn took_along(
        &mut self,
        body: Handle<PhysicsBody2D>,
        floor: Option<InstanceId>,
    ) -> Option<bool> {
        let before = std::mem::replace(self, Self::of(body));
        let floor = Gd::<Node>::try_from_instance_id(floor?).ok()?;
        let lowest = before.0.iter().zip(&self.0).position(|(before, now)| before != now)?;
        let moved = parents(body).nth(lowest)?;
        Some(moved.instance_id() == floor.instance_id() || moved.is_ancestor_of(&floor))
    }
}

fn parents(body: Handle<PhysicsBody2D>) -> impl Iterator<Item = Gd<CanvasItem>> {
    std::iter::successors(body.to_gd().and_then(|body| canvas_parent(&body)), |item| {
        canvas_parent(item)
    })
}
