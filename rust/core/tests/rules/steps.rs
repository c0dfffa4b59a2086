//! A step is as high for a round body as for a box, whatever leads up to it.

use surefoot_core::{Body, Hull, Level, Surface};

use crate::support::{hulls, polygon, rect, run, tick, v};
use crate::{FLOOR, level_of};

/// Every hull, and a wide circle, at rest on the floor under `x`.
fn walkers(level: &mut Level, x: f64, step_height: f64) -> Vec<Body> {
    let settle = |hull| {
        let mut body = Body::new(hull, v(x, -1.0));
        body.settings.step_height = step_height;
        run(level, &mut body, 0.0, 30);
        body
    };
    hulls().into_iter().chain([Hull::standing(v(20.0, 20.0), 10.0)]).map(settle).collect()
}

fn stairs(risers: &[f64], tread: f64) -> Level {
    let (mut level, mut top) = (level_of(&[FLOOR], &[]), 0.0);
    for (index, &riser) in risers.iter().enumerate() {
        top -= riser;
        level.add(rect(20.0 + index as f64 * tread, top, 900.0, riser), Surface::SOLID).unwrap();
    }
    level
}

//            ####
//          ######
//   B -> ########
#[test]
fn stairs_with_treads_narrower_than_the_body_are_climbed() {
    for (size, step_height) in [(1.0, 0.0), (2.0, 0.0), (3.0, 0.0), (4.0, 4.0), (8.0, 8.0)] {
        let mut level = stairs(&[size; 8], size);
        for speed in [40.0, 120.0, 300.0] {
            for mut body in walkers(&mut level, 5.0, step_height) {
                for _ in 0..150 {
                    tick(&mut level, &mut body, speed);
                    let at = body.state.position;
                    assert!(body.state.is_on_floor(), "{size} {speed} {:?} {at}", body.hull);
                }
                assert_eq!(body.state.position.y, -8.0 * size, "{speed} {:?}", body.hull);
            }
        }
    }
}

#[test]
fn one_riser_that_is_too_high_ends_the_stairs() {
    let mut level = stairs(&[4.0, 4.0, 5.0, 4.0], 4.0);
    for mut body in walkers(&mut level, 5.0, 4.0) {
        run(&mut level, &mut body, 120.0, 60);
        let at = body.state.position;
        assert!(at.x < 28.0 && at.y >= -8.0, "{:?} {at}", body.hull);
    }
}

//        ####
//   B   /####
//     /######
#[test]
fn a_step_at_the_top_of_a_slope_is_measured_from_its_foot() {
    for (riser, step_height, climbs) in [(3.0, 0.0, true), (8.0, 8.0, true), (9.0, 8.0, false)] {
        let mut level = level_of(&[[0.0, -riser, 500.0, 60.0]], &[]);
        level.add(polygon(&[(-100.0, 60.0), (0.0, 0.0), (0.0, 60.0)]), Surface::SOLID).unwrap();
        let mut steeper = level_of(&[[0.0, -riser, 500.0, 60.0]], &[]);
        steeper.add(polygon(&[(-60.0, 60.0), (0.0, 0.0), (0.0, 60.0)]), Surface::SOLID).unwrap();
        for level in [&mut level, &mut steeper] {
            for mut body in walkers(level, -40.0, step_height) {
                run(level, &mut body, 120.0, 60);
                assert_eq!(body.state.position.y == -riser, climbs, "{riser} {:?}", body.hull);
            }
        }
    }
}

//           /#
//         /###
//   B -> #####
#[test]
fn a_step_of_the_full_height_may_lead_onto_a_slope() {
    let mut level = level_of(&[FLOOR], &[]);
    let ramp = polygon(&[(20.0, 0.0), (20.0, -8.0), (320.0, -258.0), (320.0, 0.0)]);
    level.add(ramp, Surface::SOLID).unwrap();
    for mut body in walkers(&mut level, 5.0, 8.0) {
        run(&mut level, &mut body, 120.0, 60);
        assert!(body.state.position.x > 60.0 && body.state.is_on_floor(), "{:?}", body.hull);
    }
}

//   #\ B ->  /#        #\ B ->
//   ###\    /##        ###\    ####
//   #####\ /###        #####\ #####
#[test]
fn running_downhill_into_a_step_or_a_steep_slope_keeps_the_floor() {
    let steep = polygon(&[(0.0, 30.0), (50.0, -70.0), (50.0, 30.0)]);
    for obstacle in [steep, rect(4.0, 25.0, 500.0, 5.0)] {
        let mut level = level_of(&[[-100.0, 30.0, 200.0, 8.0]], &[]);
        level.add(polygon(&[(-60.0, 0.0), (0.0, 30.0), (-60.0, 30.0)]), Surface::SOLID).unwrap();
        level.add(obstacle, Surface::SOLID).unwrap();
        for (start, speed) in (0..20).flat_map(|start| [(start, 60.0), (start, 300.0)]) {
            for mut body in walkers(&mut level, -30.0 - 0.27 * f64::from(start), 8.0) {
                for _ in 0..60 {
                    tick(&mut level, &mut body, speed);
                    let at = body.state.position;
                    assert!(body.state.is_on_floor(), "{speed} {:?} {at}", body.hull);
                }
            }
        }
    }
}
