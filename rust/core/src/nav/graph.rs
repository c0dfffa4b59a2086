//! The floors that have been found so far, and the budget for finding more.

use std::collections::VecDeque;
use std::sync::Arc;

use glam::{DVec2, IVec2};
use rustc_hash::FxHashMap;
use slotmap::SlotMap;

use super::edits::Watch;
use super::floor::{Floor, FloorId, NEAR, Place};
use super::links::Links;
use super::search::{Query, Route};
use super::source::Source;
use super::terrain::{PlatformKey, Terrain};
use super::walker::{Axes, Walker};
use crate::error::Error;
use crate::geometry::Aabb;
use crate::limits;
use crate::motor::Profile;
use crate::query::Scratch;
use crate::solver::Scene;

/// Floors are found a square at a time, and end at its sides.
const CELL: f64 = 256.0;

/// Keeps the cells' borders off the heights of tiles.
const CELL_OFFSET: DVec2 = DVec2::new(0.0, 101.37);

/// What reading a chunk of the level counts for, in steps.
const CHUNK_STEPS: usize = 100;

/// Why work stopped. Its results so far are cached, so calling it again resumes it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Halt {
    Budget,
    Fault(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Fault(error)
    }
}

/// `None` for work that has to wait for the next tick.
pub(super) fn unless_waiting<T>(result: Result<T, Halt>) -> Result<Option<T>, Error> {
    match result {
        Ok(value) => Ok(Some(value)),
        Err(Halt::Budget) => Ok(None),
        Err(Halt::Fault(error)) => Err(error),
    }
}

/// Work starts only while there are steps left, and what it overdraws is taken from the next tick.
#[derive(Clone, Copy, Default)]
pub(super) struct Budget {
    /// `None` for no limit.
    pub left: Option<i64>,
    pub spent: u64,
}

impl Budget {
    #[inline]
    pub fn spend(&mut self, steps: usize) {
        self.spent += steps as u64;
        self.left.iter_mut().for_each(|left| *left -= steps as i64);
    }

    pub fn require(&self) -> Result<(), Halt> {
        if self.left.is_some_and(|left| left <= 0) { Err(Halt::Budget) } else { Ok(()) }
    }

    fn refill(&mut self, steps: Option<u32>) {
        self.left = steps.map(|steps| self.left.unwrap_or(0).min(0) + i64::from(steps));
    }
}

pub(super) struct Node {
    pub floor: Floor,
    pub links: Links,
}

/// How much of a graph has been made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub floors: usize,
    pub links: usize,
    /// The solver steps that it has taken so far.
    pub steps: u64,
}

/// What is known of where one [`Walker`] can go. It is a cache: what it answers depends on the
/// level alone, and not on what it was asked before.
pub struct Graph {
    pub(super) walker: Walker,
    pub(super) axes: Axes,
    pub(super) terrain: Terrain,
    pub(super) nodes: SlotMap<FloorId, Node>,
    pub(super) cells: FxHashMap<IVec2, Vec<FloorId>>,
    /// The floors of each platform.
    pub(super) decks: FxHashMap<PlatformKey, Vec<FloorId>>,
    pub(super) routes: FxHashMap<Query, Arc<Route>>,
    /// Floors whose links a search is waiting for.
    pub(super) wanted: VecDeque<FloorId>,
    /// The last point that was asked about, since many agents chase the same one.
    pub(super) last_point: Option<(DVec2, Option<Place>)>,
    pub(super) budget: Budget,
    /// Rehearsals have a budget of their own, so that a long search stops no agent from jumping.
    pub(super) rehearsals: Budget,
    pub(super) watch: Watch,
    /// Counts the edits that have been noticed.
    pub(super) version: u64,
    pub(super) scratch: Scratch,
    pub(super) scene: Scene,
}

impl Graph {
    pub fn new(walker: Walker) -> Result<Self, Error> {
        walker.check().map(|()| Self::empty(walker))
    }

    fn empty(walker: Walker) -> Self {
        Self {
            axes: Axes::of(&walker),
            walker,
            terrain: Terrain::default(),
            nodes: SlotMap::default(),
            cells: FxHashMap::default(),
            decks: FxHashMap::default(),
            routes: FxHashMap::default(),
            wanted: VecDeque::new(),
            last_point: None,
            budget: Budget::default(),
            rehearsals: Budget::default(),
            watch: Watch::default(),
            version: 0,
            scratch: Scratch::default(),
            scene: Scene::default(),
        }
    }

    pub fn walker(&self) -> &Walker {
        &self.walker
    }

    pub fn with<'a>(&'a mut self, source: &'a mut dyn Source) -> Nav<'a> {
        Nav { graph: self, source, changed: None }
    }

    /// Changes whenever an edit of the level is noticed.
    pub fn version(&self) -> u64 {
        self.version
    }

    /// Whether searching has used up this tick's budget.
    pub fn is_busy(&self) -> bool {
        self.budget.require().is_err()
    }

    pub fn size(&self) -> Size {
        let links = self.nodes.values().map(|node| node.links.list.len()).sum();
        Size { floors: self.nodes.len(), links, steps: self.budget.spent + self.rehearsals.spent }
    }

    /// Forgets everything, which makes room after [`Error::LevelTooLarge`].
    pub fn clear(&mut self) {
        let Self { budget, rehearsals, version, .. } = *self;
        *self =
            Self { budget, rehearsals, version: version + 1, ..Self::empty(self.walker.clone()) };
    }

    pub(super) fn floor(&self, id: FloorId) -> &Floor {
        &self.nodes[id].floor
    }

    /// How far a platform is at `time` from where it is at time 0.
    pub(super) fn shift(&self, platform: Option<PlatformKey>, time: f64) -> DVec2 {
        let platform = platform.and_then(|key| self.terrain.platform(key));
        platform.map_or(DVec2::ZERO, |it| self.axes.local(it.track.shift_at(time)))
    }
}

/// A graph, with the level that it grows from.
pub struct Nav<'a> {
    pub(super) graph: &'a mut Graph,
    pub(super) source: &'a mut dyn Source,
    /// The character as it now is, if that is not the graph's walker.
    pub(super) changed: Option<Box<Walker>>,
}

impl Nav<'_> {
    /// Call once in each tick, before the graph's agents steer. It allows that many solver steps for
    /// searching, and looks for edits in a small part of the level.
    ///
    /// With no budget it looks everywhere, and every search ends at once. Agents then do the same
    /// whatever the graph held before, as a replay needs.
    pub fn begin_tick(&mut self, budget: Option<u32>) -> Result<(), Error> {
        self.allow(budget);
        self.graph.terrain.tick += 1;
        self.graph.watch.begin_tick();
        if budget.is_some() { self.poll() } else { self.refresh() }
    }

    /// Allows that many more solver steps, or any number.
    pub fn allow(&mut self, budget: Option<u32>) {
        self.graph.budget.refill(budget);
        self.graph.rehearsals.refill(budget.map(|steps| steps.div_ceil(2)));
    }

    /// Gives the values that the motor has now, which may differ from those that the graph was made
    /// with. Routes still come from the graph, but an agent rehearses and steers by these.
    pub fn use_profile(&mut self, profile: &Profile, speed_scale: f64) -> Result<(), Error> {
        let own = &self.graph.walker;
        let changed = (own.profile != *profile || own.speed_scale != speed_scale)
            .then(|| Box::new(Walker { profile: *profile, speed_scale, ..own.clone() }));
        changed.iter().try_for_each(|walker| walker.check())?;
        self.changed = changed;
        Ok(())
    }

    pub(super) fn present_walker(&self) -> &Walker {
        self.changed.as_deref().unwrap_or(&self.graph.walker)
    }

    pub(super) fn with_present_walker<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let Some(mut walker) = self.changed.take() else { return work(self) };
        let result = self.with_walker(&mut walker, work);
        self.changed = Some(walker);
        result
    }

    /// Runs `work` with `walker`, which has the same shape, in place of the graph's. It must add no link.
    pub(super) fn with_walker<T>(
        &mut self,
        walker: &mut Walker,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        std::mem::swap(&mut self.graph.walker, walker);
        let result = work(self);
        std::mem::swap(&mut self.graph.walker, walker);
        result
    }

    /// Runs `work` to its end, and leaves the tick's budget as it was.
    pub(super) fn finish<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<T, Halt>,
    ) -> Result<T, Error> {
        let left = [self.graph.budget.left.take(), self.graph.rehearsals.left.take()];
        let result = work(self);
        [self.graph.budget.left, self.graph.rehearsals.left] = left;
        unless_waiting(result)?.ok_or(Error::LevelTooLarge)
    }

    /// Makes sure that the terrain holds all of `region`.
    #[inline]
    pub(super) fn cover(&mut self, region: Aabb) -> Result<(), Error> {
        self.cover_world(self.graph.axes.world_bounds(region))
    }

    #[inline]
    pub(super) fn cover_world(&mut self, region: Aabb) -> Result<(), Error> {
        let chunks = self.graph.terrain.cover(self.source, region, usize::MAX)?;
        self.graph.budget.spend(chunks * CHUNK_STEPS);
        Ok(())
    }

    /// [`Nav::cover`] for a region that may be too large for one tick. Each call gets further.
    pub(super) fn cover_in_turns(&mut self, region: Aabb) -> Result<(), Halt> {
        let region = self.graph.axes.world_bounds(region);
        while self.graph.terrain.cover(self.source, region, 1)? > 0 {
            self.graph.budget.spend(CHUNK_STEPS);
            self.graph.budget.require()?;
        }
        Ok(())
    }

    pub(super) fn time_of(&mut self, platform: Option<PlatformKey>) -> f64 {
        let platform = platform.and_then(|key| self.graph.terrain.platform(key));
        platform.map_or(0.0, |platform| self.source.time_of(platform.id))
    }

    pub(super) fn shift_now(&mut self, platform: Option<PlatformKey>) -> DVec2 {
        let time = self.time_of(platform);
        self.graph.shift(platform, time)
    }

    /// The platforms that ever come into `region`.
    pub(super) fn platforms_in(&self, region: Aabb) -> Vec<PlatformKey> {
        let (platforms, region) =
            (&self.graph.terrain.platforms, self.graph.axes.world_bounds(region));
        platforms.iter().filter(|it| it.swept.overlaps(&region)).map(|it| it.key).collect()
    }

    fn add_floors(&mut self, floors: Vec<Floor>) -> Result<Vec<FloorId>, Error> {
        if self.graph.nodes.len() + floors.len() > limits::NAV_FLOORS {
            return Err(Error::LevelTooLarge);
        }
        let add = |floor| self.graph.nodes.insert(Node { floor, links: Links::default() });
        Ok(floors.into_iter().map(add).collect())
    }

    #[inline]
    pub(super) fn survey_cell(&mut self, key: IVec2) -> Result<(), Halt> {
        if !self.graph.cells.contains_key(&key) {
            self.graph.budget.require()?;
            let floors = self.survey(cell_bounds(key), None)?;
            let ids = self.add_floors(floors)?;
            self.graph.cells.insert(key, ids);
        }
        Ok(())
    }

    /// The floors of a platform.
    pub(super) fn deck(&mut self, key: PlatformKey) -> Result<Vec<FloorId>, Halt> {
        if let Some(ids) = self.graph.decks.get(&key) {
            return Ok(ids.clone());
        }
        self.graph.budget.require()?;
        let Some(platform) = self.graph.terrain.platform(key) else { return Ok(Vec::new()) };
        let axes = self.graph.axes;
        let bounds = axes.local_bounds(platform.bounds).grown(axes.half_width + 2.0 * NEAR);
        if bounds.size().max_element() > limits::NAV_FALL {
            return Ok(Vec::new());
        }
        self.graph.terrain.stage(key, Some(0.0));
        let floors = self.survey(bounds, Some(key));
        self.graph.terrain.stage(key, None);
        let ids = self.add_floors(floors?)?;
        self.graph.decks.insert(key, ids.clone());
        Ok(ids)
    }

    /// The still floors that have a part in `region`.
    pub(super) fn floors_in(&mut self, region: Aabb) -> Result<Vec<FloorId>, Halt> {
        let mut found = Vec::new();
        for key in cells_in(region) {
            self.survey_cell(key)?;
            let ids = self.graph.cells[&key].iter();
            found.extend(ids.filter(|&&id| self.graph.floor(id).bounds.overlaps(&region)));
        }
        Ok(found)
    }
}

#[inline]
pub(super) fn cell_of(feet: DVec2) -> IVec2 {
    ((feet + CELL_OFFSET) / CELL).floor().as_ivec2()
}

pub(super) fn cell_bounds(key: IVec2) -> Aabb {
    Aabb {
        min: key.as_dvec2() * CELL - CELL_OFFSET,
        max: (key + 1).as_dvec2() * CELL - CELL_OFFSET,
    }
}

pub(super) fn cells_in(region: Aabb) -> impl Iterator<Item = IVec2> {
    let (first, last) = (cell_of(region.min), cell_of(region.max));
    (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| IVec2::new(x, y)))
}
