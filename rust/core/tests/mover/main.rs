//! A mover's position as a function of time.

mod calls;
#[path = "../support/mod.rs"]
mod support;

use fastrand::Rng;
use surefoot_core::DVec2;
use surefoot_core::mover::{Mode, Route, Timing};

/// A triangle with sides of 30, 40 and 50.
const CORNERS: [DVec2; 3] = [DVec2::ZERO, DVec2::new(30.0, 0.0), DVec2::new(30.0, 40.0)];
const STEADY: Timing = Timing { speed: 10.0, wait_time: 0.0, easing: 0.0 };
const WAITING: Timing = Timing { wait_time: 1.0, ..STEADY };

#[track_caller]
fn assert_visits(route: &Route, timing: &Timing, visits: &[(f64, (f64, f64))]) {
    for &(time, want) in visits {
        let got = route.position_at(timing, time).unwrap();
        assert!(got.abs_diff_eq(want.into(), 1e-9), "at {time} s: {got}, not {want:?}");
    }
}

#[test]
fn back_and_forth_returns_the_same_way() {
    let route = Route::through(&CORNERS, Mode::BackAndForth).unwrap();
    assert_eq!(route.period(&STEADY), Ok(14.0));
    let visits = [(0.0, (0.0, 0.0)), (7.0, (30.0, 40.0)), (9.0, (30.0, 20.0)), (15.0, (10.0, 0.0))];
    assert_visits(&route, &STEADY, &visits);
}

#[test]
fn a_loop_goes_straight_back_to_the_start() {
    let route = Route::through(&CORNERS, Mode::Loop).unwrap();
    assert_visits(
        &route,
        &STEADY,
        &[(9.5, (15.0, 20.0)), (12.0, (0.0, 0.0)), (-2.5, (15.0, 20.0))],
    );
}

#[test]
fn waypoints_each_have_a_wait() {
    let route = Route::through(&CORNERS, Mode::Loop).unwrap();
    assert_eq!(route.period(&WAITING), Ok(15.0));
    assert_visits(&route, &WAITING, &[(3.9, (30.0, 0.0)), (5.0, (30.0, 10.0)), (14.5, (0.0, 0.0))]);
}

#[test]
fn a_line_has_waits_only_at_its_ends() {
    let route = Route::along(&CORNERS, Mode::BackAndForth).unwrap();
    assert_eq!(route.period(&WAITING), Ok(16.0));
    assert_visits(
        &route,
        &WAITING,
        &[(4.0, (30.0, 10.0)), (7.5, (30.0, 40.0)), (9.0, (30.0, 30.0))],
    );
    assert_eq!(Route::along(&CORNERS, Mode::Loop).unwrap().period(&WAITING), Ok(13.0));
}

#[test]
fn easing_starts_from_rest_and_keeps_the_timetable() {
    let (route, eased) =
        (Route::through(&CORNERS, Mode::Loop).unwrap(), Timing { easing: 1.0, ..STEADY });
    assert!(route.position_at(&eased, 0.01).unwrap().x < 0.01);
    assert_visits(&route, &eased, &[(1.5, (15.0, 0.0)), (3.0, (30.0, 0.0))]);
}

#[test]
fn with_nowhere_to_go_it_stays_at_the_start() {
    for build in [Route::through, Route::along] {
        for mode in [Mode::BackAndForth, Mode::Loop] {
            let spot = build(&[DVec2::ONE, DVec2::ONE], mode).unwrap();
            assert_visits(&spot, &WAITING, &[(5.0, (1.0, 1.0))]);
            assert_eq!(spot.period(&WAITING), Ok(0.0));
        }
    }
}

#[test]
fn no_route_jumps_even_when_its_timing_changes() {
    for seed in 0..300 {
        let mut random = Rng::with_seed(seed);
        let count = random.usize(1..7);
        let mut coordinate = || f64::from(random.i8(-2..3)) * 37.3;
        let points: Vec<_> = (0..count).map(|_| DVec2::new(coordinate(), coordinate())).collect();
        let mode = if random.bool() { Mode::Loop } else { Mode::BackAndForth };
        let route =
            if random.bool() { Route::through } else { Route::along }(&points, mode).unwrap();
        let mut timing = || Timing {
            speed: 20.0 + 200.0 * random.f64(),
            wait_time: f64::from(random.u8(..3)) * 0.3,
            easing: f64::from(random.u8(..3)) / 2.0,
        };
        let (old, new) = (timing(), timing());
        for tick in -200..600 {
            let time = f64::from(tick) / 30.0;
            let at = |timing, time| route.position_at(timing, time).unwrap();
            let stride = at(&old, time).distance(at(&old, time + 1.0 / 30.0));
            assert!(stride <= 1.501 * old.speed / 30.0, "seed {seed}");
            let retimed = route.retime(&old, &new, time).unwrap();
            assert!(at(&new, retimed).abs_diff_eq(at(&old, time), 1e-6), "seed {seed}");
        }
    }
}
