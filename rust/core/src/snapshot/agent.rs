//! An agent's snapshot, which is one section.

use super::{Fault, Reader, Snapshot, Writer};
use crate::nav::Agent;

const MEMORY: u8 = 1;

impl Snapshot for Agent {
    const TAG: u8 = b'A';

    fn write(&self, sections: &mut Writer) -> Result<(), Fault> {
        sections.section(MEMORY, self)
    }

    fn read(sections: &mut Reader) -> Result<Self, Fault> {
        sections.section(MEMORY)
    }

    fn check(&self) -> Result<(), Fault> {
        if self.is_possible() { Ok(()) } else { Err(Fault::OutOfRange) }
    }
}
