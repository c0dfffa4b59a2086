//! Same input, same bits: in any build, on any processor, in any order, and after a restore.

mod support;

use support::arena::Arena;
use support::digest::Digest;
use support::playthrough::{Options, Playthrough, Up};
use support::world_arena::WorldArena;
use surefoot_core::State;
use surefoot_core::snapshot::Snapshot;
#[cfg(not(target_family = "wasm"))]
use {
    support::{GRAVITY, TICK, v},
    surefoot_core::{Body, Level, Scene},
};

const OPTIONS: Options = Options::EVERYTHING;

/// These change whenever a rule gives another result, however slightly. Peers on the two sides of
/// such a change drift apart, so it belongs in the changelog.
const RANDOM_LEVELS_HASH: u32 = 0x22d1_d744;
const WORLD_HASH: u32 = 0x7ba9_2d57;
const ARENA_HASH: u32 = 0x7366_bd55;

fn every_kind() -> impl Iterator<Item = Options> + Clone {
    OPTIONS.for_all_bodies().into_iter().chain([Options { up: Up::Radial, ..OPTIONS }])
}

fn history(seed: u64, options: Options, ticks: u32) -> Vec<Vec<u8>> {
    let mut game = Playthrough::new(seed, options);
    let play = |_| {
        game.play();
        game.body.state.to_bytes()
    };
    (0..ticks).map(play).collect()
}

#[test]
fn random_levels_have_the_golden_hash() {
    let mut digest = Digest::default();
    for seed in 0..100 {
        let mut game = Playthrough::new(seed, OPTIONS);
        for _ in 0..1000 {
            digest.add_outcome(&game.play().0);
            digest.add_state(&game.body.state);
        }
    }
    let hash = digest.finish();
    assert_eq!(hash, RANDOM_LEVELS_HASH, "the hash is {hash:#010x}");
}

#[test]
fn the_arena_has_the_golden_hash() {
    let mut digest = Digest::default();
    for seed in 0..20 {
        let mut arena = Arena::new(seed);
        for _ in 0..900 {
            arena.play().iter().for_each(|outcome| digest.add_outcome(outcome));
            arena.bodies.iter().for_each(|body| digest.add_state(&body.state));
        }
    }
    let hash = digest.finish();
    assert_eq!(hash, ARENA_HASH, "the hash is {hash:#010x}");
}

#[test]
fn a_world_has_the_golden_hash_whatever_its_ids_are() {
    for reversed in [false, true] {
        let mut digest = Digest::default();
        for seed in 0..20 {
            let mut arena = WorldArena::new(seed, reversed);
            for _ in 0..900 {
                arena.play();
                arena.states().iter().for_each(|state| digest.add_state(state));
            }
        }
        let hash = digest.finish();
        assert_eq!(hash, WORLD_HASH, "the hash is {hash:#010x}");
    }
}

#[cfg(not(target_family = "wasm"))]
fn step_all(level: &Level, bodies: &mut [Body], scene: &mut Scene) {
    for body in bodies {
        let state = &mut body.state;
        let run = if state.is_on_wall() { state.wall_normal().x * 200.0 } else { state.velocity.x };
        let fall = if state.is_on_floor() { -400.0 } else { state.velocity.y + GRAVITY * TICK };
        state.velocity = v(run, fall);
        assert_eq!(level.step_in(body, TICK, u32::MAX, scene).error, None);
    }
}

#[test]
#[cfg(not(target_family = "wasm"))]
fn bodies_on_several_threads_have_the_hash_of_one() {
    let hash_with = |threads: usize| {
        let (mut game, mut digest) = (Playthrough::new(3, OPTIONS), Digest::default());
        let start =
            |index: u8| Body::new(game.body.hull, v(f64::from(index) * 4.0 - 120.0, -100.0));
        let mut bodies: Vec<Body> = (0..60).map(start).collect();
        bodies.iter_mut().for_each(|body| body.state.velocity.x = 150.0);
        let mut scenes = vec![Scene::default(); threads];
        for _ in 0..200 {
            game.move_platforms_on();
            let level = &game.level;
            std::thread::scope(|scope| {
                for (share, scene) in bodies.chunks_mut(60 / threads).zip(&mut scenes) {
                    scope.spawn(|| step_all(level, share, scene));
                }
            });
            game.level.end_tick();
            bodies.iter().for_each(|body| digest.add_state(&body.state));
        }
        digest.finish()
    };
    assert_eq!([2, 5].map(hash_with), [hash_with(1); 2]);
}

#[test]
fn the_order_of_shapes_changes_nothing() {
    for (seed, options) in (0..300).zip(every_kind().cycle()) {
        let [forward, backward] =
            [false, true].map(|reversed| history(seed, Options { reversed, ..options }, 400));
        let differs = forward.iter().zip(&backward).position(|(a, b)| a != b);
        assert_eq!(differs, None, "seed {seed}");
    }
}

#[test]
fn a_replay_from_any_snapshot_is_identical() {
    for (seed, options) in (0..40).zip(OPTIONS.for_all_bodies().into_iter().cycle()) {
        let history = history(seed, options, 300);
        let mut game = Playthrough::new(seed, options);
        for start in (0..history.len()).step_by(13).rev() {
            game.rewind_to(start as u32 + 1);
            game.body.state = State::decode(&history[start]).unwrap();
            for expected in history[start + 1..].iter().take(60) {
                game.play();
                assert_eq!(&game.body.state.to_bytes(), expected, "seed {seed}, from {start}");
            }
        }
    }
}
