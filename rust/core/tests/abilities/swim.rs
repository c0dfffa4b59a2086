use Activity::{Fall, Idle, Jump, Run, Swim};

use crate::game::*;

/// The surface is at 0, and the bottom at 300.
fn pool(game: &mut Game, flow: DVec2) {
    game.solid([-2000.0, 300.0, 2000.0, 340.0]);
    for (left, right) in [(-1000.0, 0.0), (0.0, 1000.0)] {
        for (top, bottom) in [(0.0, 16.0), (16.0, 32.0), (32.0, 300.0)] {
            game.zone([left, top, right, bottom], ZoneKind::Water, flow);
        }
    }
}

#[test]
fn a_diver_plunges_and_comes_to_rest_at_the_surface() {
    every_way(|mut game| {
        pool(&mut game, DVec2::ZERO);
        game.put(0.0, -200.0);
        game.hold(IDLE, 0.9);
        near(game.at().y, 85.0, 16.0);
        game.hold(IDLE, 3.0);
        game.check_at(0.0, 21.0);
        game.hold(UP, 0.5);
        game.check_at(0.0, 21.0);
        assert_eq!(game.states, [Fall, Swim]);
    });
}

#[test]
fn swimming_is_off_by_default_and_a_current_is_not() {
    let mut game = Game { profile: Profile::default(), ..Game::plain() };
    pool(&mut game, v(30.0, 0.0));
    game.put(0.0, 300.0);
    game.hold(IDLE, 1.0);
    game.check_at(30.5, 300.0);
    assert_eq!(game.states, [Idle]);
}

#[test]
fn it_swims_at_its_speed_in_any_direction() {
    every_way(|mut game| {
        pool(&mut game, DVec2::ZERO);
        game.put(0.0, 100.0);
        game.hold(Input { down_held: true, ..RIGHT }, 1.0);
        assert!(game.velocity().abs_diff_eq(DVec2::splat(120.0 / 2f64.sqrt()), 1e-6));
        game.hold(DOWN, 2.0);
        near(game.at().y, 300.0, 1e-3);
        assert_eq!(game.states, [Swim]);
    });
}

#[test]
fn jump_is_a_stroke_below_and_a_full_jump_at_the_surface() {
    every_way(|mut game| {
        pool(&mut game, DVec2::ZERO);
        game.put(0.0, 100.0);
        assert_eq!(game.tick(JUMP).jump, Some(JumpKind::Stroke));
        game.hold(IDLE, 0.5);
        near(game.at().y, 59.0, 1.5);
        game.hold(IDLE, 2.0);
        assert_eq!(game.tick(JUMP).jump, Some(JumpKind::Floor));
        game.hold_until(JUMP, Fall);
        near(game.at().y, 21.0 - 80.0, 1.0);
        assert_eq!(game.states, [Swim, Jump, Fall]);
        game.check_has_air_jump();
    });
}

#[test]
fn shallow_water_is_waded() {
    every_way(|mut game| {
        game.stand();
        game.zone([-500.0, -20.0, 500.0, 0.0], ZoneKind::Water, DVec2::ZERO);
        game.hold(RIGHT, 0.5);
        assert_eq!(game.states, [Run]);
    });
}

#[test]
fn it_floats_with_a_tide_or_sinks_without_buoyancy() {
    for speed in [-20.0, 20.0] {
        every_way(|mut game| {
            let water = game.zone([-500.0, 0.0, 500.0, 500.0], ZoneKind::Water, DVec2::ZERO);
            game.put(0.0, 30.0);
            game.hold(IDLE, 1.0);
            game.drive(water, v(0.0, speed));
            game.hold(IDLE, 2.0);
            near(game.at().y, 21.0 + 2.0 * speed, 2.0);
            game.profile.swim.buoyancy = 0.5;
            game.hold(IDLE, 1.0);
            near(game.velocity().y, 60.0, 1e-6);
            assert_eq!(game.states, [Swim]);
        });
    }
}
