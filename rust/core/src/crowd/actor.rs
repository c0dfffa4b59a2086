//! A body's state, packed small.

use std::hint::select_unpredictable;
use std::mem::{replace, take};

use glam::{DVec2, Vec2};

use super::rules::within_speed_limit;
use crate::body::{Carried, LastMove, Ride, State};
use crate::level::{ColliderId, Stamp};

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(super) struct Flags: u8 {
        const FACES_LEFT = 1;
        /// Its next step starts a jump, and so adds no gravity.
        const JUMPS = 1 << 1;
        /// It has yet to move, so platforms count as starting where they are.
        const NEW = 1 << 2;
        /// Its last step changed nothing, and nor will the next in the same surroundings.
        const ASLEEP = 1 << 3;
    }
}

/// One member of a crowd.
// What drawing reads comes first, so that it mostly lies in one cache line.
#[derive(Clone, Debug, PartialEq)]
#[repr(C)]
pub struct Actor {
    pub(super) position: DVec2,
    /// Where it was before its last step.
    pub(super) previous: Vec2,
    pub(super) frame: u16,
    pub(super) flags: Flags,
    /// Its index in the roster.
    pub(super) rank: u32,
    /// Zero in the air.
    pub(super) floor_normal: DVec2,
    pub(super) velocity: Vec2,
    pub(super) rare: Option<Box<Rare>>,
    /// The height at which it last stood or rose.
    pub(super) fall_start: f32,
}

/// What an actor has only on a platform, at a wall, or for a moment.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Rare {
    pub riding: Riding,
    ride: Option<Ride>,
    carried: Option<Carried>,
    on_wall: bool,
    beside_wall: bool,
    wall_normal: DVec2,
    /// All the rest of the state, unless that is as a new body has it.
    rest: Option<Box<State>>,
}

/// An actor's ties to platforms, as a world keeps them for a character. They are not in a snapshot.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Riding {
    /// When it took the platforms' motion, if that was after the crowd's last step.
    pub since: Option<Stamp>,
    /// What its last step ended on, if that carries it.
    pub floor: Option<ColliderId>,
    /// The platform that its last step left.
    pub just_left: Option<ColliderId>,
}

impl Actor {
    pub(super) fn new(position: DVec2, velocity: Vec2) -> Self {
        let mut actor = Self {
            position,
            floor_normal: DVec2::ZERO,
            velocity: Vec2::ZERO,
            previous: position.as_vec2(),
            rare: None,
            fall_start: position.y as f32,
            rank: 0,
            frame: 0,
            flags: Flags::NEW,
        };
        actor.set_velocity(velocity);
        actor
    }

    /// The middle of its feet.
    pub fn position(&self) -> DVec2 {
        self.position
    }

    pub fn velocity(&self) -> Vec2 {
        self.velocity
    }

    #[inline]
    pub fn is_on_floor(&self) -> bool {
        self.floor_normal != DVec2::ZERO
    }

    pub fn is_on_wall(&self) -> bool {
        self.rare.as_ref().is_some_and(|rare| rare.on_wall)
    }

    /// Whether it last went left.
    #[inline]
    pub fn faces_left(&self) -> bool {
        self.flags.contains(Flags::FACES_LEFT)
    }

    pub fn frame(&self) -> u16 {
        self.frame
    }

    pub(super) fn is_dropping(&self) -> bool {
        self.rare
            .as_ref()
            .and_then(|rare| rare.rest.as_ref())
            .is_some_and(|rest| rest.is_dropping())
    }

    #[inline]
    pub(super) fn riding(&self) -> Riding {
        self.rare.as_ref().map_or_else(Riding::default, |rare| rare.riding)
    }

    /// Whether a platform moved it in its last step, or just before.
    #[inline]
    pub(super) fn was_carried(&self) -> bool {
        self.rare
            .as_ref()
            .is_some_and(|rare| rare.ride.is_some() || rare.riding.just_left.is_some())
    }

    #[inline]
    pub(super) fn left_platform(&self) -> Option<ColliderId> {
        self.riding().just_left
    }

    /// When it last took the platforms' motion, in a crowd whose last step was at `step`.
    #[inline]
    pub(super) fn stamp(&self, step: Stamp) -> Stamp {
        if self.flags.contains(Flags::NEW) {
            Stamp::LATEST
        } else {
            self.riding().since.map_or(step, |since| since.max(step))
        }
    }

    pub(super) fn set_velocity(&mut self, velocity: Vec2) {
        let velocity = within_speed_limit(velocity.as_dvec2());
        if velocity.y != self.velocity.y {
            self.flags.remove(Flags::JUMPS);
        }
        if velocity != self.velocity {
            self.flags.remove(Flags::ASLEEP);
        }
        self.velocity = velocity;
        self.face_ahead();
    }

    pub(super) fn teleport(&mut self, position: DVec2) {
        let flags = self.flags & Flags::FACES_LEFT | Flags::NEW;
        let Self { rank, frame, velocity, .. } = *self;
        *self = Self { rank, frame, flags, ..Self::new(position, velocity) };
    }

    /// For a step that leaves it where it is. It is no longer drawn, or watched, along the one before.
    pub(super) fn stay_put(&mut self) {
        self.previous = self.position.as_vec2();
    }

    /// Takes what a step from `from` has made of the velocity.
    #[inline]
    pub(super) fn end_step(&mut self, from: DVec2, velocity: Vec2) {
        (self.previous, self.velocity) = (from.as_vec2(), velocity);
        self.flags &= Flags::FACES_LEFT;
        self.face_ahead();
        let is_falling = (velocity.y > 0.0) & !self.is_on_floor();
        self.fall_start = select_unpredictable(is_falling, self.fall_start, self.position.y as f32);
    }

    #[inline]
    fn face_ahead(&mut self) {
        // Half go each way, so a branch here would be guessed wrong half of the time.
        let goes_left = (self.velocity.x < 0.0) | (self.faces_left() & (self.velocity.x == 0.0));
        self.flags = (self.flags - Flags::FACES_LEFT) | Flags::from_bits_retain(goes_left.into());
    }

    /// Fills in a new body's state, which holds only the length of the last step.
    #[inline]
    pub(super) fn unpack(&self, state: &mut State) {
        let delta = if self.flags.contains(Flags::NEW) { 0.0 } else { state.last_move.delta };
        if let Some(rare) = &self.rare {
            if let Some(rest) = &rare.rest {
                *state = **rest;
            }
            (state.ride, state.carried) = (rare.ride, rare.carried);
            (state.on_wall, state.beside_wall) = (rare.on_wall, rare.beside_wall);
            state.wall_normal = rare.wall_normal;
        }
        (state.position, state.velocity) = (self.position, self.velocity.as_dvec2());
        state.last_move.delta = delta;
        state.floor_normal = self.is_on_floor().then_some(self.floor_normal);
    }

    /// Takes in `state`, leaving out the velocity and all that no later move of a box depends on.
    /// Returns whether the actor has changed.
    #[inline]
    pub(super) fn pack(&mut self, state: &mut State, riding: Riding) -> bool {
        let (position, floor_normal) = (take(&mut state.position), take(&mut state.floor_normal));
        let floor_normal = floor_normal.unwrap_or_default() + 0.0;
        let has_moved = (replace(&mut self.position, position) != position)
            | (replace(&mut self.floor_normal, floor_normal) != floor_normal);

        (state.velocity, state.last_move) = (DVec2::ZERO, LastMove::default());
        (state.jump, state.on_one_way, state.on_ceiling) = Default::default();
        let (on_wall, beside_wall) = (take(&mut state.on_wall), take(&mut state.beside_wall));
        let wall_normal = take(&mut state.wall_normal);
        let rare = Rare {
            riding,
            ride: state.ride.take(),
            carried: state.carried.take(),
            on_wall,
            beside_wall,
            wall_normal: if on_wall || beside_wall { wall_normal } else { DVec2::ZERO },
            rest: (*state != State::default()).then(|| Box::new(*state)),
        };
        if rare == Rare::default() {
            return self.rare.take().is_some() | has_moved;
        }
        let own = self.rare.get_or_insert_default();
        let has_changed = **own != rare;
        **own = rare;
        has_moved | has_changed
    }
}
