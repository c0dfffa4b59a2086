//! A whole crowd goes back in time.

use fastrand::Rng;
use surefoot_core::State;
use surefoot_core::crowd::{Crowd, CrowdState, Shortcuts};
use surefoot_core::snapshot::{Fault, Snapshot, VERSION};

use crate::same_bits::{Game, assert_same};
use crate::support::untrusted::{payload, sealed, try_bytes};
use crate::support::{seeds, v};
use crate::{crowd_with, floor, position, rules, run, spawn};

const FIXTURE: &[u8] = include_bytes!("../fixtures/v2_crowd.bin");

#[test]
fn a_crowd_that_is_restored_at_every_tick_goes_on_the_same() {
    for seed in seeds().take(40) {
        let [mut steady, mut restored] =
            [(); 2].map(|()| Game::new(seed, 30, Shortcuts::default(), 1));
        steady.stage.move_all_platforms_first();
        restored.stage.move_all_platforms_first();
        for tick in 0..120 {
            assert_eq!(steady.play(), restored.play(), "seed {seed}, tick {tick}");
            assert_same(&restored.crowd, &steady.crowd, format_args!("seed {seed}, tick {tick}"));
            let state = CrowdState::decode(&restored.crowd.save().to_bytes()).unwrap();
            restored.crowd = crowd_with(*steady.crowd.rules());
            restored.crowd.restore(&state);
            restored.crowd.start_here(&mut restored.level);
        }
    }
}

#[test]
fn a_replay_spawns_the_same_ids() {
    let mut crowd = crowd_with(rules());
    let gone = spawn(&mut crowd, 0.0, 0.0, 0.0);
    crowd.despawn(gone).unwrap();
    let state = crowd.save();
    let later = spawn(&mut crowd, 0.0, 0.0, 0.0);
    crowd.restore(&state);
    assert!(crowd.is_empty() && later != gone);
    assert_eq!(spawn(&mut crowd, 0.0, 0.0, 0.0), later);
}

#[test]
fn the_stored_snapshot_opens() {
    let mut crowd = crowd_with(rules());
    crowd.restore(&CrowdState::decode(FIXTURE).unwrap());
    assert_eq!(crowd.save().to_bytes(), FIXTURE);
    assert_eq!(crowd.iter().map(|(id, _)| id).collect::<Vec<_>>(), [1, 3, 4]);
    assert!(crowd.get(3).unwrap().is_on_wall() && crowd.get(3).unwrap().faces_left());
    assert_eq!((position(&crowd, 1), crowd.get(4).unwrap().frame()), (v(2.0, 0.0), 5));
    run(&mut crowd, &mut floor(-100.0, 100.0), 1);
    assert_eq!(position(&crowd, 1), v(3.0, 0.0));
}

#[test]
fn damaged_bytes_are_refused_or_can_be_played() {
    assert_eq!(CrowdState::decode(&State::default().to_bytes()), Err(Fault::Corrupt));
    assert!((0..FIXTURE.len()).all(|length| CrowdState::decode(&FIXTURE[..length]).is_err()));
    let (mut rng, mut accepted) = (Rng::with_seed(1), 0);
    for _ in 0..5000 {
        let mut bytes = payload(FIXTURE).to_vec();
        for _ in 0..rng.u8(1..4) {
            let at = rng.usize(..bytes.len());
            bytes[at] = rng.u8(..);
        }
        accepted += usize::from(try_bytes(&sealed::<CrowdState>(VERSION, &bytes)));
    }
    assert!((100..4900).contains(&accepted), "{accepted}");
}

#[test]
fn a_snapshot_of_too_many_actors_is_refused() {
    let empty = Crowd::default().save().to_bytes();
    let clock = &payload(&empty)[..11];
    let claims_millions = [clock, &[2, 4, 0xff, 0xff, 0xff, 0x01]].concat();
    assert_eq!(
        CrowdState::decode(&sealed::<CrowdState>(VERSION, &claims_millions)),
        Err(Fault::OutOfRange)
    );
}
