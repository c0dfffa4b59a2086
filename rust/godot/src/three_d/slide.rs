//! One move of one body. [`Mover::slide`] gives the order.

use godot::prelude::*;

use super::carry::Carry;
use super::footing::Floor;
use super::hidden_shapes::HiddenShapes;
use super::mover::{Moved, Mover};
use super::part::Part;
use super::step::Step;
use super::time_step;
use super::tolerance::{DROP_NUDGE, NUDGE};

const TOP_SPEED: Vector3 = Vector3::splat(surefoot_core::limits::SPEED as f32);

impl Mover {
    pub fn slide(&mut self, step: &mut Step, elapsed: f64) -> Moved {
        if self.last.clock.advance(step, elapsed) > 1 {
            self.nearby.forget_poses();
        }
        let mut moved = Moved { elapsed: Some(elapsed), ..Moved::default() };
        if !step.hull.can_collide() {
            self.pass_through(step, &mut moved);
            return moved;
        }
        self.take_written(step, &mut moved);
        self.follow_drop(step);

        self.nearby.refresh(step);
        let carry = self.plan_carry(step);
        step.carry_lag = carry.lag;
        let carried = self.expected_carry(step, &carry);
        let travel = carried.length() + step.velocity.length() * step.delta;
        self.nearby.search(step, travel + step.snap_length + step.seam());
        self.nearby.remember_poses();
        for index in 0..self.nearby.parts.len() {
            let is_solid = self.is_solid(step, &self.nearby.parts[index], carried);
            self.nearby.parts[index].is_solid = is_solid;
        }

        let hidden = HiddenShapes::all_but(&self.nearby.parts, |part| part.is_solid);
        moved.collided = self.move_with_engine(step, &carry);
        let mut end = step.body.get_global_position();
        self.floor = self.identify_floor(step, end);
        drop(hidden);

        self.last.was_carried = carried != Vector3::ZERO || carry.velocity != Vector3::ZERO;
        if self.land(step, end) {
            moved.collided = true;
            end = step.body.get_global_position();
        }
        self.advance_drop(step, end, elapsed);
        self.finish(step, end, &mut moved);
        moved
    }

    /// The move of a body whose shapes are all disabled, as in a death animation.
    fn pass_through(&mut self, step: &mut Step, moved: &mut Moved) {
        (self.floor, self.drop) = (Floor::None, None);
        self.nearby.forget_poses();
        let carry = self.plan_carry(step);
        self.last.was_carried = self.expected_carry(step, &carry) != Vector3::ZERO;
        self.move_with_engine(step, &carry);
        self.finish(step, step.body.get_global_position(), moved);
    }

    fn finish(&mut self, step: &Step, end: Vector3, moved: &mut Moved) {
        moved.rise = step.velocity.dot(step.up).into();
        if self.last.was_carried {
            moved.inherited_rise = (step.body.get_velocity() - step.velocity).dot(step.up).into();
        }
        self.last.velocity = ((end - step.start) / step.delta).clamp(-TOP_SPEED, TOP_SPEED);
        self.last.position = end;
        self.last.local_position = step.body.get_position();
        self.last.feet = step.feet_depth();
    }

    /// Carries and slides the body. Returns whether it hit anything.
    fn move_with_engine(&mut self, step: &mut Step, carry: &Carry) -> bool {
        if step.is_engines_own() {
            return step.body.move_and_slide();
        }
        carry.around(step, &mut self.probe, time_step::slide)
    }

    /// Reads what a script did to the body's position and shapes since the last move.
    fn take_written(&mut self, step: &mut Step, moved: &mut Moved) {
        let is_written = step.start != self.last.position
            && step.body.get_position() != self.last.local_position;
        let shift = if is_written { step.start - self.last.position } else { Vector3::ZERO };
        let growth = step.feet_depth() - self.last.feet;
        if shift.length() > NUDGE.max(step.one_way_tolerance()) + growth.abs() {
            (self.floor, self.drop, step.is_grounded) = (Floor::None, None, false);
            moved.teleported = true;
        }
        let Floor::OneWay(footing) = &mut self.floor else { return };
        footing.position += step.up * growth;
        let lowered = -shift.dot(footing.normal) / step.top(step.start, footing.normal).lean;
        let sunk = lowered + growth;
        if sunk.min(lowered) > DROP_NUDGE {
            moved.dropped_through = self.start_drop(step);
        }
        // A body that grows, or may not drop, stays on top.
        if moved.dropped_through.is_none() && sunk > step.slack {
            step.start += step.up * sunk;
            step.body.set_global_position(step.start);
        }
    }

    /// Whether the engine's move may touch `part`: only if it can touch nothing but the top.
    fn is_solid(&self, step: &Step, part: &Part, carry: Vector3) -> bool {
        let floor = self.footing().map(|footing| footing.surface);
        let is_underfoot = floor == Some(part.surface);
        if is_underfoot && part.motion.dot(step.up) > 0.0 && step.body.is_on_ceiling() {
            // It rises through the body instead of squeezing it.
            return false;
        }
        let Some(face) = &part.face else { return is_underfoot };
        let top = step.top_of(face);
        if self.is_dropping_past(step, part, Some(top)) {
            return false;
        }
        let before = top.depth(step.start + part.motion);
        if is_underfoot {
            return step.holds(before.max(step.slack), 0.0);
        }

        // The engine carries a body without looking at the platform that carries it.
        let carries = floor.is_some_and(|floor| floor.rid == part.surface.rid);
        let from = if carries { step.start + carry } else { step.start };
        let to = step.start + carry + step.velocity * step.delta;
        let (now, after) = (top.depth(from), top.depth(to));
        let is_floor = step.is_floor(face.normal);
        if now <= step.slack && (after <= step.slack || (step.is_grounded && is_floor)) {
            return true;
        }
        if !part.holds(step, &top, before, after) {
            return false;
        }
        let crossing = if now < 0.0 { from.lerp(to, now / (now - after)) } else { from };
        if is_floor {
            now <= step.slack && step.is_over(face, crossing)
        } else {
            let middle = crossing + step.hull.bounds().center();
            face.covers(middle, |along| (step.hull.extent(along) + step.hull.extent(-along)) / 2.0)
        }
    }
}
