//! Finds the colliders in a region: a hash grid with several sizes of cell.
//!
//! Each collider is filed in the smallest cells that are as large as it is, so in four at most.

use glam::{DVec2, IVec2};
use rustc_hash::FxHashMap;

use super::aabb32::Aabb32;
use super::collider::ColliderId;
use crate::geometry::Aabb;

const SMALLEST_CELL: f64 = 128.0;

/// Each tier's cells are this many times as wide as those of the one before.
const GROWTH: f64 = 4.0;

/// Nothing beyond this can be reached, so bounds are cut off there.
const EDGE: f64 = 1e9;

/// Keeps the borders of cells off those of tiles, where most shapes would be filed twice.
const OFFSET: f64 = EDGE + 40.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    pub bounds: Aabb32,
    pub id: ColliderId,
    pub layers: u32,
    /// What a character collides with.
    pub mask: u32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Index {
    tiers: Vec<Tier>,
}

#[derive(Clone, Debug)]
struct Tier {
    cells_per_pixel: f64,
    cells: FxHashMap<IVec2, Vec<Entry>>,
}

impl Index {
    #[inline]
    pub fn has_been_used(&self) -> bool {
        !self.tiers.is_empty()
    }

    /// Files a collider anew. `old` is the entry that it was filed with.
    pub fn replace(&mut self, old: Option<&Entry>, new: Option<&Entry>) {
        let [old, new] = [old, new].map(|entry| entry.filter(|e| !e.bounds.to_aabb().is_empty()));
        if let Some(old) = old {
            let tier = self.tier_for(old);
            for key in tier.keys(old.bounds.to_aabb()) {
                let Some(cell) = tier.cells.get_mut(&key) else { continue };
                if let Some(place) = cell.iter().position(|entry| entry.id == old.id) {
                    cell.swap_remove(place);
                }
            }
        }
        if let Some(new) = new {
            let tier = self.tier_for(new);
            for key in tier.keys(new.bounds.to_aabb()) {
                tier.make_room();
                tier.cells.entry(key).or_default().push(*new);
            }
        }
    }

    /// Visits once each entry whose bounds overlap `region`.
    #[inline]
    pub fn for_each_in(&self, region: Aabb, mut visit: impl FnMut(&Entry)) {
        let bounds = Aabb32::around(region);
        for tier in &self.tiers {
            let (first, last) = (tier.key(region.min), tier.key(region.max));
            let mut visit_cell = |key: IVec2, cell: &[Entry]| {
                for entry in cell.iter().filter(|entry| entry.bounds.overlaps(bounds)) {
                    // An entry in several of the region's cells is taken from the first only.
                    if first == last || tier.key(entry.bounds.to_aabb().min).max(first) == key {
                        visit(entry);
                    }
                }
            };
            if (last.as_i64vec2() - first.as_i64vec2()).element_product() < tier.cells.len() as i64
                && (last - first).max_element() as usize <= tier.cells.len()
            {
                for key in keys(first, last) {
                    visit_cell(key, tier.cells.get(&key).map_or(&[], Vec::as_slice));
                }
            } else {
                let inside = |key: IVec2| key.cmpge(first).all() && key.cmple(last).all();
                let cells = tier.cells.iter().filter(|(key, _)| inside(**key));
                cells.for_each(|(&key, cell)| visit_cell(key, cell));
            }
        }
    }

    fn tier_for(&mut self, entry: &Entry) -> &mut Tier {
        let size = entry.bounds.to_aabb().size().max_element().min(2.0 * EDGE);
        let mut cells_per_pixel = 1.0 / SMALLEST_CELL;
        while size * cells_per_pixel > 1.0 {
            cells_per_pixel /= GROWTH;
        }
        let known = self.tiers.iter().position(|tier| tier.cells_per_pixel == cells_per_pixel);
        let place = known.unwrap_or_else(|| {
            self.tiers.push(Tier { cells_per_pixel, cells: FxHashMap::default() });
            self.tiers.len() - 1
        });
        &mut self.tiers[place]
    }
}

impl Tier {
    /// The offset makes every coordinate positive, so a plain cast rounds down.
    #[inline]
    fn key(&self, point: DVec2) -> IVec2 {
        let point = point.max(DVec2::splat(-EDGE)).min(DVec2::splat(EDGE));
        ((point + OFFSET) * self.cells_per_pixel).as_ivec2()
    }

    fn keys(&self, bounds: Aabb) -> impl Iterator<Item = IVec2> + use<> {
        keys(self.key(bounds.min), self.key(bounds.max))
    }

    /// An empty cell is kept, so that a platform going to and fro allocates nothing, until the
    /// table would have to grow.
    fn make_room(&mut self) {
        if self.cells.len() == self.cells.capacity() && self.cells.len() > 1024 {
            self.cells.retain(|_, cell| !cell.is_empty());
            self.cells.reserve(self.cells.len());
        }
    }
}

#[inline]
fn keys(first: IVec2, last: IVec2) -> impl Iterator<Item = IVec2> {
    (first.y..last.y + 1).flat_map(move |y| (first.x..last.x + 1).map(move |x| IVec2::new(x, y)))
}
