//! What is read of a body only once something is about to meet it: its exceptions, and the flags
//! that need a probe.

use godot::prelude::*;
use surefoot_core::level::Shape;
use surefoot_core::{Aabb, ColliderId, Level};

use super::cache::BodyCache;
use super::cached_body::CachedBody;
use super::origin::Origin;
use super::probe::Probe;
use crate::engine::Reply;

/// Whether `asker` and `other` pass through each other. The asker's exceptions have just been read.
#[inline]
pub(super) fn is_excepted(
    cache: &mut BodyCache,
    level: &Level,
    probe: Option<&mut Probe>,
    (asker, mask): (ColliderId, u32),
    other: ColliderId,
    reply: &mut Reply,
) -> Option<bool> {
    let [own, body] = cache.bodies.get_disjoint_mut([asker, other])?;
    if let Origin::Node { node, .. } = body.origin
        && std::mem::replace(&mut body.exceptions.read_epoch, cache.epoch) != cache.epoch
    {
        body.exceptions.read(node, body.rid, reply);
    }
    if own.exceptions.contains(body.rid) || body.exceptions.contains(own.rid) {
        return Some(true);
    }
    let needs_probe = own.exceptions.has_unnamed || body.exceptions.has_unnamed;
    let probe = probe.filter(|_| needs_probe)?;
    Some(probe.is_excepted((own.rid, level.get(asker)?), mask, (body.rid, level.get(other)?)))
}

/// Finds out which shapes are one-way, where no node can tell.
#[inline]
pub(super) fn probe_one_ways(
    body: &mut CachedBody,
    level: &mut Level,
    probe: &mut Probe,
    region: Aabb,
    epoch: u64,
) {
    let is_tiles = matches!(body.origin, Origin::Tiles { .. });
    if body.is_probed {
        return;
    }
    body.is_probed = is_tiles;
    let Some(collider) = level.get(body.id) else { return };
    let (rid, mut has_changed) = (body.rid, false);
    let mut side_of = |shape: &Shape| probe.is_one_way(rid, shape).then_some(Vector2::UP);
    if is_tiles {
        // A tile body's shapes are all one-way or all solid.
        let bottom = |shape: &&Shape| shape.bounds().max.y;
        let lowest = collider.shapes().iter().max_by(|a, b| bottom(a).total_cmp(&bottom(b)));
        let side = lowest.and_then(side_of);
        body.shapes.iter_mut().for_each(|shape| shape.flags.one_way = side);
        has_changed = side.is_some();
    } else {
        for (cached, shape) in body.shapes.iter_mut().zip(collider.shapes()) {
            if cached.flags.owner.is_none()
                && shape.bounds().transformed(collider.pose()).overlaps(&region)
                && std::mem::replace(&mut cached.probed_epoch, epoch) != epoch
            {
                let side = side_of(shape);
                has_changed |= std::mem::replace(&mut cached.flags.one_way, side) != side;
            }
        }
    }
    if has_changed {
        body.write_flags(level);
    }
    if is_tiles {
        body.shapes = Vec::new();
    }
}
