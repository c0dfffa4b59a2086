//! What must hold on any level in which things move. `SUREFOOT_STEPS` sets how long to look, and
//! `SUREFOOT_FIRST_SEED` where to start.

mod game;
mod judge;
mod outline;
mod seeds;
mod stage;
#[path = "../support/mod.rs"]
mod support;

use game::Game;
use stage::Cast;
use surefoot_core::Action;

const TICKS: u32 = 400;
const USUAL_STEPS: u64 = 200_000;

#[derive(Debug, Default)]
struct Tally {
    steps: u64,
    pushes: u64,
    crushes: u64,
    faults: Vec<String>,
}

impl Tally {
    fn play(&mut self, seed: u64) {
        Cast::ALL.into_iter().for_each(|cast| self.play_level(seed, cast));
    }

    /// Stops at the first fault.
    fn play_level(&mut self, seed: u64, cast: Cast) {
        let mut game = Game::new(seed, cast);
        while game.tick < TICKS {
            game.play();
            for made in &game.log.moves {
                let is_step = made.action == Action::Step;
                let is_shoved = made.after.is_on_wall()
                    && made.outcome.wall.is_some_and(|wall| wall.velocity.dot(wall.normal) > 0.0);
                self.steps += u64::from(is_step);
                self.pushes += u64::from(is_step && is_shoved);
                self.crushes += u64::from(made.outcome.events.crushed.is_some());
            }
            if let Err(fault) = judge::judge(&game) {
                return self
                    .faults
                    .push(format!("seed {seed}, {cast:?}, tick {}: {fault}", game.tick));
            }
        }
    }

    fn assert_no_fault(&self) {
        assert!(
            self.faults.is_empty(),
            "{} levels failed:\n{}",
            self.faults.len(),
            self.faults.join("\n")
        );
    }
}

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |text| text.parse().unwrap())
}

#[test]
fn random_moving_levels_keep_the_rules() {
    let (first, wanted) =
        (setting("SUREFOOT_FIRST_SEED", 0), setting("SUREFOOT_STEPS", USUAL_STEPS));
    let (mut tally, mut seed) = (Tally::default(), first);
    while tally.steps < wanted {
        tally.play(seed);
        seed += 1;
    }
    let Tally { steps, pushes, crushes, .. } = tally;
    println!("seeds {first}..{seed}: {steps} steps, {pushes} pushes, {crushes} crushes");
    tally.assert_no_fault();
    let is_lively = pushes >= steps / 200 && crushes >= steps / 5000;
    assert!(is_lively || wanted < USUAL_STEPS, "the levels are too tame");
}

#[test]
fn levels_that_once_failed_keep_the_rules() {
    let mut tally = Tally::default();
    seeds::ONCE_FAILED.iter().for_each(|&seed| tally.play(seed));
    tally.assert_no_fault();
}
