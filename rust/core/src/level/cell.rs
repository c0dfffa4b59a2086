//! The colliders in one cell of the index, laid out so that four are tested at once.

use glam::BVec2;

use super::aabb32::{Aabb32, Aabb32x4};
use super::collider::ColliderId;

/// What a search tells of a collider.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Label {
    pub id: ColliderId,
    pub layers: u32,
    /// What a character collides with.
    pub mask: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Cell {
    quads: Vec<Quad>,
    len: usize,
}

#[derive(Clone, Debug)]
struct Quad {
    bounds: Aabb32x4,
    labels: [Label; 4],
    /// For each axis, a bit for each collider that is in the cell before this one too.
    continued: [u32; 2],
}

impl Cell {
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub fn push(&mut self, bounds: Aabb32, label: Label, continued: BVec2) {
        if self.len == 4 * self.quads.len() {
            // Most cells never need a second.
            self.quads.reserve_exact(self.quads.len().max(1));
            self.quads.push(Quad {
                bounds: Aabb32x4::EMPTY,
                labels: Default::default(),
                continued: [0; 2],
            });
        }
        self.set(self.len, bounds, label, continued);
        self.len += 1;
    }

    pub fn remove(&mut self, id: ColliderId) {
        let labels = self.quads.iter().flat_map(|quad| &quad.labels);
        let Some(place) = labels.take(self.len).position(|label| label.id == id) else { return };
        self.len -= 1;
        let (quad, lane) = (&self.quads[self.len / 4], self.len % 4);
        let continued = BVec2::from_array(quad.continued.map(|bits| bits >> lane & 1 != 0));
        self.set(place, quad.bounds.get(lane), quad.labels[lane], continued);
        self.quads[self.len / 4].bounds.clear(lane);
        self.quads.truncate(self.len.div_ceil(4));
    }

    /// `has_been` says, for each axis, whether the search has visited the cell before this one. What
    /// lies in that cell too is left out.
    #[inline(always)]
    pub fn for_each_in(&self, region: Aabb32, has_been: BVec2, mut visit: impl FnMut(&Label)) {
        let [along_x, along_y] = [has_been.x, has_been.y].map(|was| 0u32.wrapping_sub(was.into()));
        for quad in &self.quads {
            let met = (quad.continued[0] & along_x) | (quad.continued[1] & along_y);
            let mut hits = quad.bounds.overlaps(region) & !met;
            while hits != 0 {
                visit(&quad.labels[hits.trailing_zeros() as usize % 4]);
                hits &= hits - 1;
            }
        }
    }

    fn set(&mut self, place: usize, bounds: Aabb32, label: Label, continued: BVec2) {
        let (quad, lane) = (&mut self.quads[place / 4], place % 4);
        quad.bounds.set(lane, bounds);
        quad.labels[lane] = label;
        for (bits, is_set) in quad.continued.iter_mut().zip([continued.x, continued.y]) {
            *bits = *bits & !(1 << lane) | u32::from(is_set) << lane;
        }
    }
}
