//! How a character feels, in a designer's units.

use std::ops::RangeInclusive;

use crate::error::Error;

/// Lengths are in pixels, times in seconds and speeds in pixels a second.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Profile {
    pub run_speed: f64,
    /// From rest to `run_speed` on the floor. 0 is instant.
    pub ground_speed_up_time: f64,
    /// From `run_speed` to rest on the floor. 0 is instant.
    pub ground_stop_time: f64,
    pub air_speed_up_time: f64,
    pub air_stop_time: f64,

    /// The peak of a held jump. With `time_to_apex` it sets gravity.
    pub jump_height: f64,
    pub time_to_apex: f64,
    /// The peak of a tap. At `jump_height` or more, every jump is a full one.
    pub min_jump_height: f64,
    /// How long a held jump lingers under light gravity after its peak. 0 turns it off.
    pub apex_hang_time: f64,
    /// Gravity on the way down, as a multiple of gravity on the way up.
    pub fall_gravity_scale: f64,
    /// 0 turns the limit off.
    pub max_fall_speed: f64,

    /// Jumps in mid-air between landings.
    pub air_jumps: u32,
    pub air_jump_height: f64,

    pub wall_slide_enabled: bool,
    /// The top falling speed while steering into a wall. 0 clings.
    pub wall_slide_speed: f64,
    pub wall_jump_enabled: bool,
    pub wall_jump_height: f64,
    /// The speed away from the wall.
    pub wall_jump_speed: f64,
    /// How long steering is ignored after a wall jump. 0 turns it off.
    pub wall_jump_control_lock: f64,

    pub dash_enabled: bool,
    pub dash_distance: f64,
    pub dash_time: f64,
    /// From the end of one dash to the start of the next.
    pub dash_cooldown: f64,
    /// Dashes in mid-air between landings.
    pub air_dashes: u32,
}

impl Default for Profile {
    fn default() -> Self {
        Self {
            run_speed: 200.0,
            ground_speed_up_time: 0.1,
            ground_stop_time: 0.08,
            air_speed_up_time: 0.15,
            air_stop_time: 0.25,
            jump_height: 80.0,
            time_to_apex: 0.38,
            min_jump_height: 24.0,
            apex_hang_time: 0.05,
            fall_gravity_scale: 1.6,
            max_fall_speed: 600.0,
            air_jumps: 0,
            air_jump_height: 64.0,
            wall_slide_enabled: false,
            wall_slide_speed: 80.0,
            wall_jump_enabled: false,
            wall_jump_height: 64.0,
            wall_jump_speed: 220.0,
            wall_jump_control_lock: 0.15,
            dash_enabled: false,
            dash_distance: 96.0,
            dash_time: 0.16,
            dash_cooldown: 0.3,
            air_dashes: 1,
        }
    }
}

/// A setting that holds a value it cannot have.
#[derive(Clone, Debug, PartialEq)]
pub struct OutOfRange {
    pub name: &'static str,
    pub value: f64,
    pub range: RangeInclusive<f64>,
}

impl From<OutOfRange> for Error {
    fn from(OutOfRange { name, value, .. }: OutOfRange) -> Self {
        Self::Value { name, value }
    }
}

impl Profile {
    /// No setting is larger than this.
    pub const LARGEST: f64 = 1e6;

    /// The least value of the settings that gravity is worked out from, so that there is some.
    const SMALLEST: f64 = 0.01;

    /// A motor refuses a profile that fails this.
    pub fn check(&self) -> Result<(), OutOfRange> {
        let settings = [
            ("run_speed", self.run_speed, 0.0),
            ("ground_speed_up_time", self.ground_speed_up_time, 0.0),
            ("ground_stop_time", self.ground_stop_time, 0.0),
            ("air_speed_up_time", self.air_speed_up_time, 0.0),
            ("air_stop_time", self.air_stop_time, 0.0),
            ("jump_height", self.jump_height, Self::SMALLEST),
            ("time_to_apex", self.time_to_apex, Self::SMALLEST),
            ("min_jump_height", self.min_jump_height, 0.0),
            ("apex_hang_time", self.apex_hang_time, 0.0),
            ("fall_gravity_scale", self.fall_gravity_scale, Self::SMALLEST),
            ("max_fall_speed", self.max_fall_speed, 0.0),
            ("air_jump_height", self.air_jump_height, 0.0),
            ("wall_slide_speed", self.wall_slide_speed, 0.0),
            ("wall_jump_height", self.wall_jump_height, 0.0),
            ("wall_jump_speed", self.wall_jump_speed, 0.0),
            ("wall_jump_control_lock", self.wall_jump_control_lock, 0.0),
            ("dash_distance", self.dash_distance, 0.0),
            ("dash_time", self.dash_time, 0.0),
            ("dash_cooldown", self.dash_cooldown, 0.0),
        ];
        for (name, value, least) in settings {
            let range = least..=Self::LARGEST;
            if !range.contains(&value) {
                return Err(OutOfRange { name, value, range });
            }
        }
        Ok(())
    }

    /// Gravity on the way up.
    pub fn gravity(&self) -> f64 {
        2.0 * self.jump_height / (self.time_to_apex * self.time_to_apex)
    }

    pub fn fall_gravity(&self) -> f64 {
        self.gravity() * self.fall_gravity_scale
    }

    /// The upward speed that peaks at `height`.
    pub fn speed_to_reach(&self, height: f64) -> f64 {
        (2.0 * self.gravity() * height).sqrt()
    }
}
