//! The sections of a body's snapshot.

use std::num::NonZeroU8;

use super::sections::parse;
use super::{Fault, Reader, Snapshot, Writer, v1};
use crate::body::{Grip, Hold};
use crate::{DVec2, State, limits, tolerance};

const MOTION: u8 = 1;
const CONTACTS: u8 = 2;
const JUMP_WINDOWS: u8 = 3;
const DROP: u8 = 4;
const RIDE: u8 = 5;
const CARRIED: u8 = 6;
const PLACED: u8 = 7;
const TURNED_UP: u8 = 8;
const PAST_EDGE: u8 = 16;
const BESIDE_WALL: u8 = 17;
const IMPACT: u8 = 18;
const PLACED_BY_ROUNDING: u8 = 19;
const LAST_ROUNDING: u8 = 20;
const CLEARANCE: u8 = 21;
const STACK_LEVEL: u8 = 22;
const PUSHES: u8 = 23;
const HOLD: u8 = 32;
const CROUCH: u8 = 33;
const SHOVING: u8 = 34;
const PIXEL_SHIFT: u8 = 35;

impl Snapshot for State {
    const TAG: u8 = b'B';

    fn write(&self, sections: &mut Writer) -> Result<(), Fault> {
        let Self { floor_normal, on_one_way, on_wall, wall_normal, on_ceiling, crushed, .. } = self;
        let contacts = (floor_normal, on_one_way, on_wall, wall_normal, on_ceiling, crushed);
        sections.section(MOTION, &(self.position, self.velocity, self.last_move, self.feet))?;
        sections.section(CONTACTS, &contacts)?;
        sections.section(JUMP_WINDOWS, &self.jump)?;
        sections.optional(DROP, &self.drop)?;
        sections.optional(RIDE, &self.ride)?;
        sections.optional(CARRIED, &self.carried)?;
        sections.optional(PLACED, &self.placed)?;
        sections.optional(TURNED_UP, &self.turned_up)?;
        sections.optional(PAST_EDGE, &self.past_edge)?;
        sections.optional(BESIDE_WALL, &self.beside_wall.then_some(()))?;
        sections.optional(IMPACT, &self.impact)?;
        sections.optional(PLACED_BY_ROUNDING, &self.placed_by_rounding.then_some(()))?;
        sections.optional(LAST_ROUNDING, &self.last_rounding)?;
        sections.optional(CLEARANCE, &self.clearance)?;
        sections.optional(STACK_LEVEL, &NonZeroU8::new(self.stack_level))?;
        let pushes = (self.pushed, self.crushed_both_ways);
        sections.optional(PUSHES, &Some(pushes).filter(|&pushes| pushes != Default::default()))?;
        sections.optional(HOLD, &self.hold)?;
        sections.optional(CROUCH, &self.crouch)?;
        sections.optional(SHOVING, &self.shoving.then_some(()))?;
        sections
            .optional(PIXEL_SHIFT, &Some(self.pixel_shift).filter(|&shift| shift != DVec2::ZERO))
    }

    fn read(sections: &mut Reader) -> Result<Self, Fault> {
        let (position, velocity, last_move, feet) = sections.section(MOTION)?;
        let (floor_normal, on_one_way, on_wall, wall_normal, on_ceiling, crushed) =
            sections.section(CONTACTS)?;
        let mut state = Self {
            position,
            velocity,
            last_move,
            feet,
            floor_normal,
            on_one_way,
            on_wall,
            wall_normal,
            on_ceiling,
            crushed,
            jump: sections.section(JUMP_WINDOWS)?,
            drop: sections.optional(DROP)?,
            ride: sections.optional(RIDE)?,
            carried: sections.optional(CARRIED)?,
            placed: sections.optional(PLACED)?,
            turned_up: sections.optional(TURNED_UP)?,
            past_edge: sections.optional(PAST_EDGE)?,
            beside_wall: sections.optional::<()>(BESIDE_WALL)?.is_some(),
            impact: sections.optional(IMPACT)?,
            placed_by_rounding: sections.optional::<()>(PLACED_BY_ROUNDING)?.is_some(),
            last_rounding: sections.optional(LAST_ROUNDING)?,
            clearance: sections.optional(CLEARANCE)?,
            stack_level: sections.optional(STACK_LEVEL)?.map_or(0, NonZeroU8::get),
            ..Self::default()
        };
        (state.pushed, state.crushed_both_ways) = sections.optional(PUSHES)?.unwrap_or_default();
        (state.hold, state.crouch) = (sections.optional(HOLD)?, sections.optional(CROUCH)?);
        state.shoving = sections.optional::<()>(SHOVING)?.is_some();
        state.pixel_shift = sections.optional(PIXEL_SHIFT)?.unwrap_or_default();
        Ok(state)
    }

    fn migrate_v1(payload: &[u8]) -> Result<Self, Fault> {
        parse::<v1::Body>(payload).map(Self::from)
    }

    fn check(&self) -> Result<(), Fault> {
        let carried = self.carried.unwrap_or_default();
        let (drop_age, anchor) = self.drop.map_or((0.0, DVec2::ZERO), |d| (d.age, d.anchor));
        let [press_age, coyote_age, lift] = self.jump.amounts();
        let good_for = self.ride.map_or(0.0, |ride| ride.good_for);
        let amounts = [
            press_age,
            coyote_age,
            lift,
            drop_age,
            good_for,
            carried.seconds,
            self.last_move.delta,
            self.crouch.unwrap_or_default(),
        ];
        let corner = match self.hold {
            Some(Hold { grip: Grip::Ledge { corner }, .. }) => corner,
            _ => DVec2::ZERO,
        };
        let past_edge = self.past_edge.unwrap_or_default();
        let clearance = self.clearance.unwrap_or_default();
        let positions = [self.position, self.placed_position()];
        let normals = [
            self.floor_normal.unwrap_or(DVec2::Y),
            self.wall_normal,
            self.turned_up.unwrap_or(DVec2::Y),
        ];
        let others = [
            self.velocity,
            self.platform_velocity(),
            self.last_move.total,
            self.last_move.own,
            carried.by,
            anchor,
            corner,
            past_edge,
            clearance,
            self.last_rounding.map_or(DVec2::ZERO, |last| DVec2::new(last.height, last.lowered)),
            self.impact.unwrap_or_default(),
            self.pixel_shift,
            DVec2::splat(self.feet),
        ];
        let mut vectors = positions.iter().chain(&normals).chain(&others);
        if !amounts.iter().all(|a| a.is_finite()) || !vectors.all(|v| v.is_finite()) {
            return Err(Fault::NotFinite);
        }
        let is_unit = |normal: DVec2| (normal.length_squared() - 1.0).abs() < tolerance::GRAZING;
        let within =
            |vectors: &[DVec2], limit| vectors.iter().all(|v| v.abs().max_element() <= limit);
        let possible = amounts.iter().all(|&amount| amount >= 0.0)
            && within(&positions, limits::COORDINATE)
            && within(
                &[anchor, corner, past_edge, DVec2::splat(self.feet)],
                2.0 * limits::COORDINATE,
            )
            && within(&others, f32::MAX.into())
            && within(&[self.pixel_shift], limits::CHAIN.into())
            && within(&[clearance], 2.0)
            && is_unit(normals[0])
            && is_unit(normals[2])
            && [self.pushed.wall, self.pushed.ceiling].into_iter().flatten().all(is_unit)
            && (is_unit(normals[1]) || (normals[1] == DVec2::ZERO && !self.on_wall));
        if possible { Ok(()) } else { Err(Fault::OutOfRange) }
    }
}
