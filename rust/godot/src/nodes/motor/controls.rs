//! Reading the controls, from input actions or from a script.

use godot::classes::{Engine, Input as Devices, InputMap};
use godot::prelude::*;
use surefoot_core::motor::Input;

use super::PlatformerMotor2D;
use super::actions::missing_action;

impl PlatformerMotor2D {
    pub(super) fn actions(&self) -> [(&'static str, StringName); 6] {
        [
            ("left_action", self.left_action.clone()),
            ("right_action", self.right_action.clone()),
            ("up_action", self.up_action.clone()),
            ("down_action", self.down_action.clone()),
            ("jump_action", self.jump_action.clone()),
            ("dash_action", self.dash_action.clone()),
        ]
    }

    /// Whether it is a fault if this action is missing.
    pub(super) fn needs(&self, property: &str) -> bool {
        property != "up_action" || self.uses_up()
    }

    pub(super) fn uses_up(&self) -> bool {
        let profile = self.settings();
        profile.climb.enabled
            || profile.ledge.enabled
            || profile.swim.enabled
            || profile.dash.eight_way
    }

    pub(super) fn take_input(&mut self) -> Input {
        let mut input =
            if self.reads_actions() { self.read_actions() } else { self.read_properties() };
        input.jump_pressed |= std::mem::take(&mut self.jump_pressed);
        Input { speed_scale: self.speed_scale, ..input }
    }

    fn read_properties(&mut self) -> Input {
        let mut run = self.move_input;
        if run.is_nan() {
            self.error("move_input", "move_input is NaN, so it counts as 0. Keep it from -1 to 1.");
            run = 0.0;
        }
        let Self { jump_held, up_held, down_held, dash_held, .. } = *self;
        Input { run, jump_held, up_held, down_held, dash_held, ..Input::default() }
    }

    fn read_actions(&mut self) -> Input {
        let (devices, map) = (Devices::singleton(), InputMap::singleton());
        let [left, right, up, down, jump, dash] = self.actions().map(|(property, action)| {
            let exists = !action.is_empty() && map.has_action(&action);
            if !exists && !action.is_empty() && self.needs(property) {
                self.error(property, missing_action(property, &action));
            }
            exists.then_some(action)
        });
        // An action stays "just pressed" for a whole frame, however many steps are made in it.
        let frame = Some(Engine::singleton().get_physics_frames());
        let is_new_frame = std::mem::replace(&mut self.read_in_frame, frame) != frame;

        type Action = Option<StringName>;
        let strength =
            |action: &Action| action.as_ref().map_or(0.0, |a| devices.get_action_strength(a));
        let held = |action: &Action| action.as_ref().is_some_and(|a| devices.is_action_pressed(a));
        let pressed = |action: &Action| {
            is_new_frame && action.as_ref().is_some_and(|a| devices.is_action_just_pressed(a))
        };
        self.last_read = Input {
            run: (strength(&right) - strength(&left)).into(),
            jump_held: held(&jump),
            up_held: held(&up),
            down_held: held(&down),
            dash_held: held(&dash),
            jump_pressed: pressed(&jump),
            dash_pressed: pressed(&dash),
            ..Input::IDLE
        };
        self.last_read
    }
}
