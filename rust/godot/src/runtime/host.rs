//! Godot as the core's world sees it: nodes to read, a level to sync, and results to queue.

use godot::prelude::*;
use rustc_hash::FxHashMap;
use surefoot_core::level::Stamp;
use surefoot_core::world::{Character, GatherRequest, Host, RigidShove};
use surefoot_core::{Action, ColliderId, DVec2, Error, Events, Level, Outcome, limits};

use super::body::BodyRuntime;
use super::effects::{Effect, Signals};
use super::pixels::{RoundedPlatforms, read_pixel_grid};
use super::rigid_shoves::RigidShoves;
use crate::engine::clock::Moment;
use crate::engine::convert::{from_glam, to_core, to_engine};
use crate::engine::{OVERFLOW, Physics, Prefetch};
use crate::mirror::{LevelMirror, Scope};

const CLUTTER_FIX: &str = "Spread them out, merge them, or slow the body down.";

pub(super) type Bodies = FxHashMap<InstanceId, Box<BodyRuntime>>;

pub(super) struct GodotHost<'a> {
    pub physics: &'a Physics,
    pub mirror: &'a mut LevelMirror,
    pub bodies: &'a mut Bodies,
    pub effects: &'a mut Vec<Effect>,
    pub moment: Option<Moment>,
    /// Every script has had its turn in this tick or frame.
    pub is_late: bool,
    pub rigid_shoves: &'a mut RigidShoves,
    pub rounded: &'a RoundedPlatforms,
    pub prefetch: &'a mut Prefetch,
}

impl GodotHost<'_> {
    #[inline]
    fn read_node(
        &mut self,
        level: &mut Level,
        id: ColliderId,
        character: &mut Character,
    ) -> Option<()> {
        let body = self.bodies.get_mut(&self.mirror.object_of(id)?)?;
        self.prefetch.note(body);
        self.prefetch.note(&**body);
        body.retune(character);
        let (global, local) = (body.node.get_global_transform()?, body.node.get_transform()?);
        let velocity = body.shared.velocity();
        body.check(global, velocity)?;
        self.prefetch.note(&*body.shared);
        self.prefetch.note(character);

        character.mask = self.physics.server.body_get_collision_mask(body.rid);
        body.is_unparented = global == local;
        let is_reshaped =
            self.mirror.read_character(self.physics, level, id, global, character.mask);
        self.mirror.note_memory(self.prefetch, level, id);
        let is_crouching = body.is_squashed || character.body.state.crouch().is_some();
        if is_reshaped && !is_crouching {
            character.fit_hull(level.get(id)?);
        }
        read_pixel_grid(body.node, character);
        character.body.state.velocity = to_core(velocity);
        body.see_node(character, global, local);
        if is_crouching {
            self.read_crouching(level, id, character, global)?;
        }
        Some(())
    }
}

impl Host for GodotHost<'_> {
    #[inline]
    fn read(
        &mut self,
        level: &mut Level,
        id: ColliderId,
        character: &mut Character,
    ) -> Result<(), Error> {
        self.read_node(level, id, character).ok_or(Error::Unreadable)
    }

    #[inline]
    fn sync(
        &mut self,
        level: &mut Level,
        request: &GatherRequest,
        exceptions: &mut Vec<ColliderId>,
    ) -> Result<(), Error> {
        let synced = self.mirror.sync(self.physics, level, request, Scope::Shapes, exceptions);
        self.mirror.note_memory_near(self.prefetch, level);
        synced.map_err(|_| {
            let node = request.asker.and_then(|id| self.mirror.object_of(id));
            if let Some(body) = node.and_then(|node| self.bodies.get_mut(&node)) {
                let problem = "a pile of shapes or areas hides the level round its move";
                body.refuse::<()>(
                    "shapes",
                    format_args!("{problem} and the limit is {OVERFLOW}"),
                    CLUTTER_FIX,
                );
            }
            Error::Unreadable
        })
    }

    fn is_paused(&self, id: ColliderId) -> bool {
        let body = self.mirror.object_of(id).and_then(|node| self.bodies.get(&node));
        !body.is_some_and(|body| {
            body.node.is_inside_tree() == Some(true)
                && body.node.can_process() == Some(true)
                && self.physics.server.body_get_space(body.rid) == self.mirror.space()
        })
    }

    #[inline]
    fn rounds_platforms(&self) -> bool {
        !self.rounded.0.is_empty()
    }

    fn rounded_off(&self, platform: ColliderId, rider: ColliderId) -> DVec2 {
        let nodes = self.mirror.object_of(platform).zip(self.mirror.object_of(rider));
        nodes.and_then(|(floor, rider)| self.rounded.rounded_off(floor, rider)).unwrap_or_default()
    }

    fn shove_rigid(&mut self, level: &Level, shove: &RigidShove) {
        if let Some(spot) = self.mirror.spot(level, &shove.contact, Stamp::LATEST)
            && let Some(collider) = level.get(ColliderId::from_bits(shove.contact.id))
        {
            self.rigid_shoves.shove(self.physics, spot, collider, shove);
        }
    }

    #[inline]
    fn acted(
        &mut self,
        level: &Level,
        id: ColliderId,
        character: &mut Character,
        action: Action,
        outcome: &Outcome,
    ) {
        let Some(body) = self.mirror.object_of(id).and_then(|node| self.bodies.get_mut(&node))
        else {
            return;
        };
        if let Some(error) = outcome.error {
            return report(body, error);
        }
        self.prefetch.note_node(body.node);
        if let Some(floor) = &outcome.floor
            && let Some(collider) = level.get(ColliderId::from_bits(floor.id))
        {
            collider.shapes().get(floor.shape as usize).inspect(|shape| self.prefetch.note(*shape));
        }
        let state = &character.body.state;
        let spot_of = |contact: &_| self.mirror.spot(level, contact, character.stamp());
        match action {
            Action::Step => body.contacts.keep_step(outcome, spot_of),
            Action::Snap => body.contacts.floor = outcome.floor.as_ref().and_then(spot_of),
            Action::Follow | Action::Drop => {}
        }
        body.contacts.floor.take_if(|_| !state.is_on_floor());
        if let Some(floor) = body.contacts.floor {
            body.last_floor = floor.object;
        }
        let has_moved = self.is_late || body.last_move == self.moment;
        let events =
            Events { carried: outcome.events.carried.filter(|_| has_moved), ..outcome.events };
        if state.velocity != to_core(body.shared.velocity()) {
            body.shared.set_velocity(to_engine(state.velocity));
        }
        let position = character.position_to_write().map(from_glam);
        if std::mem::replace(&mut body.has_write_due, position.is_some()) && position.is_none() {
            // It was pushed away and has come back, so its node must stay where it is.
            let own = self.effects.iter_mut().filter(|effect| effect.node.id() == body.node.id());
            own.for_each(|effect| effect.position = None);
        }
        self.effects.push(Effect {
            node: body.node,
            position,
            is_unparented: body.is_unparented,
            is_whole: character.body.settings.whole_pixels,
            has_changed_platform: body.has_changed_platform(state.is_on_floor())
                && !body.signals_muted,
            signals: if body.signals_muted { None } else { Signals::of(&events, self.mirror) },
        });
    }
}

#[cold]
fn report(body: &mut BodyRuntime, error: Error) {
    match error {
        Error::Unreadable => None::<()>,
        Error::TooManyShapes => {
            let problem = "too many shapes lie in the way of its move";
            body.refuse(
                "shapes",
                format_args!("{problem} and the limit is {}", limits::SHAPES),
                CLUTTER_FIX,
            )
        }
        _ => body.refuse("move", error, "Check its shapes, scale and position."),
    };
}
