//! A body runs, jumps up through a one-way ledge and lands on it. Then the jump is played again
//! from a snapshot.

use surefoot_core::snapshot::Snapshot;
use surefoot_core::{Aabb, Body, Convex, DVec2, Hull, Level, State, Surface};

const DELTA: f64 = 1.0 / 60.0;

fn rectangle(left: f64, top: f64, right: f64, bottom: f64) -> Convex {
    Convex::rectangle(Aabb { min: DVec2::new(left, top), max: DVec2::new(right, bottom) })
}

fn play(level: &mut Level, body: &mut Body, ticks: std::ops::Range<u32>) {
    for tick in ticks {
        body.state.velocity.x = 120.0;
        body.state.velocity.y += 980.0 * DELTA;
        if tick == 30 {
            body.state.jump.press();
        }
        if body.state.jump.consume() {
            body.state.velocity.y = -400.0;
        }
        if level.step(body, DELTA).events.floor_entered.is_some() {
            println!("tick {tick}: landed at {}", body.state.position);
        }
        level.end_tick();
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut level = Level::default();
    level.add(rectangle(-100.0, 0.0, 400.0, 16.0), Surface::SOLID)?;
    level.add(rectangle(60.0, -48.0, 240.0, -44.0), Surface::ONE_WAY)?;
    let mut body = Body::new(Hull::standing(DVec2::new(16.0, 32.0), 0.0), DVec2::ZERO);

    play(&mut level, &mut body, 0..20);
    let snapshot = body.state.to_bytes();
    play(&mut level, &mut body, 20..90);
    let first_end = body.state;

    println!("back to tick 20, from {} bytes", snapshot.len());
    body.state = State::decode(&snapshot)?;
    play(&mut level, &mut body, 20..90);
    assert_eq!(body.state, first_end);
    Ok(())
}
