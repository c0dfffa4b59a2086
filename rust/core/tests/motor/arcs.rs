use surefoot_core::motor::arcs::{self, Arc, Kind};
use surefoot_core::motor::{Input, Profile, Side};
use surefoot_core::{Action, DVec2, Surface};

use crate::{Game, RIGHT, assert_near};

fn arc(game: &mut Game, kind: Kind, side: Side) -> Option<Arc> {
    let Game { level, body, profile, delta, .. } = game;
    let mut all = arcs::trace(body, profile, *delta, &mut |body, action, delta| {
        assert_eq!(action, Action::Step);
        level.step(body, delta);
    })
    .unwrap();
    all.retain(|arc| (arc.kind, arc.side) == (kind, side));
    all.pop()
}

fn top(arc: &Arc) -> f64 {
    arc.points.iter().map(|point| point.y).fold(f64::INFINITY, f64::min)
}

fn end(arc: &Arc) -> DVec2 {
    *arc.points.last().unwrap()
}

#[test]
fn a_running_arc_is_the_path_that_a_player_takes() {
    let mut game = Game::on_a_floor(Profile::default(), 60.0);
    game.hold(RIGHT, 1.0);
    let arc = arc(&mut game, Kind::Running, Side::Right).unwrap();
    game.body.state.position = arc.points[0];
    for &point in &arc.points[1..] {
        game.tick(Input { jump_held: true, ..RIGHT });
        assert_eq!(game.body.state.position, point);
    }
    assert!(arc.lands && game.is_on_floor());
}

///            #
///  o         #
///            #
/// ############
#[test]
fn arcs_start_on_the_floor_below_and_stop_on_the_level() {
    let mut game = Game::in_the_air(Profile::default(), 60.0);
    game.add([-1e4, 50.0, 1e4, 66.0], Surface::SOLID);
    game.add([60.0, -500.0, 80.0, 50.0], Surface::SOLID);
    assert_near(top(&arc(&mut game, Kind::Full, Side::Right).unwrap()), -30.0, 1e-5);
    assert_near(top(&arc(&mut game, Kind::Tap, Side::Left).unwrap()), 26.0, 1e-5);
    assert_eq!(end(&arc(&mut game, Kind::Running, Side::Right).unwrap()), DVec2::new(52.0, 50.0));
    assert_eq!(arc(&mut game, Kind::Coyote, Side::Right), None);
}

///  o
/// ####
///
/// ############
#[test]
fn coyote_time_adds_reach_from_the_next_edge() {
    let edges = [-1e4, 0.0, 100.0, 16.0];
    let mut game = Game::standing_on(edges, Surface::SOLID, Profile::default(), 60.0);
    game.add([-1e4, 100.0, 1e4, 116.0], Surface::SOLID);
    let edge = arc(&mut game, Kind::Edge, Side::Right).unwrap();
    let coyote = arc(&mut game, Kind::Coyote, Side::Right).unwrap();
    assert_eq!(edge.points[0], coyote.points[0]);
    assert_near(edge.points[0].x, 108.0, 200.0 / 60.0);
    assert_near(end(&coyote).x - end(&edge).x, 0.1 * 200.0, 2.0 * 200.0 / 60.0);

    game.body.settings.assists.coyote_window = 0.0;
    assert_eq!(arc(&mut game, Kind::Coyote, Side::Right), None);
}

#[test]
fn with_no_floor_arcs_start_at_the_body() {
    let mut game = Game::in_the_air(Profile::default(), 60.0);
    let arc = arc(&mut game, Kind::Running, Side::Left).unwrap();
    assert_near(top(&arc), -80.0, 1e-5);
    assert!(arc.points[0] == DVec2::ZERO && !arc.lands);
}
