//! One physics space: the core's world, and the mirror that keeps its level true.

use godot::prelude::*;
use surefoot_core::world::World;

use super::rigid_shoves::RigidShoves;
use crate::engine::Physics;
use crate::mirror::LevelMirror;

pub(super) struct Space {
    pub world: World,
    pub mirror: LevelMirror,
    pub rigid_shoves: RigidShoves,
    /// Every character has been given the motion that platforms had made by this epoch.
    pub is_carried: bool,
}

impl Space {
    pub fn new(physics: &Physics, space: Rid) -> Self {
        let mut world = World::default();
        world.end_tick();
        Self {
            world,
            mirror: LevelMirror::new(physics, space),
            rigid_shoves: RigidShoves::default(),
            is_carried: false,
        }
    }

    /// From here on, the level may have changed.
    pub fn invalidate(&mut self) {
        self.mirror.invalidate();
        self.is_carried = false;
    }
}
