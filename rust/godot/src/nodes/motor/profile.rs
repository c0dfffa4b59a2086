//! The resource that holds how a character feels.

use std::fmt::Display;

use godot::classes::Resource;
use godot::prelude::*;
use surefoot_core::motor::{OutOfRange, Profile};

use crate::report::{self, Reported};

/// How a character runs, jumps and falls, in pixels and seconds.
///
/// Give it to the `profile` of a [PlatformerMotor2D]. Motors may share one, and a change applies
/// from their next step. Tight, floaty and heavy profiles are in `res://addons/surefoot/presets/`.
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

    pub(super) settings: Profile,
    reported: Reported,
    base: Base<Resource>,
}

/// Every property is a field of the core's profile, which owns the defaults and the ranges.
macro_rules! accessors {
    ($($name:ident: $type:ident, $get:ident, $set:ident;)*) => {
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

            $(
                #[func]
                fn $get(&self) -> $type {
                    self.settings.$name.into()
                }

                #[func]
                fn $set(&mut self, value: $type) {
                    let changed = Setting::convert(value, stringify!($name))
                        .map(|$name| Profile { $name, ..self.settings });
                    self.change(changed, self.settings.$name);
                }
            )*
        }
    };
}

accessors! {
    run_speed: f64, get_run_speed, set_run_speed;
    ground_speed_up_time: f64, get_ground_speed_up_time, set_ground_speed_up_time;
    ground_stop_time: f64, get_ground_stop_time, set_ground_stop_time;
    air_speed_up_time: f64, get_air_speed_up_time, set_air_speed_up_time;
    air_stop_time: f64, get_air_stop_time, set_air_stop_time;
    jump_height: f64, get_jump_height, set_jump_height;
    time_to_apex: f64, get_time_to_apex, set_time_to_apex;
    min_jump_height: f64, get_min_jump_height, set_min_jump_height;
    apex_hang_time: f64, get_apex_hang_time, set_apex_hang_time;
    air_jumps: i64, get_air_jumps, set_air_jumps;
    air_jump_height: f64, get_air_jump_height, set_air_jump_height;
    fall_gravity_scale: f64, get_fall_gravity_scale, set_fall_gravity_scale;
    max_fall_speed: f64, get_max_fall_speed, set_max_fall_speed;
    wall_slide_enabled: bool, get_wall_slide_enabled, set_wall_slide_enabled;
    wall_slide_speed: f64, get_wall_slide_speed, set_wall_slide_speed;
    wall_jump_enabled: bool, get_wall_jump_enabled, set_wall_jump_enabled;
    wall_jump_height: f64, get_wall_jump_height, set_wall_jump_height;
    wall_jump_speed: f64, get_wall_jump_speed, set_wall_jump_speed;
    wall_jump_control_lock: f64, get_wall_jump_control_lock, set_wall_jump_control_lock;
    dash_enabled: bool, get_dash_enabled, set_dash_enabled;
    dash_distance: f64, get_dash_distance, set_dash_distance;
    dash_time: f64, get_dash_time, set_dash_time;
    dash_cooldown: f64, get_dash_cooldown, set_dash_cooldown;
    air_dashes: i64, get_air_dashes, set_air_dashes;
}

impl PlatformerProfile {
    fn change(&mut self, changed: Result<Profile, OutOfRange>, old: impl Display) {
        match changed.and_then(|settings| settings.check().map(|()| settings)) {
            Ok(settings) if settings == self.settings => {}
            Ok(settings) => {
                self.settings = settings;
                self.base_mut().emit_changed();
            }
            Err(OutOfRange { name, value, range }) if self.reported.is_news(name) => {
                let subject = format!("PlatformerProfile {}", self.base().get_path());
                let fix = format!("Give it a value from {} to {}.", range.start(), range.end());
                let message = format!("{name} is {value}, so it stays {old}. {fix}");
                report::error(subject.trim_end(), message);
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
