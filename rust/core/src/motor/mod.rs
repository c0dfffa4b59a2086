//! Turns buttons into a body's velocity: running, jumping, wall moves and dashing.
//!
//! ```
//! use surefoot_core::motor::{Input, Motor, Profile};
//! use surefoot_core::{Body, DVec2, Hull, Level};
//!
//! let (mut level, profile, mut motor) = (Level::default(), Profile::default(), Motor::default());
//! let mut body = Body::new(Hull::standing(DVec2::new(16.0, 32.0), 0.0), DVec2::ZERO);
//! let (input, delta) = (Input { run: 1.0, ..Input::default() }, 1.0 / 60.0);
//!
//! // Each tick:
//! if motor.press(&input, &mut body.state) {
//!     level.drop_through(&mut body);
//! }
//! motor.steer(&profile, &input, &body.settings, &mut body.state, delta);
//! level.step(&mut body, delta);
//! motor.settle(&profile, &input, &body.settings, &body.state);
//! assert!(body.state.position.x > 0.0);
//! ```

pub mod arcs;
mod bearing;
mod dash;
mod fall;
mod jump;
mod profile;
mod run;
mod state;
mod tick;

use glam::DVec2;

pub(crate) use bearing::Bearing;
pub use bearing::rightward;
pub use profile::{OutOfRange, Profile};
pub use state::{Activity, Motor, Side};
pub(crate) use state::{Flight, WallTouch};
pub use tick::{Actor, Report, tick};

use crate::error::{Error, require_amount, require_time_step, require_velocity};
use crate::{Settings, State, limits, tolerance};

/// The controls during one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Input {
    /// From -1 for left to 1 for right. More counts as 1.
    pub run: f64,
    pub jump_held: bool,
    pub down_held: bool,
    pub dash_held: bool,
    /// A press that the held flag does not show, because it began and ended between two ticks.
    pub jump_pressed: bool,
    pub dash_pressed: bool,
}

impl Input {
    fn steering(&self) -> f64 {
        self.run.clamp(-1.0, 1.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JumpKind {
    /// From the floor, or in coyote time.
    Floor,
    Air,
    Wall,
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
fn check(profile: &Profile, input: &Input, delta: f64) -> Result<(), Error> {
    require_time_step(delta)?;
    profile.check()?;
    if input.run.is_nan() { Err(Error::Value { name: "run", value: input.run }) } else { Ok(()) }
}

/// One tick's work, in the body's own frame.
struct Steering<'a> {
    motor: &'a mut Motor,
    profile: &'a Profile,
    input: &'a Input,
    body: &'a mut State,
    delta: f64,
    across: f64,
    rise: f64,
    grounded: bool,
}

impl Motor {
    /// The direction that positive steering runs in: the body's own right. Only after a flip straight
    /// to upside down is it the screen's right.
    pub fn rightward(&self, settings: &Settings) -> DVec2 {
        self.bearing.turned_to(settings).right()
    }

    /// Buffers a new press of jump in the body. Returns whether to try a drop through the floor,
    /// which spends the press if it works.
    pub fn press(&mut self, input: &Input, body: &mut State) -> bool {
        if input.jump_pressed || (input.jump_held && !self.jump_was_held) {
            body.jump.press();
        }
        self.jump_was_held = input.jump_held;
        input.down_held && body.is_on_one_way() && body.jump.has_press()
    }

    /// Sets the velocity for a step of `delta` seconds. A time step of 0 changes nothing. Nor does
    /// bad input, which gives a [`Moves::error`].
    pub fn steer(
        &mut self,
        profile: &Profile,
        input: &Input,
        settings: &Settings,
        body: &mut State,
        delta: f64,
    ) -> Moves {
        let error = check(profile, input, delta)
            .and_then(|()| settings.assists.check())
            .and_then(|()| require_velocity(body.velocity))
            .err();
        if error.is_some() || delta == 0.0 {
            return Moves { error, ..Moves::default() };
        }
        let bearing = self.bearing.turned_to(settings);
        let earlier = bearing.for_velocity(std::mem::replace(&mut self.bearing, bearing), body);
        let (up, right) = (bearing.up, bearing.right());
        let velocity = limits::clamp_speed(body.velocity);
        let rise = self.flight.resume(velocity.dot(earlier.up));
        let grounded = body.is_on_floor() && rise <= tolerance::SPEED;
        let across = velocity.dot(earlier.right());
        let mut tick =
            Steering { motor: self, profile, input, body, delta, across, rise, grounded };

        tick.turn();
        let dash = tick.try_dash();
        let jump = tick.try_jump();
        let mean_rise = if tick.dash() {
            0.0
        } else {
            tick.run();
            tick.cut_jump();
            tick.fall()
        };
        tick.advance_timers(settings.assists.coyote_window);

        let limited = |speed: f64| speed.clamp(-limits::SPEED, limits::SPEED);
        let flight = Flight { mean: limited(mean_rise), end: limited(tick.rise) };
        // Adding zero turns -0 into 0.
        body.velocity = right * limited(tick.across) + up * flight.mean + 0.0;
        self.flight = flight;
        self.was_on_floor = body.is_on_floor();
        Moves { error: None, jump, dash }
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
        let (up, right) = (settings.up_vector(), self.rightward(settings));
        let (across, rise) = (body.velocity.dot(right), body.velocity.dot(up));
        let upright = body.wall_normal().dot(up).abs() <= tolerance::UPRIGHT_WALL;
        let wall = Side::of(-body.wall_normal().dot(right)).filter(|_| body.is_on_wall());
        if body.is_on_floor() {
            self.refill();
            self.jump_height = None;
            self.wall = None;
        } else if let Some(side) = wall.filter(|_| upright) {
            self.wall = Some(WallTouch { side, age: 0.0 });
        }
        if wall == Some(self.facing) && across.abs() <= tolerance::SPEED {
            self.end_dash(profile);
        }

        self.activity = if self.dash.is_some() {
            Activity::Dash
        } else if rise > tolerance::SPEED {
            Activity::Jump
        } else if body.is_on_floor() {
            if across.abs() > tolerance::SPEED { Activity::Run } else { Activity::Idle }
        } else if self.grips_wall(profile, input) {
            Activity::WallSlide
        } else {
            Activity::Fall
        };
        let landed = body.is_on_floor() && !self.was_on_floor;
        self.was_on_floor = body.is_on_floor();
        landed.then_some((-self.flight.mean).max(0.0))
    }

    /// Throws the body, as a spring or a blow does, and ignores steering for `control_lock` seconds.
    pub fn launch(
        &mut self,
        velocity: DVec2,
        control_lock: f64,
        settings: &Settings,
        body: &mut State,
    ) -> Result<(), Error> {
        require_velocity(velocity)?;
        require_amount("control_lock", control_lock)?;
        body.velocity = velocity;
        self.bearing = self.bearing.turned_to(settings);
        if velocity.dot(self.bearing.up) > tolerance::SPEED {
            // A press that is waiting would replace the throw with an ordinary jump.
            body.jump.clear();
        }
        self.refill();
        self.control_lock = control_lock;
        // The landing that a spring answers is still to be reported, with its speed.
        self.flight.end = velocity.dot(self.bearing.up).clamp(-limits::SPEED, limits::SPEED);
        (self.jump_height, self.dash, self.wall) = (None, None, None);
        Ok(())
    }

    fn refill(&mut self) {
        (self.air_jumps_used, self.air_dashes_used) = (0, 0);
    }

    fn grips_wall(&self, profile: &Profile, input: &Input) -> bool {
        profile.wall_slide_enabled
            && self.touched_wall().is_some_and(|side| Side::of(input.steering()) == Some(side))
    }
}

impl Steering<'_> {
    fn advance_timers(&mut self, wall_window: f64) {
        let Self { motor, delta, .. } = self;
        let count_down =
            |left: f64| if left > *delta + tolerance::TIME { left - *delta } else { 0.0 };
        motor.control_lock = count_down(motor.control_lock);
        motor.dash_cooldown = count_down(motor.dash_cooldown);
        let aged = motor.wall.map(|wall| WallTouch { age: wall.age + *delta, ..wall });
        motor.wall = aged.filter(|wall| wall.age <= wall_window + tolerance::TIME);
    }
}
