//! Shapes, and the one question asked of them: where does a body's path cross this shape?

mod aabb;
mod convex;
mod direction;
mod hull;
mod span;

pub use aabb::Aabb;
pub use convex::Convex;
pub(crate) use convex::Face;
pub use direction::Direction;
pub use hull::Hull;
pub(crate) use span::{Crossing, Feature, Placed, Span};
