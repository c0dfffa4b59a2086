//! What a body's node tells its runtime. Scripts and loaders may set properties on any thread, and
//! a move must read them without borrowing the node, which takes locks.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

use godot::prelude::*;
use rustc_hash::FxHashMap;
use surefoot_core::Settings;

use crate::report::Reported;

/// Every body that exists, on whichever thread it was made.
static BODIES: LazyLock<Mutex<FxHashMap<InstanceId, Arc<Shared>>>> = LazyLock::new(Mutex::default);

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
    FloorMaxAngle(f32),
}

#[derive(Default)]
pub struct Shared {
    velocity: AtomicU64,
    is_retuned: AtomicBool,
    /// The instance id of the motor that moves the body on every tick, or 0.
    pub(super) driver: AtomicU64,
    tuning: Mutex<Tuning>,
    reported: Mutex<Reported>,
}

impl Shared {
    pub(super) fn register(node: InstanceId) -> Arc<Self> {
        lock(&BODIES).entry(node).or_default().clone()
    }

    pub(super) fn unregister(node: InstanceId) {
        lock(&BODIES).remove(&node);
    }

    pub(super) fn of(node: InstanceId) -> Option<Arc<Self>> {
        lock(&BODIES).get(&node).cloned()
    }

    pub(super) fn report_wrong_thread(&self, node: InstanceId) {
        if let Ok(node) = Gd::<Node>::try_from_instance_id(node) {
            lock(&self.reported).wrong_thread(&node);
        }
    }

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
        *lock(&self.tuning)
    }

    pub fn set_tuning(&self, tuning: Tuning) {
        *lock(&self.tuning) = tuning;
        self.is_retuned.store(true, Ordering::Release);
    }

    /// The tuning, if it has been set since the last call.
    #[inline]
    pub fn take_new_tuning(&self) -> Option<Tuning> {
        let is_new = self.is_retuned.load(Ordering::Relaxed)
            && self.is_retuned.swap(false, Ordering::Acquire);
        is_new.then(|| self.tuning())
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
