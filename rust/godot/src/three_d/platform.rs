//! The node `OneWayPlatform3D`.

use std::rc::Rc;

use godot::classes::notify::Node3DNotification;
use godot::classes::physics_server_3d::BodyState;
use godot::classes::{AnimatableBody3D, BoxShape3D, Engine, IAnimatableBody3D, PhysicsServer3D};
use godot::prelude::*;

use super::passage::{Passage, SharedSettings};
use super::preview::Preview;
use super::shape::enabled_shapes;
use super::tolerance::THINNEST;
use crate::report::Reported;

/// A platform that a PlatformerBody3D can jump up through, stand on and drop through.
///
/// It needs no children: it is a box of `size`, and holds bodies on the side that its own +Y axis
/// points to. CollisionShape3D and CollisionPolygon3D children replace the box. It may tilt and
/// move like any AnimatableBody3D, and follows a moving parent. All other bodies find it solid.
#[derive(GodotClass)]
#[class(base = AnimatableBody3D, init, tool)]
pub struct OneWayPlatform3D {
    /// The size of the box, which is centred on the node. Child shapes replace it.
    #[export(range = (0.0, 20.0, 0.01, or_greater, hide_slider, suffix = "m"))]
    #[var(set = set_size)]
    #[init(val = Vector3::new(2.0, 0.2, 2.0))]
    size: Vector3,

    /// Whether bodies pass through the sides and the underside. Off, the platform is solid.
    #[export]
    #[var(set = set_one_way)]
    #[init(val = true)]
    one_way: bool,

    /// Whether a body that stands here may `drop_through()`.
    #[export]
    #[var(set = set_allow_drop_through)]
    #[init(val = true)]
    allow_drop_through: bool,

    shared: Rc<SharedSettings>,
    /// The box and its shape owner, while no child replaces it.
    own_box: Option<(Gd<BoxShape3D>, u32)>,
    parent_pose: Option<Transform3D>,
    preview: Option<Preview>,
    shown_warnings: PackedStringArray,
    reported: Reported,
    base: Base<AnimatableBody3D>,
}

#[godot_api]
impl IAnimatableBody3D for OneWayPlatform3D {
    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            Node3DNotification::ENTER_TREE => {
                self.parent_pose = self.read_parent_pose();
                self.update_box();
            }
            Node3DNotification::CHILD_ORDER_CHANGED if self.base().is_inside_tree() => {
                self.update_box();
            }
            Node3DNotification::TRANSFORM_CHANGED => self.follow_parent(),
            Node3DNotification::READY if Engine::singleton().is_editor_hint() => {
                self.base_mut().set_process_internal(true);
            }
            // Nothing tells a node that a child's shape or an inherited property was edited.
            Node3DNotification::INTERNAL_PROCESS => self.update_editor(),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.get_setup_warnings()
    }
}

#[godot_api]
impl OneWayPlatform3D {
    /// The warnings that the editor shows beside this node.
    #[func]
    fn get_setup_warnings(&self) -> PackedStringArray {
        let mut warnings = PackedStringArray::new();
        if self.has_shape_children() && enabled_shapes(&mut self.to_gd()).is_empty() {
            warnings.push(
                "Child shapes replace Size, but each is empty or disabled, so nothing can stand \
                 here. Give one a shape and enable it, or remove them.",
            );
        }
        if self.base().get_collision_layer() == 0 {
            warnings.push(
                "The platform is on no collision layer, so nothing can stand here. Pick a layer \
                 that is in the body's mask.",
            );
        }
        warnings
    }

    #[func]
    fn set_size(&mut self, size: Vector3) {
        if size.is_finite() && size == size.abs() {
            self.size = size;
            self.resize_box();
        } else {
            let fix = "Give each part a finite value of 0 or more.";
            self.reported.refuse(&self.to_gd(), "size", size, fix);
        }
    }

    #[func]
    fn set_one_way(&mut self, enabled: bool) {
        self.one_way = enabled;
        self.update_passage();
    }

    #[func]
    fn set_allow_drop_through(&mut self, allowed: bool) {
        self.allow_drop_through = allowed;
        self.update_passage();
    }
}

impl OneWayPlatform3D {
    pub(super) fn shared(&self) -> Rc<SharedSettings> {
        self.shared.clone()
    }

    fn update_passage(&self) {
        self.shared.passage.set(match (self.one_way, self.allow_drop_through) {
            (false, _) => Passage::Solid,
            (true, false) => Passage::Up,
            (true, true) => Passage::UpAndDown,
        });
    }

    fn has_shape_children(&self) -> bool {
        let children = self.base().get_children_ex().include_internal(true).done();
        children
            .iter_shared()
            .any(|child| child.is_class("CollisionShape3D") || child.is_class("CollisionPolygon3D"))
    }

    fn update_box(&mut self) {
        let mut node = self.to_gd();
        if self.has_shape_children() {
            let Some((_, owner)) = self.own_box.take() else { return };
            self.shared.box_size.set(None);
            node.remove_shape_owner(owner);
        } else if self.own_box.is_none() {
            let (shape, owner) = (BoxShape3D::new_gd(), node.create_shape_owner(&self.to_gd()));
            self.own_box = Some((shape.clone(), owner));
            self.resize_box();
            node.shape_owner_add_shape(owner, &shape);
        }
    }

    fn resize_box(&mut self) {
        if let Some((shape, _)) = &mut self.own_box {
            let size = self.size.coord_max(Vector3::splat(THINNEST));
            shape.set_size(size);
            self.shared.box_size.set(Some(size));
            self.base_mut().update_gizmos();
        }
    }

    fn read_parent_pose(&self) -> Option<Transform3D> {
        self.base().get_parent_node_3d().map(|parent| parent.get_global_transform())
    }

    /// With `sync_to_physics` on, the engine leaves the collider behind when a parent moves.
    fn follow_parent(&mut self) {
        if !self.base().is_sync_to_physics_enabled() || Engine::singleton().is_editor_hint() {
            return;
        }
        if self.read_parent_pose() != self.parent_pose {
            let mut node = self.base_mut();
            node.set_sync_to_physics(false);
            let pose = node.get_global_transform().to_variant();
            PhysicsServer3D::singleton().body_set_state(
                node.get_rid(),
                BodyState::TRANSFORM,
                &pose,
            );
        }
    }

    fn update_editor(&mut self) {
        let (mut node, passage) = (self.to_gd(), self.shared.passage.get());
        let warnings = self.get_setup_warnings();
        let warnings_changed =
            std::mem::replace(&mut self.shown_warnings, warnings) != self.shown_warnings;
        let preview = self.preview.take();
        let guard = self.base_mut();
        let mut preview = preview.unwrap_or_else(|| Preview::new(&mut node));
        preview.update(&mut node, passage);
        if warnings_changed {
            node.update_configuration_warnings();
        }
        drop(guard);
        self.preview = Some(preview);
    }
}
