//! Any bytes are refused, or are a state that can be played. See docs/rollback.md.
#![no_main]

#[path = "../../core/tests/support/untrusted.rs"]
mod untrusted;

use surefoot_core::State;
use surefoot_core::crowd::CrowdState;
use surefoot_core::motor::Motor;
use surefoot_core::nav::Agent;
use surefoot_core::snapshot::VERSION;
use untrusted::{payload, sealed, try_bytes};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    try_bytes(bytes);
    // Hardly any mutation keeps its checksum, so the payload is tried with a fresh one as well.
    for version in 1..=VERSION {
        try_bytes(&sealed::<State>(version, payload(bytes)));
        try_bytes(&sealed::<Motor>(version, payload(bytes)));
    }
    try_bytes(&sealed::<Agent>(VERSION, payload(bytes)));
    try_bytes(&sealed::<CrowdState>(VERSION, payload(bytes)));
});
