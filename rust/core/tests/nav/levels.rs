//! Random levels, and random characters to put in them.

use fastrand::Rng;
use surefoot_core::motor::{DashSettings, LedgeSettings, Profile, WallSettings};
use surefoot_core::{Body, Convex, DVec2, Hull, Surface};

use crate::game::{Game, Stage, at, rect};

const TILE: f64 = 16.0;
pub const SIZE: DVec2 = DVec2::new(960.0, 560.0);

pub fn between(rng: &mut Rng, low: f64, high: f64) -> f64 {
    low + rng.f64() * (high - low)
}

/// A walled room of blocks, ledges, ramps, stairs and boulders, on a grid of tiles or off it.
pub fn random_game(seed: u64) -> Game {
    let rng = &mut Rng::with_seed(seed);
    let mut stage = Stage::of(&[
        rect(-TILE, -200.0, TILE, SIZE.y + 200.0),
        rect(SIZE.x, -200.0, TILE, SIZE.y + 200.0),
        rect(-TILE, -200.0 - TILE, SIZE.x + 2.0 * TILE, TILE),
        rect(-TILE, SIZE.y, SIZE.x + 2.0 * TILE, TILE),
    ]);
    let grid = if rng.bool() { TILE } else { 0.01 };
    for _ in 0..rng.u32(20..50) {
        let mut snapped = |low, high| (between(rng, low, high) / grid).round() * grid;
        let (x, y) = (snapped(64.0, SIZE.x), snapped(0.0, SIZE.y));
        let (width, height) = (snapped(16.0, 144.0), snapped(16.0, 96.0));
        let side = if rng.bool() { 1.0 } else { -1.0 };
        let ramp = [at(x, y), at(x + width, y), at(x + width * (1.0 + side) / 2.0, y - height)];
        match rng.u32(..12) {
            0..3 => _ = stage.solid(rect(x, y, width, TILE)),
            3..5 => _ = stage.solid(rect(x, y, width / 2.0, height * 2.0)),
            5..8 => _ = stage.one_way(rect(x, y, width, 5.0)),
            8 => stage.polygon(&ramp, Surface::SOLID),
            9 => stage.polygon(&ramp, Surface::ONE_WAY),
            10 => (0..5).map(f64::from).for_each(|step| {
                stage.solid(rect(x + step * TILE, y - step * 6.0 * side, TILE, 32.0));
            }),
            _ => {
                let boulder = Convex::new(&[at(x, y)], height / 3.0).unwrap();
                stage.level.add(boulder, Surface::SOLID).unwrap();
            }
        }
    }
    let size = at(between(rng, 10.0, 24.0).round(), between(rng, 24.0, 36.0).round());
    let radius = if rng.u32(..3) == 0 { size.x / 2.0 } else { 0.0 };
    let mut body = Body::new(Hull::standing(size, radius), at(16.0, SIZE.y));
    body.settings.step_height = if rng.bool() { 8.0 } else { 0.0 };
    body.settings.corner_correction = if rng.u32(..4) == 0 { 4.0 } else { 0.0 };
    let rate = [30.0, 60.0, 60.0, 144.0][rng.u32(..4) as usize];
    Game::with(stage, body, random_profile(rng), rate)
}

fn random_profile(rng: &mut Rng) -> Profile {
    let jump_enabled = rng.u32(..5) == 0;
    Profile {
        run_speed: between(rng, 120.0, 280.0),
        ground_speed_up_time: between(rng, -0.05, 0.3).max(0.0),
        ground_stop_time: between(rng, -0.05, 0.2).max(0.0),
        air_speed_up_time: between(rng, 0.05, 0.4),
        air_stop_time: between(rng, 0.05, 0.5),
        jump_height: between(rng, 56.0, 120.0),
        time_to_apex: between(rng, 0.3, 0.45),
        air_jumps: u32::from(rng.u32(..4) == 0),
        wall: WallSettings {
            slide_enabled: jump_enabled && rng.bool(),
            jump_enabled,
            ..Default::default()
        },
        dash: DashSettings {
            enabled: rng.u32(..5) == 0,
            eight_way: rng.bool(),
            ..Default::default()
        },
        ledge: LedgeSettings { enabled: rng.u32(..6) == 0, ..Default::default() },
        ..Profile::default()
    }
}
