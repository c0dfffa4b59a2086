//! The decoder on any bytes, and the snapshots that every later release must open.

mod support;

use fastrand::Rng;
use support::playthrough::{Options, Playthrough};
use support::untrusted::{sealed, try_bytes};
use support::{TICK, box_at, rect, run, tick, v};
use surefoot_core::motor::{Activity, Motor, Side};
use surefoot_core::snapshot::{Fault, MAX_LEN, Snapshot};
use surefoot_core::{Assists, Body, DAffine2, DVec2, Level, State, Surface};

// Never make these anew: they stand for snapshots that games have stored.
const RIDING: &[u8] = include_bytes!("fixtures/v1_riding.bin");
const DROPPING: &[u8] = include_bytes!("fixtures/v1_dropping.bin");
const DASHING: &[u8] = include_bytes!("fixtures/v1_motor_dashing.bin");

/// Numbers at which arithmetic tends to break.
const EXTREMES: [f64; 12] = [
    0.0,
    -0.0,
    5e-324,
    1e-300,
    1.0,
    1e7,
    2e7,
    1e30,
    f32::MAX as f64,
    f64::MAX,
    f64::INFINITY,
    f64::NAN,
];

fn played_snapshots() -> Vec<Vec<u8>> {
    let options = Options { platforms: true, odd_habits: true, reversed: false };
    let play = |seed| {
        let mut game = Playthrough::new(seed, options);
        (0..200).map(move |_| {
            game.play();
            game.body.state.to_bytes()
        })
    };
    (0..30).flat_map(play).collect()
}

fn payload(snapshot: &[u8]) -> Vec<u8> {
    snapshot[3..snapshot.len() - 4].to_vec()
}

fn mutate(rng: &mut Rng, payload: &mut Vec<u8>) {
    let at = rng.usize(..payload.len() - 8);
    let extreme = EXTREMES[rng.usize(..EXTREMES.len())] * if rng.bool() { 1.0 } else { -1.0 };
    match rng.u8(..8) {
        0 => payload[at] ^= 1 << rng.u8(..8),
        1 => payload[at] = rng.u8(..3),
        2 => payload.insert(at, rng.u8(..)),
        // Turns an option on, and gives it a value.
        3 => drop(payload.splice(at..=at, [1].into_iter().chain(extreme.to_le_bytes()))),
        _ => payload[at..at + 8].copy_from_slice(&extreme.to_le_bytes()),
    }
}

fn check_mutants<T: Snapshot>(originals: &[Vec<u8>]) {
    let seeds = std::env::var("SUREFOOT_SEEDS").map_or(20_000, |count| count.parse().unwrap());
    let mut faults = Vec::new();
    let mut accepted = 0;
    for seed in 0..seeds {
        let rng = &mut Rng::with_seed(seed);
        let mut payload = payload(&originals[rng.usize(..originals.len())]);
        for _ in 0..rng.u8(1..4) {
            mutate(rng, &mut payload);
        }
        let bytes = sealed::<T>(&payload);
        accepted += u64::from(try_bytes(&bytes));
        faults.extend(T::decode(&bytes).err());
    }
    assert!(accepted > seeds / 50, "only {accepted} mutants got as far as a step");
    for fault in [Fault::Corrupt, Fault::NotFinite, Fault::OutOfRange] {
        assert!(faults.contains(&fault), "no mutant was refused as {fault:?}");
    }
}

#[test]
fn a_mutated_body_state_is_refused_or_playable() {
    check_mutants::<State>(&played_snapshots());
}

#[test]
fn a_mutated_motor_state_is_refused_or_playable() {
    check_mutants::<Motor>(&[DASHING.to_vec(), Motor::default().to_bytes()]);
}

#[test]
fn a_carry_that_took_almost_no_time_is_refused_or_playable() {
    // The carry's flag comes before the last move, the feet and one more flag.
    let mut payload = payload(RIDING);
    let flag = payload.len() - 50;
    let carry = [1.0, 1.0, 5e-324].into_iter().flat_map(f64::to_le_bytes);
    payload.splice(flag..=flag, [1].into_iter().chain(carry));
    let bytes = sealed::<State>(&payload);
    assert!(try_bytes(&bytes) || State::decode(&bytes) == Err(Fault::OutOfRange));
}

#[test]
fn noise_is_refused() {
    let rng = &mut Rng::with_seed(1);
    for _ in 0..20_000 {
        let mut bytes = vec![0; rng.usize(..2 * MAX_LEN)];
        rng.fill(&mut bytes);
        let header = [[b'B', 1], [b'M', 1]][rng.usize(..2)];
        bytes.iter_mut().zip(header).for_each(|(byte, wanted)| *byte = wanted);
        assert!(!try_bytes(&bytes), "{bytes:?}");
    }
}

#[test]
fn played_states_come_back_exactly_and_take_under_200_bytes() {
    for bytes in played_snapshots() {
        assert_eq!(State::decode(&bytes).map(|state| state.to_bytes()).as_ref(), Ok(&bytes));
        assert!(bytes.len() < 200, "{} bytes", bytes.len());
    }
}

#[test]
fn each_kind_of_damage_is_named() {
    for length in 0..RIDING.len() {
        assert_eq!(State::decode(&RIDING[..length]), Err(Fault::Truncated));
    }
    for bit in 3 * 8..RIDING.len() * 8 {
        let mut bytes = RIDING.to_vec();
        bytes[bit / 8] ^= 1 << (bit % 8);
        assert_eq!(State::decode(&bytes), Err(Fault::Corrupt));
    }
    assert_eq!(State::decode(&[RIDING, &[0]].concat()), Err(Fault::Oversized));
    assert_eq!(State::decode(DASHING), Err(Fault::Corrupt));
    assert_eq!(Motor::decode(RIDING), Err(Fault::Corrupt));

    // A later format may well be longer than this one can be.
    let newer = [&[b'B', State::VERSION + 1][..], &[0; 1000]].concat();
    assert_eq!(State::decode(&newer), Err(Fault::NewerVersion(State::VERSION + 1)));

    let at = |x| State::decode(&State::at(v(x, 0.0)).to_bytes());
    assert_eq!(at(f64::NAN), Err(Fault::NotFinite));
    assert_eq!(at(1e8), Err(Fault::OutOfRange));
}

//      B|      walking into a post, on a one-way lift that goes up and to the right
//   -------
#[test]
fn the_version_1_rider_opens_and_rides_on() {
    let state = State::decode(RIDING).unwrap();
    assert_eq!((state.position, state.velocity), (v(34.0, -10.0), DVec2::ZERO));
    assert_eq!((state.floor_normal(), state.wall_normal()), (DVec2::NEG_Y, DVec2::NEG_X));
    assert!(state.is_on_one_way() && state.is_on_wall());
    assert!(!state.is_on_ceiling() && !state.is_dropping() && !state.is_crushed());
    assert_eq!(state.platform_velocity(), v(60.0, -30.0));
    assert_eq!((state.position_delta(), state.last_motion()), (v(1.0, -0.5), DVec2::ZERO));
    assert_eq!(state.last_delta(), TICK);
    assert!(state.jump.can_jump() && state.jump.has_press());

    let (mut level, mut body) = (Level::default(), Body { state, ..box_at(0.0, 0.0) });
    let deck = rect(-50.0, 0.0, 100.0, 4.0);
    let pose = DAffine2::from_translation;
    let lift = level.add_platform(deck, Surface::ONE_WAY, pose(v(20.0, -10.0)));
    level.move_platform(lift, pose(v(21.0, -10.5)));
    tick(&mut level, &mut body, 0.0);
    assert_eq!(body.state.position, v(35.0, -10.5));
}

//   ---B---    two ticks into a drop, with its feet still within the tolerance
//   #######
#[test]
fn the_version_1_drop_opens_and_goes_on() {
    let state = State::decode(DROPPING).unwrap();
    assert_eq!((state.position, state.velocity), (v(5.0, 1.0), v(0.0, 40.0)));
    assert!(state.is_dropping() && !state.is_on_floor() && !state.jump.can_jump());
    assert_eq!(state.drop_time_left(&Assists::default()), 0.25 - 2.0 * TICK);

    let (mut level, mut body) = (Level::default(), Body { state, ..box_at(0.0, 0.0) });
    level.add(rect(-50.0, 0.0, 100.0, 4.0), Surface::ONE_WAY);
    level.add(rect(-50.0, 40.0, 100.0, 4.0), Surface::SOLID);
    run(&mut level, &mut body, 0.0, 30);
    assert_eq!(body.state.position, v(5.0, 40.0));
}

#[test]
fn the_version_1_motor_opens() {
    let motor = Motor::decode(DASHING).unwrap();
    assert_eq!((motor.activity(), motor.facing()), (Activity::Dash, Side::Left));
}
