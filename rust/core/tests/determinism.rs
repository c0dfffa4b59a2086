//! Same input, same bits: in any build, on any processor, in any order, and after a restore.

mod support;

use support::playthrough::{Options, Playthrough};
use surefoot_core::State;
use surefoot_core::snapshot::Snapshot;

const OPTIONS: Options = Options { platforms: true, odd_habits: true, reversed: false };

/// Changes whenever a rule gives another result, however slightly. Peers on the two sides of such
/// a change drift apart, so it belongs in the release notes.
const GOLDEN_HASH: u32 = 0x7fbd_a435;

fn history(seed: u64, options: Options, ticks: u32) -> Vec<Vec<u8>> {
    let mut game = Playthrough::new(seed, options);
    let play = |_| {
        game.play();
        game.body.state.to_bytes()
    };
    (0..ticks).map(play).collect()
}

#[test]
fn a_long_varied_scenario_has_the_golden_hash() {
    let mut hasher = crc32fast::Hasher::new();
    for seed in 0..100 {
        // A snapshot ends in its own CRC, which would cancel out of this one.
        history(seed, OPTIONS, 1000)
            .iter()
            .for_each(|bytes| hasher.update(&bytes[..bytes.len() - 4]));
    }
    let hash = hasher.finalize();
    assert_eq!(hash, GOLDEN_HASH, "the hash is {hash:#010x}");
}

#[test]
fn the_order_of_shapes_changes_nothing() {
    for seed in 0..200 {
        let [forward, backward] =
            [false, true].map(|reversed| history(seed, Options { reversed, ..OPTIONS }, 400));
        let differs = forward.iter().zip(&backward).position(|(a, b)| a != b);
        assert_eq!(differs, None, "seed {seed}");
    }
}

#[test]
fn a_replay_from_any_snapshot_is_identical() {
    for seed in 0..30 {
        let history = history(seed, OPTIONS, 300);
        let mut game = Playthrough::new(seed, OPTIONS);
        for start in (0..history.len()).step_by(13).rev() {
            game.rewind_to(start as u32 + 1);
            game.body.state = State::decode(&history[start]).unwrap();
            for expected in history[start + 1..].iter().take(60) {
                game.play();
                assert_eq!(&game.body.state.to_bytes(), expected, "seed {seed}, from {start}");
            }
        }
    }
}
