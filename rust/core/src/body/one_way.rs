//! When a one-way surface holds, and when a drop through it ends, in any number of dimensions.
//!
//! A depth is how far the feet are below the surface's top, and is negative above it.

use super::settings::Assists;
use crate::tolerance;

/// Whether a surface holds feet that start a step at `depth` and sink by `descent` relative to it.
pub fn holds(assists: &Assists, depth: f64, descent: f64) -> bool {
    descent >= -tolerance::NEGLIGIBLE
        && depth <= assists.one_way_tolerance + tolerance::NEGLIGIBLE
        && depth + descent >= -tolerance::NEGLIGIBLE
}

/// Whether a drop that has lasted `age` seconds is over. `depth` is `None` once the body is beside
/// the surface, or stands level with it on something else.
pub fn drop_is_over(assists: &Assists, age: f64, depth: Option<f64>, body_height: f64) -> bool {
    let timed_out = age >= assists.drop_through_time - tolerance::TIME;
    let Some(depth) = depth else { return timed_out };
    // Ending here would put the body straight back on top.
    let would_be_held = depth >= -tolerance::TOUCH && holds(assists, depth.max(0.0), 0.0);
    !would_be_held && (timed_out || depth > body_height)
}
