//! A body that has turned into solids.
//!
//! ```text
//!    +---+  |         A turn is not swept, so it can take most of a thin limb through a wall.
//!    | B +--|---      The largest part, the body's bulk, tells which side the body is on.
//!    +---+  |
//! ```

use glam::DVec2;

use super::Solver;
use crate::geometry::planes::{Plane, Planes, give_way};
use crate::geometry::{ConvexPart, Outline};
use crate::query::Marks;
use crate::tolerance::LOOSE_LEVERAGE;
use crate::{Hull, limits};

impl Solver<'_> {
    /// Frees a crushed body that has turned until it has room. Returns whether it is free.
    #[cold]
    pub(super) fn turn_free(&mut self) -> bool {
        if self.turn == 0.0 {
            return false;
        }
        self.keep_bulk_clear();
        self.mark_solids_entered(self.touch);
        let may_leave = self.leaving().all(|index| self.is_at_rest(index));
        let free = may_leave.then(|| self.room_for_its_bulk(self.escape_reach())).flatten();
        self.unmark_all(Marks::LEAVING);
        if let Some(free) = free {
            self.state.position = free;
            self.set_free();
        }
        free.is_some()
    }

    /// The nearest place in a straight line that is clear of the marked solids. The way crosses no
    /// others, and only limbs go through these.
    pub(super) fn room_for_its_bulk(&self, reach: f64) -> Option<DVec2> {
        let from = self.state.position;
        self.bulk().filter(|bulk| !self.is_buried(bulk))?;
        let mut nearest = None;
        for way in self.ways_all_round() {
            if let Some(far) = self.distance_out(self.leaving(), way, reach)
                && nearest.is_none_or(|(least, _)| far < least)
                && self.bulk_keeps_its_side(way, far)
                && self.is_open(from, way, far)
                && self.is_clear_of_marked(from + way * far)
            {
                nearest = Some((far, from + way * far));
            }
        }
        nearest.map(|(_, free)| free)
    }

    /// Whether the middle of the bulk enters no marked solid on this way.
    pub(super) fn bulk_keeps_its_side(&self, way: DVec2, distance: f64) -> bool {
        let from = self.state.position;
        self.bulk().is_none_or(|bulk| {
            self.leaving().all(|index| self.entry_of_middle(&bulk, index, from, way) >= distance)
        })
    }

    /// A body turns about its position, often its feet, so a jammed one would swing through a thin
    /// wall in a few steps. This takes back as much of that as keeps the largest circle in its bulk
    /// out of the solids that stand still.
    pub(super) fn keep_bulk_clear(&mut self) {
        let Some(bulk) = self.bulk().filter(|bulk| !self.is_buried(bulk)) else { return };
        let (from, swung) = (self.state.position, self.turn * bulk.middle().length());
        if swung == 0.0 {
            return;
        }
        // A wider circle also meets the solids that the move could reach.
        let radius = bulk.clearance() + swung;
        let wider =
            Outline::from(Hull { offset: bulk.middle(), half: DVec2::splat(radius), radius });
        self.explore(wider.bounds_at(from).union(self.hull.bounds_at(from).grown(swung)));
        let face_of =
            |index| wider.convex_parts().next()?.nearest_face(&self.shape(index), from, self.touch);
        let mut planes: Planes = (self.solids().filter(|&index| self.is_at_rest(index)))
            .filter_map(face_of)
            .map(|face| Plane { offset: face.offset - swung, ..face })
            .collect();
        // The order in which shapes were gathered must change no bit.
        let key = |face: &Plane| [-face.offset, face.normal.x, face.normal.y];
        planes.sort_unstable_by(|a, b| {
            key(a).partial_cmp(&key(b)).unwrap_or(std::cmp::Ordering::Equal)
        });
        planes.truncate(limits::PUSHES);
        let motion = give_way(&mut planes, 0, DVec2::ZERO, DVec2::ZERO, LOOSE_LEVERAGE);
        self.state.position += motion.clamp_length_max(swung);
    }

    fn bulk(&self) -> Option<ConvexPart<'_>> {
        let size = |part: &ConvexPart| part.clearance() * part.hull.half.length();
        self.hull.convex_parts().max_by(|a, b| size(a).total_cmp(&size(b)))
    }

    /// Whether the middle of a part is in a solid, and so on neither side of it.
    fn is_buried(&self, part: &ConvexPart) -> bool {
        let (middle, speck) = (self.state.position + part.middle(), self.speck());
        self.solids().any(|index| self.shape(index).overlaps(&speck, middle, 0.0))
    }

    fn is_at_rest(&self, index: usize) -> bool {
        self.travel_since_last_step(index, self.state.position) == DVec2::ZERO
    }
}
