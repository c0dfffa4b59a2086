//! What the physics server has no getter for, found by trying a move.

use godot::prelude::*;
use surefoot_core::level::{Collider, Shape};
use surefoot_core::{Aabb, Convex, DAffine2, DVec2, limits, tolerance};

use crate::engine::convert::{to_engine, to_pose};
use crate::engine::{BoxQuery, MotionTest, OVERFLOW, Physics, SpaceState};

/// How far round a point shapes are counted, to tell whether a pile of them may hide it.
const PILE_REACH: f64 = 64.0;

/// The bounds of the private body that makes probes.
const PIXEL: Aabb = Aabb { min: DVec2::splat(-0.5), max: DVec2::splat(0.5) };

pub(super) struct Probe<'a> {
    pub physics: &'a Physics,
    pub space: &'a SpaceState,
    pub query: &'a mut BoxQuery,
}

impl Probe<'_> {
    /// Moves a pixel up into the shape's lowest point. In doubt, the shape is solid.
    pub fn is_one_way(&mut self, body: Rid, shape: &Shape) -> bool {
        let server = self.physics.server;
        let layers = server.body_get_collision_layer(body);
        let test = self.approach(body, shape, DVec2::Y, layers, PIXEL);
        test.is_some_and(|test| {
            !self.physics.probe_is_stopped(server.body_get_space(body), layers, &test)
        })
    }

    /// Whether the server takes a shape into its queries. `None` if that cannot be told.
    #[inline]
    pub fn is_enabled(
        &mut self,
        body: Rid,
        index: i32,
        shape: &Shape,
        is_only_shape: bool,
    ) -> Option<bool> {
        let server = self.physics.server;
        server.body_get_space(body).is_valid().then_some(())?;
        if is_only_shape && self.physics.has_enabled_shape(body) == Some(true) {
            return Some(true);
        }
        let layers = server.body_get_collision_layer(body);
        if layers == 0 {
            // No query finds such a body.
            return self.physics.has_enabled_shape(body).filter(|&any| !any);
        }
        let pose = shape.pose_in(&to_pose(server.body_get_transform(body)));
        let point = pose.transform_point2(point_in(shape)?);
        let query = self.query.aim(Aabb::around(point, DVec2::splat(probe_size(point) / 2.0)));
        if query.finds_shape(self.space, layers, body, index) {
            return Some(true);
        }
        // It may be new, or lie behind a pile of shapes.
        self.physics.flush_shapes();
        if query.finds_shape(self.space, layers, body, index) {
            return Some(true);
        }
        let pile = query.aim(Aabb::around(point, DVec2::splat(PILE_REACH)));
        (pile.shape_count(self.space, &[]) < OVERFLOW && pose.matrix2.determinant().is_normal())
            .then_some(false)
    }

    /// Moves `mover`, shrunk to a pixel, down onto the top of `other`. If that does not stop it, one
    /// has an exception for the other. In doubt, they collide.
    pub fn is_excepted(
        &mut self,
        mover: (Rid, &Collider),
        mask: u32,
        other: (Rid, &Collider),
    ) -> bool {
        let usable = |shape: &&Shape| !shape.bounds().is_empty();
        let (Some(own), Some(shape)) =
            (mover.1.shapes().iter().find(usable), other.1.shapes().iter().find(usable))
        else {
            return false;
        };
        let side = shape.one_way.map_or(DVec2::NEG_Y, |one_way| one_way.up);
        let test = self.approach(other.0, shape, side, mask, own.bounds());
        if test.is_none_or(|test| self.physics.is_stopped(mover.0, &test)) {
            return false;
        }
        // The shape may stop nobody, as when it has been disabled since it was last probed.
        let space = self.physics.server.body_get_space(other.0);
        let test = self.approach(other.0, shape, side, mask, PIXEL);
        test.is_some_and(|test| self.physics.probe_is_stopped(space, mask, &test))
    }

    /// A move of something with the bounds `own` through a shape's outermost point on `side`, where
    /// the server has it, which ignores every other body on `mask`.
    fn approach(
        &mut self,
        body: Rid,
        shape: &Shape,
        side: DVec2,
        mask: u32,
        own: Aabb,
    ) -> Option<MotionTest> {
        let pose = shape.pose_in(&to_pose(self.physics.server.body_get_transform(body)));
        let outward = pose.transform_vector2(side).try_normalize()?;
        let height = |point: &DVec2| point.dot(outward);
        let faces =
            shape.parts.all().iter().filter_map(|part| outermost(part, &pose, side, outward));
        let target = faces.max_by(|a, b| height(a).total_cmp(&height(b)))?;
        // A world boundary ends where an f32 can no longer place the probe.
        (target.abs().max_element() < limits::COORDINATE).then_some(())?;
        let size = probe_size(target);
        let scale = DVec2::splat(size) / own.size().max(DVec2::ONE);
        let start = target + outward * 2.0 * size - own.center() * scale;
        let path = Aabb::around(target, DVec2::splat(4.0 * size));
        Some(MotionTest {
            from: Transform2D::IDENTITY.scaled(to_engine(scale)).translated(to_engine(start)),
            motion: to_engine(outward * -4.0 * size),
            margin: size as f32 / 8.0,
            ignored: self.query.aim(path).new_bodies(self.space, mask, &[body]),
        })
    }
}

/// The middle of the face or corner that lies farthest on `side`, which in the world is `outward`.
fn outermost(part: &Convex, pose: &DAffine2, side: DVec2, outward: DVec2) -> Option<DVec2> {
    let points =
        || part.corners().map(|corner| pose.transform_point2(corner + side * part.radius()));
    let farthest = points().map(|point| point.dot(outward)).reduce(f64::max)?;
    let ends = points().filter(|point| point.dot(outward) >= farthest - tolerance::TOUCH);
    Some(ends.fold(Aabb::EMPTY, Aabb::including).center())
}

/// The engine works in f32, and far from the origin it overlooks a probe that is too small.
fn probe_size(point: DVec2) -> f64 {
    (point.abs().max_element() * f64::from(f32::EPSILON) * 256.0).max(1.0)
}

/// The middle of the shape's first part. For a world boundary, the middle of its edge.
fn point_in(shape: &Shape) -> Option<DVec2> {
    let corners: smallvec::SmallVec<[DVec2; 8]> = shape.parts.all().first()?.corners().collect();
    let middle = corners.iter().sum::<DVec2>() / corners.len() as f64;
    let edges = corners.iter().zip(corners.iter().cycle().skip(1)).map(|(a, b)| a.midpoint(*b));
    std::iter::once(middle)
        .chain(edges)
        .find(|point| point.abs().max_element() < limits::COORDINATE)
}
