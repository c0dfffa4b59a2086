//! Collision exceptions, which the engine gives only as nodes.

use godot::classes::{PhysicsBody2D, PhysicsServer2D};
use godot::prelude::*;

use crate::engine::{Handle, Reply};

#[derive(Default)]
pub(super) struct Exceptions {
    bodies: Box<[(InstanceId, Rid)]>,
    /// The engine's list holds a body that it cannot name: one with no node, or one that was added
    /// and freed between two reads. It logs an error whenever a freed one is read, so the list is
    /// never read again, and each pair is probed instead.
    pub has_unnamed: bool,
    pub read_epoch: u64,
}

impl Exceptions {
    #[inline]
    pub fn contains(&self, rid: Rid) -> bool {
        self.bodies.iter().any(|&(_, excepted)| excepted == rid)
    }

    #[inline]
    pub fn read(&mut self, node: Handle<PhysicsBody2D>, rid: Rid, listed: &mut Reply) {
        if self.has_unnamed {
            return;
        }
        // The engine keeps a freed body in its list.
        for &(_, freed) in self.bodies.iter().filter(|(id, _)| !id.lookup_validity()) {
            PhysicsServer2D::singleton().body_remove_collision_exception(rid, freed);
        }
        if node.get_collision_exceptions(listed).is_none()
            || (listed.is_empty() && self.bodies.is_empty())
        {
            return;
        }
        let bodies = listed.iter().filter_map(|body| body.try_to::<Gd<PhysicsBody2D>>().ok());
        self.bodies = bodies.map(|body| (body.instance_id(), body.get_rid())).collect();
        if self.bodies.len() < listed.len() {
            (self.has_unnamed, self.bodies) = (true, Box::default());
        }
    }
}
