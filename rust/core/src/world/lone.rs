//! Bodies that do not meet each other. They only read the level, so any thread may step any of them.

use std::cell::RefCell;

use super::retry::gather_and_solve;
use crate::body::{Body, Outcome, Tick};
use crate::level::{Level, Stamp};
use crate::query::{Filter, Poses};
use crate::solver::{Action, Scene};

thread_local! {
    static SCENE: RefCell<Scene> = RefCell::default();
}

impl Level {
    /// Moves a body by its velocity, after the platforms have carried it. A time step of 0 changes
    /// nothing. Nor does bad input, which gives an [`Outcome::error`].
    #[inline]
    pub fn step(&self, body: &mut Body, delta: f64) -> Outcome {
        SCENE.with_borrow_mut(|scene| self.step_in(body, delta, u32::MAX, scene))
    }

    /// [`Level::step`] among the layers in `mask`, with room to work in that the caller owns.
    #[inline]
    pub fn step_in(&self, body: &mut Body, delta: f64, mask: u32, scene: &mut Scene) -> Outcome {
        let poses = Poses::Moving { since: Stamp::START, last_step: Stamp::START, just_left: None };
        self.act(body, Action::Step, delta, &Filter { mask, poses, ..Filter::ALL }, scene)
    }

    /// Starts a drop. Call it before moving the tick's platforms, or after: it leaves their motion
    /// to the step.
    pub fn drop_through(&self, body: &mut Body) -> Outcome {
        let filter = Filter { poses: Poses::At(Stamp::START), ..Filter::ALL };
        SCENE.with_borrow_mut(|scene| self.act(body, Action::Drop, 0.0, &filter, scene))
    }

    #[inline]
    fn act(
        &self,
        body: &mut Body,
        action: Action,
        delta: f64,
        filter: &Filter,
        scene: &mut Scene,
    ) -> Outcome {
        let tick = Tick::new(delta);
        if let Err(error) = body.check(tick) {
            return error.into();
        }
        gather_and_solve(
            body,
            &mut body.reach(delta),
            scene,
            |region, scene| self.gather(region, filter, &mut scene.scratch.candidates),
            |body, scene| body.act_unchecked(action, scene, tick),
        )
    }
}
