//! The shapes near one body, as a step sees them.

use std::ops::Range;

use glam::{DAffine2, DVec2};

use crate::geometry::{Face, Placed};
use crate::solver::{Hit, Marks};
use crate::{Aabb, Convex};

/// How a shape behaves when it and a body get in each other's way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    /// Walls and platforms. They push, and may crush.
    #[default]
    Level,
    /// Another character. Two that overlap deeply pass through each other until they are apart.
    /// One that `yields` collides with this body too, and will be moved when this body is.
    Character { yields: bool, on_floor: bool },
    /// Moved by a physics engine. It pushes, but never crushes.
    Rigid,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OneWay {
    /// The unit direction, in the world, that the holding side faces.
    pub up: DVec2,
    pub allows_drop: bool,
    /// Shared by the convex parts of one outline, whose inner edges are no tops.
    pub outline: Option<u64>,
}

impl OneWay {
    pub const UP: Self = Self { up: DVec2::NEG_Y, allows_drop: true, outline: None };
}

/// All about a shape but its geometry.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Surface {
    /// The caller's name for it, which comes back in contacts and decides nothing.
    pub id: u64,
    pub kind: Kind,
    pub one_way: Option<OneWay>,
    pub layers: u32,
    /// The velocity that it gives a rider without moving, as a conveyor does.
    pub conveyor: DVec2,
    /// The same for turning about `pivot`, in radians a second.
    pub spin: f64,
    pub pivot: DVec2,
    /// How far it has moved since the body's last step, not counting its motion in this scene.
    pub moved_earlier: DVec2,
    /// The body left this platform in its last step, before the platform had moved for that tick.
    pub just_left: bool,
}

impl Surface {
    pub const SOLID: Self = Self {
        id: 0,
        kind: Kind::Level,
        one_way: None,
        layers: 1,
        conveyor: DVec2::ZERO,
        spin: 0.0,
        pivot: DVec2::ZERO,
        moved_earlier: DVec2::ZERO,
        just_left: false,
    };
    pub const ONE_WAY: Self = Self { one_way: Some(OneWay::UP), ..Self::SOLID };

    pub(crate) fn conveyor_at(&self, point: DVec2) -> DVec2 {
        self.conveyor + (point - self.pivot).perp() * self.spin
    }
}

/// A placed shape whose corners and faces lie in the scene's shared lists.
#[derive(Clone, Debug)]
pub(crate) struct Stored {
    corners: Range<u32>,
    slants: Range<u32>,
    pub core: Aabb,
    radius: f64,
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
        (self.change.matrix2 * point - point) + self.change.translation
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Collider {
    /// Covers the shape both before and after its motion.
    pub bounds: Aabb,
    pub marks: Marks,
    pub shape: Stored,
    /// An index into the scene's motions.
    pub motion: Option<u32>,
    pub surface: Surface,
}

/// Reuse one scene for every step: once it has grown, nothing is allocated.
#[derive(Clone, Debug, Default)]
pub struct Scene {
    pub(crate) colliders: Vec<Collider>,
    pub(crate) motions: Vec<Motion>,
    pub(crate) hits: Vec<Hit>,
    pub(crate) has_conveyors: bool,
    pub(crate) has_characters: bool,
    corners: Vec<DVec2>,
    slants: Vec<Face>,
}

impl Scene {
    pub fn clear(&mut self) {
        self.colliders.clear();
        self.motions.clear();
        self.corners.clear();
        self.slants.clear();
        self.has_conveyors = false;
        self.has_characters = false;
    }

    pub fn len(&self) -> usize {
        self.colliders.len()
    }

    pub fn is_empty(&self) -> bool {
        self.colliders.is_empty()
    }

    /// Whether a surface might carry the body. If none does, the platform settings go unused.
    pub fn has_motion(&self) -> bool {
        self.has_conveyors || !self.motions.is_empty()
    }

    /// Adds a shape at `pose`, which was at `before` when the body last saw it. The order in which
    /// shapes are added changes no result. A shape scaled to nothing is left out.
    #[inline(always)]
    pub fn add(&mut self, shape: &Convex, pose: &DAffine2, before: &DAffine2, surface: &Surface) {
        let area = pose.matrix2.determinant();
        if !area.is_normal() || !pose.translation.is_finite() {
            return;
        }
        let stored = self.store(shape, pose);
        let mut bounds = stored.core.grown(stored.radius);
        let mut motion = None;
        if !std::ptr::eq(before, pose)
            && before != pose
            && before.matrix2.determinant().is_normal()
            && before.is_finite()
        {
            motion = Some(self.motions.len() as u32);
            bounds = bounds.union(self.add_motion(shape, pose, before));
        }
        self.has_conveyors |= surface.conveyor != DVec2::ZERO || surface.spin != 0.0;
        self.has_characters |= matches!(surface.kind, Kind::Character { .. });
        self.colliders.push(Collider {
            bounds,
            marks: Marks::NONE,
            shape: stored,
            motion,
            surface: *surface,
        });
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

    #[inline]
    fn store(&mut self, shape: &Convex, pose: &DAffine2) -> Stored {
        match shape.as_box_at(pose) {
            Some(core) => Stored { corners: 0..0, slants: 0..0, core, radius: 0.0 },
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
