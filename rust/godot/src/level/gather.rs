//! Filling a scene with what is near one body.

use glam::DMat2;
use godot::prelude::*;
use surefoot_core::{Aabb, Contact, DAffine2, DVec2, Kind, OneWay, Scene, Surface, limits};

use super::grid::{Block, Entry};
use super::origin::Origin;
use super::rough::Sieve;
use super::{CROWD, Identity, Level, Server, Slot, Source, Stamp, tiles};
use crate::collision::Spot;
use crate::convert::to_core;
use crate::trail::{NODE_BYTES, Trail};

/// A move across more cells than this asks the engine once, instead of cell by cell.
const MOST_CELLS: i64 = 128;

/// Who a scene is for.
#[derive(Clone, Copy)]
pub struct Asker {
    pub slot: Slot,
    pub rid: Rid,
    pub mask: u32,
    pub layers: u32,
    /// When it last took the platforms' motion.
    pub stamp: Stamp,
    /// When it last made a move of its own.
    pub step_stamp: Stamp,
    /// From how far a platform could reach it in one step.
    pub margin: f64,
    pub just_left: Option<Rid>,
    /// It wants platforms where they were at `stamp`, and standing still.
    pub looks_back: bool,
}

/// Why a scene could not be trusted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shortfall {
    TooManyShapes,
    HiddenByCrowd,
}

impl Level {
    pub fn gather(
        &mut self,
        server: &Server,
        asker: &Asker,
        region: Aabb,
        scene: &mut Scene,
        trail: &mut Trail,
    ) -> Result<(), Shortfall> {
        scene.clear();
        self.select(server, asker, region)?;
        let (space, epoch, tick) = (self.state, self.epoch, self.tick);
        let mut own_exceptions_read = false;
        for index in 0..self.near.len() {
            let slot = self.near[index];
            let Some(source) = &mut self.sources[slot as usize] else { continue };
            let rid = source.rid;
            if source.layers & asker.mask == 0 {
                continue;
            }
            if let Origin::Node { node, .. } = source.origin
                && let Some(node) = node.live()
            {
                node.note_in(trail, NODE_BYTES);
                if std::mem::replace(&mut source.exceptions.read_epoch, epoch) != epoch {
                    source.exceptions.read(server, node, rid);
                }
                if source.exceptions.contains(asker.rid)
                    || self.is_excepted(server, asker, rid, &mut own_exceptions_read)
                {
                    continue;
                }
            }
            let Some(source) = &mut self.sources[slot as usize] else { continue };
            if source.tile_layer_id().is_none() && source.driven.is_none() {
                source.near_tick = tick;
                if !std::mem::replace(&mut source.watched, true) {
                    self.watched.push(slot);
                }
            }
            if let Some(space) = space.filter(|_| server.can_query()) {
                source.probe_one_ways(server, space, region, epoch, &mut self.shapes);
            }
            source.add_to(scene, slot, asker, region, trail);
            if scene.len() > limits::SHAPES {
                return Err(Shortfall::TooManyShapes);
            }
        }
        Ok(())
    }

    /// The sources of the latest gather.
    #[inline]
    pub fn near(&self) -> impl Iterator<Item = &Source> {
        self.near.iter().filter_map(|&slot| self.source(slot))
    }

    /// What a surface id from the latest gather stands for.
    #[inline]
    pub fn identify(&self, id: u64) -> Option<Identity> {
        Some(self.source((id >> 32) as Slot)?.identity(id as u32 as i32))
    }

    /// `stamp` says which pose of the surface the contact was made with.
    #[inline]
    pub fn spot(&self, contact: &Contact, stamp: Stamp) -> Option<Spot> {
        let source = self.source((contact.id >> 32) as Slot)?;
        let inside = tiles::to_layer(source, source.pose_at(stamp), contact.inside);
        Some(Spot { of: source.identity(contact.id as u32 as i32), inside })
    }

    /// Lists the sources that may lie in `region`, each freshly read.
    #[inline]
    fn select(&mut self, server: &Server, asker: &Asker, region: Aabb) -> Result<(), Shortfall> {
        let far_flung = Block::covering(region.grown(asker.margin)).count() > MOST_CELLS;
        let mut asked = false;
        loop {
            let mut dense = false;
            if far_flung {
                self.ask_once(server, region)?;
            } else {
                let found = self.look(server, region, asker.margin);
                if found.unsurveyed
                    && !self.survey_only(server, region.grown(asker.margin), asker.mask)
                {
                    self.survey_at_once(server);
                    continue;
                }
                dense = found.dense;
                if found.crowded && self.has_hidden_tiles(region, asker.mask) {
                    return Err(Shortfall::HiddenByCrowd);
                }
            }
            let with_bodies = self.body_layers & asker.mask != 0 || self.wants(asker.layers);
            let Self { near, followers, grid, sources, .. } = self;
            near.clear();
            followers.clear();
            let mut take = |entry: &Entry| {
                if entry.slot != asker.slot {
                    if entry.layers & asker.mask != 0 {
                        near.push(entry.slot);
                    }
                    if entry.mask & asker.layers != 0 {
                        followers.push(entry.slot);
                    }
                }
            };
            if far_flung {
                let entries = sources.iter().flatten().filter_map(|source| source.entry.as_ref());
                entries.filter(|entry| entry.bounds().overlaps(&region)).for_each(take);
            } else {
                grid.for_entries(region, with_bodies, &mut take);
            }
            let mut lost_tiles = false;
            for index in 0..self.near.len() {
                let slot = self.near[index];
                let is_tiles =
                    self.source(slot).is_some_and(|source| source.tile_layer_id().is_some());
                lost_tiles |= !self.poll_near(server, slot) && is_tiles;
            }
            if lost_tiles {
                // Tiles were rebuilt since the cells were scanned, and their new bodies must be found.
                self.recount(region);
                self.invalidate();
            } else if !dense
                || std::mem::replace(&mut asked, true)
                || !self.ask_for_others(server, asker, region)
            {
                return Ok(());
            }
        }
    }

    /// A body's own query, for where polling every still body in its cell would cost more. Reads
    /// whatever lies in `region` besides the near sources, and returns whether there was anything.
    fn ask_for_others(&mut self, server: &Server, asker: &Asker, region: Aabb) -> bool {
        let Some(space) = self.open(server) else { return false };
        let own = (asker.layers & asker.mask != 0).then_some(asker.rid);
        let known = self.near().map(|source| source.rid).chain(own);
        let found = server.bodies_in(space, region, asker.mask, known);
        self.take_in(server, &found);
        !found.is_empty()
    }

    fn ask_once(&mut self, server: &Server, region: Aabb) -> Result<(), Shortfall> {
        let Some(space) = self.open(server) else { return Ok(()) };
        if server.count_in(space, region, std::iter::empty()) >= CROWD as usize {
            return Err(Shortfall::HiddenByCrowd);
        }
        let found = server.bodies_in(space, region, self.wanted_layers, std::iter::empty());
        self.take_in(server, &found);
        Ok(())
    }

    /// The asker's own exceptions are read for every move, but only if a node is near.
    fn is_excepted(&mut self, server: &Server, asker: &Asker, rid: Rid, read: &mut bool) -> bool {
        let epoch = self.epoch;
        let Some(own) = self.source_mut(asker.slot) else { return false };
        if !std::mem::replace(read, true)
            && let Origin::Node { node, .. } = own.origin
            && let Some(node) = node.live()
        {
            own.exceptions.read(server, node, own.rid);
            own.exceptions.read_epoch = epoch;
        }
        own.exceptions.contains(rid)
    }
}

impl Source {
    #[inline]
    pub(super) fn add_to(
        &self,
        scene: &mut Scene,
        slot: Slot,
        asker: &Asker,
        region: Aabb,
        trail: &mut Trail,
    ) {
        self.note_in(trail);
        let pieces = self.pieces();
        let is_cold = !self.has_common_shapes();
        if is_cold {
            trail.note(&*self.shapes);
            trail.note(pieces);
        }
        let before = self.pose_at(asker.stamp);
        let now = if asker.looks_back { before } else { &self.pose };
        let moved = !std::ptr::eq(now, before);
        let is_near = |bounds: Aabb, now: &DAffine2, before: &DAffine2| {
            let there = bounds.transformed(now);
            if moved { there.union(bounds.transformed(before)) } else { there }.overlaps(&region)
        };
        let kind = match self.driven {
            Some(driven) => Kind::Character {
                yields: driven.mask & asker.layers != 0,
                on_floor: driven.on_floor,
            },
            None => self.kind,
        };
        let earlier = self.pose_at(asker.step_stamp.min(asker.stamp));
        let moved_earlier = match self.driven {
            None if !std::ptr::eq(earlier, before) => {
                let middle = self.bounds().center();
                before.transform_point2(middle) - earlier.transform_point2(middle)
            }
            Some(driven) if !moved => to_core(driven.travel),
            _ => DVec2::ZERO,
        };
        let shifted_only = !moved && now.matrix2 == DMat2::IDENTITY;
        let sieve = shifted_only.then(|| Sieve::of(region.shifted(-now.translation)));
        for (index, piece) in pieces.iter().enumerate() {
            let near = match sieve {
                Some(sieve) => sieve.may_overlap(piece.rough),
                None => is_near(piece.bounds(), now, before),
            };
            if !near {
                continue;
            }
            let now = piece.pose_in(now);
            let before = if moved { piece.pose_in(before) } else { now };
            let id = u64::from(slot) << 32;
            let surface = Surface {
                id: id | index as u64,
                kind,
                one_way: piece.flags.one_way.map(|up| OneWay {
                    up: now.transform_vector2(to_core(up)).normalize_or_zero(),
                    allows_drop: self.allows_drop,
                    outline: (pieces.len() > 1)
                        .then(|| id | u64::from(piece.flags.owner.unwrap_or(0))),
                }),
                layers: self.layers,
                conveyor: to_core(self.conveyor),
                spin: self.spin.into(),
                pivot: self.pivot(),
                moved_earlier,
                just_left: asker.just_left == Some(self.rid) && self.driven.is_none(),
            };
            piece.parts.for_near(
                |bounds| is_near(bounds, &now, &before),
                |part| {
                    if is_cold {
                        trail.note(part.outline_in_memory());
                    }
                    scene.add(part, &now, &before, &surface);
                },
            );
        }
    }
}
