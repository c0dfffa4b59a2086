//! A body, and all that can be asked of it.

use std::borrow::Borrow;

use glam::DVec2;

use crate::solver::Solver;
use crate::{Aabb, Hull, Outcome, Scene, Settings, State, limits, tolerance};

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
}

impl Tick {
    pub fn new(delta: f64) -> Self {
        Self { delta, advances_time: true, other_clock: false, inherited: DVec2::ZERO }
    }
}

/// Every call takes the motion of the scene's platforms first, so give each motion only once.
///
/// A crowd can share its settings, with a pointer for `S`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body<S = Settings> {
    pub settings: S,
    pub hull: Hull,
    pub state: State,
}

impl Body {
    pub fn new(hull: Hull, position: DVec2) -> Self {
        Self { settings: Settings::default(), hull, state: State::at(position) }
    }
}

impl<S: Borrow<Settings>> Body<S> {
    /// A copy with settings of its own.
    pub fn copied(&self) -> Body {
        Body { settings: *self.settings.borrow(), hull: self.hull, state: self.state }
    }

    /// Moves by the velocity. A time step that is not positive, or any input beyond
    /// [`limits`], changes nothing; only a finite speed is clamped instead.
    #[inline]
    pub fn step(&mut self, scene: &mut Scene, tick: Tick) -> Outcome {
        if tick.delta <= 0.0 {
            return Outcome::default();
        }
        self.solve(scene, tick, |solver| solver.step())
    }

    /// Takes the motion of platforms without a move of the body's own.
    pub fn follow_platforms(&mut self, scene: &mut Scene, tick: Tick) -> Outcome {
        self.solve(scene, tick, |solver| solver.follow_platforms())
    }

    /// Starts a drop through the surface underfoot. The outcome's events say whether it did.
    pub fn drop_through(&mut self, scene: &mut Scene, tick: Tick) -> Outcome {
        self.solve(scene, tick, |solver| solver.drop_through())
    }

    /// Puts the body on a floor that is within the snap length.
    pub fn snap_to_floor(&mut self, scene: &mut Scene, tick: Tick) -> Outcome {
        self.solve(scene, tick, |solver| solver.snap_to_floor())
    }

    /// Finds what holds a body that is on the floor, and changes nothing.
    pub fn find_floor(&self, scene: &mut Scene) -> Outcome {
        self.copied().solve(scene, Tick::new(0.0), |solver| solver.find_floor())
    }

    /// Whether `hull` would be free of the scene's solids at the body's position.
    pub fn fits(&self, hull: &Hull, scene: &Scene) -> bool {
        let position = self.state.placed_position();
        let touch = tolerance::touch_at(position);
        let mut solids = scene.colliders.iter().filter(|c| c.surface.one_way.is_none());
        !solids.any(|solid| scene.placed(&solid.shape).overlaps(hull, position, touch))
    }

    /// The region that a step of `delta` seconds usually stays in. See [`Outcome::explored`].
    #[inline]
    pub fn reach(&self, delta: f64) -> Aabb {
        let (settings, state) = (self.settings.borrow(), &self.state);
        let up = settings.up.vector();
        let motion = limits::clamp_speed(state.velocity) * delta;
        let slope = motion.dot(up.perp()).abs().min(tolerance::STRIDE) * settings.floor_angle.tan;
        let mut region = self.hull.bounds_at(state.placed_position()).swept(motion);
        if state.is_on_floor() {
            region = region
                .swept(up * slope)
                .union(region.shifted(-up * (slope + settings.snap_length)));
        }
        region.swept(state.platform_velocity() * state.last_delta() * 1.25).grown(1.0)
    }

    #[inline]
    fn solve(&mut self, scene: &mut Scene, tick: Tick, run: impl FnOnce(&mut Solver)) -> Outcome {
        let in_range =
            |position: DVec2| position.abs().cmple(DVec2::splat(limits::COORDINATE)).all();
        let valid = (0.0..=limits::DELTA).contains(&tick.delta)
            && self.state.velocity.is_finite()
            && in_range(self.state.placed_position() + tick.inherited);
        let mut outcome = Outcome::default();
        if valid {
            let mut solver = Solver::new(self, scene, tick, &mut outcome);
            run(&mut solver);
            solver.finish();
        }
        outcome
    }
}
