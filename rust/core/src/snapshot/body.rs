//! The sections of a body's snapshot.

use super::sections::parse;
use super::{Fault, Reader, Snapshot, Writer, v1};
use crate::{DVec2, State, limits, tolerance};

const MOTION: u8 = 1;
const CONTACTS: u8 = 2;
const JUMP_WINDOWS: u8 = 3;
const DROP: u8 = 4;
const RIDE: u8 = 5;
const CARRIED: u8 = 6;
const PLACED: u8 = 7;
const TURNED_UP: u8 = 8;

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
        sections.optional(TURNED_UP, &self.turned_up)
    }

    fn read(sections: &mut Reader) -> Result<Self, Fault> {
        let (position, velocity, last_move, feet) = sections.section(MOTION)?;
        let (floor_normal, on_one_way, on_wall, wall_normal, on_ceiling, crushed) =
            sections.section(CONTACTS)?;
        Ok(Self {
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
        })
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
        ];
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
            && within(&[anchor, DVec2::splat(self.feet)], 2.0 * limits::COORDINATE)
            && within(&others, f32::MAX.into())
            && is_unit(normals[0])
            && is_unit(normals[2])
            && (is_unit(normals[1]) || (normals[1] == DVec2::ZERO && !self.on_wall));
        if possible { Ok(()) } else { Err(Fault::OutOfRange) }
    }
}
