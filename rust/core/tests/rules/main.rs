//! Each movement rule by example. In the diagrams `B` is the body, `#` is solid and `-` one-way.
//! The body is 12 px wide and 24 px high, and its position is the middle of its feet.

mod any_up;
mod axes;
mod body_shapes;
mod contacts;
mod corners;
mod drop_through;
mod jump_windows;
mod landing;
mod moving_slopes;
mod one_way;
mod platforms;
mod rough_ground;
mod short_path;
mod slopes;
mod speed;
mod steps;
#[path = "../support/mod.rs"]
mod support;
mod wedges;

use support::{TICK, box_at, rect, tick, v};
use surefoot_core::{Body, Level, Outcome, Surface};

/// Rectangles are `[x, y, width, height]`.
fn level_of(solids: &[[f64; 4]], one_ways: &[[f64; 4]]) -> Level {
    let mut level = Level::default();
    for (rects, surface) in [(solids, Surface::SOLID), (one_ways, Surface::ONE_WAY)] {
        for &[x, y, width, height] in rects {
            level.add(rect(x, y, width, height), surface).unwrap();
        }
    }
    level
}

const FLOOR: [f64; 4] = [-500.0, 0.0, 1000.0, 16.0];

fn standing(level: &mut Level, x: f64, y: f64) -> Body {
    let mut body = box_at(x, y);
    tick(level, &mut body, 0.0);
    assert_stands(&body, x, y);
    body
}

/// One step without gravity, at the velocity that would go this far.
fn go(level: &mut Level, body: &mut Body, x: f64, y: f64) -> Outcome {
    body.state.velocity = v(x, y) / TICK;
    let outcome = level.step(body, TICK);
    level.end_tick();
    outcome
}

#[track_caller]
fn assert_stands(body: &Body, x: f64, y: f64) {
    assert_eq!((body.state.position, body.state.is_on_floor()), (v(x, y), true));
}

#[track_caller]
fn assert_airborne(body: &Body, x: f64, y: f64) {
    assert_eq!((body.state.position, body.state.is_on_floor()), (v(x, y), false));
}
