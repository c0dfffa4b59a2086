//! Platforms that are synced to physics, but moved between ticks, as a Tween does by default.
//!
//! Such a node hands each write to the server and goes back, so its moves show in ticks, in uneven
//! lumps. Only a child hears of the writes. One is added, as an internal node, to time them.

use godot::classes::node::InternalMode;
use godot::classes::notify::CanvasItemNotification as Notification;
use godot::classes::{Engine, INode2D};
use godot::prelude::*;

#[derive(GodotClass)]
#[class(internal, init, base = Node2D)]
struct SurefootIdleClock {
    /// The length of the frames with a write that the server has yet to step to.
    seconds: f64,
    last_frame: Option<u64>,
    base: Base<Node2D>,
}

#[godot_api]
impl INode2D for SurefootIdleClock {
    fn on_notification(&mut self, what: Notification) {
        if what != Notification::TRANSFORM_CHANGED {
            return;
        }
        // The engine sends no more of these until the transform has been read.
        self.base().get_global_transform();
        let engine = Engine::singleton();
        let frame = Some(engine.get_process_frames());
        if !engine.is_in_physics_frame() && std::mem::replace(&mut self.last_frame, frame) != frame
        {
            self.seconds += self.base().get_process_delta_time();
        }
    }
}

pub(super) struct IdleClock {
    node: Gd<SurefootIdleClock>,
    seconds: Option<f64>,
    /// The platform's transform, if the last step was to take it from there.
    due_to_leave: Option<Transform2D>,
    is_moving: bool,
}

impl IdleClock {
    pub fn new(mut platform: Gd<Node>) -> Self {
        let mut node = SurefootIdleClock::new_alloc();
        node.set_notify_transform(true);
        // Adding a node can call scripts.
        platform.call_deferred("add_child", vslice![node, false, InternalMode::BACK]);
        Self { node, seconds: None, due_to_leave: None, is_moving: false }
    }

    pub fn skip_frame(&mut self) {
        let engine = Engine::singleton();
        if self.node.is_instance_valid() && !engine.is_in_physics_frame() {
            let mut clock = self.node.bind_mut();
            (clock.seconds, clock.last_frame) = (0.0, Some(engine.get_process_frames()));
            self.seconds = None;
        }
    }

    /// The seconds that the platform's next move stands for, for as long as frames move it.
    pub fn end_tick(&mut self, transform: Transform2D) -> Option<f64> {
        let mut clock = self.node.is_instance_valid().then(|| self.node.bind_mut())?;
        let seconds = std::mem::take(&mut clock.seconds);
        let frame = Engine::singleton().get_process_frames();
        let is_written = clock.last_frame.is_some_and(|last| last + 1 >= frame);
        // A script may go on writing the same position.
        let was_moving = self.is_moving;
        self.is_moving = self.due_to_leave.map_or(was_moving, |from| from != transform);
        self.due_to_leave = (seconds > 0.0).then_some(transform);
        self.seconds =
            if seconds > 0.0 { Some(seconds) } else { self.seconds.filter(|_| is_written) };
        self.seconds.filter(|_| self.is_moving || !was_moving)
    }
}

impl Drop for IdleClock {
    fn drop(&mut self) {
        if self.node.is_instance_valid() {
            self.node.queue_free();
        }
    }
}
