//! The node that moves a platform. Where it is at a given time is decided in the core.

mod calls;
mod course;
mod drawing;
mod lead;
mod outline;
mod placement;
mod pose;
mod track;

use godot::classes::notify::CanvasItemNotification as Notification;
use godot::classes::{Engine, INode2D, Path2D};
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};
use surefoot_core::mover::{Mode, Timing};

use crate::report::Reported;
use course::Course;

/// Far enough below the default of 0 that platforms move before bodies and their scripts.
const PRIORITY: i32 = -1000;

/// Moves its parent along waypoints or a [Path2D].
///
/// The parent's position is a pure function of `time`, so a platform never drifts, and setting
/// `time` rewinds it. The parent may be any [Node2D], such as a [OneWayPlatform], an
/// [AnimatableBody2D] or a [TileMapLayer]. Nothing moves in the editor.
#[derive(GodotClass)]
#[class(tool, base = Node2D)]
pub struct PlatformerMover2D {
    /// The stops, as offsets from where the parent starts, which is itself the first stop. In the
    /// 2D view, drag a point to move it, drag a plus to add one, and right-click to remove one.
    #[export]
    #[var(set)]
    waypoints: PackedVector2Array,
    /// A path to follow instead of `waypoints`. The parent is put on it, and stops only at its ends.
    #[export]
    #[var(get = get_path_to_follow, set = set_path_to_follow)]
    path: PhantomVar<Option<Gd<Path2D>>>,
    /// What happens after the last point: `MODE_BACK_AND_FORTH` or `MODE_LOOP`.
    #[export]
    #[var(get, set, hint = ENUM, hint_string = "Back and Forth,Loop")]
    mode: PhantomVar<i64>,
    /// The mean speed between two stops, in pixels a second. Changing it in a running game adjusts
    /// `time`, so that the parent goes on from where it is. So do `wait_time` and `easing`.
    #[export(range = (1.0, 600.0, 0.5, or_greater, suffix = "px/s"))]
    #[var(get, set)]
    speed: PhantomVar<f64>,
    /// Seconds spent at each stop. 0 turns waiting off.
    #[export(range = (0.0, 5.0, 0.01, or_greater, suffix = "s"))]
    #[var(get, set)]
    wait_time: PhantomVar<f64>,
    /// From 0 for a steady speed to 1 for starting and stopping gently.
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(get, set)]
    easing: PhantomVar<f64>,
    /// On, the parent's `position` is always whole. A body that jumps off still gets its true velocity.
    #[export]
    snap_to_whole_pixels: bool,
    /// Advances `time` on every physics tick. Turn it off to pause, or to set `time` yourself.
    #[export]
    running: bool,
    /// Seconds since the parent left its first stop. Setting it in a running game moves the parent
    /// at once. Set it in the inspector to start partway.
    #[export(range = (0.0, 10.0, 0.01, or_greater, or_less, suffix = "s"))]
    #[var(set)]
    time: f64,
    /// The stop that `go_to()` is taking the parent to, or -1. For rollback, save it with `time`.
    #[var(get, set)]
    called_stop: PhantomVar<i64>,

    timing: Timing,
    call: Option<usize>,
    /// The game has set `time` while the mover was not running.
    has_set_time: bool,
    /// The game has used `go_to()` or `advance()`, so no route can count on the round trip.
    is_on_call: bool,
    course: Course,
    placement: placement::Placement,
    /// What the editor last drew.
    drawn: outline::Drawing,
    reported: Reported,
    base: Base<Node2D>,
}

#[godot_api]
impl INode2D for PlatformerMover2D {
    fn init(base: Base<Node2D>) -> Self {
        base.to_init_gd().set_physics_process_priority(PRIORITY);
        Self {
            waypoints: PackedVector2Array::new(),
            path: PhantomVar::default(),
            mode: PhantomVar::default(),
            speed: PhantomVar::default(),
            wait_time: PhantomVar::default(),
            easing: PhantomVar::default(),
            snap_to_whole_pixels: false,
            running: true,
            time: 0.0,
            timing: Timing::default(),
            called_stop: PhantomVar::default(),
            call: None,
            has_set_time: false,
            is_on_call: false,
            course: Course::default(),
            placement: placement::Placement::default(),
            drawn: outline::Drawing::default(),
            reported: Reported::default(),
            base,
        }
    }

    fn on_notification(&mut self, what: Notification) {
        match what {
            Notification::ENTER_TREE => {
                let editing = Engine::singleton().is_editor_hint();
                self.base_mut().add_to_group(Self::GROUP);
                self.base_mut().set_process_internal(editing);
                self.base_mut().set_physics_process_internal(!editing);
            }
            Notification::READY => self.pose(),
            Notification::UNPARENTED => self.placement = placement::Placement::default(),
            Notification::INTERNAL_PHYSICS_PROCESS => self.tick(),
            Notification::INTERNAL_PROCESS => self.redraw_if_changed(),
            Notification::DRAW => self.draw_course(),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.fault().into_iter().map(GString::from).collect()
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        // The mover's own transform has no effect.
        let name = property.property_name.to_string();
        if ["position", "rotation", "scale", "skew"].contains(&name.as_str()) {
            property.usage = PropertyUsageFlags::NO_EDITOR;
        }
    }
}

#[godot_api]
impl PlatformerMover2D {
    /// Goes to the last point, and back the same way.
    #[constant]
    const MODE_BACK_AND_FORTH: i64 = 0;
    /// Goes to the last point, and straight on to the first.
    #[constant]
    const MODE_LOOP: i64 = 1;

    /// The parent has reached `stop`: the one that it was called to, or any while it is `running`.
    /// Setting `time` does not emit this.
    #[signal]
    pub fn arrived(stop: i64);

    #[func]
    fn get_called_stop(&self) -> i64 {
        self.call.filter(|_| !self.running).map_or(-1, |stop| stop as i64)
    }

    #[func]
    fn set_called_stop(&mut self, stop: i64) {
        if stop == -1 { self.call = None } else { self.go_to(stop) }
    }

    /// The seconds that one round trip takes, waits included.
    #[func]
    fn get_period(&mut self) -> f64 {
        self.course.route(&self.waypoints).period(&self.timing).unwrap_or(f64::INFINITY)
    }

    #[func]
    fn set_waypoints(&mut self, waypoints: PackedVector2Array) {
        match waypoints.as_slice().iter().find(|point| !point.is_finite()) {
            None => self.waypoints = waypoints,
            Some(point) => self.refuse("waypoints", point, "Give it finite points."),
        }
    }

    #[func]
    fn get_path_to_follow(&self) -> Option<Gd<Path2D>> {
        self.course.path()
    }

    #[func]
    fn set_path_to_follow(&mut self, path: Option<Gd<Path2D>>) {
        self.course.path = path;
    }

    #[func]
    fn get_mode(&self) -> i64 {
        if self.course.mode == Mode::Loop { Self::MODE_LOOP } else { Self::MODE_BACK_AND_FORTH }
    }

    #[func]
    fn set_mode(&mut self, mode: i64) {
        match mode {
            Self::MODE_BACK_AND_FORTH => self.course.mode = Mode::BackAndForth,
            Self::MODE_LOOP => self.course.mode = Mode::Loop,
            _ => self.refuse("mode", mode, "Use MODE_BACK_AND_FORTH or MODE_LOOP."),
        }
    }

    #[func]
    fn get_speed(&self) -> f64 {
        self.timing.speed
    }

    #[func]
    fn set_speed(&mut self, speed: f64) {
        if !self.retime(Timing { speed, ..self.timing }) {
            self.refuse("speed", speed, "Give it a finite value above 0, or turn running off.");
        }
    }

    #[func]
    fn get_wait_time(&self) -> f64 {
        self.timing.wait_time
    }

    #[func]
    fn set_wait_time(&mut self, wait_time: f64) {
        if !self.retime(Timing { wait_time, ..self.timing }) {
            self.refuse("wait_time", wait_time, "Give it a finite value of 0 or more.");
        }
    }

    #[func]
    fn get_easing(&self) -> f64 {
        self.timing.easing
    }

    #[func]
    fn set_easing(&mut self, easing: f64) {
        if !self.retime(Timing { easing, ..self.timing }) {
            self.refuse("easing", easing, "Give it a value from 0 to 1.");
        }
    }

    #[func]
    fn set_time(&mut self, time: f64) {
        if time.is_finite() {
            self.time = time;
            self.has_set_time |= !self.running && self.base().is_inside_tree();
            self.pose();
        } else {
            self.refuse("time", time, "Give it a finite value.");
        }
    }
}

impl PlatformerMover2D {
    fn retime(&mut self, timing: Timing) -> bool {
        if timing.check().is_ok() && timing != self.timing {
            if self.placement.has_ticked {
                let route = self.course.route(&self.waypoints);
                self.time = route.retime(&self.timing, &timing, self.time).unwrap_or(self.time);
            }
            self.timing = timing;
        }
        timing.check().is_ok()
    }

    fn refuse(&mut self, name: &'static str, value: impl std::fmt::Display, fix: &str) {
        self.reported.refuse(&self.to_gd(), name, value, fix);
    }

    fn platform(&self) -> Option<Gd<Node2D>> {
        self.base().get_parent()?.try_cast().ok()
    }

    fn fault(&self) -> Option<&'static str> {
        if self.platform().is_none() {
            Some(placement::NO_PLATFORM)
        } else if self.course.source(&self.waypoints).len() > 1 {
            None
        } else if self.course.path().is_some() {
            Some("The path has fewer than two points. Select the Path2D and add some.")
        } else {
            Some(
                "There is nowhere to go. Drag the plus in the 2D view to add a waypoint, or set a path.",
            )
        }
    }
}
