//! `OneWayPlatform`.

mod surface;

use godot::classes::notify::CanvasItemNotification;
use godot::classes::{
    AnimatableBody2D, CollisionPolygon2D, CollisionShape2D, Engine, IAnimatableBody2D,
    RectangleShape2D,
};
use godot::prelude::*;

use crate::report::Reported;

/// A platform that holds from above, and lets bodies pass from below and from the sides.
///
/// It needs no children: `size` gives it a box. [CollisionShape2D] or [CollisionPolygon2D]
/// children replace that box. Rigid bodies and stock characters find it one-way too.
///
/// It starts with `sync_to_physics` off, so that it follows a moving parent.
#[derive(GodotClass)]
#[class(tool, base = AnimatableBody2D)]
pub struct OneWayPlatform {
    /// The box, centred on the node. Its top edge is the surface. Child shapes replace it.
    #[export]
    #[var(set, hint = NONE, hint_string = "suffix:px")]
    size: Vector2,

    /// Off makes the platform solid from every side.
    #[export]
    #[var(set)]
    one_way: bool,

    /// Off keeps a [PlatformerBody2D] from dropping through.
    #[export]
    #[var(set)]
    pub allow_drop_through: bool,

    own_shape: Gd<RectangleShape2D>,
    own_shape_owner: u32,
    reported: Reported,
    base: Base<AnimatableBody2D>,
}

#[godot_api]
impl IAnimatableBody2D for OneWayPlatform {
    fn init(base: Base<AnimatableBody2D>) -> Self {
        let size = Vector2::new(64.0, 8.0);
        let mut own_shape = RectangleShape2D::new_gd();
        own_shape.set_size(size);
        let mut node = base.to_init_gd();
        node.set_sync_to_physics(false);
        let owner = node.clone();
        let own_shape_owner = node.create_shape_owner(&owner);
        node.shape_owner_add_shape(own_shape_owner, &own_shape);
        node.shape_owner_set_one_way_collision(own_shape_owner, true);
        node.shape_owner_set_one_way_collision_margin(own_shape_owner, 1.0);
        let reported = Reported::default();
        Self {
            size,
            one_way: true,
            allow_drop_through: true,
            own_shape,
            own_shape_owner,
            reported,
            base,
        }
    }

    fn on_notification(&mut self, what: CanvasItemNotification) {
        if what == CanvasItemNotification::CHILD_ORDER_CHANGED {
            self.update_shapes();
        } else if what == CanvasItemNotification::DRAW && self.shows_surface() {
            let (size, one_way, drops) = (self.size, self.one_way, self.allow_drop_through);
            surface::draw(&mut self.base_mut(), size, one_way, drops);
        }
    }
}

#[godot_api]
impl OneWayPlatform {
    #[func]
    fn set_size(&mut self, size: Vector2) {
        if size.is_finite() && size.x >= 0.0 && size.y >= 0.0 {
            self.size = size;
            self.own_shape.set_size(size);
            self.base_mut().queue_redraw();
        } else {
            let (node, kept) = (self.to_gd().upcast::<Node>(), self.size);
            let fix = "Give it a finite width and height of 0 or more.";
            self.reported.error(
                &node,
                "size",
                format_args!("size is {size}, so it stays {kept}. {fix}"),
            );
        }
    }

    #[func]
    fn set_one_way(&mut self, one_way: bool) {
        self.one_way = one_way;
        let owner = self.own_shape_owner;
        self.base_mut().shape_owner_set_one_way_collision(owner, one_way);
        self.update_shapes();
    }

    #[func]
    fn set_allow_drop_through(&mut self, allow: bool) {
        self.allow_drop_through = allow;
        self.base_mut().queue_redraw();
    }
}

impl OneWayPlatform {
    /// False while child shapes replace the box.
    pub fn uses_size(&self) -> bool {
        !self.base().is_shape_owner_disabled(self.own_shape_owner)
    }

    /// Like a collision shape, the box shows in the editor and with Visible Collision Shapes.
    fn shows_surface(&self) -> bool {
        let debugging = self.base().get_tree().is_debugging_collisions_hint();
        self.uses_size() && (debugging || Engine::singleton().is_editor_hint())
    }

    fn update_shapes(&mut self) {
        let (owner, one_way) = (self.own_shape_owner, self.one_way);
        let mut base = self.base_mut();
        base.queue_redraw();
        let is_shape = |child: &Gd<Node>| {
            child.clone().try_cast::<CollisionShape2D>().is_ok()
                || child.clone().try_cast::<CollisionPolygon2D>().is_ok()
        };
        let shapes: Vec<_> = base.get_children().iter_shared().filter(is_shape).collect();
        if base.is_shape_owner_disabled(owner) == shapes.is_empty() {
            base.shape_owner_set_disabled(owner, !shapes.is_empty());
        }
        // In the editor this would be saved into the user's scene.
        if !Engine::singleton().is_editor_hint() {
            for mut shape in shapes {
                if shape.get("one_way_collision") != one_way.to_variant() {
                    shape.set("one_way_collision", &one_way.to_variant());
                }
            }
        }
    }
}
