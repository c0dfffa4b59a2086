//! Once its buffers have grown, the core allocates nothing.

mod support;

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::hint::black_box;

use support::playthrough::{Options, Playthrough};
use surefoot_core::State;
use surefoot_core::snapshot::{MAX_LEN, Snapshot};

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

const OPTIONS: Options = Options { platforms: true, odd_habits: true, reversed: false };

fn allocations_in(work: impl FnOnce()) -> usize {
    let before = ALLOCATIONS.get();
    work();
    ALLOCATIONS.get() - before
}

fn play(game: &mut Playthrough) {
    for _ in 0..400 {
        black_box(game.play());
    }
}

#[test]
fn a_warm_step_allocates_nothing() {
    for seed in 0..100 {
        let mut game = Playthrough::new(seed, OPTIONS);
        let start = game.body;
        assert!(allocations_in(|| play(&mut game)) > 0, "the cold run was not counted");
        game.body = start;
        game.rewind_to(0);
        assert_eq!(allocations_in(|| play(&mut game)), 0, "seed {seed}");
    }
}

#[test]
fn a_snapshot_allocates_nothing() {
    let mut game = Playthrough::new(1, OPTIONS);
    play(&mut game);
    let state = game.body.state;
    let round_trip = || assert_eq!(State::decode(state.encode(&mut [0; MAX_LEN])), Ok(state));
    assert_eq!(allocations_in(round_trip), 0);
}
