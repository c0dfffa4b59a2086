//! The short path through open air and over level floors changes no result.

use fastrand::Rng;
use surefoot_core::level::Shape;
use surefoot_core::{
    Aabb, Body, Convex, DAffine2, DVec2, FloorAngle, Hull, Level, OneWay, Surface, Zone,
};

use crate::support::{GRAVITY, TICK, pick, polygon, rect, seeds, v};

/// A length that is round, or is not, in double or in single precision.
fn length(rng: &mut Rng, most: f64) -> f64 {
    let any = rng.f64() * most;
    pick(rng, &[any.round(), any.round(), any, f64::from(any as f32), (any * 10.0).round() / 10.0])
}

/// Its top is at y = 0, or a hair from that.
fn piece(rng: &mut Rng, width: f64) -> Convex {
    let hair = pick(rng, &[1e-9, 1e-7, 1e-4, 0.002, 0.01, 0.1]);
    match rng.u8(..12) {
        0 => polygon(&[(0.0, 9.0), (width / 2.0, 0.0), (width, 9.0)]),
        1 => polygon(&[(-5.0, 9.0), (0.0, 0.0), (width, 0.0), (width + 3.0, 7.0)]),
        2 => polygon(&[(0.0, hair), (width / 2.0, 0.0), (width, 0.0), (width, 9.0), (0.0, 9.0)]),
        3 => polygon(&[(-hair, hair), (0.0, 0.0), (width, 0.0), (width, 9.0), (-hair, 9.0)]),
        4 => Convex::new(&[v(0.0, 2.0), v(width, 2.0)], 2.0).unwrap(),
        5 => rect(0.0, pick(rng, &[hair, -hair]), width, 8.0),
        _ => rect(0.0, 0.0, width, pick(rng, &[0.0, hair, 4.0, 16.0])),
    }
}

/// Rows of pieces that meet, overlap or leave gaps, and some ladders.
fn level_round(rng: &mut Rng, origin: DVec2) -> Level {
    let mut level = Level::default();
    for row in 0..4 {
        let (mut x, y) = (-150.0, if row == 0 { 0.0 } else { -length(rng, 50.0) });
        let (is_one_way, mut shapes) = (rng.u8(..4) <= row.min(1) * 2, Vec::new());
        while x < 150.0 {
            let most = pick(rng, &[0.0, 2.0, 30.0, 30.0, 200.0]);
            let width = length(rng, most);
            let outline = rng.bool().then_some(0);
            let one_way =
                (is_one_way ^ (rng.u8(..12) == 0)).then_some(OneWay { outline, ..OneWay::UP });
            let scale = pick(rng, &[DVec2::ONE, DVec2::ONE, v(-1.0, 1.0), v(1.1, 0.7)]);
            let transform = DAffine2::from_translation(v(x, y)) * DAffine2::from_scale(scale);
            shapes.push(Shape { transform, one_way, ..Shape::solid(piece(rng, width)) });
            x += width
                + pick(rng, &[0.0, 0.0, 0.0, -0.5, 0.001, 3.0])
                + f64::from(row) * length(rng, 20.0);
        }
        level
            .add_collider(shapes, Default::default(), 1, DAffine2::from_translation(origin))
            .unwrap();
        let ladder = Shape::solid(rect(length(rng, 200.0) - 100.0, y, 16.0, 40.0));
        level.add_zone(vec![ladder], Zone::LADDER, 1, DAffine2::from_translation(origin)).unwrap();
    }
    level
}

fn body_near(rng: &mut Rng, origin: DVec2) -> Body {
    let most = pick(rng, &[0.0, 2.0, 30.0, 30.0, 30.0]);
    let (size, corner) = (v(length(rng, most), length(rng, most)), length(rng, most / 4.0));
    let radius = pick(rng, &[0.0, 0.0, corner, 100.0]);
    let centered = Hull::new(Aabb::around(DVec2::ZERO, size / 2.0), radius);
    let hull = pick(rng, &[Hull::standing(size, radius), centered]);
    let mut body = Body::new(hull, origin + v(length(rng, 200.0) - 100.0, -length(rng, 60.0)));
    let settings = &mut body.settings;
    settings.assists.one_way_tolerance = pick(rng, &[0.0, 3.0, 3.0, 12.0]);
    settings.floor_angle = FloorAngle::new(pick(rng, &[0.0, 0.8, 0.8, 1.5])).unwrap();
    settings.snap_length = pick(rng, &[0.0, 1.0, 8.0]);
    settings.step_height = pick(rng, &[0.0, 6.0]);
    (settings.constant_speed, settings.stop_on_slope) = (rng.bool(), rng.bool());
    body
}

fn play(seed: u64) {
    let rng = &mut Rng::with_seed(seed);
    let origin = v(rng.f64() - 0.5, rng.f64() - 0.5) * pick(rng, &[0.0, 0.0, 300.0, 1e5, 1.9e7]);
    let origin = pick(rng, &[origin, origin.round(), origin.as_vec2().as_dvec2()]);
    let level = level_round(rng, origin);
    // A one-way shape with no direction holds nothing, but only the full solver knows that.
    let (mut veiled, one_way) = (level.clone(), Some(OneWay { up: DVec2::ZERO, ..OneWay::UP }));
    let veil = Convex::rectangle(Aabb::around(origin, DVec2::splat(1e5)));
    veiled.add(veil, Surface { one_way, ..Surface::SOLID }).unwrap();
    for _ in 0..6 {
        let (mut body, mut speed) = (body_near(rng, origin), 0.0);
        for tick in 0..120 {
            if tick % 15 == 0 {
                speed = (rng.f64() - 0.5) * pick(rng, &[0.0, 1.0, 100.0, 400.0, 900.0]);
            }
            let fall = body.state.velocity.y + GRAVITY * TICK;
            let odd = pick(rng, &[-300.0, -100.0, -0.01, 0.0, 2000.0]);
            body.state.velocity = v(speed, if rng.u8(..25) == 0 { odd } else { fall });
            let [short, full] = [&level, &veiled].map(|level| {
                let mut body = body;
                let mut outcome = level.step(&mut body, TICK);
                outcome.explored = Aabb::EMPTY;
                (body.state, outcome)
            });
            assert_eq!(short, full, "seed {seed}, {:?}", body.hull);
            body.state = short.0;
        }
    }
}

#[test]
fn a_step_is_the_same_by_the_full_solver() {
    seeds().for_each(play);
}
