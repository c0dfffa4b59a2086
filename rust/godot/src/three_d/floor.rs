//! What the body stands on. The engine knows, but does not tell.

use godot::prelude::*;

use super::curtain::flush;
use super::mover::Mover;
use super::part::{Part, Surface, motion_between, pose_of};
use super::step::Step;

#[derive(Clone, Copy, Default)]
pub enum Floor {
    #[default]
    None,
    /// Finding out which costs a query, which waits until somebody asks.
    SomeSolid,
    Solid(Option<InstanceId>),
    OneWay(Footing),
}

/// Where a body stood on a one-way surface.
#[derive(Clone, Copy)]
pub struct Footing {
    pub surface: Surface,
    pub pose: Transform3D,
    pub position: Vector3,
    pub normal: Vector3,
}

impl Footing {
    pub fn new(step: &Step, part: &Part, position: Vector3) -> Self {
        let normal = part.face.map_or_else(|| step.body.get_floor_normal(), |face| face.normal);
        Self { surface: part.surface, pose: part.pose, position, normal }
    }

    pub fn platform(&self) -> Option<Gd<Node>> {
        let platform = Gd::<Node>::try_from_instance_id(self.surface.platform).ok();
        platform.filter(|platform| platform.is_inside_tree())
    }

    /// How far the spot has moved since, or `None` if the platform is gone.
    pub fn motion(&self, step: &Step) -> Option<Vector3> {
        self.platform()?;
        let feet = self.position + step.feet;
        Some(motion_between(step, self.pose, pose_of(step.server, self.surface.rid), feet))
    }
}

impl Mover {
    pub fn footing(&self) -> Option<Footing> {
        if let Floor::OneWay(footing) = self.floor { Some(footing) } else { None }
    }

    pub fn is_on_floor(&self) -> bool {
        !matches!(self.floor, Floor::None)
    }

    /// How far the engine is about to carry the body with its floor.
    pub(super) fn carry(&self, step: &Step) -> Vector3 {
        if !step.was_on_floor {
            return Vector3::ZERO;
        }
        let floor = self.footing().map(|footing| footing.surface);
        match self.nearby.parts.iter().find(|part| Some(part.surface) == floor) {
            Some(part) if part.motion != Vector3::ZERO => {
                let carries = part.layers & step.body.get_platform_floor_layers() != 0;
                if carries { part.motion } else { Vector3::ZERO }
            }
            // A conveyor carries without moving.
            _ => step.body.get_platform_velocity() * step.delta,
        }
    }

    /// Names the floor that the engine's move ended on. The curtain must still be drawn.
    pub(super) fn identify_floor(&mut self, step: &mut Step, end: Vector3) -> Floor {
        if !step.body.is_on_floor() {
            return Floor::None;
        }
        let mut is_in_doubt = false;
        for part in self.nearby.parts.iter().filter(|part| part.is_solid) {
            let Some(face) = &part.face else {
                is_in_doubt = true;
                continue;
            };
            let depth = step.top_of(face).depth(end);
            if depth >= -step.seam() && step.is_floor(face.normal) {
                if depth >= -2.0 * step.margin && step.is_over(face, end) {
                    return Floor::OneWay(Footing::new(step, part, end));
                }
                is_in_doubt = true;
            }
        }
        if !is_in_doubt {
            return Floor::SomeSolid;
        }
        let Some((collider, shape)) = self.touched_floor(step, end, &[]) else {
            return Floor::Solid(None);
        };
        let is_touched =
            |part: &&Part| Some(part.surface.platform) == collider && part.shape == shape;
        match self.nearby.parts.iter().find(is_touched) {
            Some(part) => Floor::OneWay(Footing::new(step, part, end)),
            None => Floor::Solid(collider),
        }
    }

    pub(super) fn identify_solid(&mut self, step: &mut Step) {
        let one_ways: Vec<_> = self.nearby.parts.iter().map(|part| part.surface.rid).collect();
        let touched = self.touched_floor(step, self.last.position, &one_ways);
        self.floor = Floor::Solid(touched.and_then(|(collider, _)| collider));
    }

    /// The collider and shape under a body at `position`.
    fn touched_floor(
        &mut self,
        step: &mut Step,
        position: Vector3,
        ignored: &[Rid],
    ) -> Option<(Option<InstanceId>, i32)> {
        let normal = step.body.get_floor_normal();
        for slide in (0..step.body.get_slide_collision_count()).rev() {
            let hit = step.body.get_slide_collision(slide)?;
            let is_floor =
                |&index: &i32| hit.get_normal_ex().collision_index(index).done() == normal;
            if let Some(index) = (0..hit.get_collision_count()).find(is_floor) {
                let id = hit.get_collider_id_ex().collision_index(index).done();
                let shape = hit.get_collider_shape_index_ex().collision_index(index).done();
                return Some((InstanceId::try_from_i64(id as i64), shape));
            }
        }
        // A floor that the body snapped to is in no slide collision. It may have moved on since.
        let moved = step.body.get_platform_velocity().length() * step.delta;
        let contact = self.probe.floor(step, position, step.seam() + moved, ignored)?;
        Some((contact.collider, contact.shape))
    }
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
