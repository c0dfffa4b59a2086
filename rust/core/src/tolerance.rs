//! Every tolerance and fixed distance that the rules use.

use glam::DVec2;

use crate::limits;

/// Overlap up to this depth is touching. It absorbs the f32 rounding of a level's coordinates.
/// It is no margin: a hit still ends exactly on the surface.
pub const TOUCH: f64 = 1.0 / 512.0;

/// [`TOUCH`] at `position`. Far from the origin it grows to a few steps of an f32.
pub fn touch_at(position: DVec2) -> f64 {
    TOUCH.max(position.abs().max_element() * 2.0 * f64::from(f32::EPSILON))
}

/// Distances that are multiples of [`touch_at`], by what each is for.
pub(crate) mod touches {
    /// A move that falls short by less than this has arrived, and a push this small is none.
    pub const ROUNDING: f64 = 0.5;
    /// A floor this near is underfoot, even at no vertical speed.
    pub const FLOOR_REACH: f64 = 2.0;
    /// Feet must overlap a ledge by this much to be held by it.
    pub const TOEHOLD: f64 = 2.0;
    /// Half the size of a speck that looks for the floor under a point.
    pub const FINE_SPECK: f64 = 2.0;
    /// Half the size of a speck that must find a shape from a point on its edge.
    pub const SPECK: f64 = 4.0;
    /// Overlap beyond this is more than the rounding of a tight fit.
    pub const CRUSH_DEPTH: f64 = 4.0;
    /// How far past an edge to look, so as to be clearly beyond it.
    pub const INSET: f64 = 4.0;
    /// How far above a one-way face to look for another part that covers it.
    pub const COVER: f64 = 8.0;
    /// A top this near to a corner belongs to it.
    pub const SAME_CORNER: f64 = 16.0;
    /// How far inside a shape a contact's `inside` point lies.
    pub const INSIDE: f64 = 16.0;
    /// A shape this far from a body's path plays no part in its move.
    pub const CLEAR: f64 = 8.0;
    /// A hull's smallest half extent is at least this many touches, or touching shrinks to suit.
    pub const SMALLEST_HULL: f64 = 8.0;
}

/// What a script's velocity must be like, just after a landing, to count as a bounce.
pub(crate) mod bounce {
    /// The range of its speed, as a share of the landing's.
    pub const WEAKEST: f64 = 0.3;
    pub const STRONGEST: f64 = 1.5;
    /// How many times nearer it is to a rebound than to running on.
    pub const NEARER: f64 = 3.0;
    /// How far it is from running on, as a share of the landing's speed.
    pub const LEAST_CHANGE: f64 = 0.15;
}

/// An f32 quarter turn leaves about this much where its matrix should hold zero.
pub const AXIS_NOISE: f64 = 1e-6;

/// A direction within this angle of an axis lies along it. Scenes store a quarter turn as 1.5708.
pub(crate) const STRAIGHT: f64 = 1e-5;

/// The farthest that a corner is moved to make an edge lie along an axis.
pub(crate) const STRAIGHTENING: f64 = TOUCH / 4.0;

/// A direction whose cosine to a normal is below this never crosses that face.
pub(crate) const PARALLEL: f64 = 1e-12;

/// A face met at a cosine below this only stops a body that would sink in deeper than [`TOUCH`].
pub(crate) const GRAZING: f64 = 1e-3;

/// Corners this close to a shape's extreme belong to one face, and shorter moves are no progress.
pub(crate) const NEGLIGIBLE: f64 = 1e-6;

/// A coordinate, length or area below this is zero. Squares of what is left do not underflow.
pub(crate) const VANISHING: f64 = 1e-100;

/// Added to the steepest floor angle, in radians, so that a 45° slope passes a 45° limit.
pub const ANGLE_SLACK: f64 = 0.01;

/// Seconds of rounding forgiven when summed ticks are compared with a window.
pub(crate) const TIME: f64 = 1e-6;

/// Speeds closer than this, in units a second, are the same. Velocities pass through f32.
pub(crate) const SPEED: f64 = 1e-3;

/// A one-way shape's slanted face is part of its top up to this cosine from its direction: 70°.
pub const ONE_WAY_FACE: f64 = 0.342;

/// A one-way shape's corner blocks up to this cosine from its direction: just under 45°.
pub(crate) const ONE_WAY_CORNER: f64 = 0.72;

/// Directions whose cosine is below this count as square to each other.
pub(crate) const SQUARE: f64 = 0.1;

/// A body keeps its sideways speed under a ceiling up to this cosine from level: just over 45°.
pub(crate) const DUCK: f64 = 0.7;

/// A wall within this sine of upright, about 15°, can be slid down and jumped off.
pub(crate) const UPRIGHT_WALL: f64 = 0.26;

/// A solid within this of the corner that a body hangs from is its ledge.
pub(crate) const HANDHOLD: f64 = 0.25;

/// One-way tops that meet within this height are one surface to drop through.
pub(crate) const SEAM: f64 = 1.0;

/// A ledge narrower than this is a flaw in a hand-drawn wall, and stops nothing.
pub(crate) const LIP: f64 = 0.9;

/// A script that moves a body by up to this has nudged it; farther is a teleport.
pub(crate) const NUDGE: f64 = 16.0;

/// A nudge must be deeper than this to drop, so that snapping a position to a fine grid does not.
pub(crate) const DROP_NUDGE: f64 = 0.51;

/// A body steps out of another character or a rigid body only if it overlaps by at most this.
pub(crate) const LOOSE_OVERLAP: f64 = 4.0;

/// A body that is caught by no more than this of a corner slips past it, and is not crushed.
pub const SLIP: f64 = 2.0;

/// A wedge moves a body at most this many times as far as it closes. One under about 7° grips.
pub const LEVERAGE: f64 = 8.0;

/// The same for what must not shoot a body away: a rigid body, a loose overlap, or its crushers.
pub(crate) const LOOSE_LEVERAGE: f64 = 1.5;

/// A push goes along an axis if the surface faces that way to within this cosine: 60°.
pub(crate) const SQUARE_PUSH: f64 = 0.5;

/// How far a pusher comes before the body's contacts are solved again.
pub(crate) const PUSH_STRIDE: f64 = 2.0;

/// What has pushed a body is looked for this far away, since a round pusher leaves a small gap.
pub(crate) const PUSHER_REACH: f64 = 1.0;

/// The longest sideways stretch that is moved before the vertical axis has its turn.
pub(crate) const STRIDE: f64 = 8.0;

/// The same for a body of this half width, which must not stride over anything.
#[inline]
pub(crate) fn stride_for(half_width: f64) -> f64 {
    STRIDE.min(half_width).max(1.0)
}

/// The spacing at which ground is sampled to tell a short ramp from a step down.
pub(crate) const GROUND_SAMPLE: f64 = 0.5;

/// Rounds to a 2⁻³² grid, so that sums which should land on a round number do.
pub(crate) fn tidy(position: DVec2) -> DVec2 {
    const GRID_SHIFT: f64 = 1.5 * 1_048_576.0;
    (position + GRID_SHIFT) - GRID_SHIFT
}

/// Where a step leaves a body that has come to `position`.
#[inline]
pub(crate) fn tidy_position(position: DVec2) -> DVec2 {
    let edge = DVec2::splat(limits::COORDINATE);
    tidy(position).clamp(-edge, edge)
}
