//! Showing the route in the editor.

use godot::prelude::*;

use super::PlatformerMover2D;
use crate::engine::convert::to_engine;
use crate::nodes::palette;

impl PlatformerMover2D {
    /// From waypoints to the world, while they are in use and the parent is at its start.
    pub fn waypoint_space(&self) -> Option<Transform2D> {
        let platform = self.platform().filter(|_| self.course.path().is_none())?;
        Some(self.world_space(&platform))
    }

    fn world_space(&self, platform: &Gd<Node2D>) -> Transform2D {
        super::placement::parent_space(platform)
            * self.route_space(platform, platform.get_position())
    }

    /// The round trip in the mover's own space.
    fn line(&mut self) -> Vec<Vector2> {
        let own = self.base().get_global_transform();
        let Some(platform) = self.platform().filter(|_| own.determinant() != 0.0) else {
            return Vec::new();
        };
        let space = own.affine_inverse() * self.world_space(&platform);
        let points = self.course.route(&self.waypoints).points();
        points.iter().map(|&point| space * to_engine(point)).collect()
    }

    pub(super) fn redraw_if_changed(&mut self) {
        let line = self.line();
        if line != self.drawn {
            self.drawn = line;
            self.base_mut().queue_redraw();
            self.base_mut().update_configuration_warnings();
        }
    }

    pub(super) fn draw_course(&mut self) {
        if self.drawn.len() < 2 {
            return;
        }
        let line = PackedVector2Array::from(self.drawn.as_slice());
        let stops = if self.course.path().is_some() { &[] } else { line.as_slice() };
        let mut canvas = self.base_mut();
        canvas.draw_polyline(&line, palette::ROUTE);
        for &stop in stops {
            canvas.draw_circle(stop, 2.0, palette::ROUTE);
        }
    }
}
