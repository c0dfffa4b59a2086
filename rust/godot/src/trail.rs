//! Fetching the next body's memory while this one moves.
//!
//! With many bodies, a move spends most of its time waiting for memory. Bodies move in the same
//! order in every tick and touch much the same data, so one tick's addresses predict the next's.
//! A wrong or stale address costs a little time and nothing else, since none is ever read.

use std::collections::VecDeque;

const LINE: usize = 64;

/// About how large the engine's objects are.
pub const BODY_BYTES: usize = 1440;
pub const NODE_BYTES: usize = 1280;
pub const SHAPE_BYTES: usize = 512;
pub const INSTANCE_BYTES: usize = 64;

/// Below this many moves in a tick, everything stays in the processor's cache anyway.
const FEWEST_MOVES: usize = 64;

/// More than this is not fetched in time to be of use.
const MOST_STRETCHES: usize = 32;

#[derive(Default)]
pub struct Trail {
    /// What is left of the last tick, and then this one. Each stretch is a cache line's number
    /// above a count of lines, and a 0 ends a move.
    stretches: VecDeque<u64>,
    of_last_tick: usize,
    moves: usize,
    room_in_move: usize,
}

impl Trail {
    pub fn start_tick(&mut self) {
        if self.moves == 0 {
            return;
        }
        self.stretches.drain(..self.of_last_tick);
        if self.moves < FEWEST_MOVES {
            self.stretches.clear();
        }
        (self.of_last_tick, self.moves) = (self.stretches.len(), 0);
    }

    /// Starts one body's move. Each note then fetches a stretch for the next body, since asking for
    /// all of them at once would stall.
    #[inline]
    pub fn start_move(&mut self) {
        // What is left of this move's own stretches.
        while self.fetch_one() {}
        self.take_oldest();
        if self.moves > 0 {
            self.push(0);
        }
        self.moves += 1;
        self.room_in_move = MOST_STRETCHES;
    }

    #[inline]
    pub fn note<T: ?Sized>(&mut self, data: &T) {
        self.note_bytes(std::ptr::from_ref(data).addr(), size_of_val(data));
    }

    #[inline]
    pub fn note_bytes(&mut self, address: usize, bytes: usize) {
        if self.room_in_move > 0 && bytes > 0 {
            self.room_in_move -= 1;
            self.fetch_one();
            let lines = (address % LINE + bytes).div_ceil(LINE).min(32);
            self.push(((address / LINE) as u64) << 8 | lines as u64);
        }
    }

    #[inline]
    fn push(&mut self, stretch: u64) {
        if self.stretches.len() == self.stretches.capacity() {
            // A queue goes round all of its room, so doubling would waste memory.
            self.stretches.reserve_exact(self.stretches.len() / 8 + MOST_STRETCHES);
        }
        self.stretches.push_back(stretch);
    }

    #[inline]
    fn take_oldest(&mut self) -> Option<u64> {
        self.of_last_tick = self.of_last_tick.checked_sub(1)?;
        self.stretches.pop_front()
    }

    /// Returns false at the end of a move's stretches.
    #[inline]
    fn fetch_one(&mut self) -> bool {
        if self.stretches.front() == Some(&0) {
            return false;
        }
        let Some(stretch) = self.take_oldest() else { return false };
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
