//! Where a mover has put its platform, and how a platform is put there.

use godot::classes::AnimatableBody2D;
use godot::prelude::*;

use crate::engine::tree::canvas_parent;

pub(super) const NO_PLATFORM: &str = "PlatformerMover2D moves its parent, which must be a Node2D. \
    Make it a child of the platform.";

#[derive(Default)]
pub(super) struct Placement {
    /// Where the parent started, and where it was last put.
    pub start_and_last: Option<(Vector2, Vector2)>,
    pub has_ticked: bool,
    /// What rounding took from the last position.
    pub remainder: Vector2,
    /// Posed since the last tick, or led to another pose. A body synced to physics may have taken
    /// that pose, or been put back.
    pub unconfirmed: bool,
}

impl Placement {
    /// Where the parent starts, given where it is `now`. A spawner often places a platform just
    /// after adding it, so a move before the first tick changes the start.
    pub fn start(&self, now: Vector2) -> Vector2 {
        match self.start_and_last {
            Some((start, last)) if self.has_ticked || now == last => start,
            _ => now,
        }
    }
}

/// From a node's `position` to the world.
pub(super) fn parent_space(node: &Node2D) -> Transform2D {
    canvas_parent(node).map_or(Transform2D::IDENTITY, |parent| parent.get_global_transform())
}

pub(super) fn put(platform: &mut Gd<Node2D>, position: Vector2) {
    platform.set_position(position);
    let body = platform.clone().try_cast::<AnimatableBody2D>();
    if body.is_ok_and(|body| body.is_sync_to_physics_enabled()) {
        // Such a body hands its new pose to the server and goes back for a tick. Setting it again,
        // unnoticed, keeps the node on time.
        let notified = platform.is_local_transform_notification_enabled();
        platform.set_notify_local_transform(false);
        platform.set_position(position);
        platform.set_notify_local_transform(notified);
    }
}
