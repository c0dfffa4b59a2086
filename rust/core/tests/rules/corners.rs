//! Moving sideways first never costs what the straight line would keep.

use surefoot_core::{Body, DVec2, Level, Surface};

use crate::support::{TICK, box_at, hulls, polygon, v};
use crate::{assert_airborne, assert_stands, go, level_of};

/// The body's straight line comes to the corner of a block after this much of each move.
const SHARES: [f64; 4] = [0.1, 0.4, 0.6, 0.9];

//      B
//    / ###
//  B   ###
#[test]
fn a_rise_or_a_fall_that_clears_a_corner_keeps_its_speed() {
    for (share, side) in SHARES.into_iter().flat_map(|share| [(share, 1.0), (share, -1.0)]) {
        let x = if side > 0.0 { 6.0 + 2.0 * share } else { -46.0 - 2.0 * share };
        for (top, rise) in [(-5.0 * share, -6.0), (-64.0 + 5.0 * share, 6.0)] {
            let mut level = level_of(&[[x, top, 40.0, 40.0]], &[]);
            let mut body = box_at(0.0, 0.0);
            go(&mut level, &mut body, 2.0 * side, rise);
            assert_airborne(&body, 2.0 * side, rise);
            assert_eq!(body.state.velocity, v(2.0 * side, rise) / TICK);
            assert!(!body.state.is_on_wall());
        }
    }
}

//    B####
//   / ####
//  B
#[test]
fn a_jump_bumps_a_corner_only_if_its_line_meets_the_underside() {
    for (gap, bumps) in [(0.25, true), (0.75, true), (1.25, false), (1.75, false)] {
        let mut level = level_of(&[[6.0 + gap, -67.0, 40.0, 40.0]], &[]);
        let mut body = box_at(0.0, 0.0);
        go(&mut level, &mut body, 2.0, -6.0);
        let (x, y) = if bumps { (2.0, -3.0) } else { (gap, -6.0) };
        assert_airborne(&body, x, y);
        assert_eq!((body.state.is_on_ceiling(), body.state.is_on_wall()), (bumps, !bumps));
    }
}

//  B
//   \
//  ###B
#[test]
fn a_fall_lands_on_the_end_of_a_ledge_that_its_line_meets() {
    for (overlap, lands) in [(0.25, false), (0.75, false), (1.25, true), (1.75, true)] {
        let ledge = [[overlap - 46.0, 3.0, 40.0, 8.0]];
        for mut level in [level_of(&ledge, &[]), level_of(&[], &ledge)] {
            let mut body = box_at(0.0, 0.0);
            let events = go(&mut level, &mut body, 2.0, 6.0).events;
            assert_eq!(events.floor_entered.is_some(), lands);
            if lands { assert_stands(&body, 2.0, 3.0) } else { assert_airborne(&body, 2.0, 6.0) }
        }
    }
}

//       /
//  B ->/#
#[test]
fn a_jump_along_a_steep_slope_keeps_the_speed_that_the_slope_leaves() {
    let mut level = Level::default();
    let outline = [(-100.0, 200.0), (100.0, -200.0), (100.0, 200.0)];
    level.add(polygon(&outline), Surface::SOLID).unwrap();
    let along = v(1.0, -2.0).normalize();
    for (hull, rise) in hulls().into_iter().flat_map(|hull| [(hull, -2.0), (hull, 2.0)]) {
        let mut body = Body::new(hull, v(-40.0, 0.0));
        go(&mut level, &mut body, 60.0, 0.0);
        go(&mut level, &mut body, 3.0, rise);
        let kept = if rise < 0.0 { along * along.dot(v(3.0, rise)) } else { DVec2::ZERO };
        assert!((body.state.velocity * TICK).abs_diff_eq(v(kept.x, rise), 1e-9), "{hull:?}");
    }
}
