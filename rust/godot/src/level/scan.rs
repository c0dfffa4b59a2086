//! Bringing the cells round a body up to date.

use glam::IVec2;
use godot::prelude::*;
use smallvec::SmallVec;
use surefoot_core::Aabb;

use super::grid::{self, Block, Cell, Role};
use super::query::Expect;
use super::server::Space;
use super::{CROWD, Level, Server, Slot, district};

/// Locating a still body costs about this many times less than a query round one visitor.
const POLLS_PER_QUERY: usize = 2;

/// With more still bodies than this in dense cells, their poses are not read in every tick.
const MOST_GLANCES: usize = 1024;

/// The cells then take turns, over this many ticks.
const GLANCE_INTERVAL: u64 = 8;

/// After this many new sources in an epoch, new cells wait for a later one.
const MOST_ADOPTIONS: usize = 192;

/// What a look found out about the cells that the body itself is in.
#[derive(Default)]
pub(super) struct Surroundings {
    pub dense: bool,
    pub crowded: bool,
    /// This is about the cells within the margin too.
    pub unsurveyed: bool,
}

impl Level {
    /// Scans each cell within `margin` of `region`, once in an epoch.
    #[inline]
    pub(super) fn look(&mut self, server: &Server, region: Aabb, margin: f64) -> Surroundings {
        let (inner, mut found) = (Block::covering(region), Surroundings::default());
        for key in Block::covering(region.grown(margin)).keys() {
            let cell = match self.grid.cells.get_mut(&key) {
                Some(cell) if cell.scanned_epoch == self.epoch => cell,
                _ => self.scan(server, key),
            };
            found.unsurveyed |= !cell.surveyed;
            if inner.contains(key) {
                cell.visits += 1;
                found.dense |= cell.dense;
                found.crowded |= cell.is_crowded();
            }
        }
        found
    }

    /// Readies the engine for this epoch's queries. `None` if it takes none now.
    pub(super) fn open(&mut self, server: &Server) -> Option<Space> {
        let can_query = server.can_query();
        if self.opened != self.epoch {
            self.opened = self.epoch;
            self.glances_in_turns = std::mem::take(&mut self.dense_stills) > MOST_GLANCES;
            self.adoptions_left = MOST_ADOPTIONS;
            self.read_tile_layers();
            if can_query {
                server.flush_shapes();
            }
        }
        if can_query && self.state.is_none() {
            self.state = server.state_of(self.space);
            server.put_probe_in(self.space);
        }
        self.state.filter(|_| can_query)
    }

    fn scan(&mut self, server: &Server, key: IVec2) -> &mut Cell {
        let space = self.open(server);
        let (epoch, tick, wanted) = (self.epoch, self.tick, self.wanted_layers);
        let bodies_are_wanted = self.has_crowd();
        let mut to_poll = std::mem::take(&mut self.to_poll);
        let cell = self.cell(server, key);
        let was_surveyed = cell.surveyed;
        let entries = if cell.only_tiles { &[] } else { &cell.entries[..] };
        cell.only_tiles = entries.iter().all(|entry| entry.role == Role::Tiles);
        let stills = entries.iter().filter(|entry| entry.role == Role::Still).count();
        cell.dense = space.is_some()
            && !cell.is_crowded()
            && stills > POLLS_PER_QUERY * (cell.visits as usize + 3);
        (cell.scanned_epoch, cell.used_tick, cell.visits) = (epoch, tick, 0);
        let bodies = if bodies_are_wanted { &cell.bodies[..] } else { &[] };
        let polled = entries.iter().chain(bodies).filter(|entry| match entry.role {
            Role::Tiles => false,
            Role::Still => !cell.dense,
            Role::Lively => true,
            Role::Driven => entry.layers & wanted != 0,
        });
        to_poll.extend(polled.map(|entry| entry.slot));
        to_poll.drain(..).for_each(|slot| self.locate(server, slot));
        self.to_poll = to_poll;
        self.glance_at_stills(server, key);
        let space = space.filter(|_| was_surveyed || self.adoptions_left > 0);
        if let Some(space) = space {
            if !self.is_in_quiet_district(server, space, key) {
                self.ask_for_news(server, space, key);
            }
            self.search_crowd(server, space, key);
        }
        let cell = self.cell(server, key);
        cell.surveyed |= space.is_some();
        cell
    }

    /// Starts an epoch in which no new cell has to wait.
    pub(super) fn survey_at_once(&mut self, server: &Server) {
        self.invalidate();
        self.open(server);
        self.adoptions_left = usize::MAX;
    }

    /// Stands in for the survey of the cells that `region` touches. Returns false if it cannot,
    /// because a pile of shapes there may hide some.
    pub(super) fn survey_only(&mut self, server: &Server, region: Aabb, mask: u32) -> bool {
        let Some(space) = self.open(server) else { return true };
        let (mut known, mut shapes) = (SmallVec::<[Rid; 16]>::new(), 0);
        self.grid.for_entries(region, true, |entry| {
            // A source on other layers is not polled, so the query must tell when that changes.
            if let Some(source) = self.source(entry.slot).filter(|_| entry.layers & mask != 0) {
                known.push(source.rid);
                shapes += source.pieces().len();
            }
        });
        let found = server.bodies_in(space, region, mask, known.iter().copied());
        self.take_in(server, &found);
        let read = found.iter().filter_map(|&rid| self.source(self.slot_of(rid)?));
        shapes += read.map(|source| source.pieces().len()).sum::<usize>();
        known.extend(found);
        shapes + server.count_in(space, region, known.into_iter()) < CROWD as usize
    }

    /// A body's own query would meet a still body that starts to move only once they overlap.
    fn glance_at_stills(&mut self, server: &Server, key: IVec2) {
        let Some(cell) = self.grid.cells.get(&key).filter(|cell| cell.dense) else { return };
        let stills = cell.entries.iter().filter(|entry| entry.role == Role::Still);
        self.dense_stills += stills.clone().count();
        if self.glances_in_turns && !(self.tick + grid::spread(key)).is_multiple_of(GLANCE_INTERVAL)
        {
            return;
        }
        let mut slots = std::mem::take(&mut self.to_poll);
        slots.extend(stills.map(|entry| entry.slot));
        slots.drain(..).for_each(|slot| self.read_pose(server, slot));
        self.to_poll = slots;
    }

    fn ask_for_news(&mut self, server: &Server, space: Space, key: IVec2) {
        if self.cell(server, key).exclusions_stale {
            self.exclude_known(server, key);
        }
        let cell = self.cell(server, key);
        let expect = if cell.surveyed { Expect::Few } else { Expect::Many };
        let news = cell.query.bodies(server, space, expect);
        if news.is_empty() {
            return;
        }
        self.take_in(server, &news);
        // New tile bodies usually replace old ones, which would otherwise pile up unnoticed.
        let cell = self.cell(server, key);
        cell.exclusions_stale = true;
        let is_tiles = |slot: Slot| self.source(slot).is_some_and(|s| s.tile_layer_id().is_some());
        if news.iter().any(|&rid| self.slot_of(rid).is_some_and(is_tiles)) {
            let entries = self.cell(server, key).entries.iter();
            let tiles: Vec<Slot> =
                entries.filter(|e| e.role == Role::Tiles).map(|e| e.slot).collect();
            for slot in tiles {
                self.poll(server, slot);
            }
        }
    }

    pub(super) fn exclude_known(&mut self, server: &Server, key: IVec2) {
        self.grid.districts.remove(&district::corner_of(key));
        let Some(cell) = self.grid.cells.get_mut(&key) else { return };
        // A body on unwanted layers is not polled, so the query must tell when that changes.
        let known = cell.all().filter(|entry| entry.layers & self.wanted_layers != 0);
        let sources = known.filter_map(|entry| self.sources[entry.slot as usize].as_ref());
        cell.query.exclude(server, sources.map(|source| source.rid));
        cell.query.set_mask(self.wanted_layers);
        cell.exclusions_stale = false;
    }

    /// The cell, which is made if need be.
    pub(super) fn cell(&mut self, server: &Server, key: IVec2) -> &mut Cell {
        self.grid.cells.entry(key).or_insert_with(|| {
            let known = self.sources.iter().flatten().filter_map(|source| source.entry);
            let inside = known.filter(|entry| Block::covering(entry.bounds()).contains(key));
            let (bodies, entries) = inside.partition(|entry| entry.role == Role::Driven);
            Cell {
                entries,
                bodies,
                query: server.query(grid::bounds_of(key), self.wanted_layers),
                exclusions_stale: true,
                scanned_epoch: 0,
                used_tick: self.tick,
                visits: 0,
                surveyed: false,
                dense: false,
                shapes: 0,
                next_census: 0,
                only_tiles: false,
            }
        })
    }
}
