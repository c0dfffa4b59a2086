//! What a move does to nodes. Any of it may run a script, so it waits until nothing is borrowed.

use godot::classes::PhysicsBody2D;
use godot::prelude::*;
use surefoot_core::world::NodePosition;
use surefoot_core::{ColliderId, Events};

use super::body::node_position;
use crate::engine::Handle;
use crate::engine::convert::{to_engine, to_glam};
use crate::mirror::LevelMirror;

pub(super) struct Effect {
    pub node: Handle<PhysicsBody2D>,
    pub position: Option<Vector2>,
    /// The node's local and global coordinates are the same.
    pub is_unparented: bool,
    /// Its local position must come out whole.
    pub is_whole: bool,
    pub signals: Option<Box<Signals>>,
    /// It has left or entered a `OneWayPlatform`, which must be told.
    pub has_changed_platform: bool,
}

impl Effect {
    /// Returns where the node ended up, if it was moved.
    #[inline]
    pub fn write_position(&self) -> Option<NodePosition> {
        // Setting only the position keeps a mirrored scale, which a whole transform would rewrite.
        let position = self.position?;
        if self.is_unparented {
            self.node.set_position(position)?;
            return Some(NodePosition { global: to_glam(position), local: to_glam(position) });
        }
        self.node.to_gd()?.set_global_position(position);
        if self.is_whole {
            self.node.set_position(self.node.get_transform()?.origin.round())?;
        }
        let (global, local) = (self.node.get_global_transform()?, self.node.get_transform()?);
        Some(node_position(global, local))
    }
}

pub(super) struct Signals {
    events: Events,
    platform: Option<InstanceId>,
    crusher: Option<InstanceId>,
}

impl Signals {
    #[inline]
    pub fn of(events: &Events, mirror: &LevelMirror) -> Option<Box<Self>> {
        (*events != Events::default()).then(|| {
            let object = |id: Option<u64>| mirror.object_of(ColliderId::from_bits(id?));
            let (platform, crusher) = (object(events.dropped_through), object(events.crushed));
            Box::new(Self { events: *events, platform, crusher })
        })
    }

    /// A handler may free the body, so it is looked up again for each signal.
    pub fn emit(&self, body: InstanceId) {
        let find = |id: InstanceId| Gd::<Object>::try_from_instance_id(id).ok();
        let emit = |name: &str, arguments: &[Variant]| {
            if let Some(mut node) = find(body) {
                node.emit_signal(name, arguments);
            }
        };
        let events = &self.events;
        if let Some(motion) = events.carried {
            emit("platform_carried", &[to_engine(motion).to_variant()]);
        }
        if events.floor_exited {
            emit("floor_exited", &[]);
        }
        if events.dropped_through.is_some() {
            emit("dropped_through", &[self.platform.and_then(find).to_variant()]);
        }
        if let Some(normal) = events.wall_entered {
            emit("wall_entered", &[to_engine(normal).to_variant()]);
        }
        if events.ceiling_entered {
            emit("ceiling_entered", &[]);
        }
        if let Some(speed) = events.floor_entered {
            emit("floor_entered", &[speed.to_variant()]);
        }
        if events.crushed.is_some() {
            emit("crushed", &[self.crusher.and_then(find).to_variant()]);
        }
    }
}
