//! One tick of a character with a motor. Games and jump arcs both run this.

use super::profile::Profile;
use super::state::Motor;
use super::{Input, Moves};
use crate::body::{Settings, State};
use crate::solver::Look;

/// A motor with the body that it drives, wherever those are kept.
///
/// A game's own code may run within a drop or a step, and change or remove either. So they are
/// lent anew for each part of the tick.
pub trait Actor {
    /// `None` if the motor or the body has gone.
    fn lend<T>(&mut self, action: impl FnOnce(&mut Motor, &Settings, &mut State) -> T)
    -> Option<T>;

    /// Passes a question on to [`Level::look`](crate::Level::look) or
    /// [`World::look`](crate::world::World::look). No code of the game's may run meanwhile.
    fn look(&mut self, look: Look);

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
    let asked = (profile, input, delta);
    // Most ticks neither drop nor look, and are steered in place.
    let steered = actor.lend(|motor, settings, body| match motor.press(input, body) {
        false if !profile.looks() && body.crouch().is_none() => {
            Ok(motor.steer_in(asked, settings, body, &mut |_| ()))
        }
        drops => Err(drops),
    })?;
    let moves = match steered {
        Ok(moves) => moves,
        Err(drops) => {
            if drops {
                actor.drop_through();
            }
            let (mut motor, settings, mut body) =
                actor.lend(|motor, settings, body| (*motor, *settings, *body))?;
            let moves = motor.steer_in(asked, &settings, &mut body, &mut |look| actor.look(look));
            actor.lend(|own, _, state| {
                (*own, state.velocity) = (motor, body.velocity);
                state.take_requests(&body);
            })?;
            moves
        }
    };
    actor.step(delta);
    let landed =
        actor.lend(|motor, settings, body| motor.settle_in(profile, input, settings, body))?;
    Some(Report { moves, landed })
}
