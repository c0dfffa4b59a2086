use surefoot_core::motor::{Activity, Input, JumpKind, Profile, Side, WallSettings};
use surefoot_core::{Convex, DVec2, Surface};

use crate::{Game, IDLE, JUMP, RATES, RIGHT, assert_near};

fn wall_moves() -> Profile {
    let wall = WallSettings { slide_enabled: true, jump_enabled: true, ..Default::default() };
    Profile { wall, ..Profile::default() }
}

///  o |
///    |
fn against_a_wall(profile: Profile, rate: f64) -> Game {
    let mut game = Game::in_the_air(profile, rate);
    game.add([20.0, -1e4, 60.0, 1e4], Surface::SOLID);
    game.hold(RIGHT, 1.0);
    game
}

#[test]
fn wall_moves_are_off_by_default() {
    let mut game = against_a_wall(Profile::default(), 60.0);
    assert_eq!(game.tick(Input { run: 1.0, ..JUMP }).jump, None);
    assert_eq!((game.motor.activity(), game.velocity().y.round()), (Activity::Fall, 600.0));
}

#[test]
fn steering_into_a_wall_slows_the_fall() {
    let mut game = against_a_wall(wall_moves(), 60.0);
    assert_eq!((game.motor.activity(), game.velocity().y.round()), (Activity::WallSlide, 80.0));
    game.hold(IDLE, 0.5);
    assert_eq!((game.motor.activity(), game.velocity().y.round()), (Activity::Fall, 600.0));
}

#[test]
fn a_slide_speed_of_zero_clings() {
    let mut profile = wall_moves();
    profile.wall.slide_speed = 0.0;
    let mut game = against_a_wall(profile, 60.0);
    let height = game.height();
    game.hold(RIGHT, 1.0);
    assert_eq!((game.motor.activity(), game.height()), (Activity::WallSlide, height));
}

#[test]
fn a_wall_jump_leaves_the_wall_and_peaks_at_its_height() {
    for rate in RATES {
        let mut game = against_a_wall(wall_moves(), rate);
        let (start, input) = (game.height(), Input { run: 1.0, ..JUMP });
        assert_eq!(game.tick(input).jump, Some(JumpKind::Wall));
        game.hold(input, 0.1);
        assert_eq!((game.velocity().x, game.motor.facing()), (-220.0, Side::Left));
        assert_near(game.peak(input) - start, 64.0, 1e-5);
    }
}

#[test]
fn a_wall_jump_needs_no_steering() {
    for rate in RATES {
        let mut game = against_a_wall(wall_moves(), rate);
        game.hold(IDLE, 1.0);
        assert_eq!(game.tick(JUMP).jump, Some(JumpKind::Wall));
    }
}

#[test]
fn a_wall_still_counts_for_the_coyote_window() {
    for (seconds, jump) in [(0.05, Some(JumpKind::Wall)), (0.15, None)] {
        let mut game = against_a_wall(wall_moves(), 60.0);
        game.hold(Input { run: -1.0, ..IDLE }, seconds);
        assert_eq!(game.tick(JUMP).jump, jump);
    }
}

///  o /
///   /
#[test]
fn a_steep_slope_is_no_wall_to_jump_off() {
    let mut game = Game::in_the_air(wall_moves(), 60.0);
    let corners = [(-1000.0, 2020.0), (1000.0, -1980.0), (1000.0, 2020.0)].map(DVec2::from);
    game.level.add(Convex::new(&corners, 0.0).unwrap(), Surface::SOLID).unwrap();
    game.hold(RIGHT, 0.5);
    assert!(game.body.state.is_on_wall());
    assert_eq!(game.tick(JUMP).jump, None);
}
