//! Each axis is swept on its own, with no margin.

use crate::support::{box_at, run, v};
use crate::{assert_airborne, assert_stands, go, level_of, standing};

//   B   #
//     \ #
//      B#
#[test]
fn a_wall_stops_only_the_sideways_part() {
    let mut level = level_of(&[[10.0, -100.0, 16.0, 200.0]], &[]);
    let mut body = box_at(0.0, 0.0);
    go(&mut level, &mut body, 7.0, 5.0);
    assert_airborne(&body, 4.0, 5.0);
    assert_eq!(body.state.velocity, v(0.0, 300.0));
    assert_eq!(body.state.wall_normal(), v(-1.0, 0.0));
}

//    B
//   # #
//   # #
#[test]
fn a_body_fits_a_gap_of_its_own_width() {
    let mut level = level_of(&[[-22.0, 0.0, 16.0, 64.0], [6.0, 0.0, 16.0, 64.0]], &[]);
    let mut body = box_at(0.0, -10.0);
    go(&mut level, &mut body, 0.0, 50.0);
    assert_airborne(&body, 0.0, 40.0);
}

//   B ->
//   #|#|#|#|#
#[test]
fn seams_never_catch() {
    let tiles: Vec<_> = (0..20).map(|i| [f64::from(i) * 16.0, 0.0, 16.0, 16.0]).collect();
    let mut level = level_of(&tiles, &[]);
    let mut body = standing(&mut level, 8.0, 0.0);
    body.settings.ledge_tolerance = 0.0;
    run(&mut level, &mut body, 120.0, 100);
    assert_stands(&body, 208.0, 0.0);
}

//   B ---------> |
#[test]
fn nothing_is_tunnelled() {
    let mut level = level_of(&[[5000.0, -100.0, 0.25, 200.0]], &[]);
    let mut body = box_at(0.0, 0.0);
    go(&mut level, &mut body, 100_000.0, 0.0);
    assert_airborne(&body, 4994.0, 0.0);
}

//   B     #
//      \
//   #     B
#[test]
fn a_long_move_keeps_to_its_diagonal() {
    let mut level = level_of(&[[100.0, -30.0, 40.0, 40.0], [-20.0, 100.0, 40.0, 40.0]], &[]);
    let mut body = box_at(0.0, 0.0);
    go(&mut level, &mut body, 128.0, 128.0);
    assert_airborne(&body, 128.0, 128.0);
}
