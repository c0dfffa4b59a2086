//! Giving a platform's motion to all the bodies that it reaches at once.

use godot::prelude::*;
use surefoot_core::{DVec2, Tick, limits};

use super::registry::Registry;
use super::solve::sort_by_place;

impl Registry {
    /// Bodies that collide with each other must all be carried before any of them moves, or the
    /// first would walk into the place that the next is carried to. Does that once in an epoch.
    #[inline]
    pub fn carry_crowd(&mut self, id: InstanceId, delta: Option<f64>) {
        if self.levels.iter().any(|level| level.has_crowd()) {
            self.carry_crowd_of(id, delta);
        }
    }

    fn carry_crowd_of(&mut self, id: InstanceId, delta: Option<f64>) -> Option<()> {
        self.now();
        let space = self.record(id)?.place?.space;
        let level = self.levels.iter().position(|level| level.space == space)?;
        let is_valid = delta.is_none_or(|delta| delta > 0.0 && delta <= limits::DELTA);
        (is_valid && self.levels[level].take_crowd_turn()).then_some(())?;
        let record = self.record(id)?;
        let usual =
            || record.node.get_physics_process_delta_time().max(record.body.state.last_delta());
        let tick = Tick::new(delta.unwrap_or_else(usual));
        for id in self.find_disturbed(level) {
            self.follow(id, tick, 0);
        }
        Some(())
    }

    /// The bodies that platforms have reached since they last took their motion, lowest first.
    pub fn find_disturbed(&mut self, level: usize) -> Vec<InstanceId> {
        let mut disturbed: Vec<(DVec2, InstanceId)> = Vec::new();
        let Self { levels, bodies, server, .. } = self;
        levels[level].find_disturbed(server, |body, platform| {
            let Some(Some(record)) = body.driven.and_then(|driven| bodies.get(&driven.id)) else {
                return;
            };
            let reached =
                platform.swept_bounds(record.stamp).overlaps(&body.world_bounds().grown(1.0))
                    || record.just_left == platform.rid
                    || record.body.state.is_dropping();
            if record.stamp < platform.last_moved() && reached {
                disturbed.push((body.pose.translation, record.node.instance_id_unchecked()));
            }
        });
        disturbed.sort_by_key(|&(_, id)| id);
        disturbed.dedup();
        sort_by_place(&mut disturbed);
        disturbed.into_iter().map(|(_, id)| id).collect()
    }
}
