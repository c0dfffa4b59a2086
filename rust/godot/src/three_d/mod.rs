//! One-way platforms, drop-through and jump windows in 3D.
//!
//! The engine does all sliding. [`mover::Mover::slide`] asks the core which one-way shapes hold,
//! takes the others out of the engine's sight for one move, and then lands the body on any top
//! that the engine could not have stopped it on.

mod body;
mod curtain;
mod driver;
mod drop;
mod floor;
mod hull;
mod landing;
mod mover;
mod nearby;
mod part;
mod platform;
mod preview;
mod probe;
mod shape;
mod step;
mod tolerance;
mod top;
mod watch;
