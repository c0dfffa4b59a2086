//! The movers in a graph's copy of the level, which can be put at any time of their trips.

use glam::{DAffine2, DVec2};

use super::{MOVING, Terrain};
use crate::geometry::Aabb;
use crate::level::{Collider, ColliderId, Level};
use crate::nav::source::{Mover, Track};

/// A platform's start is worked out from where it is, so it is rounded to this share of a pixel.
const START_GRID: f64 = 64.0;

/// Names a platform by its start and its trip, so that peers agree on the name.
pub(in crate::nav) type PlatformKey = u64;

pub(in crate::nav) struct Platform {
    pub key: PlatformKey,
    /// The source's name for it.
    pub id: u64,
    pub track: Track,
    pub period: f64,
    /// With their poses at time 0.
    colliders: Vec<(ColliderId, DAffine2)>,
    /// Round its shapes at time 0.
    pub bounds: Aabb,
    /// Round all that it ever covers.
    pub swept: Aabb,
    pub is_solid: bool,
}

impl Terrain {
    pub fn platform(&self, key: PlatformKey) -> Option<&Platform> {
        let index = self.platforms.binary_search_by_key(&key, |platform| platform.key).ok()?;
        self.platforms.get(index)
    }

    pub fn platform_of(&self, collider: ColliderId) -> Option<PlatformKey> {
        let owns = |platform: &&Platform| platform.colliders.iter().any(|own| own.0 == collider);
        self.platforms.iter().find(owns).map(|platform| platform.key)
    }

    /// Takes in a mover as it now is. Returns the keys and the regions of what has changed.
    pub fn set_mover(&mut self, id: u64, mover: Option<Mover>) -> Vec<(PlatformKey, Aabb)> {
        let known = self.platforms.iter().position(|platform| platform.id == id);
        if known.zip(mover.as_ref()).is_some_and(|(index, it)| self.is_same(index, it)) {
            return Vec::new();
        }
        let mut changed = Vec::new();
        if let Some(old) = known.map(|index| self.platforms.remove(index)) {
            old.colliders.iter().for_each(|&(collider, _)| _ = self.level.remove(collider));
            changed.push((old.key, old.swept));
        }
        if let Some(new) = mover.and_then(|mover| self.add_platform(id, mover)) {
            changed.push((new.key, new.swept));
            self.platforms.insert(self.platforms.partition_point(|it| it.key < new.key), new);
        }
        changed
    }

    fn is_same(&self, index: usize, mover: &Mover) -> bool {
        let platform = &self.platforms[index];
        platform.track == mover.track
            && platform.colliders.len() == mover.colliders.len()
            && mover.colliders.iter().all(|(shapes, pose, behavior)| {
                platform.colliders.iter().any(|(id, start)| {
                    let same =
                        |it: &Collider| it.shapes() == &shapes[..] && it.behavior() == behavior;
                    start.matrix2 == pose.matrix2
                        && start.translation.abs_diff_eq(pose.translation, 4.0 / START_GRID)
                        && self.level.get(*id).is_some_and(same)
                })
            })
    }

    fn add_platform(&mut self, id: u64, Mover { track, colliders }: Mover) -> Option<Platform> {
        let period = track.route.period(&track.timing).ok().filter(|&period| period > 0.0)?;
        track.basis.is_finite().then_some(())?;
        let (mut bounds, mut is_solid, mut added) = (Aabb::EMPTY, false, Vec::new());
        for (shapes, mut pose, behavior) in colliders {
            pose.translation = (pose.translation * START_GRID).round() / START_GRID;
            is_solid |= shapes.iter().any(|shape| shape.one_way.is_none());
            if let Ok(collider) = self.level.add_collider(shapes, behavior, 0, pose) {
                bounds = bounds.union(self.level.get(collider)?.bounds());
                added.push((collider, pose));
            }
        }
        let points = track.route.points();
        let shifts = points.iter().map(|&point| track.basis * (point - points[0]));
        let swept = shifts.fold(bounds, |all, shift| all.union(bounds.shifted(shift)));
        let mut key = hash_of([bounds.min, bounds.max, swept.min, swept.max].map(DVec2::round));
        while self.platform(key).is_some() {
            key = key.wrapping_add(1);
        }
        Some(Platform { key, id, track, period, colliders: added, bounds, swept, is_solid })
    }

    /// Puts a platform into play where it is at `time`, or takes it out.
    pub fn stage(&mut self, key: PlatformKey, time: Option<f64>) {
        self.for_each_pose(key, time.unwrap_or_default(), |level, id, pose| {
            _ = level.place_platform(id, pose);
            _ = level.set_layers(id, if time.is_some() { MOVING } else { 0 });
        });
    }

    pub fn advance(&mut self, key: PlatformKey, time: f64) {
        self.for_each_pose(key, time, |level, id, pose| _ = level.move_platform(id, pose));
    }

    fn for_each_pose(
        &mut self,
        key: PlatformKey,
        time: f64,
        action: impl Fn(&mut Level, ColliderId, DAffine2),
    ) {
        let Some(platform) = self.platforms.iter().find(|it| it.key == key) else { return };
        let shift = platform.track.shift_at(time);
        for &(id, pose) in &platform.colliders {
            action(&mut self.level, id, DAffine2 { translation: pose.translation + shift, ..pose });
        }
    }
}

/// Snapshots hold this, and the standard hashers may differ between versions of Rust and processors.
fn hash_of(points: [DVec2; 4]) -> u64 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let mix =
        |hash: u64, value: f64| (hash.rotate_left(29) ^ value as i64 as u64).wrapping_mul(ODD);
    points.iter().flat_map(DVec2::to_array).fold(ODD, mix)
}
