//! Costly and forbidden areas.

use surefoot_core::DVec2;
use surefoot_core::motor::Profile;
use surefoot_core::nav::Role;

use crate::game::{Game, Stage, at, rect};

/// Whether the body touched an area of that width on its way past it, if it got past.
fn touches(width: f64, role: Role) -> Option<bool> {
    let (mut stage, area) =
        (Stage::of(&[rect(-100.0, 0.0, 900.0, 20.0)]), rect(200.0, -8.0, width, 8.0));
    stage.area(area, role);
    let mut game = Game::new(stage, DVec2::ZERO, Profile::default());
    game.can_reach(at(700.0, 0.0)).then(|| {
        game.assert_reaches(at(700.0, 0.0), 6.0);
        game.path.iter().any(|&position| game.player.body.hull.bounds_at(position).overlaps(&area))
    })
}

#[test]
fn spikes_are_jumped_or_not_passed() {
    assert_eq!(touches(70.0, Role::Forbidden), Some(false));
    assert_eq!(touches(300.0, Role::Forbidden), None);
}

#[test]
fn mud_is_jumped_or_else_crossed() {
    assert_eq!(touches(70.0, Role::Costly), Some(false));
    assert_eq!(touches(300.0, Role::Costly), Some(true));
}

#[test]
fn a_body_that_starts_in_spikes_leaves_them() {
    let mut stage = Stage::of(&[rect(-300.0, 0.0, 900.0, 20.0)]);
    stage.area(rect(-30.0, -8.0, 60.0, 8.0), Role::Forbidden);
    Game::new(stage, DVec2::ZERO, Profile::default()).assert_reaches(at(-200.0, 0.0), 5.0);
}
