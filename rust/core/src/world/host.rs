//! What a world needs from an engine that keeps the real level.

use glam::DVec2;

use super::character::Character;
use crate::body::{Contact, Outcome};
use crate::error::Error;
use crate::geometry::Aabb;
use crate::level::{ColliderId, Level};
use crate::solver::Action;

/// A part of the level that is about to be queried.
#[derive(Clone, Copy, Debug)]
pub struct GatherRequest {
    pub region: Aabb,
    /// From how far outside the region a platform could reach it in one step.
    pub margin: f64,
    pub mask: u32,
    /// The character that asks, if any.
    pub asker: Option<ColliderId>,
}

/// How a character wants a rigid body to move in the engine's next step.
#[derive(Clone, Copy, Debug)]
pub struct RigidShove {
    pub contact: Contact,
    /// A unit direction, and the speed along it.
    pub ahead: DVec2,
    pub speed: f64,
}

/// A program that keeps its level in the world alone has nothing to do here, and passes `&mut ()`.
#[allow(unused_variables)]
pub trait Host {
    /// Takes in what the game has done to a character and its collider since the last call.
    fn read(
        &mut self,
        level: &mut Level,
        id: ColliderId,
        character: &mut Character,
    ) -> Result<(), Error> {
        Ok(())
    }

    /// Brings a part of the level up to date, and lists what the asker passes through there.
    fn sync(
        &mut self,
        level: &mut Level,
        request: &GatherRequest,
        exceptions: &mut Vec<ColliderId>,
    ) -> Result<(), Error> {
        Ok(())
    }

    /// A paused character is neither carried nor pushed.
    fn is_paused(&self, id: ColliderId) -> bool {
        false
    }

    /// Whether any platform is kept on whole pixels.
    fn rounds_platforms(&self) -> bool {
        false
    }

    /// What rounding took from a platform's last motion. A rider's velocity gets it back.
    fn rounded_off(&self, platform: ColliderId, rider: ColliderId) -> DVec2 {
        DVec2::ZERO
    }

    /// A character shoves a [`Kind::Rigid`](crate::Kind::Rigid), which only the engine can move.
    fn shove_rigid(&mut self, level: &Level, shove: &RigidShove) {}

    /// A character has acted, or been carried or pushed by another, or could not move.
    fn acted(
        &mut self,
        level: &Level,
        id: ColliderId,
        character: &mut Character,
        action: Action,
        outcome: &Outcome,
    ) {
    }
}

impl Host for () {}
