//! Which way leads clear of all that the body touches. Its node is put a hair that way.

use glam::DVec2;
use smallvec::SmallVec;

use super::Solver;
use crate::query::ShapeFilter;
use crate::tolerance::{GRAZING, NEGLIGIBLE, touches};

/// A way that leaves every surface at this rate is good enough.
const CLEAR: f64 = 0.5;

/// The most different normals that are taken into account.
const NORMALS: usize = 12;

impl Solver<'_> {
    /// `start` is where the body was before this action.
    #[inline]
    pub(super) fn find_clearance(&mut self, start: DVec2) {
        let (floor, flush) = (self.state.floor_normal(), self.flush_wall(start));
        let way = if flush.is_some() || self.touches_more_than_floor() {
            let mut normals = self.touched_normals();
            let is_beside = |n: &DVec2| !self.is_floor(*n) && n.dot(self.right).abs() > GRAZING;
            if !normals.iter().any(is_beside) {
                normals.extend(flush);
            }
            self.way_clear_of(&normals)
        } else if self.state.is_on_floor() {
            // Straight up, so that a body on a slope keeps its exact place along the ground.
            self.up
        } else {
            DVec2::ZERO
        };
        self.state.clearance = (way != floor).then_some(way);
    }

    /// The normal of a wall that the body may have left only by going up or down, or by crouching.
    /// A cast for headroom must still pass it.
    #[inline]
    fn flush_wall(&self, start: DVec2) -> Option<DVec2> {
        let side = self.state.clearance?.dot(self.right);
        let moved = (self.state.position - start).dot(self.right).abs();
        (side.abs() >= CLEAR && moved <= NEGLIGIBLE).then(|| self.right * side.signum() + 0.0)
    }

    #[inline]
    fn touches_more_than_floor(&self) -> bool {
        let reach = self.floor_reach();
        let lift = if self.state.is_on_floor() { 2.0 * reach } else { 0.0 };
        let at = self.state.position + self.up * lift;
        let (view, bounds) =
            (self.view(ShapeFilter::OBSTACLES), self.hull.bounds_at(at).grown(reach));
        self.explore(bounds);
        view.indices().any(|index| {
            self.candidates.list[index].bounds.overlaps(&bounds)
                && view.shape(index).overlaps(self.hull, at, -reach)
        })
    }

    fn touched_normals(&self) -> SmallVec<[DVec2; NORMALS]> {
        let floor = self.state.floor_normal.filter(|_| self.state.past_edge.is_none());
        let mut normals: SmallVec<_> = floor.into_iter().collect();
        for heading in [-self.up, self.up, self.right, -self.right] {
            self.sweep(ShapeFilter::OBSTACLES, self.state.position, heading, self.floor_reach());
            for hit in self.ties.borrow().iter() {
                if normals.len() < NORMALS && !normals.contains(&hit.normal) {
                    normals.push(hit.normal);
                }
            }
        }
        normals
    }

    /// Sweeps along the axes slip past a solid that only a corner of the body touches.
    fn leaves_all_solids(&self, way: DVec2) -> bool {
        let (view, from) = (self.view(ShapeFilter::OBSTACLES), self.state.position);
        let to = from + way * touches::CLEAR * self.touch;
        let touches_at = |index, position| view.overlaps_solid(index, position, -self.touch);
        !view.indices().any(|index| touches_at(index, from) && touches_at(index, to))
    }

    fn way_clear_of(&self, normals: &[DVec2]) -> DVec2 {
        let (up, right) = (self.up, self.right);
        let rate = |way: DVec2| normals.iter().fold(f64::MAX, |least, n| least.min(n.dot(way)));
        let plain = [DVec2::ZERO, up, -up, right, -right];
        let diagonal = [up + right, up - right, right - up, -right - up];
        let mut ways = plain.into_iter().chain(diagonal).filter(|&way| rate(way) >= CLEAR);
        if let Some(way) = ways.clone().find(|&way| self.leaves_all_solids(way)).or(ways.next()) {
            return way + 0.0;
        }
        // The best way out of a narrow angle halves it.
        let pairs = normals.iter().flat_map(|&a| normals.iter().map(move |&b| a + b));
        let key = |way: DVec2| [rate(way), way.x, way.y];
        let halving = pairs
            .filter_map(DVec2::try_normalize)
            .max_by(|&a, &b| key(a).partial_cmp(&key(b)).unwrap_or(std::cmp::Ordering::Equal));
        // In a gap that the body just fits, no way is clear of both sides. The floor matters most.
        let on_floor = if self.state.is_on_floor() { up } else { DVec2::ZERO };
        halving.filter(|&way| rate(way) > GRAZING).unwrap_or(on_floor) + 0.0
    }
}
