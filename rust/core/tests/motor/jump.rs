use surefoot_core::motor::{Activity, Input, JumpKind, Profile};
use surefoot_core::{DVec2, Direction, Surface};

use crate::{Game, IDLE, JUMP, RATES, RIGHT, assert_near};

#[test]
fn a_held_jump_peaks_at_its_height_and_time_at_every_rate() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..200 {
        let (jump_height, time_to_apex) = (8.0 + random.f64() * 600.0, 0.1 + random.f64());
        for rate in RATES {
            let profile = Profile { jump_height, time_to_apex, ..Profile::default() };
            let mut game = Game::on_a_floor(profile, rate);
            let time = game.hold_until(JUMP, |game| game.height() > jump_height - 1e-5);
            assert_near(time, time_to_apex, game.delta);
            assert_near(game.peak(JUMP), jump_height, 1e-5);
        }
    }
}

#[test]
fn a_tap_peaks_at_the_lowest_height() {
    for rate in RATES {
        for press in [JUMP, Input { jump_pressed: true, ..IDLE }] {
            let mut game = Game::on_a_floor(Profile::default(), rate);
            game.tick(press);
            assert_near(game.peak(IDLE), game.profile.min_jump_height, 1e-5);
        }
    }
}

#[test]
fn a_longer_press_never_jumps_lower() {
    let peaks = (1..30).map(|ticks| {
        let mut game = Game::on_a_floor(Profile::default(), 60.0);
        game.hold(JUMP, f64::from(ticks.min(23)) / 60.0);
        game.peak(IDLE)
    });
    let peaks: Vec<_> = peaks.collect();
    assert!(peaks.is_sorted_by(|a, b| *a <= b + 1e-6), "{peaks:?}");
    assert!(peaks.iter().any(|peak| (40.0..60.0).contains(peak)));
}

#[test]
fn a_lowest_jump_above_the_full_one_turns_the_cut_off() {
    let mut game = Game::on_a_floor(Profile { min_jump_height: 500.0, ..Profile::default() }, 60.0);
    game.tick(JUMP);
    assert_near(game.peak(IDLE), 80.0, 1e-5);
}

#[test]
fn holding_the_button_is_one_jump_and_one_landing() {
    let mut game = Game::on_a_floor(Profile::default(), 60.0);
    let mut activities = Vec::new();
    for _ in 0..200 {
        game.tick(JUMP);
        activities.push(game.motor.activity());
    }
    activities.dedup();
    assert_eq!(activities, [Activity::Jump, Activity::Fall, Activity::Idle]);
    assert_eq!(game.landings.len(), 1);
    assert_near(game.landings[0], (2.0 * game.profile.fall_gravity() * 80.0).sqrt(), 30.0);
}

#[test]
fn falling_follows_its_gravity_up_to_the_top_speed() {
    for rate in RATES {
        let mut game = Game::in_the_air(Profile::default(), rate);
        game.hold(IDLE, 1.0 / 6.0);
        assert_near(-game.height(), game.profile.fall_gravity() / 72.0, 1e-6);
        game.hold(IDLE, 1.0);
        assert_near(game.velocity().y, 600.0, 1e-9);
        game.profile.max_fall_speed = 0.0;
        game.hold(IDLE, 1.0);
        assert!(game.velocity().y > 2000.0);
    }
}

#[test]
fn the_hang_lengthens_only_a_held_jump() {
    let air_time = |apex_hang_time, input| {
        let mut game = Game::on_a_floor(Profile { apex_hang_time, ..Profile::default() }, 144.0);
        game.tick(JUMP);
        game.hold_until(input, Game::is_on_floor)
    };
    assert!(air_time(0.2, JUMP) > air_time(0.0, JUMP) + 0.1);
    assert_eq!(air_time(0.2, IDLE), air_time(0.0, IDLE));
}

#[test]
fn air_jumps_are_counted_and_come_back_on_landing() {
    let mut game = Game::on_a_floor(Profile { air_jumps: 2, ..Profile::default() }, 60.0);
    for _ in 0..2 {
        let mut press = || {
            game.hold(IDLE, 0.05);
            game.tick(JUMP).jump
        };
        let jumps = [press(), press(), press(), press()];
        assert_eq!(jumps, [Some(JumpKind::Floor), Some(JumpKind::Air), Some(JumpKind::Air), None]);
        game.hold_until(IDLE, Game::is_on_floor);
    }
}

#[test]
fn an_air_jump_gains_its_own_height_from_any_fall() {
    let mut game = Game::in_the_air(Profile { air_jumps: 1, ..Profile::default() }, 60.0);
    game.hold(IDLE, 1.0);
    let start = game.height();
    assert_near(game.peak(JUMP) - start, game.profile.air_jump_height, 1e-5);
}

#[test]
fn coyote_time_is_spent_before_an_air_jump() {
    let profile = Profile { air_jumps: 1, ..Profile::default() };
    let mut game = Game::standing_on([-50.0, 0.0, 50.0, 16.0], Surface::SOLID, profile, 60.0);
    game.hold_until(RIGHT, |game| !game.is_on_floor());
    game.hold(RIGHT, 0.05);
    assert_eq!(game.tick(JUMP).jump, Some(JumpKind::Floor));
}

#[test]
fn a_press_just_before_landing_jumps_on_touchdown() {
    let mut game = Game::on_a_floor(Profile::default(), 60.0);
    game.peak(JUMP);
    game.hold_until(IDLE, |game| game.height() < 15.0);
    game.hold_until(JUMP, Game::is_on_floor);
    assert_near(game.peak(JUMP), 80.0, 1e-5);
}

#[test]
fn down_and_jump_drops_through_a_one_way_and_jumps_on_a_solid() {
    let input = Input { down_held: true, ..JUMP };
    let profile = Profile { air_jumps: 1, ..Profile::default() };
    let mut game = Game::standing_on([-50.0, 0.0, 50.0, 8.0], Surface::ONE_WAY, profile, 60.0);
    game.add([-50.0, 64.0, 50.0, 80.0], Surface::SOLID);
    assert_eq!(game.tick(input).jump, None);
    game.hold_until(input, Game::is_on_floor);
    assert_eq!(game.height(), -64.0);
    game.tick(IDLE);
    assert_eq!(game.tick(input).jump, Some(JumpKind::Floor));
}

#[test]
fn a_ceiling_ends_the_rise() {
    let mut game = Game::on_a_floor(Profile::default(), 60.0);
    game.add([-50.0, -80.0, 50.0, -62.0], Surface::SOLID);
    assert_eq!(game.peak(JUMP), 30.0);
    assert!(game.height() < 30.0);
}

#[test]
fn jumps_follow_every_up_direction() {
    for up in Direction::ALL {
        let mut game = Game::in_the_air(Profile::default(), 60.0);
        game.body.settings.up = up;
        let floor = -up.vector() * 300.0;
        game.add(
            [floor.x - 200.0, floor.y - 200.0, floor.x + 200.0, floor.y + 200.0],
            Surface::SOLID,
        );
        game.hold_until(IDLE, Game::is_on_floor);
        let start = game.height();
        assert_near(game.peak(JUMP) - start, 80.0, 1e-5);
    }
}

#[test]
fn a_launch_is_neither_cut_short_nor_replaced_by_a_jump() {
    for rate in RATES {
        let mut game = Game::on_a_floor(Profile { air_jumps: 1, ..Profile::default() }, rate);
        assert!(game.launch(DVec2::new(0.0, -game.profile.speed_to_reach(300.0)), 0.0));
        game.tick(JUMP);
        assert_near(game.peak(IDLE), 300.0, 1e-5);
    }
}
