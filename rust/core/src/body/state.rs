//! All that a body remembers from one step to the next.
//!
//! Snapshots hold the types that `State` is made of, so add state to `State` itself, not to those.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::hold::{Grip, Hold};
use super::jump::JumpWindows;
use super::settings::Assists;
use crate::geometry::Direction;
use crate::limits;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct State {
    pub position: DVec2,
    pub velocity: DVec2,
    pub(crate) floor_normal: Option<DVec2>,
    pub(crate) on_one_way: bool,
    pub(crate) on_wall: bool,
    pub(crate) wall_normal: DVec2,
    pub(crate) on_ceiling: bool,
    pub jump: JumpWindows,
    pub(crate) drop: Option<DropThrough>,
    /// While it is crushed: the way that it would go if there were room.
    pub(crate) crushed: Option<Direction>,
    /// Solids have come into the crushed body from the opposite side too.
    pub(crate) crushed_both_ways: bool,
    pub(crate) pushed: Pushed,
    pub(crate) ride: Option<Ride>,
    pub(crate) carried: Option<Carried>,
    pub(crate) last_move: LastMove,
    /// The distance from the position to the feet, so that they stay planted when the hull changes.
    pub(crate) feet: f64,
    /// Where a script has put the body since its last step.
    pub(crate) placed: Option<DVec2>,
    /// The last step's up. `None` for an upright hull whose up lay along an axis.
    pub(crate) turned_up: Option<DVec2>,
    /// The script only rounded the position.
    pub(crate) placed_by_rounding: bool,
    pub(crate) last_rounding: Option<Rounding>,
    /// The last step stopped a fall and went on past the edge. This leads back to where it stood.
    pub(crate) past_edge: Option<DVec2>,
    /// The body stands beside a wall that it ran into, which counts again once it is in the air.
    pub(crate) beside_wall: bool,
    /// The velocity with which the last step landed on a slope.
    pub(crate) impact: Option<DVec2>,
    /// The way clear of all that the body touches, unless the floor's normal says it. No move
    /// depends on this or on `stack_level`, but a restored node must be put where it was.
    pub(crate) clearance: Option<DVec2>,
    /// How many characters are stacked under the body.
    pub(crate) stack_level: u8,
    pub(crate) hold: Option<Hold>,
    /// The height above the feet at which the body's shape is cut off.
    pub(crate) crouch: Option<f64>,
    /// The last step pressed on something that the body can shove.
    pub(crate) shoving: bool,
    /// How far rounding moved the last floor, for a body on whole pixels. No move depends on it.
    pub(crate) pixel_shift: DVec2,
}

/// A drop names its surface by a point on it, which needs no identity and survives a rebuild.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct DropThrough {
    pub age: f64,
    pub anchor: DVec2,
}

/// What a script's rounding has lately made of the body's height.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Rounding {
    pub height: f64,
    pub lowered: f64,
    /// The body has made no move of its own since.
    pub is_new: bool,
}

/// The normals of what has pushed the body since its last step, which the next step reports.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Pushed {
    /// If no wall has pushed, this may be a floor that came up under a body in the air.
    pub wall: Option<DVec2>,
    pub ceiling: Option<DVec2>,
}

/// The velocity of what carries the body.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Ride {
    pub velocity: DVec2,
    /// A platform that moves less often than the body keeps its velocity for this long.
    pub good_for: f64,
}

/// Platform motion taken since the last step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Carried {
    pub by: DVec2,
    /// The time that this covers, if the platform runs on another clock than the body.
    pub seconds: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct LastMove {
    pub total: DVec2,
    pub own: DVec2,
    pub delta: f64,
}

impl State {
    pub fn at(position: DVec2) -> Self {
        Self { position, ..Self::default() }
    }

    /// Moves the body as a script would. The next step decides what that meant: a teleport, a
    /// nudge, or a drop through the surface underfoot.
    pub fn place(&mut self, position: DVec2) {
        self.placed = (position != self.position).then_some(position);
        self.placed_by_rounding = false;
    }

    /// [`place`](Self::place) for a script that rounds the position to whole pixels. That never
    /// takes the body through a surface, or off the floor.
    pub fn round_to(&mut self, position: DVec2) {
        self.place(position);
        if self.placed.is_some() || self.last_rounding.is_some() {
            (self.placed, self.placed_by_rounding) = (Some(position), true);
        }
    }

    /// Forgets all that the body touched and rode, as one that has been away from the level must.
    pub fn lose_contacts(&mut self) {
        *self = Self { velocity: self.velocity, ..Self::at(self.placed_position()) };
    }

    /// The position, or the one given to [`place`](Self::place) since the last step.
    pub fn placed_position(&self) -> DVec2 {
        self.placed.unwrap_or(self.position)
    }

    /// Where the body touches its floor, if it is on one.
    pub(crate) fn standing_position(&self) -> DVec2 {
        self.past_edge.map_or(self.position, |back| self.position + back)
    }

    pub fn is_on_floor(&self) -> bool {
        self.floor_normal.is_some()
    }

    /// Whether nothing but one-way surfaces hold the body.
    pub fn is_on_one_way(&self) -> bool {
        self.on_one_way
    }

    pub fn is_on_wall(&self) -> bool {
        self.on_wall
    }

    pub fn is_on_ceiling(&self) -> bool {
        self.on_ceiling
    }

    pub fn is_dropping(&self) -> bool {
        self.drop.is_some()
    }

    pub fn is_crushed(&self) -> bool {
        self.crushed.is_some()
    }

    /// The height to which a motor has lowered the body.
    pub fn crouch(&self) -> Option<f64> {
        self.crouch
    }

    /// Takes from `steered` all that a motor changes but the velocity.
    #[inline]
    pub fn take_requests(&mut self, steered: &Self) {
        (self.jump, self.hold, self.crouch) = (steered.jump, steered.hold, steered.crouch);
    }

    /// Ends a crouch and a hold, for a body that loses its motor.
    pub fn drop_requests(&mut self) {
        (self.hold, self.crouch) = (None, None);
    }

    /// Whether the last step pressed on something that the body can shove, even if that was stuck.
    pub fn is_shoving(&self) -> bool {
        self.shoving
    }

    /// Zero in the air.
    pub fn floor_normal(&self) -> DVec2 {
        self.floor_normal.unwrap_or_default()
    }

    /// The last wall's, even after leaving it.
    pub fn wall_normal(&self) -> DVec2 {
        self.wall_normal
    }

    pub fn platform_velocity(&self) -> DVec2 {
        self.ride.map_or(DVec2::ZERO, |ride| ride.velocity)
    }

    /// How far the last step went, with what platforms added.
    pub fn position_delta(&self) -> DVec2 {
        self.last_move.total
    }

    /// How far the last step went by the body's own move.
    pub fn last_motion(&self) -> DVec2 {
        self.last_move.own
    }

    /// The last step's length in seconds, or 0 before the first.
    pub fn last_delta(&self) -> f64 {
        self.last_move.delta
    }

    pub fn real_velocity(&self) -> DVec2 {
        let LastMove { total, delta, .. } = self.last_move;
        if delta > 0.0 { limits::clamp_speed(total / delta) } else { DVec2::ZERO }
    }

    /// A vast shape can push a body, or be touched, far beyond what a snapshot may hold.
    #[inline]
    pub(crate) fn keep_in_range(&mut self) {
        let clamp = |vector: &mut DVec2, limit: f64| {
            *vector = vector.clamp(DVec2::splat(-limit), DVec2::splat(limit));
        };
        clamp(&mut self.last_move.total, f32::MAX.into());
        clamp(&mut self.last_move.own, f32::MAX.into());
        if let Some(drop) = &mut self.drop {
            clamp(&mut drop.anchor, 2.0 * limits::COORDINATE);
        }
        if let Some(Hold { grip: Grip::Ledge { corner }, .. }) = &mut self.hold {
            clamp(corner, 2.0 * limits::COORDINATE);
        }
    }

    pub fn drop_time_left(&self, assists: &Assists) -> f64 {
        self.drop.map_or(0.0, |drop| (assists.drop_through_time - drop.age).max(0.0))
    }
}
