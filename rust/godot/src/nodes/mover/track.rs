//! A mover as routes see it.

use godot::classes::Engine;
use godot::prelude::*;
use surefoot_core::DVec2;
use surefoot_core::nav::Track;

use super::PlatformerMover2D;
use super::placement::parent_space;
use crate::engine::convert::{to_core, to_engine, to_pose};

impl PlatformerMover2D {
    /// Every mover in the tree is in this group.
    pub const GROUP: &str = "_surefoot_movers";

    /// The platform, its trip, and the way from where it is to where it is at time 0.
    pub fn track(&mut self) -> Option<(Gd<Node2D>, Track, DVec2)> {
        let (platform, route) = (self.platform()?, self.course.route(&self.waypoints).clone());
        let now = platform.get_position();
        let start = self.placement.start(now);
        let (space, parent) = (self.route_space(&platform, start), parent_space(&platform));
        let first = space * to_engine(*route.points().first().filter(|_| route.length() > 0.0)?);
        let track = Track { route, timing: self.timing, basis: to_pose(parent * space).matrix2 };
        Some((platform, track, to_core(parent.basis_xform(first - now))))
    }

    pub fn clock(&self) -> f64 {
        self.time
    }

    /// Whether it goes round and round. In a game that `is_stepped` by its own loop, one whose time
    /// is set does too. The editor cannot tell, and takes it that the time will be.
    pub fn repeats(&self, is_stepped: bool) -> bool {
        let is_set = self.has_set_time || Engine::singleton().is_editor_hint();
        self.running || (is_stepped && is_set && !self.is_on_call)
    }
}
