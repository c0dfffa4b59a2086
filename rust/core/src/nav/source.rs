//! Where a graph reads the level from.

use glam::{DAffine2, DMat2, DVec2};

use crate::error::Error;
use crate::geometry::Aabb;
use crate::level::{Behavior, Collider, ColliderId, Kind, Level, Shape, Zone};
use crate::mover::{Route, Timing};

/// What a part of the level means to a route.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// The body collides with it.
    Obstacle,
    /// A ladder, water or wind.
    Zone(Zone),
    /// Time spent touching it counts [`costly_factor`](super::Walker::costly_factor) times.
    Costly,
    /// No route touches it.
    Forbidden,
}

/// One collider or area.
#[derive(Clone, Copy, Debug)]
pub struct Piece<'a> {
    /// The source's name for it. It only serves to notice a piece that keeps moving.
    pub id: u64,
    pub role: Role,
    pub shapes: &'a [Shape],
    pub pose: DAffine2,
    pub behavior: Behavior,
}

impl<'a> Piece<'a> {
    /// `None` for characters and rigid bodies, which no route counts on.
    pub fn of(id: ColliderId, collider: &'a Collider, role: Role) -> Option<Self> {
        let behavior = *collider.behavior();
        (collider.character.is_none() && behavior.kind == Kind::Level).then(|| Self {
            id: id.to_bits(),
            role: collider.zone().map_or(role, Role::Zone),
            shapes: collider.shapes(),
            pose: *collider.pose(),
            behavior,
        })
    }
}

/// How a platform moves.
#[derive(Clone, Debug, PartialEq)]
pub struct Track {
    pub route: Route,
    pub timing: Timing,
    /// From the route's directions to the world's.
    pub basis: DMat2,
}

impl Track {
    /// How far the platform is at `time` from where it is at time 0.
    pub fn shift_at(&self, time: f64) -> DVec2 {
        let start = self.route.points().first().copied().unwrap_or_default();
        self.basis * (self.route.position_at(&self.timing, time).unwrap_or(start) - start)
    }
}

/// A platform that repeats a trip, with its colliders posed as at time 0.
#[derive(Clone, Debug)]
pub struct Mover {
    pub track: Track,
    pub colliders: Vec<(Vec<Shape>, DAffine2, Behavior)>,
}

/// A level that can be read a region at a time. A [`Level`] is one, with nothing that moves.
#[allow(unused_variables)]
pub trait Source {
    /// Visits all that may overlap `region`, but for the colliders of movers.
    fn read(&mut self, region: Aabb, visit: &mut dyn FnMut(Piece)) -> Result<(), Error>;

    /// The source's names for its movers, which decide nothing.
    fn movers(&mut self) -> Vec<u64> {
        Vec::new()
    }

    fn read_mover(&mut self, id: u64) -> Option<Mover> {
        None
    }

    /// The time on a mover's track at which characters last took its motion.
    fn time_of(&mut self, id: u64) -> f64 {
        0.0
    }
}

impl Source for &Level {
    fn read(&mut self, region: Aabb, visit: &mut dyn FnMut(Piece)) -> Result<(), Error> {
        let mut visit = |id| {
            self.get(id).and_then(|it| Piece::of(id, it, Role::Obstacle)).map(&mut *visit);
        };
        self.for_each_zone_in(region, u32::MAX, &mut visit);
        self.for_each_in(region, u32::MAX, visit)
    }
}
