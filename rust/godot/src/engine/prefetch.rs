//! Fetching the next body's memory while this one moves.
//!
//! With many bodies, a move mostly waits for memory. Bodies move in the same order in every tick, so
//! what the next move used in the last tick is what it will use now. No address is ever read, so a
//! stale one costs a little time and changes no result.

use std::ptr;

use godot::prelude::*;

use super::handle::Handle;

/// About how large the engine's object for a body is.
const NODE_BYTES: usize = 1440;

/// The most that is remembered of one move. More would not arrive in time.
const SPANS: usize = 20;

/// The most moves that are remembered, as a replay may make any number in one tick.
const MOVES: usize = 20_000;

#[derive(Clone, Copy, Default)]
struct Span {
    address: usize,
    bytes: usize,
}

#[derive(Default)]
pub struct Prefetch {
    /// What each move of a tick used. Those after the current one are still the last tick's.
    moves: Vec<[Span; SPANS]>,
    begun: usize,
    noted: usize,
}

impl Prefetch {
    pub fn end_tick(&mut self) {
        self.moves.truncate(self.begun);
        self.begun = 0;
    }

    #[inline]
    pub fn begin_move(&mut self) {
        if self.begun == self.moves.len() && self.begun < MOVES {
            self.moves.push(Default::default());
        }
        (self.begun, self.noted) = (self.begun + 1, 0);
    }

    #[inline]
    pub fn note<T: ?Sized>(&mut self, data: &T) {
        self.note_span(Span { address: ptr::from_ref(data).addr(), bytes: size_of_val(data) });
    }

    #[inline]
    pub fn note_node<T: GodotClass>(&mut self, node: Handle<T>) {
        let address = node.object().map_or(0, |object| object.addr());
        self.note_span(Span { address, bytes: NODE_BYTES });
    }

    /// Each note fetches one span for the next move, since asking for all at once would stall.
    #[inline]
    fn note_span(&mut self, span: Span) {
        let current = self.moves.get_mut(self.begun.wrapping_sub(1)..).unwrap_or_default();
        if let [own, later @ ..] = current
            && self.noted < SPANS
        {
            own[self.noted] = span;
            if let Some(next) = later.first() {
                fetch(next[self.noted]);
            }
            self.noted += 1;
        }
    }
}

#[cfg(target_arch = "x86_64")]
#[inline]
fn fetch(Span { address, bytes }: Span) {
    use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};
    const LINE: usize = 64;
    for line in address / LINE..(address + bytes.min(NODE_BYTES)).div_ceil(LINE) {
        // SAFETY: a prefetch never faults, and every x86_64 processor has it.
        unsafe { _mm_prefetch::<_MM_HINT_T1>(ptr::without_provenance(line * LINE)) }
    }
}

/// Stable Rust has no prefetch for other processors.
#[cfg(not(target_arch = "x86_64"))]
fn fetch(Span { address: _, bytes: _ }: Span) {}
