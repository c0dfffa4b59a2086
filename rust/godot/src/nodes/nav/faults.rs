//! Why no route can be found, in words for the user.

use godot::prelude::*;
use surefoot_core::{Error, limits};

use crate::nodes::body::PlatformerBody2D;
use crate::nodes::motor::PlatformerMotor2D;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    NoBody,
    NoMotor,
    Floating,
    Outside,
    /// The engine takes no queries now, or a search is already under way.
    Busy,
    /// The body has said why it cannot move.
    Unreadable,
    Core(Error),
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::Core(error)
    }
}

impl Fault {
    pub fn topic(self) -> &'static str {
        match self {
            Self::NoBody | Self::NoMotor | Self::Floating => "setup",
            Self::Outside => "tree",
            Self::Busy => "busy",
            Self::Core(Error::LevelTooLarge) => "size",
            Self::Core(Error::Position(_)) => "point",
            Self::Unreadable | Self::Core(_) => "search",
        }
    }

    pub fn message(self) -> String {
        match self {
            Self::NoBody => {
                "It finds routes only for a PlatformerBody2D with a PlatformerMotor2D. \
                Make it a child of such a body."
                    .into()
            }
            Self::NoMotor => {
                "The body has no motor to find routes for. Add a PlatformerMotor2D to it.".into()
            }
            Self::Floating => {
                "The body's motion_mode is Floating, so it has no floors. Set it to Grounded."
                    .into()
            }
            Self::Outside => {
                "It cannot search outside the scene tree. Add the body to the tree first.".into()
            }
            Self::Busy => {
                "The level cannot be read now. Ask from _physics_process, on the main thread."
                    .into()
            }
            Self::Unreadable => {
                "The body cannot move, so it has no routes. Check its position and scale.".into()
            }
            Self::Core(Error::LevelTooLarge) => format!(
                "The search was given up, since the limit is {} floors or {} squares of 512 px. \
                Split the level, or ask about a nearer point.",
                limits::NAV_FLOORS,
                limits::NAV_CHUNKS
            ),
            Self::Core(error) => format!("The search was given up: {error}."),
        }
    }
}

/// The parent of an agent or a reach, with its motor.
pub fn character_of(node: &Node) -> Result<(Gd<PlatformerBody2D>, Gd<PlatformerMotor2D>), Fault> {
    let body = node.get_parent().and_then(|parent| parent.try_cast::<PlatformerBody2D>().ok());
    let body = body.ok_or(Fault::NoBody)?;
    let motor = PlatformerMotor2D::of(body.upcast_ref()).ok_or(Fault::NoMotor)?;
    if body.bind().is_floating() { Err(Fault::Floating) } else { Ok((body, motor)) }
}
