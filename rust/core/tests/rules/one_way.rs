//! One-way surfaces hold from above only.

use surefoot_core::{DAffine2, Level, Surface};

use crate::support::{box_at, rect, v};
use crate::{FLOOR, assert_airborne, assert_stands, go, level_of};

//     ^
//   --|--   then   --B--
//     B
#[test]
fn a_body_rises_through_and_lands_on_top() {
    let (mut level, mut body) = (level_of(&[], &[FLOOR]), box_at(0.0, 50.0));
    go(&mut level, &mut body, 0.0, -55.0);
    assert_airborne(&body, 0.0, -5.0);
    go(&mut level, &mut body, 0.0, 500.0);
    assert_stands(&body, 0.0, 0.0);
    assert!(body.state.is_on_one_way());
}

//   B -> -----
#[test]
fn sides_never_collide() {
    let (mut level, mut body) = (level_of(&[], &[FLOOR]), box_at(-520.0, 12.0));
    go(&mut level, &mut body, 40.0, 0.0);
    assert_airborne(&body, -480.0, 12.0);
}

#[test]
fn feet_within_the_tolerance_are_held() {
    let mut level = level_of(&[], &[FLOOR]);
    let (mut just, mut too_low) = (box_at(0.0, 3.0), box_at(0.0, 3.25));
    go(&mut level, &mut just, 0.0, 1.0);
    go(&mut level, &mut too_low, 0.0, 1.0);
    assert_stands(&just, 0.0, 0.0);
    assert_airborne(&too_low, 0.0, 4.25);
}

//     B      rises by 1
//   -----    rises by 8
#[test]
fn rising_is_measured_against_the_surface() {
    let (mut level, mut body) = (Level::default(), box_at(0.0, -2.0));
    let deck = rect(-50.0, 0.0, 100.0, 4.0);
    let lift = level.add_platform(deck, Surface::ONE_WAY, DAffine2::IDENTITY).unwrap();
    level.move_platform(lift, DAffine2::from_translation(v(0.0, -8.0))).unwrap();
    go(&mut level, &mut body, 0.0, -1.0);
    assert!(body.state.position.y <= -8.0, "the lift passed the feet: {:?}", body.state);
}
