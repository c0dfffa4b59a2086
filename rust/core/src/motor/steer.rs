//! Setting the velocity for one step.

use std::cell::Cell;

use glam::DVec2;

use super::abilities::swim::Immersion;
use super::abilities::{Ability, each_ability};
use super::{Flight, Input, Motor, Moves, Profile};
use crate::body::{Grip, Hold};
use crate::error::require_velocity;
use crate::solver::{Look, Senses};
use crate::{Settings, State, limits, tolerance};

/// One tick's work, in the body's own frame. It is all that an ability is given.
pub(super) struct Steering<'a> {
    pub motor: &'a mut Motor,
    pub profile: &'a Profile,
    pub input: &'a Input,
    pub settings: &'a Settings,
    pub body: &'a mut State,
    level: &'a mut dyn FnMut(Look),
    pub delta: f64,
    pub moves: Moves,

    /// The controls that count, from -1 to 1.
    pub steering: f64,
    pub vertical: f64,
    /// A stun or the game has the character, and no ability may start.
    pub is_overruled: bool,

    pub across: f64,
    pub rise: f64,
    pub grounded: bool,
    /// The upward speed came from outside, and a limit only eases it.
    pub is_thrown: bool,

    /// The run's top speed, before `speed_scale`.
    pub top_speed: f64,
    /// The sideways speed to have in place of none.
    pub lean: f64,
    /// A lower limit for a fall.
    pub slide_speed: Option<f64>,
    pub must_crouch: bool,
    /// What to hold on to, and how fast to move along it.
    pub handhold: Option<(Grip, DVec2)>,
    pub immersion: Immersion,
}

impl Motor {
    /// [`Motor::steer`] for a profile, input and time step that have been checked.
    pub(super) fn steer_in(
        &mut self,
        (profile, input, delta): (&Profile, &Input, f64),
        settings: &Settings,
        body: &mut State,
        level: &mut dyn FnMut(Look),
    ) -> Moves {
        let error = settings.assists.check().and_then(|()| require_velocity(body.velocity)).err();
        if error.is_some() || delta == 0.0 {
            return Moves { error, ..Moves::default() };
        }
        let bearing = self.bearing.turned_to(settings);
        let earlier = bearing.for_velocity(std::mem::replace(&mut self.bearing, bearing), body);
        let velocity = limits::clamp_speed(body.velocity);
        let given = velocity.dot(earlier.up);
        let own = self.flight.resume(given);
        let rise = own.unwrap_or(given);
        self.is_down_spent &= input.down_held;
        let mut tick = Steering {
            steering: input.steering(),
            vertical: f64::from(
                i8::from(input.up_held) - i8::from(input.down_held && !self.is_down_spent),
            ),
            is_overruled: false,
            across: velocity.dot(earlier.right()),
            rise,
            grounded: body.is_on_floor() && rise <= tolerance::SPEED,
            is_thrown: own.is_none() || self.flight.is_slowing(),
            top_speed: profile.run_speed,
            lean: 0.0,
            slide_speed: None,
            must_crouch: false,
            handhold: None,
            immersion: Immersion::default(),
            moves: Moves::default(),
            motor: self,
            profile,
            input,
            settings,
            body,
            level,
            delta,
        };
        let mean_rise = tick.play();

        let limited = |speed: f64| speed.clamp(-limits::SPEED, limits::SPEED);
        let flight = Flight { mean: limited(mean_rise), end: limited(tick.rise) };
        let (across, moves) = (limited(tick.across), tick.moves);
        // Adding zero turns -0 into 0.
        body.velocity = bearing.right() * across + bearing.up * flight.mean + 0.0;
        self.flight = flight;
        self.was_on_floor = body.is_on_floor();
        let may_leave = body.is_on_floor() || body.hold.is_some();
        self.momentum.before_step = (profile.keep_platform_momentum && may_leave).then_some(across);
        moves
    }
}

impl Steering<'_> {
    /// Returns the mean upward speed over the tick.
    #[inline]
    fn play(&mut self) -> f64 {
        if self.body.is_on_floor() {
            // The floor carries the body from here on, at whatever speed it has.
            self.across -= std::mem::take(&mut self.motor.momentum.speed);
        }
        self.motor.turn(self.input);
        each_ability!(A => A::begin(self));
        if self.body.jump.has_press() {
            self.moves.jump = self.try_jump();
        }
        each_ability!(A => A::adjust(self));
        let mean_rise = self.set_speeds();
        self.motor.control_lock = self.count_down(self.motor.control_lock);
        each_ability!(A => A::advance_timers(self));
        mean_rise
    }

    #[inline]
    fn set_speeds(&mut self) -> f64 {
        if let Some((grip, velocity)) = self.handhold {
            self.hold(grip);
            (self.across, self.rise) = (velocity.x, velocity.y);
            return self.rise;
        }
        each_ability!(A => if let Some(mean_rise) = A::steer(self) {
            return mean_rise;
        });
        self.run();
        self.cut_jump();
        self.fall()
    }

    /// Asks about the level. `None` if it could not be read.
    pub fn look<T>(&mut self, question: impl Fn(&Senses) -> T) -> Option<T> {
        let answer = Cell::new(None);
        let ask = |senses: &Senses| answer.set(Some(question(senses)));
        (self.level)(Look { is_mirrored: self.motor.bearing.is_mirrored, ask: &ask });
        answer.take()
    }

    /// Ends whichever ability has control.
    pub fn hand_over(&mut self) {
        each_ability!(A => A::end(self));
        self.handhold = None;
    }

    pub fn is_taken(&self) -> bool {
        let mut is_taken = self.is_overruled;
        each_ability!(A => is_taken |= A::has_control(self.motor));
        is_taken
    }

    /// Moves along a ladder or a ledge, unless a jump comes first. That counts as a landing.
    pub fn hold_on(&mut self, grip: Grip, velocity: DVec2) {
        self.handhold = Some((grip, velocity));
        (self.across, self.rise) = (0.0, 0.0);
        (self.motor.jump_height, self.motor.momentum.speed) = (None, 0.0);
        self.motor.refill();
    }

    /// Lets something carry the body in the coming step.
    pub fn hold(&mut self, grip: Grip) {
        self.body.hold = Some(Hold { grip, is_renewed: true });
    }

    #[inline]
    pub fn count_down(&self, left: f64) -> f64 {
        if left > self.delta + tolerance::TIME { left - self.delta } else { 0.0 }
    }
}
