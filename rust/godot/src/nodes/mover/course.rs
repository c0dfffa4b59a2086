//! The mover's route, read from its waypoints or its path.

use godot::classes::Path2D;
use godot::prelude::*;
use surefoot_core::mover::{Mode, Route};

use crate::engine::convert::to_core;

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

    /// The route as it was last asked for.
    pub fn last_route(&self) -> &Route {
        &self.route
    }

    pub fn route(&mut self, waypoints: &PackedVector2Array) -> &Route {
        let wanted = (self.source(waypoints), self.mode, self.path().is_some());
        if wanted != self.built_from {
            let points = wanted.0.as_slice().iter().filter(|point| point.is_finite());
            let points: Vec<_> = points.copied().map(to_core).collect();
            let build = if wanted.2 { Route::along } else { Route::through };
            self.route = build(&points, self.mode).unwrap_or_default();
            self.built_from = wanted;
        }
        &self.route
    }
}
