//! The row above a profile's settings that scales it.

use godot::classes::control::SizeFlags;
use godot::classes::{
    Button, EditorInspectorPlugin, EditorUndoRedoManager, HBoxContainer, IEditorInspectorPlugin,
    SpinBox,
};
use godot::prelude::*;

use crate::nodes::motor::PlatformerProfile;

const TOOLTIP: &str = "Multiplies every length and speed, and leaves the times alone.\n\
    That gives the same feel for art of another size.";

#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorInspectorPlugin)]
pub struct SurefootProfileInspector {
    history: Option<Gd<EditorUndoRedoManager>>,
    base: Base<EditorInspectorPlugin>,
}

#[godot_api]
impl IEditorInspectorPlugin for SurefootProfileInspector {
    fn can_handle(&self, object: Option<Gd<Object>>) -> bool {
        object.is_some_and(|object| object.try_cast::<PlatformerProfile>().is_ok())
    }

    fn parse_begin(&mut self, object: Option<Gd<Object>>) {
        let mut factor = SpinBox::new_alloc();
        factor.set_step(0.001);
        factor.set_custom_arrow_step(0.25);
        factor.set_min(0.01);
        factor.set_max(100.0);
        factor.set_value(2.0);
        factor.set_prefix("×");
        factor.set_h_size_flags(SizeFlags::EXPAND_FILL);

        let mut button = Button::new_alloc();
        button.set_text("Scale");
        button.set_tooltip_text(TOOLTIP);
        button.set_h_size_flags(SizeFlags::EXPAND_FILL);
        button.connect("pressed", &self.base().callable("scale").bind(vslice![object, factor]));

        let mut row = HBoxContainer::new_alloc();
        row.add_child(&factor);
        row.add_child(&button);
        self.base_mut().add_custom_control(&row);
    }
}

#[godot_api]
impl SurefootProfileInspector {
    pub fn with(history: Option<Gd<EditorUndoRedoManager>>) -> Gd<Self> {
        Gd::from_init_fn(|base| Self { history, base })
    }

    /// Undoing puts the old values back, since a division would not give them exactly.
    #[func(gd_self)]
    fn scale(this: Gd<Self>, profile: Gd<PlatformerProfile>, mut factor: Gd<SpinBox>) {
        let Some(mut history) = this.bind().history.clone() else { return };
        factor.apply();
        let mut scaled = profile.duplicate_resource();
        scaled.bind_mut().scale_by(factor.get_value());
        let changed: Vec<StringName> = (profile.get_property_list().iter_shared())
            .filter_map(|property| property.get_or_nil("name").try_to_relaxed().ok())
            .filter(|name| profile.get(name).get_type() == VariantType::FLOAT)
            .filter(|name| profile.get(name) != scaled.get(name))
            .collect();
        if changed.is_empty() {
            return;
        }
        history.create_action_ex("Scale Profile").custom_context(&profile).done();
        for name in &changed {
            history.add_do_property(&profile, name, &scaled.get(name));
            history.add_undo_property(&profile, name, &profile.get(name));
        }
        history.commit_action();
    }
}
