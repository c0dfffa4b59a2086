//! Links from and to platforms: riding one round its trip, and choosing the moments to jump.

use glam::DVec2;

use super::floor::{Floor, Place};
use super::graph::{Halt, Nav};
use super::links::{Origin, gap_between};
use super::maneuver::{Detour, Maneuver};
use super::propose::Departure;
use super::terrain::{FORBIDDEN, PlatformKey};
use super::trial::Clocks;
use crate::geometry::Aabb;
use crate::limits;

/// A platform's trip is looked at once in about this many pixels.
const SLOT_LENGTH: f64 = 24.0;
const SLOTS: std::ops::RangeInclusive<usize> = 16..=256;

/// Which moments of a trip are tried for one target, by their rank in nearness to it.
const MOMENTS: [usize; 5] = [0, 1, 2, 5, 9];

/// Seconds from the start of a maneuver to its landing, as a first guess.
const LEAD: f64 = 0.5;

impl Nav<'_> {
    /// Rides a platform once round. Returns the region in which to look for targets.
    pub(super) fn ride(&mut self, origin: &Origin, key: PlatformKey) -> Result<Aabb, Halt> {
        let times = self.slot_times(key);
        let shifts = times.iter().map(|&time| self.graph.shift(Some(key), time));
        let swept = shifts.fold(Aabb::EMPTY, |all, by| all.union(origin.floor.bounds.shifted(by)));
        let looked_at = self.surveyed_region(swept);
        self.graph.nodes[origin.id].links.include(looked_at);
        let (delta, middle) = (self.graph.walker.delta, origin.floor.bounds.center().x);
        let ticks = ((times[1] / delta).ceil() as usize).min(limits::NAV_TICKS);
        while let Some(&time) = times.get(self.graph.nodes[origin.id].links.rides.len()) {
            self.graph.budget.require()?;
            let stays =
                self.staged(Clocks::from_slice(&[(key, time - delta)]), |nav, clocks| {
                    let Some(mut player) = nav.stand(origin.id, middle, clocks)? else {
                        return Ok(false);
                    };
                    for _ in 0..ticks {
                        let input = nav.graph.sight(&player, delta).walk(0.0);
                        nav.tick(&mut player, &input, clocks, delta)?;
                        if player.body.state.is_crushed()
                            || nav.areas_at(&player.body) & FORBIDDEN != 0
                        {
                            return Ok(false);
                        }
                    }
                    let feet = nav.graph.axes.feet_of(&player.body.state)
                        - nav.shift_in(Some(key), clocks);
                    Ok::<_, Halt>(origin.floor.gap(feet) <= nav.graph.walker.feelers())
                })?;
            self.graph.nodes[origin.id].links.rides.push(stays);
        }
        let full = self.graph.walker.profile.jump_height;
        Ok(self.range(swept.swept(DVec2::NEG_Y * full / 2.0), 4.0 * full))
    }

    /// The times at which a platform's trip is looked at, which start at 0 and are evenly spaced.
    fn slot_times(&self, key: PlatformKey) -> Vec<f64> {
        let (count, length) = self.slots(key);
        (0..count).map(|slot| slot as f64 * length).collect()
    }

    /// How many slots a platform's trip has, and the seconds in each.
    pub(super) fn slots(&self, key: PlatformKey) -> (usize, f64) {
        let Some(platform) = self.graph.terrain.platform(key) else { return (*SLOTS.start(), 1.0) };
        let count = (platform.track.route.length() / SLOT_LENGTH) as usize;
        let count = count.clamp(*SLOTS.start(), *SLOTS.end());
        (count, platform.period / count as f64)
    }

    /// The maneuvers to try for a target, which like the origin may be on a platform.
    pub(super) fn proposals(&mut self, origin: &Origin, target: &Floor) -> Vec<Maneuver> {
        let platforms = [origin.floor.platform, target.platform];
        if platforms == [None; 2] {
            return self.departure(origin).toward(target);
        }
        let mut plans = Vec::new();
        for times in self.moments(&origin.floor, target) {
            let start = self.graph.shift(platforms[0], times[0]);
            let lead = if platforms[0] == platforms[1] { 0.0 } else { LEAD };
            let end = self.graph.shift(platforms[1], times[1] + lead);
            let runway: Vec<_> = origin.runway.iter().map(|floor| floor.shifted(start)).collect();
            let toward = Departure { floor: &runway[0], runway: &runway, ..self.departure(origin) }
                .toward(&target.shifted(end));
            plans.extend(toward.into_iter().map(|plan| Maneuver {
                start: Place { platform: platforms[0], at: plan.start.at - start },
                takeoff: plan.takeoff - start.x,
                detour: match plan.detour {
                    Detour::Rising { x, y } => Detour::Rising { x: x - end.x, y: y - end.y },
                    Detour::Falling { x, y } => Detour::Falling { x: x - start.x, y: y - start.y },
                    other => other,
                },
                aim: Place { platform: platforms[1], at: plan.aim.at - end },
                times,
                ..plan
            }));
        }
        plans
    }

    /// The times on the two floors' tracks at which they come near to each other.
    fn moments(&mut self, from: &Floor, to: &Floor) -> Vec<[f64; 2]> {
        let times_of = |key: Option<_>| key.map_or(vec![0.0], |key| self.slot_times(key));
        let (starts, ends) = (times_of(from.platform), times_of(to.platform));
        let period = |key: Option<_>| Some(self.graph.terrain.platform(key?)?.period);
        let mut moments: Vec<_> = match period(from.platform).zip(period(to.platform)) {
            // Platforms with one period never change their phase to each other.
            Some((own, other)) if (own - other).abs() < 1e-6 => {
                let ahead = self.time_of(to.platform) - self.time_of(from.platform);
                let delta = self.graph.walker.delta;
                let ahead = ((ahead / delta).round() * delta).rem_euclid(own);
                starts.iter().map(|&time| [time, time + ahead]).collect()
            }
            Some(_) => {
                let [starts, ends] = [&starts, &ends].map(|all| all.iter().step_by(all.len() / 16));
                starts.flat_map(|&start| ends.clone().map(move |&end| [start, end])).collect()
            }
            None => {
                starts.iter().flat_map(|&start| ends.iter().map(move |&end| [start, end])).collect()
            }
        };
        let distance = |&[start, end]: &[f64; 2]| {
            let here = from.bounds.shifted(self.graph.shift(from.platform, start));
            let there = [0.0, LEAD]
                .map(|lead| to.bounds.shifted(self.graph.shift(to.platform, end + lead)));
            let sum: f64 = there.iter().map(|&there| gap_between(here, there).length()).sum();
            (sum * 16.0) as u64
        };
        moments.sort_by_cached_key(distance);
        self.graph.budget.spend(moments.len() / 4);
        MOMENTS.iter().filter_map(|&rank| moments.get(rank).copied()).collect()
    }
}
