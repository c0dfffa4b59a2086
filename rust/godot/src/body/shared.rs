//! What a body's node tells its runtime. Scripts and loaders may set properties on any thread, and
//! a move must read them without borrowing the node, which takes locks.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use godot::prelude::*;
use surefoot_core::Settings;

/// A body's properties, as a move needs them.
#[derive(Clone, Copy, Default)]
pub struct Tuning {
    pub settings: Settings,
    pub signals_muted: bool,
    pub unusable: Option<Unusable>,
}

/// A value that the node keeps, as CharacterBody2D does, but with which it cannot move.
#[derive(Clone, Copy)]
pub enum Unusable {
    UpDirection(Vector2),
    FloorMaxAngle(f32),
}

#[derive(Default)]
pub struct Shared {
    velocity: AtomicU64,
    is_retuned: AtomicBool,
    tuning: Mutex<Tuning>,
}

impl Shared {
    #[inline]
    pub fn velocity(&self) -> Vector2 {
        let bits = self.velocity.load(Ordering::Relaxed);
        Vector2::new(f32::from_bits(bits as u32), f32::from_bits((bits >> 32) as u32))
    }

    #[inline]
    pub fn set_velocity(&self, velocity: Vector2) {
        let bits = u64::from(velocity.x.to_bits()) | u64::from(velocity.y.to_bits()) << 32;
        self.velocity.store(bits, Ordering::Relaxed);
    }

    pub fn tuning(&self) -> Tuning {
        *self.lock()
    }

    pub fn set_tuning(&self, tuning: Tuning) {
        *self.lock() = tuning;
        self.is_retuned.store(true, Ordering::Release);
    }

    /// The tuning, if it has been set since the last call.
    #[inline]
    pub fn take_new_tuning(&self) -> Option<Tuning> {
        let is_new = self.is_retuned.load(Ordering::Relaxed)
            && self.is_retuned.swap(false, Ordering::Acquire);
        is_new.then(|| self.tuning())
    }

    fn lock(&self) -> MutexGuard<'_, Tuning> {
        self.tuning.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
