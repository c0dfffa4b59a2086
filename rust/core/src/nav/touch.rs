//! Whether a body can touch a thing, such as a coin, from the floors that it can reach.

use glam::DVec2;
use rustc_hash::FxHashSet;

use super::floor::{Floor, Place};
use super::graph::{Halt, Nav};
use super::links::gap_between;
use super::reach::{Reach, START_AIMS};
use super::search::Stop;
use super::trial::Trial;
use crate::error::{Error, require_position};
use crate::geometry::Aabb;

/// A thing this near to the body, in pixels, is touched. A marker on the floor is often a little in it.
const NEAR: f64 = 1.0;

impl Reach {
    /// Whether the body's box can touch `bounds` while it stands, rides, jumps or falls. It is false
    /// until the search is done.
    pub fn touches(&self, nav: &mut Nav, bounds: Aabb) -> Result<bool, Error> {
        [bounds.min, bounds.max].into_iter().try_for_each(require_position)?;
        let Some(found) = self.result(nav) else { return Ok(false) };
        let zone = nav.graph.axes.feet_touching(nav.graph.axes.local_bounds(bounds).grown(NEAR));
        if found.stops.iter().any(|&stop| nav.stands_in(stop, zone)) {
            return Ok(true);
        }
        nav.finish(|nav| {
            let mut tried = FxHashSet::default();
            let mut stops = found.stops.clone();
            stops.retain(|&stop| nav.might_touch(stop, zone));
            stops
                .sort_by_cached_key(|&stop| gap_between(nav.bounds_at(stop), zone).length() as u64);
            for stop in stops.into_iter().filter(|stop| tried.insert(stop.floor)) {
                if nav.jumps_through(stop, zone)? {
                    return Ok(true);
                }
            }
            self.falls_through(nav, zone)
        })
    }

    fn falls_through(&self, nav: &mut Nav, zone: Aabb) -> Result<bool, Halt> {
        let mut sensor = Sensor::new(zone);
        for player in self.others(nav).into_iter().chain([self.player]) {
            let mut plans = nav.ways_to(&player, Place { platform: None, at: zone.center() });
            plans.extend(nav.refuges(&player, START_AIMS)?);
            for plan in plans {
                sensor.last = None;
                let trial = Trial::new(&plan, nav.graph.walker.delta);
                nav.rehearse(&player, trial, &mut |at| sensor.see(at))?;
            }
        }
        Ok(sensor.is_touched)
    }
}

/// Notes whether the feet pass through `zone`.
struct Sensor {
    zone: Aabb,
    last: Option<DVec2>,
    is_touched: bool,
}

impl Sensor {
    fn new(zone: Aabb) -> Self {
        Self { zone, last: None, is_touched: false }
    }

    fn see(&mut self, feet: DVec2) {
        let last = self.last.replace(feet).unwrap_or(feet);
        let is_in = |point: DVec2| self.zone.overlaps(&Aabb::around(point, DVec2::ZERO));
        self.is_touched |= is_in(feet) || is_in(last.midpoint(feet));
    }
}

impl Nav<'_> {
    fn shift_at(&self, stop: Stop) -> DVec2 {
        let floor = self.graph.floor(stop.floor);
        if floor.platform.is_some() {
            self.feet_at(stop) - floor.bounds.center()
        } else {
            DVec2::ZERO
        }
    }

    fn bounds_at(&self, stop: Stop) -> Aabb {
        self.graph.floor(stop.floor).bounds.shifted(self.shift_at(stop))
    }

    fn stands_in(&self, stop: Stop, zone: Aabb) -> bool {
        let (floor, zone) = (self.graph.floor(stop.floor), zone.shifted(-self.shift_at(stop)));
        floor.bounds.overlaps(&zone) && {
            let ends = [zone.min.x, zone.max.x].map(|x| floor.point(x));
            let between =
                floor.points.iter().filter(|point| (zone.min.x..=zone.max.x).contains(&point.x));
            between.fold(Aabb::of_points(&ends), |all, &point| all.including(point)).overlaps(&zone)
        }
    }

    fn might_touch(&self, stop: Stop, zone: Aabb) -> bool {
        let looked_at = self.graph.nodes[stop.floor].links.region;
        self.range(self.bounds_at(stop), 0.0).overlaps(&zone)
            || looked_at.is_some_and(|it| it.overlaps(&zone))
    }

    fn jumps_through(&mut self, stop: Stop, zone: Aabb) -> Result<bool, Halt> {
        let (origin, mut sensor) = (self.origin(stop.floor)?, Sensor::new(zone));
        let links = self.graph.nodes[stop.floor].links.list.iter();
        let mut plans: Vec<_> = links.filter_map(|link| link.maneuver).collect();
        let inner = zone.grown(-2.0 * NEAR);
        for y in [inner.max.y, inner.center().y] {
            let target = Floor::between(
                DVec2::new(inner.min.x, y),
                DVec2::new(inner.max.x.max(inner.min.x), y),
            );
            plans.extend(self.proposals(&origin, &target));
        }
        if origin.floor.platform.is_none() {
            plans.extend(self.departure(&origin).explorations());
        }
        for plan in plans {
            sensor.last = None;
            self.prove(stop.floor, &plan, &mut |feet| sensor.see(feet))?;
            if sensor.is_touched {
                break;
            }
        }
        Ok(sensor.is_touched)
    }
}
