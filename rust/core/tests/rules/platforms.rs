//! Moving platforms carry and push before the body's own move. `=` is the platform.

use surefoot_core::{Body, ColliderId, DAffine2, Level, Outcome, Surface};

use crate::support::{rect, tick, v};
use crate::{FLOOR, assert_stands, level_of, standing};

const DECK: [f64; 4] = [-100.0, 0.0, 200.0, 16.0];
const WALL: [f64; 4] = [16.0, -100.0, 16.0, 90.0];

struct Game {
    level: Level,
    platform: ColliderId,
    body: Body,
}

impl Game {
    fn new(solids: &[[f64; 4]], [x, y, width, height]: [f64; 4]) -> Self {
        let mut level = level_of(solids, &[]);
        let shape = rect(x, y, width, height);
        let platform = level.add_platform(shape, Surface::SOLID, DAffine2::IDENTITY).unwrap();
        Self { body: standing(&mut level, 0.0, 0.0), level, platform }
    }

    /// One tick, in which the platform goes to this offset from its start.
    fn move_to(&mut self, x: f64, y: f64) -> Outcome {
        self.level.move_platform(self.platform, DAffine2::from_translation(v(x, y))).unwrap();
        tick(&mut self.level, &mut self.body, 0.0)
    }
}

//     B
//   =====  ->
#[test]
fn a_rider_stays_where_it_stood() {
    let mut game = Game::new(&[], DECK);
    for (x, y) in [(3.0, -2.0), (10.5, 30.0), (-20.0, -8.25), (-20.0, -8.25)] {
        game.move_to(x, y);
        assert_stands(&game.body, x, y);
    }
}

//     B #
//   =====  ->
#[test]
fn a_wall_stops_a_rider() {
    let mut game = Game::new(&[WALL], DECK);
    game.move_to(30.0, 0.0);
    assert_stands(&game.body, 10.0, 0.0);
}

//   = -> B  #
//   #########
#[test]
fn a_solid_pushes_and_then_crushes_once() {
    let mut game = Game::new(&[FLOOR, WALL], [-30.0, -50.0, 20.0, 50.0]);
    assert_eq!(game.move_to(9.0, 0.0).events.crushed, None);
    assert_stands(&game.body, 5.0, 0.0);
    assert_eq!(game.move_to(17.0, 0.0).events.crushed, Some(game.platform.to_bits()));
    assert_eq!(game.move_to(18.0, 0.0).events.crushed, None);
    assert_stands(&game.body, 10.0, 0.0);
    assert!(game.body.state.is_crushed());
    game.move_to(0.0, 0.0);
    assert!(!game.body.state.is_crushed());
}

#[test]
fn a_platform_that_teleports_carries_nothing() {
    let mut game = Game::new(&[], DECK);
    game.move_to(66.0, 0.0);
    assert_stands(&game.body, 66.0, 0.0);
    game.move_to(66.0 + 67.0, 0.0);
    assert_stands(&game.body, 66.0, 0.0);
}
