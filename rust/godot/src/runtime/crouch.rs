//! Showing a crouch to the engine. The core cuts a body's shape off by itself, but areas, rays and
//! other bodies meet the physics server's shapes. So those are squashed to the same height, and the
//! game's nodes and resources are left alone.

use glam::DMat2;
use godot::classes::{PhysicsBody2D, PhysicsServer2D};
use godot::prelude::*;
use surefoot_core::world::Character;
use surefoot_core::{ColliderId, DAffine2, Level};

use super::host::GodotHost;
use crate::engine::convert::{to_engine, to_pose};

/// From a character's standing shapes to its crouching ones, in its node's coordinates.
pub(super) fn squash_of(character: &Character, transform: Transform2D) -> Option<Transform2D> {
    let (height, outline) = (character.body.state.crouch()?, character.outline());
    let up = character.body.settings.up_vector();
    let lost = 1.0 - height / (outline.reach(up) + outline.reach(-up));
    let flatten = DMat2::IDENTITY - DMat2::from_cols(up * up.x, up * up.y) * lost;
    let about_feet = DAffine2::from_mat2_translation(flatten, -up * outline.reach(-up) * lost);
    let basis = DAffine2::from_mat2(to_pose(transform).matrix2);
    let DAffine2 { matrix2, translation } = basis.inverse() * about_feet * basis;
    let [a, b, origin] = [matrix2.x_axis, matrix2.y_axis, translation].map(to_engine);
    Some(Transform2D::from_cols(a, b, origin)).filter(|squash| lost > 0.0 && squash.is_finite())
}

/// The server's index of each shape that a node owns, and where the node puts it.
fn standing_transforms(node: &Gd<PhysicsBody2D>) -> impl Iterator<Item = (i32, Transform2D)> {
    node.get_shape_owners().to_vec().into_iter().flat_map(move |owner| {
        let (owner, transform) = (owner as u32, node.shape_owner_get_transform(owner as u32));
        (0..node.shape_owner_get_shape_count(owner))
            .map(move |shape| (node.shape_owner_get_shape_index(owner, shape), transform))
    })
}

impl GodotHost<'_> {
    /// Reads the shapes of a character that crouches, or that has just stood up.
    #[cold]
    pub(super) fn read_crouching(
        &mut self,
        level: &mut Level,
        id: ColliderId,
        character: &mut Character,
        transform: Transform2D,
    ) -> Option<()> {
        let node = self.bodies.get(&self.mirror.object_of(id)?)?.node.to_gd()?;
        let mut standing = level.get(id)?.shapes().to_vec();
        for (index, own) in standing_transforms(&node).filter(|(_, own)| own.is_finite()) {
            standing
                .get_mut(index as usize)
                .into_iter()
                .for_each(|shape| shape.transform = to_pose(own));
        }
        character.fit_shapes(&standing, level.get(id)?.pose().matrix2);
        let squash = squash_of(character, transform);
        self.squash(level, id, squash)?;
        self.bodies.get_mut(&node.instance_id())?.is_squashed = squash.is_some();
        Some(())
    }

    pub(super) fn squash(
        &mut self,
        level: &mut Level,
        id: ColliderId,
        squash: Option<Transform2D>,
    ) -> Option<()> {
        let body = self.bodies.get_mut(&self.mirror.object_of(id)?)?;
        body.is_squashed |= squash.is_some();
        if !body.is_squashed {
            return Some(());
        }
        let (node, mut server) = (body.node.to_gd()?, PhysicsServer2D::singleton());
        let (count, mut has_changed) = (server.body_get_shape_count(body.rid), false);
        for (index, own) in standing_transforms(&node).filter(|&(index, _)| index < count) {
            let wanted = squash.map_or(own, |squash| squash * own);
            if server.body_get_shape_transform(body.rid, index) != wanted {
                server.body_set_shape_transform(body.rid, index, wanted);
                has_changed = true;
            }
        }
        if has_changed {
            let (transform, mask) = (node.get_global_transform(), node.get_collision_mask());
            self.mirror.read_character(self.physics, level, id, transform, mask);
        }
        Some(())
    }
}
