//! Bounds that keep every step finite and short.

/// The largest coordinate, in pixels. An f32 still holds whole pixels there.
pub const COORDINATE: f64 = 1e7;

/// The largest speed along an axis, in pixels a second.
pub const SPEED: f64 = 1e7;

/// Holds each axis to [`SPEED`].
pub(crate) fn clamp_speed(velocity: glam::DVec2) -> glam::DVec2 {
    velocity.clamp(glam::DVec2::splat(-SPEED), glam::DVec2::splat(SPEED))
}

/// The largest number in a level's shapes, poses and conveyors, or in a route. Every f32 is within
/// it, and products of such numbers stay finite.
pub const MAGNITUDE: f64 = 1e39;

/// The longest time step, in seconds.
pub const DELTA: f64 = 60.0;

/// The most convex shapes that one move may have to consider.
pub const SHAPES: usize = 4096;

/// The smallest half extent of a body. A shape tweened towards nothing still stands on floors.
pub const HALF_EXTENT: f64 = 1.0 / 32.0;

/// However fast platforms may be, a host is asked to look for them no farther away than this.
pub const PLATFORM_REACH: f64 = 512.0;

/// The most floors that a navigation graph holds.
pub const NAV_FLOORS: usize = 20_000;

/// The most squares of the level, each 512 px wide, that a navigation graph reads.
pub const NAV_CHUNKS: usize = 8192;

/// The farthest that one link goes, and that a floor is looked for below a point, in pixels.
pub const NAV_FALL: f64 = 4096.0;

/// The highest and the farthest that a jump is aimed, in pixels.
pub const NAV_JUMP: f64 = 2048.0;

/// The longest that one link takes, in seconds and in ticks.
pub const NAV_FLIGHT: f64 = 10.0;
pub(crate) const NAV_TICKS: usize = 2400;

/// The largest body that routes are found for, in pixels.
pub const NAV_BODY: f64 = 1024.0;

/// The time steps that routes are found for, in seconds.
pub const NAV_DELTA: std::ops::RangeInclusive<f64> = 0.001..=0.25;

/// The most actors in one crowd.
pub const ACTORS: usize = 250_000;

/// An actor's largest width or height, in pixels.
pub const ACTOR_SIZE: f64 = 4096.0;

/// The most threads that step one crowd.
pub const THREADS: usize = 64;

/// How many characters deep a carry or a push is passed on.
pub(crate) const CHAIN: u32 = 256;

/// How far ahead an edge is looked for, at most.
pub const EDGE_REACH: f64 = 8192.0;

/// The longest row of characters that can be shoved.
pub const ROW: u32 = 64;

/// How often one action may carry or push the same character. In a jammed heap, countless chains of
/// pushes lead to each one.
pub(crate) const FOLLOWS: u32 = 8;

/// The most parts that a long move is split into.
pub(crate) const STRIDES: usize = 1024;

/// The most surfaces that one pass along an axis follows.
pub(crate) const DEFLECTIONS: usize = 32;

/// The most parts that a push is split into.
pub(crate) const PUSH_STRIDES: usize = 32;

/// The most shapes that press on a body, or that it climbs out of, at once.
pub(crate) const PUSHES: usize = 16;
