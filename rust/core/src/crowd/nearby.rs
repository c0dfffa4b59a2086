//! The shapes round one batch, gathered once and laid out for many small questions.

use glam::DVec2;

use crate::error::Error;
use crate::geometry::{Aabb, Placed};
use crate::level::{Aabb32, Aabb32x4, Level, Zone, ZoneKind};
use crate::query::{Candidates, Filter};
use crate::solver::{Nature, Piece};

#[derive(Default)]
pub(super) struct Nearby {
    pub candidates: Candidates,
    /// One for each candidate.
    pub pieces: Vec<Piece>,
    /// No shape moves.
    pub is_still: bool,
    /// The bounds of the zones that act on an actor: ladders, and all with a flow.
    zones: Vec<Aabb>,
    /// The pieces' bounds.
    quads: Vec<Aabb32x4>,
}

impl Nearby {
    pub fn gather(&mut self, level: &Level, region: Aabb, filter: &Filter) -> Result<(), Error> {
        level.gather(region, filter, &mut self.candidates)?;
        self.pieces.clear();
        self.quads.clear();
        self.quads.resize(self.candidates.len().div_ceil(4), Aabb32x4::EMPTY);
        self.is_still = true;
        for (index, candidate) in self.candidates.list.iter().enumerate() {
            self.pieces.push(Piece::of(&self.candidates, index));
            self.is_still &= candidate.is_still();
            self.quads[index / 4].set(index % 4, Aabb32::around(candidate.bounds));
        }
        let acts = |zone: Zone| zone.kind == ZoneKind::Ladder || zone.flow != DVec2::ZERO;
        let zones = self.candidates.zones.iter().filter(|own| acts(own.zone));
        self.zones.clear();
        self.zones.extend(zones.map(|own| {
            let shape = self.candidates.placed(&own.shape);
            shape.core.grown(shape.radius)
        }));
        Ok(())
    }

    #[inline]
    pub fn shape(&self, index: usize) -> Placed<'_> {
        self.candidates.placed(&self.candidates.list[index].shape)
    }

    #[inline]
    pub fn has_zone_in(&self, region: Aabb) -> bool {
        self.zones.iter().any(|zone| zone.overlaps(&region))
    }

    /// Gives what a gather of `region` would, for less. Returns false if anything there moves or flows.
    #[inline]
    pub fn copy_still(&self, region: Aabb, candidates: &mut Candidates) -> bool {
        candidates.clear();
        !self.has_zone_in(region)
            && self.all_in(region, |index| {
                candidates.add_still_from(&self.candidates, index);
                self.pieces[index].nature != Nature::Moving
            })
    }

    /// Whether `holds` for each piece whose bounds may overlap `region`.
    #[inline(always)]
    pub fn all_in(&self, region: Aabb, mut holds: impl FnMut(usize) -> bool) -> bool {
        let region = Aabb32::around(region);
        for (quads, first) in self.quads.chunks(16).zip((0..).step_by(64)) {
            // Collecting the hits first leaves this loop without a branch to guess.
            let mut hits = 0u64;
            for quad in quads.iter().rev() {
                hits = hits << 4 | u64::from(quad.overlaps(region));
            }
            while hits != 0 {
                if !holds(first + hits.trailing_zeros() as usize) {
                    return false;
                }
                hits &= hits - 1;
            }
        }
        true
    }
}
