//! A body's settings and state, and what a step reports.

mod hold;
mod jump;
pub mod one_way;
mod outcome;
mod settings;
mod state;

use glam::DVec2;

pub(crate) use hold::{Grip, Hold};
pub(crate) use jump::Footing;
pub use jump::JumpWindows;
pub use outcome::{Contact, Events, Outcome};
pub use settings::{Assists, FloorAngle, Mode, OnLeave, Settings};
pub use state::State;
pub(crate) use state::{Carried, DropThrough, LastMove, Pushed, Ride, Rounding};

use crate::error::{Error, require_position, require_time_step, require_velocity};
use crate::geometry::{Aabb, Frame, Hull};
use crate::{limits, tolerance};

/// The time that one call covers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tick {
    /// Seconds to move for, and the time that platforms had for their motion.
    pub delta: f64,
    /// Off for a second move in the same tick, so that timers and conveyors count once.
    pub advances_time: bool,
    /// The platforms' motion ran on a clock of its own, on which `delta` has passed.
    pub other_clock: bool,
    /// How far the body's parent has taken it. This is carry that has already happened.
    pub inherited: DVec2,
    /// How much farther the body's platform would have gone, were it not kept on whole pixels.
    pub rounded_off: DVec2,
}

impl Tick {
    pub fn new(delta: f64) -> Self {
        Self {
            delta,
            advances_time: true,
            other_clock: false,
            inherited: DVec2::ZERO,
            rounded_off: DVec2::ZERO,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body {
    pub settings: Settings,
    pub hull: Hull,
    pub state: State,
}

impl Body {
    pub fn new(hull: Hull, position: DVec2) -> Self {
        Self { settings: Settings::default(), hull, state: State::at(position) }
    }

    /// Whether the body could move for `tick`.
    #[inline]
    pub fn check(&self, tick: Tick) -> Result<(), Error> {
        require_time_step(tick.delta)?;
        require_velocity(self.state.velocity)?;
        require_position(self.state.position)?;
        require_position(self.state.placed_position() + tick.inherited)?;
        self.hull.check()?;
        self.settings.check()
    }

    /// The region that a step of `delta` seconds usually stays in. See [`Outcome::explored`].
    #[inline(always)]
    pub fn reach(&self, delta: f64) -> Aabb {
        let state = &self.state;
        let bounds = self.hull.bounds_at(state.placed_position());
        let carry =
            state.ride.map_or(DVec2::ZERO, |ride| ride.velocity * state.last_delta() * 1.25);
        if self.settings.tilt.is_none() {
            return self.reach_from(bounds, state.velocity, carry, delta);
        }
        self.tilted_reach(bounds, carry, delta)
    }

    #[cold]
    fn tilted_reach(&self, bounds: Aabb, carry: DVec2, delta: f64) -> Aabb {
        let state = &self.state;
        let frame = Frame { tilt: self.settings.tilt.inverse(), pivot: state.placed_position() };
        let (velocity, carry) =
            (frame.vector(limits::clamp_speed(state.velocity)), frame.vector(carry));
        frame.inverse().bounds(self.reach_from(frame.bounds(bounds), velocity, carry, delta))
    }

    /// The same in coordinates in which up lies along an axis.
    #[inline(always)]
    fn reach_from(&self, bounds: Aabb, velocity: DVec2, carry: DVec2, delta: f64) -> Aabb {
        let (settings, state) = (&self.settings, &self.state);
        let up = settings.up.vector();
        let motion = limits::clamp_speed(velocity) * delta;
        let slope = motion.dot(up.perp()).abs().min(tolerance::STRIDE) * settings.floor_angle.tan;
        let mut region = bounds.swept(motion);
        if state.is_on_floor() {
            // Round feet look farther down, for a floor to roll onto.
            let depth = slope + settings.snap_length + self.hull.radius;
            region = region.swept(up * slope).union(region.shifted(-up * depth));
        }
        region.swept(carry).grown(1.0)
    }
}
