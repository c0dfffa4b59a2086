//! `OneWayPlatform`.

mod surface;

use godot::classes::notify::CanvasItemNotification;
use godot::classes::{AnimatableBody2D, Engine, IAnimatableBody2D};
use godot::prelude::*;

use crate::nodes::body::PlatformerBody2D;
use crate::nodes::own_box::OwnBox;
use crate::report::Reported;
use crate::runtime;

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

    own_box: OwnBox,
    reported: Reported,
    base: Base<AnimatableBody2D>,
}

#[godot_api]
impl IAnimatableBody2D for OneWayPlatform {
    fn init(base: Base<AnimatableBody2D>) -> Self {
        let size = Vector2::new(64.0, 8.0);
        let mut node = base.to_init_gd();
        node.set_sync_to_physics(false);
        let own_box = OwnBox::add_to(node.clone().upcast(), size);
        node.shape_owner_set_one_way_collision(own_box.owner, true);
        node.shape_owner_set_one_way_collision_margin(own_box.owner, 1.0);
        let reported = Reported::default();
        Self { size, one_way: true, allow_drop_through: true, own_box, reported, base }
    }

    fn on_notification(&mut self, what: CanvasItemNotification) {
        if what == CanvasItemNotification::CHILD_ORDER_CHANGED {
            self.update_shapes();
        } else if what == CanvasItemNotification::DRAW && self.own_box.is_shown(&self.base()) {
            let (size, one_way, drops) = (self.size, self.one_way, self.allow_drop_through);
            surface::draw(&mut self.base_mut(), size, one_way, drops);
        }
    }
}

#[godot_api]
impl OneWayPlatform {
    /// `body` has come to stand on the platform. Passing through it does not count.
    #[signal]
    pub fn rider_entered(body: Gd<PlatformerBody2D>);

    /// `body` has left the platform, or the scene tree.
    #[signal]
    pub fn rider_exited(body: Gd<PlatformerBody2D>);

    /// Every [PlatformerBody2D] whose `get_floor_collider()` is this platform, in the order of the tree.
    #[func(gd_self)]
    fn get_riders(this: Gd<Self>) -> Array<Gd<PlatformerBody2D>> {
        let riders = runtime::riders_of(this.instance_id_unchecked());
        riders.into_iter().filter_map(|rider| rider.try_cast().ok()).collect()
    }

    #[func]
    fn set_size(&mut self, size: Vector2) {
        if self.own_box.resize(size) {
            self.size = size;
            self.base_mut().queue_redraw();
        } else {
            self.reported.refuse(&self.to_gd(), "size", size, OwnBox::SIZE_FIX);
        }
    }

    #[func]
    fn set_one_way(&mut self, one_way: bool) {
        self.one_way = one_way;
        let owner = self.own_box.owner;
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
        self.own_box.is_used(&self.base())
    }

    fn update_shapes(&mut self) {
        let (own_box, one_way) = (self.own_box.clone(), self.one_way);
        let mut base = self.base_mut();
        base.queue_redraw();
        let shapes = own_box.give_way_to_children(&mut base);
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
