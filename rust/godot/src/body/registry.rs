//! Every body's record and every world's level cache, on the main thread.
//!
//! No user code may run while the registry is borrowed. Whatever could call a script, such as
//! setting a transform or emitting a signal, is queued as an [`Effect`] and done afterwards.

use std::cell::RefCell;
use std::mem::ManuallyDrop;

use godot::prelude::*;
use rustc_hash::FxHashMap;
use surefoot_core::{Scene, Settings};

use super::arrivals::Arrivals;
use super::effects::Effect;
use super::late;
use super::pairing::Pairing;
use super::record::Record;
use crate::clock::Moment;
use crate::level::{Level, Server, Tracker};
use crate::pool::Pool;
use crate::trail::Trail;

thread_local! {
    // Never dropped with the thread, by when the engine is gone.
    static REGISTRY: RefCell<ManuallyDrop<Option<Box<Registry>>>> =
        const { RefCell::new(ManuallyDrop::new(None)) };
}

pub struct Registry {
    /// A record is made at its body's first use, and taken out while that is being moved.
    pub bodies: FxHashMap<InstanceId, Option<Box<Record>>>,
    pub settings: Pool<Settings>,
    pub levels: Vec<Level>,
    pub tracker: Option<Tracker>,
    pub scene: Scene,
    pub effects: Vec<Effect>,
    pub arrivals: Option<Arrivals>,
    pub late: late::Schedule,
    pub pairing: Pairing,
    pub trail: Trail,
    moment: Option<Moment>,
    pub server: Server,
}

impl Registry {
    fn new() -> Self {
        Self {
            bodies: FxHashMap::default(),
            settings: Pool::default(),
            levels: Vec::new(),
            tracker: None,
            scene: Scene::default(),
            effects: Vec::new(),
            arrivals: None,
            late: late::Schedule::default(),
            pairing: Pairing::default(),
            trail: Trail::default(),
            moment: None,
            server: Server::new(),
        }
    }

    #[inline]
    pub fn record(&mut self, id: InstanceId) -> Option<&mut Record> {
        self.bodies.get_mut(&id)?.as_deref_mut()
    }

    /// The body's record, which is made if it has none yet.
    #[inline]
    pub fn enrol(&mut self, id: InstanceId) -> Option<&mut Record> {
        // Nothing is lent out here, so a record that is missing is new or was lost to a panic.
        let record = self.bodies.entry(id).or_default();
        if record.is_none() {
            let body = Gd::try_from_instance_id(id).ok()?;
            *record = Some(Box::new(Record::new(&body, &mut self.settings)));
        }
        let record = record.as_deref_mut()?;
        record.take_new_tuning(&mut self.settings);
        Some(record)
    }

    /// Lends a record apart from the registry. `None` if it is already lent.
    #[inline]
    pub fn lend<T>(
        &mut self,
        id: InstanceId,
        action: impl FnOnce(&mut Self, &mut Record) -> T,
    ) -> Option<T> {
        let mut record = self.bodies.get_mut(&id)?.take()?;
        let result = action(self, &mut record);
        if let Some(home) = self.bodies.get_mut(&id) {
            *home = Some(record);
        }
        Some(result)
    }

    /// Reads the clock. In a new tick or frame, the level may have changed.
    #[inline]
    pub fn now(&mut self) -> Moment {
        let now = Moment::now(self.server.engine);
        if self.moment.replace(now) != Some(now) {
            self.levels.iter_mut().for_each(Level::invalidate);
            self.trail.start_tick();
        }
        now
    }

    #[inline]
    pub fn level_of(&mut self, space: Rid) -> Option<&mut Level> {
        self.levels.iter_mut().find(|level| level.space == space)
    }

    /// Takes a body out of the level that it was in.
    pub fn withdraw(&mut self, record: &mut Record) {
        if let Some(place) = record.place.take()
            && let Some(level) = self.level_of(place.space)
            && let Some(slot) = level.slot_of(record.rid)
        {
            level.remove(slot);
        }
    }
}

/// `None` off the main thread.
#[inline]
pub fn with<T>(action: impl FnOnce(&mut Registry) -> T) -> Option<T> {
    REGISTRY.with(|cell| {
        let mut registry = cell.try_borrow_mut().ok()?;
        if registry.is_none() && godot::init::is_main_thread() {
            **registry = Some(Box::new(Registry::new()));
        }
        registry.as_deref_mut().map(action)
    })
}

/// Like [`with`], but does not make a registry where there is none.
#[inline]
pub fn try_with<T>(action: impl FnOnce(&mut Registry) -> T) -> Option<T> {
    REGISTRY.with(|cell| cell.try_borrow_mut().ok()?.as_deref_mut().map(action))
}

pub fn forget(id: InstanceId) {
    try_with(|registry| {
        if let Some(mut record) = registry.bodies.remove(&id).flatten() {
            registry.withdraw(&mut record);
        }
    });
}

/// Frees the cache and its private engine objects. The next body starts afresh.
pub fn release_engine_objects() {
    drop(REGISTRY.with(|cell| cell.try_borrow_mut().ok()?.take()));
}
