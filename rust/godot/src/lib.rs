//! Surefoot's nodes, and the reading of Godot's level into the core.
//!
//! Each module imports only from those before it: `engine`, `report`, `mirror`, `runtime`, `three_d`,
//! `nodes`, `editor`, `testing`.

// Parts of the lower layers serve only the editor.
#![cfg_attr(not(feature = "editor"), allow(dead_code, unused_imports))]

#[cfg(feature = "editor")]
mod editor;
mod engine;
mod mirror;
mod nodes;
mod report;
mod runtime;
#[cfg(feature = "testing")]
mod testing;
mod three_d;

use godot::prelude::*;

struct Surefoot;

#[gdextension]
unsafe impl ExtensionLibrary for Surefoot {
    fn on_stage_init(stage: InitStage) {
        if stage == InitStage::Scene {
            nodes::body::register_enums();
        }
    }

    fn on_stage_deinit(stage: InitStage) {
        if stage == InitStage::Scene {
            runtime::release();
        }
    }
}
