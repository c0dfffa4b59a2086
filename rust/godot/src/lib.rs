//! Surefoot's nodes, and the reading of Godot's level into the core.

mod body;
mod clock;
mod collision;
mod convert;
mod editor;
mod fast;
mod help;
mod level;
mod motor;
mod mover;
mod one_way_platform;
mod overlay;
mod pool;
mod report;
mod snapshot;
mod three_d;
mod trail;

use godot::prelude::*;

struct Surefoot;

#[gdextension]
unsafe impl ExtensionLibrary for Surefoot {
    fn on_stage_init(stage: InitStage) {
        if stage == InitStage::Scene {
            body::register_hot_methods();
            body::register_enums();
        }
    }

    fn on_stage_deinit(stage: InitStage) {
        if stage == InitStage::Scene {
            body::release_engine_objects();
        }
    }
}
