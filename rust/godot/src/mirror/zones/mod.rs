//! Keeps the level's zones equal to those of nodes and tiles. Neither is asked of the broadphase,
//! which lags behind a replay.

mod nodes;
mod tiles;

use godot::prelude::*;
use surefoot_core::world::GatherRequest;
use surefoot_core::{ColliderId, Level};

use nodes::NodeZones;
pub use nodes::{ZoneNode, publish_zone};
use tiles::TileZones;

use crate::engine::Physics;

/// When a reading is made, and of which physics space.
#[derive(Clone, Copy)]
pub(super) struct Reading {
    pub space: Rid,
    pub epoch: u64,
    pub tick: u64,
}

#[derive(Default)]
pub(super) struct Zones {
    nodes: NodeZones,
    pub tiles: TileZones,
    read_epoch: u64,
}

impl Zones {
    #[inline]
    pub fn sync(
        &mut self,
        physics: &Physics,
        level: &mut Level,
        request: &GatherRequest,
        now: Reading,
    ) {
        if self.read_epoch != now.epoch {
            self.read_all(physics, level, now);
        }
        if self.tiles.are_in_use() {
            self.tiles.read_cells(level, request, now.epoch, now.tick);
        }
    }

    /// Reads all but the cells of tile layers.
    pub fn read_all(&mut self, physics: &Physics, level: &mut Level, now: Reading) {
        self.read_epoch = now.epoch;
        self.nodes.read(physics, level, now.space);
        self.tiles.read_layers(level, now.space, now.tick);
    }

    pub fn read_poses(&mut self, level: &mut Level, tick: u64) {
        self.nodes.read_poses(level);
        self.tiles.read_poses(level, tick);
    }

    /// The zone node or tile layer behind a zone.
    #[cold]
    pub fn object_of(&self, id: ColliderId) -> Option<InstanceId> {
        self.nodes.object_of(id).or_else(|| self.tiles.object_of(id))
    }
}
