//! All that can be reached from where a body starts.

use std::collections::VecDeque;

use glam::{DVec2, IVec2};
use pathfinding::directed::strongly_connected_components::strongly_connected_components;
use rustc_hash::{FxHashMap, FxHashSet};

use super::floor::{End, FloorId};
use super::graph::{Halt, Nav, cells_in, unless_waiting};
use super::links::Link;
use super::search::{BARREN_RANGE, Stop};
use super::trial::Trial;
use crate::body::Tick;
use crate::error::{Error, require_position};
use crate::geometry::Aabb;
use crate::limits;
use crate::motor::Player;

/// A jump only just works if it cannot be made with this share of the speed and the heights, and
/// with no coyote time.
const WEAKER: f64 = 0.92;

/// How many floors are aimed for from a further start.
pub(super) const START_AIMS: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Reachable,
    /// It can be reached, and is part of a trap.
    Trap,
    Unreachable,
}

/// A search outward from a start, which can be spread over many frames. It begins again when its
/// graph notices an edit.
pub struct Reach {
    pub(super) player: Player,
    pub(super) other_starts: Vec<DVec2>,
    /// Where the level has shapes.
    regions: Vec<Aabb>,
    pub(super) found: Option<Found>,
}

#[derive(Default)]
pub(super) struct Found {
    version: u64,
    starts: Vec<Stop>,
    /// In the order in which they were reached.
    pub stops: Vec<Stop>,
    seen: FxHashSet<Stop>,
    floors: FxHashSet<FloorId>,
    /// How many of `stops` have been followed.
    followed: usize,
    /// Links that only just work. They are taken only when nothing else is left.
    put_off: VecDeque<(Stop, Link, Stop)>,
    tight: Vec<(FloorId, Link)>,
    /// The cells that the level has shapes in, and how many of them have been surveyed.
    cells: Vec<IVec2>,
    surveyed: usize,
    range: Option<Aabb>,
    traps: Option<Vec<Vec<FloorId>>>,
}

impl Reach {
    /// `other_starts` are further places where the body may find itself at rest. Floors that cannot
    /// be reached are looked for in `regions`.
    pub fn new(
        player: Player,
        other_starts: Vec<DVec2>,
        regions: Vec<Aabb>,
    ) -> Result<Self, Error> {
        player.body.check(Tick::new(0.0))?;
        let corners = regions.iter().flat_map(|region| [region.min, region.max]);
        other_starts.iter().copied().chain(corners).try_for_each(require_position)?;
        Ok(Self { player, other_starts, regions, found: None })
    }

    /// Goes on within the graph's budget. Returns whether it is done.
    pub fn advance(&mut self, nav: &mut Nav) -> Result<bool, Error> {
        Ok(unless_waiting(self.search(nav))?.is_some())
    }

    /// Reads the level again and finishes the search, whatever the budget.
    pub fn complete(&mut self, nav: &mut Nav) -> Result<(), Error> {
        nav.refresh()?;
        nav.finish(|nav| self.search(nav))
    }

    /// From 0 to 1. It is a guess, since what is left is not known until it has been found.
    pub fn progress(&self, nav: &Nav) -> f64 {
        let Some(found) = self.found.as_ref().filter(|it| it.version == nav.graph.version) else {
            return 0.0;
        };
        let surveyed = found.surveyed as f64 / found.cells.len().max(1) as f64;
        let linked = found.floors.len() as f64 / nav.graph.nodes.len().max(1) as f64;
        if found.traps.is_some() { 1.0 } else { 0.1 * surveyed + 0.89 * linked * surveyed }
    }

    /// What has been found, if the search is done and the level is as it was then.
    pub(super) fn result(&self, nav: &Nav) -> Option<&Found> {
        self.found.as_ref().filter(|it| it.version == nav.graph.version && it.traps.is_some())
    }

    fn search(&mut self, nav: &mut Nav) -> Result<(), Halt> {
        if self.found.as_ref().is_none_or(|found| found.version != nav.graph.version) {
            self.found = Some(self.begin(nav)?);
        }
        let Some(found) = self.found.as_mut().filter(|found| found.traps.is_none()) else {
            return Ok(());
        };
        while let Some(&key) = found.cells.get(found.surveyed) {
            nav.survey_cell(key)?;
            found.surveyed += 1;
        }
        let platforms: Vec<_> = nav.graph.terrain.platforms.iter().map(|it| it.key).collect();
        platforms.into_iter().try_for_each(|key| nav.deck(key).map(drop))?;
        loop {
            while let Some(&stop) = found.stops.get(found.followed) {
                found.follow(nav, stop)?;
                found.followed += 1;
            }
            let Some((from, link, to)) = found.put_off.pop_front() else { break };
            if !found.floors.contains(&to.floor) {
                found.tight.push((from.floor, link));
            }
            found.add(to);
        }
        found.traps = Some(found.find_traps(nav));
        Ok(())
    }

    fn begin(&self, nav: &mut Nav) -> Result<Found, Halt> {
        let mut found = Found { version: nav.graph.version, ..Found::default() };
        let axes = nav.graph.axes;
        let (mut range, mut cells) =
            (axes.body_at(axes.feet_of(&self.player.body.state)), FxHashSet::default());
        for &region in &self.regions {
            let region = axes.local_bounds(region).grown(axes.half_width + 1.0);
            range = range.union(region);
            for key in cells_in(region) {
                found.cells.extend(cells.insert(key).then_some(key));
                if cells.len() > limits::NAV_CHUNKS {
                    return Err(Error::LevelTooLarge.into());
                }
            }
        }
        found.range = Some(range.grown(BARREN_RANGE));
        found.starts = nav.finish(|nav| {
            let mut starts = Vec::from_iter(nav.first_stop(&self.player)?);
            for player in self.others(nav) {
                let mut plans = nav.refuges(&player, START_AIMS)?;
                plans.push(nav.straight_down(&player));
                for plan in plans {
                    let landing =
                        nav.landing(&player, Trial::new(&plan, nav.graph.walker.delta))?;
                    starts.extend(landing.map(|(floor, place)| nav.stop_now(floor, place)));
                }
            }
            Ok(starts)
        })?;
        found.starts.clone().into_iter().for_each(|stop| found.add(stop));
        Ok(found)
    }

    pub(super) fn others(&self, nav: &Nav) -> Vec<Player> {
        self.other_starts.iter().map(|&at| Player::new(nav.graph.walker.body_at(at))).collect()
    }

    /// Every floor, as the line that the middle of the feet follows. Empty until the search is done.
    pub fn floors(&self, nav: &Nav) -> Vec<(Vec<DVec2>, Access)> {
        let Some(found) = self.result(nav) else { return Vec::new() };
        let trapped: FxHashSet<_> = found.traps.iter().flatten().flatten().collect();
        let cells: FxHashSet<_> =
            found.cells.iter().flat_map(|key| &nav.graph.cells[key]).collect();
        let floors = nav.graph.nodes.iter().filter_map(|(id, node)| {
            let access = match (trapped.contains(&id), found.floors.contains(&id)) {
                (true, _) => Access::Trap,
                (_, true) => Access::Reachable,
                _ if cells.contains(&id) || node.floor.platform.is_some() => Access::Unreachable,
                _ => return None,
            };
            Some((nav.line_of(id), access))
        });
        floors.collect()
    }

    /// The box round the floors of each trap: floors that lead to each other and nowhere else, and
    /// that do not hold the start.
    pub fn traps(&self, nav: &Nav) -> Vec<Aabb> {
        let traps = self.result(nav).and_then(|found| found.traps.as_ref());
        let around = |floors: &Vec<FloorId>| {
            let bounds =
                floors.iter().map(|&id| nav.graph.floor(id).bounds).fold(Aabb::EMPTY, Aabb::union);
            nav.graph.axes.world_bounds(nav.graph.axes.bodies_in(bounds))
        };
        traps.into_iter().flatten().map(around).collect()
    }

    /// The paths of the jumps that only just work, where no easier way leads to the same floor.
    pub fn tight_jumps(&self, nav: &mut Nav) -> Result<Vec<Vec<DVec2>>, Error> {
        let tight = self.result(nav).map(|found| found.tight.clone()).unwrap_or_default();
        let axes = nav.graph.axes;
        let plans = tight.iter().filter_map(|(floor, link)| Some((*floor, link.maneuver?)));
        let lines = plans.map(|(floor, plan)| {
            let mut line = Vec::new();
            nav.finish(|nav| nav.prove(floor, &plan, &mut |feet| line.push(axes.world(feet))))?;
            Ok(line)
        });
        lines.collect()
    }

    /// The line from a start to the floor at or below a point. Empty if there is no way.
    pub fn route_to(&self, nav: &mut Nav, point: DVec2) -> Result<Vec<DVec2>, Error> {
        let Some(found) = self.result(nav) else { return Ok(Vec::new()) };
        nav.finish(|nav| {
            let Some(end) = nav.place_below(point)? else { return Ok(Vec::new()) };
            if !nav.locate(end)?.is_some_and(|floor| found.floors.contains(&floor)) {
                return Ok(Vec::new());
            }
            for (index, &start) in found.starts.iter().enumerate() {
                let route = nav.route(start, Some(end), end.at, &[])?;
                if route.arrives {
                    let own = nav.graph.axes.feet_of(&self.player.body.state);
                    let x = if index == 0 { own.x } else { nav.feet_at(start).x };
                    let from = nav.graph.floor(start.floor).place(x);
                    return nav.trace(from, &route.legs, end);
                }
            }
            Ok(Vec::new())
        })
    }
}

impl Found {
    fn add(&mut self, stop: Stop) {
        if self.seen.insert(stop) {
            self.stops.push(stop);
            self.floors.insert(stop.floor);
        }
    }

    fn is_followed(&self, nav: &Nav, id: FloorId) -> bool {
        let floor = nav.graph.floor(id);
        !floor.is_barren || self.range.is_some_and(|range| range.overlaps(&floor.bounds))
    }

    fn follow(&mut self, nav: &mut Nav, stop: Stop) -> Result<(), Halt> {
        if !self.is_followed(nav, stop.floor) {
            return Ok(());
        }
        nav.graph.budget.require()?;
        nav.link(stop.floor)?;
        let hops: Vec<_> = nav.hops(stop).map(|(next, _, link)| (next, link.copied())).collect();
        for (next, link) in hops {
            match link.filter(|_| !self.floors.contains(&next.floor)) {
                Some(link) if nav.is_tight(stop.floor, &link)? => {
                    self.put_off.push_back((stop, link, next))
                }
                _ => self.add(next),
            }
        }
        nav.graph.budget.spend(1);
        Ok(())
    }

    fn find_traps(&self, nav: &Nav) -> Vec<Vec<FloorId>> {
        let mut next: FxHashMap<FloorId, Vec<FloorId>> = FxHashMap::default();
        let mut floors = Vec::new();
        for &stop in &self.stops {
            floors.extend((!next.contains_key(&stop.floor)).then_some(stop.floor));
            let hops = nav.hops(stop).filter(|_| self.is_followed(nav, stop.floor));
            next.entry(stop.floor).or_default().extend(hops.map(|hop| hop.0.floor));
        }
        let mut groups =
            strongly_connected_components(&floors, |floor| next[floor].iter().copied());
        groups.retain(|group| {
            let members: FxHashSet<_> = group.iter().collect();
            group.iter().all(|id| {
                self.is_followed(nav, *id) && next[id].iter().all(|to| members.contains(to))
            }) && !self.starts.first().is_some_and(|start| members.contains(&start.floor))
        });
        let first = |group: &Vec<FloorId>| {
            group.iter().map(|&id| nav.graph.floor(id).bounds.min.as_ivec2().to_array()).min()
        };
        groups.sort_by_cached_key(first);
        groups
    }
}

impl Nav<'_> {
    /// A floor as it looks: without the half of the body that can hang over an edge, and up to a wall.
    fn line_of(&self, id: FloorId) -> Vec<DVec2> {
        let (floor, axes) = (self.graph.floor(id), self.graph.axes);
        let [left, right] = [-1.0, 1.0].map(|sign| match floor.end(sign) {
            (end, End::Wall) => end + DVec2::X * sign * axes.half_width,
            (end, End::Edge) => {
                floor.point(floor.clamp(end.x, axes.half_width.min(floor.bounds.size().x / 3.0)))
            }
            (end, End::Seam) => end,
        });
        let inner =
            floor.points.iter().copied().filter(|point| left.x < point.x && point.x < right.x);
        [left].into_iter().chain(inner).chain([right]).map(|point| axes.world(point)).collect()
    }

    /// Whether a slightly weaker character could not get to where a link ends, from the same floor.
    fn is_tight(&mut self, from: FloorId, link: &Link) -> Result<bool, Halt> {
        if let Some(known) = self.graph.nodes[from].links.tight.iter().find(|it| it.0 == link.to) {
            return Ok(known.1);
        }
        let is_still = link.end.platform.or(self.graph.floor(from).platform).is_none();
        let Some(plan) = link.maneuver.filter(|_| is_still) else { return Ok(false) };
        let origin = self.origin(from)?;
        let mut plans = self.proposals(&origin, &self.graph.floor(link.to).clone());
        plans.insert(0, plan);

        let mut weaker = self.graph.walker.weakened(WEAKER);
        let mut is_tight = true;
        for plan in plans {
            let outcome = self.with_walker(&mut weaker, |nav| nav.prove(from, &plan, &mut |_| {}));
            let end = outcome?.end.map_or(Ok(None), |end| self.locate(end))?;
            if end.map_or(Ok(None), |floor| self.walk(floor, link.end))?.is_some() {
                is_tight = false;
                break;
            }
        }
        self.graph.nodes[from].links.tight.push((link.to, is_tight));
        Ok(is_tight)
    }
}
