//! Feet end exactly on the surface.

use crate::support::box_at;
use crate::{FLOOR, assert_airborne, assert_stands, go, level_of};

const LEDGE: [f64; 4] = [10.0, 0.0, 50.0, 50.0];

//     B
//     v
//   #####
#[test]
fn a_landing_counts_in_its_own_step_and_holds_at_rest() {
    let (mut level, mut body) = (level_of(&[FLOOR], &[]), box_at(0.0, -3.3));
    assert_eq!(go(&mut level, &mut body, 0.0, 5.0).events.floor_entered, Some(300.0));
    assert_stands(&body, 0.0, 0.0);
    assert_eq!(body.state.velocity.y, 0.0);

    assert_eq!(go(&mut level, &mut body, 0.0, 0.0).events.floor_entered, None);
    assert_stands(&body, 0.0, 0.0);
}

//   B -> ####
//        ####
#[test]
fn a_body_that_clips_a_ledge_within_the_tolerance_is_lifted() {
    let mut level = level_of(&[LEDGE], &[]);
    let (mut just, mut too_low) = (box_at(0.0, 3.0), box_at(0.0, 3.25));
    go(&mut level, &mut just, 7.0, 0.0);
    go(&mut level, &mut too_low, 7.0, 0.0);
    assert_stands(&just, 7.0, 0.0);
    assert_airborne(&too_low, 4.0, 3.25);
}

#[test]
fn a_rising_body_is_not_lifted() {
    let (mut level, mut body) = (level_of(&[LEDGE], &[]), box_at(0.0, 2.0));
    go(&mut level, &mut body, 8.0, -0.5);
    assert_airborne(&body, 4.0, 1.5);
}

//        ####
//   B ->         the opening is 23 px high
//        ####
#[test]
fn a_body_is_not_lifted_where_it_does_not_fit() {
    let mut level = level_of(&[LEDGE, [10.0, -40.0, 50.0, 17.0]], &[]);
    let mut body = box_at(0.0, 2.0);
    go(&mut level, &mut body, 8.0, 0.0);
    assert_airborne(&body, 4.0, 2.0);
}
