use Activity::{Crouch, Fall, Idle, LedgeGrab, WallSlide};
use surefoot_core::level::{Behavior, Shape};
use surefoot_core::{ColliderId, Convex};

use crate::game::*;

const CLIFF: Edges = [8.0, 0.0, 200.0, 400.0];

/// Falls past a corner at (8, 0).
fn hang_from(game: &mut Game, edges: Edges) -> ColliderId {
    let ledge = game.solid(edges);
    fall_and_hang(game);
    ledge
}

fn fall_and_hang(game: &mut Game) {
    game.put(0.0, 12.0);
    game.hold_until(RIGHT, LedgeGrab);
    game.hold(IDLE, 0.5);
    game.check_at(1.0, 30.0);
    game.states = vec![game.state()];
}

#[test]
fn up_or_jump_climbs_and_spends_nothing() {
    for (input, edges) in [(UP, CLIFF), (JUMP, CLIFF), (UP, [8.0, 0.0, 40.0, 6.0])] {
        every_way(|mut game| {
            hang_from(&mut game, edges);
            assert_eq!(game.tick(input).jump, None);
            game.hold(IDLE, 0.5);
            game.check_at(11.5, 0.0);
            assert_eq!(game.states, [LedgeGrab, Idle]);
        });
    }
}

#[test]
fn it_catches_a_ledge_at_full_speed_on_either_side() {
    every_way(|mut game| {
        game.solid([-200.0, 0.0, -8.0, 400.0]);
        game.put(0.0, -300.0);
        while game.at().y < 5.0 {
            game.tick(IDLE);
        }
        game.hold(LEFT, 0.5);
        game.check_at(-1.0, 30.0);
    });
}

#[test]
fn down_lets_go_and_does_nothing_else() {
    every_way(|mut game| {
        game.solid([-100.0, 120.0, 8.0, 160.0]);
        hang_from(&mut game, CLIFF);
        let mut tapper = game.clone();
        game.hold(DOWN, 1.0);
        assert_eq!(game.states, [LedgeGrab, Fall, Idle]);
        tapper.tick(DOWN);
        tapper.hold(RIGHT, 2.0);
        assert!(tapper.states.contains(&WallSlide) && tapper.state() == Idle);
    });
}

#[test]
fn a_jump_away_leaves_and_a_dash_is_not_wasted() {
    every_way(|mut game| {
        hang_from(&mut game, CLIFF);
        assert!(!game.tick(DASH).dash);
        let away = Input { run: -1.0, ..JUMP };
        assert_eq!(game.tick(away).jump, Some(JumpKind::Floor));
        game.hold(away, 0.2);
        game.check_has_air_jump();
    });
}

#[test]
fn no_steering_a_seam_a_one_way_or_no_room_on_top_is_no_grab() {
    type Build = fn(&mut Game);
    let levels: [(Build, Input); 5] = [
        (|game| _ = game.solid(CLIFF), IDLE),
        (|game| _ = [game.solid(CLIFF), game.solid([8.0, -100.0, 200.0, 0.0])], RIGHT),
        (|game| _ = [game.solid(CLIFF), game.solid([8.0, -100.0, 200.0, -10.0])], RIGHT),
        (|game| _ = game.one_way([8.0, 0.0, 200.0, 8.0]), RIGHT),
        (|game| (_, game.profile) = (game.solid(CLIFF), Profile::default()), RIGHT),
    ];
    for (build, input) in levels {
        every_way(|mut game| {
            build(&mut game);
            game.put(0.0, 12.0);
            game.hold(input, 0.8);
            assert!(!game.states.contains(&LedgeGrab));
        });
    }
}

#[test]
fn it_climbs_into_a_low_gap_crouching() {
    every_way(|mut game| {
        game.solid([8.0, -100.0, 200.0, -16.0]);
        hang_from(&mut game, CLIFF);
        game.hold(UP, 0.6);
        game.check_at(11.5, 0.0);
        assert_eq!(game.states, [LedgeGrab, Crouch]);
    });
}

#[test]
fn it_stays_hanging_while_the_way_up_is_blocked() {
    every_way(|mut game| {
        hang_from(&mut game, CLIFF);
        game.solid([-50.0, -20.0, 0.0, -5.0]);
        game.hold(UP, 1.0);
        game.check_at(1.0, 30.0);
    });
}

#[test]
fn it_climbs_onto_a_slope() {
    for far_end in [-60.0, 60.0] {
        every_way(|mut game| {
            let corners = [v(8.0, 0.0), v(108.0, far_end), v(108.0, 200.0), v(8.0, 200.0)];
            game.add(Shape::solid(Convex::new(&corners, 0.0).unwrap()), Behavior::default());
            fall_and_hang(&mut game);
            game.hold(UP, 1.0);
            assert!(
                game.state() == Idle && game.at().x > 8.0,
                "{:?} at {}",
                game.states,
                game.at()
            );
        });
    }
}

#[test]
fn it_rides_a_moving_ledge_and_falls_when_that_goes() {
    for velocity in [v(120.0, 0.0), v(-90.0, -60.0), v(30.0, 150.0)] {
        every_way(|mut game| {
            let ledge = hang_from(&mut game, CLIFF);
            let mut robbed = game.clone();
            robbed.level.remove(ledge).unwrap();
            robbed.tick(IDLE);
            assert_eq!(robbed.state(), Fall);

            game.drive(ledge, velocity);
            game.hold(IDLE, 1.0);
            game.check_at(1.0 + velocity.x, 30.0 + velocity.y);
            game.hold(UP, 0.5);
            game.check_at(11.5 + game.driven().x, game.driven().y);
            assert_eq!(game.states, [LedgeGrab, Idle]);
        });
    }
}
