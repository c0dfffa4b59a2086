//! The move of an upright hull in open air, or of one that stays on a level floor.
//!
//! There the solver's searches would meet nothing new, so one look at each shape does for them all.
//! It gives up wherever the answer is not plain. Debug builds hold it to the full solver.

mod piece;
mod step;

use glam::DVec2;

pub(crate) use piece::{Nature, Piece, Pieces};

use crate::body::Settings;
use crate::geometry::{Aabb, Hull};

pub(crate) struct ShortPath<'a, P> {
    pub hull: &'a Hull,
    pub settings: &'a Settings,
    pub pieces: &'a P,
    /// A shape that is this far away is not touched.
    pub clearance: f64,
}

impl<P: Pieces> ShortPath<'_, P> {
    /// Whether a body that starts in the air touches nothing on its way.
    #[inline(always)]
    pub fn can_fly(&self, from: DVec2, to: DVec2, rises: bool) -> bool {
        let path = self.path(from, to);
        let below_ledges = path.max.y - (to.y - from.y).abs() - self.depth_of_feet();
        // A round side that rises past a ledge may still be caught by its corner.
        let passes_all = rises && self.hull.radius == 0.0;
        self.pieces.all_near(path, |index, piece| match piece.nature {
            Nature::Moving => false,
            Nature::Ledge if passes_all || piece.bounds.min.y < below_ledges => true,
            _ => self.misses(index, piece, path),
        })
    }

    /// Whether a body that stands on a level floor has one under it all the way. `underfoot` is
    /// shown each piece whose top is level with the feet, or nearly.
    #[inline(always)]
    pub fn can_walk(
        &self,
        from: DVec2,
        to: DVec2,
        mut underfoot: impl FnMut(usize, &Piece),
    ) -> bool {
        let (hull, settings) = (self.hull, self.settings);
        let (path, across) = (self.path(from, to), (to.x - from.x).abs());
        // A floor must reach into this stretch to be under flat feet both before and after.
        let inset = across + hull.radius + self.clearance;
        let sole = (path.min.x + inset, path.max.x - inset);
        let rise =
            settings.assists.one_way_tolerance + across * settings.floor_angle.tan + hull.radius;
        let below_ledges = path.max.y - rise - self.depth_of_feet();
        let middle = from.y + hull.offset.y;
        let (mut is_held, mut may_be_covered, mut passes_ledge) = (false, false, false);
        let is_clear = self.pieces.all_near(path, |index, piece| {
            let gap = piece.bounds.min.y - middle - hull.half.y;
            match piece.nature {
                Nature::Moving => false,
                Nature::Plain | Nature::Ledge if gap >= 0.0 => {
                    is_held |= gap == 0.0 && piece.top.1 > sole.0 && piece.top.0 < sole.1;
                    may_be_covered |= piece.may_be_covered;
                    underfoot(index, piece);
                    true
                }
                Nature::Ledge if piece.bounds.min.y < below_ledges => {
                    passes_ledge = true;
                    true
                }
                _ => self.misses(index, piece, path),
            }
        });
        is_clear && is_held && !(may_be_covered && passes_ledge)
    }

    #[inline(always)]
    pub fn path(&self, from: DVec2, to: DVec2) -> Aabb {
        let hull = self.hull;
        Aabb {
            min: from.min(to) + (hull.offset - hull.half),
            max: from.max(to) + (hull.offset + hull.half),
        }
    }

    /// A ledge that is farther than this above the feet does not hold them.
    #[inline(always)]
    fn depth_of_feet(&self) -> f64 {
        self.settings.assists.one_way_tolerance + self.hull.radius + self.clearance
    }

    /// Whether the piece's bounds, or one of its slanted faces, keep it clear of `path`.
    #[inline]
    fn misses(&self, index: usize, piece: &Piece, path: Aabb) -> bool {
        let path = path.grown(self.clearance);
        if !piece.bounds.overlaps(&path) {
            return true;
        }
        let candidates = self.pieces.candidates();
        let shape = candidates.placed(&candidates.list[index].shape);
        let (center, half) = (path.center(), path.size() * 0.5);
        shape.slants.iter().any(|face| {
            face.normal.dot(center - face.point) > face.normal.abs().dot(half) + shape.radius
        })
    }
}
