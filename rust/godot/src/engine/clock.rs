//! Which tick or frame the engine is in.

use godot::classes::{Engine, Node};
use godot::prelude::*;

use super::handle::{Handle, Singleton};

/// A physics tick, or the idle part of a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Moment {
    pub in_physics: bool,
    count: u64,
}

impl Moment {
    #[inline]
    pub fn now(engine: Singleton<Engine>) -> Self {
        let in_physics = engine.is_in_physics_frame();
        let count =
            if in_physics { engine.get_physics_frames() } else { engine.get_process_frames() };
        Self { in_physics, count }
    }

    /// Whether the tick after this tick is over, or the frame after this frame.
    pub fn has_next_one_ended(self, engine: Singleton<Engine>) -> bool {
        // The engine counts a tick as it begins, and a frame as it ends.
        if self.in_physics {
            engine.get_physics_frames() - u64::from(engine.is_in_physics_frame()) > self.count
        } else {
            engine.get_process_frames() > self.count + 1
        }
    }

    /// The time step that `_physics_process` or `_process` is given now.
    #[inline]
    pub fn delta<T: Inherits<Node>>(self, node: Handle<T>) -> Option<f64> {
        delta(node, self.in_physics)
    }
}

#[inline]
pub fn delta<T: Inherits<Node>>(node: Handle<T>, in_physics: bool) -> Option<f64> {
    if in_physics { node.get_physics_process_delta_time() } else { node.get_process_delta_time() }
}

/// One tick in real time.
pub fn one_tick() -> f64 {
    1.0 / f64::from(Engine::singleton().get_physics_ticks_per_second())
}

/// `delta`, or one tick while the game's time stands still.
pub fn or_one_tick(delta: f64) -> f64 {
    if delta > 0.0 { delta } else { one_tick() }
}
