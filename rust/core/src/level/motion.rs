//! Moving a level's colliders, and where their motion starts and ends.

use glam::DAffine2;
use slotmap::SlotMap;

use super::shape::Shapes;
use super::{Collider, ColliderId, Level, Shape, Stamp, require_pose};
use crate::error::{Error, require_time_step};
use crate::geometry::Aabb;

impl Level {
    /// Moves a platform, which carries and pushes the bodies that it meets.
    #[inline]
    pub fn move_platform(&mut self, id: ColliderId, pose: DAffine2) -> Result<(), Error> {
        let stamp = self.next_stamp();
        let collider = movable(&mut self.colliders, id, &pose)?;
        if collider.pose != pose {
            collider.remember_pose(stamp);
            collider.pose = pose;
            self.note_move(id);
        }
        Ok(())
    }

    /// Puts a platform somewhere as if it had always been there.
    #[inline]
    pub fn place_platform(&mut self, id: ColliderId, pose: DAffine2) -> Result<(), Error> {
        let collider = movable(&mut self.colliders, id, &pose)?;
        collider.history.clear();
        if collider.pose != pose {
            (collider.pose, collider.has_moved) = (pose, true);
            self.refile(id);
        }
        Ok(())
    }

    /// Replaces a collider's shapes. In a platform, a shape that keeps its index and its outline but
    /// has another transform has moved there, and carries and pushes on its way.
    pub fn set_shapes(&mut self, id: ColliderId, shapes: Vec<Shape>) -> Result<(), Error> {
        let (stamp, shapes) = (self.next_stamp(), Shapes::new(shapes)?);
        let collider = self.get_mut(id)?;
        let mut pairs = collider.shapes.list.iter().zip(&shapes.list);
        if collider.is_platform() && pairs.any(|(before, now)| now.has_moved_from(before)) {
            collider.move_shapes(stamp, shapes);
            self.note_move(id);
        } else {
            collider.shapes = shapes;
            self.refile(id);
        }
        Ok(())
    }

    /// Says that a platform has only just been added, or started to collide. If it has lately leapt
    /// by more than 16 px, it was being put in its place, and has not travelled.
    pub fn arrive(&mut self, id: ColliderId) -> Result<(), Error> {
        self.get_mut(id)?.forget_leap();
        self.refile(id);
        Ok(())
    }

    /// Says that a platform which is new to the level has come from `earlier` in this tick. That
    /// moves nobody, but a body that was put on it meanwhile finds it.
    pub fn note_approach(&mut self, id: ColliderId, earlier: DAffine2) -> Result<(), Error> {
        let stamp = self.take_stamp();
        movable(&mut self.colliders, id, &earlier)?.remember_approach(stamp, earlier);
        Ok(())
    }

    /// Says that a platform moves on a clock of its own, with the seconds that its next move stands
    /// for. Between two moves, its riders keep the velocity that they last had from it.
    pub fn set_clock(&mut self, id: ColliderId, seconds: Option<f64>) -> Result<(), Error> {
        require_time_step(seconds.unwrap_or_default())?;
        self.get_mut(id)?.clock = seconds;
        Ok(())
    }

    /// Call once in each frame, with the moves that the frame made between ticks. Those platforms count
    /// as moving until a frame passes in which they do not, however many ticks come first.
    pub fn move_in_frame(&mut self, moves: impl FnOnce(&mut Self)) {
        let start = self.take_stamp();
        moves(self);
        let Self { colliders, moved, moved_in_frame, .. } = self;
        for id in moved_in_frame.drain(..) {
            if let Some(collider) = colliders.get_mut(id) {
                collider.clock.take_if(|seconds| *seconds == 0.0);
            }
        }
        for &id in moved.iter() {
            if let Some(collider) = colliders.get_mut(id).filter(|own| own.last_moved() > start) {
                collider.clock.get_or_insert(0.0);
                moved_in_frame.push(id);
            }
        }
    }

    /// From here on, platforms count as starting where they now are.
    pub fn end_tick(&mut self) {
        for id in self.moved.drain(..) {
            if let Some(collider) = self.colliders.get_mut(id) {
                collider.history.clear();
                collider.is_listed_as_moved = false;
            }
        }
    }

    /// A stamp that is later than every move so far, and earlier than the next.
    #[inline]
    pub(crate) fn take_stamp(&mut self) -> Stamp {
        self.stamp = self.next_stamp();
        self.stamp
    }

    /// From here on, the collider counts as having always been where it is.
    #[inline]
    pub(crate) fn forget_motion(&mut self, id: ColliderId) {
        if let Some(collider) = self.colliders.get_mut(id) {
            collider.history.clear();
        }
    }

    /// The next platform that has moved since it was last given, with all that it lately covered.
    pub(crate) fn pop_moved(&mut self) -> Option<(ColliderId, Aabb)> {
        loop {
            let id = self.moved.pop()?;
            if let Some(collider) = self.colliders.get_mut(id) {
                collider.is_listed_as_moved = false;
                return Some((id, collider.recent_bounds()));
            }
        }
    }

    #[inline]
    fn next_stamp(&self) -> Stamp {
        Stamp(self.stamp.0 + 1)
    }

    #[inline]
    fn note_move(&mut self, id: ColliderId) {
        let collider = &mut self.colliders[id];
        collider.has_moved = true;
        if collider.character.is_none()
            && !std::mem::replace(&mut collider.is_listed_as_moved, true)
        {
            self.moved.push(id);
        }
        self.refile(id);
    }
}

#[inline]
fn movable<'a>(
    colliders: &'a mut SlotMap<ColliderId, Collider>,
    id: ColliderId,
    pose: &DAffine2,
) -> Result<&'a mut Collider, Error> {
    require_pose(pose)?;
    let collider = colliders.get_mut(id).ok_or(Error::UnknownId)?;
    if collider.is_fixed { Err(Error::NotAPlatform) } else { Ok(collider) }
}
