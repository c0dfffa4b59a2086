//! The hair's breadth between a character's node and what the character touches.
//!
//! An engine's ray finds nothing from a point on a surface, and its shapes overlap what they touch.
//! So the node is kept just clear, while the state stays exact.

use glam::DVec2;

use crate::body::Body;

/// The gap along an axis near the origin, in pixels.
const LEAST: f64 = 1.0 / 2048.0;

/// Farther out it is this many steps of an f32, of which rounding the position takes up to half of one.
const F32_STEPS: f64 = 2.0;

/// The distance to a slanted surface comes from both coordinates, and is rounded several times.
const F32_STEPS_ON_A_SLANT: f64 = 4.0;

/// A rider must clear its carrier's node, so each level of a stack adds this share of the gap.
const SHARE_PER_LEVEL: f64 = 1.0 / 8.0;

/// The levels add no more than this share together, unless one alone needs more.
const MOST_ADDED: f64 = 0.75;

/// From a body's position to where its node belongs.
#[inline]
pub(super) fn gap(body: &Body) -> DVec2 {
    let Body { state, hull, settings } = body;
    let way = state.clearance.unwrap_or(state.floor_normal());
    if way == DVec2::ZERO {
        return way;
    }
    let is_square = |normal: DVec2| normal.x == 0.0 || normal.y == 0.0;
    let reach = (state.position + hull.offset).abs() + hull.half;
    let resolution =
        if is_square(state.floor_normal()) && (!state.on_wall || is_square(state.wall_normal)) {
            reach.map(f32_step) * F32_STEPS
        } else {
            DVec2::splat(f32_step(reach.element_sum()) * F32_STEPS_ON_A_SLANT)
        };
    let mut width = resolution.max(DVec2::splat(LEAST));
    if state.stack_level > 0 {
        let step = resolution.max(width * SHARE_PER_LEVEL);
        let added = (step * f64::from(state.stack_level)).min((width * MOST_ADDED).max(step));
        width += added * settings.up_vector().abs();
    }
    (way * width).clamp_length_max(settings.max_gap)
}

/// The distance between neighbouring f32 values of this size.
#[inline]
fn f32_step(size: f64) -> f64 {
    let size = size as f32;
    f64::from(size.next_up() - size)
}
