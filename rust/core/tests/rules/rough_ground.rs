//! On ground that is nowhere steeper than the floor angle, a run never hops and never catches.

use fastrand::Rng;
use surefoot_core::{Body, Convex, DAffine2, DVec2, Hull, Level, Surface};

use crate::support::judge::Figure;
use crate::support::{TICK, hulls, pick, polygon, seeds, tick, v};
use crate::{FLOOR, level_of, standing};

const SURFACES: [Surface; 2] = [Surface::SOLID, Surface::ONE_WAY];

/// These step over a lip in a dip, or over two lips in one stride.
const LIP_SEEDS: [u64; 12] = [22, 42, 55, 78, 138, 309, 543, 576, 1603, 2416, 2470, 2812];

/// The two ends of a shape's top.
type Top = [DVec2; 2];

fn tops_through(points: &[DVec2]) -> Vec<Top> {
    points.windows(2).map(|ends| [ends[0], ends[1]]).collect()
}

//   _/\_    /\__      Each stretch is a shape of its own, from 2 to 40 px long.
//  /    \/\/    \_
fn random_tops(rng: &mut Rng) -> Vec<Top> {
    let mut points = vec![v(-40.0, 0.0), v(20.0, 0.0)];
    while let Some(&last) = points.last().filter(|last| last.x < 600.0) {
        let width = if rng.bool() { rng.u8(2..8) } else { rng.u8(8..40) };
        let slope = [-1.0, 0.0, 1.0, 2.0 * rng.f64() - 1.0];
        let slope = pick(rng, &slope);
        points.push(last + v(1.0, slope) * f64::from(width));
    }
    tops_through(&points)
}

//      _|¯\         A stretch may start a little above the end of the one before.
//  ¯\_|    \|¯
fn with_lips(mut tops: Vec<Top>, rng: &mut Rng) -> Vec<Top> {
    let mut raised = 0.0;
    for top in &mut tops[1..] {
        raised += pick(rng, &[0.0, 0.0, 2.5]);
        *top = top.map(|end| end - v(0.0, raised));
    }
    tops
}

/// Runs from the origin to near the end of ground that moves at `drift`.
fn assert_followed(tops: &[Top], surface: Surface, drift: DVec2, hull: Hull, speed: f64) {
    let mut level = Level::default();
    let add = |&[left, right]: &Top| {
        let corners = [left, right, right + v(0.0, 30.0), left + v(0.0, 30.0)];
        level
            .add_platform(Convex::new(&corners, 0.0).unwrap(), surface, DAffine2::IDENTITY)
            .unwrap()
    };
    let shapes: Vec<_> = tops.iter().map(add).collect();
    let mut body = Body::new(hull, DVec2::ZERO);
    tick(&mut level, &mut body, 0.0);
    for count in 1..(tops[tops.len() - 1][1].x / speed / TICK) as u32 {
        let shift = drift * TICK * f64::from(count);
        for &id in &shapes {
            level.move_platform(id, DAffine2::from_translation(shift)).unwrap();
        }
        let from = body.state.position - shift + drift * TICK;
        tick(&mut level, &mut body, speed);
        let (state, to) = (&body.state, body.state.position - shift);
        let near =
            tops.iter().filter(|[left, right]| right.x > from.x - 8.0 && left.x < to.x + 8.0);
        let touches = |top: &Top| {
            let top = Figure { points: top.to_vec(), radius: 0.0 };
            top.distance(&Figure::of_body(&hull, to)).abs() < 0.01
        };
        assert!(
            state.is_on_floor() && !state.is_on_wall() && near.clone().any(touches),
            "{hull:?} at {speed} px/s stumbled between {from} and {to} on {:?}",
            near.collect::<Vec<_>>()
        );
    }
}

#[test]
fn random_ground_is_followed_while_it_rests_sinks_or_rises() {
    for seed in seeds() {
        let rng = &mut Rng::with_seed(seed);
        let (hull, speed) = (hulls()[rng.usize(..3)], 60.0 + 1500.0 * rng.f64());
        let drift = [DVec2::ZERO, v(-50.0, 400.0), v(130.0, -300.0)][rng.usize(..3)];
        let tops = random_tops(rng);
        for surface in SURFACES {
            assert_followed(&tops, surface, drift, hull, speed);
        }
    }
}

//     /\__/       A round body crosses the crest and the dip in one stride.
//  B_/
#[test]
fn a_round_body_stays_down_over_a_crest_before_a_dip() {
    let points = [(-40, 0), (40, 0), (46, -6), (48, -4), (53, -4), (153, -104)];
    let tops = tops_through(&points.map(|(x, y)| v(x.into(), y.into())));
    for speed in (600..1100).map(f64::from) {
        for surface in SURFACES {
            assert_followed(&tops, surface, DVec2::ZERO, hulls()[1], speed);
        }
    }
}

//       ______    The ramp is shorter than a stride, and its tip is a little off the floor.
//  B___/
#[test]
fn a_short_ramp_with_a_raised_tip_is_climbed() {
    for lip in [0.003, 1.0, 2.5] {
        let (foot, crest) = (v(40.0, 0.0), v(43.0, -3.0 - lip));
        let tops = [[-foot, foot], [foot - v(0.0, lip), crest], [crest, crest + v(100.0, 0.0)]];
        for speed in (60..1500).step_by(7).map(f64::from) {
            for surface in SURFACES {
                assert_followed(&tops, surface, DVec2::ZERO, hulls()[0], speed);
            }
        }
    }
}

//      ________
//  B   \______/   The top is beyond the tolerance, and a bevel does not make it a ramp.
// ###############
#[test]
fn a_round_body_passes_a_bevelled_one_way_that_is_too_high() {
    for (width, top) in [(14.0, -3.5), (32.0, -5.0), (64.0, -4.5)] {
        for speed in (100..500).step_by(20).map(f64::from) {
            let mut level = level_of(&[FLOOR], &[]);
            let outline = [(50.0, top), (250.0, top), (240.0, 5.0), (50.0, 5.0)];
            level.add(polygon(&outline), Surface::ONE_WAY).unwrap();
            let hull = Hull::standing(v(width, 2.0 * width), width / 2.0);
            let mut body = Body::new(hull, DVec2::ZERO);
            while body.state.position.x < 150.0 {
                tick(&mut level, &mut body, speed);
                assert_eq!(body.state.position.y, 0.0, "{width} px wide at {speed} px/s");
            }
        }
    }
}

//  B  ---------   Just beyond the tolerance
// ######
//       #######
#[test]
fn a_one_way_that_does_not_hold_is_no_ramp_down_a_step() {
    let solids = [[-40.0, 0.0, 80.0, 16.0], [40.0, 5.0, 300.0, 16.0]];
    let mut level = level_of(&solids, &[[20.0, -3.4, 300.0, 2.0]]);
    let mut body = standing(&mut level, 0.0, 0.0);
    assert!((0..20).any(|_| tick(&mut level, &mut body, 300.0).events.floor_exited));
}

#[test]
fn random_ground_with_lips_is_followed() {
    for seed in seeds().chain(LIP_SEEDS) {
        let rng = &mut Rng::with_seed(seed);
        let hull = pick(rng, &hulls());
        let speed = if rng.bool() { 60.0 + 1500.0 * rng.f64() } else { 20.0 + 300.0 * rng.f64() };
        let tops = with_lips(random_tops(rng), rng);
        for surface in SURFACES {
            assert_followed(&tops, surface, DVec2::ZERO, hull, speed);
        }
    }
}

//  B___      ___     The sides are lips, and the bottom is level, a V, or too deep to reach.
//      |\  /|
//        \/
#[test]
fn a_round_body_keeps_the_floor_across_a_notch_of_its_own_width() {
    let widths = [6.0, 9.0, 10.0, 11.0, 11.5, 11.9, 12.0];
    for (width, lip) in widths.into_iter().flat_map(|width| [0.5, 1.5, 2.5].map(|l| (width, l))) {
        let [near, far] = [v(40.0, 0.0), v(40.0 + width, 0.0)];
        let (sunk, middle) = (v(0.0, lip), v(40.0 + width / 2.0, lip + width / 2.0));
        let bottoms = [
            vec![[near + sunk, far + sunk]],
            vec![[near + sunk, middle], [middle, far + sunk]],
            vec![],
        ];
        // The body fits a shaft of exactly its own width.
        for bottom in bottoms.iter().filter(|bottom| width < 12.0 || !bottom.is_empty()) {
            let tops = [&[[-near, near]], &bottom[..], &[[far, far + near]]].concat();
            for speed in (20..900).step_by(23).map(f64::from) {
                assert_followed(&tops, Surface::SOLID, DVec2::ZERO, hulls()[1], speed);
            }
        }
    }
}
