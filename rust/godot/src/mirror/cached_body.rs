//! One body of the physics server, and reading it into its collider in the core's level.

use godot::classes::physics_server_2d::{BodyMode, BodyState};
use godot::classes::{PhysicsServer2D, StaticBody2D};
use godot::prelude::*;
use surefoot_core::level::{Behavior, Shape};
use surefoot_core::world::keep_precision;
use surefoot_core::{ColliderId, DAffine2, DVec2, Kind, Level};

use super::cached_shape::{CachedShape, Flags};
use super::exceptions::Exceptions;
use super::friction;
use super::origin::{Class, Origin};
use crate::engine::convert::{to_core, to_glam, to_pose};
use crate::engine::{Handle, Physics};

pub(super) struct CachedBody {
    pub id: ColliderId,
    pub rid: Rid,
    pub object: Option<InstanceId>,
    pub origin: Origin,
    /// The transform that the collider's pose was made from.
    pub transform: Transform2D,
    pub shapes: Vec<CachedShape>,
    pub exceptions: Exceptions,
    allows_drop: bool,
    /// One of Surefoot's bodies, which tells the level when it moves.
    pub is_character: bool,
    /// It has never moved, and is of no class that does.
    pub is_static: bool,
    /// Its shapes, or their turn or scale, have changed since this was last cleared.
    pub is_reshaped: bool,
    pub is_watched: bool,
    /// When last read, it had a shape on a layer that anything meets.
    pub collides: bool,
    /// Its next move may be its placing.
    pub is_arriving: bool,
    /// The last epoch in which all of it was read.
    pub read_epoch: u64,
    /// The last epoch in which its pose, layers and geometry were.
    pub located_epoch: u64,
    /// The last tick in which a character was near it.
    pub used_tick: u64,
    /// A tile body has been found to be one-way or solid.
    pub is_probed: bool,
}

// The level refuses only values that are not finite, and those are left out before it sees them.
impl CachedBody {
    pub fn new(
        level: &mut Level,
        rid: Rid,
        object: Option<InstanceId>,
        origin: Origin,
        transform: Transform2D,
    ) -> Option<Self> {
        let pose = if transform.is_finite() { to_pose(transform) } else { DAffine2::ZERO };
        Some(Self {
            id: level.add_collider(Vec::new(), Behavior::default(), 0, pose).ok()?,
            rid,
            object,
            origin,
            transform,
            shapes: Vec::new(),
            exceptions: Exceptions::default(),
            allows_drop: true,
            is_character: false,
            is_static: !matches!(origin, Origin::Node { class, .. } if !matches!(class, Class::Static(_))),
            is_reshaped: true,
            is_watched: false,
            collides: true,
            is_arriving: false,
            read_epoch: 0,
            located_epoch: 0,
            used_tick: 0,
            is_probed: false,
        })
    }

    /// Whether the body still exists in `space`. Asking anything else of one that does not is an
    /// error in the engine's log.
    #[inline]
    pub fn is_in(&self, physics: &Physics, space: Rid) -> bool {
        let exists = match self.origin {
            Origin::Node { node, .. } => node.is_alive(),
            Origin::Tiles { layer, .. } => return layer.has_body_rid(self.rid) == Some(true),
            Origin::Server => {
                PhysicsServer2D::singleton().body_get_direct_state(self.rid).is_some()
            }
        };
        exists && physics.server.body_get_space(self.rid) == space
    }

    /// A node is asked itself, since the server lags a tick behind it.
    #[inline]
    pub fn read_pose(&mut self, physics: &Physics, level: &mut Level) {
        let transform = match self.origin {
            Origin::Node { node, .. } => node.get_global_transform(),
            Origin::Tiles { .. } => None,
            Origin::Server => Some(physics.server.body_get_transform(self.rid)),
        };
        if let Some(transform) = transform {
            self.move_to(level, transform);
        }
    }

    #[inline]
    pub fn move_to(&mut self, level: &mut Level, transform: Transform2D) {
        if transform == self.transform || !transform.is_finite() {
            return;
        }
        let before = std::mem::replace(&mut self.transform, transform);
        self.is_reshaped |= transform.a != before.a || transform.b != before.b;
        self.is_static = false;
        // A character's collider is placed more exactly than its node.
        let exact = level.get(self.id).map_or(DVec2::ZERO, |collider| collider.pose().translation);
        let translation = keep_precision(exact, to_glam(before.origin), to_glam(transform.origin));
        _ = level.move_platform(self.id, DAffine2 { translation, ..to_pose(transform) });
        if std::mem::take(&mut self.is_arriving) {
            _ = level.arrive(self.id);
        }
    }

    #[inline]
    pub fn read_layers(&self, physics: &Physics, level: &mut Level) {
        _ = level.set_layers(self.id, physics.server.body_get_collision_layer(self.rid));
    }

    /// A tile body with no enabled shape is put on no layer, until a query finds it again. To ask
    /// after each of its shapes would cost as much as the moves of the bodies on it.
    #[inline]
    pub fn read_layers_of_tiles(&self, physics: &Physics, level: &mut Level, space: Rid) {
        if physics.server.body_get_space(self.rid) == space
            && physics.has_enabled_shape(self.rid) != Some(false)
        {
            self.read_layers(physics, level);
        } else {
            _ = level.set_layers(self.id, 0);
        }
    }

    #[inline]
    pub fn has_same_shape_count(&self, physics: &Physics) -> bool {
        physics.server.body_get_shape_count(self.rid) as usize == self.shapes.len()
    }

    #[inline]
    pub fn has_same_geometry(&self, physics: &Physics) -> bool {
        self.has_same_shape_count(physics)
            && self
                .shapes
                .iter()
                .zip(0..)
                .all(|(shape, index)| shape.is_current(physics, self.rid, index))
    }

    /// Whether it has one shape, which is as it was read and still enabled. That is all that its own
    /// move needs, and the server tells it for less than the node's flags cost.
    #[inline]
    pub fn is_lone_shape_unchanged(&self, physics: &Physics) -> bool {
        matches!(&self.shapes[..], [only] if only.flags.enabled && only.enabled_in_server.is_none())
            && self.has_same_geometry(physics)
            && physics.can_query()
            && physics.server.body_get_space(self.rid).is_valid()
            && physics.has_enabled_shape(self.rid) == Some(true)
    }

    /// Call only while the shapes are those that were read.
    #[inline]
    pub fn is_first_shape_disabled(&self) -> bool {
        let Origin::Node { node, .. } = self.origin else { return false };
        let owner = self
            .shapes
            .first()
            .and_then(|shape| shape.flags.owner.and_then(|_| node.shape_find_owner(0)));
        owner.and_then(|owner| node.is_shape_owner_disabled(owner)) == Some(true)
    }

    #[inline]
    pub fn has_moved_a_shape(&self, physics: &Physics) -> bool {
        let mut shapes = self.shapes.iter().zip(0..);
        self.has_same_shape_count(physics)
            && shapes.any(|(shape, index)| shape.has_moved(physics, self.rid, index))
    }

    #[inline]
    pub fn read_shapes(&mut self, physics: &Physics, level: &mut Level) {
        if self.has_same_geometry(physics) {
            self.read_flags(physics, level);
        } else {
            self.decode_shapes(physics, level);
        }
    }

    #[inline]
    pub fn read_flags(&mut self, physics: &Physics, level: &mut Level) {
        let Origin::Node { node, .. } = self.origin else { return };
        let mut has_changed = false;
        for (shape, index) in self.shapes.iter_mut().zip(0..) {
            // The same resource may have come back under another owner.
            let owner = shape.flags.owner.and_then(|_| node.shape_find_owner(index));
            if let Some(flags) = owner.and_then(|owner| Flags::read(physics, node, owner)) {
                has_changed |= std::mem::replace(&mut shape.flags, flags) != flags;
            }
        }
        if has_changed {
            self.write_flags(level);
        }
    }

    /// Takes the node's word for which shapes are enabled until they are probed, which only happens
    /// to those that are in somebody's way.
    pub fn forget_server_flags(&mut self, level: &mut Level) {
        if self.shapes.iter().any(|shape| shape.enabled_in_server.is_some()) {
            for shape in &mut self.shapes {
                (shape.enabled_in_server, shape.probed_epoch) = (None, 0);
            }
            self.write_flags(level);
        }
    }

    /// Gives the collider the flags that the cached shapes now have.
    pub fn write_flags(&mut self, level: &mut Level) {
        let known = level.get(self.id).map_or(&[][..], |collider| collider.shapes());
        let shapes = self.shapes.iter().zip(known);
        let shapes = shapes.map(|(shape, known)| {
            shape.to_core(known.parts.clone(), self.allows_drop, self.shapes.len() > 1)
        });
        let shapes = shapes.collect();
        self.set_shapes(level, shapes);
    }

    fn decode_shapes(&mut self, physics: &Physics, level: &mut Level) {
        let count = physics.server.body_get_shape_count(self.rid);
        let fresh = (0..count).map(|index| CachedShape::read(physics, self.rid, index)).collect();
        let earlier = std::mem::replace(&mut self.shapes, fresh);
        if let Origin::Node { node, .. } = self.origin {
            for (index, owner) in node.owned_shapes() {
                if let Some(shape) = self.shapes.get_mut(index as usize) {
                    shape.flags = Flags::read(physics, node, owner).unwrap_or(shape.flags);
                }
            }
        }
        let known = level.get(self.id).map_or(&[][..], |collider| collider.shapes());
        let mut known = earlier.iter().zip(known);
        let shapes = self.shapes.iter().map(|shape| {
            let same = known.next().filter(|(was, _)| was.has_same_geometry(shape));
            let parts =
                same.map_or_else(|| shape.decode(physics), |(_, known)| known.parts.clone());
            shape.to_core(parts, self.allows_drop, count > 1)
        });
        let shapes = shapes.collect();
        self.set_shapes(level, shapes);
    }

    fn set_shapes(&mut self, level: &mut Level, shapes: Vec<Shape>) {
        _ = level.set_shapes(self.id, shapes);
        self.is_reshaped = true;
    }

    /// Reads what the body does to those that touch it.
    pub fn read_behavior(&mut self, physics: &Physics, level: &mut Level) {
        let belt_of = |body: Handle<StaticBody2D>| {
            (
                Kind::Level,
                body.get_constant_linear_velocity().zip(body.get_constant_angular_velocity()),
            )
        };
        let (kind, belt) = match self.origin {
            Origin::Node { class: Class::Static(body), .. } => belt_of(body),
            Origin::Node { class: Class::Animatable(body) | Class::OneWay(body), .. } => {
                belt_of(body.upcast())
            }
            Origin::Node { class: Class::Rigid(body), .. }
                if body.is_freeze_enabled() == Some(false) =>
            {
                (Kind::Rigid, None)
            }
            Origin::Node { class: Class::Character, .. } => {
                (Kind::Character { yields: false, on_floor: false }, None)
            }
            Origin::Node { .. } => (Kind::Level, None),
            Origin::Tiles { .. } | Origin::Server => self.read_server_behavior(physics, level),
        };
        let belt = belt.filter(|(conveyor, spin)| conveyor.is_finite() && spin.is_finite());
        let (conveyor, spin) = belt.unwrap_or_default();
        let (conveyor, spin) = (to_core(conveyor), spin.into());
        // Tiles are read only once, perhaps before any profile asks.
        let is_tiles = matches!(self.origin, Origin::Tiles { .. });
        let friction = if is_tiles || friction::is_wanted() { friction::of(self.rid) } else { 1.0 };
        let behavior = Behavior { kind, conveyor, spin, friction, ..Behavior::default() };
        _ = level.set_behavior(self.id, behavior);

        if let Origin::Node { class: Class::OneWay(platform), .. } = self.origin
            && let Some(platform) = platform.to_gd()
        {
            let allows_drop = platform.get("allow_drop_through").booleanize();
            if std::mem::replace(&mut self.allows_drop, allows_drop) != allows_drop {
                self.write_flags(level);
            }
        }
    }

    fn read_server_behavior(
        &mut self,
        physics: &Physics,
        level: &Level,
    ) -> (Kind, Option<(Vector2, f32)>) {
        let mode = BodyMode::from_ord(physics.server.body_get_mode(self.rid));
        self.is_static &= mode == BodyMode::STATIC;
        // A body that can move reports its motion as velocity too, which would count twice.
        let state = |state| physics.server.body_get_state(self.rid, state);
        match (mode, self.origin) {
            (BodyMode::STATIC, _) => {
                let conveyor = state(BodyState::LINEAR_VELOCITY).try_to().ok();
                (Kind::Level, conveyor.zip(state(BodyState::ANGULAR_VELOCITY).try_to().ok()))
            }
            (BodyMode::KINEMATIC, Origin::Tiles { layer, offset }) => (
                Kind::Level,
                level.get(self.id).and_then(|tiles| super::tiles::belt_of(layer, offset, tiles)),
            ),
            (BodyMode::KINEMATIC, _) => (Kind::Level, None),
            _ => (Kind::Rigid, None),
        }
    }
}
