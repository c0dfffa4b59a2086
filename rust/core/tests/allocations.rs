//! Once its buffers have grown, the core allocates nothing.

mod support;

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::hint::black_box;

use support::playthrough::{Options, Playthrough};
use surefoot_core::State;
use surefoot_core::motor::Motor;
use surefoot_core::snapshot::Snapshot;

thread_local! {
    // Each test has its own thread, and must not count the others' work.
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: every call goes to the system's allocator unchanged. Reallocation goes through `alloc`.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

const OPTIONS: Options = Options::EVERYTHING;

fn allocations_in(work: impl FnOnce()) -> usize {
    let before = ALLOCATIONS.get();
    work();
    ALLOCATIONS.get() - before
}

/// Counts only the body's part. A platform allocates when it first enters a cell of the index.
fn play(game: &mut Playthrough) -> usize {
    let tick = |_| {
        game.move_platforms_on();
        allocations_in(|| _ = black_box(game.play_body()))
    };
    (0..400).map(tick).sum()
}

#[test]
fn a_warm_step_allocates_nothing() {
    for (seed, options) in (0..100).zip(OPTIONS.for_all_bodies().into_iter().cycle()) {
        let mut game = Playthrough::new(seed, options);
        let start = game.body;
        let cold = play(&mut game);
        assert!(cold > 0 || seed > 0, "the cold run was not counted");
        game.body = start;
        game.rewind_to(0);
        assert_eq!(play(&mut game), 0, "seed {seed}");
    }
}

#[test]
fn a_snapshot_allocates_nothing() {
    let mut game = Playthrough::new(1, OPTIONS);
    play(&mut game);
    let (state, mut buffer) = (game.body.state, game.body.state.to_bytes());
    let round_trips = || {
        assert_eq!(state.encode(&mut buffer).and_then(State::decode), Ok(state));
        let motor = Motor::decode(include_bytes!("fixtures/v1_motor_full.bin")).unwrap();
        assert_eq!(motor.encode(&mut buffer).and_then(Motor::decode), Ok(motor));
        assert!(State::decode(include_bytes!("fixtures/v1_body_full.bin")).is_ok());
    };
    assert_eq!(allocations_in(round_trips), 0);
}
