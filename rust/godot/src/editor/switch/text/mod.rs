//! Reads a project's scripts and scenes as text, and works out what to change and what to list.
//!
//! Nothing here calls the engine. A switch replaces class names and leaves every other byte alone.

mod findings;
mod plan;
mod project;
mod scene;
mod script;
#[cfg(test)]
mod tests;
mod tokens;

pub use findings::{Finding, findings};
pub use plan::{Direction, Rewrite, Target, plan, rewrite};
pub use project::{Host, Project};

/// An engine body, and the Surefoot body that takes its place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Kind {
    pub engine: &'static str,
    pub surefoot: &'static str,
}

const BODY_2D: Kind = Kind { engine: "CharacterBody2D", surefoot: "PlatformerBody2D" };
const BODY_3D: Kind = Kind { engine: "CharacterBody3D", surefoot: "PlatformerBody3D" };
pub const KINDS: [Kind; 2] = [BODY_2D, BODY_3D];

impl Kind {
    pub fn of(class: &str) -> Option<Self> {
        KINDS.into_iter().find(|kind| class == kind.engine || class == kind.surefoot)
    }
}
