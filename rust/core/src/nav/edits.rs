//! Noticing edits of the level, and forgetting only what they touch.

use std::collections::VecDeque;

use glam::IVec2;

use super::graph::{Nav, Node, cell_bounds};
use super::links::Links;
use crate::error::Error;
use crate::geometry::Aabb;

/// Reading the level again starts at most once in this many ticks.
const PASS_TICKS: u32 = 12;

/// How many empty chunks are read in a tick, in place of one that holds something.
const EMPTY_CHUNKS: usize = 4;

/// An edit of more cells than this drops them, to be surveyed again under the budget.
const SURVEYED_AT_ONCE: usize = 6;

/// More changed regions than this count as the one round them all.
const MOST_REGIONS: usize = 64;

/// How far the current pass over the level has come.
#[derive(Default)]
pub(super) struct Watch {
    /// `None` before the first pass.
    ticks: Option<u32>,
    chunks: Vec<IVec2>,
    movers: Vec<u64>,
    /// Chunks that agents are in or about to enter, which do not wait for the pass.
    near: VecDeque<IVec2>,
    /// Those that have been read out of turn in this tick.
    fresh: Vec<IVec2>,
    /// Whether an edit has been noticed in this tick.
    pub has_changed: bool,
}

impl Watch {
    pub fn begin_tick(&mut self) {
        self.fresh.clear();
        self.has_changed = false;
    }
}

impl Nav<'_> {
    /// Reads again all of the level that the graph has used.
    pub fn refresh(&mut self) -> Result<(), Error> {
        self.begin_refresh();
        while self.refresh_some()? {}
        Ok(())
    }

    /// Starts a [`refresh`](Self::refresh) that [`refresh_some`](Self::refresh_some) carries out.
    pub fn begin_refresh(&mut self) {
        let mut movers = self.source.movers();
        let gone = self.graph.terrain.platforms.iter().map(|platform| platform.id);
        let gone: Vec<_> = gone.filter(|id| !movers.contains(id)).collect();
        movers.extend(gone);
        self.graph.terrain.begin_pass();
        let (chunks, watch) = (self.graph.terrain.chunks.clone(), &mut self.graph.watch);
        (watch.ticks, watch.chunks, watch.movers) = (Some(0), chunks, movers);
    }

    /// Reads one mover or one chunk. Returns whether there was one left.
    pub fn refresh_some(&mut self) -> Result<bool, Error> {
        if let Some(id) = self.graph.watch.movers.pop() {
            self.reread_mover(id);
        } else if let Some(key) = self.graph.watch.chunks.pop() {
            self.reread(key, false)?;
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    /// One tick's share of reading everything again.
    pub(super) fn poll(&mut self) -> Result<(), Error> {
        let watch = &mut self.graph.watch;
        let Some(ticks) = &mut watch.ticks else { return self.refresh() };
        *ticks = ticks.saturating_add(1);
        if *ticks >= PASS_TICKS && watch.chunks.is_empty() && watch.movers.is_empty() {
            self.begin_refresh();
        }
        if let Some(id) = self.graph.watch.movers.pop() {
            self.reread_mover(id);
        }
        if let Some(key) = self.graph.watch.near.pop_front() {
            self.reread_now(key)?;
        }
        for _ in 0..EMPTY_CHUNKS {
            let Some(key) = self.graph.watch.chunks.pop() else { break };
            self.reread(key, true)?;
            if !self.graph.terrain.is_empty_in(key) {
                break;
            }
        }
        Ok(())
    }

    /// Has a small region read again in the next few ticks.
    pub(super) fn keep_fresh(&mut self, region: Aabb) {
        let graph = &mut *self.graph;
        for key in graph.terrain.known_round(graph.axes.world_bounds(region)) {
            if !graph.watch.near.contains(&key) {
                graph.watch.near.push_back(key);
            }
        }
    }

    /// Reads a region again at once, because something unexpected has happened there.
    pub(super) fn look_again(&mut self, region: Aabb) -> Result<(), Error> {
        let region = self.graph.axes.world_bounds(region);
        let keys: Vec<_> = self.graph.terrain.known_in(region).collect();
        keys.into_iter().try_for_each(|key| self.reread_now(key))
    }

    fn reread_now(&mut self, key: IVec2) -> Result<(), Error> {
        // With no budget, all of the level has just been read, even what keeps moving.
        if self.graph.budget.left.is_none() || self.graph.watch.fresh.contains(&key) {
            return Ok(());
        }
        self.graph.watch.fresh.push(key);
        self.reread(key, true)
    }

    fn reread_mover(&mut self, id: u64) {
        let mover = self.source.read_mover(id);
        let mut changed = Vec::new();
        for (key, swept) in self.graph.terrain.set_mover(id, mover) {
            for floor in self.graph.decks.remove(&key).into_iter().flatten() {
                self.graph.nodes.remove(floor);
            }
            changed.push(self.graph.axes.local_bounds(swept));
        }
        self.forget_links(&changed, &[]);
    }

    fn reread(&mut self, key: IVec2, skips_moving: bool) -> Result<(), Error> {
        let changed = self.graph.terrain.reread(self.source, key, skips_moving);
        // A reading that failed may have left the copy half changed.
        let mut changed = changed.inspect_err(|_| self.graph.clear())?;
        if changed.is_empty() {
            return Ok(());
        } else if changed.len() > MOST_REGIONS {
            changed = vec![changed.into_iter().fold(Aabb::EMPTY, Aabb::union)];
        }
        changed.iter_mut().for_each(|region| *region = self.graph.axes.local_bounds(*region));
        let floors = self.survey_again(&changed).inspect_err(|_| self.graph.clear())?;
        self.forget_links(&changed, &floors);
        Ok(())
    }

    /// Returns the bounds of the floors that have come or gone.
    fn survey_again(&mut self, changed: &[Aabb]) -> Result<Vec<Aabb>, Error> {
        let is_touched = |key: &IVec2| {
            let region = self.surveyed_region(cell_bounds(*key));
            changed.iter().any(|change| change.overlaps(&region))
        };
        let mut keys: Vec<_> = self.graph.cells.keys().copied().filter(is_touched).collect();
        keys.sort_by_key(IVec2::to_array);
        let mut different = Vec::new();
        for &key in &keys {
            let mut old = self.graph.cells.remove(&key).unwrap_or_default();
            if keys.len() <= SURVEYED_AT_ONCE {
                let mut ids = Vec::new();
                for floor in self.survey(cell_bounds(key), None)? {
                    ids.push(match old.iter().position(|&id| *self.graph.floor(id) == floor) {
                        Some(same) => old.swap_remove(same),
                        None => {
                            different.push(floor.bounds);
                            self.graph.nodes.insert(Node { floor, links: Links::default() })
                        }
                    });
                }
                self.graph.cells.insert(key, ids);
            } else {
                different.push(cell_bounds(key));
            }
            let gone = old.into_iter().filter_map(|id| self.graph.nodes.remove(id));
            different.extend(gone.map(|node| node.floor.bounds));
        }
        Ok(different)
    }

    fn forget_links(&mut self, shapes: &[Aabb], floors: &[Aabb]) {
        if shapes.is_empty() {
            return;
        }
        let graph = &mut *self.graph;
        let (axes, feelers) = (graph.axes, graph.walker.feelers());
        let felt_from = |region: Aabb| axes.feet_touching(region.grown(feelers));
        graph.nodes.values_mut().for_each(|node| node.links.forget(shapes, floors, felt_from));
        graph.routes.clear();
        graph.wanted.clear();
        // With no budget, agents must not act on it: a replay with a new graph would notice no edit.
        graph.watch.has_changed = graph.budget.left.is_some();
        (graph.last_point, graph.version) = (None, graph.version + 1);
    }
}
