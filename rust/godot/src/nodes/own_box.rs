//! The box that a node collides as while it has no child shapes.

use godot::classes::{
    CollisionObject2D, CollisionPolygon2D, CollisionShape2D, Engine, RectangleShape2D,
};
use godot::prelude::*;

#[derive(Clone)]
pub struct OwnBox {
    shape: Gd<RectangleShape2D>,
    pub owner: u32,
}

impl OwnBox {
    pub const SIZE_FIX: &str = "Give it a finite width and height of 0 or more.";

    pub fn add_to(mut node: Gd<CollisionObject2D>, size: Vector2) -> Self {
        let mut shape = RectangleShape2D::new_gd();
        shape.set_size(size);
        let owner = node.clone().create_shape_owner(&node);
        node.shape_owner_add_shape(owner, &shape);
        Self { shape, owner }
    }

    /// Returns whether that is a size.
    pub fn resize(&mut self, size: Vector2) -> bool {
        let is_valid = size.is_finite() && size.x >= 0.0 && size.y >= 0.0;
        if is_valid {
            self.shape.set_size(size);
        }
        is_valid
    }

    pub fn is_used(&self, node: &CollisionObject2D) -> bool {
        !node.is_shape_owner_disabled(self.owner)
    }

    /// Like a collision shape, the box shows in the editor and with Visible Collision Shapes.
    pub fn is_shown(&self, node: &CollisionObject2D) -> bool {
        let debugging = node.get_tree().is_debugging_collisions_hint();
        self.is_used(node) && (debugging || Engine::singleton().is_editor_hint())
    }

    /// Turns the box off if the node has child shapes, and on if not. Returns those children.
    pub fn give_way_to_children(&self, node: &mut CollisionObject2D) -> Vec<Gd<Node>> {
        let is_shape = |child: &Gd<Node>| {
            child.clone().try_cast::<CollisionShape2D>().is_ok()
                || child.clone().try_cast::<CollisionPolygon2D>().is_ok()
        };
        let shapes: Vec<_> = node.get_children().iter_shared().filter(is_shape).collect();
        if self.is_used(node) != shapes.is_empty() {
            node.shape_owner_set_disabled(self.owner, !shapes.is_empty());
        }
        shapes
    }
}
