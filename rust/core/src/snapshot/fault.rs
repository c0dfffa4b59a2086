use std::fmt;

/// Why bytes are not a snapshot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    Truncated,
    /// Longer than its header says, or than [`MAX_LEN`](super::MAX_LEN).
    Oversized,
    Corrupt,
    NewerVersion(u8),
    /// State from a later release. To skip it would be to lose it.
    UnknownSection(u8),
    NotFinite,
    OutOfRange,
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Truncated => write!(out, "it is truncated"),
            Self::Oversized => write!(out, "it is oversized"),
            Self::Corrupt => write!(out, "it is corrupt, or was taken from another class"),
            Self::NewerVersion(version) => write!(out, "it has the newer format version {version}"),
            Self::UnknownSection(number) => write!(out, "it has the unknown section {number}"),
            Self::NotFinite => write!(out, "it holds a number that is not finite"),
            Self::OutOfRange => write!(out, "it holds a number that is out of range"),
        }
    }
}

impl std::error::Error for Fault {}
