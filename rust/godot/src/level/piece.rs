//! One shape of a physics body, decoded for the core.

use godot::classes::physics_server_2d::ShapeType;
use godot::classes::{CollisionObject2D, PhysicsBody2D, PhysicsServer2D};
use godot::prelude::*;
use smallvec::SmallVec;
use surefoot_core::{Aabb, Convex, DAffine2, DVec2};

use super::Server;
use crate::convert::{to_core, to_pose};
use crate::fast::Live;

/// Long outlines are culled in runs of this many segments.
const RUN: usize = 32;

pub struct Piece {
    shape: Rid,
    /// The server's description of the shape, kept to notice when it changes.
    data: Variant,
    seen: Transform2D,
    /// From the shape's coordinates to its body's, unless they are the same.
    pub transform: Option<Box<DAffine2>>,
    /// A concave outline has one part for each segment. Other shapes have one.
    pub parts: SmallVec<[Convex; 1]>,
    runs: Box<[Aabb]>,
    /// In the body's coordinates.
    pub bounds: Aabb,
    /// The node's shape owner, if a node made this shape.
    pub owner: Option<u32>,
    pub enabled: bool,
    /// The direction that the holding side faces, in the shape's coordinates.
    pub one_way: Option<Vector2>,
    /// The epoch in which the engine was last tested for `one_way`, where no node can tell.
    pub probed: u64,
}

impl Piece {
    pub fn read(physics: &PhysicsServer2D, body: Rid, index: i32) -> Self {
        let shape = physics.body_get_shape(body, index);
        let (kind, data) = (physics.shape_get_type(shape), physics.shape_get_data(shape));
        let seen = physics.body_get_shape_transform(body, index);
        let transform = to_pose(seen);
        let parts: SmallVec<[Convex; 1]> = decode(kind, &data).into_iter().flatten().collect();
        let bounds_of = |parts: &[Convex]| {
            parts.iter().fold(Aabb::EMPTY, |bounds, part| bounds.union(part.bounds()))
        };
        Self {
            runs: if parts.len() > RUN {
                parts.chunks(RUN).map(bounds_of).collect()
            } else {
                [].into()
            },
            bounds: if seen.is_finite() {
                bounds_of(&parts).transformed(&transform)
            } else {
                Aabb::EMPTY
            },
            transform: (transform != DAffine2::IDENTITY).then(|| Box::new(transform)),
            shape,
            data,
            seen,
            parts,
            owner: None,
            enabled: true,
            one_way: None,
            probed: 0,
        }
    }

    /// Whether the server still holds the geometry that this was decoded from.
    #[inline]
    pub fn is_current(&self, physics: Live<PhysicsServer2D>, body: Rid, index: i32) -> bool {
        physics.body_get_shape(body, index) == self.shape
            && physics.body_get_shape_transform(body, index) == self.seen
            && physics.shape_get_data(self.shape) == self.data
    }

    /// Frees what only a shape that can change needs.
    pub fn fix(&mut self) {
        self.data = Variant::nil();
    }

    /// Reads the flags that only the node knows. Returns whether the shape was turned on or off.
    #[inline]
    pub fn read_flags(
        &mut self,
        server: &Server,
        node: &Gd<PhysicsBody2D>,
        live: Live<PhysicsBody2D>,
        index: i32,
    ) -> bool {
        if self.owner.is_none() {
            return false;
        }
        // The same resource may have come back under another owner.
        let owner = live.shape_find_owner(index);
        self.owner = Some(owner);
        self.one_way = live.is_shape_owner_one_way_collision_enabled(owner).then(|| {
            let direction = server.has_one_way_direction.then(|| {
                node.clone().call(Server::ONE_WAY_DIRECTION, &[owner.to_variant()]).try_to().ok()
            });
            -direction.flatten().unwrap_or(Vector2::DOWN)
        });
        let enabled = !live.is_shape_owner_disabled(owner);
        std::mem::replace(&mut self.enabled, enabled) != enabled
    }

    /// The shape's pose in the world, for a pose of its body.
    #[inline]
    pub fn pose_in(&self, body: &DAffine2) -> DAffine2 {
        self.transform.as_ref().map_or(*body, |transform| *body * **transform)
    }

    /// Visits the parts whose bounds, in the shape's coordinates, pass `is_near`.
    #[inline]
    pub fn for_parts(&self, is_near: impl Fn(Aabb) -> bool, mut visit: impl FnMut(&Convex)) {
        if let [only] = &*self.parts {
            return visit(only);
        }
        for (index, run) in self.parts.chunks(RUN).enumerate() {
            if self.runs.get(index).is_none_or(|&bounds| is_near(bounds)) {
                run.iter().filter(|part| is_near(part.bounds())).for_each(&mut visit);
            }
        }
    }
}

/// Each shape index that a node owns, with its owner.
pub fn shape_owners(node: &CollisionObject2D) -> Vec<(i32, u32)> {
    let of_owner = |&owner: &i32| {
        let owner = owner as u32;
        let shapes = 0..node.shape_owner_get_shape_count(owner);
        shapes.map(move |shape| (node.shape_owner_get_shape_index(owner, shape), owner))
    };
    node.get_shape_owners().as_slice().iter().flat_map(of_owner).collect()
}

pub fn decode_shape(server: &Server, shape: Rid) -> Vec<Convex> {
    let physics = &server.physics;
    decode(physics.shape_get_type(shape), &physics.shape_get_data(shape)).unwrap_or_default()
}

fn decode(kind: ShapeType, data: &Variant) -> Option<Vec<Convex>> {
    let points = || -> Option<Vec<DVec2>> {
        let points = data.try_to::<PackedVector2Array>().ok()?;
        Some(points.as_slice().iter().copied().map(to_core).collect())
    };
    let shape = match kind {
        ShapeType::RECTANGLE => {
            let half = to_core(data.try_to().ok()?);
            let other = half * DVec2::new(1.0, -1.0);
            Convex::new(&[half, other, -half, -other], 0.0)
        }
        ShapeType::CIRCLE => Convex::new(&[DVec2::ZERO], data.try_to().ok()?),
        ShapeType::CAPSULE => {
            // The built-in server reads (radius, height), but gives back (height, radius).
            let size = to_core(data.try_to().ok()?);
            let (radius, height) = (size.min_element(), size.max_element());
            let end = DVec2::new(0.0, (height / 2.0 - radius).max(0.0));
            Convex::new(&[end, -end], radius)
        }
        ShapeType::SEGMENT => {
            let ends: Rect2 = data.try_to().ok()?;
            Convex::new(&[to_core(ends.position), to_core(ends.size)], 0.0)
        }
        ShapeType::SEPARATION_RAY => {
            let length = data.try_to::<VarDictionary>().ok()?.get("length")?.try_to().ok()?;
            Convex::new(&[DVec2::ZERO, DVec2::new(0.0, length)], 0.0)
        }
        ShapeType::WORLD_BOUNDARY => {
            let plane: VarArray = data.try_to().ok()?;
            let normal = to_core(plane.get(0)?.try_to().ok()?);
            let distance: f64 = plane.get(1)?.try_to().ok()?;
            Convex::half_plane(normal * distance / normal.length_squared(), normal)
        }
        ShapeType::CONVEX_POLYGON => Convex::new(&points()?, 0.0),
        ShapeType::CONCAVE_POLYGON => {
            return Some(
                points()?.chunks_exact(2).filter_map(|ends| Convex::new(ends, 0.0)).collect(),
            );
        }
        _ => None,
    };
    Some(vec![shape?])
}
