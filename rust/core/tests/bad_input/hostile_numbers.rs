//! Seeded play in which any number may be NaN, infinite, huge or tiny. Each call must refuse, or
//! leave a state that a peer would accept as a snapshot.

use fastrand::Rng;
use surefoot_core::motor::{DashSettings, Input, Motor, Profile, WallSettings, arcs};
use surefoot_core::mover::{self, Route, Timing};
use surefoot_core::query::{Query, Scratch};
use surefoot_core::snapshot::Snapshot;
use surefoot_core::world::{Character, World};
use surefoot_core::{
    Aabb, Action, Assists, Body, ColliderId, Convex, DAffine2, DVec2, FloorAngle, Hull, Kind,
    Level, Mode, OneWay, Outcome, Scene, Settings, State, Surface, Tick, limits,
};

use crate::support::{TICK, pick, rect, seeds, v};

const HOSTILE: [f64; 16] = [
    f64::NAN,
    f64::INFINITY,
    f64::MAX,
    1e150,
    limits::MAGNITUDE,
    1e30,
    1e16,
    1e9,
    limits::COORDINATE,
    1e6,
    limits::DELTA,
    1e-9,
    1e-40,
    1e-160,
    5e-324,
    0.0,
];

/// Draws ordinary values, and now and then a hostile one.
struct Numbers {
    rng: Rng,
    hostile_share: f64,
}

impl Numbers {
    fn each_seed() -> impl Iterator<Item = (u64, Self)> {
        (0..seeds().end * 10).map(|seed| {
            let mut rng = Rng::with_seed(seed);
            (seed, Self { hostile_share: pick(&mut rng, &[0.01, 0.04, 0.15]), rng })
        })
    }

    fn or_hostile(&mut self, usual: f64) -> f64 {
        if self.rng.f64() >= self.hostile_share {
            return usual;
        }
        pick(&mut self.rng, &HOSTILE) * pick(&mut self.rng, &[1.0, 1.0, -1.0])
    }

    fn up_to(&mut self, most: f64) -> f64 {
        let usual = self.rng.f64() * most;
        self.or_hostile(usual)
    }

    fn vector(&mut self, most: f64) -> DVec2 {
        let [x, y] = [(); 2].map(|()| (2.0 * self.rng.f64() - 1.0) * most);
        v(self.or_hostile(x), self.or_hostile(y))
    }

    fn pose(&mut self) -> DAffine2 {
        let [a, b, c, d] = [1.0, 0.0, 0.0, 1.0].map(|usual| self.or_hostile(usual));
        DAffine2::from_cols(v(a, b), v(c, d), self.vector(6.0))
    }

    fn shape(&mut self) -> Convex {
        let points = [(); 4].map(|()| self.vector(40.0));
        let shape = match self.rng.u8(..5) {
            0 => Convex::new(&points, 0.0),
            1 => Convex::new(&points[..self.rng.u8(..3).into()], self.up_to(10.0)),
            2 => Convex::half_plane(points[0], points[1]),
            3 => Some(rect(points[0].x, points[0].y, self.up_to(40.0), self.up_to(40.0))),
            _ => None,
        };
        shape.unwrap_or_else(|| rect(-100.0, 0.0, self.or_hostile(200.0), self.or_hostile(16.0)))
    }

    fn surface(&mut self) -> Surface {
        let one_way = OneWay { up: v(self.or_hostile(0.0), self.or_hostile(-1.0)), ..OneWay::UP };
        Surface {
            kind: pick(&mut self.rng, &[Kind::Level, Kind::Level, Kind::Rigid]),
            one_way: (self.rng.u8(..3) == 0).then_some(one_way),
            conveyor: v(self.or_hostile(0.0), self.or_hostile(0.0)),
            spin: self.or_hostile(0.0),
            pivot: self.vector(10.0),
            moved_earlier: v(self.or_hostile(0.0), self.or_hostile(0.0)),
            ..Surface::SOLID
        }
    }

    fn hull(&mut self) -> Hull {
        let radius = pick(&mut self.rng, &[0.0, 6.0]);
        Hull::standing(v(self.or_hostile(12.0), self.or_hostile(24.0)), self.or_hostile(radius))
    }

    fn body(&mut self) -> Body {
        let floating = Mode::Floating { min_slide_angle: self.up_to(1.0) };
        let settings = Settings {
            assists: Assists {
                coyote_window: self.up_to(0.2),
                buffer_window: self.up_to(0.2),
                one_way_tolerance: self.up_to(4.0),
                drop_through_time: self.up_to(0.3),
            },
            mode: if self.rng.u8(..5) == 0 { floating } else { Mode::Grounded },
            floor_angle: FloorAngle::new(self.up_to(1.5)).unwrap_or_default(),
            snap_length: self.up_to(8.0),
            ledge_tolerance: self.up_to(4.0),
            corner_correction: self.up_to(4.0),
            step_height: self.up_to(8.0),
            max_carry_speed: self.or_hostile(4000.0),
            constant_speed: self.rng.bool(),
            stop_on_slope: self.rng.bool(),
            wall_layers: self.rng.u32(..2),
            ..Settings::default()
        };
        Body { settings, ..Body::new(self.hull(), self.vector(20.0)) }
    }

    fn profile(&mut self) -> Profile {
        Profile {
            run_speed: self.up_to(300.0),
            ground_speed_up_time: self.up_to(0.2),
            air_stop_time: self.up_to(0.2),
            jump_height: self.or_hostile(80.0),
            time_to_apex: self.or_hostile(0.4),
            apex_hang_time: self.up_to(0.1),
            max_fall_speed: self.up_to(600.0),
            dash: DashSettings {
                enabled: true,
                distance: self.up_to(100.0),
                time: self.up_to(0.2),
                cooldown: self.up_to(0.2),
                ..Default::default()
            },
            wall: WallSettings { slide_enabled: true, jump_enabled: true, ..Default::default() },
            ..Profile::default()
        }
    }

    fn input(&mut self) -> Input {
        let [jump_held, down_held, dash_held] = [(); 3].map(|()| self.rng.u8(..4) == 0);
        Input { run: self.vector(1.0).x, jump_held, down_held, dash_held, ..Input::default() }
    }

    fn action(&mut self) -> Action {
        let rare = pick(&mut self.rng, &[Action::Follow, Action::Drop, Action::Snap]);
        if self.rng.u8(..4) == 0 { rare } else { Action::Step }
    }

    fn fill(&mut self, level: &mut Level) -> Vec<ColliderId> {
        let mut add = || level.add_platform(self.shape(), self.surface(), self.pose()).ok();
        (0..4).filter_map(|_| add()).collect()
    }

    fn move_some(&mut self, level: &mut Level, platforms: &[ColliderId]) {
        for &id in platforms {
            if self.rng.u8(..4) == 0 {
                _ = level.move_platform(id, self.pose());
            }
        }
    }

    /// Sets the velocity, and sometimes the position or the hull, as a script might.
    fn meddle(&mut self, body: &mut Body) {
        body.state.velocity = self.vector(300.0) + v(0.0, 200.0);
        match self.rng.u8(..16) {
            0 => body.state.place(self.vector(20.0)),
            1 => body.hull = self.hull(),
            _ => {}
        }
    }
}

/// Returns whether the action was taken.
#[track_caller]
fn check_outcome(seed: u64, before: &State, after: &State, outcome: &Outcome) -> bool {
    if outcome.error.is_some() {
        assert_eq!(after.to_bytes(), before.to_bytes(), "seed {seed}: {outcome:?}");
        return false;
    }
    assert_eq!(State::decode(&after.to_bytes()), Ok(*after), "seed {seed}");
    for contact in [outcome.floor, outcome.wall, outcome.ceiling].into_iter().flatten() {
        let vectors = [contact.point, contact.travel, contact.remainder, contact.velocity];
        let is_sound = contact.normal.is_normalized() && vectors.iter().all(|v| v.is_finite());
        assert!(is_sound, "seed {seed}: {contact:?}");
    }
    true
}

/// Guards against a test that passes only because nearly every call is refused, or none is.
#[derive(Default)]
struct Tally([u32; 2]);

impl Tally {
    fn count(&mut self, is_taken: bool) {
        self.0[usize::from(is_taken)] += 1;
    }

    #[track_caller]
    fn check(self) {
        let Self([refused, taken]) = self;
        assert!(refused > 0 && taken > refused, "{taken} taken, {refused} refused");
    }
}

#[test]
fn a_body_with_a_motor_in_a_level() {
    let mut tally = Tally::default();
    for (seed, mut numbers) in Numbers::each_seed() {
        let (mut level, mut motor) = (Level::default(), Motor::default());
        let (platforms, mut body) = (numbers.fill(&mut level), numbers.body());
        for _ in 0..12 {
            numbers.move_some(&mut level, &platforms);
            let (profile, input, delta) =
                (numbers.profile(), numbers.input(), numbers.or_hostile(TICK));
            if numbers.rng.u8(..8) == 0 {
                let (velocity, lock) = (numbers.vector(400.0), numbers.up_to(0.1));
                _ = motor.launch(velocity, lock, &body.settings, &mut body.state);
            }
            if motor.press(&input, &mut body.state) {
                level.drop_through(&mut body);
            }
            motor.steer(&profile, &input, &body.settings, &mut body.state, delta);
            let (before, outcome) = (body.state, level.step(&mut body, delta));
            if delta != 0.0 {
                tally.count(check_outcome(seed, &before, &body.state, &outcome));
            }
            motor.settle(&profile, &input, &body.settings, &body.state);
            assert_eq!(Motor::decode(&motor.to_bytes()), Ok(motor), "seed {seed}");
            level.end_tick();
        }
    }
    tally.check();
}

#[test]
fn a_body_in_a_scene() {
    let mut tally = Tally::default();
    for (seed, mut numbers) in Numbers::each_seed() {
        let (mut body, mut scene) = (numbers.body(), Scene::default());
        for _ in 0..4 {
            let (shape, surface) = (numbers.shape(), numbers.surface());
            _ = scene.add(&shape, &numbers.pose(), &numbers.pose(), &surface);
        }
        for _ in 0..12 {
            numbers.meddle(&mut body);
            let tick = Tick {
                other_clock: numbers.rng.u8(..4) == 0,
                inherited: v(numbers.or_hostile(0.0), 0.0),
                ..Tick::new(numbers.or_hostile(TICK))
            };
            let (before, outcome) = (body.state, body.act(numbers.action(), &mut scene, tick));
            if tick.delta != 0.0 {
                tally.count(check_outcome(seed, &before, &body.state, &outcome));
            }
        }
    }
    tally.check();
}

#[test]
fn characters_in_a_world() {
    let mut tally = Tally::default();
    for (seed, mut numbers) in Numbers::each_seed() {
        let mut world = World::default();
        let platforms = numbers.fill(&mut world.level);
        let mut add = || world.add(Character::new(numbers.body(), 3), 2).ok();
        let characters: Vec<_> = (0..3).filter_map(|_| add()).collect();
        for _ in 0..6 {
            numbers.move_some(&mut world.level, &platforms);
            let tick = Tick::new(numbers.or_hostile(TICK));
            _ = world.carry_all(&mut (), tick);
            for &id in &characters {
                let body = &mut world.character_mut(id).unwrap().body;
                numbers.meddle(body);
                let (before, outcome) =
                    (body.state, world.act(&mut (), id, numbers.action(), tick));
                let after = world.character(id).unwrap().body.state;
                if tick.delta != 0.0 {
                    tally.count(check_outcome(seed, &before, &after, &outcome));
                }
                _ = world.find_floor(&mut (), id, tick.delta);
                _ = world.fits(&mut (), id, &numbers.hull().into(), tick.delta);
                _ = world.look_ahead(&mut (), id, tick.delta);
            }
        }
    }
    tally.check();
}

#[test]
fn queries() {
    let (mut tally, scratch) = (Tally::default(), &mut Scratch::default());
    for (seed, mut numbers) in Numbers::each_seed() {
        let mut level = Level::default();
        numbers.fill(&mut level);
        let (query, hull) = (Query::new(&level), numbers.hull());
        let [from, to] = [(); 2].map(|()| numbers.vector(60.0));
        _ = query.overlaps(&hull, from, scratch);
        _ = level.for_each_in(Aabb { min: from, max: to }, 1, |_| ());
        for result in [
            query.sweep(&hull, from, to, scratch),
            query.ray(from, to, scratch),
            query.ground(&hull, from, numbers.up_to(60.0), scratch),
        ] {
            tally.count(result.is_ok());
            if let Ok(Some(hit)) = result {
                let is_sound = hit.point.is_finite() && hit.distance.is_finite();
                assert!(is_sound && hit.normal.is_normalized(), "seed {seed}: {hit:?}");
            }
        }
    }
    tally.check();
}

#[test]
fn jump_arcs() {
    let mut tally = Tally::default();
    for (seed, mut numbers) in Numbers::each_seed().step_by(20) {
        let mut level = Level::default();
        numbers.fill(&mut level);
        let (body, profile, delta) = (numbers.body(), numbers.profile(), numbers.or_hostile(0.05));
        let arcs = arcs::trace(&body, &profile, delta, &mut |body, _, delta| {
            level.step(body, delta);
        });
        tally.count(arcs.is_ok());
        let mut points = arcs.iter().flatten().flat_map(|arc| &arc.points);
        assert!(points.all(|point| point.is_finite()), "seed {seed}");
    }
    tally.check();
}

#[test]
fn routes() {
    let mut tally = Tally::default();
    for (seed, mut numbers) in Numbers::each_seed() {
        let points = [(); 3].map(|()| numbers.vector(100.0));
        let mode = pick(&mut numbers.rng, &[mover::Mode::Loop, mover::Mode::BackAndForth]);
        let build = if numbers.rng.bool() { Route::through } else { Route::along };
        let [old, new] = [(); 2].map(|()| Timing {
            speed: numbers.up_to(100.0),
            wait_time: numbers.up_to(1.0),
            easing: numbers.up_to(1.0),
        });
        let position = build(&points, mode).and_then(|route| {
            route.position_at(&new, route.retime(&old, &new, numbers.up_to(100.0))?)
        });
        tally.count(position.is_ok());
        assert!(position.ok().is_none_or(DVec2::is_finite), "seed {seed}");
    }
    tally.check();
}
