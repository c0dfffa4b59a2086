//! Each way of getting about, on a level that needs it.

use surefoot_core::motor::Profile;
use surefoot_core::nav::Event;
use surefoot_core::{Aabb, Convex, DAffine2, DVec2, Hull, Surface};

use crate::game::{Game, Stage, at, body_at, profile, rect};

fn ground() -> Aabb {
    rect(-200.0, 0.0, 300.0, 400.0)
}

fn game(solids: &[Aabb], profile: Profile) -> Game {
    Game::new(Stage::of(&[&[ground()], solids].concat()), DVec2::ZERO, profile)
}

/// Checks that `with` gets to `target`, and that `without` knows that it cannot.
#[track_caller]
fn assert_needs(solids: &[Aabb], target: DVec2, with: Profile, without: Profile) {
    assert!(!game(solids, without).can_reach(target));
    game(solids, with).assert_reaches(target, 12.0);
}

#[test]
fn it_walks_over_slopes_and_stops_at_the_target() {
    let mut stage = Stage::of(&[rect(-100.0, 0.0, 1000.0, 20.0)]);
    stage.polygon(&[at(100.0, 0.0), at(250.0, -150.0), at(600.0, 0.0)], Surface::SOLID);
    let mut game = Game::new(stage, DVec2::ZERO, Profile::default());
    game.assert_reaches(at(800.0, 0.0), 6.0);
    (0..30).for_each(|_| game.tick());
    assert!((game.position().x - 800.0).abs() < 0.5);
    assert_eq!((game.agent.target(), &game.events[..]), (None, &[Event::Reached][..]));
}

#[test]
fn it_crosses_gaps_at_a_run_at_any_tick_rate() {
    let ledges = [0.0, 1.0, 2.0, 3.0].map(|index| rect(index * 280.0 - 100.0, 0.0, 200.0, 20.0));
    for rate in [30.0, 60.0, 144.0] {
        let mut game =
            Game::with(Stage::of(&ledges), body_at(DVec2::ZERO), Profile::default(), rate);
        assert!(game.can_reach(at(880.0, 0.0)));
        game.assert_reaches(at(880.0, 0.0), 880.0 / 200.0 * 1.2);
    }
}

#[test]
fn it_climbs_one_ways_and_drops_through_them() {
    let mut stage = Stage::of(&[rect(-60.0, 0.0, 120.0, 20.0)]);
    (1..6).for_each(|floor| _ = stage.one_way(rect(-200.0, f64::from(floor) * -70.0, 400.0, 5.0)));
    let mut game = Game::new(stage, DVec2::ZERO, Profile::default());
    game.assert_reaches(at(150.0, -350.0), 6.0);
    game.assert_reaches(DVec2::ZERO, 6.0);
}

#[test]
fn it_goes_round_an_overhang_both_ways() {
    let solids = [rect(-200.0, -70.0, 305.0, 16.0)];
    let mut game = game(&solids, Profile::default());
    game.assert_reaches(at(0.0, -70.0), 4.0);
    game.assert_reaches(DVec2::ZERO, 4.0);
}

#[test]
fn it_backs_up_for_a_run_up() {
    let heavy = Profile { ground_speed_up_time: 0.8, air_speed_up_time: 5.0, ..Profile::default() };
    let mut game = game(&[rect(230.0, 0.0, 200.0, 20.0)], heavy);
    game.player.body.state.position.x = 100.0;
    game.assert_reaches(at(330.0, 0.0), 8.0);
    assert!(game.path.iter().any(|point| point.x < 70.0));
}

#[test]
fn it_steers_a_long_fall() {
    game(&[rect(330.0, 1200.0, 30.0, 20.0), rect(0.0, 1500.0, 900.0, 9.0)], Profile::default())
        .assert_reaches(at(345.0, 1200.0), 8.0);
}

#[test]
fn it_walks_up_stairs_that_it_cannot_jump() {
    let steps: Vec<_> =
        (1..12).map(|n| rect(f64::from(n) * 12.0, f64::from(n) * -8.0, 200.0, 8.0)).collect();
    let mut body = body_at(at(-50.0, 0.0));
    body.settings.step_height = 8.0;
    let profile = Profile { jump_height: 2.0, time_to_apex: 0.06, ..Profile::default() };
    let mut game = Game::with(Stage::of(&[&[ground()], &steps[..]].concat()), body, profile, 60.0);
    game.assert_reaches(at(200.0, -88.0), 4.0);
    game.assert_reaches(at(-50.0, 0.0), 5.0);
}

#[test]
fn it_uses_air_jumps_for_height_and_for_distance() {
    let (with, without) = (Profile { air_jumps: 1, ..Profile::default() }, Profile::default());
    assert_needs(&[rect(100.0, -135.0, 100.0, 200.0)], at(150.0, -135.0), with, without);
    assert_needs(&[rect(350.0, 0.0, 100.0, 20.0)], at(400.0, 0.0), with, without);
    let thrice = Profile { air_jumps: 2, ..with };
    assert_needs(&[rect(100.0, -195.0, 100.0, 200.0)], at(150.0, -195.0), thrice, with);
}

#[test]
fn it_dashes_over_a_gap_and_under_a_roof() {
    let (with, without) = (profile(|it| it.dash.enabled = true), Profile::default());
    assert_needs(&[rect(335.0, 0.0, 100.0, 20.0)], at(400.0, 0.0), with, without);
    let tunnel = [rect(190.0, 0.0, 100.0, 20.0), rect(-400.0, -932.0, 900.0, 900.0)];
    assert_needs(&tunnel, at(250.0, 0.0), with, without);
}

#[test]
fn it_jumps_up_a_shaft() {
    let with = profile(|it| (it.wall.jump_enabled, it.wall.slide_enabled) = (true, true));
    let shaft = [rect(100.0, -500.0, 100.0, 600.0), rect(0.0, -600.0, 20.0, 550.0)];
    assert_needs(&shaft, at(150.0, -500.0), with, Profile::default());
}

#[test]
fn it_jumps_from_a_belt() {
    for speed in [-90.0, 90.0] {
        let mut stage = Stage::of(&[rect(160.0, -30.0, 100.0, 20.0)]);
        let belt = Surface { conveyor: at(speed, 0.0), ..Surface::SOLID };
        stage.level.add(Convex::rectangle(ground()), belt).unwrap();
        let mut game = Game::new(stage, DVec2::ZERO, Profile::default());
        game.assert_reaches(at(220.0, -30.0), 5.0);
        game.assert_reaches(at(-100.0, 0.0), 6.0);
    }
}

#[test]
fn it_works_with_any_up() {
    for angle in [1.0, 2.0, 3.0, 0.4].map(|quarters| quarters * std::f64::consts::FRAC_PI_2) {
        let turn = DVec2::from_angle(angle);
        let turn = if turn.abs().min_element() < 1e-9 { turn.round() } else { turn };
        let pose = DAffine2::from_cols(turn, turn.perp(), DVec2::ZERO);
        let mut stage = Stage::default();
        for solid in [ground(), rect(160.0, -50.0, 100.0, 20.0)] {
            stage.level.add_platform(Convex::rectangle(solid), Surface::SOLID, pose).unwrap();
        }
        let mut body = body_at(turn.rotate(at(0.0, -10.0)));
        body.hull = Hull::new(Aabb::around(DVec2::ZERO, DVec2::splat(10.0)), 10.0);
        body.settings.set_up(turn.rotate(DVec2::NEG_Y)).unwrap();
        let mut game = Game::with(stage, body, Profile::default(), 60.0);
        game.assert_reaches(turn.rotate(at(220.0, -60.0)), 4.0);
    }
}

#[test]
fn it_follows_a_moving_target() {
    let mut game = game(&[rect(160.0, -50.0, 600.0, 20.0)], Profile::default());
    for tick in 0..300 {
        game.agent.set_target(at(200.0 + f64::from(tick), -90.0)).unwrap();
        game.tick();
    }
    assert!(game.position().distance(at(500.0, -50.0)) < 8.0, "{}", game.position());
    assert_eq!(game.events, [Event::Reached]);
}

#[test]
fn it_recovers_from_a_blow_at_any_moment() {
    let solids = [rect(200.0, -30.0, 200.0, 20.0), rect(-600.0, 60.0, 1200.0, 20.0)];
    for moment in (5..110).step_by(7) {
        let mut game = game(&solids, Profile::default());
        game.agent.set_target(at(350.0, -30.0)).unwrap();
        (0..moment).for_each(|_| game.tick());
        let (body, motor) = (&mut game.player.body, &mut game.player.motor);
        motor.launch(at(-300.0, -200.0), 0.3, &body.settings, &mut body.state).unwrap();
        game.assert_reaches(at(350.0, -30.0), 10.0);
    }
}

#[test]
fn it_goes_as_near_as_it_can_and_says_so_once() {
    let solids = [rect(160.0, -50.0, 100.0, 20.0), rect(230.0, -300.0, 100.0, 20.0)];
    let mut game = game(&solids, Profile::default());
    assert_eq!(game.go(at(240.0, -300.0), 5.0), Some(Event::Unreachable));
    assert!(game.position().distance(at(240.0, -50.0)) < 5.0, "{}", game.position());
    assert_eq!(game.finish(3.0), None);
    assert_eq!(game.go(at(-700.0, 0.0), 5.0), Some(Event::Unreachable));
    assert!(game.position().distance(at(-200.0, 0.0)) < 5.0, "{}", game.position());
}

#[test]
fn a_floor_without_end_is_searched_only_so_far() {
    let mut stage = Stage::of(&[rect(0.0, -300.0, 100.0, 20.0)]);
    stage
        .level
        .add(Convex::half_plane(DVec2::ZERO, DVec2::NEG_Y).unwrap(), Surface::SOLID)
        .unwrap();
    let mut game = Game::new(stage, DVec2::ZERO, Profile::default());
    assert!(!game.can_reach(at(50.0, -300.0)) && game.can_reach(at(9000.0, -10.0)));
    assert!(game.graph.size().floors < 100);
}

#[test]
fn it_grabs_a_ledge() {
    let with = profile(|it| it.ledge.enabled = true);
    assert_needs(&[rect(100.0, -108.0, 100.0, 200.0)], at(150.0, -108.0), with, Profile::default());
    let mut game = game(&[rect(100.0, -108.0, 100.0, 200.0)], with);
    game.assert_reaches(at(150.0, -108.0), 4.0);
    game.assert_reaches(DVec2::ZERO, 4.0);
}

#[test]
fn it_dashes_upward() {
    let with = profile(|it| (it.dash.enabled, it.dash.eight_way) = (true, true));
    let without = profile(|it| it.dash.enabled = true);
    assert_needs(&[rect(100.0, -170.0, 100.0, 300.0)], at(150.0, -170.0), with, without);
}

#[test]
fn it_crawls_through_a_tunnel() {
    let tunnel = [rect(100.0, 0.0, 600.0, 20.0), rect(60.0, -420.0, 400.0, 400.0)];
    assert_needs(
        &tunnel,
        at(600.0, 0.0),
        profile(|it| it.crouch.enabled = true),
        Profile::default(),
    );
}

#[test]
fn it_stops_in_time_on_ice() {
    let mut stage = Stage::default();
    for ledge in [rect(-100.0, 0.0, 400.0, 20.0), rect(350.0, -30.0, 300.0, 20.0)] {
        stage
            .level
            .add(Convex::rectangle(ledge), Surface { friction: 0.1, ..Surface::SOLID })
            .unwrap();
    }
    let mut game = Game::new(stage, DVec2::ZERO, profile(|it| it.use_floor_friction = true));
    game.assert_reaches(at(640.0, -30.0), 10.0);
    (0..60).for_each(|_| game.tick());
    assert!(game.position().distance(at(640.0, -30.0)) < 5.0);
}
