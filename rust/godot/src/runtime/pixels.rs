//! Bodies and platforms that stay on whole pixels.

use godot::classes::{Node, PhysicsBody2D};
use godot::prelude::*;
use rustc_hash::FxHashMap;
use surefoot_core::world::Character;
use surefoot_core::{DAffine2, DVec2};

use crate::engine::Handle;
use crate::engine::convert::to_pose;
use crate::engine::tree::canvas_parent;

/// What rounding took from each platform's last motion in this tick, in global coordinates.
#[derive(Default)]
pub(super) struct RoundedPlatforms(pub FxHashMap<InstanceId, DVec2>);

impl RoundedPlatforms {
    /// The sum for a floor and its parents. A parent of the rider gives it no velocity.
    pub fn rounded_off(&self, floor: InstanceId, rider: InstanceId) -> Option<DVec2> {
        let find = |id| Gd::<Node>::try_from_instance_id(id).ok();
        let rider = find(rider)?;
        let nodes = std::iter::successors(find(floor), |node| node.get_parent());
        let rounded = nodes.filter_map(|node| Some((self.0.get(&node.instance_id())?, node)));
        Some(rounded.filter(|(_, node)| !node.is_ancestor_of(&rider)).map(|(off, _)| off).sum())
    }
}

/// Tells a character that stays on whole pixels whose pixels those are.
#[inline]
pub(super) fn read_pixel_grid(node: Handle<PhysicsBody2D>, character: &mut Character) {
    if character.body.settings.whole_pixels {
        character.set_pixel_grid(parent_pose(node).unwrap_or(DAffine2::IDENTITY));
    }
}

fn parent_pose(node: Handle<PhysicsBody2D>) -> Option<DAffine2> {
    let node = node.to_gd().filter(|node| node.is_inside_tree())?;
    Some(to_pose(canvas_parent(&node)?.get_global_transform()))
}
