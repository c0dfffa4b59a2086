//! A graph's own copy of the level, read in chunks and read again to notice edits.

use std::hash::{DefaultHasher, Hash, Hasher};

use glam::{DAffine2, DVec2, IVec2};
use rustc_hash::{FxHashMap, FxHashSet};

use super::difference;
use super::source::{Mover, Piece, Role, Source, Track};
use crate::error::Error;
use crate::geometry::Aabb;
use crate::level::{ColliderId, Level};
use crate::limits;

/// The layers of the copy.
pub(super) const STILL: u32 = 1;
pub(super) const MOVING: u32 = 1 << 1;
pub(super) const COSTLY: u32 = 1 << 2;
pub(super) const FORBIDDEN: u32 = 1 << 3;
const READ: u32 = STILL | COSTLY | FORBIDDEN;

const CHUNK: f64 = 512.0;

/// Keeps the chunks' borders off the origin and off the borders of tiles.
const OFFSET: f64 = 200.0;

/// A platform's start is worked out from where it is, so it is rounded to this share of a pixel.
const START_GRID: f64 = 64.0;

/// A piece that kept moving counts again once it has rested for this many ticks.
const REST_TICKS: u64 = 12;

/// Names a platform by its start and its trip, so that peers agree on the name.
pub(super) type PlatformKey = u64;

pub(super) struct Platform {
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

/// A piece that has changed since it was first read.
struct Change {
    pose: DAffine2,
    pass: u64,
    /// The tick in which it was last seen to move on.
    moved: Option<u64>,
}

#[derive(Default)]
pub(super) struct Terrain {
    /// A platform's colliders are on no layer unless it is in play.
    pub level: Level,
    /// In order of their keys.
    pub platforms: Vec<Platform>,
    pub has_areas: bool,
    /// In the order in which they were first read.
    pub chunks: Vec<IVec2>,
    known: FxHashSet<IVec2>,
    /// A block of chunks that are all known.
    last_block: Option<Aabb>,
    changes: FxHashMap<u64, Change>,
    /// Counts the rounds of reading everything again.
    pass: u64,
    pub tick: u64,
}

impl Terrain {
    /// Reads what is not yet known of `region`, up to `most` chunks. Returns how many it read.
    #[inline]
    pub fn cover(
        &mut self,
        source: &mut dyn Source,
        region: Aabb,
        most: usize,
    ) -> Result<usize, Error> {
        if self.last_block.is_some_and(|block| block.contains(&region)) {
            return Ok(0);
        }
        let before = self.chunks.len();
        let (first, last) = (key_of(region.min), key_of(region.max));
        if (last - first + 1).as_i64vec2().element_product() > limits::NAV_CHUNKS as i64 {
            return Err(Error::LevelTooLarge);
        }
        for key in keys_in(region) {
            if !self.known.contains(&key) {
                if self.chunks.len() == limits::NAV_CHUNKS {
                    return Err(Error::LevelTooLarge);
                }
                self.read_chunk(source, key, None, true, &mut Vec::new())?;
                self.known.insert(key);
                self.chunks.push(key);
                if self.chunks.len() - before == most {
                    return Ok(most);
                }
            }
        }
        self.last_block = Some(bounds_of(first).union(bounds_of(last)));
        Ok(self.chunks.len() - before)
    }

    pub fn begin_pass(&mut self) {
        self.pass += 1;
        self.changes.retain(|_, change| change.pass + 1 >= self.pass);
    }

    pub fn is_empty_in(&self, key: IVec2) -> bool {
        let mut is_empty = true;
        _ = self.level.for_each_in(bounds_of(key), READ, |_| is_empty = false);
        is_empty
    }

    /// [`Terrain::known_in`], which is quicker for a small region.
    pub fn known_round(&self, region: Aabb) -> impl Iterator<Item = IVec2> {
        keys_in(region).filter(|key| self.known.contains(key))
    }

    pub fn known_in(&self, region: Aabb) -> impl Iterator<Item = IVec2> {
        self.chunks.iter().copied().filter(move |&key| bounds_of(key).overlaps(&region))
    }

    /// Reads a chunk again, and returns where the level has changed. With `skips_moving`, what has
    /// moved between each of the last three readings is left out until it rests.
    pub fn reread(
        &mut self,
        source: &mut dyn Source,
        key: IVec2,
        skips_moving: bool,
    ) -> Result<Vec<Aabb>, Error> {
        let (mut removed, mut added, mut keys) = (Vec::new(), Vec::new(), vec![key]);
        let mut done = 0;
        // What replaces a collider may lie wholly in the next chunk.
        while let Some(&key) = keys.get(done) {
            let known = removed.len();
            self.read_chunk(source, key, Some(&mut removed), skips_moving, &mut added)?;
            let covered = removed[known..].iter().map(|(bounds, _)| *bounds);
            let covered = covered.fold(Aabb::EMPTY, Aabb::union);
            if !covered.is_empty() {
                let more: Vec<_> = self.known_in(covered).filter(|k| !keys.contains(k)).collect();
                keys.extend(more);
            }
            done += 1;
        }
        let before: Vec<_> = removed.into_iter().flat_map(|(_, parts)| parts).collect();
        let added = added.iter().filter_map(|&id| self.level.get(id));
        let after: Vec<_> = added.flat_map(difference::parts_of).collect();
        Ok(difference::between(&before, &after))
    }

    /// With no list for what is `removed`, it only adds. That leaves edits to a later reading, which
    /// reports them.
    fn read_chunk(
        &mut self,
        source: &mut dyn Source,
        key: IVec2,
        removed: Option<&mut Vec<(Aabb, Vec<difference::Part>)>>,
        skips_moving: bool,
        added: &mut Vec<ColliderId>,
    ) -> Result<(), Error> {
        let region = bounds_of(key);
        let mut unseen = Vec::new();
        self.level.for_each_in(region, READ, |id| unseen.push(id))?;
        self.level.for_each_zone_in(region, READ, |id| unseen.push(id));
        unseen.retain(|&id| self.level.get(id).is_some_and(|it| it.bounds().overlaps(&region)));
        source.read(region.grown(1.0), &mut |piece| {
            let zone = if let Role::Zone(zone) = piece.role { Some(zone) } else { None };
            let is_same = |&id: &ColliderId| {
                self.level.get(id).is_some_and(|it| {
                    (it.pose(), it.layers(), it.behavior())
                        == (&piece.pose, layer_of(piece.role), &piece.behavior)
                        && it.zone() == zone
                        && it.shapes() == piece.shapes
                })
            };
            if let Some(index) = unseen.iter().position(is_same) {
                unseen.swap_remove(index);
                return;
            }
            let own = piece.shapes.iter().map(|shape| shape.bounds());
            let bounds = own.fold(Aabb::EMPTY, Aabb::union).transformed(&piece.pose);
            let is_wanted = bounds.overlaps(&region)
                && match removed {
                    Some(_) => !(self.note_change(&piece) && skips_moving),
                    None => !self.is_partly_known(bounds),
                };
            if is_wanted {
                let Piece { shapes, behavior, role, pose, .. } = piece;
                self.has_areas |= layer_of(role) != STILL;
                added.extend(match zone {
                    Some(zone) => self.level.add_zone(shapes.into(), zone, STILL, pose),
                    None => self.level.add_collider(shapes.into(), behavior, layer_of(role), pose),
                });
            }
        })?;
        if let Some(removed) = removed {
            for id in unseen {
                let collider = self.level.get(id).ok_or(Error::UnknownId)?;
                removed.push((collider.bounds(), difference::parts_of(collider).collect()));
                self.level.remove(id)?;
            }
        }
        Ok(())
    }

    fn is_partly_known(&self, bounds: Aabb) -> bool {
        let (first, last) = (key_of(bounds.min), key_of(bounds.max));
        if (last - first).max_element() > 8 {
            return self.known_in(bounds).next().is_some();
        }
        self.known_round(bounds).next().is_some()
    }

    /// Returns whether the piece keeps moving.
    fn note_change(&mut self, piece: &Piece) -> bool {
        let last = self.changes.get(&piece.id);
        let moved =
            last.and_then(|it| if it.pose == piece.pose { it.moved } else { Some(self.tick) });
        self.changes.insert(piece.id, Change { pose: piece.pose, pass: self.pass, moved });
        moved.is_some_and(|moved| self.tick < moved + REST_TICKS)
    }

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
                    let same = |it: &crate::level::Collider| {
                        it.shapes() == &shapes[..] && it.behavior() == behavior
                    };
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

fn hash_of(points: [DVec2; 4]) -> u64 {
    let mut hasher = DefaultHasher::new();
    points.iter().flat_map(DVec2::to_array).for_each(|value| (value as i64).hash(&mut hasher));
    hasher.finish()
}

fn layer_of(role: Role) -> u32 {
    match role {
        Role::Obstacle | Role::Zone(_) => STILL,
        Role::Costly => COSTLY,
        Role::Forbidden => FORBIDDEN,
    }
}

fn key_of(point: DVec2) -> IVec2 {
    let edge = DVec2::splat(2.0 * limits::COORDINATE);
    ((point.max(-edge).min(edge) + OFFSET) / CHUNK).floor().as_ivec2()
}

fn keys_in(region: Aabb) -> impl Iterator<Item = IVec2> {
    let (first, last) = (key_of(region.min), key_of(region.max));
    (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| IVec2::new(x, y)))
}

fn bounds_of(key: IVec2) -> Aabb {
    Aabb { min: key.as_dvec2() * CHUNK - OFFSET, max: (key + 1).as_dvec2() * CHUNK - OFFSET }
}
