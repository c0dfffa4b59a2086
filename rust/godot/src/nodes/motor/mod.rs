//! The node that makes a body playable. What it does in a tick is decided in the core.

mod actions;
mod controls;
mod profile;
mod step;
mod ticker;
mod warnings;

use godot::classes::notify::NodeNotification;
use godot::classes::{Engine, ProjectSettings};
use godot::global::Error;
use godot::prelude::*;
use surefoot_core::motor::{Activity, Motor, Profile, Side};
use surefoot_core::snapshot::Snapshot;

use crate::nodes::body::PlatformerBody2D;
use crate::nodes::snapshot;
use crate::report::{self, Reported};
use profile::PlatformerProfile;
use ticker::SurefootMotorTicker;

/// Makes its parent [PlatformerBody2D] a playable character, with no script.
///
/// On every physics tick it reads the controls, sets the body's `velocity` as its `profile` says,
/// and moves the body. The body's own script must not call `move_and_slide()` as well. Down and
/// jump together drop through a one-way platform.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct PlatformerMotor2D {
    /// How the character runs, jumps and falls. When empty, a new profile's values are used.
    #[export]
    #[var(set)]
    profile: Option<Gd<PlatformerProfile>>,
    /// Steps on every physics tick. Turn it off to call `step()` yourself, as rollback does, or to
    /// let a script move the body for a while.
    #[export]
    #[init(val = true)]
    auto_step: bool,

    /// Takes the controls from the input actions. Turn it off to set `move_input`, `jump_held`,
    /// `down_held` and `dash_held` from a script.
    #[export_group(name = "Input")]
    #[export]
    #[var(set)]
    #[init(val = true)]
    read_input: bool,
    /// The input action that runs left. Leave it empty to have none.
    #[export]
    #[var(set)]
    #[init(val = "ui_left".into())]
    left_action: StringName,
    /// The input action that runs right. Leave it empty to have none.
    #[export]
    #[var(set)]
    #[init(val = "ui_right".into())]
    right_action: StringName,
    /// The input action that turns a jump into a drop. Leave it empty to have none.
    #[export]
    #[var(set)]
    #[init(val = "ui_down".into())]
    down_action: StringName,
    /// The input action that jumps. Leave it empty to have none.
    #[export]
    #[var(set)]
    #[init(val = "ui_accept".into())]
    jump_action: StringName,
    /// The input action that dashes, if the profile has `dash_enabled`.
    #[export]
    #[var(set)]
    dash_action: StringName,

    /// Steering, from -1 for left to 1 for right. It counts while `read_input` is off.
    #[var]
    move_input: f64,
    /// The jump button, while `read_input` is off. Turning it on is a press, and turning it off
    /// cuts the jump short.
    #[var]
    jump_held: bool,
    /// The down button, while `read_input` is off.
    #[var]
    down_held: bool,
    /// The dash button, while `read_input` is off. Turning it on is a press.
    #[var]
    dash_held: bool,

    motor: Motor,
    jump_pressed: bool,
    /// The physics frame in which the input actions were last read.
    read_in_frame: Option<u64>,
    /// What `state_changed` last said, which a restore or a muted step leaves behind.
    announced: Activity,
    stepping: bool,
    ticker: Option<Gd<SurefootMotorTicker>>,
    reported: Reported,
    base: Base<Node>,
}

#[godot_api]
impl INode for PlatformerMotor2D {
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::ENTER_TREE if Engine::singleton().is_editor_hint() => {
                self.warn_again_on(ProjectSettings::singleton().upcast(), "settings_changed", true);
            }
            NodeNotification::ENTER_TREE if self.ticker.is_none() => {
                let ticker =
                    SurefootMotorTicker::add_to(&mut self.base_mut(), Self::step_if_automatic);
                self.ticker = Some(ticker);
            }
            NodeNotification::PREDELETE => {
                if let Some(ticker) = self.ticker.take() {
                    SurefootMotorTicker::outlive(ticker, &mut self.base_mut());
                }
            }
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.warnings().iter().map(GString::from).collect()
    }

    fn on_validate_property(&self, property: &mut godot::register::info::PropertyInfo) {
        actions::suggest_actions(property);
    }
}

#[godot_api]
impl PlatformerMotor2D {
    /// Standing still on the floor.
    #[constant]
    const STATE_IDLE: i64 = 0;
    /// Moving along the floor.
    #[constant]
    const STATE_RUN: i64 = 1;
    /// Rising, after a jump or a launch.
    #[constant]
    const STATE_JUMP: i64 = 2;
    /// In the air and not rising.
    #[constant]
    const STATE_FALL: i64 = 3;
    /// Sliding down a wall.
    #[constant]
    const STATE_WALL_SLIDE: i64 = 4;
    /// Dashing.
    #[constant]
    const STATE_DASH: i64 = 5;

    /// The result of `get_state()` has changed. Use it to switch animations.
    #[signal]
    fn state_changed(state: i64);
    /// The character jumped from the floor, or in coyote time.
    #[signal]
    fn jumped();
    /// The character jumped in mid-air.
    #[signal]
    fn air_jumped();
    /// The character jumped off a wall.
    #[signal]
    fn wall_jumped();
    /// A dash began.
    #[signal]
    fn dashed();
    /// The character touched down, falling at `speed` pixels a second.
    #[signal]
    fn landed(speed: f64);

    /// Reads the controls and moves the body for `delta` seconds. Call it with `auto_step` off.
    #[func(gd_self)]
    fn step(this: Gd<Self>, delta: f64) {
        Self::run_step(this, delta);
    }

    /// Presses jump for the next step, whatever `read_input` is. The jump is a tap unless the
    /// button is held too.
    #[func]
    fn press_jump(&mut self) {
        self.jump_pressed = true;
    }

    /// Throws the character at `velocity`, as a spring or a blow does, and ignores steering for
    /// `control_lock` seconds. It ends a jump or a dash, and gives back air jumps and air dashes.
    #[func(gd_self)]
    fn launch(this: Gd<Self>, velocity: Vector2, #[opt(default = 0.0)] control_lock: f64) {
        Self::run_launch(this, velocity, control_lock);
    }

    /// What the character is doing, as one of the `STATE_` constants.
    #[func]
    fn get_state(&self) -> i64 {
        match self.motor.activity() {
            Activity::Idle => Self::STATE_IDLE,
            Activity::Run => Self::STATE_RUN,
            Activity::Jump => Self::STATE_JUMP,
            Activity::Fall => Self::STATE_FALL,
            Activity::WallSlide => Self::STATE_WALL_SLIDE,
            Activity::Dash => Self::STATE_DASH,
        }
    }

    /// The way that the character was last steered: -1 for left, or 1 for right.
    #[func]
    fn get_facing(&self) -> i64 {
        self.motor.facing().sign() as i64
    }

    /// Turns the character left if `direction` is negative, or right if it is positive, until it
    /// is next steered.
    #[func]
    fn set_facing(&mut self, direction: f64) {
        if let Some(side) = Side::of(direction) {
            self.motor.face(side);
        }
    }

    /// The motor's state as bytes. The body has a snapshot of its own, and rollback needs both.
    /// Settings and controls are not included.
    #[func]
    fn get_snapshot(&self) -> PackedByteArray {
        snapshot::to_bytes(&self.motor)
    }

    /// Returns to a state from `get_snapshot()`. Other bytes change nothing, and give the same
    /// errors as they do on the body.
    #[func]
    fn restore_snapshot(&mut self, bytes: PackedByteArray) -> Error {
        match Motor::decode(bytes.as_slice()) {
            Ok(motor) => {
                (self.motor, self.jump_pressed) = (motor, false);
                Error::OK
            }
            Err(fault) => {
                let node = self.base().clone();
                snapshot::refuse(fault, &bytes, &node, &mut self.reported)
            }
        }
    }

    #[func]
    fn set_profile(&mut self, profile: Option<Gd<PlatformerProfile>>) {
        if let Some(old) = std::mem::replace(&mut self.profile, profile.clone()) {
            self.warn_again_on(old.upcast(), "changed", false);
        }
        if let Some(new) = profile {
            self.warn_again_on(new.upcast(), "changed", true);
        }
        self.warn_again();
    }

    #[func]
    fn set_read_input(&mut self, enabled: bool) {
        self.read_input = enabled;
        self.warn_again();
    }

    #[func]
    fn set_left_action(&mut self, action: StringName) {
        self.left_action = action;
        self.warn_again();
    }

    #[func]
    fn set_right_action(&mut self, action: StringName) {
        self.right_action = action;
        self.warn_again();
    }

    #[func]
    fn set_down_action(&mut self, action: StringName) {
        self.down_action = action;
        self.warn_again();
    }

    #[func]
    fn set_jump_action(&mut self, action: StringName) {
        self.jump_action = action;
        self.warn_again();
    }

    #[func]
    fn set_dash_action(&mut self, action: StringName) {
        self.dash_action = action;
        self.warn_again();
    }
}

impl PlatformerMotor2D {
    pub fn settings(&self) -> Profile {
        self.profile.as_ref().map_or_else(Profile::default, |profile| profile.bind().settings)
    }

    fn body(&self) -> Option<Gd<PlatformerBody2D>> {
        self.base().get_parent()?.try_cast().ok()
    }

    fn error(&mut self, topic: &'static str, message: impl std::fmt::Display) {
        if self.reported.is_news(topic) {
            report::error(&report::name_of(&self.base()), message);
        }
    }
}
