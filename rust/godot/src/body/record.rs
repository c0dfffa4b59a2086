//! The running state of one body.

use std::fmt::Display;
use std::rc::Rc;
use std::sync::Arc;

use godot::classes::StaticBody2D;
use godot::prelude::*;
use surefoot_core::{Body, DVec2, Hull, Settings, State, limits};

use super::PlatformerBody2D;
use super::contacts::Contacts;
use super::shape_watch::ShapeWatch;
use super::shared::{Shared, Tuning, Unusable};
use crate::clock::Moment;
use crate::convert::{keep_precision, to_core};
use crate::fast::Live;
use crate::level::{Slot, Stamp};
use crate::pool::Pool;
use crate::report::Reported;

/// A body whose settings are shared with those that are tuned alike.
pub type SharingBody = Body<Rc<Settings>>;

/// The node's position as Surefoot left it, to tell when something else has moved it.
#[derive(Clone, Copy)]
pub struct Written {
    pub global: Vector2,
    pub local: Vector2,
}

/// Where a body is known in the level cache.
#[derive(Clone, Copy)]
pub struct Place {
    pub space: Rid,
    pub slot: Slot,
}

pub struct Record {
    pub node: Gd<StaticBody2D>,
    pub rid: Rid,
    pub body: SharingBody,
    /// Every shape is disabled, so the body passes through everything.
    pub shapeless: bool,
    pub shapes: ShapeWatch,
    pub place: Option<Place>,
    /// When it last took the platforms' motion.
    pub stamp: Stamp,
    /// When it last made a move of its own.
    pub step_stamp: Stamp,
    pub written: Option<Written>,
    pub shared: Arc<Shared>,
    pub unusable: Option<Unusable>,
    pub contacts: Contacts,
    /// The platform that its last move left, or an invalid id.
    pub just_left: Rid,
    pub last_move: Option<Moment>,
    /// The last of the physics step's lists of movers that it was put on.
    pub listed_for_step: u32,
    /// It was restored outside the tree, and has yet to see its platforms.
    pub restored_outside: bool,
    pub muted: bool,
    pub reported: Reported,
}

impl Record {
    pub fn new(body: &Gd<PlatformerBody2D>, pool: &mut Pool<Settings>) -> Self {
        let node: Gd<StaticBody2D> = body.clone().upcast();
        let speck = Hull::standing(DVec2::splat(limits::HALF_EXTENT), 0.0);
        let settings = share(Settings::default(), pool);
        let mut record = Self {
            rid: node.get_rid(),
            node,
            body: Body { settings, hull: speck, state: State::default() },
            shapeless: false,
            shapes: ShapeWatch::default(),
            place: None,
            stamp: Stamp::MAX,
            step_stamp: Stamp::MAX,
            written: None,
            shared: body.bind().shared.clone(),
            unusable: None,
            contacts: Contacts::default(),
            just_left: Rid::Invalid,
            last_move: None,
            listed_for_step: u32::MAX,
            restored_outside: false,
            muted: false,
            reported: Reported::default(),
        };
        record.tune(record.shared.tuning(), pool);
        record
    }

    #[inline]
    pub fn take_new_tuning(&mut self, pool: &mut Pool<Settings>) {
        if let Some(tuning) = self.shared.take_new_tuning() {
            self.tune(tuning, pool);
        }
    }

    fn tune(&mut self, tuning: Tuning, pool: &mut Pool<Settings>) {
        (self.muted, self.unusable) = (tuning.signals_muted, tuning.unusable);
        self.set_settings(tuning.settings, pool);
    }

    #[inline]
    pub fn set_settings(&mut self, settings: Settings, pool: &mut Pool<Settings>) {
        if *self.body.settings != settings {
            self.body.settings = share(settings, pool);
        }
    }

    /// Takes a position that something else gave the node. Returns how far its parent moved it.
    #[inline]
    pub fn adopt_position(&mut self, now: Written) -> DVec2 {
        let state = &mut self.body.state;
        match self.written.replace(now) {
            None => state.position = to_core(now.global),
            Some(before) if before.global == now.global => {}
            Some(before) if before.local == now.local => {
                return to_core(now.global) - to_core(before.global);
            }
            Some(before) => {
                state.place(keep_precision(state.placed_position(), before.global, now.global));
            }
        }
        DVec2::ZERO
    }

    /// A paused body stays where it is, like any paused node.
    pub fn can_be_carried(&self) -> bool {
        Live::of(&self.node).is_some_and(|node| node.is_inside_tree() && node.can_process())
    }

    #[cold]
    pub fn error(&mut self, topic: &'static str, message: impl Display) {
        self.reported.error(&self.node, topic, message);
    }
}

#[cold]
fn share(settings: Settings, pool: &mut Pool<Settings>) -> Rc<Settings> {
    // Scripts change the snap length more often than any other setting.
    pool.share(settings.snap_length.to_bits(), Rc::new(settings))
}
