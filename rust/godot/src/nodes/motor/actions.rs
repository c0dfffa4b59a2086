//! The input actions that a project has.

use godot::classes::{Engine, ProjectSettings};
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyInfo};

pub(super) fn missing_action(property: &str, action: &StringName) -> String {
    format!(
        "{property} is \"{action}\", but there is no such input action. Add it under Project > \
         Project Settings > Input Map, or choose another."
    )
}

/// In the editor, the input map holds the editor's own actions, so the project's settings decide.
pub(super) fn project_has_action(action: &StringName) -> bool {
    ProjectSettings::singleton().has_setting(&format!("input/{action}"))
}

/// Turns an action's text field into a list of the project's actions, which can still be typed in.
pub(super) fn suggest_actions(property: &mut PropertyInfo) {
    let is_action = property.variant_type == VariantType::STRING_NAME
        && property.hint_info.hint == PropertyHint::NONE
        && property.property_name.ends_with("_action");
    if !is_action || !Engine::singleton().is_editor_hint() {
        return;
    }
    let settings = ProjectSettings::singleton().get_property_list();
    let names = settings.iter_shared().map(|setting| setting.get_or_nil("name").to_string());
    let mut actions: Vec<_> =
        names.filter_map(|name| Some(name.strip_prefix("input/")?.to_owned())).collect();
    // Of Godot's built-in actions, the ones for text fields and dialogs have longer names.
    actions
        .retain(|action| action.strip_prefix("ui_").is_none_or(|rest| !rest.contains(['_', '.'])));
    actions.sort_by_key(|action| action.starts_with("ui_"));
    property.hint_info.hint = PropertyHint::ENUM_SUGGESTION;
    property.hint_info.hint_string = GString::from(&actions.join(","));
}
