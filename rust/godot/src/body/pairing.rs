//! Sparing the physics server the pairs that it would make between a moving body and the level.
//!
//! In its step, the server pairs a body with every shape nearby on its mask. It can do nothing with
//! a pair in which neither is rigid, yet one such pair makes it hand the step to worker threads and
//! wait for them. So the mask is taken off for the length of the step. Areas and rigid bodies find
//! the body by their own masks, and no script runs in between.

use godot::classes::CharacterBody2D;
use godot::prelude::*;

use super::record::Record;
use super::registry;
use super::step_hook::StepHook;
use crate::clock::Moment;
use crate::fast::Handle;
use crate::level::{Level, Server};

#[derive(Clone, Copy)]
struct Mover {
    node: Handle<CharacterBody2D>,
    rid: Rid,
    /// Its whole mask, while that is taken off.
    mask: u32,
}

#[derive(Default)]
pub struct Pairing {
    /// The bodies that have moved since the last tick ended.
    moved: Vec<Mover>,
    /// Those of the step that is about to run, or is running.
    stepping: Vec<Mover>,
    /// The layers that stay on every mask.
    kept: u32,
    steps: u32,
    /// The tick whose step is about to run.
    due: Option<Moment>,
    hook: Option<(StepHook, Callable)>,
}

impl Pairing {
    /// A body that the level's own masks include is paired whatever its mask is.
    #[inline]
    pub fn note_move(&mut self, record: &mut Record, layers: u32, level: &Level) {
        if layers & level.masks == 0 && record.listed_for_step != self.steps {
            record.listed_for_step = self.steps;
            self.moved.push(Mover { node: Handle::of(&record.node), rid: record.rid, mask: 0 });
        }
    }
}

impl registry::Registry {
    /// Call at the end of a tick.
    pub fn prepare_step(&mut self, now: Moment) {
        let Self { pairing, levels, server, .. } = self;
        pairing.kept = levels.iter_mut().fold(0, |kept, level| kept | level.take_listeners());
        std::mem::swap(&mut pairing.moved, &mut pairing.stepping);
        pairing.moved.clear();
        pairing.steps = pairing.steps.wrapping_add(1);
        pairing.due = (!pairing.stepping.is_empty() && server.steps_in_place).then_some(now);
        if pairing.due.is_some() {
            let (hook, _) = pairing.hook.get_or_insert_with(|| {
                let put_back = Callable::from_fn("surefoot_put_masks_back", |_| {
                    registry::try_with(|registry| registry.pairing.put_back(&registry.server));
                });
                let take_off = || {
                    registry::try_with(|registry| registry.pairing.take_off(&registry.server));
                };
                (StepHook::new(take_off), put_back)
            });
            for level in levels {
                if !std::mem::replace(&mut level.follows_hook, true) {
                    hook.precede(level.space);
                }
            }
        }
    }
}

impl Pairing {
    fn take_off(&mut self, server: &Server) {
        let Some((_, put_back)) = &self.hook else { return };
        if self.due.take() != Some(Moment::now(server.engine)) {
            return;
        }
        // Deferred calls are the first thing that the engine does after the step.
        put_back.call_deferred(&[]);
        let (physics, kept) = (server.fast, self.kept);
        self.stepping.retain_mut(|mover| {
            if mover.node.live().is_none() || physics.body_get_max_contacts_reported(mover.rid) > 0
            {
                return false;
            }
            mover.mask = physics.body_get_collision_mask(mover.rid);
            let changes = mover.mask & !kept != 0;
            if changes {
                physics.body_set_collision_mask(mover.rid, mover.mask & kept);
            }
            changes
        });
    }

    fn put_back(&mut self, server: &Server) {
        let physics = server.fast;
        // Another thread may have got a deferred call in first, to free a body or set its mask.
        for Mover { node, rid, mask } in self.stepping.drain(..) {
            if node.live().is_some() && physics.body_get_collision_mask(rid) == mask & self.kept {
                physics.body_set_collision_mask(rid, mask);
            }
        }
    }
}
