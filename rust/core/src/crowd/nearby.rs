//! The shapes round one batch, gathered once and laid out for many small questions.

use glam::{DVec2, Vec4};

use crate::error::Error;
use crate::geometry::{Aabb, Placed};
use crate::level::{Aabb32, Kind, Level, Zone, ZoneKind};
use crate::query::{Candidates, Filter};
use crate::tolerance::GRAZING;

/// What the short path makes of a shape.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Nature {
    /// It stands still, and is solid or a one-way shape that faces straight up.
    Plain,
    /// A plain one-way box. It does nothing to feet that are well below its top.
    Ledge,
    /// It stands still, but only the solver knows what touching it does.
    Awkward,
    /// It moves, or carries, or is no part of the scenery.
    Moving,
}

pub(super) struct NearbyShape {
    pub bounds: Aabb,
    /// From where to where along x it is as high as its bounds.
    pub top: (f64, f64),
    pub nature: Nature,
    /// It is part of a one-way outline, whose other parts may cover it.
    pub may_be_covered: bool,
}

#[derive(Default)]
pub(super) struct Nearby {
    pub candidates: Candidates,
    /// One for each candidate.
    pub pieces: Vec<NearbyShape>,
    /// No shape moves.
    pub is_still: bool,
    /// The bounds of the zones that act on an actor: ladders, and all with a flow.
    zones: Vec<Aabb>,
    /// The sides of four pieces' bounds at a time, in the order and with the signs of [`Aabb32`].
    quads: Vec<[Vec4; 4]>,
}

impl Nearby {
    pub fn gather(&mut self, level: &Level, region: Aabb, filter: &Filter) -> Result<(), Error> {
        level.gather(region, filter, &mut self.candidates)?;
        self.pieces.clear();
        self.quads.clear();
        self.quads.resize(self.candidates.len().div_ceil(4), [Vec4::INFINITY; 4]);
        self.is_still = true;
        for (index, candidate) in self.candidates.list.iter().enumerate() {
            let (shape, surface) = (self.candidates.placed(&candidate.shape), &candidate.surface);
            let moves = candidate.motion.is_some()
                || surface.moved_earlier != DVec2::ZERO
                || surface.clock.is_some()
                || surface.kind != Kind::Level;
            let nature = match surface.one_way {
                _ if moves || surface.conveyor != DVec2::ZERO || surface.spin != 0.0 => {
                    Nature::Moving
                }
                _ if shape.radius > 0.0 || has_nearly_level_slant(shape) => Nature::Awkward,
                Some(one_way) if one_way.up != DVec2::NEG_Y => Nature::Awkward,
                Some(_) if shape.slants.is_empty() => Nature::Ledge,
                _ => Nature::Plain,
            };
            let (bounds, may_be_covered) = (candidate.bounds, surface.outline().is_some());
            self.pieces.push(NearbyShape { bounds, top: top_of(shape), nature, may_be_covered });
            self.is_still &= !moves;
            let sides = Aabb32::around(bounds).sides();
            (0..4).for_each(|side| self.quads[index / 4][side][index % 4] = sides[side]);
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
        let sides = -Aabb32::around(region).sides();
        let [far_left, far_top, right, bottom] = sides.to_array().map(Vec4::splat);
        for (quads, first) in self.quads.chunks(16).zip((0..).step_by(64)) {
            // Collecting the hits first leaves this loop without a branch to guess.
            let mut hits = 0u64;
            for quad in quads.iter().rev() {
                let overlaps = quad[0].cmple(right)
                    & quad[1].cmple(bottom)
                    & quad[2].cmple(far_left)
                    & quad[3].cmple(far_top);
                hits = hits << 4 | u64::from(overlaps.bitmask());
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

fn top_of(shape: Placed) -> (f64, f64) {
    if shape.corners.is_empty() {
        return (shape.core.min.x, shape.core.max.x);
    }
    let highest = shape.corners.iter().filter(|corner| corner.y == shape.core.min.y);
    highest.fold((f64::MAX, f64::MIN), |(from, to), corner| (from.min(corner.x), to.max(corner.x)))
}

/// Rounding decides whether a body stands on such a face or on the top beside it.
fn has_nearly_level_slant(shape: Placed) -> bool {
    shape.slants.iter().any(|face| face.normal.y < 0.0 && face.normal.x.abs() < GRAZING)
}
