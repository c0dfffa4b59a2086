//! The cells round the bodies, and which sources lie in each.

use glam::IVec2;
use rustc_hash::FxHashMap;
use surefoot_core::{Aabb, DVec2};

use super::district::District;
use super::origin::Origin;
use super::query::Query;
use super::rough::{Rough, Sieve};
use super::{CROWD, Slot, Source};

const CELL: f64 = 512.0;

/// Keeps the cells' borders off the origin and off the borders of tile quadrants, where so many
/// shapes end that most would be filed twice.
const OFFSET: f64 = 200.0;

/// Cells reach into each other, or a segment on their border would be in neither.
const OVERLAP: f64 = 0.25;

/// What moves is filed with this much room, so that it is seldom filed again.
const SLACK: f32 = 24.0;

/// How a source is kept up to date.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// It cannot change, only vanish.
    Tiles,
    /// It has never been seen to move.
    Still,
    Lively,
    /// One of Surefoot's bodies.
    Driven,
}

#[derive(Clone, Copy)]
pub struct Entry {
    /// Covers the source's latest motion as well.
    rough: Rough,
    pub slot: Slot,
    pub layers: u32,
    /// A driven body's mask, and otherwise 0.
    pub mask: u32,
    pub role: Role,
    moves: bool,
}

impl Entry {
    #[inline]
    pub fn of(slot: Slot, source: &Source) -> Self {
        let earlier =
            source.history.iter().rev().take(2).map(|(_, pose)| source.bounds().transformed(pose));
        let role = match source.origin {
            _ if source.driven.is_some() => Role::Driven,
            Origin::Tiles { .. } => Role::Tiles,
            _ if source.lively => Role::Lively,
            _ => Role::Still,
        };
        Self {
            rough: Rough::of(earlier.fold(source.world_bounds(), Aabb::union)),
            slot,
            layers: source.layers,
            mask: source.driven.map_or(0, |driven| driven.mask),
            role,
            moves: source.lively,
        }
    }

    #[inline]
    pub fn bounds(&self) -> Aabb {
        self.rough.to_aabb()
    }

    #[inline]
    pub fn covers(&self, needed: &Self) -> bool {
        // After a teleport the old bounds would go on covering the whole way.
        let snug = needed.rough.grown(4.0 * SLACK).contains(self.rough);
        (self.rough.contains(needed.rough) && snug)
            && (self.layers, self.mask, self.role) == (needed.layers, needed.mask, needed.role)
    }

    pub fn with_slack(self) -> Self {
        let slack = if self.moves { SLACK } else { 2.0 * OVERLAP as f32 };
        Self { rough: self.rough.grown(slack), ..self }
    }
}

pub struct Cell {
    pub entries: Vec<Entry>,
    /// Surefoot's bodies, kept apart because they often do not collide with each other.
    pub bodies: Vec<Entry>,
    /// Leaves out the bodies that the cell knows, so that it returns only news.
    pub query: Query,
    pub exclusions_stale: bool,
    pub scanned_epoch: u64,
    pub used_tick: u64,
    /// How many looks it got in this epoch.
    pub visits: u32,
    /// The engine has been asked what lies in it. Until then, each visitor asks round itself.
    pub surveyed: bool,
    /// It holds so many still bodies that asking round each visitor beats polling them all.
    pub dense: bool,
    /// How many shapes and areas it held on any layer, at its last count.
    pub shapes: usize,
    pub next_census: u64,
    /// Its `entries` hold nothing to poll, as of the last scan.
    pub only_tiles: bool,
}

impl Cell {
    /// It holds so many shapes that the engine may cut its query short.
    #[inline]
    pub fn is_crowded(&self) -> bool {
        self.shapes >= CROWD as usize
    }

    /// It was surveyed, and scanned in this tick or the last.
    #[inline]
    pub fn is_in_use(&self, tick: u64) -> bool {
        self.surveyed && self.used_tick + 1 >= tick
    }

    pub fn all(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().chain(self.bodies.iter())
    }

    pub fn list_for(&mut self, entry: &Entry) -> &mut Vec<Entry> {
        if entry.role == Role::Driven { &mut self.bodies } else { &mut self.entries }
    }
}

/// A block of cells, both corners included.
#[derive(Clone, Copy, PartialEq)]
pub struct Block {
    min: IVec2,
    max: IVec2,
}

impl Block {
    #[inline]
    pub fn covering(bounds: Aabb) -> Self {
        Self { min: key_of(bounds.min), max: key_of(bounds.max) }
    }

    #[inline]
    pub fn count(self) -> i64 {
        (self.max.as_i64vec2() - self.min.as_i64vec2() + 1)
            .max(glam::I64Vec2::ZERO)
            .element_product()
    }

    #[inline]
    pub fn contains(self, key: IVec2) -> bool {
        key.cmpge(self.min).all() && key.cmple(self.max).all()
    }

    #[inline]
    pub fn keys(self) -> impl Iterator<Item = IVec2> {
        let row = move |y| (self.min.x..self.max.x + 1).map(move |x| IVec2::new(x, y));
        (self.min.y..self.max.y + 1).flat_map(row)
    }
}

/// Shifting first lets a plain cast round down.
const KEY_SHIFT: i32 = 1 << 20;

#[inline]
pub fn key_of(point: DVec2) -> IVec2 {
    let shifted = (point + OFFSET) * (1.0 / CELL) + f64::from(KEY_SHIFT);
    shifted.clamp(DVec2::ZERO, DVec2::splat(f64::from(2 * KEY_SHIFT))).as_ivec2() - KEY_SHIFT
}

/// Keeps cells that were made together from all doing a chore in the same tick.
pub fn spread(key: IVec2) -> u64 {
    (key.x.wrapping_mul(7) ^ key.y.wrapping_mul(31)).unsigned_abs().into()
}

pub fn bounds_of(key: IVec2) -> Aabb {
    Aabb { min: key.as_dvec2() * CELL, max: (key + 1).as_dvec2() * CELL }
        .shifted(DVec2::splat(-OFFSET))
        .grown(OVERLAP)
}

#[derive(Default)]
pub struct Grid {
    pub cells: FxHashMap<IVec2, Cell>,
    pub districts: FxHashMap<IVec2, District>,
}

impl Grid {
    /// Files a source anew, in the cells that exist.
    pub fn replace(&mut self, old: Option<&Entry>, new: Option<&Entry>, wanted_layers: u32) {
        let block = |entry: &Entry| Block::covering(entry.bounds());
        // An entry that stays in the same list of a cell is replaced where it is.
        let stays = |key: IVec2| {
            old.zip(new).filter(|(old, new)| {
                old.role == new.role && block(old).contains(key) && block(new).contains(key)
            })
        };
        if let Some(old) = old {
            self.for_cells(block(old), |key, cell| {
                let list = cell.list_for(old);
                let Some(index) = list.iter().position(|entry| entry.slot == old.slot) else {
                    return;
                };
                match stays(key) {
                    Some((_, new)) => list[index] = *new,
                    None => _ = list.swap_remove(index),
                }
                let same = stays(key).is_some_and(|(_, new)| new.layers == old.layers);
                cell.exclusions_stale |= !same && old.layers & wanted_layers != 0;
            });
        }
        if let Some(new) = new {
            self.for_cells(block(new), |key, cell| {
                if stays(key).is_none() {
                    cell.list_for(new).push(*new);
                    cell.only_tiles &= matches!(new.role, Role::Tiles | Role::Driven);
                }
            });
        }
    }

    #[inline]
    pub fn for_cells(&mut self, block: Block, mut visit: impl FnMut(IVec2, &mut Cell)) {
        if block.count() <= self.cells.len() as i64 {
            for key in block.keys() {
                if let Some(cell) = self.cells.get_mut(&key) {
                    visit(key, cell);
                }
            }
        } else {
            let inside = self.cells.iter_mut().filter(|(key, _)| block.contains(**key));
            inside.for_each(|(&key, cell)| visit(key, cell));
        }
    }

    /// Visits each entry that overlaps `region` once. The region's cells must exist.
    #[inline]
    pub fn for_entries(&self, region: Aabb, with_bodies: bool, mut visit: impl FnMut(&Entry)) {
        let block = Block::covering(region);
        let sieve = Sieve::of(region);
        let single = block.min == block.max;
        let is_first_in = |key, entry: &Entry| {
            let bounds = entry.bounds();
            bounds.overlaps(&region) && key_of(bounds.min.max(region.min)) == key
        };
        for key in block.keys() {
            let Some(cell) = self.cells.get(&key) else { continue };
            for list in [&cell.entries, &cell.bodies].into_iter().take(1 + usize::from(with_bodies))
            {
                for entry in list {
                    if sieve.may_overlap(entry.rough) && (single || is_first_in(key, entry)) {
                        visit(entry);
                    }
                }
            }
        }
    }

    pub fn forget_exclusions(&mut self) {
        self.cells.values_mut().for_each(|cell| cell.exclusions_stale = true);
    }
}
