//! A body's own query, for where polling every still body in its cell would cost more.

use godot::prelude::*;
use smallvec::SmallVec;
use surefoot_core::Aabb;

use super::server::Query;
use super::{Asker, Level, Server};

pub(super) struct Nearby {
    query: Query,
    mask: u32,
    excluded: SmallVec<[Rid; 4]>,
}

impl Level {
    /// Reads whatever lies in `region` besides the sources that were just found there and read.
    /// Returns whether there was anything.
    pub(super) fn ask_for_others(&mut self, server: &Server, asker: &Asker, region: Aabb) -> bool {
        let Some(space) = self.open(server) else { return false };
        let known: SmallVec<[Rid; 4]> =
            self.near().map(|source| source.rid).chain([asker.rid]).collect();
        let Some(own) = self.source_mut(asker.slot) else { return false };
        let nearby = own.nearby.get_or_insert_with(|| {
            let query = server.query(region, asker.mask);
            Box::new(Nearby { query, mask: asker.mask, excluded: SmallVec::new() })
        });
        if nearby.excluded != known {
            nearby.query.0.set_exclude(&known.iter().copied().collect());
            nearby.excluded = known;
        }
        if std::mem::replace(&mut nearby.mask, asker.mask) != asker.mask {
            nearby.query.0.set_collision_mask(asker.mask);
        }
        nearby.query.aim(region);
        let found = nearby.query.bodies(space);
        self.take_in(server, &found);
        !found.is_empty()
    }
}
