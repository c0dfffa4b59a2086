//! The simplest way to read the level, which tests hold the cache against.

use std::collections::BTreeMap;

use godot::prelude::*;
use surefoot_core::{Aabb, Scene};

use super::query::Expect;
use super::{Asker, Level, Server, Source, Stamp};
use crate::trail::Trail;

/// The engine's broadphase knows a moving body where it was a tick ago.
const LAG: f64 = 128.0;

impl Level {
    /// Describes each body on which the cache and a fresh reading of `region` disagree.
    pub fn audit(&mut self, server: &Server, asker: &Asker, region: Aabb) -> Vec<String> {
        let asker = Asker { stamp: Stamp::MAX, step_stamp: Stamp::MAX, just_left: None, ..*asker };
        if let Err(shortfall) =
            self.gather(server, &asker, region, &mut Scene::default(), &mut Trail::default())
        {
            return vec![format!("{shortfall:?}")];
        }
        let cached = describe(self.near(), &asker, region);

        // A level with no past: one query, and every hit decoded anew.
        let mut fresh = Level::new(self.space);
        let Some(space) = fresh.open(server) else { return Vec::new() };
        let found = server.query(region.grown(LAG), asker.mask).bodies(server, space, Expect::Many);
        fresh.take_in(server, &found);
        for source in fresh.sources.iter_mut().flatten() {
            source.probe_one_ways(server, space, region, 1, &mut fresh.shapes);
        }
        let fresh = describe(fresh.sources.iter().flatten(), &asker, region);

        let bodies = cached.keys().chain(fresh.keys().filter(|rid| !cached.contains_key(rid)));
        let differing = bodies.filter(|rid| cached.get(rid) != fresh.get(rid));
        differing
            .map(|rid| format!("{rid}: cached {:?}, fresh {:?}", cached.get(rid), fresh.get(rid)))
            .collect()
    }
}

/// Other Surefoot bodies are left out, since the cache knows them more exactly than their nodes do.
fn describe<'a>(
    sources: impl Iterator<Item = &'a Source>,
    asker: &Asker,
    region: Aabb,
) -> BTreeMap<u64, String> {
    let is_ours = |source: &Source| {
        source.identity(0).collider().is_some_and(|node| node.is_class("PlatformerBody2D"))
    };
    let in_scene = |source: &Source| {
        let mut scene = Scene::default();
        source.add_to(&mut scene, 0, asker, region, &mut Trail::default());
        (!scene.is_empty()).then(|| (Rid::to_u64(source.rid), format!("{scene:?}")))
    };
    sources
        .filter(|source| source.layers & asker.mask != 0 && !is_ours(source))
        .filter_map(in_scene)
        .collect()
}
