//! Showing the route in the editor.

use godot::prelude::*;

use super::PlatformerMover2D;
use super::outline::{Drawing, outline_of};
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

    fn drawing(&mut self) -> Option<Drawing> {
        let own = self.base().get_global_transform();
        let platform = self.platform().filter(|_| own.determinant() != 0.0)?;
        let (to_own, to_world) = (own.affine_inverse(), self.world_space(&platform));
        let points = self.course.route(&self.waypoints).points();
        let route: Vec<_> = points.iter().map(|&point| to_world * to_engine(point)).collect();

        let stops = self.course.source(&self.waypoints);
        let stops = match stops.as_slice() {
            [first, .., last] if self.course.path().is_some() => vec![*first, *last],
            all => all.to_vec(),
        };
        let (outline, here) =
            (outline_of(&platform.clone().upcast()), platform.get_global_position());
        let shifts = stops.into_iter().map(|stop| to_world * stop - here);
        let outlines = shifts
            .filter(|shift| shift.is_finite() && !shift.is_zero_approx())
            .flat_map(|shift| outline.iter().map(move |&point| to_own * (point + shift)))
            .collect();
        Some(Drawing { route: route.into_iter().map(|point| to_own * point).collect(), outlines })
    }

    pub(super) fn redraw_if_changed(&mut self) {
        let drawing = self.drawing().unwrap_or_default();
        if drawing != self.drawn {
            self.drawn = drawing;
            self.base_mut().queue_redraw();
            self.base_mut().update_configuration_warnings();
        }
    }

    pub(super) fn draw_course(&mut self) {
        if self.drawn.route.len() < 2 {
            return;
        }
        let line = PackedVector2Array::from(self.drawn.route.as_slice());
        let outlines = PackedVector2Array::from(self.drawn.outlines.as_slice());
        let stops = if self.course.path().is_some() { &[] } else { line.as_slice() };
        let mut canvas = self.base_mut();
        if !outlines.is_empty() {
            canvas.draw_multiline(&outlines, palette::STOP);
        }
        canvas.draw_polyline(&line, palette::ROUTE);
        for &stop in stops {
            canvas.draw_circle(stop, 2.0, palette::ROUTE);
        }
    }
}
