//! Surefoot's own bodies, which tell the level about themselves.

use godot::classes::{PhysicsBody2D, StaticBody2D};
use godot::prelude::*;
use surefoot_core::{DAffine2, State};

use super::origin::{Class, Origin};
use super::{Driven, Level, Server, Slot, Source};
use crate::convert::to_engine;
use crate::fast::Handle;

/// What one of Surefoot's bodies has read from its own node.
pub struct Own {
    pub transform: Transform2D,
    pub layers: u32,
    pub mask: u32,
    /// Its shapes may have changed.
    pub read_shapes: bool,
}

impl Level {
    /// Keeps one of Surefoot's own bodies, which tells the level when it moves.
    pub fn enrol(&mut self, server: &Server, rid: Rid, node: Handle<PhysicsBody2D>) -> Slot {
        if let Some(stale) = self.slot_of(rid) {
            self.remove(stale);
        }
        let (id, origin) = (node.id(), Origin::Node { node, class: Class::Character });
        let mut source = Source::new(server, rid, Some(id), origin);
        source.driven =
            Some(Driven { id, mask: 0, on_floor: false, travel: Vector2::ZERO, read_tick: 0 });
        self.keep(server, source)
    }

    /// Reads an enrolled body before its move. Returns whether its shapes or basis changed.
    #[inline]
    pub fn read_own(&mut self, server: &Server, slot: Slot, own: &Own) -> bool {
        let mask = own.mask;
        if self.wanted_layers & mask != mask {
            self.wanted_layers |= mask;
            self.grid.forget_exclusions();
            self.invalidate();
        }
        let (epoch, tick) = (self.epoch, self.tick);
        let Some(source) = self.source_mut(slot) else { return false };
        source.read_epoch = epoch;
        let mut refile =
            own.read_shapes | (std::mem::replace(&mut source.layers, own.layers) != own.layers);
        if let Some(driven) = &mut source.driven {
            refile |= std::mem::replace(&mut driven.mask, mask) != mask;
            driven.read_tick = tick;
        }
        if own.read_shapes {
            source.read_shapes(server);
        }
        let pose = source.see(own.transform);
        let reshaped = std::mem::take(&mut source.reshaped);
        if refile || pose.is_some() {
            self.update(slot, pose);
        }
        reshaped
    }

    /// Records where an enrolled body's move ended.
    #[inline]
    pub fn move_own(&mut self, slot: Slot, state: &State) {
        let Some(source) = self.source_mut(slot) else { return };
        if let Some(driven) = &mut source.driven {
            (driven.on_floor, driven.travel) =
                (state.is_on_floor(), to_engine(state.position_delta()));
        }
        let pose = DAffine2 { translation: state.placed_position(), ..source.pose };
        self.update(slot, Some(pose));
    }

    /// From here on, the source counts as having always been where it is.
    #[inline]
    pub fn forget_motion(&mut self, slot: Slot) {
        if let Some(source) = &mut self.sources[slot as usize]
            && source.history.capacity() > 0
        {
            self.spare_history = std::mem::take(&mut source.history);
            self.spare_history.clear();
        }
    }

    /// Notes the f32 position that an enrolled body's node was given for its exact one.
    #[inline]
    pub fn confirm_written(&mut self, slot: Slot, origin: Vector2) {
        if let Some(source) = self.source_mut(slot) {
            source.seen.origin = origin;
        }
    }

    /// Reads an enrolled body ahead of its first move.
    pub fn read_whole(&mut self, server: &Server, slot: Slot, node: &StaticBody2D) {
        let (transform, layers) = (node.get_global_transform(), node.get_collision_layer());
        self.read_own(
            server,
            slot,
            &Own { transform, layers, mask: node.get_collision_mask(), read_shapes: true },
        );
        if let Some(source) = self.source_mut(slot) {
            source.reshaped = true;
        }
    }
}
