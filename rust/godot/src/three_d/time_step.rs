//! Slides a body for the caller's time step, although the engine's move always takes its own.

use godot::prelude::*;

use super::step::Step;
use super::tolerance::{SHORTEST_ENGINE_STEP, SPEED};

/// Scales the velocity for the length of the engine's move. Returns whether it hit anything.
pub fn slide(step: &mut Step) -> bool {
    if step.engine_delta < SHORTEST_ENGINE_STEP {
        return slide_in_stopped_time(step);
    }
    let scale = f64::from(step.delta) / f64::from(step.engine_delta);
    let given = step.velocity.to_array();
    let scaled = given.map(|part| (f64::from(part) * scale) as f32);
    step.body.set_velocity(Vector3::from_array(scaled));
    let collided = step.body.move_and_slide();

    // Scaling there and back rounds, so a part that the move left alone gets its old value.
    let result = step.body.get_velocity();
    let mut velocity = Vector3::from_array(std::array::from_fn(|axis| {
        let part = result.to_array()[axis];
        if part == scaled[axis] { given[axis] } else { (f64::from(part) / scale) as f32 }
    }));
    if let Some(ceiling_rise) = rise_taken_from_ceiling(step, result) {
        let rise = ceiling_rise.min(step.velocity.dot(step.up));
        velocity = velocity.slide(step.up) + step.up * rise;
    }
    step.body.set_velocity(velocity);
    collided
}

/// The engine gives a body the speed of a descending ceiling that it hits, which is not scaled.
fn rise_taken_from_ceiling(step: &Step, velocity: Vector3) -> Option<f32> {
    if !step.body.is_on_ceiling() {
        return None;
    }
    step.slide_contacts()
        .map(|(hit, index)| hit.get_collider_velocity_ex().collision_index(index).done())
        .map(|ceiling| ceiling.dot(step.up))
        .find(|&rise| rise < -SPEED && (rise - velocity.dot(step.up)).abs() < SPEED)
}

/// With `Engine.time_scale` at 0, or before the first frame, the engine's move goes nowhere at any
/// velocity. The body is swept here instead, and that move only updates the floor and wall flags.
fn slide_in_stopped_time(step: &mut Step) -> bool {
    let (mut velocity, mut motion) = (step.velocity, step.velocity * step.delta);
    let (mut collided, mut landed) = (false, false);
    for _ in 0..step.body.get_max_slides() {
        let sweep = step.body.move_and_collide_ex(motion).safe_margin(step.margin);
        let Some(hit) = sweep.done() else { break };
        let normal = hit.get_normal();
        (collided, motion) = (true, hit.get_remainder());
        if step.is_floor(normal) && velocity.dot(step.up) <= 0.0 {
            (landed, velocity, motion) = (true, velocity.slide(step.up), motion.slide(step.up));
        } else if !step.is_floor(normal) {
            velocity = velocity.slide(normal);
        }
        motion = motion.slide(normal);
    }
    step.body.set_velocity(velocity);
    collided |= step.body.move_and_slide();
    if landed {
        step.body.apply_floor_snap();
    }
    collided
}
