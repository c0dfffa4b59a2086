//! Level nodes that are added within a tick, which count for every body that moves afterwards.

use godot::classes::{CollisionPolygon2D, CollisionShape2D, PhysicsBody2D};
use godot::prelude::*;

use super::space::Space;
use crate::engine::{Caster, Handle, Physics};

#[derive(Default)]
pub(super) struct NewNodes {
    body: Caster<PhysicsBody2D>,
    shape: Caster<CollisionShape2D>,
    polygon: Caster<CollisionPolygon2D>,
    bodies: Vec<Handle<PhysicsBody2D>>,
    has_any: bool,
}

impl NewNodes {
    /// Call for every node that enters the tree.
    pub fn note(&mut self, node: InstanceId) {
        let body = self.body.cast(node);
        self.bodies.extend(body);
        self.has_any = self.has_any
            || body.is_some()
            || self.shape.cast(node).is_some()
            || self.polygon.cast(node).is_some();
    }

    #[inline]
    pub fn show_in(&mut self, spaces: &mut [Space], physics: &Physics) {
        if !std::mem::take(&mut self.has_any) {
            return;
        }
        spaces.iter_mut().for_each(Space::invalidate);
        for node in std::mem::take(&mut self.bodies) {
            for Space { world, mirror, .. } in &mut *spaces {
                mirror.read_entered(physics, &mut world.level, node);
            }
        }
    }
}
