//! Where two sets of colliders differ.
//!
//! An engine merges tiles and cuts them up anew after each edit, so one tile changes many shapes.
//! Subtracting the old shapes from the new, and the new from the old, leaves just that tile.

use glam::DVec2;
use rustc_hash::FxHashMap;

use crate::geometry::Aabb;
use crate::level::{Behavior, Collider, OneWay, Zone};

/// With more changed parts than this, their bounds are taken as they are.
const MOST_SUBTRACTED: usize = 256;

/// A remainder smaller than this, in square pixels, is rounding.
const SLIVER: f64 = 1e-3;

type Ring = Vec<DVec2>;

/// A convex part in the world's coordinates.
#[derive(PartialEq)]
pub(super) struct Part {
    bounds: Aabb,
    /// Clockwise on the screen.
    ring: Ring,
    radius: f64,
    material: (u32, Option<OneWay>, Behavior, Option<Zone>),
}

pub(super) fn parts_of(collider: &Collider) -> impl Iterator<Item = Part> {
    collider.shapes().iter().filter(|shape| shape.enabled).flat_map(move |shape| {
        let pose = shape.pose_in(collider.pose());
        let turned = |way: OneWay| OneWay { up: pose.matrix2 * way.up, outline: None, ..way };
        let material =
            (collider.layers(), shape.one_way.map(turned), *collider.behavior(), collider.zone());
        shape.parts.all().iter().map(move |convex| {
            let mut ring: Ring = convex.corners().map(|at| pose.transform_point2(at)).collect();
            if area(&ring) < 0.0 {
                ring.reverse();
            }
            Part { bounds: convex.bounds_at(&pose), ring, radius: convex.radius(), material }
        })
    })
}

/// Boxes that cover all that is in one list and not in the other.
pub(super) fn between(before: &[Part], after: &[Part]) -> Vec<Aabb> {
    let (removed, added) = (missing_from(after, before), missing_from(before, after));
    if removed.len() + added.len() > MOST_SUBTRACTED {
        return removed.iter().chain(&added).map(|part| part.bounds).collect();
    }
    let gone = removed.iter().flat_map(|part| part.without(&added));
    gone.chain(added.iter().flat_map(|part| part.without(&removed))).collect()
}

fn missing_from<'a>(others: &[Part], parts: &'a [Part]) -> Vec<&'a Part> {
    let key = |part: &Part| part.bounds.center().as_vec2().to_array().map(f32::to_bits);
    let mut by_place = FxHashMap::<_, Vec<&Part>>::default();
    others.iter().for_each(|other| by_place.entry(key(other)).or_default().push(other));
    let is_new = |part: &&Part| by_place.get(&key(part)).is_none_or(|same| !same.contains(part));
    parts.iter().filter(is_new).collect()
}

impl Part {
    fn is_polygon(&self) -> bool {
        self.radius == 0.0 && area(&self.ring) > SLIVER
    }

    /// Whether it does all that `other` does, where the two overlap.
    fn stands_in_for(&self, other: &Self) -> bool {
        // What a one-way shape does depends on where its top is.
        let same_top = self.material.1.is_none() || self.bounds.min.y == other.bounds.min.y;
        self.is_polygon() && self.material == other.material && same_top
    }

    fn without(&self, others: &[&Self]) -> Vec<Aabb> {
        if !self.is_polygon() {
            return vec![self.bounds];
        }
        let mut left = vec![self.ring.clone()];
        for other in others {
            if other.bounds.overlaps(&self.bounds) && other.stands_in_for(self) {
                left = left.into_iter().flat_map(|ring| subtract(ring, &other.ring)).collect();
            }
            if left.len() > MOST_SUBTRACTED {
                return vec![self.bounds];
            }
        }
        left.iter().map(|ring| Aabb::of_points(ring)).collect()
    }
}

fn edges(ring: &[DVec2]) -> impl Iterator<Item = (DVec2, DVec2)> {
    ring.iter().copied().zip(ring.iter().copied().cycle().skip(1))
}

fn area(ring: &[DVec2]) -> f64 {
    edges(ring).map(|(a, b)| (a - ring[0]).perp_dot(b - ring[0])).sum::<f64>() / 2.0
}

/// The convex pieces of `ring` that lie outside `hole`.
fn subtract(mut ring: Ring, hole: &[DVec2]) -> Vec<Ring> {
    let mut outside = Vec::new();
    for (from, to) in edges(hole) {
        outside.push(clip(&ring, to, from));
        ring = clip(&ring, from, to);
    }
    outside.retain(|piece| area(piece) > SLIVER);
    outside
}

/// The part of `ring` on the inner side of an edge.
fn clip(ring: &[DVec2], from: DVec2, to: DVec2) -> Ring {
    let depth = |point: DVec2| (to - from).perp_dot(point - from);
    let mut inside = Ring::new();
    for (a, b) in edges(ring) {
        if depth(a) >= 0.0 {
            inside.push(a);
        }
        if depth(a) * depth(b) < 0.0 {
            inside.push(a.lerp(b, depth(a) / (depth(a) - depth(b))));
        }
    }
    inside
}
