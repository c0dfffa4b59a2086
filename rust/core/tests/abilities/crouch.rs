use Activity::{Crouch, Dash, Idle, Jump, Run};
use surefoot_core::level::Shape;
use surefoot_core::{Convex, Outline};

use crate::game::*;

const CRAWL: Input = Input { down_held: true, ..RIGHT };

fn check_crawls_through(mut game: Game) {
    game.stand();
    game.solid([30.0, -100.0, 100.0, -16.0]);
    game.hold(RIGHT, 0.5);
    assert!(game.at().x < 30.0);
    game.hold(CRAWL, 0.5);
    near(game.velocity().x, 80.0, 1e-3);
    game.states.clear();
    game.hold(IDLE, 0.3);
    game.hold(JUMP, 0.3);
    game.hold_until(RIGHT, Run);
    near(game.at().x, 107.0, 7.0);
    near(game.at().y, 0.0, 1e-3);
    assert_eq!(game.states, [Crouch, Run]);
}

#[test]
fn it_crawls_through_a_gap_of_its_height_and_stands_only_where_it_fits() {
    every_way(check_crawls_through);
}

#[test]
fn a_body_of_several_shapes_crawls_too() {
    every_way(|mut game| {
        let legs = Convex::new(&[v(-3.0, 0.0), v(3.0, 0.0), v(7.0, -22.0), v(-7.0, -22.0)], 0.0);
        let head = Convex::new(&[v(0.0, -25.0)], 5.0);
        let shapes = [legs, head].map(|part| Shape::solid(part.unwrap()));
        game.outline = Outline::of(&shapes, game.view.matrix2).unwrap();
        game.player.body.hull = *game.outline;
        check_crawls_through(game);
    });
}

#[test]
fn crouching_is_off_by_default() {
    let mut game = Game { profile: Profile::default(), ..Game::plain() };
    game.stand();
    game.hold(DOWN, 0.2);
    assert_eq!(game.states, [Idle]);
}

#[test]
fn a_jump_stands_up_and_a_dash_stays_low() {
    every_way(|mut game| {
        game.stand();
        game.hold(DOWN, 0.2);
        game.check_at(0.0, 0.0);
        let mut jumper = game.clone();
        jumper.tick(Input { down_held: true, ..JUMP });
        assert_eq!((jumper.state(), jumper.player.body.state.crouch()), (Jump, None));

        game.solid([30.0, -100.0, 300.0, -16.0]);
        game.tick(Input { down_held: true, ..DASH });
        game.hold(DOWN, 0.5);
        assert!(game.at().x > 95.0);
        assert_eq!(game.states, [Crouch, Dash, Crouch]);
    });
}
