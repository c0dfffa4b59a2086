//! One move of one body. [`Mover::slide`] gives the order.

use godot::prelude::*;

use super::curtain::Curtain;
use super::drop::DropThrough;
use super::floor::Floor;
use super::nearby::Nearby;
use super::part::Part;
use super::probe::Probe;
use super::step::Step;
use super::tolerance::{DROP_NUDGE, NUDGE};

/// How the last move left the body.
#[derive(Default)]
pub struct LastMove {
    frame: Option<(bool, u64)>,
    pub position: Vector3,
    /// The position in the parent, which tells a script's write from the parent's motion.
    local_position: Vector3,
    /// How far the feet were below the origin.
    feet: f32,
    pub was_carried: bool,
}

/// What the jump windows and the signals need to know of a move.
#[derive(Default)]
pub struct Moved {
    pub collided: bool,
    pub teleported: bool,
    pub dropped_through: Option<InstanceId>,
    pub left_floor: bool,
    pub entered_floor: bool,
    /// Zero for all but the first move of a tick, and `None` for a call that is not a move.
    pub elapsed: Option<f64>,
    /// The upward speed that the body moved with, and what a platform added as the body left it.
    pub rise: f64,
    pub inherited_rise: f64,
}

pub struct Mover {
    pub floor: Floor,
    pub drop: Option<DropThrough>,
    pub nearby: Nearby,
    pub(super) probe: Probe,
    pub(super) last: LastMove,
}

impl Mover {
    pub fn new(nearby: Nearby) -> Self {
        let probe = Probe::new();
        Self { floor: Floor::None, drop: None, nearby, probe, last: LastMove::default() }
    }

    pub fn slide(&mut self, step: &mut Step) -> Moved {
        let elapsed = self.take_time(step);
        let mut moved = Moved { elapsed: Some(elapsed), ..Moved::default() };
        if !step.hull.can_collide() {
            self.pass_through(step, &mut moved);
            return moved;
        }
        self.take_written(step, &mut moved);
        self.follow_drop(step);

        self.nearby.refresh(step);
        let carry = self.carry(step);
        let travel = carry.length() + step.velocity.length() * step.delta;
        self.nearby.search(step, travel + step.snap_length + step.seam());
        self.nearby.remember_poses();
        for index in 0..self.nearby.parts.len() {
            let is_solid = self.is_solid(step, &self.nearby.parts[index], carry);
            self.nearby.parts[index].is_solid = is_solid;
        }

        let curtain = Curtain::hide_all_but(&self.nearby.parts, |part| part.is_solid);
        moved.collided = step.body.move_and_slide();
        let mut end = step.body.get_global_position();
        self.floor = self.identify_floor(step, end);
        drop(curtain);

        self.last.was_carried = carry != Vector3::ZERO;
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
        self.last.was_carried = self.carry(step) != Vector3::ZERO;
        step.body.move_and_slide();
        self.finish(step, step.body.get_global_position(), moved);
    }

    fn finish(&mut self, step: &Step, end: Vector3, moved: &mut Moved) {
        moved.rise = step.velocity.dot(step.up).into();
        if self.last.was_carried {
            moved.inherited_rise = (step.body.get_velocity() - step.velocity).dot(step.up).into();
        }
        self.last.position = end;
        self.last.local_position = step.body.get_position();
        self.last.feet = step.feet_depth();
    }

    fn take_time(&mut self, step: &Step) -> f64 {
        let last = self.last.frame.replace(step.frame);
        if last.is_some_and(|last| last.0 == step.frame.0 && last.1 + 1 < step.frame.1) {
            self.nearby.forget_poses();
        }
        if last == Some(step.frame) { 0.0 } else { step.delta.into() }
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
        if !step.holds(before, after - before) {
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
