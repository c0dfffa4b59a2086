//! Ladders, water and wind.

use surefoot_core::level::{Shape, Zone, ZoneKind};
use surefoot_core::motor::Profile;
use surefoot_core::{Aabb, Convex, DAffine2, DVec2};

use crate::game::{Game, Stage, at, profile, rect};

fn stage(solids: &[Aabb], bounds: Aabb, zone: Zone) -> Stage {
    let (mut stage, shapes) = (Stage::of(solids), vec![Shape::solid(Convex::rectangle(bounds))]);
    stage.level.add_zone(shapes, zone, 1, DAffine2::IDENTITY).unwrap();
    stage
}

#[track_caller]
fn assert_tours(stage: Stage, with: Profile, targets: &[DVec2]) {
    assert!(!Game::new(stage.clone(), DVec2::ZERO, Profile::default()).can_reach(targets[0]));
    let mut game = Game::new(stage, DVec2::ZERO, with);
    targets.iter().for_each(|&target| game.assert_reaches(target, 20.0));
}

#[test]
fn it_climbs_a_ladder_and_gets_off_anywhere() {
    let solids = [
        rect(-100.0, 0.0, 300.0, 20.0),
        rect(-300.0, -600.0, 400.0, 20.0),
        rect(116.0, -600.0, 400.0, 20.0),
        rect(170.0, -300.0, 80.0, 20.0),
    ];
    let stage = stage(&solids, rect(100.0, -600.0, 16.0, 600.0), Zone::LADDER);
    let targets = [at(-50.0, -600.0), at(220.0, -300.0), at(300.0, -600.0), DVec2::ZERO];
    assert_tours(stage, profile(|it| it.climb.enabled = true), &targets);
}

#[test]
fn it_swims_across_a_lake_and_dives() {
    let solids = [
        rect(-100.0, 0.0, 200.0, 400.0),
        rect(100.0, 300.0, 700.0, 100.0),
        rect(800.0, 0.0, 200.0, 400.0),
    ];
    let stage = stage(&solids, rect(100.0, 10.0, 700.0, 290.0), Zone::WATER);
    let targets = [at(900.0, 0.0), at(400.0, 300.0), DVec2::ZERO];
    assert_tours(stage, profile(|it| it.swim.enabled = true), &targets);
}

#[test]
fn it_allows_for_wind() {
    let solids = [rect(-100.0, 0.0, 200.0, 20.0), rect(310.0, 0.0, 200.0, 20.0)];
    let wind = Zone { kind: ZoneKind::Wind, flow: at(130.0, 0.0) };
    let stage = stage(&solids, rect(-200.0, -200.0, 900.0, 400.0), wind);
    let mut game = Game::new(stage, DVec2::ZERO, Profile::default());
    game.assert_reaches(at(450.0, 0.0), 5.0);
    assert!(!game.can_reach(DVec2::ZERO));
}
