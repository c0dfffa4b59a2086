//! Dropping through the one-way surface underfoot.

use godot::prelude::*;
use surefoot_core::one_way;

use super::floor::leave_floor;
use super::footing::{DropThrough, Floor};
use super::hidden_shapes::HiddenShapes;
use super::mover::Mover;
use super::part::{Part, pose_of};
use super::step::Step;
use super::top::Top;

impl Mover {
    /// Starts a drop, if all that holds the body lets it, and returns the platform.
    pub(super) fn start_drop(&mut self, step: &mut Step) -> Option<InstanceId> {
        let from = self.footing()?;
        let motion = from.motion(step)?;
        let standing = from.position + motion;
        let reach = standing.distance_to(step.start) + step.seam();
        self.nearby.refresh(step);
        self.nearby.search(step, reach);
        let parts = &self.nearby.parts;
        if !parts.iter().any(|part| part.surface == from.surface && part.allows_drop) {
            return None;
        }
        let is_level = |part: &Part| {
            part.face.is_none_or(|face| step.top_of(&face).depth(standing) <= step.seam())
        };
        let hidden = HiddenShapes::all_but(parts, |part| !part.allows_drop && is_level(part));
        if self.probe.floor(step, standing, step.seam(), &[]).is_some() {
            return None;
        }
        drop(hidden);

        leave_floor(step);
        step.velocity = step.body.get_velocity();
        (step.was_on_floor, step.is_grounded) = (false, false);
        self.floor = Floor::None;
        self.drop = Some(DropThrough { age: 0.0, from });
        Some(from.surface.platform)
    }

    /// Takes the spot along with its platform, and ends the drop if that is gone.
    pub(super) fn follow_drop(&mut self, step: &Step) {
        self.drop.take_if(|drop| drop.from.platform().is_none());
        let Some(DropThrough { from, .. }) = &mut self.drop else { return };
        let pose = pose_of(step.server, from.surface.rid);
        if pose != from.pose && from.pose.basis.determinant().is_normal() {
            let change = pose * from.pose.affine_inverse();
            from.position = change * from.position;
            from.normal = (change.basis * from.normal).normalized_or_zero();
            from.pose = pose;
        }
    }

    /// Whether `part` is the dropped surface, continues it, or lies just above it.
    pub(super) fn is_dropping_past(&self, step: &Step, part: &Part, top: Option<Top>) -> bool {
        let Some(DropThrough { from, .. }) = &self.drop else { return false };
        let is_level = |top: Top| {
            let dropped = step.top(from.position, from.normal);
            let height = top.depth(step.start) - dropped.depth(step.start);
            (-step.seam()..=step.one_way_tolerance() + step.seam()).contains(&height)
        };
        part.surface == from.surface || (part.allows_drop && top.is_some_and(is_level))
    }

    pub(super) fn advance_drop(&mut self, step: &Step, end: Vector3, elapsed: f64) {
        let Some(DropThrough { age, from }) = &mut self.drop else { return };
        *age += elapsed;
        let is_near = self.nearby.parts.iter().any(|part| part.surface == from.surface);
        // The body stood a little above the surface, so only depth beyond a seam is certain.
        let sunk = step.top(from.position, from.normal).depth(end);
        let depth = sunk - sunk.clamp(0.0, step.seam());
        let stands_level = !matches!(self.floor, Floor::None) && depth <= 0.0;
        let depth = (is_near && !stands_level).then_some(depth.into());
        if one_way::drop_is_over(&step.assists, *age, depth, step.height().into()) {
            self.drop = None;
        }
    }
}
