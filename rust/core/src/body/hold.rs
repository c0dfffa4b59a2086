//! What a body holds on to. That carries it as a floor would.

use glam::DVec2;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Grip {
    /// The wall that the body touches.
    Wall,
    /// The solid that has this point on its outline. The point moves with it.
    Ledge { corner: DVec2 },
    /// The ladder that the body overlaps. No ladder's top holds it.
    Ladder { passes_one_ways: bool },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Hold {
    pub grip: Grip,
    /// The motor sets this before every step. A step without it carries the body once more and lets
    /// go, so a body whose motor has stopped holds on to nothing.
    pub is_renewed: bool,
}
