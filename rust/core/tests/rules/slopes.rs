//! Up to the floor angle is floor, and steeper is wall.

use surefoot_core::{Level, Surface};

use crate::support::{box_at, polygon, run, tick};
use crate::{FLOOR, assert_stands, level_of, standing};

//        ____
//      /######\      100 px high, with a top from x = -50 to 50
//   ##############
fn hill(slope_width: f64) -> Level {
    let foot = 50.0 + slope_width;
    let outline = polygon(&[(-foot, 0.0), (-50.0, -100.0), (50.0, -100.0), (foot, 0.0)]);
    let mut level = level_of(&[FLOOR], &[]);
    level.add(outline, Surface::SOLID).unwrap();
    level
}

#[test]
fn a_body_at_rest_does_not_creep() {
    let mut level = hill(100.0);
    let mut body = standing(&mut level, 106.0, -50.0);
    run(&mut level, &mut body, 0.0, 600);
    assert_stands(&body, 106.0, -50.0);
}

#[test]
fn a_run_over_a_hill_never_leaves_the_floor() {
    for speed in [60.0, 600.0, 6000.0] {
        let mut level = hill(100.0);
        let mut body = standing(&mut level, -200.0, 0.0);
        let mut highest = 0.0;
        for _ in 0..(36_000.0 / speed) as usize {
            tick(&mut level, &mut body, speed);
            assert!(body.state.is_on_floor(), "{speed} px/s, at {}", body.state.position);
            highest = body.state.position.y.min(highest);
        }
        assert_eq!((highest, body.state.position.y), (-100.0, 0.0), "{speed} px/s");
    }
}

#[test]
fn a_steep_slope_cannot_be_climbed() {
    let mut level = hill(50.0);
    let mut body = standing(&mut level, -200.0, 0.0);
    run(&mut level, &mut body, 300.0, 60);
    assert_stands(&body, -106.0, 0.0);
    assert!(body.state.is_on_wall());
}

#[test]
fn a_body_slides_off_a_steep_slope() {
    let (mut level, mut body) = (hill(50.0), box_at(70.0, -90.0));
    run(&mut level, &mut body, 0.0, 120);
    assert_stands(&body, 106.0, 0.0);
}
