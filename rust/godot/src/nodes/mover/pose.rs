//! Putting the parent where the route says.

use godot::classes::{CanvasItem, Engine};
use godot::prelude::*;
use surefoot_core::round_platform;

use super::PlatformerMover2D;
use super::lead::lead_server;
use super::placement::{NO_PLATFORM, parent_space, put};
use crate::engine::convert::{to_core, to_engine};
use crate::engine::tree::canvas_parent;
use crate::runtime;

impl PlatformerMover2D {
    pub(super) fn tick(&mut self) {
        if self.is_under_way() || self.placement.unconfirmed {
            for stop in self.pass_time(self.base().get_physics_process_delta_time()) {
                // A handler may free the mover, which is borrowed here.
                self.base_mut().call_deferred("emit_signal", vslice!["arrived", stop as i64]);
            }
            self.pose();
        }
        let has_led = self.is_under_way() && self.lead().is_some();
        (self.placement.has_ticked, self.placement.unconfirmed) = (true, has_led);
    }

    fn lead(&mut self) -> Option<()> {
        let (platform, (start, last)) = (self.platform()?, self.placement.start_and_last?);
        let (time, _) = self.time_after(self.base().get_physics_process_delta_time());
        let point = self.course.route(&self.waypoints).position_at(&self.timing, time).ok()?;
        let next = self.rounded(self.route_space(&platform, start) * to_engine(point));
        let ahead =
            Some(parent_space(&platform).basis_xform(next - last)).filter(|way| way.is_finite())?;
        // A static body takes a pose at once, and its first riders read its start from the server.
        if !self.placement.has_ticked && platform.get_class() == "StaticBody2D" {
            return None;
        }
        let _reentrant = self.base_mut();
        lead_server(&platform, ahead);
        Some(())
    }

    pub(super) fn pose(&mut self) {
        if !self.base().is_inside_tree() || Engine::singleton().is_editor_hint() {
            return;
        }
        let Some(mut platform) = self.platform() else {
            return self.reported.error(&self.to_gd(), "parent", NO_PLATFORM);
        };
        let route = self.course.route(&self.waypoints);
        let point = route.position_at(&self.timing, self.time);
        let Some(point) = point.ok().filter(|_| route.length() > 0.0) else { return };

        let start = self.placement.start(platform.get_position());
        let position = self.route_space(&platform, start) * to_engine(point);
        if position.is_finite() {
            let position = self.round(&platform, position);
            self.placement.start_and_last = Some((start, position));
            self.placement.unconfirmed = true;
            let _reentrant = self.base_mut();
            put(&mut platform, position);
        }
    }

    fn rounded(&self, position: Vector2) -> Vector2 {
        if self.snap_to_whole_pixels {
            to_engine(round_platform(to_core(position)))
        } else {
            position
        }
    }

    /// Where the platform is put for `position`. Its riders are told what it is short of that.
    fn round(&mut self, platform: &Gd<Node2D>, position: Vector2) -> Vector2 {
        let before = std::mem::take(&mut self.placement.remainder);
        if !self.snap_to_whole_pixels {
            return position;
        }
        let whole = self.rounded(position);
        self.placement.remainder = position - whole;
        let rounded_off = parent_space(platform).basis_xform(position - whole - before);
        runtime::note_rounding(platform.instance_id(), to_core(rounded_off));
        whole
    }

    /// From the route's points to values of the platform's `position`, given its `start`.
    pub(super) fn route_space(&self, platform: &Gd<Node2D>, start: Vector2) -> Transform2D {
        let Some(path) = self.course.path() else {
            return Transform2D::IDENTITY.translated(start);
        };
        // A path inside the platform must not run away with it, so it counts as left at the start.
        let mut within = Transform2D::IDENTITY;
        let mut item = Some(path.clone().upcast::<CanvasItem>());
        while let Some(link) = item {
            if link.instance_id() == platform.instance_id() {
                return Transform2D { origin: start, ..platform.get_transform() } * within;
            }
            within = link.get_transform() * within;
            item = canvas_parent(&link);
        }
        let space = parent_space(platform);
        if space.determinant() == 0.0 { within } else { space.affine_inverse() * within }
    }
}
