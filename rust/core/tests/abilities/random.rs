//! Random mixes of abilities and buttons, in random rooms.

use fastrand::Rng;
use surefoot_core::State;
use surefoot_core::motor::{Motor, Takeover};
use surefoot_core::snapshot::Snapshot;

use crate::digest::Digest;
use crate::forgery::forged;
use crate::game::*;

const TICKS: usize = 500;
/// See `determinism.rs`.
const GOLDEN_HASH: u32 = 0x7d44_5b9d;

struct Room {
    game: Game,
    solids: Vec<Edges>,
    radius: f64,
}

fn profile(rng: &mut Rng) -> Profile {
    let mut profile = Profile { air_jumps: rng.u32(..2), ..Profile::default() };
    let Profile { wall, dash, crouch, climb, ledge, swim, .. } = &mut profile;
    let switches = [
        &mut wall.slide_enabled,
        &mut wall.jump_enabled,
        &mut dash.enabled,
        &mut dash.eight_way,
        &mut crouch.enabled,
        &mut climb.enabled,
        &mut ledge.enabled,
        &mut swim.enabled,
    ];
    switches.into_iter().for_each(|switch| *switch = rng.u8(..4) > 0);
    let amounts = [
        &mut wall.slide_speed,
        &mut dash.time,
        &mut crouch.speed,
        &mut climb.speed,
        &mut ledge.climb_time,
        &mut swim.speed,
        &mut swim.buoyancy,
    ];
    for amount in amounts {
        *amount *= [0.0, 1.0, 1.0, 1.0, 0.3, 3.0, 20.0][usize::from(rng.u8(..7))];
    }
    (dash.time, ledge.climb_time) = (dash.time.min(0.5), ledge.climb_time.min(0.75));
    (crouch.height, wall.jump_reach) = (8.0 + rng.f64() * 30.0, f64::from(rng.u8(..3)) * 3.0);
    Profile { keep_platform_momentum: rng.bool(), use_floor_friction: rng.bool(), ..profile }
}

fn room(rng: &mut Rng) -> Room {
    let radius = if rng.bool() { 0.0 } else { 7.0 };
    let (rate, turn) = (RATES[usize::from(rng.u8(..3))], TURNS[usize::from(rng.u8(..5))]);
    let mut game = Game { profile: profile(rng), ..Game::new(rate, turn, radius) };
    let mut solids = vec![
        [-200.0, 0.0, 200.0, 50.0],
        [-200.0, -250.0, 200.0, -200.0],
        [-200.0, -250.0, -128.0, 50.0],
        [128.0, -250.0, 200.0, 50.0],
    ];
    for _ in 0..16 {
        let grid = if rng.bool() { 16.0 } else { 0.37 };
        let mut pick =
            |least: f64, most: f64| ((least + rng.f64() * (most - least)) / grid).round() * grid;
        let (x, y, width, height) =
            (pick(-128.0, 112.0), pick(-176.0, -16.0), pick(12.0, 64.0), pick(12.0, 64.0));
        let (edges, flow) =
            ([x, y, x + width, y + height], v(pick(-150.0, 150.0), pick(-150.0, 150.0)));
        let id = match rng.u8(..10) {
            0..4 if x > 8.0 || x + width < -8.0 || y + height < -31.0 => {
                solids.push(edges);
                continue;
            }
            0..5 => game.one_way([x, y, x + width, y + 6.0]),
            5..8 => game.ladder([x, y, x + 16.0, y + 2.0 * height]),
            8 => game.zone([x, y, x + 2.0 * width, y + 2.0 * height], ZoneKind::Water, flow / 4.0),
            _ => game.zone(edges, ZoneKind::Wind, flow),
        };
        if rng.u8(..3) == 0 {
            game.drive(id, flow / 3.0);
        }
    }
    solids.iter().for_each(|&edges| _ = game.solid(edges));
    Room { game, solids, radius }
}

impl Room {
    /// How deep the body is in any solid, by arithmetic of its own.
    fn depth(&self) -> f64 {
        let height = self.game.player.body.state.crouch().map_or(SIZE.y, |low| low.min(SIZE.y));
        let (half, radius) = (v(SIZE.x, height) / 2.0, self.radius.min(height / 2.0));
        let middle = self.game.at() - v(0.0, half.y);
        let depth_in = |&[left, top, right, bottom]: &Edges| {
            let gap = (v(left, top) - middle).max(middle - v(right, bottom)) - (half - radius);
            radius - gap.max(DVec2::ZERO).length() - gap.max_element().min(0.0)
        };
        self.solids.iter().map(depth_in).fold(f64::MIN, f64::max)
    }
}

fn press_some(rng: &mut Rng, input: &mut Input, delta: f64) {
    let chance = |rng: &mut Rng, per_second: f64| rng.f64() < per_second * delta;
    if chance(rng, 3.0) {
        input.run = f64::from(rng.i8(-1..=1));
    }
    if chance(rng, 3.0) {
        (input.up_held, input.down_held) = (rng.u8(..3) == 0, rng.u8(..4) == 0);
    }
    input.jump_held ^= chance(rng, 3.0);
    input.dash_held = chance(rng, 0.5);
}

/// Released, only a ladder, a ledge or water holds a body. Down and jump get it off the first two,
/// and no state outlasts what it needs of the level.
fn check_gets_free(mut game: Game, seed: u64) {
    game.hold(IDLE, 1.6);
    if game.player.motor.is_holding_on() {
        game.tick(Input { down_held: true, ..JUMP });
    }
    let is_free = match game.state() {
        Activity::Climb | Activity::LedgeGrab | Activity::Dash | Activity::Stunned => false,
        state => state != Activity::WallSlide,
    };
    assert!(is_free, "seed {seed}: stuck in {:?}", game.state());
    game.clear_level();
    game.hold(IDLE, 0.1);
    assert!(
        matches!(game.state(), Activity::Jump | Activity::Fall),
        "seed {seed}: {:?}",
        game.state()
    );
}

#[test]
fn any_play_stays_out_of_solids_gets_free_and_replays_to_the_same_bytes() {
    let seeds: u64 = std::env::var("SUREFOOT_SEEDS").map_or(120, |count| count.parse().unwrap());
    let mut seen = Vec::new();
    for seed in 0..seeds {
        let rng = &mut Rng::with_seed(seed);
        let (mut room, mut input) = (room(rng), IDLE);
        let mut replay = room.game.clone();
        for tick in 0..TICKS {
            let game = &mut room.game;
            press_some(rng, &mut input, game.delta);
            match rng.u16(..400) {
                0 => game.knock_back(v(rng.f64() - 0.5, -rng.f64()) * 400.0, rng.f64() / 2.0),
                1 => game.launch(v(rng.f64() - 0.5, rng.f64() - 0.7) * 900.0),
                2..5 => {
                    let velocity = v(rng.f64() - 0.5, rng.f64() - 0.5) * 400.0;
                    let (crouches, yields) = (rng.bool(), rng.bool());
                    input.takeover = Some(Takeover { velocity, crouches, yields });
                }
                5..25 => input.takeover = None,
                _ => {}
            }
            replay.player.motor = Motor::decode(&game.player.motor.to_bytes()).unwrap();
            replay.player.body.state = State::decode(&game.player.body.state.to_bytes()).unwrap();
            if tick % 90 == 89 {
                [&mut *game, &mut replay].into_iter().for_each(Game::turn_movers_round);
            }
            assert_eq!(game.tick(input), replay.tick(input), "seed {seed}, tick {tick}");
            let bytes =
                |game: &Game| (game.player.motor.to_bytes(), game.player.body.state.to_bytes());
            assert_eq!(bytes(game), bytes(&replay), "seed {seed}, tick {tick}");
            let is_low = game.player.body.state.crouch().is_some();
            assert!(is_low || game.state() != Activity::Crouch, "seed {seed}, tick {tick}");
            assert!(
                room.depth() < 0.01,
                "seed {seed}, tick {tick}: {} px in a solid",
                room.depth()
            );
            if tick % 125 == 124 {
                check_gets_free(room.game.clone(), seed);
            }
        }
        seen.extend(room.game.states.iter().map(|&state| state as u8));
    }
    for state in 0..=Activity::Stunned as u8 {
        assert!(
            seen.iter().filter(|&&other| other == state).count() >= 10,
            "state {state} is rare"
        );
    }
}

#[test]
fn a_scaled_profile_plays_the_same_at_its_scale() {
    for seed in 0..30 {
        let rng = &mut Rng::with_seed(seed);
        let profile = profile(rng);
        let mut games = [1.0, 2.0].map(|scale| {
            let mut game = Game { profile: profile.scaled(scale).unwrap(), ..Game::plain() };
            game.solid([-9000.0, 0.0, 9000.0, 40.0]);
            game
        });
        let mut input = IDLE;
        for tick in 0..TICKS {
            press_some(rng, &mut input, games[0].delta);
            games.iter_mut().for_each(|game| _ = game.tick(input));
            let error = games[1].at().distance(2.0 * games[0].at());
            assert!(error < 1e-3, "seed {seed}, tick {tick}: {error} px off");
        }
    }
    for factor in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        assert!(Profile::default().scaled(factor).is_err(), "{factor}");
    }
}

#[test]
fn abilities_have_the_golden_hash() {
    let mut digest = Digest::default();
    for seed in 0..60 {
        let rng = &mut Rng::with_seed(seed);
        let (Room { mut game, .. }, mut input) = (room(rng), IDLE);
        for _ in 0..TICKS {
            press_some(rng, &mut input, game.delta);
            game.tick(input);
            digest.add_state(&game.player.body.state);
        }
    }
    let hash = digest.finish();
    assert_eq!(hash, GOLDEN_HASH, "the hash is {hash:#010x}");
}

#[test]
fn extreme_settings_and_forged_snapshots_are_refused_or_harmless() {
    let mut accepted = 0;
    for seed in 0..60 {
        let rng = &mut Rng::with_seed(seed);
        let (Room { mut game, .. }, mut input) = (room(rng), IDLE);
        let Profile { wall, crouch, climb, ledge, swim, .. } = &mut game.profile;
        let amounts = [
            &mut wall.jump_reach,
            &mut crouch.height,
            &mut crouch.speed,
            &mut climb.speed,
            &mut ledge.climb_time,
            &mut swim.speed,
            &mut swim.buoyancy,
            &mut input.speed_scale,
        ];
        for amount in amounts {
            *amount = [*amount, *amount, 0.1, Profile::LARGEST][usize::from(rng.u8(..4))];
        }
        for _ in 0..200 {
            press_some(rng, &mut input, game.delta);
            let player = &mut game.player;
            let bytes = forged(player.motor.to_bytes(), rng);
            if let Ok(motor) = Motor::decode(&bytes) {
                (player.motor, accepted) = (motor, accepted + 1);
            }
            game.tick(input);
            assert_eq!(game.player.motor.check(), Ok(()), "seed {seed}");
            assert_eq!(game.player.body.state.check(), Ok(()), "seed {seed}");
        }
    }
    assert!(accepted > 1000);
}
