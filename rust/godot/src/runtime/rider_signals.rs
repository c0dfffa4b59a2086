//! Telling a `OneWayPlatform` who has entered and left it.

use godot::prelude::*;

use super::state::try_with;
use crate::engine::tree::{NodeHook, scene_tree};

/// A handler may move or free the body, so its floor is read again for each signal.
pub(super) fn tell_platforms(node: InstanceId) {
    let left = try_with(|runtime| {
        let body = runtime.bodies.get_mut(&node)?;
        let now = body.platform();
        body.told_platform.take_if(|told| Some(*told) != now)
    });
    tell(left.flatten(), "rider_exited", node);

    let entered = try_with(|runtime| {
        let body = runtime.bodies.get_mut(&node).filter(|body| body.told_platform.is_none())?;
        body.told_platform = body.platform().filter(|_| body.node.is_inside_tree() == Some(true));
        if runtime.riders.node_removed.is_none() {
            runtime.riders.node_removed = Some(NodeHook::removed(scene_tree()?, node_removed));
        }
        body.told_platform
    });
    tell(entered.flatten(), "rider_entered", node);
}

fn node_removed(node: InstanceId) {
    // A platform that leaves with its rider, as in a change of scene, keeps it.
    let is_inside = |platform: &mut InstanceId| {
        Gd::<Node>::try_from_instance_id(*platform).is_ok_and(|platform| platform.is_inside_tree())
    };
    let left = try_with(|runtime| {
        let platform = runtime.bodies.get_mut(&node)?.told_platform.take_if(is_inside)?;
        runtime.riders.leaving = Some(node);
        Some(platform)
    });
    if let Some(platform) = left.flatten() {
        tell(Some(platform), "rider_exited", node);
        try_with(|runtime| runtime.riders.leaving = None);
    }
}

fn tell(platform: Option<InstanceId>, signal: &str, rider: InstanceId) -> Option<()> {
    let find = |id| Gd::<Object>::try_from_instance_id(id).ok();
    find(platform?)?.emit_signal(signal, &[find(rider)?.to_variant()]);
    Some(())
}
