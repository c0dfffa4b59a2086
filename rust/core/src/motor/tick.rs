//! One tick of a character with a motor. Games and jump arcs both run this.

use super::profile::Profile;
use super::state::Motor;
use super::{Input, Moves};
use crate::body::{Settings, State};

/// A motor with the body that it drives, wherever those are kept.
///
/// A game's own code may run within a drop or a step, and change or remove either. So they are
/// lent anew for each part of the tick.
pub trait Actor {
    /// `None` if the motor or the body has gone.
    fn lend<T>(&mut self, action: impl FnOnce(&mut Motor, &Settings, &mut State) -> T)
    -> Option<T>;

    fn drop_through(&mut self);

    fn step(&mut self, delta: f64);
}

/// What happened in a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Report {
    pub moves: Moves,
    /// The downward speed of a landing.
    pub landed: Option<f64>,
}

/// Takes the presses, sets the velocity, moves, and takes in what was met. `None` if the actor went
/// away meanwhile. A bad profile, input or time step changes nothing, and gives a [`Moves::error`].
pub fn tick(
    actor: &mut impl Actor,
    profile: &Profile,
    input: &Input,
    delta: f64,
) -> Option<Report> {
    if let Err(error) = super::check(profile, input, delta) {
        return Some(Report { moves: error.into(), landed: None });
    }
    if actor.lend(|motor, _, body| motor.press(input, body))? {
        actor.drop_through();
    }
    let moves =
        actor.lend(|motor, settings, body| motor.steer(profile, input, settings, body, delta))?;
    actor.step(delta);
    let landed =
        actor.lend(|motor, settings, body| motor.settle(profile, input, settings, body))?;
    Some(Report { moves, landed })
}
