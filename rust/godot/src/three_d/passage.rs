//! The settings of a platform that bodies and the editor's preview read.

use std::cell::Cell;

use godot::builtin::Vector3;

/// The ways through a platform.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Passage {
    Solid,
    Up,
    #[default]
    UpAndDown,
}

/// What the bodies nearby read of a platform at every move, without borrowing the node.
#[derive(Default)]
pub struct SharedSettings {
    pub passage: Cell<Passage>,
    /// The size of the box, while no child replaces it.
    pub box_size: Cell<Option<Vector3>>,
}
