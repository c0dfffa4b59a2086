//! State can be added without a new format version.

use surefoot_core::State;
use surefoot_core::motor::Motor;
use surefoot_core::snapshot::{Fault, MAX_LEN, Reader, Snapshot, Writer};

use crate::fixtures::{DASHING, FULL_BODY, RIDING};
use crate::support::untrusted::{payload, sealed};

/// A motor that saves more than the core knows of, as one with scripted abilities does.
#[derive(Debug, Default, PartialEq)]
struct Extended {
    motor: Motor,
    text: Option<String>,
}

impl Snapshot for Extended {
    const TAG: u8 = Motor::TAG;

    fn write(&self, sections: &mut Writer) -> Result<(), Fault> {
        self.motor.write(sections)?;
        sections.optional(128, &self.text)
    }

    fn read(sections: &mut Reader) -> Result<Self, Fault> {
        Ok(Self { motor: Motor::read(sections)?, text: sections.optional(128)? })
    }

    fn migrate_v1(payload: &[u8]) -> Result<Self, Fault> {
        Ok(Self { motor: Motor::migrate_v1(payload)?, text: None })
    }

    fn check(&self) -> Result<(), Fault> {
        self.motor.check()
    }
}

fn with_text(length: usize) -> Extended {
    Extended { text: Some("x".repeat(length)), ..Extended::default() }
}

#[test]
fn a_type_with_a_new_section_opens_older_snapshots() {
    for bytes in DASHING {
        let motor = Motor::decode(bytes).unwrap();
        assert_eq!(Extended::decode(bytes), Ok(Extended { motor, text: None }));
    }
}

#[test]
fn a_section_that_is_not_in_use_changes_no_bytes() {
    assert_eq!(Extended::default().to_bytes(), Motor::default().to_bytes());
}

#[test]
fn an_unknown_section_is_refused_wherever_it_is() {
    assert_eq!(Motor::decode(&with_text(3).to_bytes()), Err(Fault::UnknownSection(128)));
    let between = [payload(DASHING[1]), &[100, 1, 0], &[128, 1, 0]].concat();
    assert_eq!(Extended::decode(&sealed::<Motor>(2, &between)), Err(Fault::UnknownSection(100)));
}

#[test]
fn a_section_of_any_length_comes_back() {
    for length in [0, 126, 127, 128, 255, 256, 20_000, 3_000_000] {
        let value = with_text(length);
        assert!(Extended::decode(&value.to_bytes()) == Ok(value), "{length} bytes");
    }
}

#[test]
fn the_size_limit_is_the_same_both_ways() {
    let overhead = with_text(1 << 22).to_bytes().len() - (1 << 22);
    let largest = with_text(MAX_LEN - overhead).to_bytes();
    assert_eq!(largest.len(), MAX_LEN);
    assert!(Extended::decode(&largest).is_ok());

    let mut buffer = Vec::new();
    assert_eq!(with_text(MAX_LEN - overhead + 1).encode(&mut buffer).err(), Some(Fault::Oversized));
    assert!(buffer.capacity() < 1000, "room was made for what was refused");
    let longer = sealed::<Motor>(2, &[payload(&largest), &[0]].concat());
    assert_eq!(Extended::decode(&longer).err(), Some(Fault::Oversized));
}

#[test]
fn sections_that_are_missing_repeated_misplaced_or_missized_are_corrupt() {
    let riding = payload(RIDING[1]);
    let (motion, after_motion) = riding.split_at(82);
    let section = |number: u8, length: u8, size| [vec![number, length], vec![0; size]].concat();
    let open = |parts: &[&[u8]]| State::decode(&sealed::<State>(2, &parts.concat())).err();
    assert_eq!(open(&[motion, after_motion, &section(7, 16, 16)]), None);
    let cases: [&[&[u8]]; 8] = [
        &[],
        &[after_motion],
        &[motion, riding],
        &[riding, &section(4, 24, 24)],
        &[riding, &section(7, 15, 15)],
        &[riding, &section(7, 17, 17)],
        &[riding, &section(7, 16, 15)],
        &[riding, &[7]],
    ];
    for (index, parts) in cases.into_iter().enumerate() {
        assert_eq!(open(parts), Some(Fault::Corrupt), "case {index}");
    }
}

#[test]
fn a_reused_buffer_keeps_nothing_of_the_last_snapshot() {
    let mut buffer = FULL_BODY[1].to_vec();
    assert_eq!(State::decode(RIDING[1]).unwrap().encode(&mut buffer), Ok(RIDING[1]));
}
