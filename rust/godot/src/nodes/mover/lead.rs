//! Keeping the physics server in step with a mover's platform.
//!
//! The server moves a kinematic body only in its step, at the end of the tick, so queries find it a
//! tick behind its node. A mover knows the next pose, and hands that over a tick early.

use godot::classes::physics_server_2d::BodyState;
use godot::classes::{AnimatableBody2D, PhysicsBody2D, PhysicsServer2D, TileMapLayer};
use godot::prelude::*;

/// `ahead` is how far the platform will go in the next tick, in the world.
pub(super) fn lead_server(platform: &Gd<Node2D>, ahead: Vector2) {
    if !lead(platform.clone().upcast(), ahead) {
        lead_children(platform, ahead);
    }
}

fn lead_children(parent: &Node, ahead: Vector2) {
    for child in parent.get_children().iter_shared() {
        let Ok(child) = child.try_cast::<Node2D>() else { continue };
        // The engine leaves a synced body behind, and would move its node to a pose given here.
        let is_synced = child
            .clone()
            .try_cast::<AnimatableBody2D>()
            .is_ok_and(|body| body.is_sync_to_physics_enabled());
        if !is_synced && !child.is_set_as_top_level() {
            lead_server(&child, ahead);
        }
    }
}

/// Returns whether the node is a body or a tile layer.
fn lead(node: Gd<Node>, ahead: Vector2) -> bool {
    let mut body = match node.try_cast::<PhysicsBody2D>() {
        Ok(body) => body,
        Err(other) => {
            return other
                .try_cast::<TileMapLayer>()
                .map(|mut layer| layer.force_update_transform())
                .is_ok();
        }
    };
    // Otherwise the node would hand over its present pose later in the tick. A static body takes it at once.
    body.force_update_transform();
    let (mut server, rid) = (PhysicsServer2D::singleton(), body.get_rid());
    if body.is_class("AnimatableBody2D") {
        let next = body.get_global_transform().translated(ahead);
        server.body_set_state(rid, BodyState::TRANSFORM, &next.to_variant());
    }
    true
}
