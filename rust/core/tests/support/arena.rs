//! A seeded game with a little of everything: motors, movers, a belt, one-way slopes, characters
//! that stand on each other, and rigid bodies. It fills its own [`Scene`], as another engine would.

use fastrand::Rng;
use surefoot_core::motor::{DashSettings, Input, Motor, Profile, WallSettings};
use surefoot_core::mover::{Mode, Route, Timing};
use surefoot_core::{Aabb, Body, Convex, DAffine2, DVec2, Kind, Outcome, Scene, Surface, Tick};

use super::{TICK, hulls, pick, polygon, rect, v};

pub struct Prop {
    pub shape: Convex,
    pub surface: Surface,
    pub route: Route,
    pub timing: Timing,
}

impl Prop {
    pub fn pose(&self, tick: u32) -> DAffine2 {
        let place = self.route.position_at(&self.timing, f64::from(tick) * TICK);
        DAffine2::from_translation(place.unwrap())
    }
}

pub fn props(rng: &mut Rng) -> Vec<Prop> {
    let rigid = Surface { kind: Kind::Rigid, ..Surface::SOLID };
    let belt = Surface { conveyor: v(45.0, 0.0), ..Surface::SOLID };
    let slope = |x, rise: f64| polygon(&[(x, -40.0), (x + 60.0, -40.0 - rise), (x + 60.0, -40.0)]);
    let drafts = [
        (rect(-200.0, 0.0, 300.0, 16.0), Surface::SOLID, vec![DVec2::ZERO]),
        (rect(100.0, 0.0, 100.0, 16.0), belt, vec![DVec2::ZERO]),
        (rect(-216.0, -400.0, 16.0, 416.0), Surface::SOLID, vec![DVec2::ZERO]),
        (rect(200.0, -400.0, 16.0, 416.0), Surface::SOLID, vec![DVec2::ZERO]),
        (slope(-190.0, 30.0), Surface::ONE_WAY, vec![DVec2::ZERO]),
        (slope(60.0, 50.0), Surface::ONE_WAY, vec![v(0.0, 50.0), v(-30.0, -20.0)]),
        (rect(-40.0, 0.0, 80.0, 6.0), Surface::ONE_WAY, vec![v(0.0, 4.0), v(0.0, -120.0)]),
        (rect(-120.0, -12.0, 70.0, 12.0), Surface::SOLID, vec![v(0.0, 0.0), v(60.0, -50.0)]),
        (rect(130.0, -14.0, 14.0, 14.0), rigid, vec![v(0.0, 0.0), v(-90.0, 0.0)]),
        (Convex::new(&[v(-150.0, -8.0)], 8.0).unwrap(), rigid, vec![v(0.0, 0.0), v(80.0, -30.0)]),
    ];
    let prop = |(shape, surface, points): (_, _, Vec<DVec2>)| Prop {
        shape,
        surface,
        route: Route::through(&points, Mode::BackAndForth).unwrap(),
        timing: Timing { speed: 20.0 + 80.0 * rng.f64(), wait_time: 0.3, easing: rng.f64() },
    };
    drafts.into_iter().map(prop).collect()
}

/// Two stacks of three.
pub fn characters(rng: &mut Rng) -> Vec<Body> {
    let start = |index: u32| v(f64::from(index / 3) * 50.0 - 20.0, f64::from(index % 3) * -26.0);
    (0..6).map(|index| Body::new(pick(rng, &hulls()), start(index))).collect()
}

pub fn profile() -> Profile {
    Profile {
        air_jumps: 1,
        wall: WallSettings { slide_enabled: true, jump_enabled: true, ..Default::default() },
        dash: DashSettings { enabled: true, ..Default::default() },
        ..Profile::default()
    }
}

/// The higher a character starts, the more often it rests, so that stacks last.
pub fn input(seed: u64, character: usize, tick: u32) -> Input {
    let rng = &mut Rng::with_seed(seed << 24 | (character as u64) << 20 | u64::from(tick / 20));
    if rng.u64(..4) < character as u64 % 3 + 1 {
        return Input::default();
    }
    Input {
        run: pick(rng, &[-1.0, -0.4, 0.4, 1.0]),
        jump_held: rng.u8(..3) == 0,
        down_held: rng.u8(..3) == 0,
        dash_held: rng.u8(..8) == 0,
        ..Input::default()
    }
}

pub struct Arena {
    pub bodies: Vec<Body>,
    motors: Vec<Motor>,
    /// Where each body was before its last step.
    earlier: Vec<DVec2>,
    props: Vec<Prop>,
    scene: Scene,
    seed: u64,
    tick: u32,
}

impl Arena {
    pub fn new(seed: u64) -> Self {
        let rng = &mut Rng::with_seed(seed);
        let (props, bodies) = (props(rng), characters(rng));
        let earlier = bodies.iter().map(|body| body.state.position).collect();
        let motors = vec![Motor::default(); bodies.len()];
        Self { bodies, motors, earlier, props, scene: Scene::default(), seed, tick: 0 }
    }

    pub fn play(&mut self) -> Vec<Outcome> {
        self.tick += 1;
        (0..self.bodies.len()).map(|index| self.play_character(index)).collect()
    }

    fn play_character(&mut self, index: usize) -> Outcome {
        let (mut body, mut motor) = (self.bodies[index], self.motors[index]);
        let (profile, input) = (profile(), input(self.seed, index, self.tick));
        if motor.press(&input, &mut body.state) {
            self.fill_scene(index, false);
            body.drop_through(&mut self.scene, Tick::new(TICK));
        }
        motor.steer(&profile, &input, &body.settings, &mut body.state, TICK);
        self.fill_scene(index, true);
        let outcome = body.step(&mut self.scene, Tick::new(TICK));
        motor.settle(&profile, &input, &body.settings, &body.state);
        self.earlier[index] = self.bodies[index].state.position;
        (self.bodies[index], self.motors[index]) = (body, motor);
        outcome
    }

    fn fill_scene(&mut self, mover: usize, with_motion: bool) {
        self.scene.clear();
        let mut add = |shape: &Convex, now: DAffine2, before: DAffine2, surface: &Surface| {
            let now = if with_motion { now } else { before };
            self.scene.add(shape, &now, &before, surface).unwrap();
        };
        for prop in &self.props {
            add(&prop.shape, prop.pose(self.tick), prop.pose(self.tick - 1), &prop.surface);
        }
        for (index, other) in self.bodies.iter().enumerate().filter(|&(index, _)| index != mover) {
            let kind = Kind::Character { yields: true, on_floor: other.state.is_on_floor() };
            let [now, before] =
                [other.state.position, self.earlier[index]].map(DAffine2::from_translation);
            add(&outline(other), now, before, &Surface { kind, ..Surface::SOLID });
        }
    }
}

fn outline(body: &Body) -> Convex {
    let Aabb { min, max } = body.hull.bounds_at(DVec2::ZERO).grown(-body.hull.radius);
    Convex::new(&[min, v(max.x, min.y), max, v(min.x, max.y)], body.hull.radius).unwrap()
}
