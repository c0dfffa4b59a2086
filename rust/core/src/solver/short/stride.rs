//! A body's stride by the short path.

use glam::DVec2;

use super::{Piece, Pieces, ShortPath};
use crate::geometry::{Aabb, Feature};
use crate::query::{Candidates, Hit, Marks};
use crate::solver::Solver;
use crate::tolerance::touches;

/// How a stride ends that needs no search.
#[derive(Clone, Copy)]
pub(in crate::solver) enum PlainStride {
    InAir,
    /// On the candidate with this index.
    OnFloor(usize),
}

impl Solver<'_> {
    #[inline(always)]
    pub(in crate::solver) fn plain_stride(&self, across: f64, rise: f64) -> Option<PlainStride> {
        let leaves_level =
            self.state.floor_normal.is_some_and(|floor| floor != self.up || rise > 0.0);
        if self.up != DVec2::NEG_Y || !self.hull.is_hull() || leaves_level {
            return None;
        }
        let clearance = touches::CLEAR * self.touch;
        let short = ShortPath { hull: self.hull, settings: self.settings, pieces: self, clearance };
        let from = self.state.position;
        if !self.state.is_on_floor() {
            let to = from + DVec2::new(across, -rise);
            return short.can_fly(from, to, rise > 0.0).then_some(PlainStride::InAir);
        }
        // The solver measures to the hull's sharp box and adds the radius, which must not round.
        if self.hull.half.y - self.hull.inner().y != self.hull.radius {
            return None;
        }
        let to = from + DVec2::X * across;
        let middle = to.x + self.hull.offset.x;
        // Of several floors at one height, the solver takes the one under the body's middle.
        let (mut floors, mut one_ways, mut last) = (0, 0, 0);
        let (mut near_middle, mut under_middle) = (0, None);
        let can_walk = short.can_walk(from, to, |index, piece| {
            (floors, last) = (floors + 1, index);
            one_ways += u32::from(self.surface(index).one_way.is_some());
            let Aabb { min, max } = piece.bounds;
            if min.x - clearance < middle && middle < max.x + clearance {
                let is_level = min.y - (from.y + self.hull.offset.y) == self.hull.half.y;
                let is_under = is_level && piece.top.0 < middle && middle < piece.top.1;
                (near_middle, under_middle) = (near_middle + 1, is_under.then_some(index));
            }
        });
        let floor =
            if floors == 1 { Some(last) } else { under_middle.filter(|_| near_middle == 1) };
        floor
            .filter(|_| can_walk && (one_ways == 0 || one_ways == floors))
            .map(PlainStride::OnFloor)
    }

    #[inline(always)]
    pub(in crate::solver) fn make_plain_stride(
        &mut self,
        end: PlainStride,
        across: f64,
        rise: f64,
    ) {
        let start = self.state.position;
        self.state.position.x += across;
        self.stride = DVec2::X * (self.state.position.x - start.x);
        self.met_floor = matches!(end, PlainStride::OnFloor(_));
        match end {
            PlainStride::InAir => self.state.position.y -= rise,
            PlainStride::OnFloor(index) => {
                let hit =
                    Hit { index, distance: 0.0, normal: DVec2::NEG_Y, feature: Feature::Side };
                let (shape, at) = (self.shape(index), self.state.position);
                let (from, to) = Piece::top_of(shape);
                let top = [from, to].map(|x| DVec2::new(x, shape.core.min.y));
                let point = shape.contact_on(top.into(), self.hull, at, hit.normal);
                self.outcome.floor = Some(self.contact_at(&hit, at, point, None));
                (self.state.floor_normal, self.state.past_edge) = (Some(hit.normal), None);
                self.state.on_one_way = self.surface(index).one_way.is_some();
                self.stop_along(DVec2::NEG_Y);
            }
        }
    }

    /// Panics unless the full solver makes the same stride.
    pub(in crate::solver) fn check_plain_stride(
        &mut self,
        end: PlainStride,
        across: f64,
        rise: f64,
    ) {
        let (before, explored) = ((*self.state, *self.outcome), self.explored.get());
        self.make_strides(across, rise, 1);
        let full = (*self.state, *self.outcome, self.stride, self.met_floor);
        (*self.state, *self.outcome) = before;
        self.make_plain_stride(end, across, rise);
        assert_eq!((*self.state, *self.outcome, self.stride, self.met_floor), full);
        (*self.state, *self.outcome) = before;
        self.explored.set(explored);
    }
}

impl Pieces for Solver<'_> {
    #[inline(always)]
    fn all_near(&self, path: Aabb, mut holds: impl FnMut(usize, &Piece) -> bool) -> bool {
        let region = path.grown(touches::CLEAR * self.touch);
        self.explore(region);
        let mut all = self.candidates.list.iter().zip(self.marks.iter()).enumerate();
        all.all(|(index, (candidate, &marks))| {
            !candidate.bounds.overlaps(&region)
                || (marks == Marks::empty() && holds(index, &Piece::of(self.candidates, index)))
        })
    }

    #[inline(always)]
    fn candidates(&self) -> &Candidates {
        self.candidates
    }
}
