//! A character's position as its node holds it, and what a script means by changing that.

use glam::{DVec2, Vec2};

/// The numbers that scripts write out are multiples of this.
const ROUND: f32 = 0.25;

/// A share of a pixel that the rounding of an f32 cannot make of a whole one.
const ALMOST_ONE: f32 = 0.999;

/// A position as a scene graph holds it, in single precision.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NodePosition {
    pub global: Vec2,
    /// In the node's parent.
    pub local: Vec2,
}

impl NodePosition {
    /// Whether a script came here from `before` by rounding, in any way and in either frame.
    pub(super) fn is_rounding_of(self, before: Self, up: DVec2) -> bool {
        let shift = self.global - before.global;
        [(before.global, self.global), (before.local, self.local)].into_iter().any(|(from, to)| {
            let changed = to.cmpne(from);
            let small = changed & to.cmplt(from + 1.0) & to.cmpgt(from - 1.0);
            // It may have moved sideways as well. A parent's scale makes its pixels larger.
            let pixel = shift.length() / to.distance(from);
            let level = shift.dot(up.as_vec2()).abs() < pixel * ALMOST_ONE;
            (!changed | to.cmpeq(to.floor())).all() && small.any() && (small == changed || level)
        })
    }
}

/// `exact`, but for the axes on which `now` is no longer the f32 that stood for it.
#[inline]
pub fn keep_precision(exact: DVec2, rounded: Vec2, now: Vec2) -> DVec2 {
    DVec2::select(now.cmpeq(rounded), exact, now.as_dvec2())
}

/// Where a script means the body to be, which moved its node from `before` to `now`.
///
/// A round number is a place. Otherwise a round change is a move, which must leave out the gap
/// between `before` and `exact`.
pub(super) fn meant_position(exact: DVec2, before: NodePosition, now: NodePosition) -> DVec2 {
    let gap = before.global - exact.as_vec2();
    let is_round =
        |value: Vec2, slack: Vec2| (value - (value / ROUND).round() * ROUND).abs().cmple(slack);
    let is_place = is_round(now.global, Vec2::ZERO) | is_round(now.local, Vec2::ZERO);
    let change = now.global - before.global;
    let is_move = gap.cmpne(Vec2::ZERO) & !is_place & is_round(change, gap.abs() / 2.0);
    let moved = exact.as_vec2() + (change / ROUND).round() * ROUND;
    let changed = now.global.cmpne(before.global);
    DVec2::select(changed, Vec2::select(is_move, moved, now.global).as_dvec2(), exact)
}
