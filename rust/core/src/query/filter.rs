//! What a query sees.

use crate::level::{ColliderId, Stamp};

/// Which of a level's colliders to gather, and in which poses.
#[derive(Clone, Copy, Debug)]
pub struct Filter<'a> {
    pub mask: u32,
    /// The collider that asks, which is left out. Characters that collide with it will give way.
    pub asker: Option<ColliderId>,
    pub excluded: &'a [ColliderId],
    pub poses: Poses,
}

impl Filter<'_> {
    /// Everything, where it is now.
    pub const ALL: Self = Self { mask: u32::MAX, asker: None, excluded: &[], poses: Poses::NOW };
}

#[derive(Clone, Copy, Debug)]
pub enum Poses {
    /// Where things were at a stamp, and standing still.
    At(Stamp),
    /// Where things are now, with the motion that a body has yet to take.
    Moving {
        /// When the body last took the platforms' motion.
        since: Stamp,
        /// When it last made a move of its own.
        last_step: Stamp,
        /// See [`Surface::just_left`](crate::Surface::just_left).
        just_left: Option<ColliderId>,
    },
}

impl Poses {
    pub const NOW: Self = Self::At(Stamp::LATEST);
}

bitflags::bitflags! {
    /// What a candidate is to the body that asks.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Marks: u8 {
        /// It moved, and did not teleport.
        const MOVED = 1;
        /// Part of the surface that the body is dropping through, or one that it climbs past.
        const DROPPED = 1 << 1;
        /// A character that gives way to this body.
        const YIELDS = 1 << 2;
        /// A character that stands on this body.
        const RIDER = 1 << 3;
        /// The body is being moved out of it.
        const LEAVING = 1 << 4;
        /// It has had its turn in the loop at hand.
        const DONE = 1 << 5;
    }
}

/// Which of the gathered candidates one question is about.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ShapeFilter {
    /// Candidates with any of these marks are left out.
    pub skip: Marks,
    /// Those that moved are seen where they were before.
    pub before_motion: bool,
}

impl ShapeFilter {
    /// All that can be in a body's way.
    pub const OBSTACLES: Self =
        Self { skip: Marks::DROPPED.union(Marks::RIDER), before_motion: false };
    pub const BEFORE_MOTION: Self = Self { before_motion: true, ..Self::OBSTACLES };

    pub const fn skipping(self, marks: Marks) -> Self {
        Self { skip: self.skip.union(marks), ..self }
    }

    pub const fn including(self, marks: Marks) -> Self {
        Self { skip: self.skip.difference(marks), ..self }
    }
}
