//! The built-in abilities and zones, played through the core alone.

mod climb;
mod crouch;
#[allow(dead_code)]
#[path = "../support/digest.rs"]
mod digest;
mod flow;
#[path = "../support/forgery.rs"]
mod forgery;
mod game;
mod ledge;
mod moves;
mod random;
mod swim;
