//! Waking a rigid body whose bearer has moved.
//!
//! The server wakes what rests on a static body that moves, but not on a kinematic one. A crate that
//! fell asleep on a character would hang in the air. It may be on any layer, so the mirror need not
//! know it.

use godot::classes::physics_server_2d::BodyState;
use godot::classes::{PhysicsServer2D, RigidBody2D};
use godot::prelude::*;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use surefoot_core::world::World;
use surefoot_core::{Aabb, ColliderId};

use super::space::Space;
use crate::engine::tree::{nodes_of_class, shape_bounds};
use crate::engine::{Caster, Handle};

/// The server lets a resting body sink in a little, so its bearer is at least this near.
const TOUCHING: f64 = 0.1;

/// How far a character may have gone in the tick in which a body is first seen asleep.
const FIRST_REACH: f64 = 64.0;

/// The server has a character's move a step late, and until then puts its load back to sleep.
const WAKINGS: u8 = 3;

pub(super) struct Sleepers {
    caster: Caster<RigidBody2D>,
    bodies: FxHashMap<InstanceId, Rigid>,
}

struct Rigid {
    node: Handle<RigidBody2D>,
    asleep: Option<Sleep>,
    wakings_left: u8,
}

struct Sleep {
    pose: Transform2D,
    space: Rid,
    bounds: Aabb,
    mask: u32,
    /// The characters that it touched in the last tick, each with its bounds then.
    bearers: SmallVec<[(ColliderId, Aabb); 1]>,
}

impl Sleepers {
    pub fn new() -> Self {
        let mut sleepers = Self { caster: Caster::default(), bodies: FxHashMap::default() };
        nodes_of_class::<RigidBody2D>().iter().for_each(|node| sleepers.note(node.instance_id()));
        sleepers
    }

    /// Call for every node that enters the tree.
    pub fn note(&mut self, id: InstanceId) {
        if let Some(node) = self.caster.cast(id) {
            self.bodies.insert(id, Rigid { node, asleep: None, wakings_left: 0 });
        }
    }

    /// Call once in a tick, after every move.
    pub fn wake_loads(&mut self, spaces: &[Space]) {
        self.bodies.retain(|_, rigid| rigid.watch(spaces).is_some());
    }
}

impl Rigid {
    /// `None` once it has left the tree.
    fn watch(&mut self, spaces: &[Space]) -> Option<()> {
        self.node.is_inside_tree()?.then_some(())?;
        if !self.node.is_sleeping()? {
            (self.asleep, self.wakings_left) = (None, 0);
            return Some(());
        }
        let pose = self.node.get_global_transform()?;
        let known = self.asleep.take().filter(|sleep| sleep.pose == pose);
        let is_new = known.is_none();
        let sleep =
            self.asleep.insert(known.or_else(|| Some(Sleep::of(&self.node.to_gd()?, pose)))?);
        let space = spaces.iter().find(|space| space.mirror.space() == sleep.space);
        if space.is_some_and(|space| sleep.has_lost_a_bearer(&space.world, is_new)) {
            self.wakings_left = WAKINGS;
        }
        if self.wakings_left > 0 {
            self.wakings_left -= 1;
            let rid = self.node.get_rid()?;
            PhysicsServer2D::singleton().body_set_state(
                rid,
                BodyState::SLEEPING,
                &false.to_variant(),
            );
        }
        Some(())
    }
}

impl Sleep {
    fn of(node: &Gd<RigidBody2D>, pose: Transform2D) -> Self {
        let space = PhysicsServer2D::singleton().body_get_space(node.get_rid());
        let (bounds, mask) = (shape_bounds(node, pose).grown(TOUCHING), node.get_collision_mask());
        Self { pose, space, bounds, mask, bearers: SmallVec::new() }
    }

    fn has_lost_a_bearer(&mut self, world: &World, is_new: bool) -> bool {
        let has_moved = |&(id, bounds): &(ColliderId, Aabb)| {
            world.level.get(id).is_some_and(|bearer| bearer.bounds() != bounds)
        };
        let mut has_lost = self.bearers.iter().any(has_moved);
        self.bearers.clear();
        if self.bounds.is_empty() || !self.bounds.size().is_finite() {
            return false;
        }
        let region = self.bounds.grown(if is_new { FIRST_REACH } else { 0.0 });
        _ = world.level.for_each_in(region, self.mask, |id| {
            let Some((character, own)) = world.character(id).zip(world.level.get(id)) else {
                return;
            };
            let (body, bounds) = (&character.body, own.bounds());
            let up = body.settings.up.vector();
            // A character that stands on it does not bear it.
            if self.bounds.center().dot(up) < -bounds.extent(-up) {
                return;
            }
            let earlier = bounds.shifted(-body.state.position_delta());
            has_lost |= is_new && earlier != bounds && earlier.overlaps(&self.bounds);
            if bounds.overlaps(&self.bounds) {
                self.bearers.push((id, bounds));
            }
        });
        has_lost
    }
}
