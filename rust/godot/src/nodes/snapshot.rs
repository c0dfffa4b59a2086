//! Snapshots as scripts see them.

use godot::classes::Node;
use godot::global::Error;
use godot::prelude::*;
use surefoot_core::snapshot::{Fault, Snapshot};

use crate::report::Reported;

pub fn to_bytes(state: &impl Snapshot) -> PackedByteArray {
    state.to_bytes().as_slice().into()
}

/// Gives each cause its own error code. The log gets a warning, since a peer's bytes being bad is
/// no fault of this game's, and the caller already has the error.
pub fn refuse(
    fault: Fault,
    bytes: &PackedByteArray,
    node: &Node,
    reported: &mut Reported,
) -> Error {
    let (error, topic) = match fault {
        Fault::Truncated => (Error::ERR_FILE_EOF, "truncated snapshot"),
        Fault::Oversized => (Error::ERR_PARAMETER_RANGE_ERROR, "oversized snapshot"),
        Fault::Corrupt => (Error::ERR_FILE_CORRUPT, "corrupt snapshot"),
        Fault::NewerVersion(_) | Fault::UnknownSection(_) => {
            (Error::ERR_FILE_UNRECOGNIZED, "newer snapshot")
        }
        Fault::NotFinite | Fault::OutOfRange => (Error::ERR_INVALID_DATA, "impossible snapshot"),
    };
    let fix = match fault {
        Fault::NewerVersion(_) | Fault::UnknownSection(_) => {
            "Update Surefoot to the version that made it."
        }
        _ => "Pass the whole result of get_snapshot().",
    };
    let size = bytes.len();
    let message = format_args!("a snapshot of {size} bytes was not restored: {fault}. {fix}");
    reported.warning(node, topic, message);
    error
}
