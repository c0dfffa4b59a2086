//! Lands a body on a top that the engine's move was not allowed to touch: one that the feet
//! started just under, that rose past them, that they met at an edge, or that is curved.

use godot::prelude::*;

use super::floor::leave_floor;
use super::footing::{Floor, Footing};
use super::hidden_shapes::HiddenShapes;
use super::mover::Mover;
use super::part::Part;
use super::step::Step;
use super::tolerance::{OFF_SEAM, SPEED};
use super::top::Top;

/// Where the engine's move ended.
#[derive(Clone, Copy)]
struct End {
    position: Vector3,
    is_on_floor: bool,
    /// The body walked off its floor, so it reaches down for the next as the engine's snap does.
    stepped_off: bool,
}

impl Mover {
    /// Returns whether the body was moved.
    pub(super) fn land(&mut self, step: &mut Step, position: Vector3) -> bool {
        let is_on_floor = self.is_on_floor();
        let end = End { position, is_on_floor, stepped_off: step.is_grounded && !is_on_floor };
        let mut highest: Option<(Part, f32)> = None;
        for index in 0..self.nearby.parts.len() {
            let part = self.nearby.parts[index];
            let earlier = &self.nearby.parts[..index];
            if !earlier.iter().any(|other| other.surface == part.surface)
                && let Some(lift) = self.lift_onto(step, &part, end)
                && highest.is_none_or(|(_, highest)| lift > highest)
            {
                highest = Some((part, lift));
            }
        }
        let Some((part, lift)) = highest else { return false };
        let hidden = HiddenShapes::all_but(&self.nearby.parts, |_| false);
        let fits = self.probe.has_headroom(step, position, lift);
        drop(hidden);
        if fits {
            self.stand_on(step, &part, end, lift);
        }
        fits
    }

    /// How far up the body must go to rest on `part`, if that holds it.
    fn lift_onto(&mut self, step: &Step, part: &Part, end: End) -> Option<f32> {
        let start = step.start + part.motion;
        let holds = |top: &Top| {
            let (before, after) = (top.depth(start), top.depth(end.position));
            let has_sunk = !end.is_on_floor || after > step.margin;
            (has_sunk && part.holds(step, top, before, after))
                || (end.stepped_off && step.holds(after, step.snap_length))
        };
        let flat = part.face.as_ref().map(|face| (face, step.top_of(face)));
        let highest = match flat {
            // The engine's move has already dealt with the edges of a solid part.
            Some((face, _)) if part.is_solid && !step.is_over(face, end.position) => return None,
            Some((_, top)) if step.is_floor(top.normal) && holds(&top) => top.depth(end.position),
            None if !part.is_solid => highest_curve(step, start - end.position)?,
            _ => return None,
        };
        if self.is_dropping_past(step, part, flat.map(|(_, top)| top)) {
            return None;
        }

        let height = highest.max(0.0) + step.seam();
        let reach = if end.stepped_off { step.snap_length } else { step.margin };
        let _hidden =
            HiddenShapes::all_but(&self.nearby.parts, |other| other.surface == part.surface);
        let aside = if flat.is_some() { Vector3::ZERO } else { OFF_SEAM.slide(step.up) };
        let from = end.position + step.up * height + aside;
        let contact = self.probe.floor(step, from, height + reach, &self.nearby.solids)?;
        let probed = step.top(contact.rest, contact.normal);
        let is_held = match flat {
            // A round body meets an edge with its side, while its feet are already lower.
            Some((_, top)) => step.holds(top.depth(contact.rest).max(step.slack), 0.0),
            None => {
                // A mesh can slip between a body's shapes, and meet a higher one.
                let sole = contact.rest + step.hull.farthest(-contact.normal);
                (contact.point - sole).dot(contact.normal) <= step.seam()
                    && contact.normal.dot(part.pose.basis.col_b()) > 0.0
                    && holds(&probed)
                    && !self.is_dropping_past(step, part, Some(probed))
            }
        };
        let lift = probed.depth(end.position);
        let is_new_floor = !end.is_on_floor || lift > step.slack;
        let is_on_part = contact.collider == Some(part.surface.platform);
        (is_held && is_new_floor && is_on_part && !contact.started_inside).then_some(lift)
    }

    fn stand_on(&mut self, step: &mut Step, part: &Part, end: End, lift: f32) {
        let mut velocity = step.body.get_velocity();
        let was_carried = step.is_grounded && self.last.was_carried;
        if end.stepped_off && was_carried {
            // The engine took the body to have left its platform, and added that one's velocity.
            velocity = step.velocity;
        }
        let floor_moves = step.body.get_platform_velocity() != Vector3::ZERO;
        if end.is_on_floor && (floor_moves || part.motion != Vector3::ZERO) {
            leave_floor(step);
        }
        let rise = velocity.dot(step.up);
        if (rise - SPEED) * step.delta <= part.motion.dot(step.up).max(0.0) {
            velocity -= step.up * rise;
        }
        step.body.set_velocity(velocity);
        step.body.set_global_position(end.position + step.up * lift);

        let _hidden =
            HiddenShapes::all_but(&self.nearby.parts, |other| other.surface == part.surface);
        let (snap_length, seam) = (step.body.get_floor_snap_length(), step.seam());
        step.body.set_floor_snap_length(seam);
        step.body.apply_floor_snap();
        step.body.set_floor_snap_length(snap_length);
        if step.body.is_on_floor() {
            self.floor = Floor::OneWay(Footing::new(step, part, step.body.get_global_position()));
        }
    }
}

/// The most that a floor of unknown slope can be above the feet and still hold them, for a body
/// that came from `back`. `None` if it rose too steeply to meet any.
fn highest_curve(step: &Step, back: Vector3) -> Option<f32> {
    let fall = back.dot(step.up);
    let steepest = (1.0 - step.floor_cos.powi(2)).sqrt() / step.floor_cos;
    let descent = fall + (back - step.up * fall).length() * steepest.min(2.0);
    (descent >= 0.0).then(|| descent + step.one_way_tolerance())
}
