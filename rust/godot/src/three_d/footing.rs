//! The floor under a body, and the spot that it dropped from.

use godot::prelude::*;

use super::part::{Part, Surface, motion_between, pose_of};
use super::step::Step;

#[derive(Clone, Copy, Default)]
pub enum Floor {
    #[default]
    None,
    /// Identifying it costs a query, so that is put off until it is needed.
    UnknownSolid,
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

pub struct DropThrough {
    pub age: f64,
    /// The spot that the body stood on, which goes along with the platform.
    pub from: Footing,
}
