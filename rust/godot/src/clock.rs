//! Which tick or frame the engine is in.

use godot::classes::{Engine, Node};
use godot::prelude::*;

use crate::fast::Live;

/// A physics tick, or the idle part of a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Moment {
    pub in_physics: bool,
    count: u64,
}

impl Moment {
    #[inline]
    pub fn now(engine: Live<Engine>) -> Self {
        let in_physics = engine.is_in_physics_frame();
        let count =
            if in_physics { engine.get_physics_frames() } else { engine.get_process_frames() };
        Self { in_physics, count }
    }

    /// The time step that `_physics_process` or `_process` is given now.
    #[inline]
    pub fn delta<T: Inherits<Node>>(self, node: Live<T>) -> f64 {
        if self.in_physics {
            node.get_physics_process_delta_time()
        } else {
            node.get_process_delta_time()
        }
    }
}

/// One tick in real time, for when the game's time stands still.
pub fn unscaled_tick() -> f64 {
    1.0 / f64::from(Engine::singleton().get_physics_ticks_per_second())
}
