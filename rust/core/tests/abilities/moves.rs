//! Blows, aimed dashes, and the settings that change running, falling and wall moves.

use Activity::{Dash, Fall, Idle, Stunned, WallSlide};
use surefoot_core::level::{Behavior, Shape};
use surefoot_core::motor::{Side, Takeover};

use crate::game::*;

#[test]
fn a_stun_ends_a_dash_and_ignores_every_control() {
    every_way(|mut game| {
        game.stand();
        game.tick(DASH);
        let start = game.at().x;
        game.knock_back(v(-200.0, 0.0), 0.5);
        assert_eq!(game.state(), Stunned);
        let all = Input { jump_held: true, down_held: true, dash_held: true, ..LEFT };
        for _ in 0..(0.5 / game.delta).round() as usize {
            let moves = game.tick(Input { jump_pressed: true, dash_pressed: true, ..all });
            assert_eq!((moves.jump, moves.dash), (None, false));
            assert_eq!(game.player.motor.facing(), Side::Right);
        }
        near(game.at().x - start, -50.0, 4.0);
        game.hold(Input { jump_held: true, dash_held: true, ..IDLE }, 0.5);
        assert_eq!(game.states, [Dash, Stunned, Idle]);
    });
}

#[test]
fn a_stunned_body_falls_and_keeps_its_air_jump() {
    every_way(|mut game| {
        game.knock_back(v(100.0, -200.0), 0.5);
        game.hold(Input { jump_pressed: true, ..LEFT }, 0.5);
        near(game.at().x, 50.0, 1e-6);
        assert!(game.at().y > 50.0);
        game.check_has_air_jump();
    });
}

#[test]
fn a_respawn_in_mid_dash_stays_put() {
    let mut game = Game::plain();
    game.stand();
    game.hold(DASH, 0.05);
    game.player.motor.reset();
    game.player.body.state = Default::default();
    game.hold(DASH, 0.5);
    game.check_at(0.0, 0.0);
}

#[test]
fn an_aimed_dash_goes_as_far_in_all_eight_directions() {
    let ways = (-1..=1).flat_map(|x| (-1..=1).map(move |y| v(x.into(), y.into())));
    for way in ways.filter(|&way| way != DVec2::ZERO) {
        every_way(|mut game| {
            let input = Input { run: way.x, up_held: way.y < 0.0, down_held: way.y > 0.0, ..DASH };
            let mut level = game.clone();
            level.tick(input);
            near(level.at().y, 0.0, 1e-6);

            game.profile.dash.eight_way = true;
            game.tick(input);
            let mut end = game.at();
            while game.state() == Dash {
                end = game.at();
                game.tick(IDLE);
            }
            assert!(end.abs_diff_eq(way.normalize() * 96.0, 1e-6), "{end} for {way}");
            assert!(game.velocity().abs().max_element() < 260.0);
        });
    }
}

#[test]
fn a_floor_ends_a_downward_dash_and_levels_one_that_starts_on_it() {
    every_way(|mut game| {
        game.profile.dash.eight_way = true;
        game.stand();
        game.put(0.0, -40.0);
        let down = Input { down_held: true, ..DASH };
        game.tick(down);
        game.hold(IDLE, 0.1);
        assert_eq!(game.states, [Dash, Idle]);
        game.hold(IDLE, 0.5);
        game.hold(down, 0.3);
        assert!(game.at().x > 95.0);
    });
}

#[test]
fn a_wall_within_reach_takes_the_press() {
    for (reach, gap, jump) in
        [(4.0, 4.0, JumpKind::Wall), (4.0, 4.5, JumpKind::Air), (0.0, 1.0, JumpKind::Air)]
    {
        every_way(|mut game| {
            game.profile.wall.jump_reach = reach;
            game.solid([-100.0, -500.0, -7.0 - gap, 500.0]);
            game.hold(IDLE, 0.2);
            assert_eq!(game.tick(JUMP).jump, Some(jump));
            assert_eq!(game.velocity().x > 200.0, jump == JumpKind::Wall);
        });
    }
}

#[test]
fn a_wall_carries_whoever_clings_to_it() {
    for velocity in [v(300.0, 0.0), v(-50.0, -80.0), v(40.0, 90.0)] {
        every_way(|mut game| {
            game.profile.wall.slide_speed = 0.0;
            let wall = game.solid([7.0, -500.0, 100.0, 500.0]);
            game.hold(RIGHT, 0.2);
            let start = game.at();
            game.drive(wall, velocity);
            game.states.clear();
            game.hold(RIGHT, 1.0);
            game.check_at(start.x + velocity.x, start.y + velocity.y);
            assert_eq!(game.states, [WallSlide]);
        });
    }
}

#[test]
fn with_its_momentum_kept_a_jump_lands_where_it_left_the_platform() {
    for keeps in [false, true] {
        every_way(|mut game| {
            game.profile.keep_platform_momentum = keeps;
            let train = game.solid([-500.0, 0.0, 500.0, 20.0]);
            game.put(0.0, 0.0);
            game.drive(train, v(150.0, 0.0));
            game.hold(IDLE, 0.2);
            game.hold(JUMP, 1.5);
            let slip = game.driven().x - game.at().x;
            assert!(if keeps { slip.abs() < 1e-3 } else { slip > 50.0 }, "it slipped by {slip}");
            assert_eq!(game.state(), Idle);
        });
    }
}

#[test]
fn friction_stretches_a_stop() {
    for (uses, friction, distance) in [(false, 0.1, 8.0), (true, 1.0, 8.0), (true, 0.1, 80.0)] {
        every_way(|mut game| {
            game.profile.use_floor_friction = uses;
            let floor = Shape::solid(rectangle([-2000.0, 0.0, 2000.0, 40.0]));
            game.add(floor, Behavior { friction, ..Behavior::default() });
            game.hold(RIGHT, 1.5);
            let start = game.at().x;
            game.hold(IDLE, 1.5);
            near(game.at().x - start, distance, 3.5);
        });
    }
}

#[test]
fn speed_scale_multiplies_running_and_climbing_but_not_jumping() {
    let mut game = Game::plain();
    game.stand();
    let scaled = |input, speed_scale| Input { speed_scale, ..input };
    game.hold(scaled(RIGHT, 1.5), 0.2);
    assert_eq!(game.velocity().x, 300.0);
    game.hold(scaled(RIGHT, 0.0), 0.2);
    assert_eq!(game.velocity().x, 0.0);
    game.put(0.0, 0.0);
    game.hold_until(scaled(JUMP, 0.5), Fall);
    near(game.at().y, -80.0, 1.0);
    game.put(0.0, 0.0);
    game.ladder([-8.0, -100.0, 8.0, 0.0]);
    game.hold(scaled(UP, 0.5), 1.0);
    game.check_at(0.0, -50.0);
}

#[test]
fn a_lower_fall_limit_holds_at_once_but_only_eases_a_throw() {
    every_way(|mut game| {
        game.hold(IDLE, 0.15);
        assert!(game.velocity().y > 200.0);
        game.profile.max_fall_speed = 40.0;
        game.tick(IDLE);
        near(game.velocity().y, 40.0, 1e-6);
        game.launch(v(0.0, 600.0));
        game.hold(IDLE, 0.1);
        near(game.velocity().y, 440.0, 20.0);
    });
}

#[test]
fn a_takeover_ends_what_is_under_way_and_keeps_all_else_from_starting() {
    every_way(|mut game| {
        game.ladder([-8.0, -100.0, 8.0, 100.0]);
        game.hold(UP, 0.5);
        let takeover =
            Takeover { velocity: game.view.matrix2 * v(0.0, 60.0), ..Takeover::default() };
        let all = Input { up_held: true, jump_held: true, dash_held: true, ..RIGHT };
        game.hold(Input { takeover: Some(takeover), ..all }, 0.5);
        game.check_at(0.0, -20.0);
        assert_eq!(game.states, [Activity::Climb, Fall]);
        game.check_has_air_jump();
    });
}

#[test]
fn a_takeover_that_yields_gives_way_to_each_built_in_move() {
    let cases = [
        (JUMP, Activity::Jump),
        (Input { up_held: true, ..DASH }, Activity::Dash),
        (UP, Activity::Climb),
        (RIGHT, Activity::LedgeGrab),
        (LEFT, Activity::WallSlide),
        (IDLE, Activity::Swim),
    ];
    for (input, state) in cases {
        every_way(|mut game| {
            game.profile.dash.eight_way = true;
            game.ladder([-8.0, -100.0, 8.0, 100.0]);
            game.solid([7.0, -10.0, 50.0, 500.0]);
            game.solid([-50.0, -500.0, -7.0, 500.0]);
            game.zone([-50.0, 50.0, 50.0, 500.0], ZoneKind::Water, DVec2::ZERO);
            let velocity = game.view.matrix2 * v(input.run, 60.0);
            let takeover = Some(Takeover { velocity, yields: true, crouches: false });
            game.hold(Input { takeover, ..IDLE }, 0.1);
            near(game.velocity().y, 60.0, 1e-6);
            game.hold_until(Input { takeover, ..input }, state);
            game.tick(Input { takeover, ..input });
            assert!(state == Activity::Jump || (game.velocity().y - 60.0).abs() > 1.0, "{state:?}");
        });
    }
}
