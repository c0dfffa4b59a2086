//! Hands the registered help to `cargo xtask reference`. Godot's own dumps leave it out.

use godot::prelude::*;

#[derive(GodotClass)]
#[class(no_init, internal, base = Object)]
struct SurefootHelp;

#[godot_api]
impl SurefootHelp {
    /// One XML document for each class, exactly as the editor gets it.
    #[func]
    fn get_documents() -> PackedStringArray {
        godot::docs::__gather_xml_docs().map(|xml| GString::from(&xml)).collect()
    }
}
