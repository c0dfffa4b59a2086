//! The 2D classes that users see: their exports, and calls into the layers below.

pub mod body;
mod collision;
mod crowd;
pub mod motor;
pub mod mover;
mod nav;
pub mod one_way_platform;
mod overlay;
mod own_box;
pub mod palette;
mod snapshot;
mod ticker;
pub mod zone;
