//! What a body last touched, kept for the getters.

use godot::prelude::*;
use smallvec::SmallVec;
use surefoot_core::{Contact, Outcome};

use crate::engine::convert::to_engine;
use crate::mirror::Spot;

/// A contact as it is kept between moves, when the level may have changed.
#[derive(Clone, Copy)]
pub struct SlideCollision {
    pub spot: Spot,
    /// The index of the body's own shape that touched, where it has more than a box or capsule.
    pub own_shape: Option<u32>,
    pub normal: Vector2,
    pub point: Vector2,
    pub travel: Vector2,
    pub remainder: Vector2,
    pub velocity: Vector2,
}

impl SlideCollision {
    #[inline]
    pub(super) fn new(contact: &Contact, spot: Spot) -> Self {
        Self {
            spot,
            own_shape: contact.own_shape,
            normal: to_engine(contact.normal),
            point: to_engine(contact.point),
            travel: to_engine(contact.travel),
            remainder: to_engine(contact.remainder),
            velocity: to_engine(contact.velocity),
        }
    }
}

#[derive(Default)]
pub(super) struct Contacts {
    /// The last move's pusher, wall, ceiling and floor, in the order that scripts list them.
    pub collisions: SmallVec<[SlideCollision; 1]>,
    /// Which of them was just run into.
    pub last: usize,
    /// `None` in the air, and after a restore until it is asked for.
    pub floor: Option<Spot>,
}

impl Contacts {
    #[inline]
    pub fn keep_step(&mut self, outcome: &Outcome, spot_of: impl Fn(&Contact) -> Option<Spot>) {
        self.collisions.clear();
        for contact in
            [&outcome.pusher, &outcome.wall, &outcome.ceiling, &outcome.floor].into_iter().flatten()
        {
            if outcome.last_contact().is_some_and(|last| std::ptr::eq(last, contact)) {
                self.last = self.collisions.len();
            }
            self.collisions.extend(spot_of(contact).map(|spot| SlideCollision::new(contact, spot)));
        }
        self.floor = outcome.floor.as_ref().and(self.collisions.last()).map(|floor| floor.spot);
    }
}
