//! Asking the engine what a source is like now.

use godot::classes::StaticBody2D;
use godot::classes::physics_server_2d::{BodyMode, BodyState};
use godot::prelude::*;
use surefoot_core::{DAffine2, Kind};

use super::origin::{Class, Origin};
use super::piece::{Flags, Piece, shape_owners};
use super::{Server, Source, tiles};
use crate::convert::{keep_precision, to_core, to_pose};
use crate::fast::{Handle, Live};

impl Source {
    /// Whether the body still exists in `space`. Asking anything else of one that does not is an
    /// error in the engine's log.
    #[inline]
    pub(super) fn is_in(&self, server: &Server, space: Rid) -> bool {
        match &self.origin {
            Origin::Node { node, .. } => {
                node.live().is_some() && server.fast.body_get_space(self.rid) == space
            }
            Origin::Tiles { layer, .. } => {
                layer.live().is_some_and(|layer| layer.has_body_rid(self.rid))
            }
            Origin::Server => {
                server.physics.clone().body_get_direct_state(self.rid).is_some()
                    && server.physics.body_get_space(self.rid) == space
            }
        }
    }

    /// The new pose, if there is one. A node is asked itself, since the server lags behind it.
    #[inline]
    pub(super) fn read_pose(&mut self, server: &Server) -> Option<DAffine2> {
        match &self.origin {
            Origin::Node { node, .. } => self.see(node.live()?.get_global_transform()),
            Origin::Tiles { .. } => None,
            Origin::Server => self.see(server.fast.body_get_transform(self.rid)),
        }
    }

    #[inline]
    pub(super) fn see(&mut self, transform: Transform2D) -> Option<DAffine2> {
        if transform == self.seen || !transform.is_finite() {
            return None;
        }
        self.reshaped |= transform.a != self.seen.a || transform.b != self.seen.b;
        let before = std::mem::replace(&mut self.seen, transform);
        let translation = keep_precision(self.pose.translation, before.origin, transform.origin);
        let translation =
            if translation.is_finite() { translation } else { to_core(transform.origin) };
        Some(DAffine2 { translation, ..to_pose(transform) })
    }

    #[inline]
    pub(super) fn read_layers(&mut self, server: &Server) {
        self.layers = server.fast.body_get_collision_layer(self.rid);
    }

    #[inline]
    pub(super) fn has_same_shape_count(&self, server: &Server) -> bool {
        server.fast.body_get_shape_count(self.rid) as usize == self.shape_rids.len()
    }

    /// Whether the server still has the shapes that the pieces were decoded from.
    #[inline]
    pub(super) fn has_same_shapes(&self, server: &Server) -> bool {
        let (physics, rid) = (server.fast, self.rid);
        self.has_same_shape_count(server)
            && self.pieces().iter().zip(&self.shape_rids).zip(0..).all(
                |((piece, &shape), index)| {
                    physics.body_get_shape(rid, index) == shape
                        && piece.is_current(physics, rid, index, shape)
                },
            )
    }

    #[inline]
    pub(super) fn read_shapes(&mut self, server: &Server) {
        if self.has_same_shapes(server) {
            self.read_flags(server);
        } else {
            self.decode_shapes(server);
        }
    }

    /// Returns whether a shape was turned on or off.
    #[inline]
    pub(super) fn read_flags(&mut self, server: &Server) -> bool {
        let Origin::Node { node, .. } = self.origin else { return false };
        let Some(node) = node.live() else { return false };
        let mut switched = false;
        for index in 0..self.pieces().len() {
            let before = self.pieces()[index].flags;
            if before.owner.is_none() {
                continue;
            }
            // The same resource may have come back under another owner.
            let flags = Flags::read(server, node, node.shape_find_owner(index as i32));
            if flags != before {
                self.pieces_mut()[index].set_flags(flags);
                switched |= flags.enabled != before.enabled;
            }
        }
        if switched {
            self.reshape();
        }
        switched
    }

    fn decode_shapes(&mut self, server: &Server) {
        let (physics, rid) = (server.fast, self.rid);
        let shapes = 0..physics.body_get_shape_count(rid);
        let shapes = shapes.map(|index| physics.body_get_shape(rid, index)).collect();
        let earlier = std::mem::replace(&mut self.shape_rids, shapes);
        let mut known = std::mem::take(self.pieces_mut()).into_iter().zip(earlier);
        let piece = |(&shape, index)| match known.next() {
            Some((piece, was)) if was == shape && piece.is_current(physics, rid, index, shape) => {
                piece
            }
            _ => Piece::read(physics, rid, index, shape),
        };
        let mut pieces: Box<[Piece]> = self.shape_rids.iter().zip(0..).map(piece).collect();
        if let Origin::Node { node, .. } = self.origin
            && let Some(node) = node.live()
        {
            pieces.iter_mut().for_each(|piece| piece.flags.owner = None);
            for (index, owner) in shape_owners(node) {
                if let Some(piece) = pieces.get_mut(index as usize) {
                    piece.set_flags(Flags::read(server, node, owner));
                }
            }
        }
        *self.pieces_mut() = pieces;
        self.reshape();
    }

    /// Reads what the body does to those that touch it.
    pub(super) fn read_behaviour(&mut self, server: &Server) {
        let (conveyor, spin) = match &self.origin {
            Origin::Node { class: Class::Static(body) | Class::Animatable(body), .. } => belt(body),
            Origin::Node { class: Class::OneWay(platform), .. } => {
                self.allows_drop =
                    platform.to_gd().is_none_or(|node| node.bind().allow_drop_through);
                belt(platform)
            }
            Origin::Node { class: Class::Rigid(body), .. } => {
                let is_frozen = body.live().is_some_and(Live::is_freeze_enabled);
                return self.kind = if is_frozen { Kind::Level } else { Kind::Rigid };
            }
            Origin::Node { class: Class::Character | Class::Other, .. } => return,
            Origin::Tiles { .. } | Origin::Server => {
                let mode = BodyMode::from_ord(server.fast.body_get_mode(self.rid));
                let simulated = mode != BodyMode::STATIC && mode != BodyMode::KINEMATIC;
                self.kind = if simulated { Kind::Rigid } else { Kind::Level };
                self.lively |= mode != BodyMode::STATIC;
                // A body that can move reports its motion as velocity too, which would count twice.
                let state = |state| server.fast.body_get_state(self.rid, state);
                if mode == BodyMode::STATIC {
                    (
                        state(BodyState::LINEAR_VELOCITY).to(),
                        state(BodyState::ANGULAR_VELOCITY).to(),
                    )
                } else {
                    tiles::belt_of(self).unwrap_or_default()
                }
            }
        };
        let finite = conveyor.is_finite() && spin.is_finite();
        (self.conveyor, self.spin) = if finite { (conveyor, spin) } else { Default::default() };
    }
}

#[inline]
fn belt<T: Inherits<StaticBody2D>>(body: &Handle<T>) -> (Vector2, f32) {
    let read =
        |body: Live<T>| (body.get_constant_linear_velocity(), body.get_constant_angular_velocity());
    body.live().map(read).unwrap_or_default()
}
