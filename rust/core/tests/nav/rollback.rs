//! With no budget, an agent does the same from a snapshot whatever its graph holds.

use surefoot_core::motor::Profile;
use surefoot_core::nav::{Agent, Graph};
use surefoot_core::snapshot::Snapshot;

use crate::digest::Digest;
use crate::forgery::forged;
use crate::game::{Game, Stage, at, rect};
use crate::levels::{SIZE, random_game};

/// See `determinism.rs`.
const GOLDEN_HASH: u32 = 0x3e4f_2e13;

fn play(game: &mut Game, tick: u32) {
    let turn = f64::from(tick / 70);
    game.agent.set_target(at((turn * 0.37).fract(), (turn * 0.61).fract()) * SIZE).unwrap();
    game.tick();
}

#[test]
fn a_replay_from_any_tick_is_the_same_with_a_new_graph() {
    for seed in 0..4 {
        let mut game = random_game(seed);
        game.budget = None;
        let mut saved = Vec::new();
        for tick in 0..600 {
            saved.push((game.player, game.agent.to_bytes()));
            play(&mut game, tick);
        }
        assert!(game.path.iter().any(|point| point.distance(game.path[0]) > 100.0));
        for from in [433, 250, 97] {
            game.graph = Graph::new(game.walker.clone()).unwrap();
            (game.player, game.agent) = (saved[from].0, Agent::decode(&saved[from].1).unwrap());
            for (state, tick) in saved.iter().zip(0..).skip(from) {
                assert!((game.player, game.agent.to_bytes()) == *state, "seed {seed}, tick {tick}");
                play(&mut game, tick);
            }
        }
    }
}

#[test]
fn agents_have_the_golden_hash() {
    let mut digest = Digest::default();
    for seed in 0..6 {
        let mut game = random_game(seed);
        game.budget = game.budget.filter(|_| seed % 2 == 0);
        for tick in 0..400 {
            play(&mut game, tick);
            digest.add_state(&game.player.body.state);
        }
    }
    let hash = digest.finish();
    assert_eq!(hash, GOLDEN_HASH, "the hash is {hash:#010x}");
}

#[test]
fn the_stored_snapshot_opens_and_goes_on() {
    let stage = Stage::of(&[rect(-100.0, 0.0, 200.0, 20.0), rect(180.0, -40.0, 200.0, 20.0)]);
    let mut game = Game::new(stage, at(0.0, 0.0), Profile::default());
    // It was saved in the middle of the jump between these two floors.
    let bytes = include_bytes!("../fixtures/v2_agent.bin");
    game.agent = Agent::decode(bytes).unwrap();
    assert_eq!(game.agent.to_bytes(), bytes, "a released section has changed");
    assert_eq!(
        (game.agent.target(), game.agent.will_arrive()),
        (Some(at(300.0, -40.0)), Some(true))
    );
    game.assert_reaches(at(300.0, -40.0), 5.0);
}

#[test]
fn a_damaged_snapshot_is_refused_or_can_be_played() {
    let (mut game, mut rng) = (random_game(1), fastrand::Rng::with_seed(1));
    let mut accepted = 0;
    for tick in 0..1500 {
        play(&mut game, tick);
        let bytes = forged(game.agent.to_bytes(), &mut rng);
        if let Ok(mut agent) = Agent::decode(&bytes) {
            accepted += 1;
            let steering = agent.steer(&mut game.graph.with(&mut game.stage), &game.player, 0.02);
            assert!(steering.map_or(true, |steering| steering.input.run.abs() <= 1.0));
        }
    }
    assert!((100..1500).contains(&accepted));
}
