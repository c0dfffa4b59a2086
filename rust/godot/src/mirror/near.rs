//! What is read of a body only once something is about to meet it: its exceptions, and the flags
//! that need a probe.

use godot::prelude::*;
use surefoot_core::level::Shape;
use surefoot_core::{Aabb, ColliderId, Level};

use super::cache::BodyCache;
use super::cached_body::CachedBody;
use super::cached_shape::CachedShape;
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
    // The list of a body with no node cannot be read at all.
    let needs_probe = own.exceptions.has_unnamed
        || body.exceptions.has_unnamed
        || matches!(body.origin, Origin::Server);
    let probe = probe.filter(|_| needs_probe)?;
    Some(probe.is_excepted((own.rid, level.get(asker)?), mask, (body.rid, level.get(other)?)))
}

/// Finds out what no node can tell of the shapes near `region`: which are disabled in the server,
/// and which of those with no node are one-way.
#[inline]
pub(super) fn probe_shapes(
    body: &mut CachedBody,
    level: &mut Level,
    probe: &mut Probe,
    region: Aabb,
    epoch: u64,
) {
    if matches!(body.origin, Origin::Tiles { .. }) {
        return probe_tiles(body, level, probe);
    }
    let Some(collider) = level.get(body.id) else { return };
    let (is_only_shape, mut has_changed) = (body.shapes.len() == 1, false);
    for ((cached, shape), index) in body.shapes.iter_mut().zip(collider.shapes()).zip(0..) {
        if cached.probed_epoch == epoch
            || !cached.flags.enabled
            || !(is_only_shape
                || body.is_character
                || shape.bounds().transformed(collider.pose()).overlaps(&region))
        {
            continue;
        }
        let before = (cached.enabled_in_server, cached.flags);
        cached.probed_epoch = epoch;
        let is_enabled = probe.is_enabled(body.rid, index, shape, is_only_shape);
        cached.enabled_in_server = is_enabled.filter(|&is_enabled| !is_enabled);
        if cached.flags.owner.is_none() && cached.is_enabled() {
            cached.flags.one_way = probe.is_one_way(body.rid, shape).then_some(Vector2::UP);
        }
        has_changed |= before != (cached.enabled_in_server, cached.flags);
    }
    // A script that disables one shape may have enabled another in its place, as for a crouch.
    let is_overruled = |shape: &CachedShape| shape.flags.enabled && !shape.is_enabled();
    let may_have_swapped = body.shapes.iter().any(is_overruled);
    for ((cached, shape), index) in body.shapes.iter_mut().zip(collider.shapes()).zip(0..) {
        if !cached.flags.enabled {
            let is_enabled =
                may_have_swapped && probe.is_enabled(body.rid, index, shape, false) == Some(true);
            has_changed |= cached.is_enabled() != is_enabled;
            cached.enabled_in_server = is_enabled.then_some(true);
        }
    }
    if has_changed {
        body.write_flags(level);
    }
}

/// A tile body's shapes are all one-way or all solid, and never change.
#[inline]
fn probe_tiles(body: &mut CachedBody, level: &mut Level, probe: &mut Probe) {
    if std::mem::replace(&mut body.is_probed, true) {
        return;
    }
    let bottom = |shape: &&Shape| shape.bounds().max.y;
    let shapes = level.get(body.id).map_or(&[][..], |collider| collider.shapes());
    let lowest = shapes.iter().max_by(|a, b| bottom(a).total_cmp(&bottom(b)));
    if lowest.is_some_and(|shape| probe.is_one_way(body.rid, shape)) {
        body.shapes.iter_mut().for_each(|shape| shape.flags.one_way = Some(Vector2::UP));
        body.write_flags(level);
    }
    body.shapes = Vec::new();
}
