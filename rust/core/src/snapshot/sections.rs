//! A section is a number, a length and a value in postcard's encoding.
//!
//! Sections come in rising order of their numbers, so equal states give equal bytes.

use postcard::ser_flavors::Size;
use serde::{Deserialize, Serialize};

use super::Fault;

/// Appends sections to a snapshot.
pub struct Writer<'a> {
    buffer: &'a mut Vec<u8>,
    limit: usize,
    last: Option<u8>,
}

impl<'a> Writer<'a> {
    pub(super) fn new(buffer: &'a mut Vec<u8>, limit: usize) -> Self {
        Self { buffer, limit, last: None }
    }

    /// Writes a section. A `number` that is not above the last is [`Fault::Corrupt`].
    pub fn section(&mut self, number: u8, value: &impl Serialize) -> Result<(), Fault> {
        if self.last.replace(number) >= Some(number) {
            return Err(Fault::Corrupt);
        }
        let length = encoded_len(value)?;
        let start = self.buffer.len();
        let end = start.saturating_add(encoded_len(&(number, length))?).saturating_add(length);
        if end > self.limit {
            return Err(Fault::Oversized);
        }
        self.buffer.resize(end, 0);
        let written = postcard::to_slice(&(number, length, value), &mut self.buffer[start..]);
        written.map(drop).map_err(|_| Fault::Corrupt)
    }

    /// Writes a section, or nothing for `None`.
    pub fn optional(&mut self, number: u8, value: &Option<impl Serialize>) -> Result<(), Fault> {
        value.as_ref().map_or(Ok(()), |value| self.section(number, value))
    }
}

/// Takes sections from a snapshot.
pub struct Reader<'a> {
    rest: &'a [u8],
    last: Option<u8>,
}

impl<'a> Reader<'a> {
    /// Runs `read`, which must take every section of `payload`.
    pub(super) fn read_all<T>(
        payload: &'a [u8],
        read: impl FnOnce(&mut Self) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let mut reader = Self { rest: payload, last: None };
        let value = read(&mut reader)?;
        reader.peek()?.map_or(Ok(value), |next| Err(Fault::UnknownSection(next.number)))
    }

    /// Reads a section that every snapshot of the type has.
    pub fn section<T: Deserialize<'a>>(&mut self, number: u8) -> Result<T, Fault> {
        self.optional(number)?.ok_or(Fault::Corrupt)
    }

    /// Reads a section, or gives `None` if the snapshot lacks it.
    pub fn optional<T: Deserialize<'a>>(&mut self, number: u8) -> Result<Option<T>, Fault> {
        let Some(next) = self.peek()?.filter(|next| next.number <= number) else { return Ok(None) };
        if next.number < number {
            return Err(Fault::UnknownSection(next.number));
        }
        (self.rest, self.last) = (next.rest, Some(number));
        parse(next.content).map(Some)
    }

    /// How long the list in the next section claims to be, if that has this number.
    pub(crate) fn list_length(&self, number: u8) -> Option<u64> {
        let next = self.peek().ok()?.filter(|next| next.number == number)?;
        postcard::take_from_bytes(next.content).ok().map(|(length, _)| length)
    }

    fn peek(&self) -> Result<Option<Section<'a>>, Fault> {
        if self.rest.is_empty() {
            return Ok(None);
        }
        match postcard::take_from_bytes(self.rest) {
            Ok(((number, content), rest)) if Some(number) > self.last => {
                Ok(Some(Section { number, content, rest }))
            }
            _ => Err(Fault::Corrupt),
        }
    }
}

struct Section<'a> {
    number: u8,
    content: &'a [u8],
    /// The sections that follow.
    rest: &'a [u8],
}

/// Reads a value that fills `bytes` exactly.
pub(super) fn parse<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Result<T, Fault> {
    match postcard::take_from_bytes(bytes) {
        Ok((value, [])) => Ok(value),
        _ => Err(Fault::Corrupt),
    }
}

fn encoded_len(value: &impl Serialize) -> Result<usize, Fault> {
    postcard::serialize_with_flavor(value, Size::default()).map_err(|_| Fault::Corrupt)
}
