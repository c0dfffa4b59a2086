//! Between the engine's f32 types and the core's f64 ones.

use godot::prelude::*;
use surefoot_core::{DAffine2, DVec2, Vec2, tolerance};

#[inline]
pub fn to_core(vector: Vector2) -> DVec2 {
    DVec2::new(vector.x.into(), vector.y.into())
}

#[inline]
pub fn to_engine(vector: DVec2) -> Vector2 {
    Vector2::new(vector.x as f32, vector.y as f32)
}

/// Quarter turns come out exact, so that a box turned on its side still has level faces.
#[inline]
pub fn to_pose(transform: Transform2D) -> DAffine2 {
    let clean = |axis: Vector2| {
        let axis = to_core(axis);
        let noise = DVec2::splat(axis.abs().max_element() * tolerance::AXIS_NOISE);
        DVec2::select(axis.abs().cmple(noise), DVec2::ZERO, axis)
    };
    DAffine2::from_cols(clean(transform.a), clean(transform.b), to_core(transform.origin))
}

#[inline]
pub fn to_glam(vector: Vector2) -> Vec2 {
    Vec2::new(vector.x, vector.y)
}

#[inline]
pub fn from_glam(vector: Vec2) -> Vector2 {
    Vector2::new(vector.x, vector.y)
}
