//! Warns of set-up mistakes, and checks twice a second for calls to the engine's own move.
//!
//! A notification handler would be simpler, but would cost every body two borrows in every tick.

use std::rc::Rc;

use godot::classes::character_body_3d::MotionMode;
use godot::classes::{CharacterBody3D, Engine};
use godot::prelude::*;

use super::driver::Driver;
use crate::engine::tree::any_thread_callable;

const INTERVAL: f64 = 0.5;

/// Gets a body's driver from its node.
type FindDriver = fn(Gd<CharacterBody3D>) -> Rc<Driver>;

pub fn start(mut body: Gd<CharacterBody3D>, find: FindDriver) {
    if !Engine::singleton().is_editor_hint() {
        let on_enter = callback(body.instance_id(), find, start_timer);
        body.connect("tree_entered", &on_enter);
    }
}

pub fn setup_warnings(body: &CharacterBody3D) -> PackedStringArray {
    let mut warnings = PackedStringArray::new();
    let script_base = body.get_script().map(|script| script.get_instance_base_type());
    if script_base.is_some_and(|base| base == "CharacterBody3D") {
        warnings.push(
            "The script says `extends CharacterBody3D`, and to the engine's move_and_slide() \
             one-way platforms are solid. Change that line to `extends PlatformerBody3D`, and \
             move with move_and_resolve(delta).",
        );
    }
    if body.get_motion_mode() == MotionMode::FLOATING {
        warnings.push(
            "A floating body has no floor, so it can neither jump through consume_jump() nor \
             drop. Set Motion Mode to Grounded for those.",
        );
    }
    warnings
}

/// A callable that may be made on a loader thread, and may outlive the body.
fn callback(
    id: InstanceId,
    find: FindDriver,
    action: fn(Gd<CharacterBody3D>, FindDriver),
) -> Callable {
    any_thread_callable("watch", move || {
        if let Ok(body) = Gd::try_from_instance_id(id) {
            action(body, find);
        }
    })
}

fn start_timer(body: Gd<CharacterBody3D>, find: FindDriver) {
    if !find(body.clone()).is_watched.replace(true)
        && let Some(mut timer) = body.get_tree().create_timer(INTERVAL)
    {
        timer.connect("timeout", &callback(body.instance_id(), find, check));
    }
}

fn check(body: Gd<CharacterBody3D>, find: FindDriver) {
    let driver = find(body.clone());
    driver.is_watched.set(false);
    if body.is_inside_tree() {
        driver.check_for_engine_move(&body);
        start_timer(body, find);
    }
}
