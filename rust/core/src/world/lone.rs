//! Bodies that do not meet each other. They only read the level, so any thread may step any of them.

use std::cell::RefCell;

use super::retry::gather_and_solve_into;
use crate::body::{Body, Outcome, Tick};
use crate::geometry::Outline;
use crate::level::{Level, Stamp};
use crate::query::{Filter, Poses};
use crate::solver::{Action, Scene};

thread_local! {
    static SCENE: RefCell<Scene> = RefCell::default();
}

/// What is asked of a body.
struct Call<'a> {
    outline: Option<&'a Outline>,
    action: Action,
    delta: f64,
    mask: u32,
}

impl Level {
    /// Moves a body by its velocity, after the platforms have carried it. A time step of 0 changes
    /// nothing. Nor does bad input, which gives an [`Outcome::error`].
    #[inline]
    pub fn step(&self, body: &mut Body, delta: f64) -> Outcome {
        self.act_here(body, None, Action::Step, delta)
    }

    /// [`Level::step`] among the layers in `mask`, with room to work in that the caller owns.
    #[inline]
    pub fn step_in(&self, body: &mut Body, delta: f64, mask: u32, scene: &mut Scene) -> Outcome {
        self.act(body, None, Action::Step, delta, mask, scene)
    }

    /// [`Level::step`] for a body of any shape. Its hull becomes the one around `outline`.
    pub fn step_as(&self, body: &mut Body, outline: &Outline, delta: f64) -> Outcome {
        self.act_as(body, outline, Action::Step, delta)
    }

    /// Starts a drop. Call it before moving the tick's platforms, or after: it leaves their motion
    /// to the step.
    pub fn drop_through(&self, body: &mut Body) -> Outcome {
        self.act_here(body, None, Action::Drop, 0.0)
    }

    /// [`Level::drop_through`] for a body of any shape.
    pub fn drop_through_as(&self, body: &mut Body, outline: &Outline) -> Outcome {
        self.act_as(body, outline, Action::Drop, 0.0)
    }

    fn act_as(&self, body: &mut Body, outline: &Outline, action: Action, delta: f64) -> Outcome {
        body.hull = **outline;
        self.act_here(body, Some(outline), action, delta)
    }

    /// Among all layers, in this thread's scene.
    #[inline(always)]
    fn act_here(
        &self,
        body: &mut Body,
        outline: Option<&Outline>,
        action: Action,
        delta: f64,
    ) -> Outcome {
        let (call, mut outcome) =
            (Call { outline, action, delta, mask: u32::MAX }, Outcome::default());
        SCENE.with_borrow_mut(|scene| self.act_into(body, call, scene, &mut outcome));
        outcome
    }

    #[inline(always)]
    pub(crate) fn act(
        &self,
        body: &mut Body,
        outline: Option<&Outline>,
        action: Action,
        delta: f64,
        mask: u32,
        scene: &mut Scene,
    ) -> Outcome {
        let mut outcome = Outcome::default();
        self.act_into(body, Call { outline, action, delta, mask }, scene, &mut outcome);
        outcome
    }

    fn act_into(&self, body: &mut Body, call: Call, scene: &mut Scene, outcome: &mut Outcome) {
        let Call { outline, action, delta, mask } = call;
        let tick = Tick::new(delta);
        if let Err(error) = body.check(tick) {
            return outcome.error = Some(error);
        }
        let poses = match action {
            Action::Drop => Poses::At(Stamp::START),
            _ => Poses::Moving { since: Stamp::START, last_step: Stamp::START, just_left: None },
        };
        let filter = &Filter { mask, poses, ..Filter::ALL };
        gather_and_solve_into(
            body,
            &mut body.reach(delta),
            scene,
            outcome,
            |region, scene| self.gather(region, filter, &mut scene.scratch.candidates),
            |body, scene, outcome| body.act_into(outline, action, scene, tick, outcome),
        );
    }
}
