//! Surefoot's nodes, and the reading of Godot's level into the core.

pub mod report;

use godot::prelude::*;

struct Surefoot;

#[gdextension]
unsafe impl ExtensionLibrary for Surefoot {}
