//! The decoder on any bytes.

use fastrand::Rng;
use surefoot_core::State;
use surefoot_core::motor::Motor;
use surefoot_core::nav::Agent;
use surefoot_core::snapshot::{Fault, Snapshot, VERSION};

use crate::fixtures::{DASHING, DROPPING, FULL_BODY, FULL_MOTOR, RIDING};
use crate::support::playthrough::{Options, Playthrough};
use crate::support::untrusted::{payload, sealed, try_bytes};
use crate::support::v;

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
    let options = Options::EVERYTHING;
    let play = |seed| {
        let mut game = Playthrough::new(seed, options);
        (0..200).map(move |_| {
            game.play();
            game.body.state.to_bytes()
        })
    };
    (0..30).flat_map(play).collect()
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

fn check_mutants<T: Snapshot>(originals: &[impl AsRef<[u8]>]) {
    let seeds = std::env::var("SUREFOOT_SEEDS").map_or(20_000, |count| count.parse().unwrap());
    let mut faults = Vec::new();
    let mut accepted = 0;
    for seed in 0..seeds {
        let rng = &mut Rng::with_seed(seed);
        let original = originals[rng.usize(..originals.len())].as_ref();
        let mut payload = payload(original).to_vec();
        for _ in 0..rng.u8(1..4) {
            mutate(rng, &mut payload);
        }
        let bytes = sealed::<T>(original[1], &payload);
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
    check_mutants::<State>(&[RIDING, DROPPING, FULL_BODY].concat());
}

#[test]
fn a_mutated_motor_state_is_refused_or_playable() {
    check_mutants::<Motor>(&[DASHING, FULL_MOTOR].concat());
}

#[test]
fn a_mutated_agent_is_refused_or_playable() {
    let (original, mut accepted) = (include_bytes!("../fixtures/v2_agent.bin"), 0);
    for seed in 0..std::env::var("SUREFOOT_SEEDS").map_or(500, |count| count.parse().unwrap()) {
        let mut payload = payload(original).to_vec();
        mutate(&mut Rng::with_seed(seed), &mut payload);
        accepted += u32::from(try_bytes(&sealed::<Agent>(VERSION, &payload)));
    }
    assert!(accepted > 20, "only {accepted} mutants got as far as a step");
}

#[test]
fn a_carry_that_took_almost_no_time_is_refused_or_playable() {
    let carry = [1.0, 1.0, 5e-324].into_iter().flat_map(f64::to_le_bytes);
    let section: Vec<u8> = [6, 24].into_iter().chain(carry).collect();
    let bytes = sealed::<State>(2, &[payload(RIDING[1]), &section].concat());
    assert!(try_bytes(&bytes) || State::decode(&bytes) == Err(Fault::OutOfRange));
}

#[test]
fn noise_is_refused() {
    let rng = &mut Rng::with_seed(1);
    for _ in 0..20_000 {
        let mut bytes = vec![0; rng.usize(..600)];
        rng.fill(&mut bytes);
        let header = [b"BM"[rng.usize(..2)], rng.u8(1..=VERSION)];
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
    for (riding, dashing) in RIDING.into_iter().zip(DASHING) {
        for length in 0..riding.len() {
            assert_eq!(State::decode(&riding[..length]), Err(Fault::Truncated));
        }
        let header = riding.len() - payload(riding).len() - 4;
        for bit in 0..riding.len() * 8 {
            let mut bytes = riding.to_vec();
            bytes[bit / 8] ^= 1 << (bit % 8);
            let fault = State::decode(&bytes).unwrap_err();
            assert!(bit / 8 < header || fault == Fault::Corrupt, "bit {bit}: {fault}");
        }
        assert_eq!(State::decode(&[riding, &[0]].concat()), Err(Fault::Oversized));
        assert_eq!(State::decode(dashing), Err(Fault::Corrupt));
        assert_eq!(Motor::decode(riding), Err(Fault::Corrupt));
    }

    // Nothing is known of a later format past its first two bytes.
    assert_eq!(State::decode(&[b'B', VERSION + 1]), Err(Fault::NewerVersion(VERSION + 1)));

    let at = |x| State::decode(&State::at(v(x, 0.0)).to_bytes());
    assert_eq!(at(f64::NAN), Err(Fault::NotFinite));
    assert_eq!(at(1e8), Err(Fault::OutOfRange));
}
