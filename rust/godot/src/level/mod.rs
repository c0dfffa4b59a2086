//! Reads Godot's level into the core, with no registration.
//!
//! Almost every change to a level is silent, so the cache polls. A grid of cells lies round the
//! bodies. Once in each epoch, a cell asks the engine's broadphase for what it does not know yet,
//! and locates what it does. The rest is read when a body comes near. An epoch lasts one tick,
//! or until `refresh_level()`.

mod crowd;
mod district;
mod exceptions;
mod gather;
mod grid;
mod oracle;
mod origin;
mod own;
mod parts;
mod piece;
mod poll;
mod probe;
mod query;
mod reading;
mod rough;
mod scan;
mod server;
mod shapes;
mod source;
pub mod tiles;
mod tracker;
mod watch;

use godot::classes::TileMapLayer;
use godot::prelude::*;
use rustc_hash::FxHashMap;
use surefoot_core::DAffine2;

pub use crowd::CROWD;
pub use gather::{Asker, Shortfall};
use grid::{Entry, Grid};
use origin::Origin;
pub use own::Own;
pub use parts::Parts;
pub use piece::shape_owners;
pub use server::Server;
use server::Space;
use shapes::Shapes;
pub use source::{Driven, Identity, Source};
use tiles::TileLayer;
pub use tracker::{Tracker, scene_tree};

use crate::pool::Pool;

/// An index into a level's sources.
pub type Slot = u32;

/// Counts changes of pose. A body keeps the count at which it last took the platforms' motion.
pub type Stamp = u64;

/// What is known of one physics space.
pub struct Level {
    pub space: Rid,
    sources: Vec<Option<Source>>,
    free_slots: Vec<Slot>,
    by_rid: FxHashMap<Rid, Slot>,
    tile_layers: FxHashMap<InstanceId, TileLayer>,
    shapes: Pool<Shapes>,
    grid: Grid,
    /// The union of the bodies' masks. Nothing on other layers is read.
    wanted_layers: u32,
    /// The union of the bodies' own layers.
    body_layers: u32,
    /// The union of the masks of all else, as they were when first read.
    pub masks: u32,
    /// Something that was read in this tick is rigid, or reports its contacts.
    heard: bool,
    epoch: u64,
    /// The epoch in which the engine's pending changes were last flushed.
    opened: u64,
    /// How many still bodies lie in the dense cells that this epoch has scanned.
    dense_stills: usize,
    glances_in_turns: bool,
    adoptions_left: usize,
    crowd_epoch: u64,
    state: Option<Space>,
    /// Every tile layer in the tree, as of the last time that a crowd was counted.
    all_tile_layers: Vec<Gd<TileMapLayer>>,
    tick: u64,
    pub stamp: Stamp,
    /// Sources whose pose is read again after each tick's tweens.
    watched: Vec<Slot>,
    /// Sources that have moved since the last look after the tweens.
    moved: Vec<Slot>,
    /// The sources of the latest gather.
    near: Vec<Slot>,
    /// The bodies that the latest gather's asker could carry or push.
    pub followers: Vec<Slot>,
    to_poll: Vec<Slot>,
    /// A body has a history only during its own move, so they all use this one in turn.
    spare_history: Vec<(Stamp, DAffine2)>,
}

impl Level {
    pub fn new(space: Rid) -> Self {
        Self {
            space,
            sources: Vec::new(),
            free_slots: Vec::new(),
            by_rid: FxHashMap::default(),
            tile_layers: FxHashMap::default(),
            shapes: Pool::default(),
            grid: Grid::default(),
            wanted_layers: 0,
            body_layers: 0,
            masks: 0,
            heard: false,
            epoch: 1,
            opened: 0,
            dense_stills: 0,
            glances_in_turns: false,
            adoptions_left: 0,
            crowd_epoch: 0,
            state: None,
            all_tile_layers: Vec::new(),
            tick: 1,
            stamp: 0,
            watched: Vec::new(),
            moved: Vec::new(),
            near: Vec::new(),
            followers: Vec::new(),
            to_poll: Vec::new(),
            spare_history: Vec::new(),
        }
    }

    /// Makes everything be read again before it is next used.
    pub fn invalidate(&mut self) {
        self.epoch += 1;
    }

    #[inline]
    pub fn source(&self, slot: Slot) -> Option<&Source> {
        self.sources.get(slot as usize)?.as_ref()
    }

    #[inline]
    fn source_mut(&mut self, slot: Slot) -> Option<&mut Source> {
        self.sources.get_mut(slot as usize)?.as_mut()
    }

    pub fn slot_of(&self, rid: Rid) -> Option<Slot> {
        self.by_rid.get(&rid).copied()
    }

    /// Whether any body collides with these layers.
    #[inline]
    pub fn wants(&self, layers: u32) -> bool {
        self.wanted_layers & layers != 0
    }

    /// Whether a pair with a body could have meant something to the server, since the last call.
    pub fn take_heard(&mut self) -> bool {
        std::mem::take(&mut self.heard)
    }

    /// False once the level's world has been freed.
    pub fn has_space(&self) -> bool {
        self.state.is_some_and(|state| state.live().is_some())
    }

    /// Starts to keep a body of the physics server, which is read when it is first polled.
    fn adopt(&mut self, server: &Server, rid: Rid) -> Slot {
        self.slot_of(rid).unwrap_or_else(|| {
            let object = server.fast.body_get_object_instance_id(rid);
            let object = InstanceId::try_from_i64(object as i64);
            let origin = object.and_then(|object| {
                let of_tiles = self.tile_layers.get(&object).and_then(|layer| layer.origin_of(rid));
                of_tiles.or_else(|| server.classifier.origin_of(rid, object))
            });
            self.adoptions_left = self.adoptions_left.saturating_sub(1);
            self.masks |= server.fast.body_get_collision_mask(rid);
            self.keep(server, Source::new(server, rid, object, origin.unwrap_or(Origin::Server)))
        })
    }

    fn keep(&mut self, server: &Server, mut source: Source) -> Slot {
        let rid = source.rid;
        let slot = self.free_slots.pop().unwrap_or_else(|| {
            self.sources.push(None);
            self.sources.len() as Slot - 1
        });
        if let Origin::Tiles { layer, .. } = source.origin {
            let known = self.tile_layers.entry(layer.id());
            let known = known.or_insert_with(|| TileLayer::new(Gd::from_instance_id(layer.id())));
            known.members.push(slot);
            source.read_tiles(server, known);
        }
        self.sources[slot as usize] = Some(source);
        self.by_rid.insert(rid, slot);
        self.place(slot);
        slot
    }

    pub fn remove(&mut self, slot: Slot) {
        let Some(source) = self.sources[slot as usize].take() else { return };
        self.grid.replace(source.entry.as_ref(), None, self.wanted_layers);
        self.by_rid.remove(&source.rid);
        self.free_slots.push(slot);
        if source.watched {
            self.watched.retain(|&watched| watched != slot);
        }
        if let Some(id) = source.tile_layer_id()
            && let Some(layer) = self.tile_layers.get_mut(&id)
        {
            layer.members.retain(|&member| member != slot);
            if layer.members.is_empty() {
                self.tile_layers.remove(&id);
            }
        }
    }

    /// Takes a source's new pose, if it has one, and keeps its place in the grid true.
    #[inline]
    fn update(&mut self, slot: Slot, pose: Option<DAffine2>) {
        let Self { sources, stamp, moved, wanted_layers, spare_history, .. } = self;
        let Some(source) = &mut sources[slot as usize] else { return };
        if let Some(pose) = pose.filter(|pose| *pose != source.pose) {
            if source.layers & *wanted_layers != 0 {
                *stamp += 1;
                if source.history.capacity() == 0 {
                    source.history = std::mem::take(spare_history);
                }
                source.remember_pose(*stamp);
                if source.driven.is_none() && !std::mem::replace(&mut source.listed_as_moved, true)
                {
                    moved.push(slot);
                }
            } else {
                source.history.clear();
            }
            source.pose = pose;
            source.lively = true;
        }
        self.place(slot);
    }

    #[inline]
    fn place(&mut self, slot: Slot) {
        let Some(source) = &mut self.sources[slot as usize] else { return };
        source.share_shapes(&mut self.shapes);
        let needed = Entry::of(slot, source);
        if source.entry.is_some_and(|entry| entry.covers(&needed)) {
            return;
        }
        let entry = needed.with_slack();
        self.grid.replace(source.entry.as_ref(), Some(&entry), self.wanted_layers);
        source.entry = Some(entry);
        if entry.role == grid::Role::Driven {
            self.body_layers |= entry.layers;
        }
        if entry.role == grid::Role::Lively && !std::mem::replace(&mut source.watched, true) {
            self.watched.push(slot);
        }
    }
}
