//! What a script did to the body's position and hull between two steps.

use glam::DVec2;

use super::Solver;
use super::passes::Pace;
use crate::body::Rounding;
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
    is_rounding: bool,
}

impl Solver<'_> {
    /// Whether a script has left the position and the feet as they were.
    #[inline(always)]
    pub(super) fn is_as_left(&self) -> bool {
        let state = &self.state;
        state.placed.is_none()
            && !state.placed_by_rounding
            && state.feet == self.hull.extent(-self.up)
    }

    /// Returns the nudge that is still to be made, or `None` after making a teleport.
    #[inline]
    pub(super) fn take_written(&mut self) -> Option<Nudge> {
        let feet = self.hull.extent(-self.up);
        let growth = if self.is_grounded() { feet - self.state.feet } else { 0.0 };
        self.state.feet = feet;
        let placed = self.state.placed.take();
        let is_rounding = std::mem::take(&mut self.state.placed_by_rounding);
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
        let nudge = Nudge { across: shift.dot(self.right), lowered, sunk, is_rounding };
        Some(if is_rounding { self.compare_with_last_rounding(nudge) } else { nudge })
    }

    /// A script that rounds on every tick may add a pixel as well, and the sum looks like rounding
    /// the other way. But rounding alone makes the same of the same height.
    #[cold]
    fn compare_with_last_rounding(&mut self, nudge: Nudge) -> Nudge {
        let (height, lowered) = (self.state.position.dot(self.up), nudge.lowered);
        let now = (lowered != 0.0).then_some(Rounding { height, lowered, is_new: true });
        let last = std::mem::replace(&mut self.state.last_rounding, now);
        match last.filter(|last| last.height == height).map(|last| lowered - last.lowered) {
            Some(added) if added > tolerance::DROP_NUDGE => {
                Nudge { lowered: added, sunk: added, is_rounding: false, ..nudge }
            }
            _ => nudge,
        }
    }

    /// Forgets a rounding that the script has not made again since the last step.
    #[inline]
    pub(super) fn age_rounding(&mut self) {
        self.state.last_rounding.take_if(|last| !std::mem::take(&mut last.is_new));
    }

    #[inline]
    pub(super) fn apply_written(&mut self, nudge: Nudge) {
        if nudge.is_rounding {
            return self.apply_rounding(nudge);
        }
        self.state.position += self.right * nudge.across;
        // A floor that a turn of up has just made too steep is still under the body.
        if nudge.sunk <= 0.0 || !self.state.is_on_floor() {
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

    /// Rounding means no more than to stay about here, so it is swept, and follows the floor.
    fn apply_rounding(&mut self, Nudge { across, sunk, .. }: Nudge) {
        let follows = self.is_grounded() && self.settings.snap_length > 0.0;
        self.pass_across(ShapeFilter::OBSTACLES, across, Pace::Full, &mut 0.0);
        let reach = across.abs() * self.settings.floor_angle.tan + self.floor_reach();
        if !(follows && self.land_within(reach)) && sunk != 0.0 {
            self.advance(ShapeFilter::OBSTACLES, -self.up * sunk.signum(), sunk.abs());
        }
    }

    fn teleport(&mut self, to: DVec2) {
        self.state.position = to;
        self.state.jump.lose_footing();
        self.state.past_edge = None;
        self.state.drop = None;
        self.state.hold = None;
        self.set_free();
        self.state.pushed = Default::default();
        self.state.ride = None;
        self.state.carried = None;
    }
}
