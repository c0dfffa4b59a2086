//! An up that lies between the axes, or changes on every tick, and a body that turns to match.

use std::f64::consts::TAU;

use surefoot_core::level::Shape;
use surefoot_core::motor::{self, Actor, Input, Motor, Profile, arcs};
use surefoot_core::snapshot::Snapshot;
use surefoot_core::world::{Character, World};
use surefoot_core::{
    Action, Body, ColliderId, Convex, DAffine2, DVec2, Direction, Hull, Settings, State, Surface,
    Tick,
};

use crate::support::{GRAVITY, TICK, hulls, rect, rotation, v};

const RADIUS: f64 = 100.0;
const ANGLES: [f64; 4] = [0.5, 2.356, -1.34, 3.1];

/// One character of a world, with a motor.
struct Player<'a> {
    world: &'a mut World,
    id: ColliderId,
    motor: Motor,
}

impl<'a> Player<'a> {
    fn new(world: &'a mut World, hull: Hull, position: DVec2) -> Self {
        let id = world.add(Character::new(Body::new(hull, position), 1), 1).unwrap();
        Self { world, id, motor: Motor::default() }
    }

    fn body(&mut self) -> &mut Body {
        &mut self.world.character_mut(self.id).unwrap().body
    }

    fn state(&mut self) -> State {
        self.body().state
    }

    fn turn_to(&mut self, up: DVec2) {
        self.body().settings.set_up(up).unwrap();
        let up = up.normalize();
        let pose = DAffine2::from_cols(up.perp(), -up, self.state().position);
        self.world.level.place_platform(self.id, pose).unwrap();
        let collider = self.world.level.get(self.id).unwrap().clone();
        self.world.character_mut(self.id).unwrap().fit_hull(&collider);
    }

    /// A tick of a script that has gravity only in the air.
    fn walk(&mut self, speed: f64) -> State {
        let Body { settings, state, .. } = self.body();
        let up = settings.up_vector();
        let rise = if state.is_on_floor() { 0.0 } else { state.velocity.dot(up) - GRAVITY * TICK };
        state.velocity = up.perp() * speed + up * rise;
        self.step(TICK);
        self.state()
    }

    /// A tick of the motor, with up pointing away from the origin.
    fn orbit(&mut self, input: Input) -> State {
        let outward = self.state().position;
        self.turn_to(outward);
        motor::tick(self, &Profile::default(), &input, TICK).unwrap();
        self.state()
    }
}

impl Actor for Player<'_> {
    fn lend<T>(
        &mut self,
        action: impl FnOnce(&mut Motor, &Settings, &mut State) -> T,
    ) -> Option<T> {
        let body = &mut self.world.character_mut(self.id)?.body;
        Some(action(&mut self.motor, &body.settings, &mut body.state))
    }

    fn look(&mut self, look: surefoot_core::Look) {
        self.world.look(&mut (), self.id, TICK, look).unwrap();
    }

    fn drop_through(&mut self) {
        assert_eq!(self.world.act(&mut (), self.id, Action::Drop, Tick::new(TICK)).error, None);
    }

    fn step(&mut self, delta: f64) {
        assert_eq!(self.world.act(&mut (), self.id, Action::Step, Tick::new(delta)).error, None);
    }
}

fn planet() -> World {
    let mut world = World::default();
    world.level.add(Convex::new(&[DVec2::ZERO], RADIUS).unwrap(), Surface::SOLID).unwrap();
    world
}

/// Lines round the origin. One-way ones hold from outside.
fn add_ring(world: &mut World, radius: f64, surface: Surface) {
    let sides = 48;
    let half = radius * (TAU / f64::from(2 * sides)).tan();
    for side in 0..sides {
        let pose = rotation(TAU * f64::from(side) / f64::from(sides));
        world.level.add_platform(rect(-half, -radius, 2.0 * half, 0.0), surface, pose).unwrap();
    }
}

#[test]
fn an_up_within_rounding_of_an_axis_is_that_axis() {
    let mut settings = Settings::default();
    settings.set_up(v(-3.0, 1e-5)).unwrap();
    assert_eq!(settings, Settings { up: Direction::Left, ..Settings::default() });
    assert!([DVec2::ZERO, DVec2::NAN].iter().all(|&up| settings.set_up(up).is_err()));
    settings.set_up(v(3.0, 4.0)).unwrap();
    assert!(settings.up_vector().abs_diff_eq(v(0.6, 0.8), 1e-15));
}

#[test]
fn a_body_never_leaves_a_planet_or_a_loop() {
    let ring = |surface| {
        let mut world = World::default();
        add_ring(&mut world, RADIUS, surface);
        world
    };
    let tracks = [
        (planet(), 1.0),
        (ring(Surface::SOLID), 1.0),
        (ring(Surface::ONE_WAY), 1.0),
        (ring(Surface::SOLID), -1.0),
    ];
    for (track, (world, outward)) in tracks.into_iter().enumerate() {
        for (hull, speed) in hulls().into_iter().flat_map(|hull| [(hull, 150.0), (hull, -700.0)]) {
            let world = &mut world.clone();
            let mut player = Player::new(world, hull, v(0.0, -RADIUS - outward));
            let mut turned = 0.0;
            for tick in 0..400 {
                let from = player.state().position;
                player.turn_to(from * outward);
                let state = player.walk(if tick < 10 { 0.0 } else { speed });
                let is_down = state.is_on_floor() && (state.position.length() - RADIUS).abs() < 1.0;
                assert!(tick < 10 || is_down, "track {track}, {hull:?}, tick {tick}: {state:?}");
                assert!(!state.is_on_wall() && !state.is_crushed());
                turned += from.angle_to(state.position);
            }
            let share = turned * outward * RADIUS / (speed * 390.0 * TICK);
            assert!((0.95..1.05).contains(&share), "track {track}, {hull:?}: {share}");
        }
    }
}

#[test]
fn a_body_at_rest_on_a_planet_keeps_still() {
    for angle in ANGLES {
        let world = &mut planet();
        let mut player = Player::new(world, hulls()[0], DVec2::from_angle(angle) * 103.0);
        let places: Vec<_> = (0..200).map(|_| player.orbit(Input::default()).position).collect();
        assert!(places[20..].iter().all(|&place| place == places[20]), "{places:?}");
    }
}

#[test]
fn a_body_that_turns_to_each_floor_stays_on_the_ground() {
    let mut world = World::default();
    add_ring(&mut world, RADIUS, Surface::SOLID);
    for hull in hulls() {
        let world = &mut world.clone();
        let mut player = Player::new(world, hull, v(0.0, RADIUS));
        let (mut state, mut highest) = (player.walk(0.0), 0.0);
        for _ in 0..200 {
            player.turn_to(state.floor_normal());
            state = player.walk(300.0);
            assert!(state.is_on_floor(), "{hull:?}: {state:?}");
            highest = state.position.y.min(highest);
        }
        assert!(highest < 1.0 - RADIUS, "{hull:?} got to {highest}");
    }
}

#[test]
fn a_motor_runs_round_a_planet_and_past_its_bottom() {
    let world = &mut planet();
    let mut player = Player::new(world, hulls()[0], v(0.0, -RADIUS));
    let run = Input { run: 1.0, ..Input::default() };
    let mut from = player.orbit(Input::default()).position;
    for tick in 0..600 {
        let state = player.orbit(run);
        assert!(state.is_on_floor() && from.perp_dot(state.position) > 0.0, "tick {tick}");
        let speed = state.velocity.length();
        assert!(tick < 30 || (speed - Profile::default().run_speed).abs() < 1e-6, "{speed}");
        from = state.position;
    }
    for up in [v(0.1, 1.0), DVec2::Y, DVec2::Y] {
        player.turn_to(up);
        motor::tick(&mut player, &Profile::default(), &run, TICK);
    }
    let settings = player.body().settings;
    assert_eq!(player.motor.rightward(&settings), DVec2::NEG_X);
    assert_eq!(Motor::default().rightward(&settings), DVec2::X);
}

#[test]
fn a_running_jump_on_a_planet_has_its_height_and_replays() {
    let world = &mut planet();
    let mut player = Player::new(world, hulls()[1], v(0.0, -RADIUS));
    let input = |tick| Input { run: 1.0, jump_held: tick >= 40, ..Input::default() };
    let mut play = |tick| (player.orbit(input(tick)).to_bytes(), player.motor.to_bytes());
    let history: Vec<_> = (0..120).map(&mut play).collect();
    let heights = history.iter().map(|(body, _)| State::decode(body).unwrap().position.length());
    let height = heights.fold(0.0, f64::max) - RADIUS;
    assert!((height - Profile::default().jump_height).abs() < 1.5, "{height}");

    for start in [0, 1, 30, 45, 70] {
        let state = State::decode(&history[start].0).unwrap();
        player.world.character_mut(player.id).unwrap().restore(state);
        player.motor = Motor::decode(&history[start].1).unwrap();
        for (tick, expected) in history.iter().enumerate().skip(start + 1) {
            assert_eq!(player.orbit(input(tick)).to_bytes(), expected.0, "from {start}");
        }
    }
}

#[test]
fn a_body_drops_through_a_one_way_ring_onto_the_planet() {
    for (angle, run) in ANGLES.into_iter().zip([0.0, 1.0, -1.0, 0.3]) {
        let world = &mut planet();
        add_ring(world, 140.0, Surface::ONE_WAY);
        let mut player = Player::new(world, hulls()[0], DVec2::from_angle(angle) * 145.0);
        for (down_held, radius) in [(false, 140.0), (true, RADIUS)] {
            player.orbit(Input { run, down_held, jump_pressed: down_held, ..Input::default() });
            let states = (0..40).map(|_| player.orbit(Input { run, ..Input::default() }));
            let state = states.reduce(|_, later| later).unwrap();
            assert!(state.is_on_floor() && (state.position.length() - radius).abs() < 0.5);
        }
    }
}

#[test]
fn arcs_turn_with_up() {
    let trace = |angle: f64| {
        let (world, turn) = (&mut World::default(), rotation(angle));
        world.level.add_platform(rect(-80.0, 0.0, 160.0, 16.0), Surface::SOLID, turn).unwrap();
        let mut player = Player::new(world, hulls()[0], turn.transform_point2(v(0.0, -5.0)));
        player.turn_to(turn.transform_vector2(DVec2::NEG_Y));
        let (id, body) = (player.id, *player.body());
        let act = &mut |body: &mut Body, action, delta| {
            _ = world.dry_run(&mut (), id, body, action, delta)
        };
        let points = arcs::trace(&body, &Profile::default(), TICK, act)
            .unwrap()
            .into_iter()
            .flat_map(|arc| arc.points);
        points.map(|point| turn.matrix2.transpose() * point).collect::<Vec<_>>()
    };
    let upright = trace(0.0);
    for tilted in ANGLES.map(trace) {
        assert_eq!(tilted.len(), upright.len());
        assert!(tilted.iter().zip(&upright).all(|(a, b)| a.abs_diff_eq(*b, 1e-5)));
    }
}

#[test]
fn a_tilted_stack_rides_a_platform_in_any_order() {
    for (angle, order) in
        ANGLES.into_iter().flat_map(|angle| [(angle, [0, 1, 2]), (angle, [2, 1, 0])])
    {
        let (world, turn) = (&mut World::default(), rotation(angle));
        let pose = |shift: DVec2| turn * DAffine2::from_translation(shift);
        let deck = vec![Shape::solid(rect(-50.0, 0.0, 100.0, 8.0))];
        let platform = world.level.add_collider(deck, Default::default(), 1, turn).unwrap();
        let place = |level: usize| v(level as f64, level as f64 * -24.0);
        let ids = [0, 1, 2].map(|level| {
            let mut player = Player::new(world, hulls()[0], turn.transform_point2(place(level)));
            player.turn_to(turn.transform_vector2(DVec2::NEG_Y));
            player.id
        });
        let mut shift = DVec2::ZERO;
        for tick in 0..90 {
            shift += [DVec2::ZERO, v(2.0, -3.0), v(-1.0, 4.0)][tick / 30];
            world.level.move_platform(platform, pose(shift)).unwrap();
            world.carry_all(&mut (), Tick::new(TICK)).unwrap();
            for level in order {
                let state = Player { world, id: ids[level], motor: Motor::default() }.walk(0.0);
                let expected = pose(shift).transform_point2(place(level));
                let rides = state.is_on_floor() && state.position.abs_diff_eq(expected, 1e-5);
                assert!(rides, "angle {angle}, tick {tick}, level {level}: {state:?}");
            }
        }
    }
}
