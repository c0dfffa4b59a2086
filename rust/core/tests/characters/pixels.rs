//! Nodes that stay on whole pixels.

use fastrand::Rng;
use surefoot_core::snapshot::Snapshot;
use surefoot_core::world::{Character, Host, NodePosition};
use surefoot_core::{
    Action, ColliderId, DAffine2, DVec2, State, Surface, Tick, Vec2, round_platform,
};

use crate::stage::{RATES, Stage, TURNS, assert_near};
use crate::support::{hulls, pick, polygon, rect, seeds, v};

fn snapping(stage: &mut Stage, x: f64, y: f64) -> ColliderId {
    let id = stage.character(hulls()[0], v(x, y));
    stage.body(id).settings.whole_pixels = true;
    stage.run(id, 0.0);
    id
}

fn node(stage: &Stage, id: ColliderId) -> DVec2 {
    stage.world.character(id).unwrap().position_to_write().unwrap().as_dvec2()
}

#[test]
fn the_node_is_whole_and_the_body_moves_as_any_other() {
    for seed in seeds() {
        let rng = &mut Rng::with_seed(seed);
        let (mut plain, floor) = Stage::flat(pick(rng, &RATES), pick(rng, &TURNS));
        plain.solid(polygon(&[(20.0, 0.0), (90.3, -31.7), (90.3, 0.0)]));
        let id = plain.character(pick(rng, &hulls()), v(rng.f64(), -3.0));
        let mut whole = plain.clone();
        whole.body(id).settings.whole_pixels = true;
        let lift = v(rng.f64() - 0.5, 0.0);
        for tick in 0..100 {
            let (speed, jumps) = (rng.f64() * 300.0 - 80.0, rng.u8(..30) == 0);
            for stage in [&mut plain, &mut whole] {
                stage.shift(floor, lift * f64::from(tick));
                _ = if jumps { stage.go(id, v(speed, -250.0)) } else { stage.run(id, speed) };
            }
            let (exact, node) = (plain.state(id).position, node(&whole, id));
            assert_eq!((whole.state(id).position, node), (exact, node.round()), "seed {seed}");
            assert!((node - exact).abs().max_element() < 1.001, "seed {seed}: {node}, {exact}");

            let mut restored = whole.world.character(id).unwrap().clone();
            restored.restore(State::decode(&whole.state(id).to_bytes()).unwrap());
            assert_eq!(restored.position_to_write(), Some(node.as_vec2()), "seed {seed}");
        }
    }
}

#[test]
fn a_stack_never_shifts_on_its_platform() {
    for seed in seeds() {
        let rng = &mut Rng::with_seed(seed);
        let (mut stage, floor) = Stage::flat(pick(rng, &RATES), 0.0);
        let lower = snapping(&mut stage, pick(rng, &[0.0, 0.5, 0.3, 0.71]), 0.0);
        let upper = snapping(&mut stage, 3.0 * rng.f64(), -24.0);
        let offsets = [lower, upper].map(|id| node(&stage, id));
        assert_eq!(offsets.map(|offset| offset.y), [0.0, -24.0]);
        let mut at = DVec2::ZERO;
        for _ in 0..100 {
            at = (at + v(rng.f64(), rng.f64()) * 2.0 - 1.0).as_vec2().as_dvec2();
            stage.shift(floor, at);
            stage.carry();
            if rng.bool() {
                _ = (stage.run(upper, 0.0), stage.run(lower, 0.0));
            }
            let now = [lower, upper].map(|id| node(&stage, id) - round_platform(at));
            assert_eq!(now, offsets, "seed {seed}");
        }
    }
}

#[test]
fn whole_surfaces_leave_no_gap_wherever_their_origin_is() {
    for origin in [0.0, 0.5, -0.5, 0.25, 7.5, 0.7] {
        let mut stage = Stage::new(60.0, 0.0);
        let (floor, pose) = (
            rect(-99.0 - origin, -origin, 200.0, 9.0),
            DAffine2::from_translation(DVec2::splat(origin)),
        );
        stage.world.level.add_platform(floor, Surface::SOLID, pose).unwrap();
        stage.solid(rect(20.0, -50.0, 10.0, 50.0));
        let id = snapping(&mut stage, 0.3, 0.0);
        (0..30).for_each(|_| _ = stage.run(id, 77.0));
        assert_eq!(node(&stage, id), v(14.0, 0.0), "origin {origin}");
    }
}

#[test]
fn a_nudge_keeps_the_remainder_and_a_teleport_does_not() {
    for (change, want) in [(1.0, 1.25), (0.5, 0.75), (100.0, 100.0)] {
        let mut stage = Stage::flat(60.0, 0.0).0;
        let id = snapping(&mut stage, 0.25, 0.0);
        let at = |x| NodePosition { global: Vec2::new(x, 0.0), local: Vec2::new(x, 0.0) };
        let character: &mut Character = stage.world.character_mut(id).unwrap();
        character.confirm_written(at(0.0));
        character.see_node(at(change));
        stage.run(id, 0.0);
        assert_eq!(stage.feet(id), v(want, 0.0));
    }
}

#[test]
fn the_pixels_are_the_parents() {
    let mut stage = Stage::flat(60.0, 0.0).0;
    let id = snapping(&mut stage, 7.0, 0.0);
    let parent = DAffine2::from_scale_angle_translation(v(4.0, 4.0), 0.0, v(0.5, 0.0));
    stage.world.character_mut(id).unwrap().set_pixel_grid(parent);
    stage.run(id, 0.0);
    assert_eq!(node(&stage, id), v(8.5, 0.0));
}

#[test]
fn a_platform_on_whole_pixels_gives_its_true_velocity() {
    struct Rounder(DVec2);
    impl Host for Rounder {
        fn rounds_platforms(&self) -> bool {
            true
        }
        fn rounded_off(&self, _: ColliderId, _: ColliderId) -> DVec2 {
            self.0
        }
    }
    for rate in RATES {
        let (mut stage, floor) = Stage::flat(rate, 0.0);
        let ids = [stage.standing(0.0, 0.0), stage.standing(0.0, -24.0)];
        let (velocity, mut remainder) = (v(13.0, -22.0), DVec2::ZERO);
        for tick in 1..40 {
            let exact = velocity * f64::from(tick) / rate;
            let before = std::mem::replace(&mut remainder, exact - round_platform(exact));
            stage.shift(floor, round_platform(exact));
            stage.carry();
            for id in ids {
                let (host, tick) = (&mut Rounder(remainder - before), Tick::new(stage.delta));
                stage.world.act(host, id, Action::Step, tick);
                let error = stage.state(id).platform_velocity().distance(velocity);
                assert_near(error, 0.0, 1e-6, "the velocity's error");
            }
        }
    }
}
