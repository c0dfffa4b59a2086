//! Telling a bounce off a slope from a run down it.

use glam::DVec2;

use super::Solver;
use crate::tolerance::bounce;

impl Solver<'_> {
    /// Whether the velocity is `impact`, with which the body has just landed, thrown back.
    ///
    /// Pointing away from the slope is not enough, since a run downhill does that too. So the
    /// velocity must be far nearer to a rebound than to what the landing left of it.
    pub(super) fn rebounds(&self, impact: DVec2) -> bool {
        let (velocity, normal) = (self.state.velocity, self.state.floor_normal());
        if velocity.dot(normal) <= 0.0 || impact.dot(normal) >= 0.0 {
            return false;
        }
        let mirrored = impact.reflect(normal);
        // Scripts damp either the whole rebound or only its outward part.
        let misfit =
            distance_to(velocity, mirrored * bounce::WEAKEST, mirrored * bounce::STRONGEST)
                .min(distance_to(velocity, impact.reject_from_normalized(normal), mirrored));
        let change = velocity.distance(self.right * impact.dot(self.right));
        change > (misfit * bounce::NEARER).max(impact.length() * bounce::LEAST_CHANGE)
    }
}

/// The distance from `point` to the segment between `a` and `b`.
fn distance_to(point: DVec2, a: DVec2, b: DVec2) -> f64 {
    let share = (point - a).dot(b - a) / (b - a).length_squared();
    point.distance(a + (b - a) * share.clamp(0.0, 1.0))
}
