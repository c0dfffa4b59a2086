//! The motor, driving a real body through small levels.

mod arcs;
mod dash;
#[path = "../support/forgery.rs"]
mod forgery;
mod jump;
mod random;
mod run;
mod wall;

use surefoot_core::motor::{Input, Motor, Moves, Player, Profile, Stage};
use surefoot_core::{Aabb, Body, Convex, DVec2, Hull, Level, Scene, Surface};

const RATES: [f64; 3] = [30.0, 60.0, 144.0];

const IDLE: Input = Input::IDLE;
const RIGHT: Input = Input { run: 1.0, ..IDLE };
const JUMP: Input = Input { jump_held: true, ..IDLE };
const DASH: Input = Input { dash_held: true, ..IDLE };

/// A 16 by 32 character whose position is the middle of its feet.
#[derive(Clone)]
struct Game {
    level: Level,
    body: Body,
    motor: Motor,
    profile: Profile,
    delta: f64,
    landings: Vec<f64>,
}

impl Game {
    fn in_the_air(profile: Profile, rate: f64) -> Self {
        let body = Body::new(Hull::standing(DVec2::new(16.0, 32.0), 0.0), DVec2::ZERO);
        let (level, motor, landings) = Default::default();
        Self { level, body, motor, profile, delta: 1.0 / rate, landings }
    }

    fn on_a_floor(profile: Profile, rate: f64) -> Self {
        Self::standing_on([-1e4, 0.0, 1e4, 16.0], Surface::SOLID, profile, rate)
    }

    fn standing_on(edges: [f64; 4], surface: Surface, profile: Profile, rate: f64) -> Self {
        let mut game = Self::in_the_air(profile, rate);
        game.add(edges, surface);
        game.tick(IDLE);
        assert!(game.body.state.is_on_floor());
        game.landings.clear();
        game
    }

    fn add(&mut self, [left, top, right, bottom]: [f64; 4], surface: Surface) {
        let bounds = Aabb::of_points(&[DVec2::new(left, top), DVec2::new(right, bottom)]);
        self.level.add(Convex::rectangle(bounds), surface).unwrap();
    }

    fn tick(&mut self, input: Input) -> Moves {
        let Self { level, body, motor, profile, delta, landings } = self;
        let (mut player, mut scene) = (Player { body: *body, motor: *motor }, Scene::default());
        let (report, _) = player.tick(&mut Stage::new(level, &mut scene), profile, &input, *delta);
        level.end_tick();
        Player { body: *body, motor: *motor } = player;
        landings.extend(report.landed);
        report.moves
    }

    fn hold(&mut self, input: Input, seconds: f64) {
        for _ in 0..(seconds / self.delta).round() as usize {
            self.tick(input);
        }
    }

    /// Returns the seconds that it took.
    fn hold_until(&mut self, input: Input, done: impl Fn(&Self) -> bool) -> f64 {
        let ticks = (1..10_000).find(|_| {
            self.tick(input);
            done(self)
        });
        ticks.expect("it never happened") as f64 * self.delta
    }

    /// The height of the peak of the rise that is under way, or that `input` starts.
    fn peak(&mut self, input: Input) -> f64 {
        let mut peak = self.height();
        loop {
            self.tick(input);
            if self.height() <= peak {
                return peak;
            }
            peak = self.height();
        }
    }

    fn launch(&mut self, velocity: DVec2, control_lock: f64) -> bool {
        self.motor.launch(velocity, control_lock, &self.body.settings, &mut self.body.state).is_ok()
    }

    fn height(&self) -> f64 {
        self.body.state.position.dot(self.body.settings.up.vector())
    }

    fn x(&self) -> f64 {
        self.body.state.position.x
    }

    fn velocity(&self) -> DVec2 {
        self.body.state.velocity
    }

    fn is_on_floor(&self) -> bool {
        self.body.state.is_on_floor()
    }
}

#[track_caller]
fn assert_near(got: f64, want: f64, within: f64) {
    assert!((got - want).abs() <= within, "{got} is not within {within} of {want}");
}
