use surefoot_core::motor::{Activity, Input, Profile, Side};
use surefoot_core::{DVec2, Direction};

use crate::{Game, IDLE, RATES, RIGHT, assert_near};

const SLOW: fn() -> Profile = || Profile {
    ground_speed_up_time: 0.3,
    ground_stop_time: 0.2,
    air_speed_up_time: 0.5,
    air_stop_time: 0.7,
    ..Profile::default()
};

#[test]
fn speeding_up_and_stopping_take_their_times() {
    for rate in RATES {
        let games = [
            (Game::on_a_floor(SLOW(), rate), 0.3, 0.2),
            (Game::in_the_air(SLOW(), rate), 0.5, 0.7),
        ];
        for (mut game, speed_up, stop) in games {
            let tick = game.delta * 1.001;
            assert_near(game.hold_until(RIGHT, |game| game.velocity().x == 200.0), speed_up, tick);
            assert_near(game.hold_until(IDLE, |game| game.velocity().x == 0.0), stop, tick);
        }
    }
}

#[test]
fn times_of_zero_are_instant() {
    let profile = Profile { ground_speed_up_time: 0.0, ground_stop_time: 0.0, ..SLOW() };
    let mut game = Game::on_a_floor(profile, 60.0);
    game.tick(RIGHT);
    assert_eq!((game.velocity().x, game.motor.activity()), (200.0, Activity::Run));
    game.tick(IDLE);
    assert_eq!((game.velocity().x, game.motor.activity()), (0.0, Activity::Idle));
}

#[test]
fn steering_scales_the_speed_and_turns_the_character() {
    for (run, speed, facing) in [(0.5, 100.0, Side::Right), (-7.0, -200.0, Side::Left)] {
        let mut game = Game::on_a_floor(SLOW(), 60.0);
        game.hold(Input { run, ..IDLE }, 1.0);
        assert_eq!(game.velocity().x, speed);
        game.hold(IDLE, 1.0);
        assert_eq!(game.motor.facing(), facing);
    }
}

#[test]
fn a_run_speed_of_zero_stops_a_running_character() {
    let mut game = Game::on_a_floor(SLOW(), 60.0);
    game.hold(RIGHT, 1.0);
    game.profile.run_speed = 0.0;
    game.tick(RIGHT);
    assert_eq!(game.velocity().x, 0.0);
}

#[test]
fn right_is_still_right_upside_down() {
    let mut game = Game::in_the_air(SLOW(), 60.0);
    game.body.settings.up = Direction::Down;
    game.hold(RIGHT, 0.5);
    assert!(game.x() > 0.0 && game.body.state.position.y < 0.0);
}

#[test]
fn a_control_lock_keeps_the_speed_of_a_blow() {
    for rate in RATES {
        let mut game = Game::on_a_floor(SLOW(), rate);
        assert!(game.launch(DVec2::new(-300.0, 0.0), 0.5));
        game.hold(RIGHT, 0.5);
        assert_near(game.x(), -150.0, 1e-6);
        game.tick(RIGHT);
        assert!(game.velocity().x > -300.0);
    }
}

#[test]
fn bad_numbers_change_nothing() {
    let mut game = Game::on_a_floor(SLOW(), 60.0);
    let (motor, body) = (game.motor, game.body);
    assert!(!game.launch(DVec2::NAN, 0.0));
    assert!(!game.launch(DVec2::ONE, -1.0));
    for (profile, delta) in [
        (Profile { time_to_apex: 0.0, ..SLOW() }, 0.1),
        (Profile { run_speed: f64::NAN, ..SLOW() }, 0.1),
        (SLOW(), f64::NAN),
        (SLOW(), 0.0),
    ] {
        game.motor.steer(&profile, &RIGHT, &body.settings, &mut game.body.state, delta);
    }
    assert_eq!((game.motor, game.body), (motor, body));
    let mut profile = SLOW();
    profile.dash.time = -1.0;
    assert_eq!(profile.check().unwrap_err().name, "dash_time");
}
