//! `PlatformerZone2D`.

mod drawing;

use godot::classes::notify::CanvasItemNotification as Notification;
use godot::classes::{Area2D, IArea2D};
use godot::prelude::*;
use surefoot_core::{Zone, ZoneKind};

use crate::engine::convert::to_core;
use crate::mirror::{ZoneNode, publish_zone};
use crate::nodes::own_box::OwnBox;
use crate::report::{self, Reported};

const KINDS: [ZoneKind; 3] = [ZoneKind::Ladder, ZoneKind::Water, ZoneKind::Wind];

/// A ladder, a body of water or a wind.
///
/// It needs no children: `size` gives it a box. [CollisionShape2D] or [CollisionPolygon2D]
/// children replace that box. It acts on each [PlatformerBody2D] whose `collision_mask` has one of
/// its layers, and it may move. Bodies find it by its shape within their move, so it replays.
#[derive(GodotClass)]
#[class(tool, base = Area2D)]
pub struct PlatformerZone2D {
    /// What it is: `KIND_LADDER`, `KIND_WATER` or `KIND_WIND`.
    #[export]
    #[var(set, hint = ENUM, hint_string = "Ladder,Water,Wind")]
    kind: i64,
    /// The box, centred on the node. Child shapes replace it.
    #[export]
    #[var(set, hint = NONE, hint_string = "suffix:px")]
    size: Vector2,
    /// A velocity that is added to the moves of bodies inside, in global coordinates. Their own
    /// `velocity` stays as it is.
    #[export]
    #[var(set, hint = NONE, hint_string = "suffix:px/s")]
    flow: Vector2,

    own_box: OwnBox,
    is_in_tree: bool,
    reported: Reported,
    base: Base<Area2D>,
}

#[godot_api]
impl IArea2D for PlatformerZone2D {
    fn init(base: Base<Area2D>) -> Self {
        let size = Vector2::new(16.0, 64.0);
        let own_box = OwnBox::add_to(base.to_init_gd().upcast(), size);
        let (kind, flow, reported) = (Self::KIND_LADDER, Vector2::ZERO, Reported::default());
        Self { kind, size, flow, own_box, is_in_tree: false, reported, base }
    }

    fn on_notification(&mut self, what: Notification) {
        match what {
            Notification::ENTER_TREE => {
                self.is_in_tree = true;
                self.publish();
            }
            Notification::EXIT_TREE => {
                self.is_in_tree = false;
                publish_zone(self.base().instance_id(), None);
            }
            Notification::CHILD_ORDER_CHANGED => {
                let own_box = self.own_box.clone();
                own_box.give_way_to_children(&mut self.base_mut());
                self.publish();
            }
            Notification::DRAW if self.own_box.is_shown(&self.base()) => {
                let flow = self.base().get_global_transform().basis_xform_inv(self.flow);
                let (size, kind) = (self.size, self.zone_kind());
                drawing::draw(&mut self.base_mut(), size, kind, flow);
            }
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        report::setup_warnings([
            (
                self.kind == Self::KIND_WIND && self.flow == Vector2::ZERO,
                "This wind does nothing, since flow is zero. Give it a velocity.",
            ),
            (
                self.uses_size() && self.size.x.min(self.size.y) == 0.0,
                "No body can be in this zone, since size has no area. Give it a width and a height.",
            ),
            (
                self.base().get_collision_layer() == 0,
                "No body finds this zone, since it is on no layer. Give collision_layer one that is \
                 in the body's collision_mask.",
            ),
        ])
    }
}

#[godot_api]
impl PlatformerZone2D {
    /// A motor with `climb_enabled` climbs it. Its top is a one-way floor to every body.
    #[constant]
    const KIND_LADDER: i64 = 0;
    /// A motor with `swim_enabled` swims in it.
    #[constant]
    const KIND_WATER: i64 = 1;
    /// It has only its `flow`.
    #[constant]
    const KIND_WIND: i64 = 2;

    #[func]
    fn set_kind(&mut self, kind: i64) {
        if (0..KINDS.len() as i64).contains(&kind) {
            self.kind = kind;
            self.publish();
        } else {
            self.refuse("kind", kind, "Give it KIND_LADDER, KIND_WATER or KIND_WIND.");
        }
    }

    #[func]
    fn set_size(&mut self, size: Vector2) {
        if self.own_box.resize(size) {
            self.size = size;
            self.publish();
        } else {
            self.refuse("size", size, OwnBox::SIZE_FIX);
        }
    }

    #[func]
    fn set_flow(&mut self, flow: Vector2) {
        if flow.is_finite() {
            self.flow = flow;
            self.publish();
        } else {
            self.refuse("flow", flow, "Give it a finite velocity.");
        }
    }
}

impl PlatformerZone2D {
    /// False while child shapes replace the box.
    pub fn uses_size(&self) -> bool {
        self.own_box.is_used(&self.base())
    }

    fn zone_kind(&self) -> ZoneKind {
        KINDS[self.kind as usize]
    }

    fn publish(&mut self) {
        if self.is_in_tree {
            let zone = Zone { kind: self.zone_kind(), flow: to_core(self.flow) };
            let size = self.uses_size().then_some(self.size);
            publish_zone(self.base().instance_id(), Some(ZoneNode { zone, size }));
            self.base_mut().queue_redraw();
            self.base_mut().update_configuration_warnings();
        }
    }

    fn refuse(&mut self, name: &'static str, value: impl std::fmt::Display, fix: &str) {
        self.reported.refuse(&self.to_gd(), name, value, fix);
    }
}
