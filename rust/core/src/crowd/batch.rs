//! The actors of one cell of a grid, side by side in memory. They share one look at the level.

use glam::{DVec2, IVec2, Vec4, Vec4Swizzles};

use super::actor::{Actor, Flags};
use super::rules::Rules;
use crate::geometry::Aabb;
use crate::level::{Level, Revision};
use crate::limits;

const CELL: f64 = 256.0;

/// Keeps the cells' borders off those of tiles, where actors stand and would cross at every jump.
const OFFSET: f64 = limits::COORDINATE + CELL + 5.5;

/// How far an actor may go beyond its cell and stay in the batch, so that one which sways on a border
/// is not moved at every step.
pub(super) const OVERSTAY: f64 = 4.0;

/// Room round the actors' own moves, for slopes, pushes and platforms.
const SLACK: f64 = 24.0;

/// Regions end on this grid, so that they stay the same while some actors move and others sleep.
const GRID: f64 = 16.0;

/// The longest move that a batch makes room for. A faster actor is stepped alone.
pub(super) const LONGEST_MOVE: f64 = 512.0;

pub(super) struct Batch {
    pub cell: IVec2,
    pub actors: Vec<Actor>,
    pub extent: Extent,
    /// The region and the state of the level in which its sleepers came to rest.
    pub slept_in: Option<(Aabb, Revision)>,
}

impl Batch {
    pub fn new(cell: IVec2) -> Self {
        Self { cell, actors: Vec::new(), extent: Extent::EMPTY, slept_in: None }
    }

    /// Notes the surroundings for the coming step. Returns whether sleepers may sleep through it.
    pub fn is_undisturbed(&mut self, level: &Level, region: Aabb, mask: u32) -> bool {
        let now = Some((region, level.revision_in(region, mask)));
        std::mem::replace(&mut self.slept_in, now) == now
    }

    /// What a step of `delta` seconds will look at, for nearly every actor.
    pub fn region(&self, rules: &Rules, delta: f64) -> Aabb {
        let (Extent { min, max, .. }, longest) = (self.extent, DVec2::splat(LONGEST_MOVE));
        let fall = DVec2::Y * rules.fall_acceleration * delta;
        let back = (min.zw().as_dvec2() * delta).clamp(-longest, DVec2::ZERO);
        let ahead = ((max.zw().as_dvec2() + fall) * delta).clamp(DVec2::ZERO, longest);
        let covered = self.covered(rules);
        let mut region = Aabb { min: covered.min + back, max: covered.max + ahead }.grown(SLACK);
        let look_down = if rules.turn_at_edges { rules.size.x / 2.0 } else { 0.0 };
        region.max.y += (rules.snap_length + look_down).min(LONGEST_MOVE);
        Aabb { min: (region.min / GRID).floor() * GRID, max: (region.max / GRID).ceil() * GRID }
    }

    /// Round the actors, where they are and where they were before their last step.
    pub fn covered(&self, rules: &Rules) -> Aabb {
        let half = rules.size.x / 2.0;
        let min = self.extent.min.xy().as_dvec2() - DVec2::new(half, rules.size.y);
        // Far out, an f32 is off by up to half a pixel.
        Aabb { min, max: self.extent.max.xy().as_dvec2() + DVec2::X * half }.grown(1.0)
    }
}

/// The range of some actors' positions, in x and y, and of their velocities, in z and w.
#[derive(Clone, Copy, Debug)]
pub(super) struct Extent {
    min: Vec4,
    max: Vec4,
    pub any_awake: bool,
}

impl Extent {
    pub const EMPTY: Self = Self { min: Vec4::MAX, max: Vec4::MIN, any_awake: false };

    #[inline]
    pub fn include(&mut self, actor: &Actor) {
        let now = Vec4::from((actor.position.as_vec2(), actor.velocity));
        let longest = Vec4::splat(LONGEST_MOVE as f32);
        let before =
            Vec4::from((actor.previous, actor.velocity)).max(now - longest).min(now + longest);
        (self.min, self.max) = (self.min.min(now.min(before)), self.max.max(now.max(before)));
        self.any_awake |= !actor.flags.contains(Flags::ASLEEP);
    }

    pub fn union(self, other: Self) -> Self {
        let any_awake = self.any_awake | other.any_awake;
        Self { min: self.min.min(other.min), max: self.max.max(other.max), any_awake }
    }
}

/// The offset makes every coordinate positive, so a plain cast rounds down.
#[inline]
pub(super) fn cell_of(position: DVec2) -> IVec2 {
    let edge = DVec2::splat(limits::COORDINATE);
    ((position.clamp(-edge, edge) + OFFSET) / CELL).as_ivec2()
}

/// The positions that an actor may have and stay in `cell`.
pub(super) fn home_of(cell: IVec2) -> Aabb {
    let min = cell.as_dvec2() * CELL - OFFSET;
    Aabb { min, max: min + CELL }.grown(OVERSTAY)
}
