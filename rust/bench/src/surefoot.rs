//! The course under `Level::step`, which includes finding the shapes near the body.

use surefoot_core::{Aabb, Body, Convex, DVec2, Hull, Level, Surface};

use crate::course::{BODY, Controller, Moved, Piece, SNAP_LENGTH, TICK};

pub struct Surefoot {
    level: Level,
    hull: Hull,
}

impl Surefoot {
    pub fn new(pieces: &[Piece], is_capsule: bool) -> Self {
        let level = level_of(pieces);
        Self { level, hull: Hull::standing(BODY, if is_capsule { BODY.x / 2.0 } else { 0.0 }) }
    }
}

impl Controller for Surefoot {
    type Body = Body;

    fn spawn(&self, feet: DVec2) -> Body {
        let mut body = Body::new(self.hull, feet);
        body.settings.snap_length = SNAP_LENGTH;
        body
    }

    fn step(&mut self, body: &mut Body, velocity: DVec2) -> Moved {
        body.state.velocity = velocity;
        self.level.step(body, TICK);
        let state = &body.state;
        Moved {
            feet: state.position,
            fall_speed: state.velocity.y,
            is_on_floor: state.is_on_floor(),
            wall: if state.is_on_wall() { state.wall_normal().x } else { 0.0 },
        }
    }
}

pub fn level_of(pieces: &[Piece]) -> Level {
    let mut level = Level::default();
    for piece in pieces {
        let shape = match *piece {
            Piece::Block { min, max } => Convex::rectangle(Aabb { min, max }),
            Piece::Ramp(corners) => Convex::new(&corners, 0.0).expect("a ramp is convex"),
        };
        level.add(shape, Surface::SOLID).unwrap();
    }
    level
}
