//! Levels and scripts that the tests share.
#![allow(dead_code)] // Each test file uses a part.

pub mod arena;
pub mod digest;
pub mod judge;
pub mod playthrough;
pub mod untrusted;
pub mod world_arena;

use surefoot_core::{Aabb, Body, Convex, DAffine2, DVec2, Hull, Level, Outcome};

pub const TICK: f64 = 1.0 / 60.0;
pub const GRAVITY: f64 = 1200.0;

pub fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("SUREFOOT_SEEDS").map_or(120, |count| count.parse().unwrap())
}

/// Draws 64 bits, so that a 32-bit platform picks the same.
pub fn pick<T: Copy>(rng: &mut fastrand::Rng, choices: &[T]) -> T {
    choices[rng.u64(..choices.len() as u64) as usize]
}

pub fn v(x: f64, y: f64) -> DVec2 {
    DVec2::new(x, y)
}

pub fn rotation(angle: f64) -> DAffine2 {
    let (sin, cos) = libm::sincos(angle);
    DAffine2::from_cols(v(cos, sin), v(-sin, cos), DVec2::ZERO)
}

pub fn rect(x: f64, y: f64, width: f64, height: f64) -> Convex {
    Convex::rectangle(Aabb { min: v(x, y), max: v(x + width, y + height) })
}

pub fn polygon(points: &[(f64, f64)]) -> Convex {
    Convex::new(&points.iter().map(|&point| point.into()).collect::<Vec<_>>(), 0.0).unwrap()
}

/// A box, a capsule and a circle, each 12 px wide and placed by its feet.
pub fn hulls() -> [Hull; 3] {
    [(24.0, 0.0), (24.0, 6.0), (12.0, 6.0)]
        .map(|(height, radius)| Hull::standing(v(12.0, height), radius))
}

pub fn box_at(x: f64, y: f64) -> Body {
    Body::new(hulls()[0], v(x, y))
}

/// One tick of running at `speed` under gravity.
pub fn tick(level: &mut Level, body: &mut Body, speed: f64) -> Outcome {
    body.state.velocity = v(speed, body.state.velocity.y + GRAVITY * TICK);
    let outcome = level.step(body, TICK);
    level.end_tick();
    outcome
}

pub fn run(level: &mut Level, body: &mut Body, speed: f64, ticks: usize) {
    for _ in 0..ticks {
        tick(level, body, speed);
    }
}
