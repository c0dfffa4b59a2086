//! Any bytes are refused, or are a state that can be played. See docs/rollback.md.
#![no_main]

#[path = "../../core/tests/support/untrusted.rs"]
mod untrusted;

use surefoot_core::State;
use surefoot_core::motor::Motor;
use untrusted::{sealed, try_bytes};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    try_bytes(bytes);
    // Hardly any mutation keeps its checksum, so the payload is tried with a fresh one as well.
    let payload = bytes.get(3..bytes.len().saturating_sub(4)).unwrap_or_default();
    try_bytes(&sealed::<State>(payload));
    try_bytes(&sealed::<Motor>(payload));
});
