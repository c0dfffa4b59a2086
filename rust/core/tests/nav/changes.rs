//! A character whose speed keeps changing, so that its graph is always out of date.

use surefoot_core::DVec2;
use surefoot_core::motor::Profile;
use surefoot_core::nav::{Graph, Walker};

use crate::game::{Game, Stage, at, rect};

/// As in a node, which makes a new graph about twice a second.
const GRAPH_TICKS: usize = 30;

type Change = fn(&mut Walker, f64);

/// Whether it gets over a row of ledges while its speed is multiplied by `per_second` each second,
/// between 200 and 1,000 px/s.
fn crosses(change: Change, per_second: f64, width: f64, gap: f64) -> bool {
    let ledges = [0.0, 1.0, 2.0, 3.0]
        .map(|index| rect(index * (width + gap) - width / 2.0, index % 2.0 * -40.0, width, 20.0));
    let mut game = Game::new(Stage::of(&ledges), DVec2::ZERO, Profile::default());
    if per_second < 1.0 {
        change(&mut game.walker, 3.0);
    }
    game.agent.set_target(at(3.0 * (width + gap), -40.0)).unwrap();
    for tick in 0..600 {
        if tick % GRAPH_TICKS == 0 {
            game.graph = Graph::new(game.walker.clone()).unwrap();
        }
        if (200.0..1000.0).contains(&(game.walker.profile.run_speed * game.walker.speed_scale)) {
            change(&mut game.walker, per_second.powf(1.0 / 60.0));
        }
        game.tick();
    }
    game.agent.has_reached() && (game.position().y + 40.0).abs() < 0.01
}

#[test]
fn it_stays_on_its_ledges_while_its_speed_rises_or_falls() {
    let changes: [Change; 2] =
        [|it, factor| it.speed_scale *= factor, |it, factor| it.profile.run_speed *= factor];
    let mut fell = Vec::new();
    for (index, change) in changes.into_iter().enumerate() {
        for per_second in [0.5, 0.7, 1.1, 1.3, 1.5, 2.0, 3.0] {
            for (width, gap) in [(200.0, 80.0), (120.0, 100.0), (60.0, 70.0), (24.0, 90.0)] {
                if !crosses(change, per_second, width, gap) {
                    fell.push((index, per_second, width));
                }
            }
        }
    }
    assert!(fell.is_empty(), "{fell:?}");
}

#[test]
fn what_an_agent_rehearses_leaves_the_graph_as_it_was() {
    let stage = Stage::of(&[rect(-100.0, 0.0, 200.0, 20.0), rect(180.0, -40.0, 200.0, 20.0)]);
    let mut game = Game::new(stage, DVec2::ZERO, Profile::default());
    let first = game.walker.clone();
    game.walker.speed_scale = 2.0;
    game.assert_reaches(at(370.0, -40.0), 3.0);
    assert_eq!(*game.graph.walker(), first);
    assert!(game.graph.with(&mut game.stage).use_profile(&first.profile, f64::NAN).is_err());
}
