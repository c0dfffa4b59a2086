//! Finds what the body stands on, for which CharacterBody3D has no getter.

use godot::prelude::*;

use super::footing::{Floor, Footing};
use super::hidden_shapes::flush;
use super::mover::Mover;
use super::part::Part;
use super::step::Step;

/// A shape that the body touches.
pub struct Touched {
    pub collider: Option<InstanceId>,
    pub rid: Rid,
    pub shape: i32,
}

impl Mover {
    /// Names the floor that the engine's move ended on. The shapes must still be hidden.
    pub(super) fn identify_floor(&mut self, step: &mut Step, end: Vector3) -> Floor {
        if !step.body.is_on_floor() {
            return Floor::None;
        }
        let mut needs_query = false;
        for part in self.nearby.parts.iter().filter(|part| part.is_solid) {
            let Some(face) = &part.face else {
                needs_query = true;
                continue;
            };
            let depth = step.top_of(face).depth(end);
            if depth >= -step.seam() && step.is_floor(face.normal) {
                if depth >= -2.0 * step.margin && step.is_over(face, end) {
                    return Floor::OneWay(Footing::new(step, part, end));
                }
                needs_query = true;
            }
        }
        if !needs_query {
            return Floor::UnknownSolid;
        }
        let Some(Touched { collider, shape, .. }) = self.touched_floor(step, end, &[]) else {
            return Floor::Solid(None);
        };
        let is_touched =
            |part: &&Part| Some(part.surface.platform) == collider && part.shape == shape;
        match self.nearby.parts.iter().find(is_touched) {
            Some(part) => Floor::OneWay(Footing::new(step, part, end)),
            None => Floor::Solid(collider),
        }
    }

    pub(super) fn identify_solid(&mut self, step: &Step) {
        self.floor = Floor::Solid(self.touched_solid(step).and_then(|touched| touched.collider));
    }

    /// The solid floor that the last move ended on.
    pub(super) fn touched_solid(&mut self, step: &Step) -> Option<Touched> {
        let one_ways: Vec<_> = self.nearby.parts.iter().map(|part| part.surface.rid).collect();
        self.touched_floor(step, self.last.position, &one_ways)
    }

    /// The shape under a body at `position`.
    fn touched_floor(
        &mut self,
        step: &Step,
        position: Vector3,
        ignored: &[Rid],
    ) -> Option<Touched> {
        slid_along(step, step.body.get_floor_normal()).or_else(|| {
            // A floor that the body snapped to is in no slide collision. It may have moved since.
            let time = step.engine_delta.max(step.platform_time);
            let moved = step.body.get_platform_velocity().length() * time;
            let contact = self.probe.floor(step, position, step.seam() + moved, ignored)?;
            Some(Touched { collider: contact.collider, rid: contact.rid, shape: contact.shape })
        })
    }
}

/// The shape of the last slide collision that has this `normal`.
pub fn slid_along(step: &Step, normal: Vector3) -> Option<Touched> {
    step.slide_contacts().find_map(|(hit, index)| {
        (hit.get_normal_ex().collision_index(index).done() == normal).then(|| {
            let id = hit.get_collider_id_ex().collision_index(index).done();
            Touched {
                collider: InstanceId::try_from_i64(id as i64),
                rid: hit.get_collider_rid_ex().collision_index(index).done(),
                shape: hit.get_collider_shape_index_ex().collision_index(index).done(),
            }
        })
    })
}

/// Makes the engine forget its floor, by a move that goes nowhere and touches nothing. The body
/// gains its platform's velocity, as `platform_on_leave` asks.
pub fn leave_floor(step: &mut Step) {
    let (position, velocity) = (step.body.get_position(), step.body.get_velocity());
    step.server.body_set_collision_mask(step.rid, 0);
    flush(step.server, step.rid);
    step.body.set_velocity(Vector3::ZERO);
    step.body.move_and_slide();
    step.server.body_set_collision_mask(step.rid, step.mask);
    flush(step.server, step.rid);
    let inherited = step.body.get_velocity();
    step.body.set_velocity(velocity + inherited);
    step.body.set_position(position);
}
