//! How far a body's shapes reach in any direction.

use godot::classes::{CharacterBody3D, PhysicsServer3D};
use godot::prelude::*;

use super::shape::{Form, Slot, bounds_of, farthest_of};
use crate::engine::{Handle, Singleton};

/// A body's enabled shapes, turned as in the world but measured from the body's origin.
#[derive(Default)]
pub struct Hull {
    slots: Vec<Slot>,
    forms: Vec<(Form, Transform3D)>,
}

impl Hull {
    pub fn read(
        &mut self,
        server: Singleton<PhysicsServer3D>,
        body: &CharacterBody3D,
        handle: Handle<CharacterBody3D>,
        rid: Rid,
        basis: Basis,
    ) {
        self.forms.clear();
        self.slots.resize_with(server.body_get_shape_count_3d(rid).max(0) as usize, Slot::default);
        for (index, slot) in (0..).zip(&mut self.slots) {
            if let Some(placement) =
                slot.read(body, handle, index, server.body_get_shape_3d(rid, index))
            {
                let turn = Transform3D::new(basis, Vector3::ZERO);
                self.forms.push((slot.shape.form(), turn * placement));
            }
        }
    }

    /// Whether the body has any shape, even a disabled one.
    pub fn has_shapes(&self) -> bool {
        !self.slots.is_empty()
    }

    pub fn can_collide(&self) -> bool {
        !self.forms.is_empty()
    }

    /// The outermost point along `direction`. Of a flat face, it is the middle.
    pub fn farthest(&self, direction: Vector3) -> Vector3 {
        let points = self.forms.iter().map(|(form, Transform3D { basis, origin })| {
            let [x, y, z] = basis.rows;
            let local = x * direction.x + y * direction.y + z * direction.z;
            let point = form.farthest(local / local.length().max(f32::MIN_POSITIVE));
            *origin + Vector3::new(x.dot(point), y.dot(point), z.dot(point))
        });
        farthest_of(points, direction)
    }

    pub fn extent(&self, direction: Vector3) -> f32 {
        self.farthest(direction).dot(direction)
    }

    pub fn bounds(&self) -> Aabb {
        bounds_of(|direction| self.farthest(direction))
    }
}
