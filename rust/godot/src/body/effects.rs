//! Writing a move's results to the nodes, once nothing is borrowed.

use godot::classes::StaticBody2D;
use godot::prelude::*;
use surefoot_core::Events;

use super::record::{Record, Written};
use super::registry;
use crate::convert::to_engine;
use crate::fast::Handle;
use crate::level::{Identity, Level};

pub struct Effect {
    pub node: Handle<StaticBody2D>,
    pub position: Option<Vector2>,
    /// The node's local and global coordinates are the same.
    pub unparented: bool,
    pub signals: Option<Box<Signals>>,
}

impl Effect {
    /// Brings the node in line with its record.
    #[inline]
    pub fn of(record: &Record) -> Self {
        let position = to_engine(record.body.state.placed_position());
        Self {
            node: Handle::of(&record.node),
            position: record
                .written
                .is_none_or(|written| written.global != position)
                .then_some(position),
            unparented: false,
            signals: None,
        }
    }
}

pub struct Signals {
    events: Events,
    platform: Option<Identity>,
    crusher: Option<Identity>,
}

impl Signals {
    #[inline]
    pub fn of(events: &Events, level: &Level) -> Option<Box<Self>> {
        (*events != Events::default()).then(|| {
            let identify = |id: Option<u64>| level.identify(id?);
            let (platform, crusher) = (identify(events.dropped_through), identify(events.crushed));
            Box::new(Self { events: *events, platform, crusher })
        })
    }

    /// A handler may free the body, so it is looked up again for each signal.
    fn emit(&self, id: InstanceId) {
        let emit = |name: &str, arguments: &[Variant]| {
            if let Ok(mut node) = Gd::<Object>::try_from_instance_id(id) {
                node.emit_signal(name, arguments);
            }
        };
        let collider = |of: Option<Identity>| of.and_then(|of| of.collider()).to_variant();
        let events = &self.events;
        if events.floor_exited {
            emit("floor_exited", &[]);
        }
        if events.dropped_through.is_some() {
            emit("dropped_through", &[collider(self.platform)]);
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
            emit("crushed", &[collider(self.crusher)]);
        }
    }
}

/// Every node is in its place before any handler runs. After the tick's `transforms_were_flushed`,
/// cameras and the physics server must be told of a move at once, or they would lag a frame.
#[inline]
pub fn apply(mut effects: Vec<Effect>, transforms_were_flushed: bool) {
    for effect in &effects {
        write(effect, transforms_were_flushed);
    }
    for effect in effects.drain(..) {
        if let Some(signals) = effect.signals {
            signals.emit(effect.node.id());
        }
    }
    // Handing the list back saves an allocation for each move.
    registry::try_with(|registry| registry.effects = effects);
}

#[inline]
fn write(effect: &Effect, transforms_were_flushed: bool) -> Option<()> {
    let node = effect.node.live()?;
    if let Some(position) = effect.position {
        // Setting only the position keeps a mirrored scale, which a whole transform would rewrite.
        let (global, local) = if effect.unparented {
            node.set_position(position);
            (position, position)
        } else {
            effect.node.to_gd()?.set_global_position(position);
            let node = effect.node.live()?;
            (node.get_global_transform().origin, node.get_transform().origin)
        };
        registry::try_with(|registry| {
            let record = registry.record(effect.node.id())?;
            record.written = Some(Written { global, local });
            let place = record.place?;
            registry.level_of(place.space)?.confirm_written(place.slot, global);
            Some(())
        });
        if transforms_were_flushed {
            effect.node.to_gd()?.propagate_call("force_update_transform");
        }
    }
    Some(())
}
