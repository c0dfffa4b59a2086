//! How a character feels, in a designer's units.

use std::ops::RangeInclusive;

use super::{
    ClimbSettings, CrouchSettings, DashSettings, LedgeSettings, SwimSettings, WallSettings,
};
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

    /// The sideways speed that a platform gives is kept until the next floor or wall.
    pub keep_platform_momentum: bool,
    /// A floor's [`friction`](crate::Surface::friction) scales speeding up and stopping on it.
    pub use_floor_friction: bool,

    pub wall: WallSettings,
    pub dash: DashSettings,
    pub crouch: CrouchSettings,
    pub climb: ClimbSettings,
    pub ledge: LedgeSettings,
    pub swim: SwimSettings,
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
            keep_platform_momentum: false,
            use_floor_friction: false,
            wall: WallSettings::default(),
            dash: DashSettings::default(),
            crouch: CrouchSettings::default(),
            climb: ClimbSettings::default(),
            ledge: LedgeSettings::default(),
            swim: SwimSettings::default(),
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

#[inline]
pub(super) fn in_range(name: &'static str, value: f64, least: f64) -> Result<(), OutOfRange> {
    let range = least..=Profile::LARGEST;
    if range.contains(&value) { Ok(()) } else { Err(OutOfRange { name, value, range }) }
}

impl Profile {
    /// No setting is larger than this.
    pub const LARGEST: f64 = 1e6;

    /// The least value of the settings that gravity is worked out from, so that there is some.
    const SMALLEST: f64 = 0.01;

    /// A motor refuses a profile that fails this.
    pub fn check(&self) -> Result<(), OutOfRange> {
        in_range("run_speed", self.run_speed, 0.0)?;
        in_range("ground_speed_up_time", self.ground_speed_up_time, 0.0)?;
        in_range("ground_stop_time", self.ground_stop_time, 0.0)?;
        in_range("air_speed_up_time", self.air_speed_up_time, 0.0)?;
        in_range("air_stop_time", self.air_stop_time, 0.0)?;
        in_range("jump_height", self.jump_height, Self::SMALLEST)?;
        in_range("time_to_apex", self.time_to_apex, Self::SMALLEST)?;
        in_range("min_jump_height", self.min_jump_height, 0.0)?;
        in_range("apex_hang_time", self.apex_hang_time, 0.0)?;
        in_range("fall_gravity_scale", self.fall_gravity_scale, Self::SMALLEST)?;
        in_range("max_fall_speed", self.max_fall_speed, 0.0)?;
        in_range("air_jump_height", self.air_jump_height, 0.0)?;
        self.wall.check()?;
        self.dash.check()?;
        self.crouch.check()?;
        self.climb.check()?;
        self.ledge.check()?;
        self.swim.check()
    }

    /// The same feel for art that is `factor` times as large: lengths and speeds are multiplied,
    /// and times stay as they are.
    pub fn scaled(mut self, factor: f64) -> Result<Self, OutOfRange> {
        let amounts = [
            &mut self.run_speed,
            &mut self.jump_height,
            &mut self.min_jump_height,
            &mut self.max_fall_speed,
            &mut self.air_jump_height,
            &mut self.wall.slide_speed,
            &mut self.wall.jump_height,
            &mut self.wall.jump_speed,
            &mut self.wall.jump_reach,
            &mut self.dash.distance,
            &mut self.crouch.height,
            &mut self.crouch.speed,
            &mut self.climb.speed,
            &mut self.swim.speed,
        ];
        amounts.into_iter().for_each(|amount| *amount *= factor);
        self.check().map(|()| self)
    }

    /// Whether any of its moves asks about the level.
    #[inline]
    pub(super) fn looks(&self) -> bool {
        self.climb.enabled
            | self.ledge.enabled
            | self.swim.enabled
            | self.use_floor_friction
            | (self.wall.jump_reach > 0.0)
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
