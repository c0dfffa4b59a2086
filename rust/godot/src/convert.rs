//! Between the engine's f32 types and the core's f64 ones.

use godot::prelude::*;
use surefoot_core::{DAffine2, DVec2, tolerance};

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

/// `exact`, but for the axes on which `now` is no longer the f32 that stood for it.
#[inline]
pub fn keep_precision(exact: DVec2, rounded: Vector2, now: Vector2) -> DVec2 {
    DVec2::select(to_core(now).cmpeq(to_core(rounded)), exact, to_core(now))
}

/// A callable that may be made on one thread and called on another.
pub fn any_thread_callable(
    name: &'static str,
    action: impl Fn() + Send + Sync + 'static,
) -> Callable {
    #[cfg(feature = "threads")]
    return Callable::from_sync_fn(name, move |_| action());
    #[cfg(not(feature = "threads"))]
    return Callable::from_fn(name, move |_| action());
}
