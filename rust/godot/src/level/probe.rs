//! The server has no getter for a shape's one-way flag, so where no node can tell, this tries it.

use godot::prelude::*;
use surefoot_core::{Aabb, DAffine2, DVec2};

use super::origin::Origin;
use super::piece::Piece;
use super::server::Space;
use super::{Server, Shapes, Source};
use crate::convert::{to_core, to_engine, to_pose};
use crate::fast::Live;
use crate::pool::Pool;

impl Source {
    /// Finds out which of the pieces near `region` are one-way.
    #[inline]
    pub(super) fn probe_one_ways(
        &mut self,
        server: &Server,
        space: Space,
        region: Aabb,
        epoch: u64,
        pool: &mut Pool<Shapes>,
    ) {
        let is_near = |piece: &Piece| {
            let at = |pose| piece.bounds().transformed(pose);
            self.history
                .iter()
                .fold(at(&self.pose), |all, (_, pose)| all.union(at(pose)))
                .overlaps(&region)
        };
        if matches!(self.origin, Origin::Tiles { .. }) {
            // Threaded physics may take no questions by the time that a body gets there.
            if !self.probed && (server.threaded || self.pieces().iter().any(is_near)) {
                self.probe_tiles(server, space);
                self.share_shapes(pool);
            }
            return;
        }
        for index in 0..self.pieces().len() {
            let piece = &self.pieces()[index];
            if piece.flags.owner.is_none()
                && piece.probed != epoch
                && piece.bounds().transformed(&self.pose).overlaps(&region)
            {
                let passes = passes_from_below(server, space, self, piece);
                let piece = &mut self.pieces_mut()[index];
                (piece.flags.one_way, piece.probed) = (passes.then_some(Vector2::UP), epoch);
            }
        }
    }

    /// A tile body's shapes are all one-way or all solid.
    fn probe_tiles(&mut self, server: &Server, space: Space) {
        let lowest =
            self.pieces().iter().max_by(|a, b| a.bounds().max.y.total_cmp(&b.bounds().max.y));
        if lowest.is_some_and(|piece| passes_from_below(server, space, self, piece)) {
            self.pieces_mut().iter_mut().for_each(|piece| piece.flags.one_way = Some(Vector2::UP));
            self.may_share = true;
        }
        self.probed = true;
    }
}

/// Moves a pixel up into the piece's lowest point. In doubt, the piece is solid.
fn passes_from_below(server: &Server, space: Space, source: &Source, piece: &Piece) -> bool {
    let body = source.rid;
    let mut pose = to_pose(server.fast.body_get_transform(body));
    if let Origin::Tiles { corner, .. } = source.origin {
        pose.translation = pose.transform_point2(to_core(corner));
    }
    let pose = piece.pose_in(&pose);
    let Some((lowest, down)) = lowest_point(piece, &pose) else { return false };
    // The engine works in f32, and far from the origin it overlooks a probe that is too small.
    let size = (lowest.abs().max_element() * f64::from(f32::EPSILON) * 256.0).max(1.0);
    let approach = 2.0 * size;

    let (physics, layers) = (server.fast, server.fast.body_get_collision_layer(body));
    let path = Aabb::around(lowest, DVec2::splat(2.0 * approach));
    let others = server.bodies_in(space, path, layers, std::iter::once(body));
    let mut motion = server.probe_motion.clone();
    motion.set_exclude_bodies(&others.into_iter().collect());
    let (test, start) = (Live::held(&motion), to_engine(lowest + down * approach));
    test.set_from(Transform2D::IDENTITY.scaled(Vector2::splat(size as f32)).translated(start));
    test.set_margin(size as f32 / 8.0);
    test.set_motion(to_engine(down * -2.0 * approach));
    server.put_probe_in(physics.body_get_space(body));
    physics.body_set_collision_mask(server.probe, layers);
    server.finish_commands();
    let stopped = server.physics.clone().body_test_motion(server.probe, &motion);
    physics.body_set_collision_mask(server.probe, 0);
    !stopped
}

fn lowest_point(piece: &Piece, pose: &DAffine2) -> Option<(DVec2, DVec2)> {
    let down = pose.matrix2.y_axis.try_normalize()?;
    let points = piece.parts.all().iter().flat_map(|part| {
        part.corners().map(|corner| pose.transform_point2(corner + DVec2::Y * part.radius()))
    });
    let lowest = points.max_by(|a, b| a.dot(down).total_cmp(&b.dot(down)))?;
    // A world boundary ends where an f32 can no longer place the probe.
    (lowest.abs().max_element() < surefoot_core::limits::COORDINATE).then_some((lowest, down))
}
