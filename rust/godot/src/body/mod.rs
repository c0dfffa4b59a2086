//! `PlatformerBody2D`.
//!
//! Scenes may be instantiated on a loader thread, which makes every borrow of a Rust node take
//! locks. So the node holds only its exports, and all that a move needs is in the main thread's
//! [`registry`]. For the same reason the node has no `on_notification`.

mod arrivals;
mod contacts;
mod crowd;
pub mod drive;
mod effects;
mod engine_state;
mod getters;
mod hot_methods;
mod inputs;
mod late;
mod moves;
mod pairing;
mod questions;
mod record;
mod registry;
pub mod rehearsal;
mod rigid_bodies;
mod rollback;
mod shape_watch;
mod solve;
mod step_hook;
mod warnings;

use godot::classes::{CharacterBody2D, Engine, ICharacterBody2D};
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};
use surefoot_core::{Assists, Settings};

pub use hot_methods::register as register_hot_methods;
pub use registry::release_engine_objects;

use crate::pool::Pool;
use crate::report::Reported;

/// The engine's settings for things that this body does not do.
const UNUSED_SETTINGS: [&str; 2] = ["safe_margin", "max_slides"];

/// A character with exact, forgiving platformer movement.
///
/// It replaces `move_and_slide()`, `apply_floor_snap()` and every state getter of
/// [CharacterBody2D] under the same names, and adds drop-through, coyote time and jump buffering.
/// Gravity and input are left to a script, or to a [PlatformerMotor2D].
///
/// A script on it must say `extends PlatformerBody2D`, and a variable through which it is moved
/// must not have the type [CharacterBody2D]. Otherwise the engine's own mover runs.
#[derive(GodotClass)]
#[class(tool, base = CharacterBody2D)]
pub struct PlatformerBody2D {
    #[export_group(name = "Jump Assists")]
    /// Seconds after walking off the floor in which `consume_jump()` still gives a jump. 0 turns it off.
    #[export(range = (0.0, 0.5, 0.005, or_greater, suffix = "s"))]
    #[var(set)]
    coyote_window: f64,

    /// Seconds for which a press from `buffer_jump()` waits for the floor. 0 turns it off.
    #[export(range = (0.0, 0.5, 0.005, or_greater, suffix = "s"))]
    #[var(set)]
    buffer_window: f64,

    #[export_group(name = "One-Way Platforms")]
    /// How many pixels below a one-way top the feet may be and still land on it. 0 turns it off.
    #[export(range = (0.0, 16.0, 0.1, or_greater, suffix = "px"))]
    #[var(set)]
    one_way_tolerance: f64,

    /// Seconds for which a surface is ignored after a drop, unless the body is through it sooner.
    #[export(range = (0.0, 1.0, 0.005, or_greater, suffix = "s"))]
    #[var(set)]
    drop_through_time: f64,

    #[export_group(name = "Corners and Steps")]
    /// A body that is not rising and clips a ledge by up to this many pixels is lifted onto it. 0 turns it off.
    #[export(range = (0.0, 16.0, 0.1, or_greater, suffix = "px"))]
    #[var(set)]
    ledge_tolerance: f64,

    /// A rising body whose head clips a corner by up to this many pixels slips past it. 0 turns it off.
    #[export(range = (0.0, 16.0, 0.1, or_greater, suffix = "px"))]
    #[var(set)]
    corner_correction: f64,

    /// The highest step, in pixels, that a body on the floor walks up. 0 turns it off.
    #[export(range = (0.0, 32.0, 0.1, or_greater, suffix = "px"))]
    #[var(set)]
    step_height: f64,

    #[export_group(name = "Carrying")]
    /// A platform that moves faster than this, in pixels a second, has teleported, and neither carries nor pushes.
    #[export(range = (0.0, 10000.0, 1.0, or_greater, suffix = "px/s"))]
    #[var(set)]
    max_carry_speed: f64,

    /// While on, the body emits none of its movement signals. Turn it on to replay ticks.
    #[var(set)]
    signals_muted: bool,

    reported: Reported,
    id: InstanceId,
    base: Base<CharacterBody2D>,
}

#[godot_api]
impl ICharacterBody2D for PlatformerBody2D {
    fn init(base: Base<CharacterBody2D>) -> Self {
        let mut node = base.to_init_gd();
        let id = node.instance_id();
        if !Engine::singleton().is_editor_hint() {
            arrivals::expect(&mut node);
        }
        let defaults = Settings::default();
        Self {
            coyote_window: defaults.assists.coyote_window,
            buffer_window: defaults.assists.buffer_window,
            one_way_tolerance: defaults.assists.one_way_tolerance,
            drop_through_time: defaults.assists.drop_through_time,
            ledge_tolerance: defaults.ledge_tolerance,
            corner_correction: defaults.corner_correction,
            step_height: defaults.step_height,
            max_carry_speed: defaults.max_carry_speed,
            signals_muted: false,
            reported: Reported::default(),
            id,
            base,
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        warnings::of(&self.to_gd().upcast())
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        if UNUSED_SETTINGS.iter().any(|&name| property.property_name == name) {
            // Still stored, so that switching back to CharacterBody2D loses nothing.
            property.usage = PropertyUsageFlags::NO_EDITOR;
        }
    }
}

impl Drop for PlatformerBody2D {
    fn drop(&mut self) {
        registry::forget(self.id);
    }
}

#[godot_api]
impl PlatformerBody2D {
    /// The body has landed, falling at `speed`.
    #[signal]
    pub fn floor_entered(speed: f64);

    /// The body has left the floor, by any means.
    #[signal]
    pub fn floor_exited();

    /// The body has run into a wall that faces along `normal`.
    #[signal]
    pub fn wall_entered(normal: Vector2);

    /// The body has bumped its head.
    #[signal]
    pub fn ceiling_entered();

    /// The body has started to drop through `platform`.
    #[signal]
    pub fn dropped_through(platform: Option<Gd<Object>>);

    /// `by` presses on the body, which has nowhere to go. It comes once, until the body is free.
    #[signal]
    pub fn crushed(by: Option<Gd<Object>>);

    #[func]
    fn set_coyote_window(&mut self, seconds: f64) {
        self.set_amount("coyote_window", seconds, |body| &mut body.coyote_window);
    }

    #[func]
    fn set_buffer_window(&mut self, seconds: f64) {
        self.set_amount("buffer_window", seconds, |body| &mut body.buffer_window);
    }

    #[func]
    fn set_one_way_tolerance(&mut self, pixels: f64) {
        self.set_amount("one_way_tolerance", pixels, |body| &mut body.one_way_tolerance);
    }

    #[func]
    fn set_drop_through_time(&mut self, seconds: f64) {
        self.set_amount("drop_through_time", seconds, |body| &mut body.drop_through_time);
    }

    #[func]
    fn set_ledge_tolerance(&mut self, pixels: f64) {
        self.set_amount("ledge_tolerance", pixels, |body| &mut body.ledge_tolerance);
    }

    #[func]
    fn set_corner_correction(&mut self, pixels: f64) {
        self.set_amount("corner_correction", pixels, |body| &mut body.corner_correction);
    }

    #[func]
    fn set_step_height(&mut self, pixels: f64) {
        self.set_amount("step_height", pixels, |body| &mut body.step_height);
    }

    #[func]
    fn set_max_carry_speed(&mut self, speed: f64) {
        self.set_amount("max_carry_speed", speed, |body| &mut body.max_carry_speed);
    }

    #[func]
    fn set_signals_muted(&mut self, muted: bool) {
        self.signals_muted = muted;
        self.publish();
    }

    /// What the editor warns about for this body, with the fixes.
    #[func]
    fn get_setup_warnings(&self) -> PackedStringArray {
        warnings::of(&self.to_gd().upcast())
    }
}

impl PlatformerBody2D {
    fn set_amount(&mut self, name: &'static str, value: f64, field: fn(&mut Self) -> &mut f64) {
        let (node, mut amount) = (self.to_gd().upcast::<Node>(), *field(self));
        self.reported.set_amount(&node, name, &mut amount, value);
        *field(self) = amount;
        self.publish();
    }

    fn publish(&self) {
        registry::try_with(|registry| {
            registry
                .lend(self.id, |registry, record| self.copy_exports(record, &mut registry.settings))
        });
    }

    fn copy_exports(&self, record: &mut record::Record, pool: &mut Pool<Settings>) {
        record.muted = self.signals_muted;
        let settings = Settings {
            assists: Assists {
                coyote_window: self.coyote_window,
                buffer_window: self.buffer_window,
                one_way_tolerance: self.one_way_tolerance,
                drop_through_time: self.drop_through_time,
            },
            ledge_tolerance: self.ledge_tolerance,
            corner_correction: self.corner_correction,
            step_height: self.step_height,
            max_carry_speed: self.max_carry_speed,
            ..*record.body.settings
        };
        record.set_settings(settings, pool);
    }
}
