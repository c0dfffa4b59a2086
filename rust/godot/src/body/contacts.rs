//! What a body last touched, kept for the getters.

use smallvec::SmallVec;
use surefoot_core::Outcome;

use crate::collision::{Spot, Touch};
use crate::level::Level;

#[derive(Default)]
pub struct Contacts {
    /// The last move's wall, ceiling and floor, in the order that scripts list them.
    pub touches: SmallVec<[Touch; 1]>,
    floor: Underfoot,
}

#[derive(Default)]
enum Underfoot {
    /// The body is in the air, or a restored snapshot did not say.
    #[default]
    Unknown,
    LastTouch,
    /// By a snap or a search. That is rare, so it takes no room in every record.
    Found(Box<Spot>),
}

impl Contacts {
    /// Call before the level is gathered again.
    #[inline]
    pub fn keep_step(&mut self, outcome: &Outcome, level: &Level) {
        self.touches.clear();
        for contact in [&outcome.wall, &outcome.ceiling, &outcome.floor].into_iter().flatten() {
            if let Some(spot) = level.spot(contact, level.stamp) {
                self.touches.push(Touch::new(contact, spot));
            }
        }
        if self.touches.spilled() {
            self.touches.shrink_to_fit();
        }
        self.floor =
            if outcome.floor.is_some() { Underfoot::LastTouch } else { Underfoot::Unknown };
    }

    #[inline]
    pub fn floor(&self) -> Option<&Spot> {
        match &self.floor {
            Underfoot::Unknown => None,
            Underfoot::LastTouch => self.touches.last().map(|touch| &touch.spot),
            Underfoot::Found(spot) => Some(spot),
        }
    }

    #[inline]
    pub fn set_floor(&mut self, floor: Option<Spot>) {
        self.floor = floor.map_or(Underfoot::Unknown, |spot| Underfoot::Found(Box::new(spot)));
    }
}
