//! Looks twice a second for mistakes that no call of ours would meet.
//!
//! A notification handler would be simpler, but would cost every body two borrows in every tick.

use godot::classes::character_body_3d::MotionMode;
use godot::classes::{CharacterBody3D, Engine};
use godot::prelude::*;

use super::body::PlatformerBody3D;

const INTERVAL: f64 = 0.5;

#[derive(Default)]
pub struct Watch {
    is_waiting: bool,
}

pub fn start(mut body: Gd<CharacterBody3D>) {
    if !Engine::singleton().is_editor_hint() {
        let wait = callback(body.instance_id(), wait);
        body.connect("tree_entered", &wait);
    }
}

pub fn setup_warnings(body: &CharacterBody3D) -> PackedStringArray {
    let mut warnings = PackedStringArray::new();
    let script_base = body.get_script().map(|script| script.get_instance_base_type());
    if script_base.is_some_and(|base| base == "CharacterBody3D") {
        warnings.push(
            "The script says `extends CharacterBody3D`, so it runs the engine's move_and_slide(), \
             to which one-way platforms are solid. Change that line to `extends PlatformerBody3D`.",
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
fn callback(id: InstanceId, action: fn(Gd<PlatformerBody3D>)) -> Callable {
    Callable::from_sync_fn("watch", move |_| {
        Gd::try_from_instance_id(id).into_iter().for_each(action);
    })
}

fn wait(mut body: Gd<PlatformerBody3D>) {
    if !std::mem::replace(&mut body.bind_mut().watch.is_waiting, true)
        && let Some(mut timer) = body.get_tree().create_timer(INTERVAL)
    {
        timer.connect("timeout", &callback(body.instance_id(), look));
    }
}

fn look(mut body: Gd<PlatformerBody3D>) {
    let driver = {
        let mut node = body.bind_mut();
        node.watch.is_waiting = false;
        node.driver.clone()
    };
    if !body.is_inside_tree() {
        return;
    }
    if driver.was_bypassed(&body) {
        driver.reported.borrow_mut().warning(
            &body,
            "mover",
            "it was moved by the engine's move_and_slide(), to which one-way platforms are solid. \
             Write `extends PlatformerBody3D` in its script, and type variables that hold it as \
             PlatformerBody3D, not CharacterBody3D.",
        );
    }
    wait(body);
}
