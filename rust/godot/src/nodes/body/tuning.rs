//! From the node's properties to the settings that a move uses.

use std::f32::consts::PI;

use surefoot_core::{Assists, FloorAngle, Mode, OnLeave, Settings, Tilt, limits};

use super::PlatformerBody2D;
use crate::engine::convert::to_core;
use crate::runtime::{Tuning, Unusable};

/// A step down is followed no farther than this, in pixels.
const LONGEST_SNAP: f64 = 512.0;

impl PlatformerBody2D {
    pub fn is_floating(&self) -> bool {
        self.motion_mode == Self::MOTION_MODE_FLOATING
    }

    /// Changes properties, and passes the result on to the runtime.
    pub(super) fn tune(&mut self, change: impl FnOnce(&mut Self)) {
        change(self);
        let (settings, signals_muted) = (self.settings(), self.signals_muted);
        self.shared.set_tuning(Tuning { settings, signals_muted, unusable: self.unusable() });
    }

    fn settings(&self) -> Settings {
        // A longer one already spans any level.
        let length = |length: f64| length.min(limits::COORDINATE);
        let mut settings = Settings {
            assists: Assists {
                coyote_window: self.coyote_window,
                buffer_window: self.buffer_window,
                one_way_tolerance: length(self.one_way_tolerance),
                drop_through_time: self.drop_through_time,
            },
            mode: if self.is_floating() {
                Mode::Floating { min_slide_angle: self.wall_min_slide_angle.into() }
            } else {
                Mode::Grounded
            },
            floor_angle: FloorAngle::new(self.floor_max_angle.min(PI).into()).unwrap_or_default(),
            snap_length: f64::from(self.floor_snap_length).min(LONGEST_SNAP),
            constant_speed: self.floor_constant_speed,
            stop_on_slope: self.floor_stop_on_slope,
            block_on_wall: self.floor_block_on_wall,
            slide_on_ceiling: self.slide_on_ceiling,
            ledge_tolerance: length(self.ledge_tolerance),
            corner_correction: length(self.corner_correction),
            step_height: length(self.step_height),
            max_carry_speed: self.max_carry_speed,
            shove_speed: self.shove_speed,
            shovable: self.shovable,
            max_gap: self.safe_margin.into(),
            whole_pixels: self.snap_to_whole_pixels,
            floor_layers: self.platform_floor_layers as u32,
            wall_layers: self.platform_wall_layers as u32,
            on_leave: match self.platform_on_leave {
                Self::PLATFORM_ON_LEAVE_ADD_UPWARD_VELOCITY => OnLeave::AddUpwardVelocity,
                Self::PLATFORM_ON_LEAVE_DO_NOTHING => OnLeave::Nothing,
                _ => OnLeave::AddVelocity,
            },
            ..Settings::default()
        };
        // The property's setter has refused every direction that this could.
        _ = settings.set_up(to_core(self.up_direction));
        if self.is_floating() {
            settings.tilt = Tilt::NONE;
        }
        settings
    }

    fn unusable(&self) -> Option<Unusable> {
        let angle = self.floor_max_angle;
        let is_bad = !self.is_floating() && (angle.is_nan() || angle < 0.0);
        is_bad.then_some(Unusable::FloorMaxAngle(angle))
    }
}
