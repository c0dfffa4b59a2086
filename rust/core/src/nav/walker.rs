//! The character that a graph is made for, and its own directions.

use glam::{DAffine2, DMat2, DVec2};

use crate::body::{Body, Settings, State, Tick};
use crate::error::Error;
use crate::geometry::{Aabb, Outline};
use crate::limits;
use crate::motor::{Motor, Profile};

/// All that decides where a character can go. Characters with equal walkers can share a graph.
#[derive(Clone, Debug, PartialEq)]
pub struct Walker {
    pub outline: Outline,
    pub settings: Settings,
    pub profile: Profile,
    /// See [`Input::speed_scale`](crate::motor::Input::speed_scale).
    pub speed_scale: f64,
    /// The length of a tick, in seconds.
    pub delta: f64,
    /// How many seconds elsewhere one second in a costly area counts for.
    pub costly_factor: f64,
}

impl Walker {
    /// For a body whose hull is its whole shape.
    pub fn new(body: &Body, profile: Profile, delta: f64) -> Self {
        let (outline, settings) = (body.hull.into(), body.settings);
        Self { outline, settings, profile, delta, speed_scale: 1.0, costly_factor: 5.0 }
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        self.body_at(DVec2::ZERO).check(Tick::new(self.delta))?;
        self.profile.check()?;
        let size = 2.0 * self.outline.half.max_element();
        let ranges = [
            ("a route's time step", self.delta, limits::NAV_DELTA),
            ("speed_scale", self.speed_scale, 0.0..=Profile::LARGEST),
            ("costly_factor", self.costly_factor, 1.0..=Profile::LARGEST),
            ("the body's size", size, 0.0..=limits::NAV_BODY),
        ];
        match ranges.into_iter().find(|(_, value, range)| !range.contains(value)) {
            Some((name, value, _)) => Err(Error::Value { name, value }),
            None => Ok(()),
        }
    }

    pub(super) fn body_at(&self, position: DVec2) -> Body {
        Body { settings: self.settings, ..Body::new(*self.outline, position) }
    }

    /// With a share of its speed and its heights, and no coyote time.
    pub(super) fn weakened(&self, share: f64) -> Self {
        let mut weaker = self.clone();
        let profile = &mut weaker.profile;
        profile.time_to_apex *= share.sqrt();
        profile.run_speed *= share;
        profile.jump_height *= share;
        profile.air_jump_height *= share;
        profile.wall.jump_height *= share;
        profile.dash.distance *= share;
        weaker.settings.assists.coyote_window = 0.0;
        weaker
    }

    /// The speed that distances are divided by. One that cannot run still has finite costs.
    pub(super) fn pace(&self) -> f64 {
        (self.profile.run_speed * self.speed_scale).max(1.0)
    }

    /// How far beyond its shape a step may feel for floors, ledges and corners.
    pub(super) fn feelers(&self) -> f64 {
        let Settings { step_height, snap_length, ledge_tolerance, corner_correction, .. } =
            self.settings;
        let longest = step_height.max(snap_length).max(ledge_tolerance).max(corner_correction);
        longest.min(limits::NAV_BODY) + 4.0
    }
}

/// The walker's own right and down, and the size of its shape along them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Axes {
    pub right: DVec2,
    pub down: DVec2,
    /// From the body's position to the middle of its feet.
    feet: DVec2,
    pub half_width: f64,
    pub height: f64,
}

impl Axes {
    pub fn of(walker: &Walker) -> Self {
        let right = Motor::default().rightward(&walker.settings);
        let down = -walker.settings.up_vector() + 0.0;
        let [to_right, to_left, to_feet, to_head] =
            [right, -right, down, -down].map(|way| walker.outline.reach(way));
        Self {
            right,
            down,
            feet: DVec2::new((to_right - to_left) / 2.0, to_feet),
            half_width: (to_right + to_left) / 2.0,
            height: to_feet + to_head,
        }
    }

    #[inline]
    pub fn local(&self, world: DVec2) -> DVec2 {
        DVec2::new(world.dot(self.right), world.dot(self.down))
    }

    #[inline]
    pub fn world(&self, local: DVec2) -> DVec2 {
        self.right * local.x + self.down * local.y
    }

    #[inline]
    pub fn feet_of(&self, state: &State) -> DVec2 {
        self.local(state.placed_position()) + self.feet
    }

    pub fn position_for(&self, feet: DVec2) -> DVec2 {
        self.world(feet - self.feet)
    }

    /// The box round a body that stands at `feet`.
    pub fn body_at(&self, feet: DVec2) -> Aabb {
        let half = DVec2::new(self.half_width, self.height / 2.0);
        Aabb::around(feet - DVec2::Y * half.y, half)
    }

    /// The box round all bodies whose feet are in `feet`.
    pub fn bodies_in(&self, feet: Aabb) -> Aabb {
        self.body_at(feet.min).union(self.body_at(feet.max))
    }

    /// Where the feet are while the body's box touches `region`.
    pub fn feet_touching(&self, region: Aabb) -> Aabb {
        Aabb {
            min: region.min - DVec2::X * self.half_width,
            max: region.max + DVec2::new(self.half_width, self.height),
        }
    }

    pub fn local_bounds(&self, world: Aabb) -> Aabb {
        world.transformed(&DAffine2::from_mat2(DMat2::from_cols(self.right, self.down).transpose()))
    }

    pub fn world_bounds(&self, local: Aabb) -> Aabb {
        local.transformed(&DAffine2::from_mat2(DMat2::from_cols(self.right, self.down)))
    }
}
