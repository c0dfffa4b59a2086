use Activity::{Climb, Fall, Idle, Jump, Stunned};

use crate::game::*;

/// A ladder whose middle is at 5, from the floor up to -96.
fn at_a_ladder(game: &mut Game) {
    game.stand();
    game.ladder([-3.0, -96.0, 13.0, 0.0]);
}

#[test]
fn up_takes_a_ladder_and_centres_on_it() {
    every_way(|mut game| {
        at_a_ladder(&mut game);
        game.hold(UP, 0.5);
        game.check_at(5.0, -50.0);
        game.hold(RIGHT, 0.5);
        game.check_at(5.0, -50.0);
        assert_eq!(game.states, [Climb]);
    });
}

#[test]
fn ladders_are_off_by_default_but_their_tops_hold() {
    let mut game = Game { profile: Profile::default(), ..Game::plain() };
    at_a_ladder(&mut game);
    game.hold(UP, 0.5);
    game.check_at(0.0, 0.0);
    game.put(5.0, -120.0);
    game.hold(IDLE, 1.0);
    game.check_at(5.0, -96.0);
}

#[test]
fn it_climbs_onto_the_top_and_down_again_whether_in_one_piece_or_tiles() {
    for pieces in [1, 6] {
        every_way(|mut game| {
            game.stand();
            let height = 96.0 / f64::from(pieces);
            for piece in (0..pieces).map(f64::from) {
                game.ladder([-8.0, -height * (piece + 1.0), 8.0, -height * piece]);
            }
            game.hold(UP, 1.5);
            game.check_at(0.0, -96.0);
            assert!(game.player.body.state.is_on_one_way());
            game.hold(DOWN, 1.5);
            game.check_at(0.0, 0.0);
            assert_eq!(game.states, [Climb, Idle, Climb, Idle], "the same press must not crouch");

            game.hold(JUMP, 1.5);
            game.check_at(0.0, 0.0);
        });
    }
}

//   ######  ######
//         ||
#[test]
fn it_finds_its_way_through_a_hatch_that_is_off_centre() {
    every_way(|mut game| {
        at_a_ladder(&mut game);
        game.solid([-100.0, -96.0, 0.0, -80.0]);
        game.solid([15.0, -96.0, 100.0, -80.0]);
        game.hold(UP, 1.5);
        near(game.at().y, -96.0, 1e-3);
        assert_eq!(game.states, [Climb, Idle]);
        game.put(-2.0, -96.0);
        game.hold(DOWN, 1.5);
        game.check_at(5.0, 0.0);
    });
}

#[test]
fn it_passes_a_one_way_floor_across_the_ladder_or_lying_on_it() {
    for top in [-48.0, -96.0, -104.0] {
        every_way(|mut game| {
            at_a_ladder(&mut game);
            game.one_way([-100.0, top, 100.0, top + 8.0]);
            game.hold(UP, 1.5);
            game.check_at(5.0, top.min(-96.0));
            game.hold(DOWN, 1.5);
            game.check_at(5.0, 0.0);
            assert_eq!(game.states, [Climb, Idle, Climb, Idle]);
        });
    }
}

#[test]
fn a_one_way_floor_at_the_foot_holds() {
    every_way(|mut game| {
        game.one_way([-100.0, 0.0, 100.0, 8.0]);
        game.ladder([-8.0, -96.0, 8.0, 6.0]);
        game.put(0.0, -96.0);
        game.hold(DOWN, 2.0);
        game.check_at(0.0, 0.0);
        assert_eq!(game.states, [Climb, Idle]);
    });
}

#[test]
fn a_closed_hatch_stops_the_climb_and_nothing_else() {
    every_way(|mut game| {
        at_a_ladder(&mut game);
        game.solid([-100.0, -96.0, 100.0, -80.0]);
        game.hold(UP, 1.0);
        game.check_at(5.0, -50.0);
        game.hold(DOWN, 1.0);
        assert_eq!(game.states, [Climb, Idle]);
    });
}

#[test]
fn it_drops_off_the_end_of_a_hanging_ladder() {
    every_way(|mut game| {
        game.stand();
        game.ladder([-8.0, -200.0, 8.0, -120.0]);
        game.put(0.0, -200.0);
        game.hold(DOWN, 3.0);
        assert_eq!(game.states, [Climb, Fall, Idle]);
    });
}

#[test]
fn a_jump_off_is_a_full_one_and_spends_no_air_jump() {
    every_way(|mut game| {
        at_a_ladder(&mut game);
        game.hold(UP, 0.5);
        assert_eq!(game.tick(JUMP).jump, Some(JumpKind::Floor));
        game.hold_until(JUMP, Fall);
        near(game.at().y, -130.0, 1.0);
        game.tick(IDLE);
        assert_eq!(game.tick(JUMP).jump, Some(JumpKind::Air));
    });
}

#[test]
fn with_up_held_a_jump_takes_the_ladder_again_at_its_peak() {
    every_way(|mut game| {
        game.stand();
        game.ladder([-8.0, -400.0, 8.0, 0.0]);
        game.hold(UP, 0.5);
        game.hold_until(Input { up_held: true, ..JUMP }, Climb);
        assert_eq!(game.states[..2], [Climb, Jump]);
        near(game.at().y, -132.0, 3.5);
    });
}

#[test]
fn down_and_jump_let_go() {
    every_way(|mut game| {
        at_a_ladder(&mut game);
        game.hold(UP, 0.9);
        assert_eq!(game.tick(Input { down_held: true, ..JUMP }).jump, None);
        game.hold(DOWN, 0.1);
        assert_eq!(game.states, [Climb, Fall]);
        game.tick(IDLE);
        assert_eq!(game.tick(JUMP).jump, Some(JumpKind::Air));
    });
}

#[test]
fn steering_steps_off_onto_a_floor_beside_the_ladder() {
    every_way(|mut game| {
        at_a_ladder(&mut game);
        game.solid([13.0, -48.0, 200.0, 0.0]);
        game.hold(UP, 0.5);
        game.hold(RIGHT, 0.5);
        near(game.at().y, -48.0, 1e-3);
        assert!(game.at().x > 50.0);
    });
}

#[test]
fn a_blow_knocks_it_off_though_up_is_held() {
    for stun_time in [0.0, 0.3] {
        every_way(|mut game| {
            at_a_ladder(&mut game);
            game.hold(UP, 0.9);
            game.knock_back(v(-200.0, 0.0), stun_time);
            game.hold(UP, 1.0);
            assert!(game.at().x < -15.0 && game.state() == Idle);
            assert_eq!(game.states.contains(&Stunned), stun_time > 0.0);
        });
    }
}

#[test]
fn a_climber_rides_its_ladder_and_takes_its_speed_along() {
    for velocity in [v(90.0, 0.0), v(-40.0, -60.0), v(30.0, 150.0)] {
        every_way(|mut game| {
            let ladder = game.ladder([-8.0, -100.0, 8.0, 100.0]);
            game.hold(UP, 0.5);
            game.drive(ladder, velocity);
            game.hold(IDLE, 1.0);
            game.check_at(velocity.x, velocity.y - 50.0);
            game.hold(UP, 1.0);
            game.check_at(game.driven().x, game.driven().y - 100.0);
            game.hold(DOWN, 0.5);
            assert_eq!(game.states, [Climb, Idle, Climb]);
            game.tick(JUMP);
            near(game.velocity().x, velocity.x, 1e-3);
        });
    }
}
