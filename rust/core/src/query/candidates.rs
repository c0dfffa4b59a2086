//! The convex shapes in one region, placed in the world, with the motion that each has made.

use std::ops::Range;

use glam::{DAffine2, DVec2};

use crate::geometry::{Aabb, Convex, Face, Frame, Placed, close_ring};
use crate::level::{Kind, OneWay, Surface, Zone};
use crate::{limits, tolerance};

/// A placed shape whose corners and faces lie in shared lists.
#[derive(Clone, Debug)]
pub(crate) struct Stored {
    corners: Range<u32>,
    slants: Range<u32>,
    pub core: Aabb,
    radius: f64,
}

impl Stored {
    #[inline]
    fn of_box(core: Aabb) -> Self {
        Self { corners: 0..0, slants: 0..0, core, radius: 0.0 }
    }

    /// It is sharp and upright, and fills its bounds.
    #[inline]
    pub fn is_box(&self) -> bool {
        self.corners.is_empty() && self.radius == 0.0
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Motion {
    pub before: Stored,
    /// Takes a point of the shape from where it was to where it is.
    change: DAffine2,
}

impl Motion {
    pub fn at(&self, point: DVec2) -> DVec2 {
        // In this order a plain shift comes out exactly, wherever the point is.
        let motion = (self.change.matrix2 * point - point) + self.change.translation;
        // Under a huge scale, one point of a shape can go vastly farther than the next.
        let farthest = DVec2::splat(limits::SPEED * limits::DELTA);
        motion.clamp(-farthest, farthest)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Candidate {
    /// Covers the shape both before and after its motion.
    pub bounds: Aabb,
    pub shape: Stored,
    /// An index into the motions.
    pub motion: Option<u32>,
    pub surface: Surface,
}

impl Candidate {
    /// It is scenery, and has not lately moved.
    #[inline]
    pub fn is_still(&self) -> bool {
        let Surface { moved_earlier, clock, kind, .. } = self.surface;
        self.motion.is_none()
            && moved_earlier == DVec2::ZERO
            && clock.is_none()
            && kind == Kind::Level
    }
}

#[derive(Clone, Debug)]
pub(crate) struct ZoneShape {
    pub shape: Stored,
    pub zone: Zone,
    pub id: u64,
}

/// Once its lists have grown, filling it again allocates nothing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Candidates {
    pub(crate) list: Vec<Candidate>,
    pub(crate) motions: Vec<Motion>,
    /// A ladder is in the `list` as well, for its top and its motion.
    pub(crate) zones: Vec<ZoneShape>,
    /// A surface has a velocity, though it may not have moved.
    pub(crate) has_conveyors: bool,
    pub(crate) has_characters: bool,
    corners: Vec<DVec2>,
    slants: Vec<Face>,
}

impl Candidates {
    pub(crate) fn clear(&mut self) {
        self.list.clear();
        self.motions.clear();
        self.zones.clear();
        self.corners.clear();
        self.slants.clear();
        self.has_conveyors = false;
        self.has_characters = false;
    }

    pub fn len(&self) -> usize {
        self.list.len()
    }

    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    /// Whether a surface might carry the body.
    pub(crate) fn has_motion(&self) -> bool {
        self.has_conveyors || !self.motions.is_empty()
    }

    /// Adds a shape at `pose`, which was at `before` when the body last saw it. The order in which
    /// shapes are added changes no result. A shape scaled to nothing is left out.
    #[inline(always)]
    pub(crate) fn add(
        &mut self,
        shape: &Convex,
        pose: &DAffine2,
        before: &DAffine2,
        surface: &Surface,
    ) {
        let has_area = |pose: &DAffine2| pose.matrix2.determinant().abs() >= tolerance::VANISHING;
        if !has_area(pose) {
            return;
        }
        let stored = self.store(shape, pose);
        let mut bounds = stored.core.grown(stored.radius);
        let mut motion = None;
        if !std::ptr::eq(before, pose) && before != pose && has_area(before) {
            motion = Some(self.motions.len() as u32);
            bounds = bounds.union(self.add_motion(shape, pose, before));
        }
        self.push(Candidate { bounds, shape: stored, motion, surface: *surface });
    }

    /// Adds a sharp box that stands still.
    #[inline(always)]
    pub(super) fn add_box(&mut self, bounds: Aabb, surface: Surface) {
        self.push(Candidate { bounds, shape: Stored::of_box(bounds), motion: None, surface });
    }

    #[inline(always)]
    fn push(&mut self, candidate: Candidate) {
        let Surface { conveyor, spin, clock, kind, .. } = candidate.surface;
        self.has_conveyors |= conveyor != DVec2::ZERO || spin != 0.0 || clock.is_some();
        self.has_characters |= matches!(kind, Kind::Character { .. });
        self.list.push(candidate);
    }

    pub(crate) fn add_zone(&mut self, shape: &Convex, pose: &DAffine2, zone: Zone, id: u64) {
        if pose.matrix2.determinant().abs() >= tolerance::VANISHING {
            let shape = self.store(shape, pose);
            self.zones.push(ZoneShape { shape, zone, id });
        }
    }

    /// A ladder's top is the end that is uppermost to the body at hand.
    #[cold]
    pub(crate) fn face_ladders(&mut self, up: DVec2) {
        for ladder in self.list.iter_mut().filter(|candidate| candidate.surface.is_ladder()) {
            ladder.surface.one_way = Some(OneWay { up, ..OneWay::LADDER });
        }
    }

    /// Copies one of `other`'s, which must be scenery that neither moves nor carries.
    #[inline]
    pub(crate) fn add_still_from(&mut self, other: &Self, index: usize) {
        let mut candidate = other.list[index].clone();
        if !candidate.shape.corners.is_empty() {
            let Placed { corners, slants, .. } = other.placed(&candidate.shape);
            let (first_corner, first_slant) = (self.corners.len() as u32, self.slants.len() as u32);
            self.corners.extend_from_slice(corners);
            self.slants.extend_from_slice(slants);
            candidate.shape.corners = first_corner..self.corners.len() as u32;
            candidate.shape.slants = first_slant..self.slants.len() as u32;
        }
        self.list.push(candidate);
    }

    /// Returns the bounds that the shape had.
    fn add_motion(&mut self, shape: &Convex, pose: &DAffine2, before: &DAffine2) -> Aabb {
        // A character that turns round by mirroring itself must not mirror its rider.
        let mirrored = before.matrix2.determinant() * pose.matrix2.determinant() < 0.0;
        let change = if before.matrix2 == pose.matrix2 || mirrored {
            DAffine2::from_translation(pose.translation - before.translation)
        } else {
            *pose * before.inverse()
        };
        let before = self.store(shape, before);
        let bounds = before.core.grown(before.radius);
        self.motions.push(Motion { before, change });
        bounds
    }

    #[inline(always)]
    fn store(&mut self, shape: &Convex, pose: &DAffine2) -> Stored {
        match shape.as_box_at(pose) {
            Some(core) => Stored::of_box(core),
            None => self.store_outline(shape, pose),
        }
    }

    fn store_outline(&mut self, shape: &Convex, pose: &DAffine2) -> Stored {
        let (first_corner, first_slant) = (self.corners.len(), self.slants.len());
        let radius = shape.place(pose, &mut self.corners, &mut self.slants);
        Stored {
            corners: first_corner as u32..self.corners.len() as u32,
            slants: first_slant as u32..self.slants.len() as u32,
            core: Aabb::of_points(&self.corners[first_corner..]),
            radius,
        }
    }

    /// Becomes `other` as seen in `frame`.
    pub(crate) fn turn_from(&mut self, other: &Self, frame: Frame) {
        self.clear();
        (self.has_conveyors, self.has_characters) = (other.has_conveyors, other.has_characters);
        // Otherwise the room that it takes would depend on the order of the shapes.
        self.corners.reserve(other.corners.len() + 4 * (other.list.len() + other.motions.len()));
        for Motion { before, change } in &other.motions {
            let before = self.store_turned(other.placed(before), frame);
            self.motions.push(Motion { before, change: frame.motion(change) });
        }
        for &Candidate { ref shape, motion, surface, .. } in &other.list {
            let shape = self.store_turned(other.placed(shape), frame);
            let before = motion.map_or(&shape, |motion| &self.motions[motion as usize].before);
            let bounds = shape.core.grown(shape.radius).union(before.core.grown(before.radius));
            let surface = Surface {
                one_way: surface.one_way.map(|way| OneWay { up: frame.vector(way.up), ..way }),
                conveyor: frame.vector(surface.conveyor),
                pivot: frame.point(surface.pivot),
                moved_earlier: frame.vector(surface.moved_earlier),
                ..surface
            };
            self.list.push(Candidate { bounds, shape, motion, surface });
        }
        for &ZoneShape { ref shape, zone, id } in &other.zones {
            let shape = self.store_turned(other.placed(shape), frame);
            let zone = Zone { flow: frame.vector(zone.flow), ..zone };
            self.zones.push(ZoneShape { shape, zone, id });
        }
    }

    fn store_turned(&mut self, shape: Placed, frame: Frame) -> Stored {
        let (first_corner, first_slant) = (self.corners.len(), self.slants.len());
        self.corners.extend(shape.ring().map(|corner| frame.point(corner)));
        Stored {
            core: close_ring(&mut self.corners, first_corner, &mut self.slants),
            corners: first_corner as u32..self.corners.len() as u32,
            slants: first_slant as u32..self.slants.len() as u32,
            radius: shape.radius,
        }
    }

    #[inline]
    pub(crate) fn placed(&self, stored: &Stored) -> Placed<'_> {
        let Stored { corners, slants, core, radius } = stored;
        Placed {
            corners: &self.corners[corners.start as usize..corners.end as usize],
            slants: &self.slants[slants.start as usize..slants.end as usize],
            core: *core,
            radius: *radius,
        }
    }
}
