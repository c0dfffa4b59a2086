//! Agents and reach, with a real body and motor in a level of their own.

mod areas;
mod bad_input;
mod changes;
#[allow(dead_code)]
#[path = "../support/digest.rs"]
mod digest;
mod edits;
#[path = "../support/forgery.rs"]
mod forgery;
mod game;
mod levels;
mod moves;
mod platforms;
mod random;
mod reach;
mod rollback;
mod zones;
