//! The built-in abilities and zones, played through the core alone.

mod climb;
mod crouch;
mod flow;
mod game;
mod ledge;
mod moves;
mod random;
mod swim;
