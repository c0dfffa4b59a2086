//! The simplest way to read the level, which tests hold the mirror against.

use std::collections::BTreeMap;

use surefoot_core::world::GatherRequest;
use surefoot_core::{Aabb, Level};

use super::cache::BodyCache;
use super::near::probe_shapes;
use super::probe::Probe;
use super::{LevelMirror, Scope};
use crate::engine::Physics;

/// The engine's broadphase knows a moving body where it was a tick ago.
const LAG: f64 = 128.0;

impl LevelMirror {
    /// Describes each body on which the mirror and a fresh reading of `region` disagree. The region
    /// is synced with no character asking.
    pub fn audit(
        &mut self,
        physics: &Physics,
        level: &mut Level,
        region: Aabb,
        mask: u32,
    ) -> Vec<String> {
        let request = GatherRequest { region, margin: LAG / 2.0, mask, asker: None };
        if let Err(overflow) = self.sync(physics, level, &request, Scope::Shapes, &mut Vec::new()) {
            return vec![format!("{overflow:?}")];
        }
        let cached = describe(&self.cache, level, region, mask);

        // A level with no past: one query, and every hit decoded anew.
        let (mut cache, mut level) = (BodyCache::new(self.space()), Level::default());
        let Some(space) = &physics.space_state(self.space()) else {
            return vec!["no space".into()];
        };
        let query = &mut physics.box_query();
        cache.add_all(
            physics,
            &mut level,
            &query.aim(region.grown(LAG)).new_bodies(space, mask, &[]),
            true,
        );
        for body in cache.bodies.values_mut() {
            probe_shapes(body, &mut level, &mut Probe { physics, space, query }, region, 1);
        }
        let fresh = describe(&cache, &level, region, mask);

        let bodies = cached.keys().chain(fresh.keys().filter(|rid| !cached.contains_key(rid)));
        let differing = bodies.filter(|rid| cached.get(rid) != fresh.get(rid));
        differing
            .map(|rid| format!("{rid}: cached {:?}, fresh {:?}", cached.get(rid), fresh.get(rid)))
            .collect()
    }
}

/// Surefoot's bodies are left out, since the level knows them more exactly than their nodes do.
fn describe(cache: &BodyCache, level: &Level, region: Aabb, mask: u32) -> BTreeMap<u64, String> {
    let ours = crate::engine::Caster::named("PlatformerBody2D");
    let others =
        cache.bodies.values().filter(|body| body.object.and_then(|node| ours.cast(node)).is_none());
    let described = others.filter_map(|body| {
        let collider = level.get(body.id).filter(|collider| collider.layers() & mask != 0)?;
        let is_near = |bounds: Aabb| bounds.transformed(collider.pose()).overlaps(&region);
        let shapes: Vec<_> =
            collider.shapes().iter().filter(|shape| is_near(shape.bounds())).collect();
        let all = (collider.pose(), collider.layers(), collider.behavior(), &shapes);
        (!shapes.is_empty()).then(|| (body.rid.to_u64(), format!("{all:?}")))
    });
    described.collect()
}
