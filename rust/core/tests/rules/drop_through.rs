//! A drop ignores the surface underfoot, and nothing else.

use surefoot_core::ColliderId;

use crate::support::{run, tick, v};
use crate::{FLOOR, assert_stands, go, level_of, standing};

//   --B--
//   -----   8 px lower
#[test]
fn the_next_platform_holds_and_other_bodies_stay() {
    let mut level = level_of(&[], &[[-50.0, 0.0, 100.0, 4.0], [-50.0, 8.0, 100.0, 4.0]]);
    let (mut body, mut other) = (standing(&mut level, 0.0, 0.0), standing(&mut level, 0.0, 0.0));
    let dropped =
        ColliderId::from_bits(level.drop_through(&mut body).events.dropped_through.unwrap());
    assert_eq!(level.get(dropped).unwrap().bounds().min.y, 0.0);
    run(&mut level, &mut body, 0.0, 30);
    run(&mut level, &mut other, 0.0, 30);
    assert_stands(&body, 0.0, 8.0);
    assert_stands(&other, 0.0, 0.0);
}

//   B ->
//   -|-|-|-|-
//   #########
#[test]
fn the_surface_includes_the_rest_of_its_row() {
    let row: Vec<_> = (0..20).map(|i| [f64::from(i) * 16.0, -40.0, 16.0, 4.0]).collect();
    let mut level = level_of(&[FLOOR], &row);
    let mut body = standing(&mut level, 8.0, -40.0);
    level.drop_through(&mut body);
    run(&mut level, &mut body, 600.0, 25);
    assert_stands(&body, 258.0, 0.0);
}

//      B
//   ---####
#[test]
fn a_solid_under_any_part_of_the_feet_refuses_it() {
    let mut level = level_of(&[[5.0, 0.0, 50.0, 16.0]], &[[-45.0, 0.0, 50.0, 4.0]]);
    let mut body = standing(&mut level, 0.0, 0.0);
    assert_eq!(level.drop_through(&mut body).events.dropped_through, None);
    run(&mut level, &mut body, 0.0, 5);
    assert_stands(&body, 0.0, 0.0);
}

#[test]
fn it_outlasts_its_time_while_the_feet_are_within_the_tolerance() {
    let mut level = level_of(&[], &[FLOOR]);
    let mut body = standing(&mut level, 0.0, 0.0);
    level.drop_through(&mut body);
    for _ in 0..40 {
        go(&mut level, &mut body, 0.0, 0.0625);
    }
    assert!(body.state.is_dropping());
    go(&mut level, &mut body, 0.0, 1.0);
    assert!(!body.state.is_dropping() && !body.state.is_on_floor());
}

#[test]
fn it_clears_the_press_and_grants_no_coyote_time() {
    let mut level = level_of(&[], &[FLOOR]);
    let mut body = standing(&mut level, 0.0, 0.0);
    body.state.jump.press();
    level.drop_through(&mut body);
    tick(&mut level, &mut body, 0.0);
    assert!(!body.state.jump.has_press() && !body.state.jump.can_jump());
}

#[test]
fn lowering_a_standing_body_drops_it() {
    let mut level = level_of(&[FLOOR], &[[-50.0, -40.0, 100.0, 4.0]]);
    let mut body = standing(&mut level, 0.0, -40.0);
    body.state.place(v(0.0, -39.0));
    run(&mut level, &mut body, 0.0, 30);
    assert_stands(&body, 0.0, 0.0);
}
