//! Where a collider was, which decides the motion that each body takes from it.
//!
//! A body takes the motion that a collider made after the body last looked, while both were in the
//! level. That makes one rule of each start and end:
//!
//! | Event | Call |
//! |---|---|
//! | A body looks | It keeps a [`Stamp`] |
//! | A body joins, or is paused | Its stamp skips all motion so far |
//! | A collider joins, or starts to collide | [`Level::arrive`](super::Level::arrive) |
//! | A collider is first seen on the move | [`Level::note_approach`](super::Level::note_approach) |

use std::sync::Arc;

use glam::DAffine2;

use super::collider::Collider;
use super::shape::Shapes;
use crate::geometry::Aabb;
use crate::tolerance;

/// Bodies take a platform's motion several times a tick, so few earlier poses are ever needed.
const REMEMBERED_POSES: usize = 4;

/// A point in a level's history of motion. A body keeps the one at which it last took that motion.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Stamp(pub(crate) u64);

impl Stamp {
    /// Before all motion that the level remembers.
    pub const START: Self = Self(0);
    /// After all motion, so that everything counts as having always been where it is.
    pub const LATEST: Self = Self(u64::MAX);
}

/// A pose that a collider has left.
#[derive(Clone, Debug)]
pub(crate) struct Past {
    /// The stamp of the move that left it.
    ended: Stamp,
    pub pose: DAffine2,
    /// The shapes as they then lay inside the collider, if they have moved since.
    pub shapes: Option<Arc<Shapes>>,
    /// It was left before the collider was known, so no body takes that motion.
    is_approach: bool,
}

impl Collider {
    /// Where it was at `stamp`, as far as that is remembered.
    #[inline]
    pub fn pose_at(&self, stamp: Stamp) -> &DAffine2 {
        self.past_at(stamp).map_or(&self.pose, |past| &past.pose)
    }

    /// Round where it is and where it was at `stamp`.
    pub fn bounds_since(&self, stamp: Stamp) -> Aabb {
        self.bounds().union(self.bounds_in(self.past_at(stamp)))
    }

    /// [`Stamp::START`] if no motion of it is remembered.
    #[inline]
    pub fn last_moved(&self) -> Stamp {
        self.history.last().map_or(Stamp::START, |past| past.ended)
    }

    /// `None` if it has not moved since `stamp`.
    #[inline]
    pub(crate) fn past_at(&self, stamp: Stamp) -> Option<&Past> {
        self.history.iter().find(|past| past.ended > stamp && !past.is_approach)
    }

    /// The same with its approach, which tells how fast it goes but moves nobody.
    #[inline]
    pub(crate) fn any_past_at(&self, stamp: Stamp) -> Option<&Past> {
        self.history.iter().find(|past| past.ended > stamp)
    }

    /// The pose and the shapes that it had then, or has now.
    #[inline]
    pub(crate) fn as_in<'a>(&'a self, past: Option<&'a Past>) -> (&'a DAffine2, &'a Shapes) {
        match past {
            Some(past) => (&past.pose, past.shapes.as_deref().unwrap_or(&self.shapes)),
            None => (&self.pose, &self.shapes),
        }
    }

    /// Round where it is and its last two poses, which is where a query may need it.
    pub(super) fn recent_bounds(&self) -> Aabb {
        let earlier = self.history.iter().rev().take(2).filter(|past| !past.is_approach);
        earlier.fold(self.bounds(), |all, past| all.union(self.bounds_in(Some(past))))
    }

    /// Call before a move. Moves that no body has seen apart have one stamp, and count as one.
    pub(super) fn remember_pose(&mut self, stamp: Stamp) {
        if self.last_moved() == stamp {
            return;
        }
        if self.history.len() == REMEMBERED_POSES {
            self.history.remove(0);
        }
        self.history.reserve_exact(1);
        self.history.push(Past { ended: stamp, pose: self.pose, shapes: None, is_approach: false });
    }

    pub(super) fn remember_approach(&mut self, stamp: Stamp, pose: DAffine2) {
        self.history = vec![Past { ended: stamp, pose, shapes: None, is_approach: true }];
    }

    /// Gives it the same shapes in other places.
    pub(super) fn move_shapes(&mut self, stamp: Stamp, mut shapes: Shapes) {
        self.remember_pose(stamp);
        std::mem::swap(&mut self.shapes, &mut shapes);
        let before = Arc::new(shapes);
        self.history.iter_mut().for_each(|past| _ = past.shapes.get_or_insert(before.clone()));
    }

    /// Forgets its last leap, and all before that. A short move may be the start of its way.
    pub(super) fn forget_leap(&mut self) {
        let leaps = |index: &usize| {
            let [from, to] = [*index, index + 1].map(|at| self.bounds_in(self.history.get(at)));
            let way = (to.center() - from.center()).abs().max_element();
            from.is_empty() || way > tolerance::NUDGE
        };
        if let Some(last) = (0..self.history.len()).rfind(leaps) {
            self.history.drain(..=last);
        }
    }

    fn bounds_in(&self, past: Option<&Past>) -> Aabb {
        let (pose, shapes) = self.as_in(past);
        shapes.bounds.transformed(pose)
    }
}
