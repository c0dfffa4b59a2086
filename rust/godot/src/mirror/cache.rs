//! The bodies of one space that are known, each read at most once in an epoch.

use godot::classes::{PhysicsBody2D, TileMapLayer};
use godot::prelude::*;
use rustc_hash::FxHashMap;
use slotmap::SecondaryMap;
use surefoot_core::level::Collider;
use surefoot_core::{ColliderId, DAffine2, Level};

use super::arrivals::{self, Arrivals};
use super::cached_body::CachedBody;
use super::idle_clock::IdleClock;
use super::origin::{Class, Classifier, Origin};
use crate::engine::convert::{to_core, to_pose};
use crate::engine::{Handle, Physics};

/// The pose that all bodies of one tile layer share.
struct TileLayer {
    node: Handle<TileMapLayer>,
    transform: Transform2D,
    members: Vec<ColliderId>,
}

impl TileLayer {
    fn pose_of(&self, offset: Vector2) -> DAffine2 {
        to_pose(self.transform) * DAffine2::from_translation(to_core(offset))
    }
}

pub(super) struct BodyCache {
    pub space: Rid,
    pub bodies: SecondaryMap<ColliderId, CachedBody>,
    /// An epoch lasts one tick or frame, or until the level is refreshed.
    pub epoch: u64,
    pub tick: u64,
    /// Every layer that has been asked about. Nothing on other layers is read.
    pub wanted_layers: u32,
    /// The layers that were in every mask that has been asked with.
    pub common_layers: u32,
    by_rid: FxHashMap<Rid, ColliderId>,
    tile_layers: FxHashMap<InstanceId, TileLayer>,
    /// Those whose pose is read again after each tick's tweens.
    watched: Vec<ColliderId>,
    arrivals: Arrivals,
    pub idle_clocks: FxHashMap<ColliderId, IdleClock>,
    classifier: Classifier,
}

impl BodyCache {
    pub fn new(space: Rid) -> Self {
        Self {
            space,
            bodies: SecondaryMap::new(),
            epoch: 1,
            tick: 1,
            wanted_layers: 0,
            common_layers: u32::MAX,
            by_rid: FxHashMap::default(),
            tile_layers: FxHashMap::default(),
            watched: Vec::new(),
            arrivals: Arrivals::default(),
            idle_clocks: FxHashMap::default(),
            classifier: Classifier::new(),
        }
    }

    pub fn id_of(&self, rid: Rid) -> Option<ColliderId> {
        self.by_rid.get(&rid).copied()
    }

    #[inline]
    pub fn is_tiles(&self, id: ColliderId) -> bool {
        self.bodies.get(id).is_some_and(|body| matches!(body.origin, Origin::Tiles { .. }))
    }

    /// Adds the bodies that are new, and reads them all. At a first look round, they may have been
    /// there all along.
    pub fn add_all(
        &mut self,
        physics: &Physics,
        level: &mut Level,
        found: &[Rid],
        is_first_look: bool,
    ) {
        for &rid in found {
            if let Some(id) = self.id_of(rid) {
                self.poll(physics, level, id);
            } else if let Some(id) = self.add(physics, level, rid, None) {
                self.bodies[id].collides = is_first_look;
                if self.poll(physics, level, id) {
                    arrivals::note_approach(&mut self.bodies[id], physics, level);
                }
            }
        }
    }

    /// Reads a node that has entered the tree, if a query would get it wrong: it may have been moved
    /// while it was out, or the server may not yet have the place that it was given.
    pub fn read_entered(
        &mut self,
        physics: &Physics,
        level: &mut Level,
        node: Handle<PhysicsBody2D>,
    ) -> Option<()> {
        let rid = node.get_rid().filter(|&rid| physics.server.body_get_space(rid) == self.space)?;
        if let Some(id) = self.id_of(rid) {
            self.bodies.get_mut(id).filter(|body| !body.is_character)?.collides = false;
            self.poll(physics, level, id);
        } else if node.get_collision_layer()? & self.wanted_layers != 0
            && node.get_global_transform()? != physics.server.body_get_transform(rid)
        {
            self.add_all(physics, level, &[rid], false);
            let id = self.id_of(rid)?;
            // Any velocity that it has in the server may come from its placing.
            self.bodies[id].is_arriving = true;
        }
        Some(())
    }

    /// Starts to keep a body, at `earlier` if that is given, and otherwise where it is.
    pub fn add(
        &mut self,
        physics: &Physics,
        level: &mut Level,
        rid: Rid,
        earlier: Option<Transform2D>,
    ) -> Option<ColliderId> {
        let object =
            InstanceId::try_from_i64(physics.server.body_get_object_instance_id(rid) as i64);
        let origin = object.and_then(|object| self.classifier.origin_of(rid, object));
        let origin = origin.unwrap_or(Origin::Server);
        let transform = match origin {
            Origin::Node { node, .. } => earlier.or(node.get_global_transform())?,
            Origin::Tiles { layer, .. } => layer.get_global_transform()?,
            Origin::Server => physics.server.body_get_transform(rid),
        };
        let mut body = CachedBody::new(level, rid, object, origin, transform)?;
        if let Origin::Tiles { layer: node, offset } = origin {
            let new_layer = || TileLayer { node, transform, members: Vec::new() };
            let layer = self.tile_layers.entry(node.id()).or_insert_with(new_layer);
            layer.members.push(body.id);
            _ = level.place_platform(body.id, layer.pose_of(offset));
            body.read_layers(physics, level);
            body.read_shapes(physics, level);
            body.read_behavior(physics, level);
        }
        Some(self.insert(body))
    }

    /// Starts to keep one of Surefoot's bodies, in place of any earlier reading of it.
    pub fn add_character(
        &mut self,
        level: &mut Level,
        node: Handle<PhysicsBody2D>,
    ) -> Option<ColliderId> {
        let (rid, origin) = (node.get_rid()?, Origin::Node { node, class: Class::Character });
        if let Some(stale) = self.id_of(rid) {
            self.remove(level, stale);
        }
        let mut body =
            CachedBody::new(level, rid, Some(node.id()), origin, node.get_global_transform()?)?;
        body.is_character = true;
        Some(self.insert(body))
    }

    fn insert(&mut self, body: CachedBody) -> ColliderId {
        let id = body.id;
        self.by_rid.insert(body.rid, id);
        self.bodies.insert(id, body);
        id
    }

    pub fn remove(&mut self, level: &mut Level, id: ColliderId) {
        let Some(body) = self.bodies.remove(id) else { return };
        self.by_rid.remove(&body.rid);
        self.idle_clocks.remove(&id);
        // A character's collider is the world's to remove. Until then it is in nobody's way.
        _ = if body.is_character { level.set_layers(id, 0) } else { level.remove(id) };
        if let Origin::Tiles { layer: node, .. } = body.origin
            && let Some(layer) = self.tile_layers.get_mut(&node.id())
        {
            layer.members.retain(|&member| member != id);
            if layer.members.is_empty() {
                self.tile_layers.remove(&node.id());
            }
        }
    }

    /// Reads a body again, unless that was done in this epoch. Returns whether it still exists.
    #[inline]
    pub fn poll(&mut self, physics: &Physics, level: &mut Level, id: ColliderId) -> bool {
        let Some(body) = self.bodies.get(id) else { return false };
        // The engine may be asked about it next, which is an error if it has been freed since.
        let is_current = body.read_epoch == self.epoch
            && match body.origin {
                Origin::Node { node, .. } => node.is_alive(),
                Origin::Tiles { .. } => body.is_probed,
                Origin::Server => false,
            };
        is_current || self.read(physics, level, id)
    }

    /// Reads just enough of a body to know who is near it. The rest can wait until someone is.
    #[inline]
    pub fn locate(&mut self, physics: &Physics, level: &mut Level, id: ColliderId) {
        let Some(body) = self.bodies.get_mut(id) else { return };
        if body.located_epoch == self.epoch || body.read_epoch == self.epoch {
            return;
        }
        // A disabled shape lies outside the bounds, and only its flags tell when it is back.
        let has_only_moved = matches!(
            body.origin,
            Origin::Node { class: Class::Static(_) | Class::Animatable(_) | Class::OneWay(_), .. }
        ) && body.shapes.iter().all(|shape| shape.is_enabled())
            && body.is_in(physics, self.space)
            && body.has_same_geometry(physics)
            && !body.is_first_shape_disabled();
        if has_only_moved {
            body.located_epoch = self.epoch;
            body.read_layers(physics, level);
            body.read_pose(physics, level);
            self.arrivals.note(body, level, self.wanted_layers, self.tick);
            watch_if_moving(&mut self.watched, body);
        } else {
            self.read(physics, level, id);
        }
    }

    /// A tile body is read by those who collide with it. One that not all do may have been put on the
    /// layer of someone who would never look at it.
    #[inline]
    pub fn track_tiles(&mut self, physics: &Physics, level: &mut Level, id: ColliderId) {
        if let Some(known) = level.get(id).map(Collider::layers)
            && known & self.common_layers == 0
            && let Some(body) = self.bodies.get(id).filter(|body| body.is_in(physics, self.space))
            && physics.server.body_get_collision_layer(body.rid) != known
        {
            self.read(physics, level, id);
        }
    }

    /// Returns whether a tile body still exists, which is all that can change of its outline.
    #[inline]
    pub fn locate_tiles(&mut self, physics: &Physics, level: &mut Level, id: ColliderId) -> bool {
        let Some(body) = self.bodies.get_mut(id) else { return false };
        std::mem::replace(&mut body.located_epoch, self.epoch) == self.epoch
            || body.read_epoch == self.epoch
            || body.is_in(physics, self.space)
            || self.read(physics, level, id)
    }

    /// Less than [`Self::locate`]: the pose, and whether the body has stopped colliding. One that
    /// comes back somewhere else must not seem to have travelled.
    #[inline]
    pub fn track(&mut self, physics: &Physics, level: &mut Level, id: ColliderId) {
        let Some(body) = self.bodies.get_mut(id) else { return };
        let collides = body.is_in(physics, self.space)
            && physics.server.body_get_collision_layer(body.rid) & self.wanted_layers != 0
            && body.has_same_shape_count(physics)
            && !body.is_first_shape_disabled();
        if collides {
            body.read_pose(physics, level);
            watch_if_moving(&mut self.watched, body);
        } else {
            self.locate(physics, level, id);
        }
    }

    fn read(&mut self, physics: &Physics, level: &mut Level, id: ColliderId) -> bool {
        let Some(body) = self.bodies.get_mut(id) else { return false };
        if !physics.can_query() && !matches!(body.origin, Origin::Node { .. }) {
            // Its replacement could not be found either, so the last reading is kept.
            return true;
        } else if !body.is_in(physics, self.space) {
            self.remove(level, id);
            return false;
        }
        body.read_epoch = self.epoch;
        if matches!(body.origin, Origin::Tiles { .. }) {
            body.read_layers_of_tiles(physics, level, self.space);
            return true;
        }
        // Asking after a shape that has been removed since would be an error in the engine's log.
        if body.located_epoch == self.epoch && body.has_same_shape_count(physics) {
            body.read_flags(physics, level);
        } else {
            body.read_layers(physics, level);
            body.read_shapes(physics, level);
            body.read_pose(physics, level);
        }
        body.forget_server_flags(level);
        body.read_behavior(physics, level);
        self.arrivals.note(body, level, self.wanted_layers, self.tick);
        watch_if_moving(&mut self.watched, body);
        true
    }

    #[inline]
    pub fn read_pose(&mut self, physics: &Physics, level: &mut Level, id: ColliderId) {
        let Some(body) = self.bodies.get_mut(id) else { return };
        let may_have_moved = match body.origin {
            Origin::Node { node, .. } => {
                node.get_global_transform().is_some_and(|now| now != body.transform)
            }
            Origin::Tiles { .. } => false,
            Origin::Server => physics.can_query(),
        };
        if may_have_moved && body.is_in(physics, self.space) {
            body.read_pose(physics, level);
            watch_if_moving(&mut self.watched, body);
        }
    }

    pub fn read_tile_layers(&mut self, level: &mut Level) {
        for layer in self.tile_layers.values_mut() {
            let Some(now) = layer.node.get_global_transform() else { continue };
            if now == layer.transform
                || !now.is_finite()
                || layer.node.is_inside_tree() != Some(true)
            {
                continue;
            }
            layer.transform = now;
            for &id in &layer.members {
                if let Origin::Tiles { offset, .. } = self.bodies[id].origin {
                    _ = level.move_platform(id, layer.pose_of(offset));
                }
            }
        }
    }

    /// Reads the poses of all that could carry or push.
    pub fn read_watched_poses(&mut self, physics: &Physics, level: &mut Level) {
        self.read_tile_layers(level);
        for index in 0..self.watched.len() {
            let id = self.watched[index];
            self.read_pose(physics, level, id);
            if let Some(body) = self.bodies.get_mut(id)
                && body.used_tick + 1 >= self.tick
                && physics.can_query()
                && matches!(body.origin, Origin::Node { node, .. } if node.is_alive())
                && body.has_moved_a_shape(physics)
            {
                body.read_shapes(physics, level);
            }
        }
    }

    /// A character is near it, so even a static body must not start to move unseen.
    #[inline]
    pub fn note_near(&mut self, id: ColliderId) {
        if let Some(body) = self.bodies.get_mut(id) {
            body.used_tick = self.tick;
            watch(&mut self.watched, body);
        }
    }

    /// Starts a new epoch, in which everything is read again before it is used.
    pub fn invalidate(&mut self) {
        self.epoch += 1;
        settle(&mut self.bodies, self.arrivals.end_epoch());
    }

    pub fn end_tick(&mut self, level: &mut Level) {
        settle(&mut self.bodies, self.arrivals.end_tick(self.tick));
        self.wind_idle_clocks(level);
        self.watched.retain(|&id| {
            self.bodies.get_mut(id).is_some_and(|body| {
                body.is_watched = !body.is_static || body.used_tick == self.tick;
                body.is_watched
            })
        });
        self.tick += 1;
    }

    fn wind_idle_clocks(&mut self, level: &mut Level) {
        let watched = self.watched.iter().filter_map(|&id| self.bodies.get(id));
        for body in watched.filter(|body| body.used_tick == self.tick && !body.is_static) {
            if !self.idle_clocks.contains_key(&body.id)
                && body.origin.is_synced_to_physics()
                && let Some(node) = body.object.and_then(|id| Gd::try_from_instance_id(id).ok())
            {
                self.idle_clocks.insert(body.id, IdleClock::new(node));
            }
        }
        self.idle_clocks.retain(|&id, clock| {
            let body = self.bodies.get(id).filter(|body| body.origin.is_synced_to_physics());
            _ = level.set_clock(id, body.and_then(|body| clock.end_tick(body.transform)));
            body.is_some()
        });
    }
}

fn settle(
    bodies: &mut SecondaryMap<ColliderId, CachedBody>,
    arrived: impl Iterator<Item = ColliderId>,
) {
    for id in arrived {
        bodies.get_mut(id).into_iter().for_each(|body| body.is_arriving = false);
    }
}

#[inline]
fn watch_if_moving(watched: &mut Vec<ColliderId>, body: &mut CachedBody) {
    if !body.is_static {
        watch(watched, body);
    }
}

/// Characters tell the level of their own moves, and tiles move with their layer.
#[inline]
fn watch(watched: &mut Vec<ColliderId>, body: &mut CachedBody) {
    if !body.is_watched && !body.is_character && !matches!(body.origin, Origin::Tiles { .. }) {
        body.is_watched = true;
        watched.push(body.id);
    }
}
