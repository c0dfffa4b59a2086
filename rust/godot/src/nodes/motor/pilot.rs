//! Letting another node work a motor's controls.

use godot::prelude::*;
use surefoot_core::motor::{Input, Motor, Profile};

use super::{Pilot, PlatformerMotor2D};

/// What a pilot has to know of a motor.
pub struct Cockpit {
    pub motor: Motor,
    pub profile: Profile,
    pub speed_scale: f64,
    pub auto_step: bool,
}

impl PlatformerMotor2D {
    pub fn of(body: &Node) -> Option<Gd<Self>> {
        body.get_children().iter_shared().find_map(|child| child.try_cast().ok())
    }

    pub fn set_pilot(&mut self, pilot: Option<Pilot>) {
        self.take_controls(None);
        self.pilot = pilot;
    }

    pub(super) fn reads_actions(&self) -> bool {
        self.read_input && !self.is_piloted
    }

    pub fn cockpit(&self) -> Cockpit {
        let Self { motor, speed_scale, auto_step, .. } = *self;
        Cockpit { motor, profile: self.settings(), speed_scale, auto_step }
    }

    /// Sets the controls, whatever `read_input` is. `None` lets go of them.
    pub fn take_controls(&mut self, input: Option<Input>) {
        if std::mem::replace(&mut self.is_piloted, input.is_some()) || self.is_piloted {
            let Input { run, jump_held, up_held, down_held, dash_held, .. } =
                input.unwrap_or_default();
            (self.move_input, self.jump_held, self.dash_held) = (run, jump_held, dash_held);
            (self.up_held, self.down_held) = (up_held, down_held);
        }
    }
}
