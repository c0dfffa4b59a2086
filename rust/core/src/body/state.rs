//! All that a body remembers from one step to the next.
//!
//! Snapshots hold the types that `State` is made of, so add state to `State` itself, not to those.

use glam::DVec2;
use serde::{Deserialize, Serialize};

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
    /// The way that the body would go if it could.
    pub(crate) crushed: Option<Direction>,
    pub(crate) ride: Option<Ride>,
    pub(crate) carried: Option<Carried>,
    pub(crate) last_move: LastMove,
    /// From the position to the feet, so that they stay planted when the hull changes.
    pub(crate) feet: f64,
    /// Where a script has put the body since its last step.
    pub(crate) placed: Option<DVec2>,
    /// Up as it last was, unless it lay along an axis and the body was an upright hull.
    pub(crate) turned_up: Option<DVec2>,
}

/// A drop names its surface by a point on it, which needs no identity and survives a rebuild.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct DropThrough {
    pub age: f64,
    pub anchor: DVec2,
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
    }

    /// The position, or the one given to [`place`](Self::place) since the last step.
    pub fn placed_position(&self) -> DVec2 {
        self.placed.unwrap_or(self.position)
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
    }

    pub fn drop_time_left(&self, assists: &Assists) -> f64 {
        self.drop.map_or(0.0, |drop| (assists.drop_through_time - drop.age).max(0.0))
    }
}
