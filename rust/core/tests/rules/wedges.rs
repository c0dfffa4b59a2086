//! A body that is wedged between steep faces stands on a floor.

use surefoot_core::level::Shape;
use surefoot_core::{Body, DAffine2, Hull, Level, Outline, Surface};

use crate::support::{GRAVITY, TICK, hulls, polygon, rect, run, tick, v};
use crate::{go, level_of};

/// The top of the face on each side of a notch whose bottom is the origin.
const NOTCHES: [[f64; 2]; 4] = [[-60.0, 60.0], [-8.0, 8.0], [-90.0, 0.0], [-70.0, -20.0]];

fn notch(tops: [f64; 2], surface: Surface) -> Level {
    let mut level = Level::default();
    for (top, outer) in tops.into_iter().zip([-200.0, 200.0]) {
        let side = polygon(&[(0.0, 0.0), (top, -100.0), (outer, -100.0), (outer, 0.0)]);
        level.add(side, surface).unwrap();
    }
    level
}

fn settled(level: &mut Level, hull: Hull, x: f64, y: f64) -> Body {
    let mut body = Body::new(hull, v(x, y));
    run(level, &mut body, 0.0, 120);
    body
}

//  #\ B /#    #\ B|#    #\B \#
//  ##\ /##    ##\ |#    ##\ \#
#[test]
fn a_notch_is_a_level_floor_that_holds_without_gravity_and_gives_a_jump() {
    for (tops, hull) in NOTCHES.into_iter().flat_map(|tops| hulls().map(|hull| (tops, hull))) {
        let mut level = notch(tops, Surface::SOLID);
        let mut body = settled(&mut level, hull, (tops[0] + tops[1]) / 2.0 + 1.0, -101.0);
        let rest = body.state.position;
        for depth in [0.0, 0.3, 0.0, 9.0] {
            assert!(!go(&mut level, &mut body, 0.0, depth).events.floor_exited, "{tops:?}");
            assert_eq!(body.state.floor_normal(), v(0.0, -1.0), "{tops:?} {hull:?}");
            assert!(body.state.position.distance(rest) < 0.01, "{tops:?} {hull:?}");
        }
        assert!(body.state.jump.can_jump());
        go(&mut level, &mut body, 0.0, -5.0);
        assert!(!body.state.is_on_floor() && body.state.position.y < rest.y - 4.0, "{tops:?}");
    }
}

#[test]
fn the_faces_of_a_notch_cannot_be_climbed() {
    for (hull, speed) in hulls().into_iter().zip([200.0, -200.0, 30.0]) {
        let mut level = notch(NOTCHES[0], Surface::SOLID);
        let mut body = settled(&mut level, hull, 3.0, -60.0);
        let rest = body.state.position;
        run(&mut level, &mut body, speed, 60);
        assert!(body.state.is_on_floor() && body.state.is_on_wall());
        assert!(body.state.position.distance(rest) < 0.01);
    }
}

#[test]
fn a_notch_of_one_ways_lets_the_body_drop() {
    let mut level = notch(NOTCHES[0], Surface::ONE_WAY);
    let mut body = settled(&mut level, hulls()[0], 3.0, -60.0);
    assert!(body.state.is_on_one_way());
    assert!(level.drop_through(&mut body).events.dropped_through.is_some());
    run(&mut level, &mut body, 0.0, 30);
    assert!(body.state.position.y > 50.0);
}

//       B
//  #####B#####
#[test]
fn a_round_body_walks_out_of_a_gap_a_little_narrower_than_itself() {
    for (radius, share) in [6.0, 20.0].into_iter().flat_map(|r| [0.8, 0.95, 0.999].map(|s| (r, s)))
    {
        let half = radius * share;
        let mut level = level_of(&[[-900.0, 0.0, 900.0 - half, 50.0]], &[]);
        level.add(rect(half, 0.0, 900.0, 50.0), Surface::SOLID).unwrap();
        for speed in [-300.0, -40.0, 22.0, 120.0] {
            let hull = Hull::standing(v(2.0, 4.0) * radius, radius);
            let mut body = settled(&mut level, hull, 0.5, -5.0);
            assert!(body.state.is_on_floor() && body.state.position.y > 0.3 * radius);
            for _ in 0..90 {
                tick(&mut level, &mut body, speed);
                assert!(body.state.is_on_floor(), "{radius} {share} {speed}");
            }
            assert_eq!(body.state.position.y, 0.0, "{radius} {share} {speed}");
        }
    }
}

//         #
//       B #
//  #####B##
#[test]
fn a_round_body_walks_out_of_a_narrow_gap_beside_a_wall() {
    let mut level = level_of(&[[-200.0, 0.0, 195.0, 50.0], [6.0, -99.0, 9.0, 200.0]], &[]);
    let mut body = settled(&mut level, hulls()[1], 0.0, -5.0);
    assert!(body.state.is_on_floor() && body.state.position.y > 2.0);
    run(&mut level, &mut body, -60.0, 30);
    assert_eq!(body.state.position.y, 0.0);
}

#[test]
fn a_round_body_slides_into_a_shaft_that_it_fits() {
    let mut level = level_of(&[[-206.0, 0.0, 200.0, 500.0], [6.0, 0.0, 200.0, 500.0]], &[]);
    let mut body = settled(&mut level, hulls()[1], -11.0, -1.0);
    run(&mut level, &mut body, 60.0, 10);
    run(&mut level, &mut body, 0.0, 40);
    assert!(body.state.position.y > 30.0);
}

//       /\
//  #####\/#####     The feet are a point, with faces too steep to be floor.
#[test]
fn a_pointed_body_walks_out_of_a_gap_a_little_narrower_than_itself() {
    let corners = [(0.0, 0.0), (-6.0, -10.0), (-6.0, -24.0), (6.0, -24.0), (6.0, -10.0)];
    let mut outline = Outline::default();
    outline.fit(&[Shape::solid(polygon(&corners))], DAffine2::IDENTITY.matrix2);
    for (half, speed) in [3.0, 5.0, 5.9].into_iter().flat_map(|h| [-200.0, 30.0].map(|s| (h, s))) {
        let level = level_of(&[[-900.0, 0.0, 900.0 - half, 50.0], [half, 0.0, 900.0, 50.0]], &[]);
        let mut body = Body::new(*outline, v(0.5, -5.0));
        for count in 0..100 {
            let run = if count < 40 { 0.0 } else { speed };
            body.state.velocity = v(run, body.state.velocity.y + GRAVITY * TICK);
            level.step_as(&mut body, &outline, TICK);
            assert!(count < 39 || body.state.is_on_floor(), "{half} {speed}, tick {count}");
        }
        assert_eq!(body.state.position.y, 0.0, "{half} {speed}");
    }
}
