//! The course under `KinematicCharacterController::move_shape`. The world is never stepped while
//! it is timed, and the bodies are not in it, so Rapier pays for its queries alone.

use rapier2d::control::{CharacterLength, KinematicCharacterController};
use rapier2d::prelude::{ColliderBuilder, PhysicsWorld, Pose, SharedShape, Vector};
use surefoot_core::DVec2;

use crate::course::{BODY, Controller, Moved, Piece, SNAP_LENGTH, TICK};

const FEET_TO_CENTRE: DVec2 = DVec2::new(0.0, -BODY.y / 2.0);
/// A normal that lies this nearly along an axis is a wall's or a ceiling's.
const SQUARE_ON: f32 = 0.9;

pub struct Rapier {
    world: PhysicsWorld,
    controller: KinematicCharacterController,
    shape: SharedShape,
}

impl Rapier {
    pub fn new(pieces: &[Piece], is_capsule: bool) -> Self {
        let mut world = PhysicsWorld::new();
        for piece in pieces {
            let collider = match *piece {
                Piece::Block { min, max } => {
                    let half = vector(max - min) / 2.0;
                    ColliderBuilder::cuboid(half.x, half.y).translation(vector(min) + half)
                }
                Piece::Ramp([a, b, c]) => {
                    ColliderBuilder::triangle(Vector::ZERO, vector(b - a), vector(c - a))
                        .translation(vector(a))
                }
            };
            world.insert_collider(collider, None);
        }
        // This builds the tree that queries use.
        world.step();

        // A degree over the ramps' own angle, so that rounding cannot make them walls.
        let floor_angle = 46_f32.to_radians();
        let controller = KinematicCharacterController {
            up: Vector::NEG_Y,
            max_slope_climb_angle: floor_angle,
            min_slope_slide_angle: floor_angle,
            snap_to_ground: Some(CharacterLength::Absolute(SNAP_LENGTH as f32)),
            ..KinematicCharacterController::default()
        };
        let half = vector(BODY) / 2.0;
        let shape = if is_capsule {
            SharedShape::capsule_y(half.y - half.x, half.x)
        } else {
            SharedShape::cuboid(half.x, half.y)
        };
        Self { world, controller, shape }
    }
}

impl Controller for Rapier {
    type Body = Pose;

    fn spawn(&self, feet: DVec2) -> Pose {
        Pose::from_translation(vector(feet + FEET_TO_CENTRE))
    }

    fn step(&mut self, pose: &mut Pose, velocity: DVec2) -> Moved {
        let (mut wall, mut hit_ceiling) = (0.0, false);
        let movement = self.controller.move_shape(
            TICK as f32,
            &self.world.query_pipeline(),
            &*self.shape,
            pose,
            vector(velocity * TICK),
            |collision| {
                let normal = collision.hit.normal1;
                hit_ceiling |= normal.y > SQUARE_ON;
                if normal.x.abs() > SQUARE_ON {
                    wall = normal.x.into();
                }
            },
        );
        pose.translation += movement.translation;
        let is_stopped = if velocity.y < 0.0 { hit_ceiling } else { movement.grounded };
        Moved {
            feet: DVec2::new(pose.translation.x.into(), pose.translation.y.into()) - FEET_TO_CENTRE,
            fall_speed: if is_stopped { 0.0 } else { velocity.y },
            is_on_floor: movement.grounded,
            wall,
        }
    }
}

fn vector(from: DVec2) -> Vector {
    Vector::new(from.x as f32, from.y as f32)
}
