//! Keeps the core's level equal to Godot's, with no registration.
//!
//! Almost every change to a level is silent, so the mirror polls. Once a region is synced, the level
//! can be asked anything about it with no call to the engine.

mod arrivals;
mod cache;
mod cached_body;
mod cached_shape;
mod cells;
mod decode;
mod exceptions;
mod friction;
mod idle_clock;
mod near;
#[cfg(feature = "testing")]
mod oracle;
mod origin;
mod probe;
mod query_overflow;
mod routes;
mod spot;
mod tiles;
mod tracker;
mod zones;

use godot::classes::PhysicsBody2D;
use godot::prelude::*;
use surefoot_core::level::{Collider, Stamp};
use surefoot_core::world::GatherRequest;
use surefoot_core::{Aabb, ColliderId, Contact, Level};

use cache::BodyCache;
use cells::{Cells, Scan};
pub use decode::decode_shape;
pub use friction::want_friction;
use idle_clock::IdleClock;
use origin::Origin;
use probe::Probe;
pub use routes::AreaShape;
pub use spot::Spot;
pub use tracker::Tracker;
use zones::{Reading, Zones};
pub use zones::{ZoneNode, publish_zone};

use crate::engine::{BoxQuery, Handle, OVERFLOW, Physics, Prefetch, Reply, SpaceState};

/// Ticks after which a part of the level that nobody has asked about is forgotten.
pub const KEEP_TICKS: u64 = 64;

/// A pile of shapes or areas hides a part of the level from the engine's queries.
#[derive(Debug)]
pub struct QueryOverflow;

/// How much of the level a sync must get right.
#[derive(Clone, Copy, PartialEq)]
pub enum Scope {
    /// The shapes in the region, which are all that a move gathers.
    Shapes,
    /// All of each collider whose bounds reach the region, for one who copies them whole.
    Colliders,
}

/// What is known of one physics space.
pub struct LevelMirror {
    cache: BodyCache,
    cells: Cells,
    zones: Zones,
    /// The epoch in which the engine's pending changes were last flushed.
    flushed_epoch: u64,
    space: Option<SpaceState>,
    query: BoxQuery,
    near: Vec<ColliderId>,
    known: Vec<Rid>,
    reply: Reply,
}

impl LevelMirror {
    pub fn new(physics: &Physics, space: Rid) -> Self {
        Self {
            cache: BodyCache::new(space),
            cells: Cells::default(),
            zones: Zones::default(),
            flushed_epoch: 0,
            space: None,
            query: physics.box_query(),
            near: Vec::new(),
            known: Vec::new(),
            reply: Reply::default(),
        }
    }

    #[inline]
    pub fn space(&self) -> Rid {
        self.cache.space
    }

    /// Starts a new epoch, in which everything is read again before it is used.
    pub fn invalidate(&mut self) {
        self.cache.invalidate();
    }

    /// Makes `level` equal to Godot's in a region, and lists what the asker passes through there.
    #[inline]
    pub fn sync(
        &mut self,
        physics: &Physics,
        level: &mut Level,
        request: &GatherRequest,
        scope: Scope,
        exceptions: &mut Vec<ColliderId>,
    ) -> Result<(), QueryOverflow> {
        self.want(request.mask);
        self.find_near(physics, level, request, scope)?;
        self.zones.sync(physics, level, request, self.reading());
        let Self { cache, query, near, reply, .. } = self;
        let space = self.space.as_ref().filter(|_| physics.can_query());
        let mut probe = space.map(|space| Probe { physics, space, query });
        if let Some(own) =
            request.asker.filter(|_| !near.is_empty()).and_then(|id| cache.bodies.get_mut(id))
            && let Origin::Node { node, .. } = own.origin
        {
            own.exceptions.read(node, own.rid, reply);
        }
        for &id in near.iter() {
            if let Some((body, probe)) = cache.bodies.get_mut(id).zip(probe.as_mut()) {
                near::probe_shapes(body, level, probe, request.region, cache.epoch);
            }
            let asker = request.asker.map(|asker| (asker, request.mask));
            if asker
                .and_then(|asker| near::is_excepted(cache, level, probe.as_mut(), asker, id, reply))
                == Some(true)
            {
                exceptions.push(id);
            } else {
                cache.note_near(id);
            }
        }
        Ok(())
    }

    /// Reads the poses of all that could carry or push.
    pub fn read_platform_poses(&mut self, physics: &Physics, level: &mut Level) {
        self.cache.read_watched_poses(physics, level);
        self.zones.read_poses(level, self.cache.tick);
    }

    /// Reads the poses of all that is in `region`.
    pub fn read_poses_in(&mut self, physics: &Physics, level: &mut Level, region: Aabb) {
        if !cells::is_too_large(region) && !self.cells.are_in_use(region, self.cache.tick) {
            self.invalidate();
            let (mut scan, cells, ..) = self.begin_scan(physics, level);
            cells.scan(&mut scan, region, 0.0);
        }
        self.cache.read_tile_layers(level);
        self.zones.read_all(physics, level, self.reading());
        self.near.clear();
        _ = level.for_each_in(region, self.cache.wanted_layers, |id| self.near.push(id));
        self.near.iter().for_each(|&id| self.cache.read_pose(physics, level, id));
    }

    /// Reads a node that has moved from `before`, wherever the engine's broadphase thinks it is.
    pub fn read_moved(
        &mut self,
        physics: &Physics,
        level: &mut Level,
        rid: Rid,
        before: Transform2D,
    ) {
        let before = Some(before).filter(Transform2D::is_finite);
        if let Some(id) =
            self.cache.id_of(rid).or_else(|| self.cache.add(physics, level, rid, before))
        {
            self.cache.poll(physics, level, id);
        }
    }

    /// Call for a body that has entered the tree, in a new epoch.
    pub fn read_entered(
        &mut self,
        physics: &Physics,
        level: &mut Level,
        node: Handle<PhysicsBody2D>,
    ) {
        self.cache.read_entered(physics, level, node);
    }

    /// Makes a collider for one of Surefoot's bodies, which the world is to move.
    pub fn add_character(
        &mut self,
        level: &mut Level,
        node: Handle<PhysicsBody2D>,
    ) -> Option<ColliderId> {
        self.cache.add_character(level, node)
    }

    pub fn remove_character(&mut self, level: &mut Level, id: ColliderId) {
        self.cache.remove(level, id);
    }

    /// Reads a character's collider. Returns whether its shapes, or their turn or scale, changed.
    #[inline]
    pub fn read_character(
        &mut self,
        physics: &Physics,
        level: &mut Level,
        id: ColliderId,
        transform: Transform2D,
        mask: u32,
    ) -> bool {
        self.want(mask);
        let Some(body) = self.cache.bodies.get_mut(id) else { return false };
        body.read_layers(physics, level);
        if body.is_lone_shape_unchanged(physics) {
            body.located_epoch = self.cache.epoch;
            body.move_to(level, transform);
            return std::mem::take(&mut body.is_reshaped);
        }
        body.read_epoch = self.cache.epoch;
        body.read_shapes(physics, level);
        body.move_to(level, transform);
        if let Some(space) = self.space.as_ref().filter(|_| physics.can_query()) {
            let mut probe = Probe { physics, space, query: &mut self.query };
            body.shapes.iter_mut().for_each(|shape| shape.probed_epoch = 0);
            near::probe_shapes(body, level, &mut probe, Aabb::EMPTY, self.cache.epoch);
        }
        std::mem::take(&mut body.is_reshaped)
    }

    /// Tells `prefetch` where a collider and its shape lie in memory.
    #[inline]
    pub fn note_memory(&self, prefetch: &mut Prefetch, level: &Level, id: ColliderId) {
        if let Some((body, collider)) = self.cache.bodies.get(id).zip(level.get(id)) {
            prefetch.note(body);
            prefetch.note(collider);
            if let ([cached], [shape]) = (&body.shapes[..], collider.shapes()) {
                prefetch.note(cached);
                prefetch.note(shape);
            }
        }
    }

    /// The same for what the last sync found.
    #[inline]
    pub fn note_memory_near(&self, prefetch: &mut Prefetch, level: &Level) {
        self.near.iter().for_each(|&id| self.note_memory(prefetch, level, id));
    }

    /// Notes the rounded position that a character's node was given for its exact one.
    #[inline]
    pub fn confirm_written(&mut self, id: ColliderId, position: Vector2) {
        if let Some(body) = self.cache.bodies.get_mut(id) {
            body.transform.origin = position;
        }
    }

    /// The node or other object behind a collider. `None` too for one that has left the space.
    #[inline]
    pub fn object_of(&self, id: ColliderId) -> Option<InstanceId> {
        self.cache.bodies.get(id).map_or_else(|| self.zones.object_of(id), |body| body.object)
    }

    /// What a contact was with, when that was posed as at `stamp`.
    #[inline]
    pub fn spot(&self, level: &Level, contact: &Contact, stamp: Stamp) -> Option<Spot> {
        let id = ColliderId::from_bits(contact.id);
        let pose = level.get(id)?.pose_at(stamp);
        match self.cache.bodies.get(id) {
            Some(body) => Some(Spot::new(body, pose, contact)),
            None => Spot::on_ladder(self.zones.object_of(id)?, pose, contact),
        }
    }

    /// Call for every node that enters the tree.
    pub fn note_node(&mut self, node: InstanceId) {
        self.zones.tiles.note(node);
    }

    /// A replay moves platforms in this frame, which must not count as a move between ticks.
    pub fn expect_replay(&mut self) {
        self.cache.idle_clocks.values_mut().for_each(IdleClock::skip_frame);
    }

    /// Makes every cell look for a pile of shapes at its next scan.
    pub fn expect_overflow(&mut self) {
        self.cells.recount_all();
    }

    pub fn end_tick(&mut self, physics: &Physics, level: &mut Level) {
        self.cache.end_tick(level);
        self.zones.tiles.end_tick();
        if self.cache.tick.is_multiple_of(KEEP_TICKS) {
            self.forget_unused(physics, level);
            self.zones.tiles.forget_unused(level, self.cache.tick - KEEP_TICKS);
        }
    }

    #[inline]
    fn reading(&self) -> Reading {
        Reading { space: self.cache.space, epoch: self.cache.epoch, tick: self.cache.tick }
    }

    #[inline]
    fn want(&mut self, layers: u32) {
        let BodyCache { wanted_layers, common_layers, .. } = &mut self.cache;
        if layers != 0 && (layers & !*wanted_layers) | (*common_layers & !layers) != 0 {
            *wanted_layers |= layers;
            *common_layers &= layers;
            self.invalidate();
        }
    }

    /// Lists in `near` the bodies that may lie in a region, each freshly read.
    #[inline]
    fn find_near(
        &mut self,
        physics: &Physics,
        level: &mut Level,
        request: &GatherRequest,
        scope: Scope,
    ) -> Result<(), QueryOverflow> {
        let GatherRequest { region, margin, mask, asker } = *request;
        let mut has_asked = false;
        loop {
            let (mut scan, cells, query, near, known) = self.begin_scan(physics, level);
            let is_too_large = cells::is_too_large(region.grown(margin));
            let found = if is_too_large {
                Default::default()
            } else {
                cells.scan(&mut scan, region, margin)
            };
            let overflows = match scan.space {
                Some(space) if is_too_large => {
                    query.aim(region).shape_count(space, &[]) >= OVERFLOW
                }
                _ => {
                    found.overflows
                        && cells.tile_layers.have_unknown_tile(scan.cache, scan.level, region, mask)
                }
            };
            if overflows {
                return Err(QueryOverflow);
            }

            scan.mask = mask;
            scan.list(region, near);
            let mut has_lost_tiles = false;
            near.retain(|&id| {
                let is_tiles = scan.cache.is_tiles(id);
                // A character seldom comes near a shape of every quadrant that it is in.
                let is_clear = |tiles: &Collider| !tiles.may_have_shape_in(region);
                if is_tiles && scope == Scope::Shapes && scan.level.get(id).is_some_and(is_clear) {
                    has_lost_tiles |= !scan.cache.locate_tiles(physics, scan.level, id);
                    return false;
                } else if Some(id) != asker {
                    has_lost_tiles |= !scan.cache.poll(physics, scan.level, id) && is_tiles;
                }
                true
            });
            if has_lost_tiles {
                // Tiles were rebuilt since the cells were scanned, and their new bodies must be found.
                cells.recount(region);
                self.invalidate();
                has_asked = false;
                continue;
            }
            if let Some(space) =
                scan.space.filter(|_| (is_too_large || found.is_dense) && !has_asked)
            {
                has_asked = true;
                scan.rids_of(near, known);
                if scan.discover(space, query.aim(region), known) {
                    continue;
                }
            }
            near.retain(|&id| {
                Some(id) != asker
                    && scan.level.get(id).is_some_and(|body| body.layers() & mask != 0)
            });
            return Ok(());
        }
    }

    /// Readies the engine for this epoch's queries, and lends the parts that a scan needs.
    #[inline]
    fn begin_scan<'a>(
        &'a mut self,
        physics: &'a Physics,
        level: &'a mut Level,
    ) -> (Scan<'a>, &'a mut Cells, &'a mut BoxQuery, &'a mut Vec<ColliderId>, &'a mut Vec<Rid>)
    {
        let Self { cache, cells, query, near, known, space, .. } = self;
        let can_query = physics.can_query();
        if std::mem::replace(&mut self.flushed_epoch, cache.epoch) != cache.epoch {
            cache.read_tile_layers(level);
            if can_query {
                physics.flush_shapes();
            }
        }
        if can_query && space.is_none() {
            *space = physics.space_state(cache.space);
        }
        let (space, mask) = (space.as_ref().filter(|_| can_query), cache.wanted_layers);
        (
            Scan { physics, space, cache, level, mask, is_first_look: false },
            cells,
            query,
            near,
            known,
        )
    }

    fn forget_unused(&mut self, physics: &Physics, level: &mut Level) {
        let cache = &mut self.cache;
        let characters = cache.bodies.values().filter(|body| body.is_character);
        let occupied = characters.filter_map(|body| Some(level.get(body.id)?.bounds()));
        let mut in_a_cell = slotmap::SecondaryMap::new();
        for cell in self
            .cells
            .keep_used(cache.tick - KEEP_TICKS, occupied.filter(|bounds| !bounds.is_empty()))
        {
            _ = level.for_each_in(cell, u32::MAX, |id| _ = in_a_cell.insert(id, ()));
        }
        let unused = cache.bodies.values().filter(|body| {
            let is_unread = body.read_epoch + KEEP_TICKS < cache.epoch;
            let is_gone = is_unread && physics.can_query() && !body.is_in(physics, cache.space);
            is_gone || !(body.is_character || in_a_cell.contains_key(body.id))
        });
        let unused: Vec<_> = unused.map(|body| body.id).collect();
        unused.into_iter().for_each(|id| cache.remove(level, id));
    }
}
