//! A world that may be turned as a whole. Tests give and get everything as if it were upright.

use surefoot_core::level::Shape;
use surefoot_core::world::{Character, World};
use surefoot_core::{
    Action, Body, ColliderId, Convex, DAffine2, DVec2, Hull, Outcome, Outline, State, Surface, Tick,
};

use crate::support::{GRAVITY, hulls, rect, rotation, v};

pub const RATES: [f64; 3] = [30.0, 60.0, 144.0];
pub const TURNS: [f64; 4] = [0.0, std::f64::consts::FRAC_PI_2, std::f64::consts::PI, 2.2];

#[derive(Clone)]
pub struct Stage {
    pub world: World,
    pub delta: f64,
    pub turn: DAffine2,
}

impl Stage {
    pub fn new(rate: f64, turn: f64) -> Self {
        Self { world: World::default(), delta: 1.0 / rate, turn: rotation(turn) }
    }

    /// With a wide floor at y = 0.
    pub fn flat(rate: f64, turn: f64) -> (Self, ColliderId) {
        let mut stage = Self::new(rate, turn);
        let floor = stage.solid(rect(-2000.0, 0.0, 4000.0, 16.0));
        (stage, floor)
    }

    pub fn solid(&mut self, shape: Convex) -> ColliderId {
        self.add(shape, Surface::SOLID)
    }

    pub fn add(&mut self, shape: Convex, surface: Surface) -> ColliderId {
        self.world.level.add_platform(shape, surface, self.turn).unwrap()
    }

    pub fn shift(&mut self, id: ColliderId, to: DVec2) {
        self.world.level.move_platform(id, self.turn * DAffine2::from_translation(to)).unwrap();
    }

    pub fn to_world(&self, vector: DVec2) -> DVec2 {
        self.turn.transform_vector2(vector)
    }

    pub fn upright(&self, vector: DVec2) -> DVec2 {
        self.turn.inverse().transform_vector2(vector)
    }

    pub fn character(&mut self, hull: Hull, feet: DVec2) -> ColliderId {
        let shapes = vec![Shape::solid(hull.outline())];
        let outline = Outline::of(&shapes, self.turn.matrix2).unwrap();
        let mut body = Body::new(*outline, self.to_world(feet));
        body.settings.set_up(self.to_world(DVec2::NEG_Y)).unwrap();
        let pose = self.turn * DAffine2::from_translation(feet);
        let id = self.world.level.add_collider(shapes, Default::default(), 1, pose).unwrap();
        let mut character = Box::new(Character::new(body, 1));
        character.fit_hull(self.world.level.get(id).unwrap());
        self.world.attach(id, character).unwrap();
        self.world.start_here(id).unwrap();
        id
    }

    /// A box that has landed at `feet`.
    pub fn standing(&mut self, x: f64, y: f64) -> ColliderId {
        let id = self.character(hulls()[0], v(x, y));
        self.run(id, 0.0);
        id
    }

    pub fn body(&mut self, id: ColliderId) -> &mut Body {
        &mut self.world.character_mut(id).unwrap().body
    }

    pub fn state(&self, id: ColliderId) -> State {
        self.world.character(id).unwrap().body.state
    }

    pub fn feet(&self, id: ColliderId) -> DVec2 {
        self.upright(self.state(id).position)
    }

    pub fn velocity(&self, id: ColliderId) -> DVec2 {
        self.upright(self.state(id).velocity)
    }

    pub fn carry(&mut self) {
        self.world.carry_all(&mut (), Tick::new(self.delta)).unwrap();
    }

    /// One step at `speed`, under gravity.
    pub fn run(&mut self, id: ColliderId, speed: f64) -> Outcome {
        self.go(id, v(speed, self.velocity(id).y + GRAVITY * self.delta))
    }

    pub fn go(&mut self, id: ColliderId, velocity: DVec2) -> Outcome {
        self.body(id).state.velocity = self.to_world(velocity);
        let outcome = self.world.act(&mut (), id, Action::Step, Tick::new(self.delta));
        assert_eq!(outcome.error, None);
        outcome
    }

    pub fn ticks(&self, seconds: f64) -> usize {
        (seconds / self.delta).round() as usize
    }
}

#[track_caller]
pub fn assert_near(got: f64, want: f64, within: f64, what: &str) {
    assert!(got == want || (got - want).abs() <= within, "{what}: {got}, not {want}");
}
