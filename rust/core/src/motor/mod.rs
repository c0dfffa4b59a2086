//! Turns buttons into a body's velocity: running, jumping, and the abilities of a profile.
//!
//! ```
//! use surefoot_core::motor::{Input, Player, Profile, Stage};
//! use surefoot_core::{Body, DVec2, Hull, Level, Scene};
//!
//! let (level, mut scene, profile) = (Level::default(), Scene::default(), Profile::default());
//! let hull = Hull::standing(DVec2::new(16.0, 32.0), 0.0);
//! let mut player = Player::new(Body::new(hull, DVec2::ZERO));
//!
//! // Each tick:
//! let input = Input { run: 1.0, ..Input::default() };
//! player.tick(&mut Stage::new(&level, &mut scene), &profile, &input, 1.0 / 60.0);
//! assert!(player.body.state.position.x > 0.0);
//! ```
//!
//! A body that is kept elsewhere, as in a [`World`](crate::world::World), implements [`Actor`].

pub(crate) mod abilities;
pub mod arcs;
mod bearing;
mod fall;
mod input;
mod jump;
mod player;
mod profile;
mod run;
mod settle;
mod state;
mod steer;
mod tick;

use glam::DVec2;

pub use abilities::climb::ClimbSettings;
pub use abilities::crouch::CrouchSettings;
pub use abilities::dash::DashSettings;
pub use abilities::ledge::LedgeSettings;
use abilities::stun::Stun;
pub use abilities::swim::SwimSettings;
pub use abilities::takeover::Takeover;
pub use abilities::wall::WallSettings;
use abilities::{Ability, each_ability};
pub(crate) use bearing::Bearing;
pub use input::Input;
pub use player::{Player, Stage};
pub use profile::{OutOfRange, Profile};
pub use state::{Activity, Motor, Side};
pub(crate) use state::{Flight, Momentum};
pub use tick::{Actor, Report, tick};

use crate::error::{Error, require_amount, require_time_step, require_velocity};
use crate::{Settings, State, limits, tolerance};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JumpKind {
    /// From the floor or in coyote time, or off a ladder, a ledge or the surface of water.
    Floor,
    Air,
    Wall,
    /// Under water.
    Stroke,
}

/// The moves that began in one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Moves {
    /// Why the motor and the body were left as they were.
    pub error: Option<Error>,
    pub jump: Option<JumpKind>,
    pub dash: bool,
}

impl From<Error> for Moves {
    fn from(error: Error) -> Self {
        Self { error: Some(error), ..Self::default() }
    }
}

/// Whether a motor can work with these.
#[inline]
fn check(profile: &Profile, input: &Input, delta: f64) -> Result<(), Error> {
    require_time_step(delta)?;
    profile.check()?;
    profile::in_range("speed_scale", input.speed_scale, 0.0)?;
    input.takeover.map_or(Ok(()), |takeover| require_velocity(takeover.velocity))?;
    if input.run.is_nan() { Err(Error::Value { name: "run", value: input.run }) } else { Ok(()) }
}

impl Motor {
    /// The direction that positive steering runs in: the body's own right. Only after a flip straight
    /// to upside down is it the screen's right.
    pub fn rightward(&self, settings: &Settings) -> DVec2 {
        self.bearing.turned_to(settings).right()
    }

    /// Buffers a new press of jump in the body. Returns whether to try a drop through the floor,
    /// which spends the press if it works.
    #[inline]
    pub fn press(&mut self, input: &Input, body: &mut State) -> bool {
        if self.is_jump_new(input) {
            body.jump.press();
        }
        (self.jump_was_held, self.down_was_held) = (input.jump_held, input.down_held);
        let is_free = !self.stun.is_on() && !input.overrules();
        input.down_held && body.is_on_one_way() && body.jump.has_press() && is_free
    }

    /// Whether the coming tick has a press of jump.
    #[inline]
    pub fn is_jump_new(&self, input: &Input) -> bool {
        input.jump_pressed || (input.jump_held && !self.jump_was_held)
    }

    pub fn is_dash_new(&self, input: &Input) -> bool {
        input.dash_pressed || (input.dash_held && !self.dash.was_held)
    }

    pub fn is_down_new(&self, input: &Input) -> bool {
        input.down_held && !self.down_was_held
    }

    /// Takes the presses out of the coming tick, when they have started a move of the game's own.
    pub fn spend_presses(&mut self, input: &mut Input, body: &mut State) {
        (self.jump_was_held, self.dash.was_held) = (input.jump_held, input.dash_held);
        (input.jump_pressed, input.dash_pressed) = (false, false);
        body.jump.take_press();
    }

    /// Faces the way of the steering, if the character is free to. Every tick begins with this.
    #[inline]
    pub fn turn(&mut self, input: &Input) {
        let Some(side) = Side::of(input.steering()) else { return };
        let mut is_locked = self.control_lock > 0.0 || self.stun.is_on() || input.overrules();
        each_ability!(A => is_locked |= A::locks_facing(self));
        if !is_locked {
            self.facing = side;
        }
    }

    /// Sets the velocity for a step of `delta` seconds. A time step of 0 changes nothing. Nor does
    /// bad input, which gives a [`Moves::error`].
    ///
    /// It sees no level, so it finds no ladder, ledge or water, and no room to stand up. [`tick`] does.
    pub fn steer(
        &mut self,
        profile: &Profile,
        input: &Input,
        settings: &Settings,
        body: &mut State,
        delta: f64,
    ) -> Moves {
        match check(profile, input, delta) {
            Ok(()) => self.steer_in((profile, input, delta), settings, body, &mut |_| ()),
            Err(error) => error.into(),
        }
    }

    /// Takes in what the step met. Returns the downward speed, if the body has just landed.
    /// With a profile that [`Motor::steer`] refuses, it changes nothing.
    pub fn settle(
        &mut self,
        profile: &Profile,
        input: &Input,
        settings: &Settings,
        body: &State,
    ) -> Option<f64> {
        profile.check().ok()?;
        self.settle_in(profile, input, settings, body)
    }

    /// Throws the body, as a spring does, and ignores steering for `control_lock` seconds. It ends
    /// any ability but a stun.
    pub fn launch(
        &mut self,
        velocity: DVec2,
        control_lock: f64,
        settings: &Settings,
        body: &mut State,
    ) -> Result<(), Error> {
        require_velocity(velocity)?;
        require_amount("control_lock", control_lock)?;
        self.throw(velocity, settings, body);
        if velocity.dot(self.bearing.up) > tolerance::SPEED {
            // A press that is waiting would replace the throw with an ordinary jump.
            body.jump.clear();
        }
        self.refill();
        self.control_lock = control_lock;
        Ok(())
    }

    /// Throws the body, ends any ability, and ignores all controls for `stun_time` seconds.
    pub fn knock_back(
        &mut self,
        velocity: DVec2,
        stun_time: f64,
        settings: &Settings,
        body: &mut State,
    ) -> Result<(), Error> {
        require_velocity(velocity)?;
        require_amount("stun_time", stun_time)?;
        self.throw(velocity, settings, body);
        body.jump.take_press();
        self.control_lock = 0.0;
        self.stun = Stun::new(stun_time, limits::clamp_speed(velocity).dot(self.bearing.right()));
        if self.stun.is_on() {
            self.activity = Activity::Stunned;
        }
        Ok(())
    }

    /// Forgets all but which buttons are down, so that holding one through a respawn is no press.
    pub fn reset(&mut self) {
        let held = (self.jump_was_held, self.down_was_held, self.dash.was_held);
        *self = Self::default();
        (self.jump_was_held, self.down_was_held, self.dash.was_held) = held;
    }

    fn throw(&mut self, velocity: DVec2, settings: &Settings, body: &mut State) {
        body.velocity = velocity;
        if self.is_holding_on() {
            body.jump.lose_footing();
        }
        self.bearing = self.bearing.turned_to(settings);
        // The landing that a spring answers is still to be reported, with its speed.
        self.flight.end = velocity.dot(self.bearing.up).clamp(-limits::SPEED, limits::SPEED);
        (self.jump_height, self.momentum) = (None, Momentum::default());
        each_ability!(A => A::cancel(self));
    }

    #[inline]
    fn refill(&mut self) {
        self.air_jumps_used = 0;
        each_ability!(A => A::refill(self));
    }

    /// Whether ticks could have led to the state of every ability.
    pub(crate) fn has_possible_abilities(&self) -> bool {
        let (mut is_possible, mut in_control) = (true, 0);
        each_ability!(A => is_possible &= A::is_possible(self));
        each_ability!(A => in_control += u8::from(A::has_control(self)));
        is_possible && in_control <= 1
    }
}
