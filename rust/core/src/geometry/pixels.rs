//! Rounding to whole pixels.
//!
//! A rider is shown at its floor's rounded position plus its own rounded offset from that, so it
//! never shifts on the floor. The two roundings break a tie in opposite ways. A position that is
//! whole then comes out as it is, wherever the floor's origin lies.

use glam::DVec2;

/// A position this near to half a pixel is a tie, whatever rounding noise it has picked up.
const TIE: f64 = 1e-4;

/// The pixel that a platform is drawn at.
pub fn round_platform(position: DVec2) -> DVec2 {
    (position + (0.5 + TIE)).floor() + 0.0
}

/// The pixel for a body whose floor is drawn `shift` away from where it is.
pub(crate) fn round_rider(position: DVec2, shift: DVec2) -> DVec2 {
    (position + shift - (0.5 + TIE)).ceil() + 0.0
}

/// The nearest shift that leaves a whole position as it is.
pub(crate) fn within_half(shift: DVec2) -> DVec2 {
    shift.clamp(DVec2::splat(2.0 * TIE - 0.5), DVec2::splat(0.5))
}
