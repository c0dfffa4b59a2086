//! Finding the lift that a body was put on.
//!
//! ```text
//!    ====[ ]====   the lift now
//!        [_]       the feet, put where the lift was a moment ago
//! ```

use glam::DVec2;

use super::Solver;
use crate::query::{Marks, ShapeFilter};
use crate::{Kind, Mode, tolerance};

/// A script may put a body down before the platform's move in one tick, and the body first move
/// after the platform's in the next.
const TICKS_BEHIND: f64 = 2.0;

impl Solver<'_> {
    /// A body that has just been put somewhere takes none of the motion from before. But a floor
    /// that has lately passed its feet, up or down, is what it was put on.
    #[cold]
    pub(super) fn board(&mut self) {
        if self.settings.mode != Mode::Grounded || self.is_rising() {
            return;
        }
        let position = self.state.position;
        self.explore(self.hull.bounds_at(position).swept(-self.up * tolerance::NUDGE));
        let tops = self.view(ShapeFilter::OBSTACLES).indices();
        let tops = tops.filter_map(|index| Some((index, self.top_of_lift(index)?)));
        let highest = tops.min_by(|a, b| a.1.0.total_cmp(&b.1.0).then_with(|| self.rank(a.0, b.0)));
        let Some((lift, (gap, normal))) = highest else { return };
        self.mark(lift, Marks::DONE);
        let filter = ShapeFilter::OBSTACLES.skipping(Marks::DONE);
        let is_barred = self.sweep(filter, position, -self.up * gap.signum(), gap.abs());
        if is_barred.is_none_or(|hit| hit.distance >= gap.abs() - self.touch) {
            self.state.position -= self.up * gap;
            self.state.floor_normal = Some(normal);
        }
        self.unmark_all(Marks::DONE);
    }

    /// How far below the feet a candidate's top is, and its normal, if it has come past them.
    fn top_of_lift(&self, index: usize) -> Option<(f64, DVec2)> {
        let (surface, position) = (self.surface(index), self.state.position);
        let travel = self.travel_since_last_step(index, position);
        let rise = travel.dot(self.up);
        let is_lift = rise != 0.0
            && surface.kind == Kind::Level
            && surface.one_way.is_none_or(|one_way| self.is_floor(one_way.up))
            && travel.length() <= self.settings.max_carry_speed * self.tick.delta;
        let top = self.span(index, position, -self.up).filter(|_| is_lift)?.enter;
        let has_passed =
            top.at * rise.signum() <= self.touch && top.at.abs() <= TICKS_BEHIND * rise.abs();
        (has_passed && top.at <= tolerance::NUDGE && self.is_floor(top.normal))
            .then_some((top.at, top.normal))
    }
}
