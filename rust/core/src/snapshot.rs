//! State as bytes: a tag, a version, a length, the postcard payload and a CRC-32.

use std::fmt;

use serde::Serialize;
use serde::de::DeserializeOwned;

const HEADER: usize = 3;
const CHECKSUM: usize = 4;

/// No snapshot is longer than this.
pub const MAX_LEN: usize = HEADER + u8::MAX as usize + CHECKSUM;

/// Why bytes are not a snapshot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    Truncated,
    Oversized,
    Corrupt,
    NewerVersion(u8),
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
            Self::NotFinite => write!(out, "it holds a number that is not finite"),
            Self::OutOfRange => write!(out, "it holds a number that is out of range"),
        }
    }
}

impl std::error::Error for Fault {}

/// A value that can be stored and sent. It must serialise to at most 255 bytes.
pub trait Snapshot: Serialize + DeserializeOwned {
    /// Tells this type's snapshots from other types'.
    const TAG: u8;
    const VERSION: u8;

    /// Refuses values that no step could have produced, since bytes may come from anywhere.
    fn check(&self) -> Result<(), Fault>;

    fn encode<'a>(&self, buffer: &'a mut [u8; MAX_LEN]) -> &'a [u8] {
        let payload = postcard::to_slice(self, &mut buffer[HEADER..MAX_LEN - CHECKSUM])
            .expect("snapshot types have a fixed size below the limit")
            .len();
        buffer[..HEADER].copy_from_slice(&[Self::TAG, Self::VERSION, payload as u8]);
        let end = HEADER + payload;
        let checksum = crc32fast::hash(&buffer[..end]);
        buffer[end..end + CHECKSUM].copy_from_slice(&checksum.to_le_bytes());
        &buffer[..end + CHECKSUM]
    }

    fn to_bytes(&self) -> Vec<u8> {
        self.encode(&mut [0; MAX_LEN]).to_vec()
    }

    fn decode(bytes: &[u8]) -> Result<Self, Fault> {
        let &[tag, version, length, ..] = bytes else { return Err(Fault::Truncated) };
        let end = HEADER + usize::from(length);
        if bytes.len() > MAX_LEN && (tag != Self::TAG || version <= Self::VERSION) {
            return Err(Fault::Oversized);
        } else if tag != Self::TAG || version == 0 {
            return Err(Fault::Corrupt);
        } else if version > Self::VERSION {
            return Err(Fault::NewerVersion(version));
        } else if bytes.len() < end + CHECKSUM {
            return Err(Fault::Truncated);
        } else if bytes.len() > end + CHECKSUM {
            return Err(Fault::Oversized);
        } else if crc32fast::hash(&bytes[..end]).to_le_bytes() != bytes[end..] {
            return Err(Fault::Corrupt);
        }
        match postcard::take_from_bytes::<Self>(&bytes[HEADER..end]) {
            Ok((value, [])) => value.check().map(|()| value),
            _ => Err(Fault::Corrupt),
        }
    }
}
