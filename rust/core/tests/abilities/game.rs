//! A 14 by 30 character in a small level. All of it may be turned, and the numbers stay the same.

use surefoot_core::level::{Behavior, Shape};
pub use surefoot_core::motor::{Activity, Input, JumpKind, Profile};
use surefoot_core::motor::{Moves, Player, Stage};
use surefoot_core::{Aabb, Body, ColliderId, Convex, DAffine2, Hull, Level, Outline, Scene};
pub use surefoot_core::{DVec2, OneWay, Zone, ZoneKind};

pub const IDLE: Input = Input::IDLE;
pub const RIGHT: Input = Input { run: 1.0, ..IDLE };
pub const LEFT: Input = Input { run: -1.0, ..IDLE };
pub const UP: Input = Input { up_held: true, ..IDLE };
pub const DOWN: Input = Input { down_held: true, ..IDLE };
pub const JUMP: Input = Input { jump_held: true, ..IDLE };
pub const DASH: Input = Input { dash_held: true, ..IDLE };

pub const SIZE: DVec2 = DVec2::new(14.0, 30.0);
pub const RATES: [f64; 3] = [30.0, 60.0, 144.0];
/// The cosine and sine of each turn.
pub const TURNS: [(f64, f64); 5] = [(1.0, 0.0), (-1.0, 0.0), (0.0, 1.0), (0.8, 0.6), (-0.6, -0.8)];

/// Left, top, right and bottom.
pub type Edges = [f64; 4];

#[derive(Clone, Debug)]
pub struct Game {
    pub level: Level,
    pub player: Player,
    pub profile: Profile,
    pub delta: f64,
    pub outline: Outline,
    /// From the test's coordinates to the level's.
    pub view: DAffine2,
    /// Each with its velocity, and how far it has come.
    pub movers: Vec<(ColliderId, DVec2, DVec2)>,
    /// The activity of every tick, without repeats.
    pub states: Vec<Activity>,
}

pub fn v(x: f64, y: f64) -> DVec2 {
    DVec2::new(x, y)
}

pub fn everything() -> Profile {
    let mut profile = Profile { air_jumps: 1, ..Profile::default() };
    (profile.wall.slide_enabled, profile.wall.jump_enabled) = (true, true);
    (profile.dash.enabled, profile.crouch.enabled, profile.climb.enabled) = (true, true, true);
    (profile.ledge.enabled, profile.swim.enabled) = (true, true);
    profile
}

/// Runs a test at every rate and turn, as a box and as a capsule.
pub fn every_way(test: impl Fn(Game)) {
    for rate in RATES {
        for turn in TURNS {
            for radius in [0.0, 7.0] {
                println!("{rate} ticks a second, turned by {turn:?}, radius {radius}");
                test(Game::new(rate, turn, radius));
            }
        }
    }
}

pub fn rectangle([left, top, right, bottom]: Edges) -> Convex {
    Convex::rectangle(Aabb { min: v(left, top), max: v(right, bottom) })
}

#[track_caller]
pub fn near(got: f64, want: f64, within: f64) {
    assert!((got - want).abs() <= within, "{got} is not within {within} of {want}");
}

impl Game {
    pub fn new(rate: f64, (cos, sin): (f64, f64), radius: f64) -> Self {
        // Upside down, right is still the screen's right.
        let right = if cos == -1.0 { DVec2::X } else { v(cos, sin) };
        let view = DAffine2::from_cols(right, v(-sin, cos), DVec2::ZERO);
        let shape = Shape::solid(Hull::standing(SIZE, radius).outline());
        let outline = Outline::of(&[shape], view.matrix2).unwrap();
        let mut body = Body::new(*outline, DVec2::ZERO);
        body.settings.set_up(-view.y_axis).unwrap();
        let (level, movers, states) = Default::default();
        let (player, profile, delta) = (Player::new(body), everything(), 1.0 / rate);
        Self { level, player, profile, delta, outline, view, movers, states }
    }

    pub fn plain() -> Self {
        Self::new(60.0, TURNS[0], 0.0)
    }

    pub fn add(&mut self, shape: Shape, behavior: Behavior) -> ColliderId {
        self.level.add_collider(vec![shape], behavior, 1, self.view).unwrap()
    }

    pub fn solid(&mut self, edges: Edges) -> ColliderId {
        self.add(Shape::solid(rectangle(edges)), Behavior::default())
    }

    pub fn one_way(&mut self, edges: Edges) -> ColliderId {
        let shape = Shape { one_way: Some(OneWay::UP), ..Shape::solid(rectangle(edges)) };
        self.add(shape, Behavior::default())
    }

    pub fn zone(&mut self, edges: Edges, kind: ZoneKind, flow: DVec2) -> ColliderId {
        let zone = Zone { kind, flow: self.view.transform_vector2(flow) };
        self.level.add_zone(vec![Shape::solid(rectangle(edges))], zone, 1, self.view).unwrap()
    }

    pub fn ladder(&mut self, edges: Edges) -> ColliderId {
        self.zone(edges, ZoneKind::Ladder, DVec2::ZERO)
    }

    /// Adds a wide floor at 0, and stands on it.
    pub fn stand(&mut self) {
        self.solid([-2000.0, 0.0, 2000.0, 40.0]);
        self.put(0.0, 0.0);
    }

    /// Starts afresh at a place, and plays one tick.
    pub fn put(&mut self, x: f64, y: f64) {
        self.player.body.state = surefoot_core::State::at(self.view.transform_point2(v(x, y)));
        self.player.motor.reset();
        self.tick(IDLE);
        self.states.clear();
    }

    pub fn drive(&mut self, id: ColliderId, velocity: DVec2) {
        self.movers.push((id, velocity, DVec2::ZERO));
    }

    /// How far the first mover has come.
    pub fn driven(&self) -> DVec2 {
        self.movers[0].2
    }

    pub fn clear_level(&mut self) {
        (self.level, self.movers) = Default::default();
    }

    pub fn turn_movers_round(&mut self) {
        self.movers.iter_mut().for_each(|(_, velocity, _)| *velocity = -*velocity);
    }

    pub fn tick(&mut self, input: Input) -> Moves {
        for (id, velocity, shift) in &mut self.movers {
            *shift += *velocity * self.delta;
            self.level.move_platform(*id, self.view * DAffine2::from_translation(*shift)).unwrap();
        }
        let scene = &mut Scene::default();
        let mut stage = Stage { outline: Some(&self.outline), ..Stage::new(&self.level, scene) };
        let (report, outcome) = self.player.tick(&mut stage, &self.profile, &input, self.delta);
        assert_eq!((report.moves.error, outcome.error), (None, None));
        self.level.end_tick();
        if self.states.last() != Some(&self.state()) {
            self.states.push(self.state());
        }
        report.moves
    }

    pub fn hold(&mut self, input: Input, seconds: f64) {
        for _ in 0..(seconds / self.delta).round() as usize {
            self.tick(input);
        }
    }

    #[track_caller]
    pub fn hold_until(&mut self, input: Input, state: Activity) {
        let reached = (0..(5.0 / self.delta) as usize).any(|_| {
            self.tick(input);
            self.state() == state
        });
        assert!(reached, "no {state:?} in {:?}, at {}", self.states, self.at());
    }

    pub fn knock_back(&mut self, velocity: DVec2, stun_time: f64) {
        let (Player { body, motor }, velocity) = (&mut self.player, self.view.matrix2 * velocity);
        motor.knock_back(velocity, stun_time, &body.settings, &mut body.state).unwrap();
    }

    pub fn launch(&mut self, velocity: DVec2) {
        let (Player { body, motor }, velocity) = (&mut self.player, self.view.matrix2 * velocity);
        motor.launch(velocity, 0.0, &body.settings, &mut body.state).unwrap();
    }

    pub fn state(&self) -> Activity {
        self.player.motor.activity()
    }

    pub fn at(&self) -> DVec2 {
        self.view.inverse().transform_point2(self.player.body.state.position)
    }

    pub fn velocity(&self) -> DVec2 {
        self.view.inverse().transform_vector2(self.player.body.state.velocity)
    }

    #[track_caller]
    pub fn check_at(&self, x: f64, y: f64) {
        assert!(self.at().abs_diff_eq(v(x, y), 1e-3), "at {}, not ({x}, {y})", self.at());
    }

    /// Checks that the next press is an air jump, and so that none was spent.
    #[track_caller]
    pub fn check_has_air_jump(&mut self) {
        self.hold(IDLE, 0.15);
        assert_eq!(self.tick(JUMP).jump, Some(JumpKind::Air));
    }
}
