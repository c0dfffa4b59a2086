//! `PlatformerAbility2D`, and the calls into its script, which may fail or free it.

use std::fmt::Display;
use std::rc::Rc;

use godot::classes::Engine;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;

use super::PlatformerMotor2D;
use crate::engine::ScriptErrors;
use crate::nodes::body::PlatformerBody2D;
use crate::report::{self, Reported};

const NO_MOTOR: &str =
    "PlatformerAbility2D only works as a child of a PlatformerMotor2D. Move it under one.";

/// A move of your own, written in a script that extends this class.
///
/// Add it as a child of a [PlatformerMotor2D]. While it is active it decides the body's velocity,
/// and the built-in moves are off. An earlier child wins, and interrupts a later one. It ends at
/// `finish()`, or at the motor's `launch()`, `knock_back()` or `reset_at()`.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct PlatformerAbility2D {
    /// Off keeps it from starting, and ends it at the next step. An error in its script turns it off.
    #[export]
    #[init(val = true)]
    pub(super) enabled: bool,
    /// What the motor's `get_state_name()` gives while it is active. When empty, that is the
    /// node's name in snake case.
    #[export]
    state_name: StringName,
    /// Lowers the body to the profile's `crouch_height` while it is active.
    #[export]
    pub(super) crouches: bool,
    /// Lets it start on a ladder or a ledge too.
    #[export]
    pub(super) starts_while_holding: bool,

    errors: Option<Rc<ScriptErrors>>,
    reported: Reported,
    base: Base<Node>,
}

#[godot_api]
impl INode for PlatformerAbility2D {
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::ENTER_TREE if !Engine::singleton().is_editor_hint() => {
                self.errors = ScriptErrors::listen();
                if self.get_motor().is_none() {
                    self.reported.error(&self.to_gd(), "parent", NO_MOTOR);
                }
            }
            NodeNotification::EXIT_TREE => self.errors = None,
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let no_script = "It never starts without a script. Attach one that has _can_start().";
        report::setup_warnings([
            (self.get_motor().is_none(), NO_MOTOR),
            (self.base().get_script().is_none(), no_script),
        ])
    }
}

// The hooks are declared for help and completion. They are called by name, with nothing borrowed.
#[allow(dead_code, unused_variables)]
#[godot_api]
impl PlatformerAbility2D {
    /// Asked at the start of every step, unless the character is stunned. Return `true` to start,
    /// which spends the step's presses of jump and dash.
    #[func(virtual)]
    fn can_start(&self) -> bool {
        false
    }

    /// Return `true` to let a jump, a dash, a ladder, a ledge, a wall slide or water end it in this
    /// step. It then starts during none of those, and its start spends no press.
    #[func(virtual)]
    fn can_be_interrupted(&self) -> bool {
        false
    }

    /// It has become active.
    #[func(virtual)]
    fn start(&self) {}

    /// Returns the body's velocity for this step. No gravity is added.
    #[func(virtual)]
    fn steer(&self, velocity: Vector2, delta: f64) -> Vector2 {
        velocity
    }

    /// The body has moved, and its contacts are new.
    #[func(virtual)]
    fn after_move(&self) {}

    /// It is no longer active, for whatever reason but a restored snapshot.
    #[func(virtual)]
    fn end(&self) {}

    /// Returns the script's own state, for the motor's snapshot.
    #[func(virtual)]
    fn save(&self) -> PackedByteArray {
        PackedByteArray::new()
    }

    /// Goes back to a state from `_save()`.
    #[func(virtual)]
    fn load(&self, bytes: PackedByteArray) {}

    /// Ends it, and gives the character back to the motor.
    #[func(gd_self)]
    fn finish(this: Gd<Self>) {
        let motor = Some(this.bind()).filter(|own| own.is_active()).and_then(|own| own.get_motor());
        if let Some(mut motor) = motor {
            motor.bind_mut().active_ability = None;
            call_hook(&this, "_end", &[]);
        }
    }

    /// Whether it has started, and not yet ended.
    #[func]
    fn is_active(&self) -> bool {
        let own = Some(self.base().instance_id());
        self.get_motor().is_some_and(|motor| motor.bind().active_ability == own)
    }

    /// Its parent, or `null` if that is no motor.
    #[func]
    fn get_motor(&self) -> Option<Gd<PlatformerMotor2D>> {
        self.base().get_parent()?.try_cast().ok()
    }

    /// The body that its motor moves, or `null`.
    #[func]
    fn get_body(&self) -> Option<Gd<PlatformerBody2D>> {
        self.get_motor()?.get_parent()?.try_cast().ok()
    }
}

impl PlatformerAbility2D {
    pub(super) fn name_of_state(&self) -> StringName {
        if self.state_name.is_empty() {
            StringName::from(&self.base().get_name().to_snake_case())
        } else {
            self.state_name.clone()
        }
    }

    pub(super) fn turn_off(&mut self, problem: impl Display) {
        self.enabled = false;
        let (node, fix) = (self.base().clone(), "Mend its script, and turn enabled on again.");
        self.reported.error(&node, "script", format_args!("{problem}, so it is turned off. {fix}"));
    }
}

/// `None` if the script lacks the hook, failed in it, or freed the ability.
pub(super) fn call_hook(
    ability: &Gd<PlatformerAbility2D>,
    hook: &str,
    arguments: &[Variant],
) -> Option<Variant> {
    let mut ability = ability.is_instance_valid().then(|| ability.clone())?;
    let name = StringName::from(hook);
    ability.has_method(&name).then_some(())?;
    let errors = ability.bind().errors.clone();
    let count = || errors.as_ref().map(|errors| errors.count());
    let before = count();
    let result = ability.try_call(&name, arguments).ok().filter(|_| count() == before);
    ability.is_instance_valid().then_some(())?;
    if result.is_none() {
        ability.bind_mut().turn_off(format_args!("{hook}() failed"));
    }
    result
}
