//! Waiting for platforms, and riding them.

use surefoot_core::DVec2;
use surefoot_core::motor::Profile;
use surefoot_core::mover::Timing;

use crate::game::{Game, Stage, at, rect};

const STEADY: Timing = Timing { speed: 90.0, wait_time: 0.0, easing: 0.0 };
const GENTLE: Timing = Timing { speed: 140.0, wait_time: 0.7, easing: 1.0 };

/// There and back, starting at several moments of the platforms' trips.
#[track_caller]
fn assert_rides(stage: &Stage, target: DVec2, seconds: f64) {
    for start in [0.0, 1.3, 4.1, 7.7] {
        let mut game = Game::new(stage.clone(), DVec2::ZERO, Profile::default());
        game.stage.set_time(start);
        game.stage.level.end_tick();
        assert!(game.can_reach(target));
        game.assert_reaches(target, seconds);
        game.assert_reaches(DVec2::ZERO, seconds);
    }
}

#[test]
fn it_takes_a_ferry() {
    for (is_one_way, timing) in [(true, STEADY), (false, GENTLE)] {
        let mut stage = Stage::of(&[rect(-100.0, 0.0, 200.0, 20.0), rect(700.0, 0.0, 200.0, 20.0)]);
        stage.mover(rect(130.0, 0.0, 70.0, 12.0), is_one_way, at(470.0, 0.0), timing);
        assert_rides(&stage, at(800.0, 0.0), 20.0);
    }
}

#[test]
fn it_takes_a_lift() {
    for (is_one_way, timing) in [(false, STEADY), (true, GENTLE)] {
        let mut stage =
            Stage::of(&[rect(-100.0, 0.0, 200.0, 20.0), rect(200.0, -400.0, 200.0, 20.0)]);
        stage.mover(rect(110.0, 0.0, 80.0, 12.0), is_one_way, at(0.0, -400.0), timing);
        assert_rides(&stage, at(300.0, -400.0), 20.0);
    }
}

#[test]
fn it_changes_from_one_ferry_to_another() {
    for speed in [90.0, 70.0] {
        let mut stage =
            Stage::of(&[rect(-100.0, 0.0, 200.0, 20.0), rect(1000.0, 0.0, 200.0, 20.0)]);
        stage.mover(rect(130.0, 0.0, 70.0, 12.0), true, at(330.0, 0.0), STEADY);
        stage.mover(
            rect(900.0, 0.0, 70.0, 12.0),
            true,
            at(-330.0, 0.0),
            Timing { speed, ..STEADY },
        );
        assert_rides(&stage, at(1100.0, 0.0), 70.0);
    }
}

#[test]
fn it_times_its_walk_under_a_crusher() {
    let mut stage =
        Stage::of(&[rect(-100.0, 0.0, 700.0, 20.0), rect(-300.0, -900.0, 1100.0, 800.0)]);
    stage.mover(rect(200.0, -180.0, 90.0, 80.0), false, at(0.0, 100.0), GENTLE);
    for start in 0..10 {
        let mut game = Game::new(stage.clone(), DVec2::ZERO, Profile::default());
        game.stage.set_time(f64::from(start) * 0.3);
        game.agent.set_target(at(500.0, 0.0)).unwrap();
        for _ in 0..500 {
            game.tick();
            assert!(!game.player.body.state.is_crushed(), "at {}", game.position());
        }
        assert!(game.agent.has_reached());
    }
}
