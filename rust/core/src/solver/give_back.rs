//! Backing out of the characters that could not make way for a move.

use glam::DVec2;

use super::barrier::{Aim, Leg};
use super::{Scene, Solver};
use crate::body::{Body, Outcome, Tick};
use crate::geometry::Outline;
use crate::query::{Marks, ShapeFilter};

impl Body {
    /// Goes as little as it must out of the characters that it has moved into since `origin`.
    pub(crate) fn give_back(
        &mut self,
        outline: &Outline,
        scene: &mut Scene,
        origin: DVec2,
    ) -> Outcome {
        self.back_out(outline, scene, origin, |solver, back| solver.give_back(back))
    }

    /// Goes all the way back to `origin`, if it is still in a character that it has moved into.
    pub(crate) fn retreat(
        &mut self,
        outline: &Outline,
        scene: &mut Scene,
        origin: DVec2,
    ) -> Outcome {
        self.back_out(outline, scene, origin, |solver, back| solver.retreat(back))
    }

    fn back_out(
        &mut self,
        outline: &Outline,
        scene: &mut Scene,
        origin: DVec2,
        go: fn(&mut Solver, DVec2),
    ) -> Outcome {
        let (up, back) = (self.settings.up_vector(), origin - self.state.position);
        self.solve(Some(outline), scene, Tick::new(0.0), |solver| {
            solver.mark_dropped();
            solver.mark_characters();
            go(solver, solver.right * back.dot(up.perp()) + solver.up * back.dot(up));
        })
    }
}

impl Solver<'_> {
    fn give_back(&mut self, back: DVec2) {
        let from = self.state.position;
        let leg = Leg { origin: from + back, ..Leg::at_rest(from, Aim::GiveBack) };
        self.state.position += self.slide(&leg).motion;
    }

    fn retreat(&mut self, back: DVec2) {
        let from = self.state.position;
        let Some(way) = back.try_normalize() else { return };
        self.explore(self.hull.bounds_at(from).swept(back));
        let view = self.view(ShapeFilter::OBSTACLES);
        let is_in = |index: usize, at: DVec2| view.overlaps_solid(index, at, self.crush_depth());
        let has_entered = |index: usize| {
            self.is_marked(index, Marks::YIELDS) && is_in(index, from) && !is_in(index, from + back)
        };
        // Those that have come down into its old place can be lifted out of it again.
        let lifts = back.dot(self.up) > 0.0;
        let scenery = ShapeFilter::OBSTACLES.skipping(Marks::YIELDS);
        if view.indices().any(has_entered)
            && (lifts || !view.indices().any(|index| is_in(index, from + back)))
            && self.sweep(scenery, from, way, back.length()).is_none()
        {
            self.state.position += back;
        }
    }
}
