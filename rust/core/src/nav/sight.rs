//! A character's state along its own axes, from which controls are chosen, and the steering that
//! stops at a given place.

use glam::DVec2;

use super::graph::Graph;
use super::terrain::{MOVING, STILL};
use super::walker::Walker;
use crate::geometry::Aabb;
use crate::motor::{Activity, Input, Player};

/// A body that is slower than this, in pixels a second, is at rest.
pub(super) const REST: f64 = 0.05;

/// A swimmer's speed for each pixel to go, which lets the water stop it with little overshoot.
const SWIM_GAIN: f64 = 4.0;

/// The least friction that is reckoned with.
const SLIPPERIEST: f64 = 0.02;

#[derive(Clone, Copy)]
pub(super) struct Sight<'a> {
    pub walker: &'a Walker,
    pub player: &'a Player,
    pub delta: f64,
    pub feet: DVec2,
    pub velocity: DVec2,
    /// How fast a belt or a platform moves the body along x.
    pub carry: f64,
    /// The same for wind and currents.
    pub flow: f64,
    /// The way along x that leads off the last wall.
    pub off_wall: f64,
    /// Steering right runs this way along x.
    handedness: f64,
    friction: f64,
}

impl Graph {
    #[inline]
    pub(super) fn sight<'a>(&'a self, player: &'a Player, delta: f64) -> Sight<'a> {
        self.sight_as(&self.walker, player, delta)
    }

    #[inline]
    pub(super) fn sight_as<'a>(
        &self,
        walker: &'a Walker,
        player: &'a Player,
        delta: f64,
    ) -> Sight<'a> {
        let (state, right) = (&player.body.state, self.axes.right);
        let feet = self.axes.feet_of(state);
        let slips = walker.profile.use_floor_friction && state.is_on_floor();
        Sight {
            walker,
            player,
            delta,
            feet,
            velocity: self.axes.local(state.velocity),
            carry: state.platform_velocity().dot(right),
            flow: if self.terrain.level.may_have_zones() { self.flow_at(feet) } else { 0.0 },
            off_wall: state.wall_normal().dot(right).signum(),
            handedness: player.motor.rightward(&player.body.settings).dot(right).signum(),
            friction: if slips { self.friction_near(feet) } else { 1.0 },
        }
    }

    fn flow_at(&self, feet: DVec2) -> f64 {
        let middle = Aabb::around(self.axes.body_at(feet).center(), DVec2::ZERO);
        let zones = self.zones_in(middle);
        let mut flows: Vec<_> =
            zones.iter().map(|(zone, _)| zone.flow.dot(self.axes.right)).collect();
        flows.sort_by(f64::total_cmp);
        flows.dedup();
        flows.iter().sum()
    }

    /// The least friction within a body's height of the feet, so that it brakes in time.
    pub(super) fn friction_near(&self, feet: DVec2) -> f64 {
        let (level, mut least) = (&self.terrain.level, 1.0f64);
        let near = self.axes.world_bounds(Aabb::around(feet, DVec2::splat(self.axes.height)));
        _ = level.for_each_in(near, STILL | MOVING, |id| {
            if let Some(collider) = level.get(id).filter(|it| it.bounds().overlaps(&near)) {
                least = least.min(collider.behavior().friction.into());
            }
        });
        least.max(SLIPPERIEST)
    }
}

impl Sight<'_> {
    pub fn is_on_floor(&self) -> bool {
        self.player.body.state.is_on_floor()
    }

    pub fn is(&self, activity: Activity) -> bool {
        self.player.motor.activity() == activity
    }

    /// How fast the body drifts along a floor, which is or is not a platform's.
    pub fn drift(&self, is_riding: bool) -> f64 {
        self.flow + if is_riding { 0.0 } else { self.carry }
    }

    pub fn run(&self, steering: f64) -> Input {
        let speed_scale = self.walker.speed_scale;
        Input { run: steering.clamp(-1.0, 1.0) * self.handedness + 0.0, speed_scale, ..Input::IDLE }
    }

    /// [`Sight::run`] that keeps to the bottom under water.
    pub fn walk(&self, steering: f64) -> Input {
        Input { down_held: self.is(Activity::Swim) && self.is_on_floor(), ..self.run(steering) }
    }

    /// The most that letting go, and steering against the motion, change the speed in a tick.
    fn braking(&self) -> (f64, f64) {
        let profile = &self.walker.profile;
        let (speed_up, stop) = if self.is_on_floor() {
            (profile.ground_speed_up_time, profile.ground_stop_time)
        } else {
            (profile.air_speed_up_time, profile.air_stop_time)
        };
        let pace = profile.run_speed.max(self.walker.pace()) * self.friction;
        let shortest = if self.friction < 1.0 { 0.05 } else { self.delta / 1e3 };
        let change = |time: f64| pace * self.delta / time.max(shortest);
        (change(stop), change(stop.min(speed_up)))
    }

    /// The steering that comes to rest exactly `distance` away, as soon as can be, while something
    /// else moves the body at `drift`.
    pub fn steer_by(&self, distance: f64, drift: f64) -> f64 {
        if self.is(Activity::Swim) {
            let speed = (self.walker.profile.swim.speed * self.walker.speed_scale).max(1.0);
            return ((SWIM_GAIN * distance - drift) / speed).clamp(-1.0, 1.0);
        }
        let (gentle, hard) = self.braking();
        // Slowing by `gentle` in each tick, it stops in `ticks` more after this one.
        let steps = distance.abs() / (gentle * self.delta);
        let ticks = (((1.0 + 8.0 * steps).sqrt() - 1.0) / 2.0).floor();
        let speed = gentle * (steps / (ticks + 1.0) + ticks / 2.0);
        let (wanted, now) = (speed.copysign(distance) - drift, self.velocity.x);
        if (now - wanted) * now.signum() >= hard && now.abs() > hard && hard > gentle {
            return -now.signum();
        }
        (wanted / self.walker.pace()).clamp(-1.0, 1.0)
    }
}
