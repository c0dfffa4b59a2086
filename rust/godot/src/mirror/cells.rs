//! Finding what is new in the level. A grid of cells lies round all that has been asked about, and
//! each cell in use is scanned once in an epoch.

use glam::IVec2;
use godot::prelude::*;
use rustc_hash::FxHashMap;
use surefoot_core::{Aabb, ColliderId, DVec2, Level};

use super::cache::BodyCache;
use super::origin::Origin;
use super::query_overflow::{self, TileLayers};
use crate::engine::{BoxQuery, OVERFLOW, Physics, SpaceState};

const CELL: f64 = 512.0;

/// Keeps the cells' borders off the origin and off the borders of tile quadrants.
const OFFSET: f64 = 200.0;

/// Cells reach into each other, or a segment on their border would be in neither.
const OVERLAP: f64 = 0.25;

/// Reading a static body's outline costs about this many times less than a query round one visitor.
const POLLS_PER_QUERY: usize = 8;

/// Ticks between two counts of a cell's shapes.
const COUNT_INTERVAL: u64 = 240;

struct Cell {
    query: BoxQuery,
    scanned_epoch: u64,
    used_tick: u64,
    visits: usize,
    is_dense: bool,
    /// How many shapes and areas it held on any layer, and when that is next counted.
    shape_count: usize,
    next_count: u64,
}

/// What a scan found out about the cells that a region touches.
#[derive(Default)]
pub(super) struct Surroundings {
    /// There are so many static bodies that their shapes were not read. A query round the region
    /// must find any other change, which gives the same result for less.
    pub is_dense: bool,
    /// There are so many shapes that the engine may have cut its query short.
    pub overflows: bool,
}

/// All that a scan works with.
pub(super) struct Scan<'a> {
    pub physics: &'a Physics,
    /// `None` while the engine takes no queries.
    pub space: Option<&'a SpaceState>,
    pub cache: &'a mut BodyCache,
    pub level: &'a mut Level,
    /// Nothing on other layers is read.
    pub mask: u32,
    /// The cell at hand has not been in use, so what it holds need not be new to the level.
    pub is_first_look: bool,
}

#[derive(Default)]
pub(super) struct Cells {
    cells: FxHashMap<IVec2, Cell>,
    /// Every tile layer, as of the last time that a cell was found to overflow.
    pub tile_layers: TileLayers,
    ids: Vec<ColliderId>,
    known: Vec<Rid>,
}

impl Cells {
    /// Scans each cell within `margin` of `region`, unless that was done in this epoch.
    #[inline]
    pub fn scan(&mut self, scan: &mut Scan, region: Aabb, margin: f64) -> Surroundings {
        let (inner, mut found) = (Block::covering(region), Surroundings::default());
        for key in Block::covering(region.grown(margin)).keys() {
            let cell = match self.cells.get_mut(&key) {
                Some(cell) if cell.scanned_epoch == scan.cache.epoch => cell,
                _ => self.scan_cell(scan, key),
            };
            if inner.contains(key) {
                cell.visits += 1;
                found.is_dense |= cell.is_dense;
                found.overflows |= cell.shape_count >= OVERFLOW;
            }
        }
        found
    }

    /// Whether every cell that `region` touches was scanned in this tick or the last.
    pub fn are_in_use(&self, region: Aabb, tick: u64) -> bool {
        let is_in_use = |key| self.cells.get(&key).is_some_and(|cell| cell.used_tick + 1 >= tick);
        Block::covering(region).keys().all(is_in_use)
    }

    /// Makes every cell count its shapes at its next scan.
    pub fn recount_all(&mut self) {
        self.cells.values_mut().for_each(|cell| cell.next_count = 0);
    }

    pub fn recount(&mut self, region: Aabb) {
        let block = Block::covering(region);
        let cells = self.cells.iter_mut().filter(|(key, _)| block.contains(**key));
        cells.for_each(|(_, cell)| cell.next_count = 0);
    }

    /// Drops the cells that were not used since `tick` and hold none of `occupied`. Returns the
    /// bounds of the rest.
    pub fn keep_used(
        &mut self,
        tick: u64,
        occupied: impl Iterator<Item = Aabb>,
    ) -> impl Iterator<Item = Aabb> {
        let blocks = occupied.map(Block::covering).filter(|block| block.count() <= Block::LARGEST);
        let occupied: rustc_hash::FxHashSet<IVec2> = blocks.flat_map(Block::keys).collect();
        self.cells.retain(|key, cell| cell.used_tick >= tick || occupied.contains(key));
        self.cells.keys().map(|&key| bounds_of(key))
    }

    fn scan_cell(&mut self, scan: &mut Scan, key: IVec2) -> &mut Cell {
        let Self { cells, tile_layers, ids, known } = self;
        let (bounds, tick) = (bounds_of(key), scan.cache.tick);
        let cell = cells.entry(key).or_insert_with(|| Cell::new(scan.physics, bounds));
        let visits = std::mem::take(&mut cell.visits);
        scan.is_first_look = cell.used_tick == 0 || cell.used_tick + 1 < tick;
        (cell.scanned_epoch, cell.used_tick) = (scan.cache.epoch, tick);

        scan.list(bounds, ids);
        let static_count = ids.iter().filter(|&&id| scan.is_static_node(id)).count();
        cell.is_dense = scan.space.is_some()
            && cell.shape_count < OVERFLOW
            && static_count > POLLS_PER_QUERY * (visits + 1);
        scan.locate_all(ids, cell.is_dense);
        let Some(space) = scan.space else { return cell };

        scan.rids_of(ids, known);
        if scan.discover(space, &mut cell.query, known) {
            // New tile bodies usually replace old ones, which would otherwise pile up unnoticed.
            for &id in ids.iter() {
                if scan.cache.is_tiles(id) {
                    scan.cache.poll(scan.physics, scan.level, id);
                }
            }
        }
        let is_counted = tick >= cell.next_count;
        if is_counted {
            scan.list(bounds, ids);
            scan.rids_of(ids, known);
            cell.shape_count = cell.query.shape_count(space, known)
                + query_overflow::known_shape_count(scan.level, ids, bounds);
            cell.next_count = tick + COUNT_INTERVAL;
        }
        if cell.shape_count >= OVERFLOW {
            for strip in query_overflow::strips(bounds) {
                scan.discover(space, cell.query.aim(strip), known);
            }
            cell.query.aim(bounds);
            if is_counted {
                *tile_layers = TileLayers::in_tree();
                let nodes =
                    query_overflow::bodies_in_tree(scan.physics, scan.cache.space, scan.mask);
                scan.cache.add_all(scan.physics, scan.level, &nodes, scan.is_first_look);
            }
        }
        cell
    }
}

impl Cell {
    fn new(physics: &Physics, bounds: Aabb) -> Self {
        let mut query = physics.box_query();
        query.aim(bounds);
        Self {
            query,
            scanned_epoch: 0,
            used_tick: 0,
            visits: 0,
            is_dense: false,
            shape_count: 0,
            next_count: 0,
        }
    }
}

impl Scan<'_> {
    #[inline]
    pub fn list(&self, region: Aabb, ids: &mut Vec<ColliderId>) {
        ids.clear();
        _ = self.level.for_each_in(region, self.mask, |id| ids.push(id));
    }

    /// Those that have left the wanted layers are not polled, so a query must find them again.
    #[inline]
    pub fn rids_of(&self, ids: &[ColliderId], rids: &mut Vec<Rid>) {
        let is_wanted = |&&id: &&ColliderId| {
            self.level.get(id).is_some_and(|body| body.layers() & self.mask != 0)
        };
        rids.clear();
        rids.extend(
            ids.iter().filter(is_wanted).filter_map(|&id| Some(self.cache.bodies.get(id)?.rid)),
        );
    }

    /// Reads whatever a query finds besides the `known` bodies. Returns whether there was anything.
    #[inline]
    pub fn discover(&mut self, space: &SpaceState, query: &mut BoxQuery, known: &[Rid]) -> bool {
        let found = query.new_bodies(space, self.mask, known);
        self.cache.add_all(self.physics, self.level, &found, self.is_first_look);
        !found.is_empty()
    }

    fn is_static_node(&self, id: ColliderId) -> bool {
        self.cache
            .bodies
            .get(id)
            .is_some_and(|body| body.is_static && !matches!(body.origin, Origin::Tiles { .. }))
    }

    fn locate_all(&mut self, ids: &[ColliderId], is_dense: bool) {
        for &id in ids {
            if is_dense && self.is_static_node(id) {
                self.cache.track(self.physics, self.level, id);
            } else if !self.cache.is_tiles(id) {
                self.cache.locate(self.physics, self.level, id);
            } else if self.space.is_some() {
                self.cache.track_tiles(self.physics, self.level, id);
            }
        }
    }
}

/// Whether a region covers so many cells that one query of its own is cheaper than scanning them.
#[inline]
pub(super) fn is_too_large(region: Aabb) -> bool {
    Block::covering(region).count() > Block::LARGEST
}

/// A block of cells, both corners included.
#[derive(Clone, Copy)]
struct Block {
    min: IVec2,
    max: IVec2,
}

impl Block {
    const LARGEST: i64 = 128;

    #[inline]
    fn covering(bounds: Aabb) -> Self {
        Self { min: key_of(bounds.min), max: key_of(bounds.max) }
    }

    #[inline]
    fn count(self) -> i64 {
        (self.max.as_i64vec2() - self.min.as_i64vec2() + 1).element_product()
    }

    #[inline]
    fn contains(self, key: IVec2) -> bool {
        key.cmpge(self.min).all() && key.cmple(self.max).all()
    }

    #[inline]
    fn keys(self) -> impl Iterator<Item = IVec2> {
        let row = move |y| (self.min.x..self.max.x + 1).map(move |x| IVec2::new(x, y));
        (self.min.y..self.max.y + 1).flat_map(row)
    }
}

#[inline]
fn key_of(point: DVec2) -> IVec2 {
    // Shifting first lets a plain cast round down.
    const SHIFT: i32 = 1 << 20;
    let shifted = (point + OFFSET) * (1.0 / CELL) + f64::from(SHIFT);
    shifted.clamp(DVec2::ZERO, DVec2::splat(f64::from(2 * SHIFT))).as_ivec2() - SHIFT
}

fn bounds_of(key: IVec2) -> Aabb {
    Aabb { min: key.as_dvec2() * CELL, max: (key + 1).as_dvec2() * CELL }
        .shifted(DVec2::splat(-OFFSET))
        .grown(OVERLAP)
}
