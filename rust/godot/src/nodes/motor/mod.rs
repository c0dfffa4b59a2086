//! The node that makes a body playable. What it does in a tick is decided in the core.

mod ability;
mod actions;
mod animate;
mod animator;
mod controls;
mod interruptions;
mod pilot;
mod profile;
mod rollback;
mod scripts;
mod states;
mod step;
mod warnings;

use godot::classes::notify::NodeNotification;
use godot::classes::{Engine, ProjectSettings};
use godot::global::Error;
use godot::prelude::*;
use surefoot_core::motor::{Input, Motor, Profile, Side};

use super::ticker::SurefootTicker;
use crate::engine::convert::to_engine;
use crate::nodes::body::PlatformerBody2D;
use crate::report::Reported;
use crate::runtime;
pub use pilot::Cockpit;
pub use profile::PlatformerProfile;

/// Makes its parent [PlatformerBody2D] a playable character, with no script.
///
/// On every physics tick it reads the controls, sets the body's `velocity` as its `profile` says,
/// and moves the body. A script's own `move_and_slide()` is then ignored. Down and jump together
/// drop through a one-way platform.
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
    #[var(set)]
    #[init(val = true)]
    auto_step: bool,
    /// Multiplies the speeds of running, crawling, climbing and swimming, for a sprint or for mud.
    /// Jumps, dashes and gravity stay as they are.
    #[export(range = (0.0, 4.0, 0.01, or_greater))]
    #[var(set)]
    #[init(val = 1.0)]
    speed_scale: f64,
    /// An [AnimatedSprite2D] or an [AnimationPlayer]. It plays the animation that is named as the
    /// state, or the nearest that it has, and faces the way of the character. Draw it facing right.
    #[export]
    #[var(get, set, hint = NODE_TYPE, hint_string = "AnimatedSprite2D,AnimationPlayer")]
    animator: PhantomVar<Option<Gd<Node>>>,

    /// Takes the controls from the input actions. Turn it off to set `move_input`, `jump_held`,
    /// `up_held`, `down_held` and `dash_held` from a script.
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
    /// The input action that climbs, swims up and aims a dash. Leave it empty to have none.
    #[export]
    #[var(set)]
    #[init(val = "ui_up".into())]
    up_action: StringName,
    /// The input action that crouches, climbs down and turns a jump into a drop. Leave it empty to
    /// have none.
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

    /// Steering, from -1 for left to 1 for right. Set it while `read_input` is off. While that is
    /// on, this and the four buttons give what the last step read.
    #[var(get)]
    move_input: f64,
    /// The jump button. Turning it on is a press, and turning it off cuts the jump short.
    #[var(get)]
    jump_held: bool,
    /// The up button.
    #[var(get)]
    up_held: bool,
    /// The down button. Once it has let go of a ledge or left a ladder, abilities see it as off
    /// until it is pressed again.
    #[var(get)]
    down_held: bool,
    /// The dash button. Turning it on is a press.
    #[var(get)]
    dash_held: bool,

    motor: Motor,
    jump_pressed: bool,
    /// What the input actions last gave.
    last_read: Input,
    /// The body that it is a child of, while in the tree or until it is taken from there.
    driven: Option<InstanceId>,
    /// The physics frame in which the input actions were last read.
    read_in_frame: Option<u64>,
    /// The state and ability that `state_changed` last gave. A restore or a muted step keeps them.
    announced: (i64, Option<InstanceId>),
    /// Whether any child is a scripted ability. `None` after the children change.
    has_abilities: Option<bool>,
    active_ability: Option<InstanceId>,
    /// Counts launches, blows and respawns, so that one from inside a hook is noticed.
    throws: u64,
    /// Jump, dash and down were pressed for the last step.
    presses: (bool, bool, bool),
    animation: Option<Box<animator::Animation>>,
    stepping: bool,
    pilot: Option<Pilot>,
    /// The pilot has the controls, so the input actions are not read.
    is_piloted: bool,
    ticker: Option<Gd<SurefootTicker>>,
    reported: Reported,
    base: Base<Node>,
}

/// A node that is called before each step, with its length. Nothing is borrowed meanwhile.
#[derive(Clone, Copy)]
pub struct Pilot {
    pub node: InstanceId,
    pub steer: fn(InstanceId, &mut Gd<PlatformerMotor2D>, f64),
}

#[godot_api]
impl INode for PlatformerMotor2D {
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::ENTER_TREE if Engine::singleton().is_editor_hint() => {
                self.warn_again_on(ProjectSettings::singleton().upcast(), "settings_changed", true);
            }
            NodeNotification::ENTER_TREE => {
                if self.ticker.is_none() {
                    let ticker =
                        SurefootTicker::add_to(&mut self.base_mut(), Self::step_if_automatic);
                    self.ticker = Some(ticker);
                }
                self.driven = self.body().map(|body| body.instance_id());
                self.set_auto_step(self.auto_step);
            }
            NodeNotification::CHILD_ORDER_CHANGED => self.has_abilities = None,
            NodeNotification::UNPARENTED => self.leave_body(),
            NodeNotification::PREDELETE => {
                self.leave_body();
                if let Some(ticker) = self.ticker.take() {
                    SurefootTicker::outlive(ticker, &mut self.base_mut());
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
    /// Crouching or crawling.
    #[constant]
    const STATE_CROUCH: i64 = 6;
    /// On a ladder.
    #[constant]
    const STATE_CLIMB: i64 = 7;
    /// Hanging from a ledge, or climbing onto it.
    #[constant]
    const STATE_LEDGE_GRAB: i64 = 8;
    /// Swimming.
    #[constant]
    const STATE_SWIM: i64 = 9;
    /// Ignoring the controls after `knock_back()`.
    #[constant]
    const STATE_STUNNED: i64 = 10;
    /// A [PlatformerAbility2D] is active.
    #[constant]
    const STATE_ABILITY: i64 = 11;
    /// Shoving something, even if that is stuck.
    #[constant]
    const STATE_PUSH: i64 = 12;

    /// The result of `get_state()` or `get_state_name()` has changed. Use it to switch animations.
    #[signal]
    fn state_changed(state: i64);
    /// The character jumped from the floor or in coyote time, or off a ladder, a ledge or the
    /// surface of water.
    #[signal]
    fn jumped();
    /// The character jumped in mid-air.
    #[signal]
    fn air_jumped();
    /// The character jumped off a wall.
    #[signal]
    fn wall_jumped();
    /// The character made a stroke under water.
    #[signal]
    fn stroked();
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

    /// Throws the character at `velocity`, as a spring does, and ignores steering for
    /// `control_lock` seconds. It ends a jump or an ability, and gives back air jumps and air dashes.
    #[func(gd_self)]
    fn launch(this: Gd<Self>, velocity: Vector2, #[opt(default = 0.0)] control_lock: f64) {
        Self::run_launch(this, velocity, control_lock);
    }

    /// Throws the character at `velocity`, ends any ability, and ignores all controls for
    /// `stun_time` seconds. Presses during that time are lost.
    #[func(gd_self)]
    fn knock_back(this: Gd<Self>, velocity: Vector2, stun_time: f64) {
        Self::run_knock_back(this, velocity, stun_time);
    }

    /// Respawns the character at a global position, at rest, and clears all state of the motor and
    /// the body. A button that stays down is not pressed again.
    #[func(gd_self)]
    fn reset_at(this: Gd<Self>, position: Vector2) {
        Self::run_reset(this, position);
    }

    /// What the character is doing, as one of the `STATE_` constants.
    #[func]
    fn get_state(&self) -> i64 {
        self.state_number()
    }

    /// The state as a name for an animation: `idle`, `run`, `jump`, `fall`, `wall_slide`, `dash`,
    /// `crouch`, `climb`, `ledge_grab`, `swim`, `push`, `stunned`, or an ability's `state_name`.
    #[func]
    fn get_state_name(&self) -> StringName {
        self.state_name()
    }

    /// Whether jump was pressed for the step under way, or else for the last one.
    #[func]
    fn is_jump_just_pressed(&self) -> bool {
        self.presses.0
    }

    /// Whether dash was pressed for the step under way, or else for the last one.
    #[func]
    fn is_dash_just_pressed(&self) -> bool {
        self.presses.1
    }

    /// Whether down was pressed for the step under way, or else for the last one.
    #[func]
    fn is_down_just_pressed(&self) -> bool {
        self.presses.2
    }

    /// The way that the character was last steered: -1 for left, or 1 for right.
    #[func]
    fn get_facing(&self) -> i64 {
        self.motor.facing().sign() as i64
    }

    /// The way that the character faces, as a global unit vector that is square to `up_direction`.
    #[func]
    fn get_forward(&self) -> Vector2 {
        let right = self.body().map_or(Vector2::RIGHT, |body| {
            runtime::with_state(body.instance_id(), |_, settings| {
                to_engine(self.motor.rightward(settings))
            })
        });
        right * self.motor.facing().sign() as f32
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
    /// It has what the abilities' `_save()` gives, but no settings or controls.
    #[func(gd_self)]
    fn get_snapshot(this: Gd<Self>) -> PackedByteArray {
        Self::save(this)
    }

    /// Returns to a state from `get_snapshot()`. Other bytes change nothing, and give the same
    /// errors as they do on the body. If an ability is missing, that is `ERR_DOES_NOT_EXIST`.
    #[func(gd_self)]
    fn restore_snapshot(this: Gd<Self>, bytes: PackedByteArray) -> Error {
        Self::restore(this, &bytes)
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
    fn get_animator(&self) -> Option<Gd<Node>> {
        self.animation.as_ref()?.node()
    }

    #[func]
    fn set_animator(&mut self, node: Option<Gd<Node>>) {
        self.listen_to_animator(false);
        self.animation = node.map(|node| Box::new(animator::Animation::on(&node)));
        self.listen_to_animator(true);
        self.warn_again();
    }

    #[func]
    fn set_auto_step(&mut self, enabled: bool) {
        self.auto_step = enabled;
        if let Some(body) = self.driven {
            runtime::set_driver(body, self.base().instance_id(), enabled);
        }
    }

    #[func]
    fn set_speed_scale(&mut self, scale: f64) {
        if (0.0..=Profile::LARGEST).contains(&scale) {
            self.speed_scale = scale;
        } else {
            let fix = format!("Give it a value from 0 to {}.", Profile::LARGEST);
            self.reported.refuse(&self.to_gd(), "speed_scale", scale, &fix);
        }
    }

    #[func]
    fn get_move_input(&self) -> f64 {
        if self.reads_actions() { self.last_read.run } else { self.move_input }
    }

    #[func]
    fn get_jump_held(&self) -> bool {
        if self.reads_actions() { self.last_read.jump_held } else { self.jump_held }
    }

    #[func]
    fn get_up_held(&self) -> bool {
        if self.reads_actions() { self.last_read.up_held } else { self.up_held }
    }

    #[func]
    fn get_down_held(&self) -> bool {
        let is_held = if self.reads_actions() { self.last_read.down_held } else { self.down_held };
        is_held && !(self.stepping && self.motor.is_down_spent())
    }

    #[func]
    fn get_dash_held(&self) -> bool {
        if self.reads_actions() { self.last_read.dash_held } else { self.dash_held }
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
    fn set_up_action(&mut self, action: StringName) {
        self.up_action = action;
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

    fn leave_body(&mut self) {
        if let Some(body) = self.driven.take() {
            runtime::set_driver(body, self.base().instance_id(), false);
            runtime::lose_motor(body);
        }
    }

    fn error(&mut self, topic: &'static str, message: impl std::fmt::Display) {
        self.reported.error(&self.to_gd(), topic, message);
    }
}
