//! `PlatformerBody2D`.
//!
//! The node holds only its properties, and has no `on_notification`: each borrow of it takes locks.

mod enums;
mod getters;
mod hot_methods;
mod moves;
mod probes;
mod rollback;
mod shoving;
mod tuning;

use std::f32::consts::FRAC_PI_4;
use std::fmt::Display;
use std::sync::Arc;

use godot::classes::physics_server_2d::BodyMode;
use godot::classes::{Engine, IStaticBody2D, PhysicsServer2D, StaticBody2D};
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};
use surefoot_core::Settings;

pub use enums::register as register_enums;

use crate::report::{self, Reported};
use crate::runtime::{self, Shared};

/// What the base class brings, and a character has no use for.
const BASE_SETTINGS: [&str; 3] =
    ["physics_material_override", "constant_linear_velocity", "constant_angular_velocity"];

/// A character with exact, forgiving platformer movement.
///
/// It has every property, method and constant of [CharacterBody2D] under the same name, and adds
/// drop-through, coyote time and jump buffering. Gravity and input are left to a script, or to a
/// [PlatformerMotor2D].
///
/// It extends [StaticBody2D] only because a class may not replace the methods of its base. To the
/// physics server, and so to areas, rays and other bodies, it is a kinematic body.
// AnimatableBody2D would undo every move once a script asks for local transform notifications.
#[derive(GodotClass)]
#[class(tool, base = StaticBody2D)]
pub struct PlatformerBody2D {
    // The enums are plain integers, so that a script may assign CharacterBody2D's constants too.
    /// `MOTION_MODE_GROUNDED` for a game seen from the side, or `MOTION_MODE_FLOATING` for one seen
    /// from above.
    #[export]
    #[var(set, hint = ENUM, hint_string = "Grounded,Floating")]
    motion_mode: i64,

    /// The direction that floors face. It may be any direction, and change on every tick.
    #[export]
    #[var(set)]
    up_direction: Vector2,

    /// In pixels a second. `move_and_slide()` moves by it, and zeroes the part that a hit blocks.
    #[var(get, set, usage_flags = [STORAGE])]
    velocity: PhantomVar<Vector2>,

    /// On, a slanted ceiling turns a jump along it. Off, it stops the jump.
    #[export]
    #[var(get = is_slide_on_ceiling_enabled, set = set_slide_on_ceiling_enabled)]
    slide_on_ceiling: bool,

    /// Stored, but not used: a move follows as many surfaces as it needs.
    #[var(set, usage_flags = [STORAGE])]
    max_slides: i32,

    /// In floating mode, a wall that is met within this angle of head-on stops the body instead of
    /// turning it.
    #[export(range = (0.0, 180.0, 0.1, radians_as_degrees))]
    #[var(set)]
    wall_min_slide_angle: f32,

    #[export_group(name = "Floor", prefix = "floor_")]
    /// Off, falling speed slides the body down sloped floors.
    #[export]
    #[var(get = is_floor_stop_on_slope_enabled, set = set_floor_stop_on_slope_enabled)]
    floor_stop_on_slope: bool,

    /// On, the body keeps its speed along slopes. Off, it is slower uphill and faster downhill.
    #[export]
    #[var(get = is_floor_constant_speed_enabled, set = set_floor_constant_speed_enabled)]
    floor_constant_speed: bool,

    /// Off, sideways speed pushes the body up slopes that are too steep to be floor.
    #[export]
    #[var(get = is_floor_block_on_wall_enabled, set = set_floor_block_on_wall_enabled)]
    floor_block_on_wall: bool,

    /// The steepest slope that is floor, in radians.
    #[export(range = (0.0, 180.0, 0.1, radians_as_degrees))]
    #[var(set)]
    floor_max_angle: f32,

    /// The highest step, in pixels, that the body follows down. Any length above 0 follows slopes too.
    #[export(range = (0.0, 32.0, 0.1, or_greater, suffix = "px"))]
    #[var(set)]
    floor_snap_length: f32,

    #[export_group(name = "Moving Platform", prefix = "platform_")]
    /// What the body keeps of a platform's velocity when it leaves, as one of the
    /// `PLATFORM_ON_LEAVE_` constants.
    #[export]
    #[var(set, hint = ENUM, hint_string = "Add Velocity,Add Upward Velocity,Do Nothing")]
    platform_on_leave: i64,

    /// The layers whose floors carry the body.
    #[export(flags_2d_physics)]
    #[var(set)]
    platform_floor_layers: i64,

    /// The layers whose walls carry the body while it presses against them.
    #[export(flags_2d_physics)]
    #[var(set)]
    platform_wall_layers: i64,

    #[export_group(name = "Collision")]
    /// The widest gap, in pixels, between the node and what the body touches. The gap is only as wide
    /// as rays, casts and areas need: under 0.001 near the origin. 0 puts the node exactly on surfaces.
    #[export(range = (0.0, 256.0, 0.001, suffix = "px"))]
    #[var(set)]
    safe_margin: f32,

    /// On, each move leaves `position` whole, with no gap. The body keeps the remainder, so it moves
    /// just as it would otherwise, and it never shifts on a platform that it rides.
    #[export]
    #[var(set)]
    snap_to_whole_pixels: bool,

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

    #[export_group(name = "Shoving")]
    /// Walking into a `shovable` body, a row of them or a [RigidBody2D] pushes it at up to this
    /// speed, in pixels a second. 0 turns it off.
    #[export(range = (0.0, 600.0, 1.0, or_greater, suffix = "px/s"))]
    #[var(set)]
    shove_speed: f64,

    /// On, a body with a `shove_speed` can push this one, like a crate.
    #[export]
    #[var(set)]
    shovable: bool,

    /// While on, the body emits none of its movement signals. Turn it on to replay ticks.
    #[var(set)]
    signals_muted: bool,

    shared: Arc<Shared>,
    reported: Reported,
    id: InstanceId,
    base: Base<StaticBody2D>,
}

#[godot_api]
impl IStaticBody2D for PlatformerBody2D {
    fn init(base: Base<StaticBody2D>) -> Self {
        let mut node = base.to_init_gd();
        let id = node.instance_id();
        PhysicsServer2D::singleton().body_set_mode(node.get_rid(), BodyMode::KINEMATIC);
        let defaults = Settings::default();
        let mut body = Self {
            motion_mode: Self::MOTION_MODE_GROUNDED,
            up_direction: Vector2::UP,
            velocity: PhantomVar::default(),
            slide_on_ceiling: true,
            max_slides: 4,
            wall_min_slide_angle: 15f32.to_radians(),
            floor_stop_on_slope: true,
            floor_constant_speed: false,
            floor_block_on_wall: true,
            floor_max_angle: FRAC_PI_4,
            floor_snap_length: 1.0,
            platform_on_leave: Self::PLATFORM_ON_LEAVE_ADD_VELOCITY,
            platform_floor_layers: u32::MAX.into(),
            platform_wall_layers: 0,
            safe_margin: 0.08,
            snap_to_whole_pixels: defaults.whole_pixels,
            coyote_window: defaults.assists.coyote_window,
            buffer_window: defaults.assists.buffer_window,
            one_way_tolerance: defaults.assists.one_way_tolerance,
            drop_through_time: defaults.assists.drop_through_time,
            ledge_tolerance: defaults.ledge_tolerance,
            corner_correction: defaults.corner_correction,
            step_height: defaults.step_height,
            max_carry_speed: defaults.max_carry_speed,
            shove_speed: defaults.shove_speed,
            shovable: defaults.shovable,
            signals_muted: false,
            shared: runtime::register_body(&mut node),
            reported: Reported::default(),
            id,
            base,
        };
        body.tune(|_| ());
        body
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        let name = property.property_name.to_string();
        let needs_floor =
            name.starts_with("floor_") || name == "up_direction" || name == "slide_on_ceiling";
        let is_unused =
            if self.is_floating() { needs_floor } else { name == "wall_min_slide_angle" };
        if BASE_SETTINGS.contains(&name.as_str()) {
            property.usage = PropertyUsageFlags::NONE;
        } else if is_unused && Engine::singleton().is_editor_hint() {
            property.usage = PropertyUsageFlags::NO_EDITOR;
        } else if name == "motion_mode" {
            property.usage |= PropertyUsageFlags::UPDATE_ALL_IF_MODIFIED;
        }
    }
}

impl Drop for PlatformerBody2D {
    fn drop(&mut self) {
        runtime::forget_body(self.id);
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

    /// A platform moved the body by `motion` after the body's own move, as a Tween's does. A script
    /// that copies the body's position, such as a camera's, should do so again now.
    #[signal]
    pub fn platform_carried(motion: Vector2);

    /// What the editor warns about for this body, with the fixes.
    #[func]
    fn get_setup_warnings(&self) -> PackedStringArray {
        // The engine shows this one itself, and gives scripts no way to read it.
        let no_shape = "It has no shape, so it collides with nothing. Add a CollisionShape2D.";
        report::setup_warnings([(self.to_gd().get_shape_owners().is_empty(), no_shape)])
    }

    pub fn get_velocity(&self) -> Vector2 {
        self.shared.velocity()
    }

    pub fn set_velocity(&self, velocity: Vector2) {
        self.shared.set_velocity(velocity);
    }

    #[func]
    fn is_slide_on_ceiling_enabled(&self) -> bool {
        self.slide_on_ceiling
    }

    #[func]
    fn is_floor_stop_on_slope_enabled(&self) -> bool {
        self.floor_stop_on_slope
    }

    #[func]
    fn is_floor_constant_speed_enabled(&self) -> bool {
        self.floor_constant_speed
    }

    #[func]
    fn is_floor_block_on_wall_enabled(&self) -> bool {
        self.floor_block_on_wall
    }

    #[func]
    fn set_motion_mode(&mut self, mode: i64) {
        if (Self::MOTION_MODE_GROUNDED..=Self::MOTION_MODE_FLOATING).contains(&mode) {
            self.tune(|body| body.motion_mode = mode);
        } else {
            self.refuse("motion_mode", mode, "Use one of the MOTION_MODE_ constants.");
        }
    }

    #[func]
    fn set_up_direction(&mut self, up_direction: Vector2) {
        // Dividing a unit vector again could change its last bit with each save.
        let length = up_direction.length();
        let unit = up_direction / if (length - 1.0).abs() <= f32::EPSILON { 1.0 } else { length };
        if unit.is_finite() && unit != Vector2::ZERO {
            self.tune(|body| body.up_direction = unit);
        } else {
            let fix = "Give it a direction, or set motion_mode to Floating.";
            self.refuse("up_direction", up_direction, fix);
        }
    }

    #[func]
    fn set_slide_on_ceiling_enabled(&mut self, enabled: bool) {
        self.tune(|body| body.slide_on_ceiling = enabled);
    }

    #[func]
    fn set_max_slides(&mut self, max_slides: i32) {
        if max_slides >= 1 {
            self.max_slides = max_slides;
        } else {
            self.refuse("max_slides", max_slides, "Give it 1 or more.");
        }
    }

    #[func]
    fn set_wall_min_slide_angle(&mut self, radians: f32) {
        if radians.is_finite() {
            self.tune(|body| body.wall_min_slide_angle = radians);
        } else {
            self.refuse("wall_min_slide_angle", radians, "Give it a finite angle, in radians.");
        }
    }

    #[func]
    fn set_floor_stop_on_slope_enabled(&mut self, enabled: bool) {
        self.tune(|body| body.floor_stop_on_slope = enabled);
    }

    #[func]
    fn set_floor_constant_speed_enabled(&mut self, enabled: bool) {
        self.tune(|body| body.floor_constant_speed = enabled);
    }

    #[func]
    fn set_floor_block_on_wall_enabled(&mut self, enabled: bool) {
        self.tune(|body| body.floor_block_on_wall = enabled);
    }

    #[func]
    fn set_floor_max_angle(&mut self, radians: f32) {
        self.tune(|body| body.floor_max_angle = radians);
    }

    #[func]
    fn set_floor_snap_length(&mut self, floor_snap_length: f32) {
        if floor_snap_length >= 0.0 {
            self.tune(|body| body.floor_snap_length = floor_snap_length);
        } else {
            self.refuse("floor_snap_length", floor_snap_length, "Give it a length of 0 or more.");
        }
    }

    #[func]
    fn set_safe_margin(&mut self, margin: f32) {
        if margin >= 0.0 && margin.is_finite() {
            self.tune(|body| body.safe_margin = margin);
        } else {
            self.refuse("safe_margin", margin, "Give it a length of 0 or more.");
        }
    }

    #[func]
    fn set_snap_to_whole_pixels(&mut self, snaps: bool) {
        self.tune(|body| body.snap_to_whole_pixels = snaps);
    }

    #[func]
    fn set_platform_on_leave(&mut self, on_leave_apply_velocity: i64) {
        let choices = Self::PLATFORM_ON_LEAVE_ADD_VELOCITY..=Self::PLATFORM_ON_LEAVE_DO_NOTHING;
        if choices.contains(&on_leave_apply_velocity) {
            self.tune(|body| body.platform_on_leave = on_leave_apply_velocity);
        } else {
            let fix = "Use one of the PLATFORM_ON_LEAVE_ constants.";
            self.refuse("platform_on_leave", on_leave_apply_velocity, fix);
        }
    }

    // Scripts write -1 or ~bit for a set of layers, so these keep the low 32 bits of any integer.
    #[func]
    fn set_platform_floor_layers(&mut self, exclude_layer: i64) {
        self.tune(|body| body.platform_floor_layers = (exclude_layer as u32).into());
    }

    #[func]
    fn set_platform_wall_layers(&mut self, exclude_layer: i64) {
        self.tune(|body| body.platform_wall_layers = (exclude_layer as u32).into());
    }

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
    fn set_shove_speed(&mut self, speed: f64) {
        self.set_amount("shove_speed", speed, |body| &mut body.shove_speed);
    }

    #[func]
    fn set_shovable(&mut self, shovable: bool) {
        self.tune(|body| body.shovable = shovable);
        runtime::note_shovable(self.id);
    }

    #[func]
    fn set_signals_muted(&mut self, muted: bool) {
        self.tune(|body| body.signals_muted = muted);
    }
}

impl PlatformerBody2D {
    fn set_amount(&mut self, name: &'static str, value: f64, field: fn(&mut Self) -> &mut f64) {
        let (node, mut amount) = (self.to_gd().upcast::<Node>(), *field(self));
        self.reported.set_amount(&node, name, &mut amount, value);
        self.tune(|body| *field(body) = amount);
    }

    fn refuse(&mut self, name: &'static str, value: impl Display, fix: &str) {
        self.reported.refuse(&self.to_gd(), name, value, fix);
    }
}
