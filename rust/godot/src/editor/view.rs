//! How the 2D editor shows the scene.

use godot::classes::EditorInterface;
use godot::prelude::*;

#[derive(Clone, Copy)]
pub(super) struct View {
    pub to_screen: Transform2D,
    /// The size of the editor's interface, for screens with dense pixels.
    pub scale: f32,
}

impl View {
    pub fn current() -> Self {
        let editor = EditorInterface::singleton();
        let viewport = editor.get_editor_viewport_2d();
        Self {
            to_screen: viewport.map_or(Transform2D::IDENTITY, |v| v.get_global_canvas_transform()),
            scale: editor.get_editor_scale(),
        }
    }
}
