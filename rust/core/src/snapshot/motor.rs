//! The sections of a motor's snapshot: one for what all moves share, and one for each move.

use super::sections::parse;
use super::{Fault, Reader, Snapshot, Writer, v1};
use crate::motor::{Bearing, Motor, Profile};
use crate::{DVec2, limits, tolerance};

const COMMON: u8 = 1;
const JUMP: u8 = 2;
const WALL: u8 = 3;
const DASH: u8 = 4;
const BEARING: u8 = 5;

impl Snapshot for Motor {
    const TAG: u8 = b'M';

    fn write(&self, sections: &mut Writer) -> Result<(), Fault> {
        let common =
            (self.flight, self.activity, self.facing, self.was_on_floor, self.control_lock);
        let dash = (self.dash_was_held, self.dash, self.dash_cooldown, self.air_dashes_used);
        sections.section(COMMON, &common)?;
        sections.section(JUMP, &(self.jump_was_held, self.jump_height, self.air_jumps_used))?;
        sections.optional(WALL, &self.wall)?;
        sections.section(DASH, &dash)?;
        sections.optional(BEARING, &(self.bearing != Bearing::default()).then_some(self.bearing))
    }

    fn read(sections: &mut Reader) -> Result<Self, Fault> {
        let (flight, activity, facing, was_on_floor, control_lock) = sections.section(COMMON)?;
        let (jump_was_held, jump_height, air_jumps_used) = sections.section(JUMP)?;
        let wall = sections.optional(WALL)?;
        let (dash_was_held, dash, dash_cooldown, air_dashes_used) = sections.section(DASH)?;
        Ok(Self {
            flight,
            activity,
            facing,
            was_on_floor,
            control_lock,
            jump_was_held,
            jump_height,
            air_jumps_used,
            wall,
            dash_was_held,
            dash,
            dash_cooldown,
            air_dashes_used,
            bearing: sections.optional(BEARING)?.unwrap_or_default(),
        })
    }

    fn migrate_v1(payload: &[u8]) -> Result<Self, Fault> {
        parse::<v1::Motor>(payload).map(Self::from)
    }

    fn check(&self) -> Result<(), Fault> {
        let speeds = [self.flight.mean, self.flight.end];
        let amounts = [
            self.jump_height.unwrap_or_default(),
            self.wall.map_or(0.0, |wall| wall.age),
            self.control_lock,
            self.dash.unwrap_or_default(),
            self.dash_cooldown,
        ];
        let Bearing { up, is_mirrored } = self.bearing;
        if !speeds.iter().chain(&amounts).all(|number| number.is_finite()) || !up.is_finite() {
            return Err(Fault::NotFinite);
        }
        let possible = speeds.iter().all(|speed| speed.abs() <= limits::SPEED)
            && amounts.iter().all(|&amount| amount >= 0.0)
            && self.jump_height.is_none_or(|height| height <= Profile::LARGEST)
            && self.dash.is_none_or(|done| done <= 1.0)
            && (up.length_squared() - 1.0).abs() < tolerance::GRAZING
            && (!is_mirrored || up == DVec2::Y);
        if possible { Ok(()) } else { Err(Fault::OutOfRange) }
    }
}
