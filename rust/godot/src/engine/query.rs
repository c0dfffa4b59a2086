//! Asking the broadphase what lies in a box.

use std::cell::RefCell;
use std::sync::atomic::{AtomicI32, Ordering};

use godot::classes::{PhysicsDirectSpaceState2D, PhysicsShapeQueryParameters2D, RectangleShape2D};
use godot::prelude::*;
use surefoot_core::Aabb;

use super::arrays::{Reply, RidList};
use super::convert::to_engine;
use super::handle::Handle;

/// The engine looks at no more candidates than this in one query, before it applies masks.
const MOST_CANDIDATES: i32 = 2048;

/// With this many shapes in a box, a query may miss some. A count sees only the shapes that really
/// overlap, which can be fewer than the candidates.
pub const OVERFLOW: usize = MOST_CANDIDATES as usize * 3 / 4;

/// The engine clears room for as many hits as are allowed, and most queries have none.
const FIRST_HITS: i32 = 4;

static MOST_HITS: AtomicI32 = AtomicI32::new(MOST_CANDIDATES);

/// Cuts every query short, as some physics servers do.
#[cfg(feature = "testing")]
pub fn cap_hits(most: i32) {
    MOST_HITS.store(most.clamp(1, MOST_CANDIDATES), Ordering::Relaxed);
}

/// What a space's queries are put to.
pub struct SpaceState {
    state: Handle<PhysicsDirectSpaceState2D>,
    hits: RefCell<Reply>,
    lists: RefCell<RidList>,
}

impl SpaceState {
    pub(super) fn new(state: &Gd<PhysicsDirectSpaceState2D>) -> Self {
        Self { state: Handle::of(state), hits: RefCell::default(), lists: RefCell::default() }
    }
}

/// Each setter is passed on only if its value changes.
pub struct BoxQuery {
    parameters: Gd<PhysicsShapeQueryParameters2D>,
    mask: u32,
    excluded: Vec<Rid>,
}

impl BoxQuery {
    pub(super) fn new(pixel: &Gd<RectangleShape2D>) -> Self {
        let mut parameters = PhysicsShapeQueryParameters2D::new_gd();
        parameters.set_shape(pixel);
        Self { mask: parameters.get_collision_mask(), parameters, excluded: Vec::new() }
    }

    #[inline]
    pub fn aim(&mut self, region: Aabb) -> &mut Self {
        let size = to_engine(region.size());
        let (x, y) = (Vector2::new(size.x, 0.0), Vector2::new(0.0, size.y));
        self.handle().set_transform(Transform2D::from_cols(x, y, to_engine(region.center())));
        self
    }

    /// Each body on `mask` in the box, but for the `known` ones.
    ///
    /// A physics server may give fewer hits than it was asked for, and say nothing. So this asks
    /// again without what it has found, until nothing is left.
    #[inline]
    pub fn new_bodies(&mut self, space: &SpaceState, mask: u32, known: &[Rid]) -> Vec<Rid> {
        self.filter(space, mask, known);
        let (mut found, mut allowed) = (Vec::new(), FIRST_HITS);
        while self.run(space, allowed) > 0 {
            let (key, before) = ("rid".to_variant(), found.len());
            let rid =
                |hit: Variant| hit.try_to::<VarDictionary>().ok()?.get(&key)?.try_to::<Rid>().ok();
            found.extend(space.hits.borrow().iter().filter_map(rid));
            found.sort_unstable();
            found.dedup();
            if found.len() == before {
                break;
            }
            self.filter(space, mask, &[known, &found].concat());
            // Each hit costs a dictionary, and a tile body gives one for each of its shapes.
            if 2 * (found.len() - before) > allowed as usize || found.len() > 8 * allowed as usize {
                allowed = MOST_CANDIDATES.min(allowed * 4);
            }
        }
        found
    }

    /// Whether the box finds one shape of one body.
    pub fn finds_shape(&mut self, space: &SpaceState, mask: u32, body: Rid, shape: i32) -> bool {
        let mut others = Vec::new();
        loop {
            self.filter(space, mask, &others);
            self.run(space, 16 * FIRST_HITS);
            let known = others.len();
            for hit in
                space.hits.borrow().iter().filter_map(|hit| hit.try_to::<VarDictionary>().ok())
            {
                match hit.get_or_nil("rid").try_to::<Rid>() {
                    Ok(rid) if rid != body && !others.contains(&rid) => others.push(rid),
                    Ok(rid)
                        if rid == body && hit.get_or_nil("shape").try_to().ok() == Some(shape) =>
                    {
                        return true;
                    }
                    _ => {}
                }
            }
            if others.len() == known {
                return false;
            }
        }
    }

    /// How many shapes and areas lie in the box on any layer, up to [`OVERFLOW`], besides those of
    /// the `known` bodies.
    pub fn shape_count(&mut self, space: &SpaceState, known: &[Rid]) -> usize {
        self.filter(space, u32::MAX, known);
        self.handle().set_collide_with_areas(true);
        let few = OVERFLOW / 8;
        let mut count = self.run(space, few as i32);
        if count == few {
            count = self.run(space, OVERFLOW as i32);
        }
        self.handle().set_collide_with_areas(false);
        count
    }

    #[inline]
    fn filter(&mut self, space: &SpaceState, mask: u32, excluded: &[Rid]) {
        if std::mem::replace(&mut self.mask, mask) != mask {
            self.handle().set_collision_mask(mask);
        }
        if self.excluded != excluded {
            excluded.clone_into(&mut self.excluded);
            self.handle().set_exclude(space.lists.borrow_mut().fill(excluded));
        }
    }

    /// Leaves a dictionary for each shape in the space's `hits`, and returns their count.
    #[inline]
    fn run(&self, space: &SpaceState, allowed: i32) -> usize {
        let (allowed, mut hits) =
            (allowed.min(MOST_HITS.load(Ordering::Relaxed)), space.hits.borrow_mut());
        space.state.intersect_shape(&self.parameters, allowed, &mut hits).map_or(0, |()| hits.len())
    }

    #[inline]
    fn handle(&self) -> Handle<PhysicsShapeQueryParameters2D> {
        Handle::of(&self.parameters)
    }
}
