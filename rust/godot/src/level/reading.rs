//! Asking the engine what a source is like now.

use godot::classes::StaticBody2D;
use godot::classes::physics_server_2d::{BodyMode, BodyState};
use godot::prelude::*;
use surefoot_core::{Aabb, DAffine2, Kind};

use super::piece::{Piece, shape_owners};
use super::rough::Rough;
use super::source::{Class, Origin, server_transform};
use super::{Server, Source, tiles};
use crate::convert::{keep_precision, to_core, to_pose};
use crate::fast::Live;

impl Source {
    /// Whether the body still exists in `space`. Asking anything else of one that does not is an
    /// error in the engine's log.
    #[inline]
    pub(super) fn is_in(&self, server: &Server, space: Rid) -> bool {
        match &self.origin {
            Origin::Node { node, .. } => {
                Live::of(node).is_some() && server.fast.body_get_space(self.rid) == space
            }
            Origin::Tiles { layer, .. } => {
                Live::of(layer).is_some_and(|layer| layer.has_body_rid(self.rid))
            }
            Origin::Server => {
                server.physics.clone().body_get_direct_state(self.rid).is_some()
                    && server.physics.body_get_space(self.rid) == space
            }
        }
    }

    /// The new pose, if there is one. A node is asked itself, since the server lags behind it.
    #[inline]
    pub(super) fn read_pose(&mut self) -> Option<DAffine2> {
        match &self.origin {
            Origin::Node { node, .. } => self.see(Live::of(node)?.get_global_transform()),
            Origin::Tiles { .. } => None,
            Origin::Server => self.see(server_transform(self.rid)),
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
    pub(super) fn read_shapes(&mut self, server: &Server) {
        let (physics, rid) = (&*server.physics, self.rid);
        let node = match &self.origin {
            Origin::Node { node, .. } => Some(node),
            _ => None,
        };
        let count = server.fast.body_get_shape_count(rid) as usize;
        let mut changed = self.pieces.len() != count;
        self.pieces.truncate(count);
        for index in 0..count {
            match self.pieces.get_mut(index) {
                Some(piece) if piece.is_current(server.fast, rid, index as i32) => continue,
                Some(piece) => *piece = Piece::read(physics, rid, index as i32),
                None => self.pieces.push(Piece::read(physics, rid, index as i32)),
            }
            changed = true;
        }
        if let Some(node) = node
            && let Some(live) = Live::of(node)
        {
            if changed {
                self.pieces.iter_mut().for_each(|piece| piece.owner = None);
                for (index, owner) in shape_owners(node) {
                    if let Some(piece) = self.pieces.get_mut(index as usize) {
                        piece.owner = Some(owner);
                    }
                }
            }
            for (index, piece) in self.pieces.iter_mut().enumerate() {
                changed |= piece.read_flags(server, node, live, index as i32);
            }
        }
        if changed {
            self.pieces.shrink_to_fit();
            let enabled = self.pieces.iter().filter(|piece| piece.enabled);
            self.bounds = enabled.fold(Aabb::EMPTY, |bounds, piece| bounds.union(piece.bounds));
            let bounds = |piece: &Piece| if piece.enabled { piece.bounds } else { Aabb::EMPTY };
            self.rough = self.pieces.iter().map(|piece| Rough::of(bounds(piece))).collect();
            self.reshaped = true;
        }
    }

    /// Reads what the body does to those that touch it.
    pub(super) fn read_behaviour(&mut self, server: &Server) {
        let (conveyor, spin) = match &self.origin {
            Origin::Node { class: Class::Static(body), .. } => belt(body),
            Origin::Node { class: Class::OneWay(platform), .. } => {
                self.allows_drop = platform.bind().allow_drop_through;
                belt(platform)
            }
            Origin::Node { class: Class::Rigid(body), .. } => {
                return self.kind =
                    if body.is_freeze_enabled() { Kind::Level } else { Kind::Rigid };
            }
            Origin::Node { class: Class::Other, .. } => return,
            Origin::Tiles { .. } | Origin::Server => {
                let mode = server.physics.body_get_mode(self.rid);
                let simulated = mode != BodyMode::STATIC && mode != BodyMode::KINEMATIC;
                self.kind = if simulated { Kind::Rigid } else { Kind::Level };
                self.lively |= mode != BodyMode::STATIC;
                // A body that can move reports its motion as velocity too, which would count twice.
                let state = |state| server.physics.body_get_state(self.rid, state);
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

    pub(super) fn read_tiles(&mut self, server: &Server) {
        self.read_layers(server);
        self.read_shapes(server);
        self.read_behaviour(server);
        self.pieces.iter_mut().for_each(Piece::fix);
    }
}

#[inline]
fn belt<T: Inherits<StaticBody2D>>(body: &Gd<T>) -> (Vector2, f32) {
    let read =
        |body: Live<T>| (body.get_constant_linear_velocity(), body.get_constant_angular_velocity());
    Live::of(body).map(read).unwrap_or_default()
}
