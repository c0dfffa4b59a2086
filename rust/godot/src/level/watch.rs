//! Looking at poses again after a tick's tweens, and forgetting what no body is near.

use surefoot_core::Aabb;

use super::grid::{Block, Role};
use super::origin::Origin;
use super::{Level, Server, Slot, Source};

/// Ticks for which a body that has never moved is watched after a character was near it.
const WATCH_TICKS: u64 = 1;

/// Ticks after which a cell that no body is in or near is forgotten.
const KEEP_TICKS: u64 = 64;

/// How far from a platform a body that has just jumped off it may be.
const LAUNCH_REACH: f64 = 64.0;

impl Level {
    /// Reads the poses of all that could carry or push. Calls `visit` with each body that is near
    /// something that has moved since the last call, and with that thing.
    pub fn find_disturbed(&mut self, server: &Server, mut visit: impl FnMut(&Source, &Source)) {
        self.read_tile_layers();
        for index in 0..self.watched.len() {
            self.read_pose(server, self.watched[index]);
        }
        let mut moved = std::mem::take(&mut self.moved);
        let mut bodies = std::mem::take(&mut self.to_poll);
        for slot in moved.drain(..) {
            let Some(source) = self.source_mut(slot) else { continue };
            source.listed_as_moved = false;
            let Some(platform) = source.entry else { continue };
            let reach = platform.bounds().grown(LAUNCH_REACH);
            self.grid.for_cells(Block::covering(reach), |_, cell| {
                let near = cell.bodies.iter().filter(|entry| {
                    entry.mask & platform.layers != 0 && entry.bounds().overlaps(&reach)
                });
                bodies.extend(near.map(|entry| entry.slot));
            });
            for (body, platform) in
                bodies.drain(..).filter_map(|body| self.source(body).zip(self.source(slot)))
            {
                visit(body, platform);
            }
        }
        (self.moved, self.to_poll) = (moved, bodies);
    }

    /// Whether some of Surefoot's bodies collide with others.
    #[inline]
    pub fn has_crowd(&self) -> bool {
        self.wants(self.body_layers)
    }

    /// True once in each epoch, if there is a crowd.
    pub fn take_crowd_turn(&mut self) -> bool {
        self.has_crowd() && std::mem::replace(&mut self.crowd_epoch, self.epoch) != self.epoch
    }

    /// Reads the poses of the platforms in `region`.
    pub fn read_poses_in(&mut self, server: &Server, region: Aabb) {
        let in_use = |key| self.grid.cells.get(&key).is_some_and(|cell| cell.is_in_use(self.tick));
        if !Block::covering(region).keys().all(in_use) {
            self.survey_at_once(server);
            self.look(server, region, 0.0);
        }
        self.read_tile_layers();
        let (mut slots, wanted) = (std::mem::take(&mut self.to_poll), self.wanted_layers);
        self.grid.for_cells(Block::covering(region), |_, cell| {
            let posed =
                cell.all().filter(|entry| entry.role != Role::Tiles && entry.layers & wanted != 0);
            slots.extend(
                posed.filter(|entry| entry.bounds().overlaps(&region)).map(|entry| entry.slot),
            );
        });
        slots.drain(..).for_each(|slot| self.read_pose(server, slot));
        self.to_poll = slots;
    }

    #[inline]
    pub(super) fn read_pose(&mut self, server: &Server, slot: Slot) {
        let space = self.space;
        let Some(source) = self.source_mut(slot) else { return };
        let may_have_moved = match &source.origin {
            Origin::Node { node, .. } => {
                node.live().is_some_and(|node| node.get_global_transform() != source.seen)
            }
            _ => server.can_query(),
        };
        if may_have_moved && source.is_in(server, space) {
            let pose = source.read_pose(server);
            self.update(slot, pose);
        }
    }

    pub(super) fn read_tile_layers(&mut self) {
        let mut moves = Vec::new();
        for layer in self.tile_layers.values_mut() {
            if layer.read_pose() {
                moves.extend(layer.members.iter().filter_map(|&slot| {
                    match self.sources[slot as usize].as_ref()?.origin {
                        Origin::Tiles { offset, .. } => Some((slot, layer.pose_of(offset))),
                        _ => None,
                    }
                }));
            }
        }
        moves.into_iter().for_each(|(slot, pose)| self.update(slot, Some(pose)));
    }

    /// Makes every cell count its shapes at its next scan.
    pub fn recount_all(&mut self) {
        self.grid.cells.values_mut().for_each(|cell| cell.next_census = 0);
    }

    /// Returns whether any body is still in this level.
    pub fn end_tick(&mut self, server: &Server) -> bool {
        self.tick += 1;
        let Self { watched, sources, tick, .. } = self;
        watched.retain(|&slot| {
            sources[slot as usize].as_mut().is_some_and(|source| {
                source.watched = source.driven.is_none()
                    && (source.lively || source.near_tick + WATCH_TICKS >= *tick);
                source.watched
            })
        });
        !self.tick.is_multiple_of(KEEP_TICKS) || self.forget_far(server)
    }

    fn forget_far(&mut self, server: &Server) -> bool {
        let tick = self.tick;
        self.grid
            .cells
            .retain(|_, cell| cell.used_tick + KEEP_TICKS >= tick || !cell.bodies.is_empty());
        self.grid.districts.retain(|corner, _| self.grid.cells.contains_key(corner));
        let mut kept = vec![false; self.sources.len()];
        for entry in self.grid.cells.values().flat_map(|cell| cell.entries.iter()) {
            kept[entry.slot as usize] = true;
        }
        let mut has_bodies = false;
        for (slot, in_a_cell) in kept.into_iter().enumerate() {
            let Some(source) = &self.sources[slot] else { continue };
            let unread = source.read_epoch + KEEP_TICKS < self.epoch;
            let gone = unread && server.can_query() && !source.is_in(server, self.space);
            if gone || !(in_a_cell || source.driven.is_some()) {
                self.remove(slot as Slot);
            } else {
                has_bodies |= source.driven.is_some();
            }
        }
        has_bodies
    }
}
