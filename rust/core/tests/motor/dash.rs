use surefoot_core::Surface;
use surefoot_core::motor::{Activity, DashSettings, Input, JumpKind, Profile};

use crate::{DASH, Game, IDLE, JUMP, RATES, assert_near};

fn dasher() -> Profile {
    Profile { dash: DashSettings { enabled: true, ..Default::default() }, ..Profile::default() }
}

#[test]
fn the_dash_is_off_by_default() {
    assert!(!Game::on_a_floor(Profile::default(), 60.0).tick(DASH).dash);
}

#[test]
fn a_dash_is_level_and_covers_its_distance_at_every_rate() {
    for rate in RATES {
        let mut game = Game::in_the_air(dasher(), rate);
        assert!(game.tick(Input { run: -1.0, ..DASH }).dash);
        let mut end = game.body.state.position;
        let mut time = 0.0;
        while game.motor.activity() == Activity::Dash {
            (end, time) = (game.body.state.position, time + game.delta);
            game.tick(Input { run: 1.0, ..DASH });
        }
        assert_near(end.x, -96.0, 1e-6);
        assert_eq!(end.y, 0.0);
        assert_near(time, 0.16, game.delta);
        assert!(game.velocity().x.abs() <= 200.0);
    }
}

#[test]
fn the_next_dash_waits_for_the_cooldown() {
    let mut game = Game::on_a_floor(dasher(), 60.0);
    game.hold_until(DASH, |game| game.motor.activity() != Activity::Dash);
    let mashing = Input { dash_pressed: true, ..IDLE };
    let wait = game.hold_until(mashing, |game| game.motor.activity() == Activity::Dash);
    assert_near(wait, 0.3, game.delta);
}

#[test]
fn air_dashes_are_counted_and_come_back_on_landing() {
    let mut game = Game::in_the_air(dasher(), 60.0);
    game.add([-1e4, 2000.0, 1e4, 2016.0], Surface::SOLID);
    assert!(game.tick(DASH).dash);
    game.hold(IDLE, 1.0);
    assert!(!game.tick(DASH).dash);
    game.hold_until(IDLE, Game::is_on_floor);
    game.hold(JUMP, 0.1);
    assert!(game.tick(DASH).dash);
}

#[test]
fn a_wall_or_a_jump_ends_a_dash() {
    let mut game = Game::on_a_floor(dasher(), 60.0);
    game.tick(DASH);
    let mut jumper = game.clone();
    assert_eq!(jumper.tick(JUMP).jump, Some(JumpKind::Floor));
    assert_eq!(jumper.motor.activity(), Activity::Jump);
    assert!(jumper.velocity().x <= 200.0);

    game.add([30.0, -100.0, 60.0, 0.0], Surface::SOLID);
    game.hold_until(DASH, |game| game.body.state.is_on_wall());
    assert_eq!(game.motor.activity(), Activity::Idle);
}
