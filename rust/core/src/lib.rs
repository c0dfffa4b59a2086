//! Exact, deterministic platformer movement, with no engine attached.
//!
//! A [`Body`] moves through a [`Scene`]: the shapes near it, with the poses they have and had.
//! An engine fills the scene from its own level. Without one, [`Level`] does that.
//! Units are pixels and seconds, and y points down unless [`Settings::up`] says otherwise.

mod body;
mod geometry;
mod jump;
mod level;
pub mod limits;
pub mod motor;
pub mod mover;
pub mod one_way;
mod outcome;
mod scene;
mod settings;
pub mod snapshot;
mod solver;
mod state;
pub mod tolerance;

pub use body::{Body, Tick};
pub use geometry::{Aabb, Convex, Direction, Hull};
pub use glam::{DAffine2, DVec2};
pub use jump::JumpWindows;
pub use level::{Level, ShapeId};
pub use outcome::{Contact, Events, Outcome};
pub use scene::{Kind, OneWay, Scene, Surface};
pub use settings::{Assists, FloorAngle, Mode, OnLeave, Settings};
pub use state::State;
