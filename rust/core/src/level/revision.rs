//! Telling whether a part of the level has changed.

use super::{Collider, ColliderId, Level};
use crate::geometry::Aabb;

/// Two revisions of a region are equal only if nothing there was added, removed or changed.
/// Whatever arrives has a later change than all that was there, and whatever leaves lowers the count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Revision {
    colliders: usize,
    last_change: u64,
}

impl Level {
    pub(crate) fn revision_in(&self, region: Aabb, mask: u32) -> Revision {
        let mut revision = Revision::default();
        let mut count = |id: ColliderId| {
            revision.colliders += 1;
            revision.last_change = revision.last_change.max(self.colliders[id].changed);
        };
        _ = self.for_each_in(region, mask, &mut count);
        self.for_each_zone_in(region, mask, count);
        revision
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (ColliderId, &Collider)> {
        self.colliders.iter()
    }

    /// How often a collider has been added or changed.
    pub(crate) fn changes(&self) -> u64 {
        self.changes
    }

    #[inline]
    pub(super) fn note_change(&mut self, id: ColliderId) {
        self.changes += 1;
        self.colliders[id].changed = self.changes;
    }
}
