//! Who stands on a `OneWayPlatform`.

use godot::classes::Node;
use godot::prelude::*;

use super::questions::floor_of;
use super::state;

/// The bodies whose floor is `platform`, in the order of the tree.
pub fn riders_of(platform: InstanceId) -> Vec<Gd<Node>> {
    let possible = state::try_with(|runtime| {
        let bodies = runtime.bodies.iter().filter(|&(&node, body)| {
            let is_unknown = body.contacts.floor.is_none() && body.last_move.is_none();
            (is_unknown || body.platform() == Some(platform))
                && runtime.riders.leaving != Some(node)
                && body.node.is_inside_tree() == Some(true)
        });
        bodies.map(|(&node, _)| node).collect::<Vec<_>>()
    });
    let mut riders: Vec<Gd<Node>> = (possible.into_iter().flatten())
        .filter(|&node| floor_of(node).is_some_and(|floor| floor.object == Some(platform)))
        .filter_map(|node| Gd::try_from_instance_id(node).ok())
        .collect();
    riders.sort_by(|a, b| a.is_greater_than(b).cmp(&b.is_greater_than(a)));
    riders
}
