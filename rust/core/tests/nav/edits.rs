//! Edits of the level, and the budget.

use fastrand::Rng;
use surefoot_core::motor::Profile;
use surefoot_core::nav::{Event, Graph};
use surefoot_core::{ColliderId, Convex, DAffine2, DVec2, Surface};

use crate::game::{Game, Stage, at, rect};
use crate::levels::{SIZE, random_game};

fn islands(count: u32) -> Stage {
    let island =
        |index| rect(f64::from(index) * 160.0 - 50.0, f64::from(index % 3) * 30.0, 100.0, 20.0);
    Stage::of(&(0..count).map(island).collect::<Vec<_>>())
}

#[test]
fn an_edited_graph_is_the_same_as_a_new_one() {
    for seed in 0..4 {
        let (mut game, rng) = (random_game(seed), &mut Rng::with_seed(seed));
        let mut blocks = Vec::new();
        for round in 0..6 {
            game.reach(&[]);
            if round % 3 == 2 {
                game.stage.level.remove(blocks.remove(0)).unwrap();
            } else {
                let corner = at(0.1 + rng.f64() * 0.8, 0.5 + rng.f64() / 2.0) * SIZE;
                blocks.push(game.stage.solid(rect(corner.x, corner.y, 48.0, 32.0)));
            }
        }
        let routes = |game: &mut Game| {
            let reach = game.reach(&[]);
            let nav = &mut game.graph.with(&mut game.stage);
            let points = (0..60).map(|n| at(f64::from(n % 10) + 0.5, f64::from(n / 10)) * 90.0);
            points.map(|point| reach.route_to(nav, point).unwrap()).collect::<Vec<_>>()
        };
        let edited = routes(&mut game);
        game.graph = Graph::new(game.walker.clone()).unwrap();
        assert!(edited.iter().any(|route| !route.is_empty()));
        assert!(edited == routes(&mut game), "seed {seed}");
    }
}

#[test]
fn an_edit_plays_again_only_what_it_touches() {
    let mut game = Game::new(islands(100), DVec2::ZERO, Profile::default());
    game.reach(&[]);
    let whole = game.graph.size().steps;
    game.stage.solid(rect(8000.0, 44.0, 16.0, 16.0));
    game.reach(&[]);
    let again = game.graph.size().steps - whole;
    assert!(again > 0 && again < whole / 20, "{again} of {whole} steps");
}

#[test]
fn shapes_that_are_only_cut_up_anew_change_nothing() {
    let mut game = Game::new(islands(3), DVec2::ZERO, Profile::default());
    let whole = game.stage.solid(rect(0.0, -60.0, 64.0, 16.0));
    game.reach(&[]);
    let version = game.graph.version();
    game.stage.level.remove(whole).unwrap();
    game.stage.solid(rect(0.0, -60.0, 16.0, 16.0));
    game.stage.solid(rect(16.0, -60.0, 48.0, 16.0));
    game.reach(&[]);
    assert_eq!(game.graph.version(), version);
}

#[test]
fn a_graph_grows_on_demand_and_keeps_to_its_budget() {
    let mut game = Game::new(islands(300), DVec2::ZERO, Profile::default());
    game.budget = Some(200);
    game.agent.set_target(at(960.0, 0.0)).unwrap();
    for tick in 1..=900 {
        game.tick();
        assert!(game.graph.size().steps < tick * 300 + 1500, "in tick {tick}");
    }
    assert_eq!(game.events, [Event::Reached]);
    assert!(game.graph.size().floors < 30);
}

#[test]
fn it_goes_on_when_a_door_opens_and_turns_back_when_one_shuts() {
    let mut stage = Stage::of(&[rect(-100.0, 0.0, 900.0, 20.0)]);
    let door = stage.solid(rect(300.0, -200.0, 20.0, 200.0));
    let mut game = Game::new(stage, DVec2::ZERO, Profile::default());
    assert_eq!(game.go(at(700.0, 0.0), 4.0), Some(Event::Unreachable));
    game.stage.level.remove(door).unwrap();
    game.assert_reaches(at(700.0, 0.0), 4.0);

    game.agent.set_target(DVec2::ZERO).unwrap();
    (0..30).for_each(|_| game.tick());
    game.stage.solid(rect(300.0, -60.0, 20.0, 60.0));
    game.assert_reaches(DVec2::ZERO, 5.0);
}

/// A long floor in pieces of 64 px, all of which the graph has read.
fn road() -> (Game, Vec<ColliderId>) {
    let mut stage = Stage::default();
    let pieces =
        (-80..80).map(|n| stage.solid(rect(f64::from(n) * 64.0, 0.0, 64.0, 20.0))).collect();
    let mut game = Game::new(stage, DVec2::ZERO, Profile::default());
    game.reach(&[]);
    (game, pieces)
}

#[test]
fn it_stops_at_a_pit_that_opens_just_ahead() {
    let (mut game, pieces) = road();
    game.agent.set_target(at(900.0, 0.0)).unwrap();
    while game.position().x < 290.0 {
        game.tick();
    }
    pieces[85..90].iter().for_each(|&piece| game.stage.level.remove(piece).unwrap());
    assert_eq!(game.finish(3.0), Some(Event::Unreachable));
    assert!(game.position().distance(at(320.0, 0.0)) < 8.0, "it is at {}", game.position());
}

#[test]
fn a_target_is_not_called_unreachable_for_a_door_that_has_gone() {
    let (mut game, _) = road();
    let door = game.stage.solid(rect(7.0, -200.0, 20.0, 200.0));
    assert!(!game.can_reach(at(100.0, 0.0)));
    game.stage.level.remove(door).unwrap();
    game.assert_reaches(at(100.0, 0.0), 2.0);
}

#[test]
fn a_platform_that_a_script_keeps_moving_does_not_stall_the_search() {
    let mut game = Game::new(islands(6), DVec2::ZERO, Profile::default());
    let shape = Convex::rectangle(rect(300.0, -130.0, 60.0, 10.0));
    let id = game.stage.level.add_platform(shape, Surface::SOLID, DAffine2::IDENTITY).unwrap();
    game.agent.set_target(at(800.0, 60.0)).unwrap();
    for tick in 0..500 {
        let pose = DAffine2::from_translation(at(f64::from(tick) / 3.0, 0.0));
        game.stage.level.move_platform(id, pose).unwrap();
        game.tick();
    }
    assert_eq!(game.events, [Event::Reached]);
    assert!(game.graph.version() < 8, "{}", game.graph.version());
}

#[test]
fn it_stays_on_a_lift_that_sets_off_under_it() {
    let mut stage = Stage::of(&[rect(-100.0, 8.0, 600.0, 20.0), rect(40.0, -300.0, 200.0, 20.0)]);
    let shape = Convex::rectangle(rect(-32.0, 0.0, 64.0, 8.0));
    let lift = stage.level.add_platform(shape, Surface::ONE_WAY, DAffine2::IDENTITY).unwrap();
    let mut game = Game::new(stage, DVec2::ZERO, Profile::default());
    game.reach(&[]);
    game.agent.set_target(at(200.0, -300.0)).unwrap();
    for tick in 0..400 {
        let pose = DAffine2::from_translation(at(0.0, -f64::from(tick.min(300))));
        game.stage.level.move_platform(lift, pose).unwrap();
        game.tick();
    }
    assert_eq!(game.events, [Event::Reached], "it is at {}", game.position());
}
