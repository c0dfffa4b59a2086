//! What a script did to the body's position and hull between two steps.

use glam::DVec2;

use super::Solver;
use crate::query::ShapeFilter;
use crate::tolerance;

/// A small move that a script made.
#[derive(Clone, Copy, Default)]
pub(super) struct Nudge {
    across: f64,
    /// How far the position went down.
    lowered: f64,
    /// How far the feet went down, which differs if the hull changed as well.
    sunk: f64,
}

impl Solver<'_> {
    /// Returns the nudge that is still to be made, or `None` after making a teleport.
    #[inline]
    pub(super) fn take_written(&mut self) -> Option<Nudge> {
        let feet = self.hull.extent(-self.up);
        let growth = if self.is_grounded() { feet - self.state.feet } else { 0.0 };
        self.state.feet = feet;
        let placed = self.state.placed.take();
        let shift = placed.map_or(DVec2::ZERO, |placed| placed - self.state.position);
        let nudge = tolerance::NUDGE.max(self.settings.assists.one_way_tolerance) + growth.abs();
        if let Some(placed) = placed
            && shift.abs().max_element() > nudge
        {
            self.teleport(placed + self.tick.inherited);
            return None;
        }
        self.state.position += self.up * growth;
        let lowered = -shift.dot(self.up);
        let sunk = if lowered == 0.0 { 0.0 } else { lowered + growth };
        Some(Nudge { across: shift.dot(self.right), lowered, sunk })
    }

    #[inline]
    pub(super) fn apply_written(&mut self, nudge: Nudge) {
        self.state.position += self.right * nudge.across;
        if nudge.sunk <= 0.0 || !self.is_grounded() {
            self.state.position -= self.up * nudge.sunk;
            return;
        }
        // Sweeping keeps a solid floor solid, however thin it is.
        let Some(floor) = self.advance(ShapeFilter::OBSTACLES, -self.up, nudge.sunk) else {
            return;
        };
        let left = nudge.sunk - floor.distance.max(0.0);
        if left.min(nudge.lowered) > tolerance::DROP_NUDGE && self.start_drop() {
            self.advance(ShapeFilter::OBSTACLES, -self.up, left);
        }
    }

    fn teleport(&mut self, to: DVec2) {
        self.state.position = to;
        self.state.jump.lose_footing();
        self.state.drop = None;
        self.state.crushed = None;
        self.state.ride = None;
        self.state.carried = None;
    }
}
