//! The resource that holds how a character feels.

use std::fmt::Display;

use godot::classes::Resource;
use godot::prelude::*;
use surefoot_core::motor::{OutOfRange, Profile};

use crate::report::{self, Reported};

/// How a character runs, jumps and falls, in pixels and seconds.
///
/// Give it to the `profile` of a [PlatformerMotor2D]. Motors may share one, and a change applies
/// from their next step. Presets are in `res://addons/surefoot/presets/`.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct PlatformerProfile {
    /// The top speed on the floor and in the air, in pixels a second.
    #[export_group(name = "Run")]
    #[export(range = (0.0, 800.0, 1.0, or_greater, suffix = "px/s"))]
    #[var(get, set)]
    run_speed: PhantomVar<f64>,
    /// Seconds from rest to `run_speed` on the floor. 0 is instant.
    #[export(range = (0.0, 1.0, 0.005, or_greater, suffix = "s"))]
    #[var(get, set)]
    ground_speed_up_time: PhantomVar<f64>,
    /// Seconds from `run_speed` to rest on the floor. 0 is instant, and 1 feels like ice.
    #[export(range = (0.0, 1.0, 0.005, or_greater, suffix = "s"))]
    #[var(get, set)]
    ground_stop_time: PhantomVar<f64>,
    /// Seconds from rest to `run_speed` in the air. 0 is instant.
    #[export(range = (0.0, 1.0, 0.005, or_greater, suffix = "s"))]
    #[var(get, set)]
    air_speed_up_time: PhantomVar<f64>,
    /// Seconds from `run_speed` to rest in the air. 0 is instant.
    #[export(range = (0.0, 1.0, 0.005, or_greater, suffix = "s"))]
    #[var(get, set)]
    air_stop_time: PhantomVar<f64>,
    /// Keeps the sideways speed that a platform gave until the next floor or wall, and steers
    /// relative to it. Off, air control brakes it.
    #[export]
    #[var(get, set)]
    keep_platform_momentum: PhantomVar<bool>,
    /// Multiplies speeding up and stopping on a floor by the `friction` of its [PhysicsMaterial].
    /// At 0.1 it is ice.
    #[export]
    #[var(get, set)]
    use_floor_friction: PhantomVar<bool>,

    /// How high a held jump peaks, in pixels. With `time_to_apex` it sets gravity.
    #[export_group(name = "Jump")]
    #[export(range = (1.0, 400.0, 0.5, or_greater, suffix = "px"))]
    #[var(get, set)]
    jump_height: PhantomVar<f64>,
    /// Seconds from take-off to the peak of a held jump. Shorter means stronger gravity.
    #[export(range = (0.05, 1.5, 0.005, or_greater, suffix = "s"))]
    #[var(get, set)]
    time_to_apex: PhantomVar<f64>,
    /// How high the shortest tap peaks, in pixels. At `jump_height` or more, every jump is full.
    #[export(range = (0.0, 400.0, 0.5, or_greater, suffix = "px"))]
    #[var(get, set)]
    min_jump_height: PhantomVar<f64>,
    /// Seconds of quarter gravity after the peak, while the button is held. 0 turns it off.
    #[export(range = (0.0, 0.5, 0.005, or_greater, suffix = "s"))]
    #[var(get, set)]
    apex_hang_time: PhantomVar<f64>,
    /// How many jumps can be made in mid-air between landings. 1 is a double jump, and 0 is off.
    #[export(range = (0.0, 5.0, 1.0, or_greater))]
    #[var(get, set)]
    air_jumps: PhantomVar<i64>,
    /// How much height a held air jump gains, in pixels.
    #[export(range = (0.0, 400.0, 0.5, or_greater, suffix = "px"))]
    #[var(get, set)]
    air_jump_height: PhantomVar<f64>,

    /// Gravity on the way down, as a multiple of gravity on the way up. 1 makes the arc symmetric.
    #[export_group(name = "Fall")]
    #[export(range = (0.1, 4.0, 0.01, or_greater))]
    #[var(get, set)]
    fall_gravity_scale: PhantomVar<f64>,
    /// The top falling speed, in pixels a second. 0 turns the limit off.
    #[export(range = (0.0, 2000.0, 1.0, or_greater, suffix = "px/s"))]
    #[var(get, set)]
    max_fall_speed: PhantomVar<f64>,

    /// Lets the character slow a fall by steering into a wall.
    #[export_group(name = "Walls")]
    #[export]
    #[var(get, set)]
    wall_slide_enabled: PhantomVar<bool>,
    /// The top falling speed in a wall slide, in pixels a second. 0 clings to the wall.
    #[export(range = (0.0, 400.0, 1.0, or_greater, suffix = "px/s"))]
    #[var(get, set)]
    wall_slide_speed: PhantomVar<f64>,
    /// Lets the character jump off a wall, until the body's `coyote_window` after leaving it.
    #[export]
    #[var(get, set)]
    wall_jump_enabled: PhantomVar<bool>,
    /// How much height a held wall jump gains, in pixels.
    #[export(range = (0.0, 400.0, 0.5, or_greater, suffix = "px"))]
    #[var(get, set)]
    wall_jump_height: PhantomVar<f64>,
    /// The speed away from the wall, in pixels a second.
    #[export(range = (0.0, 800.0, 1.0, or_greater, suffix = "px/s"))]
    #[var(get, set)]
    wall_jump_speed: PhantomVar<f64>,
    /// Seconds after a wall jump in which steering is ignored. 0 turns it off.
    #[export(range = (0.0, 1.0, 0.005, or_greater, suffix = "s"))]
    #[var(get, set)]
    wall_jump_control_lock: PhantomVar<f64>,
    /// A wall this many pixels away can be jumped off without touching it. 0 turns it off.
    #[export(range = (0.0, 16.0, 0.5, or_greater, suffix = "px"))]
    #[var(get, set)]
    wall_jump_reach: PhantomVar<f64>,

    /// Lets the character dash the way it faces, with no gravity. Set the motor's `dash_action` too.
    #[export_group(name = "Dash")]
    #[export]
    #[var(get, set)]
    dash_enabled: PhantomVar<bool>,
    /// How far a dash goes, in pixels, unless a wall or a jump ends it.
    #[export(range = (0.0, 400.0, 0.5, or_greater, suffix = "px"))]
    #[var(get, set)]
    dash_distance: PhantomVar<f64>,
    /// Seconds that a dash takes. 0 makes it take one tick.
    #[export(range = (0.0, 1.0, 0.005, or_greater, suffix = "s"))]
    #[var(get, set)]
    dash_time: PhantomVar<f64>,
    /// Seconds from the end of one dash until the next may start. 0 turns the wait off.
    #[export(range = (0.0, 2.0, 0.005, or_greater, suffix = "s"))]
    #[var(get, set)]
    dash_cooldown: PhantomVar<f64>,
    /// How many dashes can be made in mid-air between landings. 0 keeps dashes to the floor.
    #[export(range = (0.0, 5.0, 1.0, or_greater))]
    #[var(get, set)]
    air_dashes: PhantomVar<i64>,
    /// Lets up and down aim a dash, straight or diagonally. The distance stays the same.
    #[export]
    #[var(get, set)]
    dash_eight_way: PhantomVar<bool>,

    /// Lets down crouch and crawl. The character stands up only where it fits.
    #[export_group(name = "Crouch")]
    #[export]
    #[var(get, set)]
    crouch_enabled: PhantomVar<bool>,
    /// How tall a crouching body is, in pixels. Its feet stay where they are.
    #[export(range = (1.0, 64.0, 0.5, or_greater, suffix = "px"))]
    #[var(get, set)]
    crouch_height: PhantomVar<f64>,
    /// The top speed of a crawl, in pixels a second. 0 stays put.
    #[export(range = (0.0, 400.0, 1.0, or_greater, suffix = "px/s"))]
    #[var(get, set)]
    crouch_speed: PhantomVar<f64>,

    /// Lets up or down take a ladder, which is a [PlatformerZone2D] or a tile.
    #[export_group(name = "Ladders")]
    #[export]
    #[var(get, set)]
    climb_enabled: PhantomVar<bool>,
    /// The speed on a ladder, in pixels a second.
    #[export(range = (0.0, 400.0, 1.0, or_greater, suffix = "px/s"))]
    #[var(get, set)]
    climb_speed: PhantomVar<f64>,

    /// Lets the character hang from a ledge that it falls past while steering into it. Up or jump
    /// climbs, and down lets go.
    #[export_group(name = "Ledges")]
    #[export]
    #[var(get, set)]
    ledge_grab_enabled: PhantomVar<bool>,
    /// Seconds from hanging to standing on top.
    #[export(range = (0.0, 1.0, 0.005, or_greater, suffix = "s"))]
    #[var(get, set)]
    ledge_climb_time: PhantomVar<f64>,

    /// Lets the character swim in water, which is a [PlatformerZone2D] or a tile. Jump is a stroke,
    /// or a jump out at the surface.
    #[export_group(name = "Swimming")]
    #[export]
    #[var(get, set)]
    swim_enabled: PhantomVar<bool>,
    /// The top speed in water, in pixels a second.
    #[export(range = (0.0, 400.0, 1.0, or_greater, suffix = "px/s"))]
    #[var(get, set)]
    swim_speed: PhantomVar<f64>,
    /// At 1 the character hangs still in water. At 2 it floats up at `swim_speed`, and at 0 it sinks
    /// at that speed.
    #[export(range = (0.0, 2.0, 0.01, or_greater))]
    #[var(get, set)]
    swim_buoyancy: PhantomVar<f64>,

    pub(super) settings: Profile,
    reported: Reported,
    base: Base<Resource>,
}

/// Every property is a field of the core's profile, which owns the defaults and the ranges.
macro_rules! accessors {
    ($($name:ident = $($field:ident).+: $type:ident, $get:ident, $set:ident;)*) => {
        #[godot_api]
        impl PlatformerProfile {
            /// Gravity on the way up, in pixels a second squared.
            #[func]
            fn get_gravity(&self) -> f64 {
                self.settings.gravity()
            }

            /// The upward speed that peaks `height` pixels higher, for a spring's `launch()`.
            #[func]
            fn get_speed_to_reach(&self, height: f64) -> f64 {
                self.settings.speed_to_reach(height.max(0.0))
            }

            /// Multiplies every length and speed by `factor`, and leaves the times alone. That gives
            /// the same feel for art of another size. The inspector's **Scale** button does this.
            #[func]
            pub fn scale_by(&mut self, factor: f64) {
                self.scale(factor);
            }

            $(
                #[func]
                fn $get(&self) -> $type {
                    self.settings.$($field).+.into()
                }

                #[func]
                fn $set(&mut self, value: $type) {
                    let changed = Setting::convert(value, stringify!($name)).map(|value| {
                        let mut settings = self.settings;
                        settings.$($field).+ = value;
                        settings
                    });
                    self.change(changed, self.settings.$($field).+);
                }
            )*
        }
    };
}

accessors! {
    run_speed = run_speed: f64, get_run_speed, set_run_speed;
    ground_speed_up_time = ground_speed_up_time: f64, get_ground_speed_up_time, set_ground_speed_up_time;
    ground_stop_time = ground_stop_time: f64, get_ground_stop_time, set_ground_stop_time;
    air_speed_up_time = air_speed_up_time: f64, get_air_speed_up_time, set_air_speed_up_time;
    air_stop_time = air_stop_time: f64, get_air_stop_time, set_air_stop_time;
    keep_platform_momentum = keep_platform_momentum: bool, get_keep_platform_momentum, set_keep_platform_momentum;
    use_floor_friction = use_floor_friction: bool, get_use_floor_friction, set_use_floor_friction;
    jump_height = jump_height: f64, get_jump_height, set_jump_height;
    time_to_apex = time_to_apex: f64, get_time_to_apex, set_time_to_apex;
    min_jump_height = min_jump_height: f64, get_min_jump_height, set_min_jump_height;
    apex_hang_time = apex_hang_time: f64, get_apex_hang_time, set_apex_hang_time;
    air_jumps = air_jumps: i64, get_air_jumps, set_air_jumps;
    air_jump_height = air_jump_height: f64, get_air_jump_height, set_air_jump_height;
    fall_gravity_scale = fall_gravity_scale: f64, get_fall_gravity_scale, set_fall_gravity_scale;
    max_fall_speed = max_fall_speed: f64, get_max_fall_speed, set_max_fall_speed;
    wall_slide_enabled = wall.slide_enabled: bool, get_wall_slide_enabled, set_wall_slide_enabled;
    wall_slide_speed = wall.slide_speed: f64, get_wall_slide_speed, set_wall_slide_speed;
    wall_jump_enabled = wall.jump_enabled: bool, get_wall_jump_enabled, set_wall_jump_enabled;
    wall_jump_height = wall.jump_height: f64, get_wall_jump_height, set_wall_jump_height;
    wall_jump_speed = wall.jump_speed: f64, get_wall_jump_speed, set_wall_jump_speed;
    wall_jump_control_lock = wall.jump_control_lock: f64, get_wall_jump_control_lock, set_wall_jump_control_lock;
    wall_jump_reach = wall.jump_reach: f64, get_wall_jump_reach, set_wall_jump_reach;
    dash_enabled = dash.enabled: bool, get_dash_enabled, set_dash_enabled;
    dash_distance = dash.distance: f64, get_dash_distance, set_dash_distance;
    dash_time = dash.time: f64, get_dash_time, set_dash_time;
    dash_cooldown = dash.cooldown: f64, get_dash_cooldown, set_dash_cooldown;
    air_dashes = dash.air_dashes: i64, get_air_dashes, set_air_dashes;
    dash_eight_way = dash.eight_way: bool, get_dash_eight_way, set_dash_eight_way;
    crouch_enabled = crouch.enabled: bool, get_crouch_enabled, set_crouch_enabled;
    crouch_height = crouch.height: f64, get_crouch_height, set_crouch_height;
    crouch_speed = crouch.speed: f64, get_crouch_speed, set_crouch_speed;
    climb_enabled = climb.enabled: bool, get_climb_enabled, set_climb_enabled;
    climb_speed = climb.speed: f64, get_climb_speed, set_climb_speed;
    ledge_grab_enabled = ledge.enabled: bool, get_ledge_grab_enabled, set_ledge_grab_enabled;
    ledge_climb_time = ledge.climb_time: f64, get_ledge_climb_time, set_ledge_climb_time;
    swim_enabled = swim.enabled: bool, get_swim_enabled, set_swim_enabled;
    swim_speed = swim.speed: f64, get_swim_speed, set_swim_speed;
    swim_buoyancy = swim.buoyancy: f64, get_swim_buoyancy, set_swim_buoyancy;
}

impl PlatformerProfile {
    fn scale(&mut self, factor: f64) {
        match self.settings.scaled(factor) {
            Ok(settings) => self.change(Ok(settings), factor),
            Err(OutOfRange { name, value, range }) if self.reported.is_first_time("scale_by") => {
                let (least, most) = range.into_inner();
                let problem = format!("scale_by({factor}) was ignored: {name} would be {value}");
                self.error(format!(
                    "{problem}. Pass a factor that keeps it from {least} to {most}."
                ));
            }
            Err(_) => {}
        }
    }

    fn error(&self, message: String) {
        report::error(format!("PlatformerProfile {}", self.base().get_path()).trim_end(), message);
    }

    fn change(&mut self, changed: Result<Profile, OutOfRange>, old: impl Display) {
        match changed.and_then(|settings| settings.check().map(|()| settings)) {
            Ok(settings) if settings == self.settings => {}
            Ok(settings) => {
                self.settings = settings;
                if settings.use_floor_friction {
                    crate::mirror::want_friction();
                }
                self.base_mut().emit_changed();
            }
            Err(OutOfRange { name, value, range }) if self.reported.is_first_time(name) => {
                let fix = format!("Give it a value from {} to {}.", range.start(), range.end());
                self.error(format!("{name} is {value}, so it stays {old}. {fix}"));
            }
            Err(_) => {}
        }
    }
}

/// A property's value as the core stores it.
trait Setting<Stored> {
    fn convert(self, name: &'static str) -> Result<Stored, OutOfRange>;
}

impl<Same> Setting<Same> for Same {
    fn convert(self, _name: &'static str) -> Result<Same, OutOfRange> {
        Ok(self)
    }
}

impl Setting<u32> for i64 {
    fn convert(self, name: &'static str) -> Result<u32, OutOfRange> {
        let range = 0.0..=u32::MAX.into();
        self.try_into().map_err(|_| OutOfRange { name, value: self as f64, range })
    }
}
