//! The mover's route, read from its waypoints or its path, and drawn in the editor.

use godot::classes::Path2D;
use godot::prelude::*;
use surefoot_core::mover::{Mode, Route};

use super::PlatformerMover2D;
use crate::convert::{to_core, to_engine};
use crate::editor::palette;

/// Arrays and curves are edited in place without notice, so the route is checked against them.
#[derive(Default)]
pub(super) struct Course {
    pub path: Option<Gd<Path2D>>,
    pub mode: Mode,
    built_from: (PackedVector2Array, Mode, bool),
    route: Route,
}

impl Course {
    pub fn path(&self) -> Option<Gd<Path2D>> {
        self.path.as_ref().filter(|path| path.is_instance_valid()).cloned()
    }

    /// The points to go through, in the path's space or as offsets.
    pub fn source(&self, waypoints: &PackedVector2Array) -> PackedVector2Array {
        match self.path() {
            Some(path) => {
                path.get_curve().map(|curve| curve.get_baked_points()).unwrap_or_default()
            }
            None => [Vector2::ZERO].iter().chain(waypoints.as_slice()).copied().collect(),
        }
    }

    pub fn route(&mut self, waypoints: &PackedVector2Array) -> &Route {
        let wanted = (self.source(waypoints), self.mode, self.path().is_some());
        if wanted != self.built_from {
            let points: Vec<_> = wanted.0.as_slice().iter().copied().map(to_core).collect();
            let build = if wanted.2 { Route::along } else { Route::through };
            self.route = build(&points, self.mode);
            self.built_from = wanted;
        }
        &self.route
    }
}

impl PlatformerMover2D {
    /// From waypoints to the world, while they are in use and the parent is at its start.
    pub fn waypoint_space(&self) -> Option<Transform2D> {
        let platform = self.platform().filter(|_| self.course.path().is_none())?;
        Some(self.world_space(&platform))
    }

    fn world_space(&self, platform: &Gd<Node2D>) -> Transform2D {
        super::pose::parent_space(platform) * self.route_space(platform, platform.get_position())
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
