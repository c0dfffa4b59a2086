//! One-way platforms, drop-through and jump windows in 3D.
//!
//! The engine does all sliding. [`mover::Mover::slide`] asks the core which one-way shapes hold,
//! hides the others from the physics server for one move, and then lands the body on any top
//! that the engine could not have stopped it on.

mod body;
mod carry;
mod clock;
mod driver;
mod drop;
mod floor;
mod footing;
mod hidden_shapes;
mod hull;
mod landing;
mod mover;
mod nearby;
mod part;
mod passage;
mod platform;
mod preview;
mod probe;
mod shape;
mod slide;
mod step;
mod time_step;
mod tolerance;
mod top;
mod watch;
