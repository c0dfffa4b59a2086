//! The two promises, on random levels. `SUREFOOT_SEEDS=150` plays more of them.

use std::collections::BTreeMap;

use fastrand::Rng;
use surefoot_core::DVec2;
use surefoot_core::motor::Input;
use surefoot_core::nav::Event;

use crate::game::{Game, at};
use crate::levels::{SIZE, between, random_game};

fn seeds() -> std::ops::Range<u64> {
    let number = |name, usual| std::env::var(name).map_or(usual, |text| text.parse().unwrap());
    let first = number("SUREFOOT_FIRST_SEED", 0);
    first..first + number("SUREFOOT_SEEDS", 10)
}

#[test]
fn the_agent_reaches_every_target_that_is_called_reachable() {
    let (mut targets, mut missed) = (0, Vec::new());
    for seed in seeds() {
        let (mut game, rng) = (random_game(seed), &mut Rng::with_seed(seed));
        for _ in 0..12 {
            let (from, target) = (game.position(), at(rng.f64(), rng.f64()) * SIZE);
            if !game.can_reach(target) {
                continue;
            }
            targets += 1;
            let (event, end) = (game.go(target, 90.0), game.position());
            let is_below = (end.x - target.x).abs() < 20.0 && end.y > target.y - 24.0;
            if event != Some(Event::Reached) || !is_below {
                missed.push(format!("seed {seed}: {from} to {target} ends {event:?} at {end}"));
            }
            (0..rng.u32(5..20)).for_each(|_| game.tick());
        }
    }
    println!("{} of {targets} targets reached", targets - missed.len());
    assert!(missed.is_empty(), "{missed:#?}");
    assert!(targets > 5 * seeds().count());
}

/// One place on each floor that random buttons land on. A floor is a height and 64 px of length.
fn landings(game: &mut Game, rng: &mut Rng) -> Vec<DVec2> {
    let (start, mut found, mut input) = (game.player, BTreeMap::new(), Input::default());
    let delta = game.walker.delta;
    for _ in 0..10 {
        game.player = start;
        for _ in 0..(120.0 / delta) as usize {
            let mut changes = |seconds: f64| rng.f64() < delta / seconds;
            input.jump_held ^= changes(if input.jump_held { 0.35 } else { 0.12 });
            (input.dash_held, input.up_held) = (changes(1.0), input.up_held ^ changes(0.5));
            input.down_held = changes(0.3) && !input.down_held;
            if changes(0.4) {
                input.run = between(rng, -1.5, 1.5).round();
            }
            let was_on_floor = game.player.body.state.is_on_floor();
            game.play(&input);
            if game.player.body.state.is_on_floor() && !was_on_floor {
                let floor = (game.position() / at(64.0, 8.0)).floor().as_ivec2().to_array();
                found.entry(floor).or_insert(game.position());
            }
        }
    }
    game.player = start;
    found.into_values().collect()
}

#[test]
fn nearly_every_floor_that_random_play_lands_on_is_called_reachable() {
    let (mut floors, mut known) = (0, 0);
    for seed in seeds() {
        let mut game = random_game(seed);
        let mut places = landings(&mut game, &mut Rng::with_seed(seed));
        floors += places.len();
        known += places.len();
        places.retain(|&place| !game.can_reach(place));
        known -= places.len();
        if !places.is_empty() {
            println!(
                "seed {seed}: {} not known, {:.1?}",
                places.len(),
                &places[..places.len().min(4)]
            );
        }
    }
    println!("{known} of {floors} floors called reachable");
    assert!(floors > 20 * seeds().count() && known * 100 >= floors * 98);
}
