//! CharacterBody2D's own state, which a variable of that type still sees.

use godot::classes::CharacterBody2D;
use godot::classes::character_body_2d::PlatformOnLeave;
use godot::prelude::*;

use super::record::Record;
use super::registry;
use crate::fast::{Handle, Live};

/// The server sees a moving platform a tick late, so the engine must look farther for the floor.
const SNAP_REACH: f32 = 128.0;

/// After this many failures in a row the engine is taken to have no floor there at all.
const MOST_TRIES: u8 = 4;

#[derive(Default)]
pub struct EngineState {
    on_floor: bool,
    failures: u8,
}

impl EngineState {
    /// Whether the engine's floor flag should be changed now.
    #[inline]
    pub fn is_due(&mut self, on_floor: bool) -> bool {
        if self.on_floor == on_floor {
            self.failures = 0;
        }
        self.on_floor != on_floor && self.failures < MOST_TRIES
    }
}

/// The engine's floor flag has no setter. Its own snap sets it, and a move with nothing to hit
/// clears it. Their other effects are undone.
pub fn show_floor(handle: Handle<CharacterBody2D>, on_floor: bool) -> Option<()> {
    let node = handle.live().filter(|node| node.is_inside_tree() && node.can_process())?;
    registry::try_with(|registry| registry.record(handle.id()).map(watch_for_engine_moves));
    let (position, rotation, scale, skew) =
        (node.get_position(), node.get_rotation(), node.get_scale(), node.get_skew());
    // With this off, no script can run and free the node.
    let notifies = node.is_local_transform_notification_enabled();
    node.set_notify_local_transform(false);
    if on_floor {
        snap(node)
    } else {
        move_through_nothing(node)
    }
    // The engine writes a whole transform, which turns a mirrored scale into a rotation.
    if (rotation, scale, skew) != (0.0, Vector2::ONE, 0.0) {
        let mut node = handle.to_gd()?;
        node.set_rotation(rotation);
        node.set_scale(scale);
        node.set_skew(skew);
    }
    node.set_position(position);
    node.set_notify_local_transform(notifies);

    let shown = node.is_on_floor();
    registry::try_with(|registry| {
        let state = &mut registry.record(handle.id())?.engine_state;
        state.on_floor = shown;
        state.failures += u8::from(shown != on_floor);
        Some(())
    })?
}

fn snap(node: Live<CharacterBody2D>) {
    let length = node.get_floor_snap_length();
    // From just clear of the floor, the engine spends no time on pushing the body out of it.
    let clearance = 2.0 * node.get_safe_margin();
    node.global_translate(node.get_up_direction() * clearance);
    for reach in [2.0 * clearance, SNAP_REACH] {
        if !node.is_on_floor() {
            node.set_floor_snap_length(reach);
            node.apply_floor_snap();
        }
    }
    node.set_floor_snap_length(length);
}

fn move_through_nothing(node: Live<CharacterBody2D>) {
    let (velocity, mask) = (node.get_velocity(), node.get_collision_mask());
    let (layers, on_leave) = (node.get_platform_floor_layers(), node.get_platform_on_leave());
    node.set_velocity(Vector2::ZERO);
    node.set_collision_mask(0);
    node.set_platform_floor_layers(0);
    node.set_platform_on_leave(PlatformOnLeave::DO_NOTHING.ord());
    registry::try_with(|registry| registry.server.finish_commands());
    node.move_and_slide();
    node.set_platform_on_leave(on_leave);
    node.set_platform_floor_layers(layers);
    node.set_collision_mask(mask);
    node.set_velocity(velocity);
}

/// Surefoot never leaves the engine with a motion or a collision, so one means that a script did.
fn was_moved_by_engine(node: Live<CharacterBody2D>) -> bool {
    node.get_last_motion() != Vector2::ZERO || node.get_slide_collision_count() > 0
}

pub fn watch_for_engine_moves(record: &mut Record) {
    let node = &record.node;
    if !Live::of(node).is_some_and(was_moved_by_engine) {
        return;
    }
    record.engine_state.on_floor = node.is_on_floor();
    let fix = if super::warnings::script_extends_base(node) {
        "Change its script's `extends CharacterBody2D` to `extends PlatformerBody2D`."
    } else {
        "A variable that holds it has the type CharacterBody2D. Change that to PlatformerBody2D."
    };
    let message =
        format_args!("it was moved by the engine's move_and_slide(), not Surefoot's. {fix}");
    record.reported.warning(node, "engine move", message);
}
