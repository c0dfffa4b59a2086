//! Reading known sources again, at most once in an epoch.

use godot::prelude::*;
use surefoot_core::Kind;

use super::origin::{Class, Origin};
use super::{Level, Server, Slot};
use crate::fast::Live;

impl Level {
    /// Reads a source again, unless that was done in this epoch. Returns whether it still exists.
    #[inline]
    pub(super) fn poll(&mut self, server: &Server, slot: Slot) -> bool {
        match self.source(slot) {
            Some(source) => source.read_epoch == self.epoch || self.read(server, slot),
            None => false,
        }
    }

    /// Like `poll`, for a source that the engine is about to be asked about. Asking after a body
    /// that was freed later in the epoch would panic.
    #[inline]
    pub(super) fn poll_near(&mut self, server: &Server, slot: Slot) -> bool {
        let Some(source) = self.source(slot) else { return false };
        let trusted = source.read_epoch == self.epoch
            && match &source.origin {
                Origin::Node { node, .. } => node.live().is_some(),
                Origin::Tiles { .. } => source.probed,
                Origin::Server => false,
            };
        trusted || self.read(server, slot)
    }

    /// Reads just enough of a source to know which bodies it is near. The rest can wait until one is.
    #[inline]
    pub(super) fn locate(&mut self, server: &Server, slot: Slot) {
        let (space, epoch) = (self.space, self.epoch);
        let Some(source) = self.source_mut(slot) else { return };
        if source.located_epoch == epoch || source.read_epoch == epoch {
            return;
        }
        let transform = match source.origin {
            Origin::Node {
                node,
                class: Class::Static(_) | Class::Animatable(_) | Class::OneWay(_),
            } => node.live().map(Live::get_global_transform),
            _ => None,
        };
        // A disabled piece lies outside the bounds, and only its flags tell when it is back.
        let Some(transform) = transform.filter(|_| {
            source.pieces().iter().all(|piece| piece.flags.enabled)
                && server.fast.body_get_space(source.rid) == space
                && server.fast.body_get_collision_layer(source.rid) == source.layers
                && source.has_same_shapes(server)
        }) else {
            self.read(server, slot);
            return;
        };
        source.located_epoch = epoch;
        if let Some(pose) = source.see(transform) {
            self.update(slot, Some(pose));
        }
    }

    fn read(&mut self, server: &Server, slot: Slot) -> bool {
        let (space, epoch, tick) = (self.space, self.epoch, self.tick);
        let Some(source) = self.source_mut(slot) else { return false };
        if !server.can_query() && !matches!(source.origin, Origin::Node { .. }) {
            // Its replacement could not be found either, so what is known is the best there is.
            return true;
        }
        if !source.is_in(server, space) {
            self.remove(slot);
            return false;
        }
        source.read_epoch = epoch;
        if matches!(source.origin, Origin::Tiles { .. }) {
            return true;
        }
        // Asking after a shape that has been removed since would be an error in the engine's log.
        let located = source.located_epoch == epoch && source.has_same_shape_count(server);
        let mut refile = !located;
        let pose = if located {
            refile |= source.read_flags(server);
            source.read_behaviour(server);
            None
        } else {
            source.read_layers(server);
            // A body that is moving reads its own shapes in every tick.
            if source.driven.is_none_or(|driven| driven.read_tick + 1 < tick) {
                source.read_shapes(server);
                source.read_behaviour(server);
            }
            source.read_pose(server)
        };
        // The server keeps no usable contacts for a static body.
        self.heard |= source.kind == Kind::Rigid
            || (source.lively && server.fast.body_get_max_contacts_reported(source.rid) > 0);
        if refile {
            self.update(slot, pose);
        }
        true
    }

    /// Adopts and reads every body that a query found.
    pub(super) fn take_in(&mut self, server: &Server, found: &[Rid]) {
        for &rid in found {
            let slot = self.adopt(server, rid);
            self.poll(server, slot);
        }
    }
}
