//! A body with its motor, in a level that it only reads.

use super::{Actor, Input, Motor, Profile, Report};
use crate::solver::{Action, Look, Scene};
use crate::{Body, Level, Outcome, Outline, Settings, State};

/// It is cheap to copy, so a move can be tried on a copy.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Player {
    pub body: Body,
    pub motor: Motor,
}

/// Where a player plays.
#[derive(Debug)]
pub struct Stage<'a> {
    pub level: &'a Level,
    /// The body's shape, if that is more than its hull.
    pub outline: Option<&'a Outline>,
    /// The layers that it collides with.
    pub mask: u32,
    pub scene: &'a mut Scene,
}

impl<'a> Stage<'a> {
    pub fn new(level: &'a Level, scene: &'a mut Scene) -> Self {
        Self { level, outline: None, mask: u32::MAX, scene }
    }
}

impl Player {
    pub fn new(body: Body) -> Self {
        Self { body, motor: Motor::default() }
    }

    /// Plays one [`tick`](super::tick). The outcome is that of its step.
    pub fn tick(
        &mut self,
        stage: &mut Stage,
        profile: &Profile,
        input: &Input,
        delta: f64,
    ) -> (Report, Outcome) {
        let mut actor = OnStage { player: self, stage, outcome: Outcome::default() };
        let report = super::tick(&mut actor, profile, input, delta);
        (report.unwrap_or_default(), actor.outcome)
    }
}

struct OnStage<'a, 'b> {
    player: &'a mut Player,
    stage: &'a mut Stage<'b>,
    outcome: Outcome,
}

impl OnStage<'_, '_> {
    fn act(&mut self, action: Action, delta: f64) -> Outcome {
        let Stage { level, outline, mask, scene } = self.stage;
        level.act(&mut self.player.body, *outline, action, delta, *mask, scene)
    }
}

impl Actor for OnStage<'_, '_> {
    #[inline]
    fn lend<T>(
        &mut self,
        action: impl FnOnce(&mut Motor, &Settings, &mut State) -> T,
    ) -> Option<T> {
        let Player { body, motor } = self.player;
        Some(action(motor, &body.settings, &mut body.state))
    }

    fn look(&mut self, look: Look) {
        let Stage { level, outline, mask, scene } = self.stage;
        _ = level.look(&self.player.body, *outline, *mask, scene, look);
    }

    fn drop_through(&mut self) {
        self.act(Action::Drop, 0.0);
    }

    fn step(&mut self, delta: f64) {
        self.outcome = self.act(Action::Step, delta);
    }
}
