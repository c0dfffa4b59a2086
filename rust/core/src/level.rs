//! A level for programs that have no engine to keep one.

use glam::{DAffine2, DVec2, IVec2};
use rustc_hash::FxHashMap;

use crate::{Aabb, Body, Convex, OneWay, Outcome, Scene, Surface, Tick};

const CELL: f64 = 128.0;

/// Shapes that cover more cells than this are checked one by one instead.
const MOST_CELLS: f64 = 256.0;

/// Names a shape in a [`Level`]. Contacts give the same number as their `id`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ShapeId(pub usize);

#[derive(Clone, Debug)]
struct Item {
    shape: Convex,
    surface: Surface,
    pose: DAffine2,
    before: DAffine2,
}

/// Each tick: move the platforms, step every body once, then call [`Level::end_tick`].
#[derive(Clone, Debug, Default)]
pub struct Level {
    items: Vec<Item>,
    grid: FxHashMap<IVec2, Vec<(Aabb, usize)>>,
    /// Platforms and very large shapes, with all that they covered in this tick.
    loose: Vec<(Aabb, usize)>,
    scene: Scene,
}

impl Level {
    /// Adds a shape that never moves.
    pub fn add(&mut self, shape: Convex, surface: Surface) -> ShapeId {
        let bounds = shape.bounds();
        let id = self.push(shape, surface, DAffine2::IDENTITY);
        if (bounds.size() / CELL + 1.0).element_product() > MOST_CELLS {
            self.loose.push((bounds, id.0));
        } else {
            for cell in cells(bounds) {
                self.grid.entry(cell).or_default().push((bounds, id.0));
            }
        }
        id
    }

    /// Adds a shape that [`Level::move_platform`] can move. Its one-way direction turns with it.
    pub fn add_platform(&mut self, shape: Convex, surface: Surface, pose: DAffine2) -> ShapeId {
        let bounds = shape.bounds_at(&pose);
        let id = self.push(shape, surface, pose);
        self.loose.push((bounds, id.0));
        id
    }

    /// Returns false, and moves nothing, if `id` is not a platform.
    pub fn move_platform(&mut self, id: ShapeId, pose: DAffine2) -> bool {
        let Ok(slot) = self.loose.binary_search_by_key(&id.0, |&(_, index)| index) else {
            return false;
        };
        let item = &mut self.items[id.0];
        item.pose = pose;
        self.loose[slot].0 = item.shape.bounds_at(&pose).union(item.shape.bounds_at(&item.before));
        true
    }

    /// From here on, platforms count as starting where they now are.
    pub fn end_tick(&mut self) {
        for &(_, index) in &self.loose {
            self.items[index].before = self.items[index].pose;
        }
    }

    #[inline]
    pub fn step(&mut self, body: &mut Body, delta: f64) -> Outcome {
        self.solve(body, delta, false, Body::step)
    }

    /// Starts a drop. Call it before moving the tick's platforms, or after: it leaves their motion
    /// to the step.
    pub fn drop_through(&mut self, body: &mut Body) -> Outcome {
        self.solve(body, 0.0, true, Body::drop_through)
    }

    #[inline]
    fn solve(
        &mut self,
        body: &mut Body,
        delta: f64,
        at_tick_start: bool,
        run: impl Fn(&mut Body, &mut Scene, Tick) -> Outcome,
    ) -> Outcome {
        let start = body.state;
        let mut region = body.reach(delta);
        loop {
            self.fill(region, at_tick_start);
            let outcome = run(body, &mut self.scene, Tick::new(delta));
            if outcome.is_complete_in(region) {
                return outcome;
            }
            body.state = start;
            region = outcome.wider_than(region);
        }
    }

    fn push(&mut self, shape: Convex, surface: Surface, pose: DAffine2) -> ShapeId {
        let surface = Surface { id: self.items.len() as u64, ..surface };
        self.items.push(Item { shape, surface, pose, before: pose });
        ShapeId(self.items.len() - 1)
    }

    fn fill(&mut self, region: Aabb, at_tick_start: bool) {
        let Self { items, grid, loose, scene } = self;
        scene.clear();
        for &(_, index) in loose.iter().filter(|(bounds, _)| bounds.overlaps(&region)) {
            let Item { shape, surface, pose, before } = &items[index];
            let pose = if at_tick_start { before } else { pose };
            let turned = |one_way: OneWay| OneWay {
                up: pose.transform_vector2(one_way.up).normalize_or_zero(),
                ..one_way
            };
            let surface = Surface { one_way: surface.one_way.map(turned), ..*surface };
            scene.add(shape, pose, before, &surface);
        }
        let (first, last) = (cell_of(region.min), cell_of(region.max));
        let mut visit = |cell: IVec2, entries: &[(Aabb, usize)]| {
            for batch in entries.chunks(u64::BITS as usize) {
                // Which shapes are near cannot be predicted, so this finds out without branching.
                let is_near =
                    |near, (bounds, _): &(Aabb, _)| near << 1 | u64::from(bounds.overlaps(&region));
                let mut near = batch.iter().rev().fold(0_u64, is_near);
                while near != 0 {
                    let (bounds, index) = batch[near.trailing_zeros() as usize];
                    near &= near - 1;
                    // A shape in several of the region's cells is taken from the first only.
                    if first == last || cell_of(bounds.min).max(first) == cell {
                        let Item { shape, surface, pose, .. } = &items[index];
                        scene.add(shape, pose, pose, surface);
                    }
                }
            }
        };
        if (region.size() / CELL).element_product() < grid.len() as f64 {
            cells(region).for_each(|cell| visit(cell, grid.get(&cell).map_or(&[], Vec::as_slice)));
        } else {
            grid.iter().for_each(|(&cell, entries)| visit(cell, entries));
        }
    }
}

/// Rounds towards zero, which is cheaper than flooring and only makes the middle cells larger.
fn cell_of(point: DVec2) -> IVec2 {
    (point / CELL).as_ivec2()
}

fn cells(bounds: Aabb) -> impl Iterator<Item = IVec2> {
    let (min, end) = (cell_of(bounds.min), cell_of(bounds.max).saturating_add(IVec2::ONE));
    (min.y..end.y).flat_map(move |y| (min.x..end.x).map(move |x| IVec2::new(x, y)))
}
