//! Every raw call into Godot, every difference between its versions, and all unsafe code.
//!
//! godot-rust takes two locks to check an object before each call, which costs several times more
//! than a getter does. So the calls that every move makes go through a [`Handle`] instead. These,
//! `hot_methods`, `enums` and `help` use godot-rust's hidden API: look at them when upgrading it.

#![deny(clippy::undocumented_unsafe_blocks)]

mod arrays;
mod by_hand;
mod call;
pub mod clock;
pub mod convert;
mod enums;
mod handle;
#[cfg(feature = "editor")]
mod help;
mod hot_methods;
mod methods;
mod physics;
mod prefetch;
mod query;
mod script_errors;
mod settings;
mod shape_check;
pub mod tree;

pub use arrays::{Reply, is_same};
pub use enums::register_enum;
pub use handle::{Caster, Handle, Singleton};
pub use hot_methods::register_hot_method;
pub(crate) use hot_methods::register_with_methods;
#[cfg(feature = "testing")]
pub use methods::check_calls;
pub use physics::{MotionTest, Physics};
pub use prefetch::Prefetch;
#[cfg(feature = "testing")]
pub use query::cap_hits;
pub use query::{BoxQuery, OVERFLOW, SpaceState};
pub use script_errors::ScriptErrors;
pub use settings::project_setting;
