//! Shapes, and the one question asked of them: where does a body's path cross this shape?

mod aabb;
mod convex;
mod direction;
mod frame;
mod hull;
mod outline;
mod parts;
pub(crate) mod pixels;
pub(crate) mod planes;
mod ring;
mod span;

pub use aabb::Aabb;
pub use convex::Convex;
pub(crate) use convex::Face;
pub use direction::Direction;
pub(crate) use frame::Frame;
pub use frame::Tilt;
pub use hull::Hull;
pub use outline::Outline;
pub(crate) use outline::{BodyShape, PosedPart};
pub(crate) use parts::ConvexPart;
pub(crate) use ring::close_ring;
pub(crate) use span::{Crossing, Feature, Placed, Span};
