//! Finds the colliders in a region: a hash grid with several sizes of cell.
//!
//! Each collider is filed in the smallest cells of which it spans only a few.

use glam::{DVec2, IVec2};
use rustc_hash::FxHashMap;

use super::aabb32::Aabb32;
use super::cell::{Cell, Label};
use crate::geometry::Aabb;

const SMALLEST_CELL: f64 = 128.0;

/// Each tier's cells are `1 << GROWTH` times as wide as those of the one before.
const GROWTH: u32 = 2;

/// How many cells wide a collider may be. A search pays for each tier that is in use, and this keeps
/// a tile map's quadrants in the first.
const WIDEST: f64 = 2.5;

/// Nothing beyond this can be reached, so bounds are cut off there.
const EDGE: f64 = 1e9;

/// Keeps the borders of cells off those of tiles, where most shapes would be filed twice.
const OFFSET: f64 = -24.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    pub bounds: Aabb32,
    pub label: Label,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Index {
    tiers: Vec<Tier>,
}

#[derive(Clone, Debug)]
struct Tier {
    /// From the keys of the smallest cells to this tier's.
    shift: u32,
    cells: FxHashMap<IVec2, Cell>,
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
                if let Some(cell) = tier.cells.get_mut(&key) {
                    cell.remove(old.label.id);
                }
            }
        }
        if let Some(new) = new {
            let (tier, bounds) = (self.tier_for(new), new.bounds.to_aabb());
            let first = tier.key(bounds.min);
            for key in tier.keys(bounds) {
                tier.make_room();
                tier.cells.entry(key).or_default().push(new.bounds, new.label, key.cmpne(first));
            }
        }
    }

    /// Visits once each entry whose bounds overlap `region`.
    #[inline]
    pub fn for_each_in(&self, region: Aabb, mut visit: impl FnMut(&Label)) {
        let bounds = Aabb32::around(region);
        let corners = [region.min, region.max].map(smallest_key);
        for tier in &self.tiers {
            let [first, last] = corners.map(|key| key >> tier.shift);
            let span = (last - first).as_i64vec2() + 1;
            if span.min_element() <= 0 {
                continue;
            } else if span.element_product() > tier.cells.len() as i64 {
                tier.search_all_cells(first, last, bounds, &mut visit);
                continue;
            }
            for y in first.y..last.y + 1 {
                for key in (first.x..last.x + 1).map(|x| IVec2::new(x, y)) {
                    if let Some(cell) = tier.cells.get(&key) {
                        cell.for_each_in(bounds, key.cmpne(first), &mut visit);
                    }
                }
            }
        }
    }

    fn tier_for(&mut self, entry: &Entry) -> &mut Tier {
        let size = entry.bounds.to_aabb().size().max_element().min(2.0 * EDGE);
        let mut shift = 0;
        while size > WIDEST * SMALLEST_CELL * f64::from(1 << shift) {
            shift += GROWTH;
        }
        let known = self.tiers.iter().position(|tier| tier.shift == shift);
        let place = known.unwrap_or_else(|| {
            self.tiers.push(Tier { shift, cells: FxHashMap::default() });
            self.tiers.len() - 1
        });
        &mut self.tiers[place]
    }
}

impl Tier {
    #[inline]
    fn key(&self, point: DVec2) -> IVec2 {
        smallest_key(point) >> self.shift
    }

    fn keys(&self, bounds: Aabb) -> impl Iterator<Item = IVec2> + use<> {
        let (first, last) = (self.key(bounds.min), self.key(bounds.max));
        (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| IVec2::new(x, y)))
    }

    /// For a region of more cells than are in use.
    #[cold]
    fn search_all_cells(
        &self,
        first: IVec2,
        last: IVec2,
        bounds: Aabb32,
        visit: &mut dyn FnMut(&Label),
    ) {
        for (key, cell) in &self.cells {
            if key.cmpge(first).all() && key.cmple(last).all() {
                cell.for_each_in(bounds, key.cmpne(first), &mut *visit);
            }
        }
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

/// The smallest cell at a point. Adding `WHOLE` rounds to an integer, which the sum's low bits then
/// hold. A cast costs several times more.
#[inline]
fn smallest_key(point: DVec2) -> IVec2 {
    const WHOLE: f64 = 1.5 * (1u64 << 52) as f64;
    let point = point.max(DVec2::splat(-EDGE)).min(DVec2::splat(EDGE));
    let sum = (point + OFFSET) / SMALLEST_CELL + WHOLE;
    IVec2::from_array(sum.to_array().map(|value| value.to_bits() as i32))
}
