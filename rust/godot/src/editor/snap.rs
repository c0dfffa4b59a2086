//! The 2D editor's grid snap. Godot has no call for it, so this reads what the editor shows.

use godot::classes::{Button, EditorInterface};
use godot::prelude::*;

/// Godot's own step, until Configure Snap has been used in the project.
const DEFAULT_STEP: Vector2 = Vector2::splat(8.0);

#[derive(Clone, Copy)]
pub struct Grid {
    offset: Vector2,
    step: Vector2,
}

impl Grid {
    /// The editor's grid while grid snap is on, and otherwise whole pixels.
    pub fn current() -> Self {
        let editor = EditorInterface::singleton();
        let Some(settings) = editor.get_editor_settings().filter(|_| is_on(&editor) == Some(true))
        else {
            return Self { offset: Vector2::ZERO, step: Vector2::ONE };
        };
        let stored = |key: &str, default: Vector2| {
            let value = settings.get_project_metadata_ex("2d_editor", key);
            value.default(&default.to_variant()).done().try_to().unwrap_or(default)
        };
        Self {
            offset: stored("grid_offset", Vector2::ZERO),
            step: stored("grid_step", DEFAULT_STEP),
        }
    }

    pub fn snap(&self, point: Vector2) -> Vector2 {
        (point - self.offset).snapped(self.step) + self.offset
    }
}

/// The toolbar's button is known by its icon, which is the same in every language.
fn is_on(editor: &EditorInterface) -> Option<bool> {
    let icon = editor.get_editor_theme()?.get_icon("SnapGrid", "EditorIcons");
    // From Godot 4.8 on, the 2D editor is a dock and no child of `get_editor_main_screen()`.
    let viewport = editor.get_editor_viewport_2d()?;
    let screen = std::iter::successors(viewport.get_parent(), |node| node.get_parent())
        .find(|node| node.is_class("CanvasItemEditor"))?;
    let buttons = screen.find_children_ex("*").type_("Button").owned(false).done();
    let mut buttons = buttons.iter_shared().filter_map(|node| node.try_cast::<Button>().ok());
    Some(buttons.find(|button| button.get_button_icon() == icon)?.is_pressed())
}
