//! What a crowd's actors share, and what they do where a body would have a script.

use glam::{DVec2, Vec2};

use super::actor::{Actor, Flags};
use crate::body::{Body, FloorAngle, Outcome, State};
use crate::error::{Error, require_amount, require_length};
use crate::geometry::Hull;
use crate::limits;

/// A rebound that gravity would end within this many steps is not made, so that bouncing stops.
const LEAST_BOUNCE_STEPS: f64 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rules {
    /// An actor is an upright box, of 1 to [`limits::ACTOR_SIZE`] pixels each way.
    pub size: DVec2,
    /// The layers that actors collide with.
    pub mask: u32,
    pub fall_acceleration: f64,
    /// 0 turns it off.
    pub max_fall_speed: f64,
    /// An actor that has fallen this far with no floor is despawned. 0 turns it off.
    pub max_fall_distance: f64,
    /// The steepest slope that is floor, in radians.
    pub floor_max_angle: f64,
    /// See [`Settings::snap_length`](crate::Settings::snap_length).
    pub snap_length: f64,
    pub turn_at_walls: bool,
    /// Turns an actor before its middle is over a drop.
    pub turn_at_edges: bool,
    /// The share of its speed into a surface with which an actor comes back, from 0 to 1.
    pub bounce: f64,
    /// On a floor, an actor slows down by this many times `fall_acceleration`.
    pub floor_friction: f64,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            size: DVec2::splat(16.0),
            mask: 1,
            fall_acceleration: 980.0,
            max_fall_speed: 0.0,
            max_fall_distance: 20_000.0,
            floor_max_angle: std::f64::consts::FRAC_PI_4,
            snap_length: 1.0,
            turn_at_walls: false,
            turn_at_edges: false,
            bounce: 0.0,
            floor_friction: 0.0,
        }
    }
}

impl Rules {
    pub fn check(&self) -> Result<(), Error> {
        let within = |name, value, range: std::ops::RangeInclusive<f64>| {
            if range.contains(&value) { Ok(()) } else { Err(Error::Value { name, value }) }
        };
        within("an actor's width", self.size.x, 1.0..=limits::ACTOR_SIZE)?;
        within("an actor's height", self.size.y, 1.0..=limits::ACTOR_SIZE)?;
        within("bounce", self.bounce, 0.0..=1.0)?;
        within("fall_acceleration", self.fall_acceleration, 0.0..=limits::MAGNITUDE)?;
        within("floor_friction", self.floor_friction, 0.0..=limits::MAGNITUDE)?;
        require_amount("max_fall_speed", self.max_fall_speed)?;
        require_amount("max_fall_distance", self.max_fall_distance)?;
        require_amount("floor_max_angle", self.floor_max_angle)?;
        require_length("snap_length", self.snap_length)
    }

    /// The body that every actor moves as.
    pub fn body(&self) -> Body {
        let mut body = Body::new(self.hull(), DVec2::ZERO);
        body.settings.floor_angle = FloorAngle::new(self.floor_max_angle).unwrap_or_default();
        body.settings.snap_length = self.snap_length;
        body
    }

    pub(super) fn hull(&self) -> Hull {
        Hull::standing(self.size, 0.0)
    }

    /// The velocity to move with. It is rounded to f32 wherever a body's script would round it.
    #[inline]
    pub(super) fn steer(&self, actor: &Actor, delta: f64) -> DVec2 {
        let mut velocity = actor.velocity.as_dvec2();
        if self.floor_friction > 0.0 && actor.is_on_floor() {
            let slower = velocity.x.abs() - self.floor_friction * self.fall_acceleration * delta;
            velocity.x = if slower > 0.0 { slower.copysign(velocity.x) } else { 0.0 };
        }
        if !actor.flags.contains(Flags::JUMPS) {
            let fastest = if self.max_fall_speed > 0.0 { self.max_fall_speed } else { f64::MAX };
            let faster = velocity.y + self.fall_acceleration * delta;
            velocity.y = if faster < fastest { faster } else { fastest };
        }
        within_speed_limit(velocity).as_dvec2()
    }

    /// The velocity after a step that began with `before`.
    pub(super) fn react(&self, before: DVec2, state: &State, outcome: &Outcome) -> Vec2 {
        let wall = state.is_on_wall().then(|| state.wall_normal());
        let mut velocity = state.velocity;
        if self.bounce > 0.0 {
            let floor = outcome.events.floor_entered.map(|_| state.floor_normal());
            let ceiling = outcome.ceiling.as_ref().map(|ceiling| ceiling.normal);
            let normals = [floor, wall, ceiling].into_iter().flatten();
            velocity = self.rebound(before, normals, state.last_delta()).unwrap_or(velocity);
        }
        if wall.is_some_and(|normal| normal.x * before.x < 0.0) {
            velocity.x = if self.turn_at_walls { -before.x } else { velocity.x };
        } else if self.turn_at_walls || self.turn_at_edges {
            // A walker keeps its own speed, or it would be faster after every lift.
            velocity.x = before.x;
        }
        within_speed_limit(velocity)
    }

    /// `None` if the actor comes back from none of the surfaces.
    fn rebound(
        &self,
        mut velocity: DVec2,
        normals: impl Iterator<Item = DVec2>,
        delta: f64,
    ) -> Option<DVec2> {
        let mut has_bounced = false;
        for normal in normals {
            let speed = (-velocity.dot(normal)).max(0.0);
            let pull = (-normal.y).max(0.0) * self.fall_acceleration * delta;
            let bounces = speed * self.bounce > LEAST_BOUNCE_STEPS * pull;
            velocity += normal * speed * if bounces { 1.0 + self.bounce } else { 1.0 };
            has_bounced |= bounces;
        }
        has_bounced.then_some(velocity)
    }

    #[inline]
    pub(super) fn has_lost(&self, actor: &Actor) -> bool {
        let fallen = actor.position.y - f64::from(actor.fall_start);
        (fallen > self.max_fall_distance && self.max_fall_distance > 0.0 && !actor.is_on_floor())
            || actor.position.x.abs() >= limits::COORDINATE
            || actor.position.y.abs() >= limits::COORDINATE
    }
}

/// A number too large for an f32 becomes infinite first, and is then held to the limit too.
/// Adding zero turns -0 into 0.
#[inline]
pub(super) fn within_speed_limit(velocity: DVec2) -> Vec2 {
    let limit = Vec2::splat(limits::SPEED as f32);
    velocity.as_vec2().max(-limit).min(limit) + 0.0
}
