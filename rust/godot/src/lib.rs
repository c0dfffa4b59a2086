//! Surefoot's nodes, and the reading of Godot's level into the core.

use godot::prelude::*;

struct Surefoot;

#[gdextension]
unsafe impl ExtensionLibrary for Surefoot {}
