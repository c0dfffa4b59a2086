//! State as bytes: a header, numbered sections and a CRC-32. docs/rollback.md has the format.
//!
//! # Adding state
//!
//! A released section never changes, so new state gets a new section:
//!
//! 1. Give it the next free number in `body.rs` or `motor.rs`.
//! 2. Write it with [`Writer::optional`], as `None` while its feature is not in use.
//! 3. Read it with [`Reader::optional`]. Older snapshots lack it, so `None` must mean the state
//!    that they had. Give the same value in `v1.rs`.
//! 4. Refuse its impossible values in `check`, list it in docs/rollback.md, and add a fixture.
//!
//! An enum may gain variants at its end. A type that wraps a [`Motor`](crate::motor::Motor) or a
//! [`State`](crate::State), to save more with it, numbers its own sections from 128.

mod agent;
mod body;
mod fault;
mod motor;
mod sections;
mod v1;

pub use fault::Fault;
pub use sections::{Reader, Writer};

/// The format version that is written. Every earlier one is read too.
pub const VERSION: u8 = 2;

/// No snapshot is longer than this: 64 MiB.
pub const MAX_LEN: usize = 64 << 20;

/// The tag, the version and the length of the sections.
const HEADER: usize = 6;
const CHECKSUM: usize = 4;
/// Enough for most bodies and motors, so that `to_bytes` allocates once.
const USUAL_LEN: usize = 200;

/// A value that can be stored and sent.
pub trait Snapshot: Sized {
    /// Tells this type's snapshots from other types'.
    const TAG: u8;

    /// Writes the sections, lowest number first.
    fn write(&self, sections: &mut Writer) -> Result<(), Fault>;

    /// Reads the sections, lowest number first.
    fn read(sections: &mut Reader) -> Result<Self, Fault>;

    /// Reads the payload of format version 1, which only bodies and motors had.
    fn migrate_v1(_payload: &[u8]) -> Result<Self, Fault> {
        Err(Fault::Corrupt)
    }

    /// Refuses values that no step could have produced, since bytes may come from anywhere.
    fn check(&self) -> Result<(), Fault>;

    /// Replaces what `buffer` holds with the snapshot, and allocates only if it has to grow.
    /// A value that needs more than [`MAX_LEN`] is [`Fault::Oversized`].
    fn encode<'a>(&self, buffer: &'a mut Vec<u8>) -> Result<&'a [u8], Fault> {
        buffer.clear();
        buffer.extend([Self::TAG, VERSION, 0, 0, 0, 0]);
        self.write(&mut Writer::new(buffer, MAX_LEN - CHECKSUM))?;
        let length = (buffer.len() - HEADER) as u32;
        buffer[2..HEADER].copy_from_slice(&length.to_le_bytes());
        buffer.extend(crc32fast::hash(buffer).to_le_bytes());
        Ok(buffer)
    }

    /// The snapshot in a new buffer. A body's or motor's state always fits [`MAX_LEN`]. Use
    /// [`encode`](Self::encode) for a type that may not, since this then gives no bytes.
    fn to_bytes(&self) -> Vec<u8> {
        let mut buffer = Vec::with_capacity(USUAL_LEN);
        if self.encode(&mut buffer).is_ok() { buffer } else { Vec::new() }
    }

    /// Opens a snapshot of this format version or an earlier one.
    fn decode(bytes: &[u8]) -> Result<Self, Fault> {
        let value = match *bytes {
            [tag, ..] if tag != Self::TAG => Err(Fault::Corrupt),
            [_, 0, ..] => Err(Fault::Corrupt),
            [_, version, ..] if version > VERSION => Err(Fault::NewerVersion(version)),
            [_, 1, length, ..] => Self::migrate_v1(payload(bytes, v1::HEADER, length.into())?),
            [_, 2, a, b, c, d, ..] => {
                let length = u32::from_le_bytes([a, b, c, d]);
                Reader::read_all(payload(bytes, HEADER, length)?, Self::read)
            }
            _ => Err(Fault::Truncated),
        }?;
        value.check().map(|()| value)
    }
}

/// What lies between the header and the checksum, if `length` and the checksum are right.
fn payload(bytes: &[u8], header: usize, length: u32) -> Result<&[u8], Fault> {
    let size = (length as usize).saturating_add(header + CHECKSUM);
    if size > MAX_LEN || bytes.len() > size {
        return Err(Fault::Oversized);
    } else if bytes.len() < size {
        return Err(Fault::Truncated);
    }
    let (content, checksum) = bytes.split_at(size - CHECKSUM);
    let intact = crc32fast::hash(content).to_le_bytes() == checksum;
    if intact { Ok(&content[header..]) } else { Err(Fault::Corrupt) }
}
