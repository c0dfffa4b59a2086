//! A motor among crates, where abilities and shoving meet.

use fastrand::Rng;
use surefoot_core::level::Shape;
use surefoot_core::motor::{self, Activity, Actor, Input, Motor, Profile};
use surefoot_core::snapshot::Snapshot;
use surefoot_core::{Action, ColliderId, DVec2, Look, Settings, State, Tick, Zone, ZoneKind};

use crate::stage::{RATES, Stage, TURNS, assert_near};
use crate::support::{hulls, pick, polygon, rect, seeds, v};

const SHOVE_SPEED: f64 = 40.0;

#[derive(Clone)]
struct Game {
    stage: Stage,
    hero: ColliderId,
    motor: Motor,
    profile: Profile,
    crates: Vec<ColliderId>,
    /// The activity of every tick, without repeats.
    states: Vec<Activity>,
}

impl Actor for Game {
    fn lend<T>(
        &mut self,
        action: impl FnOnce(&mut Motor, &Settings, &mut State) -> T,
    ) -> Option<T> {
        let body = self.stage.body(self.hero);
        Some(action(&mut self.motor, &body.settings, &mut body.state))
    }

    fn look(&mut self, look: Look) {
        self.stage.world.look(&mut (), self.hero, self.stage.delta, look).unwrap();
    }

    fn drop_through(&mut self) {
        self.stage.world.act(&mut (), self.hero, Action::Drop, Tick::new(self.stage.delta));
    }

    fn step(&mut self, delta: f64) {
        let outcome = self.stage.world.act(&mut (), self.hero, Action::Step, Tick::new(delta));
        assert_eq!(outcome.error, None);
    }
}

impl Game {
    fn new(rate: f64, turn: f64, crates: &[f64]) -> Self {
        let mut stage = Stage::flat(rate, turn).0;
        let hero = stage.standing(0.0, 0.0);
        let settings = &mut stage.body(hero).settings;
        (settings.shove_speed, settings.whole_pixels) = (SHOVE_SPEED, true);
        let crates: Vec<_> = crates.iter().map(|&x| stage.standing(x, 0.0)).collect();
        crates.iter().for_each(|&id| stage.body(id).settings.shovable = true);
        let mut profile = Profile::default();
        (profile.dash.enabled, profile.crouch.enabled, profile.climb.enabled) = (true, true, true);
        (profile.ledge.enabled, profile.swim.enabled, profile.crouch.height) = (true, true, 12.0);
        Self { stage, hero, motor: Motor::default(), profile, crates, states: Vec::new() }
    }

    fn zone(&mut self, [x, y, width, height]: [f64; 4], kind: ZoneKind, flow: DVec2) -> ColliderId {
        let zone = Zone { kind, flow: self.stage.to_world(flow) };
        let shapes = vec![Shape::solid(rect(x, y, width, height))];
        self.stage.world.level.add_zone(shapes, zone, 1, self.stage.turn).unwrap()
    }

    /// Steering towards the level's right.
    fn right(&self) -> Input {
        let settings = &self.stage.world.character(self.hero).unwrap().body.settings;
        let run = self.stage.upright(self.motor.rightward(settings)).x.signum();
        Input { run, ..Input::IDLE }
    }

    fn tick(&mut self, input: Input) {
        self.stage.carry();
        let (profile, delta) = (self.profile, self.stage.delta);
        assert_eq!(motor::tick(self, &profile, &input, delta).unwrap().moves.error, None);
        self.crates.iter().for_each(|&id| _ = self.stage.run(id, 0.0));
        self.states.push(self.motor.activity());
        self.states.dedup();
    }

    fn hold(&mut self, input: Input, seconds: f64) {
        (0..self.stage.ticks(seconds)).for_each(|_| self.tick(input));
    }

    fn bytes(&self) -> Vec<Vec<u8>> {
        let bodies = self.crates.iter().chain([&self.hero]);
        bodies.map(|&id| self.stage.state(id).to_bytes()).chain([self.motor.to_bytes()]).collect()
    }
}

fn every_way(crates: &[f64], test: impl Fn(Game)) {
    for rate in RATES {
        for turn in TURNS {
            println!("{rate} ticks a second, turned by {turn}");
            test(Game::new(rate, turn, crates));
        }
    }
}

#[test]
fn the_state_is_push_from_the_first_touch_until_the_stick_is_let_go() {
    for wind in [0.0, 30.0, -30.0] {
        every_way(&[30.0, 50.0], |mut game| {
            game.zone([-99.0, -99.0, 999.0, 99.0], ZoneKind::Wind, v(wind, 0.0));
            game.stage.solid(polygon(&[(60.0, 0.0), (80.0, -8.0), (90.0, -8.0), (110.0, 0.0)]));
            game.stage.solid(rect(140.0, -50.0, 10.0, 50.0));
            game.hold(game.right(), if wind < 0.0 { 13.0 } else { 4.0 });
            assert_near(game.stage.feet(game.hero).x, 110.0, 1e-3, "the end of the shove");
            assert_eq!(game.states, [Activity::Run, Activity::Push], "wind {wind}");
            game.hold(Input::IDLE, 0.1);
            assert_eq!(game.motor.activity(), Activity::Idle);
        });
    }
}

#[test]
fn a_crate_is_held_against_a_gale_without_flicker() {
    for is_blown in [false, true] {
        every_way(&[30.0], |mut game| {
            game.zone([-99.0, -99.0, 999.0, 99.0], ZoneKind::Wind, v(-120.0, 0.0));
            game.crates.retain(|_| is_blown);
            game.hold(game.right(), 2.0);
            assert_eq!(game.states, [Activity::Run, Activity::Push]);
        });
    }
}

#[test]
fn a_crawl_shoves_and_a_dash_ends_in_a_push() {
    every_way(&[30.0], |mut game| {
        game.hold(Input { down_held: true, ..game.right() }, 1.0);
        let start = game.stage.feet(game.crates[0]).x;
        game.hold(Input { down_held: true, ..game.right() }, 1.0);
        game.hold(Input { dash_held: true, ..game.right() }, 1.0);
        assert_near(game.stage.feet(game.crates[0]).x - start, 2.0 * SHOVE_SPEED, 0.01, "the way");
        assert_eq!(game.states, [Activity::Crouch, Activity::Dash, Activity::Push]);
    });
}

#[test]
fn a_probe_goes_by_the_crouch_and_by_the_ladder() {
    every_way(&[], |mut game| {
        let probe = |game: &mut Game, motion| {
            let (motion, delta) = (game.stage.to_world(motion), game.stage.delta);
            game.stage.world.probe_motion(&mut (), game.hero, motion, delta).unwrap().is_some()
        };
        game.stage.solid(rect(20.0, -30.0, 10.0, 16.0));
        assert!(probe(&mut game, v(40.0, 0.0)));
        game.hold(Input { down_held: true, ..Input::IDLE }, 0.1);
        assert!(!probe(&mut game, v(40.0, 0.0)));

        game.zone([-8.0, -200.0, 16.0, 200.0], ZoneKind::Ladder, DVec2::ZERO);
        game.stage.add(rect(-20.0, -80.0, 40.0, 4.0), surefoot_core::Surface::ONE_WAY);
        game.hold(Input { up_held: true, ..Input::IDLE }, 1.0);
        assert!(!probe(&mut game, v(0.0, 50.0)), "the climber would pass the platform");
    });
}

#[test]
fn any_play_keeps_clear_of_the_crates_and_replays_to_the_same_bytes() {
    let mut pushes = 0;
    for seed in seeds() {
        let rng = &mut Rng::with_seed(seed);
        let mut game = Game::new(pick(rng, &RATES), pick(rng, &TURNS), &[-25.0, 20.0, 40.0]);
        game.profile.crouch.enabled = false;
        game.stage.solid(rect(-100.0, -70.0, 30.0, 70.0));
        game.stage.solid(rect(80.0, -300.0, 30.0, 300.0));
        game.zone([rng.f64() * 80.0 - 40.0, -60.0, 16.0, 60.0], ZoneKind::Ladder, DVec2::ZERO);
        game.zone([30.0, -40.0 * rng.f64(), 50.0, 40.0], ZoneKind::Water, v(-20.0, 0.0));
        let (mut replay, mut input) = (game.clone(), Input::IDLE);
        for tick in 0..150 {
            if tick % 12 == 0 {
                input = Input { run: f64::from(rng.i8(-1..=1)), ..Input::IDLE };
                let Input { jump_held, up_held, down_held, dash_held, .. } = &mut input;
                for button in [jump_held, up_held, down_held, dash_held] {
                    *button = rng.u8(..5) == 0;
                }
            }
            let mut saved = game.bytes();
            replay.motor = Motor::decode(&saved.pop().unwrap()).unwrap();
            for (&id, bytes) in game.crates.iter().chain([&game.hero]).zip(saved) {
                let world = &mut replay.stage.world;
                world.character_mut(id).unwrap().restore(State::decode(&bytes).unwrap());
                world.start_here(id).unwrap();
            }
            [&mut game, &mut replay].into_iter().for_each(|game| game.tick(input));
            assert_eq!(game.bytes(), replay.bytes(), "seed {seed}, tick {tick}");

            let (state, feet) = (game.stage.state(game.hero), game.stage.feet(game.hero));
            let is_pushing = game.motor.activity() == Activity::Push;
            assert!(!is_pushing || state.is_shoving(), "seed {seed}, tick {tick}");
            pushes += u32::from(is_pushing);
            for &id in &game.crates {
                let gap = (game.stage.feet(id) - feet).abs() - 2.0 * hulls()[0].half;
                assert!(gap.max_element() > -0.01, "seed {seed}, tick {tick}: in a crate by {gap}");
            }
        }
    }
    assert!(pushes > 100);
}
