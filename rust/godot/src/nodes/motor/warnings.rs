//! The motor's configuration warnings.

use godot::classes::Engine;
use godot::prelude::*;

use super::{PlatformerMotor2D, actions, animator};

pub(super) const NO_BODY: &str = "PlatformerMotor2D only moves a PlatformerBody2D. Make it a child \
    of one, or change its parent's type.";

pub(super) const FLOATING: &str = "The body's motion_mode is Floating, so it never finds a floor \
    to jump from. Set it to Grounded.";

impl PlatformerMotor2D {
    pub(super) fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        match self.body() {
            None => warnings.push(NO_BODY.into()),
            Some(body) if body.bind().is_floating() => {
                warnings.push(FLOATING.into());
            }
            Some(_) => {}
        }
        if self.follows_another_motor() {
            let fix = "Remove one, or turn its auto_step off.";
            warnings.push(format!("Another motor moves this body too. {fix}"));
        }
        warnings.extend(self.get_animator().and_then(|node| animator::fault_of(&node)));
        if !self.read_input {
            return warnings;
        }
        for (property, action) in self.actions() {
            if !action.is_empty() && self.needs(property) && !actions::project_has_action(&action) {
                warnings.push(actions::missing_action(property, &action));
            }
        }
        if self.settings().dash.enabled && self.dash_action.is_empty() {
            let fix = "Choose an input action for it.";
            warnings.push(format!("The profile has a dash, but dash_action is empty. {fix}"));
        }
        if self.settings().climb.enabled && self.up_action.is_empty() {
            let fix = "Choose an input action for it.";
            warnings.push(format!("The profile climbs ladders, but up_action is empty. {fix}"));
        }
        warnings
    }

    fn follows_another_motor(&self) -> bool {
        let Some(body) = self.body().filter(|_| self.auto_step) else { return false };
        (0..self.base().get_index())
            .filter_map(|index| body.get_child(index)?.try_cast::<Self>().ok())
            .any(|other| other.bind().auto_step)
    }

    pub(super) fn warn_again(&mut self) {
        if Engine::singleton().is_editor_hint() {
            self.base_mut().update_configuration_warnings();
        }
    }

    pub(super) fn listen_to_animator(&self, listen: bool) {
        let Some(node) = self.get_animator() else { return };
        for signal in ["sprite_frames_changed", "property_list_changed", "animation_list_changed"] {
            if node.has_signal(signal) {
                self.warn_again_on(node.clone().upcast(), signal, listen);
            }
        }
    }

    /// Starts or stops refreshing the warnings whenever `source` emits `signal`.
    pub(super) fn warn_again_on(&self, mut source: Gd<Object>, signal: &str, listen: bool) {
        if !Engine::singleton().is_editor_hint() {
            return;
        }
        let refresh = self.base().callable("update_configuration_warnings");
        match (source.is_connected(signal, &refresh), listen) {
            (false, true) => _ = source.connect(signal, &refresh),
            (true, false) => source.disconnect(signal, &refresh),
            _ => {}
        }
    }
}
