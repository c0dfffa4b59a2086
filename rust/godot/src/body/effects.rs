//! Writing a move's results to the nodes, once nothing is borrowed.

use godot::classes::CharacterBody2D;
use godot::prelude::*;
use surefoot_core::Events;

use super::record::Written;
use super::registry;
use crate::level::{Identity, Level};

pub struct Effect {
    pub id: InstanceId,
    pub position: Vector2,
    pub unparented: bool,
    pub velocity: Option<Vector2>,
    pub signals: Option<Box<Signals>>,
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
            emit("wall_entered", &[crate::convert::to_engine(normal).to_variant()]);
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
            signals.emit(effect.id);
        }
    }
    // Handing the list back saves an allocation for each move.
    registry::try_with(|registry| registry.effects = effects);
}

#[inline]
fn write(effect: &Effect, transforms_were_flushed: bool) -> Option<()> {
    let (mut node, moves, flag) = registry::try_with(|registry| {
        let can_query = registry.server.can_query();
        let record = registry.record(effect.id)?;
        let moves = record.written.is_none_or(|written| written.global != effect.position);
        let on_floor = record.body.state.is_on_floor();
        let flag = (can_query && !record.muted && record.engine_state.is_due(on_floor))
            .then_some(on_floor);
        Some((record.node.clone(), moves, flag))
    })??;
    if let Some(velocity) = effect.velocity {
        node.set_velocity(velocity);
    }
    if moves {
        let written = place(&mut node, effect)?;
        registry::try_with(|registry| {
            let record = registry.record(effect.id)?;
            record.written = Some(written);
            let place = record.place?;
            registry.level_of(place.space)?.confirm_written(place.slot, written.global);
            Some(())
        });
        if transforms_were_flushed {
            node.propagate_call("force_update_transform");
        }
    }
    super::engine_state::show_floor(node, flag?);
    Some(())
}

/// Setting only the position keeps a mirrored scale, which setting the transform would rewrite.
#[inline]
fn place(node: &mut Gd<CharacterBody2D>, effect: &Effect) -> Option<Written> {
    if effect.unparented {
        node.set_position(effect.position);
        return Some(Written { global: effect.position, local: effect.position });
    }
    node.set_global_position(effect.position);
    let written = || Written { global: node.get_global_position(), local: node.get_position() };
    node.is_instance_valid().then(written)
}
