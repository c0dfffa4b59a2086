//! What a script can ask of actors, and do to them.

use godot::prelude::*;
use surefoot_core::crowd::{Actor, ActorId};
use surefoot_core::{Aabb, Error};

use super::PlatformerCrowd2D;
use crate::engine::convert::{from_glam, to_core, to_engine, to_glam};

/// What `spawn()` gives when it fails.
const NO_ID: i64 = -1;

#[godot_api(secondary)]
impl PlatformerCrowd2D {
    /// Adds an actor with the middle of its feet at `position`, and returns its id, which is never
    /// given to a later actor. Returns -1 if a value is not finite or the crowd is full.
    #[func]
    fn spawn(
        &mut self,
        position: Vector2,
        #[opt(default = Vector2::ZERO)] velocity: Vector2,
    ) -> i64 {
        let id = self.crowd_mut().spawn(to_core(position), to_glam(velocity));
        self.unless_refused("spawn()", id).map_or(NO_ID, |id| id as i64)
    }

    /// Removes an actor. Returns `false` if it was already gone.
    #[func]
    fn despawn(&mut self, id: i64) -> bool {
        self.crowd_mut().despawn(id as ActorId).is_ok()
    }

    /// Despawns every actor.
    #[func]
    fn clear(&mut self) {
        self.crowd_mut().clear();
    }

    /// How many actors there are.
    #[func]
    fn get_count(&self) -> i64 {
        self.crowd.len() as i64
    }

    /// Whether `id` names an actor that has not been despawned.
    #[func]
    fn has_actor(&self, id: i64) -> bool {
        self.crowd.get(id as ActorId).is_some()
    }

    /// Every actor's id, oldest first. The other lists are in the same order.
    #[func]
    fn get_ids(&self) -> PackedInt64Array {
        self.list(|id, _| id as i64)
    }

    /// The middle of every actor's feet, in global coordinates.
    #[func]
    fn get_positions(&self) -> PackedVector2Array {
        self.list(|_, actor| to_engine(actor.position()))
    }

    /// Every actor's velocity, in pixels a second.
    #[func]
    fn get_velocities(&self) -> PackedVector2Array {
        self.list(|_, actor| from_glam(actor.velocity()))
    }

    /// 1 for each actor that is on a floor, and 0 for each of the others.
    #[func]
    fn get_on_floor(&self) -> PackedByteArray {
        self.list(|_, actor| u8::from(actor.is_on_floor()))
    }

    /// The frame that each actor was given.
    #[func]
    fn get_frames(&self) -> PackedInt32Array {
        self.list(|_, actor| i32::from(actor.frame()))
    }

    /// Sets every actor's velocity, in the order of `get_ids()`. The next step adds gravity to it.
    /// A list of the wrong length, or with a value that is not finite, changes nothing.
    #[func]
    fn set_velocities(&mut self, velocities: PackedVector2Array) {
        let result =
            self.crowd_mut().set_velocities(velocities.as_slice().iter().copied().map(to_glam));
        self.unless_refused("set_velocities()", result);
    }

    /// Sets every actor's frame of the sprite sheet, in the order of `get_ids()`. Frames count along
    /// each row in turn, from 0. A list of the wrong length changes nothing.
    #[func]
    fn set_frames(&mut self, frames: PackedInt32Array) {
        let frames = frames.as_slice();
        let result = (frames.iter().try_for_each(|&frame| to_frame(frame.into()).map(drop)))
            .and_then(|()| self.crowd_mut().set_frames(frames.iter().map(|&frame| frame as u16)));
        self.unless_refused("set_frames()", result);
    }

    /// The middle of one actor's feet, or `Vector2.INF` if it is gone.
    #[func]
    fn get_actor_position(&mut self, id: i64) -> Vector2 {
        self.read("get_actor_position()", id, |actor| to_engine(actor.position()))
    }

    /// One actor's velocity, or `Vector2.INF` if it is gone.
    #[func]
    fn get_actor_velocity(&mut self, id: i64) -> Vector2 {
        self.read("get_actor_velocity()", id, |actor| from_glam(actor.velocity()))
    }

    /// Teleports one actor. It keeps its velocity.
    #[func]
    fn set_actor_position(&mut self, id: i64, position: Vector2) {
        let result = self.crowd_mut().teleport(id as ActorId, to_core(position));
        self.unless_refused_for("set_actor_position()", id, result);
    }

    /// Sets one actor's velocity.
    #[func]
    fn set_actor_velocity(&mut self, id: i64, velocity: Vector2) {
        let result = self.crowd_mut().set_velocity(id as ActorId, to_glam(velocity));
        self.unless_refused_for("set_actor_velocity()", id, result);
    }

    /// Sets one actor's frame of the sprite sheet.
    #[func]
    fn set_actor_frame(&mut self, id: i64, frame: i64) {
        let result =
            to_frame(frame).and_then(|frame| self.crowd_mut().set_frame(id as ActorId, frame));
        self.unless_refused_for("set_actor_frame()", id, result);
    }

    /// Makes those of `ids` that are on a floor jump, rising at `speed` pixels a second. Returns how
    /// many did. Ids of despawned actors are skipped.
    #[func]
    fn jump(&mut self, ids: PackedInt64Array, speed: f64) -> i64 {
        let count = self.crowd.jump(ids.as_slice().iter().map(|&id| id as ActorId), speed);
        self.unless_refused("jump()", count).unwrap_or(0) as i64
    }

    /// The ids of the actors whose boxes overlap `rect`, oldest first. It is in global coordinates,
    /// and a rectangle of no size is a point.
    #[func]
    fn query_rect(&mut self, rect: Rect2) -> PackedInt64Array {
        let (corner, size) = (to_core(rect.position), to_core(rect.size));
        let (min, max) = (corner + size.min(size * 0.0), corner + size.max(size * 0.0));
        let found = self.crowd.query(Aabb { min, max });
        let found = self.unless_refused("query_rect()", found).unwrap_or_default();
        found.into_iter().map(|id| id as i64).collect()
    }
}

impl PlatformerCrowd2D {
    fn list<T: godot::meta::PackedElement>(
        &self,
        value: impl Fn(ActorId, &Actor) -> T,
    ) -> PackedArray<T> {
        let mut list = PackedArray::new();
        list.resize(self.crowd.len());
        for (slot, (id, actor)) in list.as_mut_slice().iter_mut().zip(self.crowd.iter()) {
            *slot = value(id, actor);
        }
        list
    }

    fn read(&mut self, call: &'static str, id: i64, value: impl Fn(&Actor) -> Vector2) -> Vector2 {
        let found = self.crowd.get(id as ActorId).map(value).ok_or(Error::UnknownId);
        self.unless_refused_for(call, id, found).unwrap_or(Vector2::INF)
    }

    fn unless_refused_for<T>(
        &mut self,
        call: &'static str,
        id: i64,
        result: Result<T, Error>,
    ) -> Option<T> {
        if let Err(Error::UnknownId) = result {
            self.error(
                call,
                format_args!(
                    "{call} was given the id {id}, which names no actor. Ask has_actor() first."
                ),
            );
            return None;
        }
        self.unless_refused(call, result)
    }

    fn unless_refused<T>(&mut self, call: &'static str, result: Result<T, Error>) -> Option<T> {
        let error = result.map_err(|error| {
            let (topic, fix) = match error {
                Error::TooManyActors => ("full", " Despawn some, or add another crowd."),
                Error::Length { .. } => ("length", " Pass one for each id in get_ids()."),
                Error::Value { name: FRAME, .. } => (call, " Pass one from 0 to 65535."),
                Error::Value { .. } if call == "jump()" => {
                    (call, " Pass a finite speed of 0 or more.")
                }
                Error::Value { .. } => (call, " Keep it finite."),
                _ => (call, ""),
            };
            self.error(topic, format_args!("{call} was ignored: {error}.{fix}"));
        });
        error.ok()
    }
}

const FRAME: &str = "a frame";

fn to_frame(frame: i64) -> Result<u16, Error> {
    frame.try_into().map_err(|_| Error::Value { name: FRAME, value: frame as f64 })
}
