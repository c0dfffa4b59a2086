//! What lets a caller keep one copy of equal shapes and settings changes no result.

mod support;

use std::rc::Rc;

use fastrand::Rng;
use support::playthrough::{Options, Playthrough};
use support::{TICK, v};
use surefoot_core::{Body, Convex, DAffine2, DVec2, Scene, Surface, Tick};

#[test]
fn a_shifted_shape_equals_one_made_there() {
    let rng = &mut Rng::with_seed(7);
    // Eighths of a pixel add up exactly.
    let point = |rng: &mut Rng| v(rng.i16(..).into(), rng.i16(..).into()) / 8.0;
    for _ in 0..2000 {
        let (a, b, by) = (point(rng), point(rng), point(rng));
        let points = match rng.usize(..6) {
            0 => vec![a, v(b.x, a.y), b, v(a.x, b.y)],
            count => (0..count).map(|_| point(rng)).collect(),
        };
        let radius = [0.0, 3.5][rng.usize(..2)];
        let mut shape = Convex::new(&points, radius).unwrap();
        shape.shift(by);
        let shifted: Vec<DVec2> = points.iter().map(|&point| point + by).collect();
        assert_eq!(Some(shape), Convex::new(&shifted, radius));
    }
}

#[test]
fn a_body_with_shared_settings_moves_like_one_with_its_own() {
    for seed in 0..40 {
        let game = Playthrough::new(seed, Options { odd_habits: true, ..Options::default() });
        let scene = || {
            let (mut scene, pose) = (Scene::default(), DAffine2::IDENTITY);
            for part in &game.parts {
                let shape = Convex::new(&part.figure.points, part.figure.radius).unwrap();
                let surface = if part.one_way { Surface::ONE_WAY } else { Surface::SOLID };
                scene.add(&shape, &pose, &pose, &surface);
            }
            scene
        };
        let mut own = game.body;
        let mut sharing =
            Body { settings: Rc::new(own.settings), hull: own.hull, state: own.state };
        let rng = &mut Rng::with_seed(seed);
        for _ in 0..60 {
            own.state.velocity = v(rng.f64() - 0.5, rng.f64() - 0.5) * 2000.0;
            sharing.state.velocity = own.state.velocity;
            own.step(&mut scene(), Tick::new(TICK));
            sharing.step(&mut scene(), Tick::new(TICK));
            assert_eq!(sharing.copied(), own, "seed {seed}");
        }
        assert_ne!(own.state.position, game.body.state.position, "seed {seed}");
    }
}
