//! All that can be asked of a body in a scene.

use glam::DVec2;

use super::{Scene, Solver};
use crate::body::{Body, Outcome, Tick};
use crate::geometry::Outline;
use crate::query::Scratch;

/// Each takes the motion of the scene's platforms first, so give each motion only once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Move by the velocity.
    Step,
    /// Make no move of the body's own.
    Follow,
    /// Start a drop through the surface underfoot. The outcome's events say whether one began.
    Drop,
    /// Stand on a floor that is within the snap length.
    Snap,
}

impl Body {
    /// Moves by the velocity. A time step of 0 changes nothing. Nor does bad input, which gives an
    /// [`Outcome::error`]; only a speed beyond the limit is clamped instead.
    #[inline]
    pub fn step(&mut self, scene: &mut Scene, tick: Tick) -> Outcome {
        self.act(Action::Step, scene, tick)
    }

    pub fn drop_through(&mut self, scene: &mut Scene, tick: Tick) -> Outcome {
        self.act(Action::Drop, scene, tick)
    }

    #[inline]
    pub fn act(&mut self, action: Action, scene: &mut Scene, tick: Tick) -> Outcome {
        match self.check(tick) {
            Ok(()) => self.act_unchecked(None, action, scene, tick),
            Err(error) => error.into(),
        }
    }

    /// [`Body::act`] for a body of any shape. Its hull becomes the one around `outline`.
    pub fn act_as(
        &mut self,
        outline: &Outline,
        action: Action,
        scene: &mut Scene,
        tick: Tick,
    ) -> Outcome {
        self.hull = **outline;
        match self.check(tick) {
            Ok(()) => self.act_unchecked(Some(outline), action, scene, tick),
            Err(error) => error.into(),
        }
    }

    /// For a body that has passed [`Body::check`].
    #[inline]
    pub(crate) fn act_unchecked(
        &mut self,
        outline: Option<&Outline>,
        action: Action,
        scene: &mut Scene,
        tick: Tick,
    ) -> Outcome {
        let mut outcome = Outcome::default();
        self.act_into(outline, action, scene, tick, &mut outcome);
        outcome
    }

    /// The same into a blank `outcome`.
    #[inline]
    pub(crate) fn act_into(
        &mut self,
        outline: Option<&Outline>,
        action: Action,
        scene: &mut Scene,
        tick: Tick,
        outcome: &mut Outcome,
    ) {
        if action == Action::Step {
            if tick.delta == 0.0 {
                return;
            }
            let before = cfg!(debug_assertions).then_some(*self);
            let is_upright_hull = outline.is_none_or(Outline::is_hull) && self.is_upright();
            let (candidates, has_node) = (&scene.scratch.candidates, scene.has_nodes);
            if is_upright_hull && self.step_shortly(candidates, tick, has_node, outcome) {
                if let Some(mut body) = before {
                    let mut full = Outcome::default();
                    body.act_in_full(outline, action, scene, tick, &mut full);
                    full.explored = outcome.explored;
                    assert_eq!(
                        (self.state, *outcome),
                        (body.state, full),
                        "the short path is wrong"
                    );
                }
                return;
            }
        }
        self.act_in_full(outline, action, scene, tick, outcome);
    }

    #[inline(never)]
    fn act_in_full(
        &mut self,
        outline: Option<&Outline>,
        action: Action,
        scene: &mut Scene,
        tick: Tick,
        outcome: &mut Outcome,
    ) {
        let has_node = scene.has_nodes;
        self.solve_into(outline, scene, tick, outcome, |solver| {
            let start = solver.state.position;
            match action {
                Action::Step => solver.step(),
                Action::Follow => solver.follow_platforms(),
                Action::Drop => solver.drop_through(),
                Action::Snap => solver.snap_to_floor(),
            }
            if has_node {
                solver.find_clearance(start);
            }
        })
    }

    /// Finds what holds a body that is on the floor, and changes nothing.
    pub(crate) fn find_floor(&self, outline: Option<&Outline>, scene: &mut Scene) -> Outcome {
        { *self }.solve(outline, scene, Tick::new(0.0), |solver| solver.find_floor())
    }

    #[inline(always)]
    pub(super) fn solve(
        &mut self,
        outline: Option<&Outline>,
        scene: &mut Scene,
        tick: Tick,
        run: impl Fn(&mut Solver),
    ) -> Outcome {
        let mut outcome = Outcome::default();
        self.solve_into(outline, scene, tick, &mut outcome, run);
        outcome
    }

    /// An outline counts only until the body is given another hull.
    #[inline(always)]
    fn solve_into(
        &mut self,
        outline: Option<&Outline>,
        scene: &mut Scene,
        tick: Tick,
        outcome: &mut Outcome,
        run: impl Fn(&mut Solver),
    ) {
        let hull = &Outline::from(self.hull);
        match outline.filter(|outline| !outline.is_hull() && ***outline == self.hull) {
            None if self.is_upright() => {
                self.solve_in(hull, &mut scene.scratch, tick, outcome, run)
            }
            outline => self.solve_turned(outline.unwrap_or(hull), scene, tick, outcome, &run),
        }
    }

    /// Goes by `motion` among shapes that stand still. A grounded body follows its floor.
    pub(crate) fn be_shoved(
        &mut self,
        outline: &Outline,
        scene: &mut Scene,
        motion: DVec2,
    ) -> Outcome {
        let motion = self.frame().vector(motion);
        self.solve(Some(outline), scene, Tick::new(0.0), |solver| {
            let start = solver.state.position;
            solver.be_shoved(motion);
            solver.find_clearance(start);
        })
    }

    #[inline(always)]
    pub(super) fn solve_in(
        &mut self,
        outline: &Outline,
        scratch: &mut Scratch,
        tick: Tick,
        outcome: &mut Outcome,
        run: impl FnOnce(&mut Solver),
    ) {
        let low =
            self.state.crouch.map(|height| outline.lowered(self.settings.up.vector(), height));
        let mut solver = Solver::new(self, low.as_ref().unwrap_or(outline), scratch, tick, outcome);
        run(&mut solver);
        solver.finish();
    }
}
