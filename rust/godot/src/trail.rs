//! Fetching the next body's memory while this one moves.
//!
//! With many bodies, a move spends most of its time waiting for memory. Bodies move in the same
//! order in every tick and touch much the same data, so one tick's addresses predict the next's.
//! A wrong or stale address costs a little time and nothing else, since none is ever read.

const LINE: usize = 64;

/// About how large the engine's objects are.
pub const BODY_BYTES: usize = 1600;
pub const NODE_BYTES: usize = 1280;
pub const SHAPE_BYTES: usize = 512;

/// Below this many moves in a tick, everything stays in the processor's cache anyway.
const FEWEST_MOVES: usize = 64;

/// More than this is not fetched in time to be of use.
const MOST_STRETCHES: usize = 20;

/// Each stretch is a cache line's number above a count of lines. A 0 ends a move.
#[derive(Default)]
pub struct Trail {
    last_tick: Vec<u64>,
    this_tick: Vec<u64>,
    fetched: usize,
    moves: usize,
    stretches: usize,
}

impl Trail {
    pub fn start_tick(&mut self) {
        if self.moves == 0 {
            return;
        }
        std::mem::swap(&mut self.last_tick, &mut self.this_tick);
        if self.moves < FEWEST_MOVES {
            self.last_tick.clear();
        }
        self.this_tick.clear();
        (self.fetched, self.moves) = (0, 0);
    }

    /// Starts one body's move. Each note then fetches a stretch for the next body, since asking for
    /// all of them at once would stall.
    #[inline]
    pub fn start_move(&mut self) {
        if self.moves > 0 {
            self.this_tick.push(0);
        }
        self.moves += 1;
        self.stretches = MOST_STRETCHES;
        // What is left of this move's own stretches.
        while self.fetch_one() {}
        self.fetched += 1;
    }

    #[inline]
    pub fn note<T: ?Sized>(&mut self, data: &T) {
        self.note_bytes(std::ptr::from_ref(data).addr(), size_of_val(data));
    }

    #[inline]
    pub fn note_bytes(&mut self, address: usize, bytes: usize) {
        if self.stretches > 0 {
            self.stretches -= 1;
            let lines = (address % LINE + bytes).div_ceil(LINE).clamp(1, 32);
            self.this_tick.push(((address / LINE) as u64) << 8 | lines as u64);
            self.fetch_one();
        }
    }

    /// Returns false at the end of a move's stretches.
    #[inline]
    fn fetch_one(&mut self) -> bool {
        let Some(&stretch) = self.last_tick.get(self.fetched).filter(|&&stretch| stretch != 0)
        else {
            return false;
        };
        self.fetched += 1;
        let first = (stretch >> 8) as usize;
        (first..first + (stretch & 0xff) as usize).for_each(|line| prefetch(line * LINE));
        true
    }
}

#[cfg(target_arch = "x86_64")]
#[inline]
fn prefetch(address: usize) {
    use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};
    // SAFETY: a prefetch never faults, and every x86_64 processor has it.
    unsafe { _mm_prefetch::<_MM_HINT_T1>(std::ptr::without_provenance(address)) }
}

#[cfg(not(target_arch = "x86_64"))]
fn prefetch(_address: usize) {}
