//! What is wrong with how a body is set up, or only approximated.

use godot::classes::{
    CapsuleShape2D, CircleShape2D, RectangleShape2D, SeparationRayShape2D, Shape2D, StaticBody2D,
};
use godot::prelude::*;

use crate::engine::convert::to_pose;

const AS_BOX: &str = "so it moves as the upright box around";

pub fn of(body: &Gd<StaticBody2D>) -> PackedStringArray {
    let shapes = enabled_shapes(body);
    let any = |test: fn(&Gd<Shape2D>) -> bool| shapes.iter().any(|(_, shape, _)| test(shape));
    let is_turned = |(_, shape, transform): &(u32, Gd<Shape2D>, Transform2D)| {
        let basis = to_pose(body.get_global_transform() * *transform).matrix2;
        let slanted = [basis.x_axis, basis.y_axis].iter().any(|axis| axis.element_product() != 0.0);
        slanted && !is::<CircleShape2D>(shape)
    };
    let is_exact = |shape: &Gd<Shape2D>| {
        is::<RectangleShape2D>(shape) || is::<CapsuleShape2D>(shape) || is::<CircleShape2D>(shape)
    };
    let checks = [
        (
            shapes
                .iter()
                .any(|(_, shape, _)| !is_exact(shape) && !is::<SeparationRayShape2D>(shape)),
            format!("Its shape is a polygon, {AS_BOX} that. Use a rectangle, capsule or circle."),
        ),
        (
            shapes.windows(2).any(|pair| pair[0].0 != pair[1].0),
            format!(
                "It has several shapes enabled, {AS_BOX} them all. Keep one, and disable the rest."
            ),
        ),
        (
            any(is::<SeparationRayShape2D>),
            format!(
                "It has a separation ray, {AS_BOX} the ray's tip. Remove it and set step_height."
            ),
        ),
        (
            shapes.iter().any(is_turned),
            format!("It is rotated, {AS_BOX} its shape. Rotate its sprite instead."),
        ),
    ];
    checks.iter().filter(|(applies, _)| *applies).map(|(_, text)| GString::from(text)).collect()
}

fn is<T: Inherits<Shape2D>>(shape: &Gd<Shape2D>) -> bool {
    shape.clone().try_cast::<T>().is_ok()
}

/// Each with its owner and its transform in the body.
fn enabled_shapes(body: &StaticBody2D) -> Vec<(u32, Gd<Shape2D>, Transform2D)> {
    let mut shapes = Vec::new();
    for owner in body.get_shape_owners().as_slice().iter().map(|&owner| owner as u32) {
        if !body.is_shape_owner_disabled(owner) {
            let own = (0..body.shape_owner_get_shape_count(owner))
                .filter_map(|i| body.shape_owner_get_shape(owner, i));
            shapes.extend(own.map(|shape| (owner, shape, body.shape_owner_get_transform(owner))));
        }
    }
    shapes
}
