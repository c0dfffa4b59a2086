//! Many actors that walk on a level by a body's rules, and do not meet each other.
//!
//! Each tick: move the platforms, then call [`Crowd::step`]. If platforms move after that, call
//! [`Crowd::follow`]. No result depends on the number of threads, or on the other actors.
//!
//! ```
//! use surefoot_core::crowd::Crowd;
//! use surefoot_core::{Aabb, Convex, DVec2, Level, Surface, Vec2};
//!
//! let mut level = Level::default();
//! let ground = Aabb { min: DVec2::new(-500.0, 0.0), max: DVec2::new(500.0, 16.0) };
//! level.add(Convex::rectangle(ground), Surface::SOLID)?;
//!
//! let mut crowd = Crowd::default();
//! let id = crowd.spawn(DVec2::new(0.0, -40.0), Vec2::new(60.0, 0.0))?;
//! for _ in 0..60 {
//!     crowd.step(&mut level, &mut (), 1.0 / 60.0);
//!     level.end_tick();
//! }
//! assert_eq!(crowd.get(id).map(|actor| actor.position().round()), Some(DVec2::new(60.0, 0.0)));
//! # Ok::<(), surefoot_core::Error>(())
//! ```

mod actor;
mod batch;
mod carry;
mod draw;
mod edges;
mod nearby;
mod roster;
mod rules;
mod search;
mod short;
mod snapshot;
mod step;
mod threads;
mod turn;

use glam::{DVec2, Vec2};

pub use actor::Actor;
pub use draw::Sprites;
pub use rules::Rules;
pub use search::Watch;
pub use snapshot::CrowdState;

use crate::error::{Error, require_amount, require_position, require_velocity};
use crate::level::Stamp;
use actor::Flags;
use carry::Seen;
use roster::Roster;
use threads::Threads;

/// Ids count up from 1, so one that was despawned never names a later actor.
pub type ActorId = u64;

/// What happened to actors in one call. Each list is in order of id.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report {
    /// Each is reported once until it is free.
    pub crushed: Vec<ActorId>,
    /// They fell too far or reached the end of the world, and have been despawned.
    pub lost: Vec<ActorId>,
    /// How many were moved by platforms, in a call that makes no step.
    pub carried: usize,
    /// Why some actors, or all, were left as they were.
    pub error: Option<Error>,
}

/// Ways to do less work. They change no result, so only a test or a benchmark turns them off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shortcuts {
    /// Actors at rest are skipped until the level round them changes.
    pub sleep: bool,
    /// Actors in open air or on a level floor do without the solver, and the others share a gather.
    pub short_path: bool,
}

impl Default for Shortcuts {
    fn default() -> Self {
        Self { sleep: true, short_path: true }
    }
}

/// How the actors of the last step were moved. The rest were asleep.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Workload {
    pub by_short_path: usize,
    pub by_solver: usize,
}

pub struct Crowd {
    pub shortcuts: Shortcuts,
    rules: Rules,
    roster: Roster,
    threads: Threads,
    /// When the actors last made a move of their own.
    stamp: Stamp,
    seen: Seen,
    /// The last step's length in seconds, or 0 before the first.
    last_delta: f64,
    /// The sum of all steps, by which sprites are animated.
    time: f64,
    workload: Workload,
}

impl Default for Crowd {
    fn default() -> Self {
        Self {
            shortcuts: Shortcuts::default(),
            rules: Rules::default(),
            roster: Roster::default(),
            threads: Threads::default(),
            stamp: Stamp::LATEST,
            seen: Seen::default(),
            last_delta: 0.0,
            time: 0.0,
            workload: Workload::default(),
        }
    }
}

impl Crowd {
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn set_rules(&mut self, rules: Rules) -> Result<(), Error> {
        rules.check()?;
        if std::mem::replace(&mut self.rules, rules) != rules {
            self.roster.wake_all();
        }
        Ok(())
    }

    /// 0 stands for one on each core.
    pub fn thread_count(&self) -> usize {
        self.threads.count()
    }

    /// Up to [`limits::THREADS`](crate::limits::THREADS). On the web, or without the `threads`
    /// feature, the calling thread does all the work.
    pub fn set_thread_count(&mut self, count: usize) -> Result<(), Error> {
        self.threads.set_count(count)
    }

    /// The last step's length in seconds, or 0 before the first.
    pub fn last_delta(&self) -> f64 {
        self.last_delta
    }

    pub fn workload(&self) -> Workload {
        self.workload
    }

    pub fn len(&self) -> usize {
        self.roster.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Adds an actor with the middle of its feet at `position`.
    pub fn spawn(&mut self, position: DVec2, velocity: Vec2) -> Result<ActorId, Error> {
        require_position(position)?;
        require_velocity(velocity.as_dvec2())?;
        self.roster.add(Actor::new(position, velocity))
    }

    pub fn despawn(&mut self, id: ActorId) -> Result<(), Error> {
        self.roster.remove(self.roster.rank_of(id).ok_or(Error::UnknownId)?);
        self.roster.tidy();
        Ok(())
    }

    /// Despawns every actor.
    pub fn clear(&mut self) {
        self.roster = Roster::starting_at(self.roster.next_id());
    }

    pub fn get(&self, id: ActorId) -> Option<&Actor> {
        self.roster.rank_of(id).map(|rank| self.roster.actor(rank))
    }

    /// Every actor, oldest first.
    pub fn iter(&self) -> impl Iterator<Item = (ActorId, &Actor)> {
        self.roster.iter()
    }

    /// Puts an actor somewhere else, as if it had been spawned there with the velocity that it has.
    pub fn teleport(&mut self, id: ActorId, position: DVec2) -> Result<(), Error> {
        require_position(position)?;
        self.edit(id, |actor| actor.teleport(position))
    }

    pub fn set_velocity(&mut self, id: ActorId, velocity: Vec2) -> Result<(), Error> {
        require_velocity(velocity.as_dvec2())?;
        self.edit(id, |actor| actor.set_velocity(velocity))
    }

    /// Takes one for each actor, in the order of [`Crowd::iter`]. After an error nothing has changed.
    pub fn set_velocities(
        &mut self,
        velocities: impl ExactSizeIterator<Item = Vec2> + Clone,
    ) -> Result<(), Error> {
        self.require_one_each(velocities.len())?;
        velocities.clone().try_for_each(|velocity| require_velocity(velocity.as_dvec2()))?;
        self.roster.edit_each(velocities, Actor::set_velocity);
        Ok(())
    }

    /// See [`Sprites`].
    pub fn set_frame(&mut self, id: ActorId, frame: u16) -> Result<(), Error> {
        self.edit(id, |actor| actor.frame = frame)
    }

    /// Takes one for each actor, in the order of [`Crowd::iter`].
    pub fn set_frames(&mut self, frames: impl ExactSizeIterator<Item = u16>) -> Result<(), Error> {
        self.require_one_each(frames.len())?;
        self.roster.edit_each(frames, |actor, frame| actor.frame = frame);
        Ok(())
    }

    /// Makes those of `ids` that are on a floor rise at `speed` in their next step. Returns how many.
    pub fn jump(
        &mut self,
        ids: impl IntoIterator<Item = ActorId>,
        speed: f64,
    ) -> Result<usize, Error> {
        require_amount("the jump speed", speed)?;
        let rise = -speed.min(crate::limits::SPEED) as f32;
        let ranks = self.standing(ids);
        for &rank in &ranks {
            self.roster.edit(rank, |actor| {
                actor.set_velocity(actor.velocity.with_y(rise));
                actor.flags.insert(Flags::JUMPS);
                actor.flags.remove(Flags::ASLEEP);
            });
        }
        Ok(ranks.len())
    }

    /// The ranks of those of `ids` that exist and are on a floor, each once.
    fn standing(&self, ids: impl IntoIterator<Item = ActorId>) -> Vec<u32> {
        let ranks = ids.into_iter().filter_map(|id| self.roster.rank_of(id));
        let mut ranks: Vec<_> =
            ranks.filter(|&rank| self.roster.actor(rank).is_on_floor()).collect();
        ranks.sort_unstable();
        ranks.dedup();
        ranks
    }

    fn edit(&mut self, id: ActorId, change: impl FnOnce(&mut Actor)) -> Result<(), Error> {
        self.roster.edit(self.roster.rank_of(id).ok_or(Error::UnknownId)?, change);
        Ok(())
    }

    fn require_one_each(&self, given: usize) -> Result<(), Error> {
        if given == self.len() { Ok(()) } else { Err(Error::Length { given, wanted: self.len() }) }
    }
}
