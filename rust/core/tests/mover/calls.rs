//! A route's stops, and calls to them.

use fastrand::Rng;
use surefoot_core::DVec2;
use surefoot_core::mover::{Mode, Route, Timing};

use crate::support::{pick, seeds, v};

const RATES: [f64; 3] = [30.0, 60.0, 144.0];
const FLOORS: [DVec2; 3] = [DVec2::ZERO, DVec2::new(0.0, -60.0), DVec2::new(0.0, -180.0)];
const TIMING: Timing = Timing { speed: 60.0, wait_time: 5.0, easing: 0.0 };

/// Returns the time at the end, and how many ticks it took. The lift never jumps.
fn call(route: &Route, timing: &Timing, mut time: f64, stop: usize, rate: f64) -> (f64, f64) {
    for tick in 1..100_000 {
        let before = route.position_at(timing, time).unwrap();
        let (next, has_arrived) = route.approach(timing, time, stop, 1.0 / rate).unwrap();
        let gone = route.position_at(timing, next).unwrap().distance(before);
        assert!(gone <= timing.speed * 1.5 / rate + 1e-3, "it jumped by {gone} at {time}");
        time = next;
        if has_arrived {
            return (time, tick.into());
        }
    }
    panic!("it never arrived");
}

#[test]
fn a_call_takes_the_direct_way_and_waits_nowhere() {
    let seconds = [(Mode::BackAndForth, [3.0, 2.0, 1.0, 1.0]), (Mode::Loop, [3.0, 4.0, 5.0, 1.0])];
    for (rate, (mode, seconds)) in RATES.into_iter().flat_map(|rate| seconds.map(|s| (rate, s))) {
        let (route, mut time) = (Route::through(&FLOORS, mode).unwrap(), 0.0);
        for (stop, seconds) in [2, 1, 0, 1].into_iter().zip(seconds) {
            let ticks;
            (time, ticks) = call(&route, &TIMING, time, stop, rate);
            assert_eq!(ticks, seconds * rate, "{mode:?} to {stop}");
            assert_eq!(route.position_at(&TIMING, time), Ok(FLOORS[stop]));
            assert_eq!(call(&route, &TIMING, time, stop, rate).1, 1.0, "a call to where it is");
        }
    }
}

#[test]
fn any_call_from_any_time_ends_at_its_stop() {
    for seed in seeds() {
        let rng = &mut Rng::with_seed(seed);
        let corners = [DVec2::ZERO, v(30.0, 0.0), v(30.0, -47.3), v(-11.0, 8.0)];
        let points: Vec<_> = (0..rng.u8(1..6)).map(|_| pick(rng, &corners)).collect();
        let mode = pick(rng, &[Mode::BackAndForth, Mode::Loop]);
        let route = Route::through(&points, mode).unwrap();
        let timing = Timing { speed: 77.0, wait_time: pick(rng, &[0.0, 0.7]), easing: rng.f64() };
        let mut time = 40.0 * rng.f64() - 20.0;
        for _ in 0..4 {
            let stop = rng.u64(..points.len() as u64) as usize;
            time = call(&route, &timing, time, stop, pick(rng, &RATES)).0;
            let error = route.position_at(&timing, time).unwrap().distance(points[stop]);
            assert!(error <= 1e-9, "seed {seed}: {error} px off");
        }
        assert!(route.approach(&timing, time, points.len(), 0.1).is_err());
    }
}

#[test]
fn a_running_lift_arrives_at_each_stop_once() {
    let cases = [
        (
            Route::through(&FLOORS, Mode::BackAndForth),
            vec![(1, 1), (8, 2), (15, 1), (21, 0), (27, 1)],
        ),
        (Route::through(&FLOORS, Mode::Loop), vec![(1, 1), (8, 2), (16, 0), (22, 1), (29, 2)]),
        (Route::along(&FLOORS, Mode::BackAndForth), vec![(3, 1), (11, 0), (19, 1), (27, 0)]),
        (Route::through(&FLOORS[..1], Mode::Loop), vec![]),
    ];
    for (route, want) in cases {
        let (route, mut time, mut got) = (route.unwrap(), 0.0, Vec::new());
        for tick in 1..=30 * 60 {
            let before = time;
            time += 1.0 / 60.0;
            got.extend(route.arrivals(&TIMING, before, time).unwrap().map(|stop| (tick, stop)));
        }
        assert_eq!(got, want.iter().map(|&(second, stop)| (second * 60, stop)).collect::<Vec<_>>());
    }
}
