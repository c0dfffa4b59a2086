//! What makes no sense is refused, and what is extreme still ends.

use surefoot_core::motor::{DashSettings, Profile};
use surefoot_core::nav::{Graph, Reach, Walker};
use surefoot_core::{Convex, DVec2, Error, Surface};

use crate::game::{Game, Stage, at, body_at, rect};

fn game(profile: Profile) -> Game {
    let stage = Stage::of(&[rect(-100.0, 0.0, 200.0, 20.0), rect(150.0, -40.0, 100.0, 20.0)]);
    Game::new(stage, DVec2::ZERO, profile)
}

#[test]
fn a_bad_point_is_refused_and_the_old_target_stays() {
    let mut game = game(Profile::default());
    game.agent.set_target(at(200.0, -40.0)).unwrap();
    for bad in [at(f64::NAN, 0.0), at(0.0, f64::INFINITY), at(2e7, 0.0)] {
        let nav = &mut game.graph.with(&mut game.stage);
        assert!(matches!(game.agent.can_reach(nav, &game.player, bad), Err(Error::Position(_))));
        assert!(
            game.agent.set_target(bad).is_err()
                && Reach::new(game.player, vec![bad], vec![]).is_err()
        );
    }
    assert_eq!(game.agent.target(), Some(at(200.0, -40.0)));
}

#[test]
fn a_bad_walker_is_refused() {
    let good = Walker::new(&body_at(DVec2::ZERO), Profile::default(), 0.01);
    for bad in [f64::NAN, -1.0, f64::INFINITY] {
        let profile = Profile { run_speed: bad, ..good.profile };
        assert!(Graph::new(Walker { delta: bad, ..good.clone() }).is_err());
        assert!(Graph::new(Walker { costly_factor: bad, ..good.clone() }).is_err());
        assert!(Graph::new(Walker { profile, ..good.clone() }).is_err());
    }
}

#[test]
fn extreme_profiles_end() {
    let usual = Profile::default();
    let profiles = [
        Profile { run_speed: 0.0, ..usual },
        Profile { run_speed: 1e6, ground_stop_time: 1e6, ..usual },
        Profile { jump_height: 1e6, time_to_apex: 0.01, ..usual },
        Profile { jump_height: 0.01, time_to_apex: 1e6, ..usual },
        Profile {
            air_jumps: u32::MAX,
            dash: DashSettings { enabled: true, distance: 1e6, ..usual.dash },
            ..usual
        },
    ];
    for profile in profiles {
        let mut game = game(profile);
        game.can_reach(at(200.0, -40.0));
        game.go(at(200.0, -40.0), 1.0);
        assert!(game.graph.size().steps < 1_000_000);
    }
}

#[test]
fn a_level_past_the_limit_is_an_error() {
    let mut game = game(Profile::default());
    let mut reach = Reach::new(game.player, vec![], vec![rect(0.0, 0.0, 9e6, 9e6)]).unwrap();
    assert_eq!(reach.advance(&mut game.graph.with(&mut game.stage)), Err(Error::LevelTooLarge));

    let endless = Convex::half_plane(DVec2::ZERO, DVec2::NEG_Y).unwrap();
    game.stage.level.add(endless, Surface::SOLID).unwrap();
    let nav = &mut game.graph.with(&mut game.stage);
    assert_eq!(game.agent.can_reach(nav, &game.player, at(9e6, 0.0)), Err(Error::LevelTooLarge));
    game.graph.clear();
    assert!(game.can_reach(at(200.0, -40.0)));
}
