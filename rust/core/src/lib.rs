//! Exact, deterministic platformer movement, with no engine attached.
//!
//! A [`Level`] holds shapes, and any number of threads may step a [`Body`] through it. A
//! [`World`](world::World) adds bodies that stand on and push each other. A program that keeps its
//! own level fills a [`Scene`] instead.
//! Units are pixels and seconds, and y points down unless [`Settings::up`] says otherwise.

#![forbid(unsafe_code)]

mod body;
pub mod crowd;
mod error;
mod geometry;
pub mod level;
pub mod limits;
pub mod motor;
pub mod mover;
pub mod nav;
pub mod query;
pub mod snapshot;
mod solver;
pub mod tolerance;
pub mod world;

pub use body::{
    Assists, Body, Contact, Events, FloorAngle, JumpWindows, Mode, OnLeave, Outcome, Settings,
    State, Tick, one_way,
};
pub use error::Error;
pub use geometry::pixels::round_platform;
pub use geometry::{Aabb, Convex, Direction, Hull, Outline, Tilt};
pub use glam::{DAffine2, DVec2, Vec2};
pub use level::{ColliderId, Kind, Level, OneWay, Surface, Zone, ZoneKind};
pub use solver::{Action, Look, Scene};
