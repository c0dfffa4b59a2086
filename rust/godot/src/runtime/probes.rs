//! What a body would meet. Nothing moves.

use std::fmt::Display;

use godot::prelude::*;
use surefoot_core::level::Stamp;
use surefoot_core::world::World;
use surefoot_core::{ColliderId, Contact, DVec2, Error, limits};

use super::apply::act;
use super::contacts::SlideCollision;
use super::host::GodotHost;
use super::questions::enter_world;
use crate::engine::clock;
use crate::engine::convert::to_core;

pub fn probe_motion(node: InstanceId, motion: Vector2) -> Option<SlideCollision> {
    let fix = format_args!("Pass a finite motion within {} px.", limits::COORDINATE);
    ask(node, "probe_motion", format_args!("{motion}. {fix}"), |world, host, id| {
        let hit = world.probe_motion(host, id, to_core(motion), clock::one_tick())?;
        Ok(hit.and_then(|hit| collision(world, host, &hit)))
    })?
}

pub fn probe_ray(node: InstanceId, from: Vector2, to: Vector2) -> Option<SlideCollision> {
    let fix = format_args!("Pass finite points within {} px.", limits::COORDINATE);
    ask(node, "probe_ray", format_args!("{from} and {to}. {fix}"), |world, host, id| {
        let hit = world.probe_ray(host, id, [from, to].map(to_core), clock::one_tick())?;
        Ok(hit.and_then(|hit| collision(world, host, &hit)))
    })?
}

/// `direction` is a vector, or a number that is positive for right.
pub fn probe_edge(node: InstanceId, direction: &Variant, reach: f64) -> Option<f64> {
    let fix = "Pass -1, 1 or a Vector2 that points sideways, and a reach of 0 or more.";
    let vector = direction.try_to_relaxed::<Vector2>().ok().map(to_core);
    let number = direction.try_to_relaxed::<f64>().ok();
    let shown = if vector.is_some() || number.is_some() {
        ShownDirection::Value(direction)
    } else {
        ShownDirection::Type(direction.get_type())
    };
    ask(node, "probe_edge", format_args!("{shown} and {reach}. {fix}"), |world, host, id| {
        let up = world.current_body(host, id)?.settings.up_vector();
        // As for a motor, right stays the screen's right when gravity is flipped.
        let right = if up == DVec2::Y { DVec2::X } else { up.perp() };
        let direction = vector.unwrap_or(right * number.unwrap_or_default());
        world.probe_edge(host, id, direction, reach, clock::one_tick())
    })
}

/// Printing an object could run its script, which must not happen while the runtime is borrowed.
enum ShownDirection<'a> {
    Value(&'a Variant),
    Type(VariantType),
}

impl Display for ShownDirection<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Value(value) => write!(out, "{value}"),
            Self::Type(kind) => write!(out, "a value of type {kind:?}"),
        }
    }
}

fn collision(world: &World, host: &GodotHost, hit: &Contact) -> Option<SlideCollision> {
    Some(SlideCollision::new(hit, host.mirror.spot(&world.level, hit, Stamp::LATEST)?))
}

/// `arguments` says what was passed and what to pass instead.
fn ask<T>(
    node: InstanceId,
    name: &'static str,
    arguments: impl Display,
    question: impl FnOnce(&mut World, &mut GodotHost, ColliderId) -> Result<T, Error>,
) -> Option<T> {
    act(node, |runtime| {
        let (world, mut host, id) = enter_world(runtime, node)?;
        let answer = question(world, &mut host, id);
        match answer {
            Ok(_) | Err(Error::Unreadable) => {}
            Err(Error::TooManyShapes) => {
                let problem = format_args!("{name}() met over {} shapes at once", limits::SHAPES);
                let fix = "Merge them, or probe a shorter way.";
                runtime.body(node)?.error(name, format_args!("{problem}. {fix}"));
            }
            Err(_) => runtime.body(node)?.error(name, format_args!("{name}() got {arguments}")),
        }
        answer.ok()
    })
}
