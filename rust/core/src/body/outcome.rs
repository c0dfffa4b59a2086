//! What a step reports.

use glam::DVec2;

use crate::error::Error;
use crate::geometry::Aabb;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contact {
    /// The [`Surface::id`](crate::Surface::id) of what was touched.
    pub id: u64,
    /// Its [`Surface::shape`](crate::Surface::shape).
    pub shape: u32,
    /// Which of the body's own shapes touched it. `None` for a body that is just a hull.
    pub own_shape: Option<u32>,
    pub normal: DVec2,
    pub point: DVec2,
    /// A point just inside the shape, for finding the tile that was touched.
    pub inside: DVec2,
    /// How far the body's own move had come.
    pub travel: DVec2,
    /// The part of the move that was still to go.
    pub remainder: DVec2,
    /// The surface's velocity at the point.
    pub velocity: DVec2,
}

/// Changes, each reported once.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Events {
    /// With the downward speed at touchdown.
    pub floor_entered: Option<f64>,
    pub floor_exited: bool,
    /// With the wall's normal.
    pub wall_entered: Option<DVec2>,
    pub ceiling_entered: bool,
    /// With the surface's id.
    pub dropped_through: Option<u64>,
    /// With the crusher's id.
    pub crushed: Option<u64>,
    /// How far platforms moved a body that made no move of its own.
    pub carried: Option<DVec2>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outcome {
    /// Why the body was left as it was.
    pub error: Option<Error>,
    pub wall: Option<Contact>,
    pub ceiling: Option<Contact>,
    /// The last floor touched, even if the body left it again in the same step.
    pub floor: Option<Contact>,
    /// What pushed the body, if that is none of the above.
    pub pusher: Option<Contact>,
    pub events: Events,
    /// The body left a moving platform. See [`Surface::just_left`](crate::Surface::just_left).
    pub left_platform: bool,
    /// How far its platform meant to carry the body.
    pub carry: DVec2,
    /// Every place that was looked at. The outcome stands only if the scene held all that is in
    /// here. If it did not, fill a larger region and repeat the call on the state from before.
    pub explored: Aabb,
}

impl Outcome {
    /// What the body has just run into, rather than what it stood on or slid along.
    pub fn last_contact(&self) -> Option<&Contact> {
        let events = &self.events;
        let contacts = [
            (&self.ceiling, events.ceiling_entered),
            (&self.wall, events.wall_entered.is_some()),
            (&self.floor, events.floor_entered.is_some()),
        ];
        let touched =
            contacts.into_iter().filter_map(|(contact, new)| Some((contact.as_ref()?, new)));
        touched.min_by_key(|&(_, new)| !new).map(|(contact, _)| contact).or(self.pusher.as_ref())
    }

    /// Whether a scene that held all of `region` was enough.
    #[inline]
    pub fn is_complete_in(&self, region: Aabb) -> bool {
        region.contains(&self.explored)
    }

    /// The region to try after `region` was too small. It grows fast, so that few tries are needed.
    pub fn wider_than(&self, region: Aabb) -> Aabb {
        region.union(self.explored).grown(region.size().min_element() / 2.0)
    }
}

impl From<Error> for Outcome {
    #[cold]
    fn from(error: Error) -> Self {
        Self { error: Some(error), ..Self::default() }
    }
}

impl Default for Outcome {
    fn default() -> Self {
        let events = Events::default();
        Self {
            error: None,
            wall: None,
            ceiling: None,
            floor: None,
            pusher: None,
            events,
            left_platform: false,
            carry: DVec2::ZERO,
            explored: Aabb::EMPTY,
        }
    }
}
