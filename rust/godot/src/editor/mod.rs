//! What Surefoot adds to the editor: jump arcs, handles for platforms, zones and waypoints, the
//! scaling of a profile, and the commands in `switch`.

mod arcs;
mod drag;
mod handles;
mod scale;
mod snap;
mod switch;
mod view;

use godot::classes::object::ConnectFlags;
use godot::classes::{
    Control, EditorPlugin, IEditorPlugin, InputEvent, InputEventKey, InputEventMouseButton,
    InputEventMouseMotion, ProjectSettings,
};
use godot::global::{Key, MouseButton};
use godot::prelude::*;

use arcs::JumpArcs;
use drag::Drag;
use handles::Target;
use scale::SurefootProfileInspector;
use view::View;

/// Godot adds this by itself, so there is no plugin to enable.
#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorPlugin)]
struct SurefootEditorPlugin {
    arcs: JumpArcs,
    edited: Option<InstanceId>,
    drag: Option<Drag>,
    /// The handles that were last drawn, which the inspector or an undo may have moved since.
    drawn: Vec<handles::Handle>,
    inspector: Option<Gd<SurefootProfileInspector>>,
    base: Base<EditorPlugin>,
}

#[godot_api]
impl IEditorPlugin for SurefootEditorPlugin {
    fn enter_tree(&mut self) {
        let inspector = SurefootProfileInspector::with(self.base_mut().get_undo_redo());
        self.inspector = Some(inspector.clone());
        let mut plugin = self.base_mut();
        plugin.add_inspector_plugin(&inspector);
        plugin.set_force_draw_over_forwarding_enabled();
        // A level gives no notice of an edit, but every edit goes through the undo history.
        let retrace = plugin.callable("retrace_arcs");
        if let Some(mut history) = plugin.get_undo_redo() {
            history.connect_flags("history_changed", &retrace, ConnectFlags::DEFERRED);
            history.connect_flags("version_changed", &retrace, ConnectFlags::DEFERRED);
        }
        ProjectSettings::singleton().connect_flags(
            "settings_changed",
            &retrace,
            ConnectFlags::DEFERRED,
        );
    }

    fn exit_tree(&mut self) {
        if let Some(inspector) = self.inspector.take() {
            self.base_mut().remove_inspector_plugin(&inspector);
        }
    }

    fn get_plugin_name(&self) -> GString {
        "Surefoot".into()
    }

    fn handles(&self, object: Gd<Object>) -> bool {
        Target::of(object).is_some()
    }

    fn edit(&mut self, object: Option<Gd<Object>>) {
        self.cancel_drag();
        self.edited = object.map(|object| object.instance_id());
    }

    fn process(&mut self, _delta: f64) {
        let handles =
            self.target().map(|target| target.handles(View::current())).unwrap_or_default();
        if self.arcs.refresh() || handles != self.drawn {
            self.drawn = handles;
            self.base().update_overlays();
        }
    }

    fn forward_canvas_force_draw_over_viewport(&mut self, canvas: Option<Gd<Control>>) {
        if let Some(mut canvas) = canvas {
            self.arcs.draw(&mut canvas, View::current());
            handles::draw(&self.drawn, &mut canvas, View::current());
        }
    }

    fn forward_canvas_gui_input(&mut self, event: Option<Gd<InputEvent>>) -> bool {
        let (Some(event), Some(target)) = (event, self.target()) else { return false };
        match_class! { event,
            button @ InputEventMouseButton => self.click(target, &button),
            motion @ InputEventMouseMotion => {
                let to = View::current().to_screen.affine_inverse() * motion.get_position();
                self.drag.as_mut().map(|drag| drag.move_to(to)).is_some()
            },
            key @ InputEventKey => key.get_keycode() == Key::ESCAPE && self.cancel_drag(),
            _ => false,
        }
    }
}

#[godot_api]
impl SurefootEditorPlugin {
    #[func]
    fn retrace_arcs(&mut self) {
        self.arcs.invalidate();
    }

    // A headless editor draws nothing, so this is how tests see the arcs.
    #[func]
    fn get_arc_labels(&self) -> PackedStringArray {
        self.arcs.labels().iter().map(|(_, text)| GString::from(text)).collect()
    }

    fn target(&self) -> Option<Target> {
        Target::of(Gd::try_from_instance_id(self.edited?).ok()?)
    }

    fn click(&mut self, target: Target, button: &InputEventMouseButton) -> bool {
        let handle =
            handles::pick(&target.handles(View::current()), button.get_position(), View::current());
        let finished = match (button.get_button_index(), button.is_pressed()) {
            (MouseButton::LEFT, true) if self.drag.is_none() => {
                self.drag = handle.map(|handle| Drag::begin(target, handle));
                return self.drag.is_some();
            }
            (MouseButton::LEFT, false) => self.drag.take(),
            (MouseButton::RIGHT, true) if self.drag.is_some() => return self.cancel_drag(),
            (MouseButton::RIGHT, true) => handle.and_then(|handle| Drag::remove(target, handle)),
            _ => None,
        };
        let editor = self.base_mut();
        let history = editor.get_undo_redo();
        finished.zip(history).map(|(drag, history)| drag.commit(history)).is_some()
    }

    fn cancel_drag(&mut self) -> bool {
        self.drag.take().map(Drag::cancel).is_some()
    }
}
