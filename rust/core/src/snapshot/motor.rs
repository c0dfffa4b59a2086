//! The sections of a motor's snapshot: one for what all moves share, and one for each move.

use super::sections::parse;
use super::{Fault, Reader, Snapshot, Writer, v1};
use crate::motor::abilities::dash::Dash;
use crate::motor::abilities::wall::Wall;
use crate::motor::{Bearing, Momentum, Motor, Profile};
use crate::{DVec2, limits, tolerance};

const COMMON: u8 = 1;
const JUMP: u8 = 2;
const WALL: u8 = 3;
const DASH: u8 = 4;
const BEARING: u8 = 5;
const AIM: u8 = 6;
const CLIMB: u8 = 7;
const LEDGE: u8 = 8;
const SWIM: u8 = 9;
const STUN: u8 = 10;
const MOMENTUM: u8 = 11;
const DOWN_SPENT: u8 = 12;
const DOWN_HELD: u8 = 13;

/// A section is left out while its state is as new.
fn in_use<T: Default + PartialEq>(state: T) -> Option<T> {
    (state != T::default()).then_some(state)
}

impl Snapshot for Motor {
    const TAG: u8 = b'M';

    fn write(&self, sections: &mut Writer) -> Result<(), Fault> {
        let common =
            (self.flight, self.activity, self.facing, self.was_on_floor, self.control_lock);
        let Dash { was_held, done, cooldown, air_dashes_used, aim } = self.dash;
        sections.section(COMMON, &common)?;
        sections.section(JUMP, &(self.jump_was_held, self.jump_height, self.air_jumps_used))?;
        sections.optional(WALL, &self.wall.touch)?;
        sections.section(DASH, &(was_held, done, cooldown, air_dashes_used))?;
        sections.optional(BEARING, &in_use(self.bearing))?;
        sections.optional(AIM, &aim)?;
        sections.optional(CLIMB, &in_use(self.climb))?;
        sections.optional(LEDGE, &in_use(self.ledge))?;
        sections.optional(SWIM, &in_use(self.swim))?;
        sections.optional(STUN, &in_use(self.stun))?;
        sections.optional(MOMENTUM, &in_use((self.momentum.speed, self.momentum.before_step)))?;
        sections.optional(DOWN_SPENT, &self.is_down_spent.then_some(()))?;
        sections.optional(DOWN_HELD, &self.down_was_held.then_some(()))
    }

    fn read(sections: &mut Reader) -> Result<Self, Fault> {
        let (flight, activity, facing, was_on_floor, control_lock) = sections.section(COMMON)?;
        let (jump_was_held, jump_height, air_jumps_used) = sections.section(JUMP)?;
        let wall = Wall { touch: sections.optional(WALL)? };
        let (was_held, done, cooldown, air_dashes_used) = sections.section(DASH)?;
        let to_momentum = |(speed, before_step)| Momentum { speed, before_step };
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
            bearing: sections.optional(BEARING)?.unwrap_or_default(),
            dash: Dash { was_held, done, cooldown, air_dashes_used, aim: sections.optional(AIM)? },
            climb: sections.optional(CLIMB)?.unwrap_or_default(),
            ledge: sections.optional(LEDGE)?.unwrap_or_default(),
            swim: sections.optional(SWIM)?.unwrap_or_default(),
            stun: sections.optional(STUN)?.unwrap_or_default(),
            momentum: sections.optional(MOMENTUM)?.map(to_momentum).unwrap_or_default(),
            is_down_spent: sections.optional::<()>(DOWN_SPENT)?.is_some(),
            down_was_held: sections.optional::<()>(DOWN_HELD)?.is_some(),
        })
    }

    fn migrate_v1(payload: &[u8]) -> Result<Self, Fault> {
        parse::<v1::Motor>(payload).map(Self::from)
    }

    fn check(&self) -> Result<(), Fault> {
        let Momentum { speed, before_step } = self.momentum;
        let speeds = [self.flight.mean, self.flight.end, speed, before_step.unwrap_or_default()];
        let amounts = [self.jump_height.unwrap_or_default(), self.control_lock];
        let Bearing { up, is_mirrored } = self.bearing;
        if !speeds.iter().chain(&amounts).all(|number| number.is_finite()) || !up.is_finite() {
            return Err(Fault::NotFinite);
        }
        let possible = speeds.iter().all(|speed| speed.abs() <= limits::SPEED)
            && amounts.iter().all(|&amount| amount >= 0.0)
            && self.jump_height.is_none_or(|height| height <= Profile::LARGEST)
            && self.has_possible_abilities()
            && (up.length_squared() - 1.0).abs() < tolerance::GRAZING
            && (!is_mirrored || up == DVec2::Y);
        if possible { Ok(()) } else { Err(Fault::OutOfRange) }
    }
}
