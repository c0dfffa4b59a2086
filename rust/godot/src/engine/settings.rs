//! Project settings.

use godot::classes::ProjectSettings;
use godot::prelude::*;

/// With the overrides for this platform's features, such as `.pc`, as the engine itself reads it.
pub fn project_setting(name: &str) -> Variant {
    ProjectSettings::singleton().get_setting_with_override(name)
}
