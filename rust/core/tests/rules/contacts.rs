//! What counts as touched, and for how long.

use surefoot_core::snapshot::Snapshot;
use surefoot_core::{Body, DAffine2, Mode, State, Surface};

use crate::support::{TICK, box_at, hulls, polygon, rect, run, tick, v};
use crate::{FLOOR, assert_airborne, assert_stands, go, level_of, standing};

const WALLS: [[f64; 4]; 2] = [[10.0, -200.0, 16.0, 200.0], [-26.0, -200.0, 16.0, 200.0]];
const LEDGE: [f64; 4] = [-200.0, 0.0, 200.0, 32.0];

//   B -> #
//       B#
//       v#
#[test]
fn a_wall_counts_for_as_long_as_the_body_slides_along_it() {
    let modes = [Mode::Grounded, Mode::Floating { min_slide_angle: 0.0 }];
    for (side, hull) in [1.0, -1.0].into_iter().flat_map(|side| hulls().map(|hull| (side, hull))) {
        for mode in modes {
            let (mut level, mut body) = (level_of(&WALLS, &[]), Body::new(hull, v(0.0, -100.0)));
            body.settings.mode = mode;
            go(&mut level, &mut body, 5.0 * side, 0.0);
            for down in [3.0, 0.0, -20.0, 50.0] {
                let outcome = go(&mut level, &mut body, 0.0, down);
                assert_eq!(outcome.wall.map(|wall| wall.normal), Some(v(-side, 0.0)));
                assert!(body.state.is_on_wall() && outcome.events.wall_entered.is_none());
            }
            let mut leaves = body;
            go(&mut level, &mut leaves, -0.01 * side, 1.0);
            go(&mut level, &mut body, 0.0, 100.0);
            assert!(!leaves.state.is_on_wall() && !body.state.is_on_wall());
        }
    }
}

#[test]
fn a_wall_that_was_run_into_on_the_floor_counts_again_in_a_jump() {
    let mut level = level_of(&[FLOOR, WALLS[0]], &[]);
    let mut body = standing(&mut level, 0.0, 0.0);
    run(&mut level, &mut body, 120.0, 5);
    run(&mut level, &mut body, 0.0, 5);
    assert!(!body.state.is_on_wall());
    body.state = State::decode(&body.state.to_bytes()).unwrap();
    go(&mut level, &mut body, 0.0, -5.0);
    assert!(body.state.is_on_wall());
}

//      B ->
//  #####B     A walker that turns at walls must not turn here.
#[test]
fn the_side_of_a_ledge_that_was_never_run_into_is_no_wall() {
    let mut level = level_of(&[LEDGE], &[]);
    let mut body = standing(&mut level, 4.0, 0.0);
    tick(&mut level, &mut body, 120.0);
    for _ in 0..10 {
        assert_eq!(tick(&mut level, &mut body, 0.0).wall, None);
    }
    assert!(body.state.position.y > 5.0);
}

//   B
//     \
//  ####B--B
#[test]
fn the_end_of_a_ledge_that_stops_a_fall_is_a_floor_for_that_step() {
    let (mut level, mut body) = (level_of(&[LEDGE], &[]), box_at(-2.0, -2.0));
    let outcome = go(&mut level, &mut body, 20.0, 20.0);
    assert_eq!(outcome.events.floor_entered, Some(1200.0));
    assert_stands(&body, 18.0, 0.0);
    assert!(go(&mut level, &mut body, 1.0, 1.0).events.floor_exited);
    assert_airborne(&body, 19.0, 1.0);
}

#[test]
fn the_step_that_goes_past_an_edge_is_on_the_floor_if_that_held_the_body() {
    let mut level = level_of(&[LEDGE], &[]);
    let mut pulled = standing(&mut level, 5.0, 0.0);
    let mut weightless = pulled;
    assert!(go(&mut level, &mut pulled, 2.0, 0.25).floor.is_some());
    assert_stands(&pulled, 7.0, 0.0);
    go(&mut level, &mut weightless, 2.0, 0.0);
    assert_airborne(&weightless, 7.0, 0.0);
}

#[test]
fn a_body_that_walks_off_the_front_of_a_platform_takes_its_velocity() {
    let mut level = level_of(&[], &[]);
    let deck = rect(-50.0, 0.0, 50.0, 8.0);
    let deck = level.add_platform(deck, Surface::SOLID, DAffine2::IDENTITY).unwrap();
    let mut body = standing(&mut level, 0.0, 0.0);
    let left_after = (1..30).find(|&count| {
        level.move_platform(deck, DAffine2::from_translation(v(5.0 * count as f64, 0.0))).unwrap();
        body.state = State::decode(&body.state.to_bytes()).unwrap();
        tick(&mut level, &mut body, 60.0).events.floor_exited
    });
    assert_eq!(left_after, Some(7));
    assert!((body.state.velocity.x - 6.0 / TICK).abs() < 1e-6);
}

#[test]
fn the_last_contact_is_what_was_just_run_into() {
    let mut level = level_of(&[FLOOR, WALLS[0], [-50.0, -40.0, 100.0, 8.0]], &[]);
    let mut body = standing(&mut level, 0.0, 0.0);
    let [up, down, left] = [v(0.0, -1.0), v(0.0, 1.0), v(-1.0, 0.0)];
    let moves = [(1.0, up), (1.0, left), (1.0, left), (-9.0, down), (4.0, left), (9.0, up)];
    for (fall, normal) in moves {
        let outcome = go(&mut level, &mut body, 3.0, fall);
        assert_eq!(outcome.last_contact().map(|contact| contact.normal), Some(normal), "{fall}");
    }
}

//  ####
//  ##\#B
//  ###\####
#[test]
fn the_inner_edge_of_a_cut_polygon_is_not_the_wall() {
    let mut level = level_of(&[[0.0, 0.0, 50.0, 16.0]], &[]);
    for part in
        [[(0.0, 0.0), (-16.0, -32.0), (0.0, -32.0)], [(0.0, 0.0), (-16.0, 0.0), (-16.0, -32.0)]]
    {
        level.add(polygon(&part), Surface::SOLID).unwrap();
    }
    let mut body = standing(&mut level, 8.0, 0.0);
    go(&mut level, &mut body, -3.0, 0.1);
    assert_eq!(body.state.wall_normal(), v(1.0, 0.0));
}
