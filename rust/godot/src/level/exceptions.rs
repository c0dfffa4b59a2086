//! Collision exceptions, which the engine only gives through a call that can log errors.

use godot::classes::{Engine, PhysicsBody2D};
use godot::prelude::*;

use super::Server;
use crate::fast::Live;

#[derive(Default)]
pub(super) struct Exceptions {
    bodies: Box<[(InstanceId, Rid)]>,
    pub read_epoch: u64,
}

impl Exceptions {
    #[inline]
    pub fn contains(&self, rid: Rid) -> bool {
        self.bodies.iter().any(|&(_, excepted)| excepted == rid)
    }

    pub fn read(&mut self, server: &Server, node: Live<PhysicsBody2D>, rid: Rid) {
        // The engine keeps a freed body in the list, and logs an error whenever that is read.
        for &(id, excepted) in &self.bodies {
            if !id.lookup_validity() {
                server.physics.clone().body_remove_collision_exception(rid, excepted);
            }
        }
        // One that was added and freed between two reads cannot be named, only kept quiet.
        let mut listed = server.reply.borrow_mut();
        let quiet = Quiet::new(server.engine);
        node.get_collision_exceptions(&mut listed);
        drop(quiet);

        if listed.is_empty() && self.bodies.is_empty() {
            return;
        }
        let bodies = listed.iter().filter_map(|body| body.try_to::<Gd<PhysicsBody2D>>().ok());
        self.bodies = bodies.map(|body| (body.instance_id(), body.get_rid())).collect();
    }
}

/// Keeps the engine from printing errors for as long as it lives.
struct Quiet(Live<'static, Engine>, bool);

impl Quiet {
    fn new(engine: Live<'static, Engine>) -> Self {
        let quiet = Self(engine, engine.is_printing_error_messages());
        engine.set_print_error_messages(false);
        quiet
    }
}

impl Drop for Quiet {
    fn drop(&mut self) {
        self.0.set_print_error_messages(self.1);
    }
}
