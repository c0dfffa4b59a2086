//! Reachable floors, traps, jumps that only just work, and things to collect.

use surefoot_core::motor::Profile;
use surefoot_core::mover::Timing;
use surefoot_core::nav::{Access, Reach};
use surefoot_core::{Aabb, DVec2};

use crate::game::{Game, Stage, at, rect};

/// The ground, a pit that is too deep to leave, its far side, and a ledge too high above that.
fn pit() -> Game {
    let solids = [
        rect(-200.0, 0.0, 300.0, 300.0),
        rect(100.0, 200.0, 100.0, 100.0),
        rect(200.0, 0.0, 200.0, 300.0),
        rect(300.0, -200.0, 100.0, 20.0),
    ];
    Game::new(Stage::of(&solids), DVec2::ZERO, Profile::default())
}

fn access_at(game: &mut Game, reach: &Reach, point: DVec2) -> Access {
    let floors = reach.floors(&game.graph.with(&mut game.stage));
    let is_there =
        |line: &[DVec2]| Aabb::of_points(line).overlaps(&Aabb::around(point, DVec2::ONE));
    floors.iter().find(|(line, _)| is_there(line)).unwrap().1
}

fn touches(game: &mut Game, reach: &Reach, point: DVec2) -> bool {
    reach.touches(&mut game.graph.with(&mut game.stage), Aabb::around(point, DVec2::ZERO)).unwrap()
}

#[test]
fn floors_are_reachable_unreachable_or_a_trap() {
    let mut game = pit();
    let reach = game.reach(&[]);
    let found = [at(300.0, 0.0), at(150.0, 200.0), at(350.0, -200.0)];
    let found = found.map(|point| access_at(&mut game, &reach, point));
    assert_eq!(found, [Access::Reachable, Access::Trap, Access::Unreachable]);
    assert_eq!(reach.traps(&game.graph.with(&mut game.stage)), [rect(100.0, 170.0, 100.0, 30.0)]);

    game.stage.one_way(rect(100.0, 130.0, 100.0, 5.0));
    game.stage.one_way(rect(100.0, 60.0, 100.0, 5.0));
    let reach = game.reach(&[at(270.0, -280.0)]);
    assert_eq!(reach.traps(&game.graph.with(&mut game.stage)), []);
    assert_eq!(access_at(&mut game, &reach, at(350.0, -200.0)), Access::Reachable);
}

#[test]
fn a_coin_counts_if_the_body_can_touch_it() {
    let mut game = pit();
    let reach = game.reach(&[]);
    for coin in
        [at(50.0, 0.0), at(-50.0, -108.0), at(150.0, -90.0), at(150.0, 100.0), at(-300.0, -40.0)]
    {
        assert!(touches(&mut game, &reach, coin), "{coin}");
    }
    for coin in [at(-50.0, -114.0), at(350.0, -210.0), at(0.0, 50.0), at(-500.0, -40.0)] {
        assert!(!touches(&mut game, &reach, coin), "{coin}");
    }
}

#[test]
fn a_coin_can_be_reached_from_a_lift() {
    let mut game = pit();
    game.stage.mover(rect(-300.0, 0.0, 80.0, 12.0), true, at(0.0, -600.0), Timing::default());
    let reach = game.reach(&[]);
    assert!(
        touches(&mut game, &reach, at(-260.0, -400.0))
            && touches(&mut game, &reach, at(-260.0, -700.0))
    );
    assert!(!touches(&mut game, &reach, at(-260.0, -760.0)));
}

#[test]
fn only_a_jump_that_only_just_works_is_marked() {
    for (gap, height, count) in [(100.0, 0.0, 0), (160.0, 0.0, 1), (10.0, 60.0, 0), (10.0, 81.0, 1)]
    {
        let stage =
            Stage::of(&[rect(-100.0, 0.0, 200.0, 20.0), rect(100.0 + gap, -height, 99.0, 99.0)]);
        let mut game = Game::new(stage, DVec2::ZERO, Profile::default());
        let reach = game.reach(&[]);
        let jumps = reach.tight_jumps(&mut game.graph.with(&mut game.stage)).unwrap();
        assert_eq!(jumps.len(), count, "a gap of {gap} and a height of {height}");
    }
}

#[test]
fn it_gives_the_same_in_slices() {
    let (mut whole, mut game) = (pit(), pit());
    let mut reach = Reach::new(game.player, Vec::new(), game.stage.regions()).unwrap();
    let nav = &mut game.graph.with(&mut game.stage);
    let slices = (0..1000).position(|_| {
        nav.allow(Some(100));
        reach.advance(nav).unwrap()
    });
    assert!(slices.is_some_and(|count| count > 10) && reach.progress(nav) == 1.0);
    let (other, point) = (whole.reach(&[]), at(350.0, -50.0));
    let line = reach.route_to(nav, point).unwrap();
    assert_eq!((line[0], line[line.len() - 1]), (DVec2::ZERO, at(350.0, 0.0)));
    assert_eq!(line, other.route_to(&mut whole.graph.with(&mut whole.stage), point).unwrap());
}
