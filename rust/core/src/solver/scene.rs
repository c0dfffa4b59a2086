//! The shapes near one body, and room for a step to work in.

use glam::DAffine2;

use crate::error::Error;
use crate::geometry::{Convex, Outline};
use crate::level::{Surface, require_pose};
use crate::query::Scratch;

/// Keep one for each thread: once it has grown, a step allocates nothing.
#[derive(Clone, Debug, Default)]
pub struct Scene {
    pub(crate) scratch: Scratch,
    /// The shapes and the body again, turned for a body whose up lies between the axes.
    pub(super) turned: Scratch,
    pub(super) turned_outline: Outline,
    /// The bodies that act here have nodes, which must be kept clear of what they touch.
    pub(crate) has_nodes: bool,
}

impl Scene {
    pub fn clear(&mut self) {
        self.scratch.candidates.clear();
    }

    pub fn len(&self) -> usize {
        self.scratch.candidates.len()
    }

    pub fn is_empty(&self) -> bool {
        self.scratch.candidates.is_empty()
    }

    /// Adds a shape at `pose`, which was at `before` when the body last saw it. The order in which
    /// shapes are added changes no result. A shape scaled to nothing is left out. The surface's
    /// directions and pivot are in the world's coordinates.
    pub fn add(
        &mut self,
        shape: &Convex,
        pose: &DAffine2,
        before: &DAffine2,
        surface: &Surface,
    ) -> Result<(), Error> {
        shape.check()?;
        surface.check()?;
        [pose, before].into_iter().try_for_each(require_pose)?;
        self.scratch.candidates.add(shape, pose, before, surface);
        Ok(())
    }
}
