//! Sparing the physics server the pairs that it would make between a moving body and the level.
//!
//! In its step, the server pairs a body with every shape nearby on its mask. It can do nothing with
//! a pair in which neither is rigid, yet one such pair makes it hand the step to worker threads and
//! wait for them. So the mask is taken off inside the step, and put back before that ends. Areas
//! find the body by their own masks.
//!
//! Rigid bodies could tell: a change of mask wakes them, and they may report a contact that only
//! the body's mask makes. While there are any, masks stay on.

use godot::classes::StaticBody2D;
use godot::prelude::*;

use super::record::Record;
use super::registry::{self, Registry};
use super::rigid_bodies::RigidBodies;
use super::step_hook::{self, StepHook};
use crate::clock::Moment;
use crate::fast::Handle;
use crate::level::{Level, Server};

#[derive(Clone, Copy)]
struct Mover {
    node: Handle<StaticBody2D>,
    rid: Rid,
    /// Its mask, while that is off.
    mask: u32,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Phase {
    #[default]
    Listing,
    /// The step of this tick is about to run.
    Due(Moment),
    MasksOff,
}

#[derive(Default)]
pub struct Pairing {
    pub rigid_bodies: RigidBodies,
    /// The bodies that have moved since the last step.
    movers: Vec<Mover>,
    /// Tells this list of movers from earlier ones.
    list: u32,
    phase: Phase,
    hooks: Option<[StepHook; 2]>,
    /// The spaces that the server steps between the hooks.
    surrounded: Vec<Rid>,
}

impl Registry {
    /// Call at the end of a tick.
    pub fn prepare_step(&mut self, now: Moment) {
        let Self { pairing, levels, server, .. } = self;
        let is_heard = levels.iter_mut().fold(false, |any, level| any | level.take_heard());
        if pairing.phase != Phase::Listing {
            // The last step never came, as in a pause.
            return pairing.put_back(server);
        } else if is_heard || !server.steps_in_place || pairing.movers.is_empty() {
            return pairing.start_list();
        }
        pairing.rigid_bodies.search_on(pairing.movers.len());
        if pairing.rigid_bodies.may_exist() {
            return pairing.start_list();
        }
        pairing.phase = Phase::Due(now);
        let [before, after] = pairing.hooks.get_or_insert_with(|| {
            [
                StepHook::new(|| _ = registry::try_with(|all| all.pairing.take_off(&all.server))),
                StepHook::new(|| _ = registry::try_with(|all| all.pairing.put_back(&all.server))),
            ]
        });
        let spaces = || levels.iter().filter(|level| level.has_space()).map(|level| level.space);
        if !spaces().eq(pairing.surrounded.iter().copied()) {
            step_hook::surround(before, spaces(), after);
            pairing.surrounded = spaces().collect();
        }
    }
}

impl Pairing {
    /// A body that the level's own masks include is paired whatever its mask is.
    #[inline]
    pub fn note_move(&mut self, record: &mut Record, layers: u32, level: &Level) {
        if layers & level.masks == 0 && record.listed_for_step != self.list {
            record.listed_for_step = self.list;
            self.movers.push(Mover { node: Handle::of(&record.node), rid: record.rid, mask: 0 });
        }
    }

    fn start_list(&mut self) {
        self.movers.clear();
        (self.list, self.phase) = (self.list.wrapping_add(1), Phase::Listing);
    }

    fn take_off(&mut self, server: &Server) {
        // A rigid body may have been added since the tick's end.
        if self.phase != Phase::Due(Moment::now(server.engine)) || self.rigid_bodies.may_exist() {
            return self.start_list();
        }
        self.phase = Phase::MasksOff;
        let physics = server.fast;
        self.movers.retain_mut(|Mover { node, rid, mask }| {
            let is_deaf =
                node.live().is_some() && physics.body_get_max_contacts_reported(*rid) == 0;
            if is_deaf {
                *mask = physics.body_get_collision_mask(*rid);
                physics.body_set_collision_mask(*rid, 0);
            }
            is_deaf
        });
    }

    fn put_back(&mut self, server: &Server) {
        match self.phase {
            Phase::MasksOff => {
                // In reverse, a body that was somehow listed twice still ends with its own mask.
                for mover in self.movers.iter().rev() {
                    server.fast.body_set_collision_mask(mover.rid, mover.mask);
                }
            }
            // Freeing a space has changed the order, and no mask may come off after this hook.
            Phase::Due(_) => self.surrounded.clear(),
            Phase::Listing => {}
        }
        self.start_list();
    }
}
