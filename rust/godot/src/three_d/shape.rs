//! Reads collision shapes. Changes to them are silent, so that happens at every move.

use godot::classes::{
    BoxShape3D, CapsuleShape3D, CollisionObject3D, ConcavePolygonShape3D, ConvexPolygonShape3D,
    CylinderShape3D, SeparationRayShape3D, Shape3D, SphereShape3D,
};
use godot::prelude::*;

use super::tolerance::FLAT;
use crate::engine::Handle;

/// A shape resource whose class is known, since finding that out is slow.
#[derive(Default)]
pub enum Shape {
    Box(Gd<BoxShape3D>),
    Capsule(Gd<CapsuleShape3D>),
    Sphere(Gd<SphereShape3D>),
    Cylinder(Gd<CylinderShape3D>),
    Convex(Gd<ConvexPolygonShape3D>),
    Concave(Gd<ConcavePolygonShape3D>),
    Ray(Gd<SeparationRayShape3D>),
    #[default]
    Other,
}

impl Shape {
    pub fn of(shape: Gd<Shape3D>) -> Self {
        match_class! { shape,
            shape @ BoxShape3D => Self::Box(shape),
            shape @ CapsuleShape3D => Self::Capsule(shape),
            shape @ SphereShape3D => Self::Sphere(shape),
            shape @ CylinderShape3D => Self::Cylinder(shape),
            shape @ ConvexPolygonShape3D => Self::Convex(shape),
            shape @ ConcavePolygonShape3D => Self::Concave(shape),
            shape @ SeparationRayShape3D => Self::Ray(shape),
            _ => Self::Other,
        }
    }

    pub fn form(&self) -> Form {
        match self {
            Self::Box(shape) => Form::Box { half: shape.get_size() / 2.0 },
            Self::Capsule(shape) => {
                let radius = shape.get_radius();
                Form::Capsule { radius, half_spine: shape.get_height() / 2.0 - radius }
            }
            Self::Sphere(shape) => Form::Capsule { radius: shape.get_radius(), half_spine: 0.0 },
            Self::Cylinder(shape) => {
                Form::Cylinder { radius: shape.get_radius(), half_height: shape.get_height() / 2.0 }
            }
            Self::Convex(shape) => Form::Points(shape.get_points()),
            Self::Concave(shape) => Form::Points(shape.get_faces()),
            Self::Ray(ray) => {
                Form::Points([Vector3::ZERO, Vector3::BACK * ray.get_length()].into())
            }
            Self::Other => Form::Points(PackedVector3Array::new()),
        }
    }
}

/// A shape's measurements.
pub enum Form {
    Box { half: Vector3 },
    Capsule { radius: f32, half_spine: f32 },
    Cylinder { radius: f32, half_height: f32 },
    Points(PackedVector3Array),
}

impl Form {
    /// The outermost point along the unit vector `direction`. Of a flat face, it is the middle.
    pub fn farthest(&self, direction: Vector3) -> Vector3 {
        let side = |along: f32| if along.abs() < FLAT { 0.0 } else { along.signum() };
        match *self {
            Self::Box { half } => {
                half * Vector3::new(side(direction.x), side(direction.y), side(direction.z))
            }
            Self::Capsule { radius, half_spine } => {
                direction * radius + Vector3::UP * half_spine * side(direction.y)
            }
            Self::Cylinder { radius, half_height } => {
                let outward = Vector3::new(direction.x, 0.0, direction.z);
                let rim = if outward.length() < FLAT { 0.0 } else { radius / outward.length() };
                outward * rim + Vector3::UP * half_height * side(direction.y)
            }
            Self::Points(ref points) => farthest_of(points.as_slice().iter().copied(), direction),
        }
    }

    pub fn bounds(&self) -> Aabb {
        bounds_of(|direction| self.farthest(direction))
    }
}

pub fn farthest_of(points: impl Iterator<Item = Vector3>, direction: Vector3) -> Vector3 {
    points.max_by(|a, b| a.dot(direction).total_cmp(&b.dot(direction))).unwrap_or_default()
}

pub fn bounds_of(farthest: impl Fn(Vector3) -> Vector3) -> Aabb {
    let axes = [Vector3::RIGHT, Vector3::UP, Vector3::BACK];
    let corner = |sign: f32| Vector3::from_array(axes.map(|axis| farthest(axis * sign).dot(axis)));
    let (low, high) = (corner(-1.0), corner(1.0));
    Aabb::new(low, (high - low).abs())
}

/// One place in a body's list of shapes, and the shape that was last seen there.
#[derive(Default)]
pub struct Slot {
    pub shape: Shape,
    rid: Option<Rid>,
}

impl Slot {
    /// Returns the shape's placement in `object`, or `None` if it is disabled. `rid` is what the
    /// physics server has at `index`.
    pub fn read<T: Inherits<CollisionObject3D>>(
        &mut self,
        object: &CollisionObject3D,
        handle: Handle<T>,
        index: i32,
        rid: Rid,
    ) -> Option<Transform3D> {
        let owner = handle.shape_find_owner_3d(index)?;
        if handle.is_shape_owner_disabled_3d(owner)? {
            return None;
        }
        if self.rid != Some(rid) {
            let mut owned = 0..object.shape_owner_get_shape_count(owner);
            let place = owned.find(|&i| object.shape_owner_get_shape_index(owner, i) == index)?;
            self.shape = Shape::of(object.shape_owner_get_shape(owner, place)?);
            self.rid = Some(rid);
        }
        handle.shape_owner_get_transform_3d(owner)
    }
}

/// Each shape that collides, with its placement in `object`. Too slow for a move.
pub fn enabled_shapes(object: &mut CollisionObject3D) -> Vec<(Shape, Transform3D)> {
    let mut shapes = Vec::new();
    for owner in object.get_shape_owners().as_slice().iter().map(|&owner| owner as u32) {
        if !object.is_shape_owner_disabled(owner) {
            let placement = object.shape_owner_get_transform(owner);
            let owned = 0..object.shape_owner_get_shape_count(owner);
            let resources = owned.filter_map(|index| object.shape_owner_get_shape(owner, index));
            shapes.extend(resources.map(|resource| (Shape::of(resource), placement)));
        }
    }
    shapes
}
