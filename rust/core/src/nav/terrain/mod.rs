//! A graph's own copy of the level, read in chunks and read again to notice edits.

mod platforms;

use glam::{DAffine2, DVec2, IVec2};
use rustc_hash::{FxHashMap, FxHashSet};

use super::difference;
use super::source::{Piece, Role, Source};
use crate::error::Error;
use crate::geometry::{Aabb, Hull};
use crate::level::{ColliderId, Level, Shape};
use crate::limits;
use crate::query::{Query, Scratch};
use platforms::Platform;
pub(super) use platforms::PlatformKey;

/// The layers of the copy.
pub(super) const STILL: u32 = 1;
pub(super) const MOVING: u32 = 1 << 1;
pub(super) const COSTLY: u32 = 1 << 2;
pub(super) const FORBIDDEN: u32 = 1 << 3;
const READ: u32 = STILL | COSTLY | FORBIDDEN;

const CHUNK: f64 = 512.0;

/// Keeps the chunks' borders off the origin and off the borders of tiles.
const OFFSET: f64 = 200.0;

/// A piece that kept moving counts again once it has rested for this many ticks.
const REST_TICKS: u64 = 12;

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
                    None => !self.is_partly_known(&piece, bounds),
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

    /// Whether a piece has a shape in a known chunk. A source need not have given it for one that only
    /// its `bounds` reach into.
    fn is_partly_known(&self, piece: &Piece, bounds: Aabb) -> bool {
        let (first, last) = (key_of(bounds.min), key_of(bounds.max));
        let known: Vec<_> = if (last - first).max_element() > 8 {
            self.known_in(bounds).collect()
        } else {
            self.known_round(bounds).collect()
        };
        !known.is_empty() && has_shape_in(piece, &known).unwrap_or(true)
    }

    /// Returns whether the piece keeps moving.
    fn note_change(&mut self, piece: &Piece) -> bool {
        let last = self.changes.get(&piece.id);
        let moved =
            last.and_then(|it| if it.pose == piece.pose { it.moved } else { Some(self.tick) });
        self.changes.insert(piece.id, Change { pose: piece.pose, pass: self.pass, moved });
        moved.is_some_and(|moved| self.tick < moved + REST_TICKS)
    }
}

fn has_shape_in(piece: &Piece, chunks: &[IVec2]) -> Result<bool, Error> {
    let (mut alone, scratch) = (Level::default(), &mut Scratch::default());
    let solid = piece.shapes.iter().map(|shape| Shape { one_way: None, ..shape.clone() });
    alone.add_collider(solid.collect(), piece.behavior, STILL, piece.pose)?;
    let square = Hull::speck(CHUNK / 2.0 + 0.5);
    for &key in chunks {
        if Query::new(&alone).overlaps(&square, bounds_of(key).center(), scratch)? {
            return Ok(true);
        }
    }
    Ok(false)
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
