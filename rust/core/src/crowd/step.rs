//! The order of a step: sync each batch's region, move the batches on all threads, move the few
//! actors that went beyond their region, and put each actor in the batch where it now is.

use std::cell::RefCell;

use super::actor::{Actor, Flags};
use super::batch::{Batch, Extent, home_of};
use super::nearby::Nearby;
use super::short::ShortStep;
use super::turn::{Done, Halt, Pass, Turn};
use super::{Crowd, Report, Rules, Shortcuts, Workload};
use crate::body::{Body, Tick};
use crate::error::{Error, require_time_step};
use crate::geometry::Aabb;
use crate::level::Level;
use crate::limits;
use crate::solver::{Action, Scene};
use crate::world::{GatherRequest, Host};

/// The most actors in one job, so that a heap in one cell is shared out too.
const JOB: usize = 512;

/// Waking another thread takes about as long as stepping this many actors.
const WORTH_A_THREAD: usize = 600;

thread_local! {
    static SCRATCH: RefCell<(Nearby, Scene)> = RefCell::default();
}

/// A batch that has work, and whose region has been synced.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    pub batch: usize,
    /// Empty if it could not be synced, which leaves each actor to try alone.
    pub region: Aabb,
    pub lets_sleep: bool,
}

/// A part of a batch, for one thread.
struct Job<'a> {
    visit: Visit,
    home: Aabb,
    actors: &'a mut [Actor],
    /// Of the actors that stay in the batch.
    extent: Extent,
    workload: Workload,
    notes: Vec<(u32, Note)>,
}

/// What is left to do for an actor, once the threads are done.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Note {
    Carried,
    Crushed,
    /// It could not act within its batch's region, and has yet to.
    Alone,
    LeftItsCell,
    Lost,
}

impl Crowd {
    /// Moves every actor by its velocity, after the platforms have carried it. A time step of 0
    /// moves none. A program that keeps its level in `level` alone passes `&mut ()` as the host.
    pub fn step(&mut self, level: &mut Level, host: &mut impl Host, delta: f64) -> Report {
        let error = require_time_step(delta).err();
        if error.is_some() || delta == 0.0 {
            self.roster.actors_mut().for_each(Actor::stay_put);
            return Report { error, ..Report::default() };
        }
        if std::mem::replace(&mut self.last_delta, delta) != delta {
            self.roster.wake_all();
        }
        self.time += delta;
        let shown = self.seen.show_characters(level, self.rules.mask);
        let (rules, body) = (self.rules, self.body());
        let pass = self.pass(&rules, &body, Action::Step, Tick::new(delta));

        let mut visits = self.sync_all(level, host, &pass);
        visits.retain_mut(|visit| {
            let batch = &mut self.roster.batches[visit.batch];
            visit.lets_sleep = self.shortcuts.sleep
                && batch.is_undisturbed(level, visit.region, rules.mask)
                && !visit.region.is_empty();
            batch.slept_in.take_if(|_| !self.shortcuts.sleep);
            batch.extent.any_awake || !visit.lets_sleep
        });
        let report = self.run(level, host, &pass, &visits);
        self.stamp = level.take_stamp();
        self.seen.catch_up(level, rules.mask, &shown, self.stamp);
        report
    }

    /// Syncs what the next step will need, for a host that cannot be asked at that time.
    pub fn look_ahead(&self, level: &mut Level, host: &mut impl Host) {
        let (body, tick) = (self.body(), Tick::new(self.last_delta));
        self.sync_all(level, host, &self.pass(&self.rules, &body, Action::Step, tick));
    }

    pub(super) fn pass<'a>(
        &self,
        rules: &'a Rules,
        body: &'a Body,
        action: Action,
        tick: Tick,
    ) -> Pass<'a> {
        Pass { rules, body, action, tick, last_step: self.stamp, tick_start: self.seen.tick_start }
    }

    /// What each actor's state is unpacked into.
    pub(super) fn body(&self) -> Body {
        let mut body = self.rules.body();
        body.state.last_move.delta = self.last_delta;
        body
    }

    fn sync_all(&self, level: &mut Level, host: &mut impl Host, pass: &Pass) -> Vec<Visit> {
        (0..self.roster.batches.len()).map(|batch| self.sync(level, host, pass, batch)).collect()
    }

    pub(super) fn sync(
        &self,
        level: &mut Level,
        host: &mut impl Host,
        pass: &Pass,
        batch: usize,
    ) -> Visit {
        let region = self.roster.batches[batch].region(pass.rules, pass.tick.delta);
        let region = sync(level, host, pass, region).map_or(Aabb::EMPTY, |()| region);
        Visit { batch, region, lets_sleep: false }
    }

    /// Lets the actors of the visited batches act. `visits` are in the order of the batches.
    pub(super) fn run(
        &mut self,
        level: &mut Level,
        host: &mut impl Host,
        pass: &Pass,
        visits: &[Visit],
    ) -> Report {
        let (now, shortcuts) = (level.take_stamp(), self.shortcuts);
        let mut jobs = jobs_for(&mut self.roster.batches, visits);
        let is_much = jobs.iter().map(|job| job.actors.len()).sum::<usize>() >= WORTH_A_THREAD;
        let level_to_read = &*level;
        self.threads.for_each(&mut jobs, is_much, |job| {
            let turn = Turn { pass: *pass, level: level_to_read, synced: job.visit.region, now };
            SCRATCH.with_borrow_mut(|(nearby, scene)| match pass.action {
                Action::Step => job.step(&turn, shortcuts, nearby, scene),
                _ => job.follow(&turn, scene),
            });
        });

        let (mut notes, mut workload) = (Vec::new(), Workload::default());
        let finish = |job: Job| {
            notes.extend(job.notes);
            workload.by_short_path += job.workload.by_short_path;
            workload.by_solver += job.workload.by_solver;
            (job.visit.batch, job.extent)
        };
        let extents: Vec<_> = jobs.into_iter().map(finish).collect();
        for parts in extents.chunk_by(|a, b| a.0 == b.0) {
            let whole = parts.iter().fold(Extent::EMPTY, |all, (_, part)| all.union(*part));
            self.roster.batches[parts[0].0].extent = whole;
        }
        if pass.action == Action::Step {
            workload.by_solver += notes.iter().filter(|(_, note)| *note == Note::Alone).count();
            self.workload = workload;
        }
        self.attend_to(level, host, pass, notes).0
    }

    /// Also returns how many actors began a drop.
    pub(super) fn attend_to(
        &mut self,
        level: &mut Level,
        host: &mut impl Host,
        pass: &Pass,
        notes: Vec<(u32, Note)>,
    ) -> (Report, usize) {
        let (mut report, mut drops) = (Report::default(), 0);
        let mut first_failed = u32::MAX;
        for (rank, note) in notes {
            let id = self.roster.id_of(rank);
            let mut is_lost = note == Note::Lost;
            match note {
                Note::Carried => report.carried += 1,
                Note::Crushed => report.crushed.push(id),
                Note::LeftItsCell => self.roster.reseat(rank),
                Note::Alone => {
                    match self.roster.edit(rank, |actor| act_alone(level, host, pass, actor)) {
                        Ok(done) => {
                            report.crushed.extend(done.is_crushed.then_some(id));
                            report.carried += usize::from(done.was_carried);
                            drops += usize::from(done.has_dropped);
                            is_lost = pass.rules.has_lost(self.roster.actor(rank));
                        }
                        Err(error) if rank < first_failed => {
                            (first_failed, report.error) = (rank, Some(error))
                        }
                        Err(_) => {}
                    }
                }
                Note::Lost => {}
            }
            if is_lost {
                self.roster.remove(rank);
                report.lost.push(id);
            }
        }
        self.roster.tidy();
        report.crushed.sort_unstable();
        report.lost.sort_unstable();
        (report, drops)
    }
}

fn jobs_for<'a>(batches: &'a mut [Batch], visits: &[Visit]) -> Vec<Job<'a>> {
    let mut jobs = Vec::with_capacity(visits.len());
    let mut batches = batches.iter_mut().enumerate();
    for &visit in visits {
        let Some((_, batch)) = batches.find(|(index, _)| *index == visit.batch) else { break };
        let home = home_of(batch.cell);
        jobs.extend(batch.actors.chunks_mut(JOB).map(|actors| {
            let (workload, notes) = Default::default();
            Job { visit, home, actors, extent: Extent::EMPTY, workload, notes }
        }));
    }
    jobs
}

impl Job<'_> {
    fn step(&mut self, turn: &Turn, shortcuts: Shortcuts, nearby: &mut Nearby, scene: &mut Scene) {
        let (Visit { region, lets_sleep, .. }, pass) = (self.visit, &turn.pass);
        if region.is_empty() || nearby.gather(turn.level, region, &pass.filter()).is_err() {
            return self.for_each(pass, |_| Err(Halt::Needs(region)));
        }
        let short = ShortStep::new(pass.body, nearby, region, pass.tick.delta);
        let short = shortcuts.short_path.then_some(&short);
        let mut workload = Workload::default();
        self.for_each(pass, |actor| {
            if lets_sleep && actor.flags.contains(Flags::ASLEEP) {
                return Ok(Done::default());
            }
            let done = turn.step(actor, nearby, short, scene)?;
            actor.flags.set(Flags::ASLEEP, done.rests && nearby.is_still);
            workload.by_solver += usize::from(done.used_solver);
            workload.by_short_path += usize::from(!done.used_solver);
            Ok(done)
        });
        self.workload = workload;
    }

    fn follow(&mut self, turn: &Turn, scene: &mut Scene) {
        let platforms = super::carry::Platforms::round(turn, self.home);
        self.for_each(&turn.pass, |actor| {
            if platforms.reach(actor) {
                turn.act_between_steps(actor, scene)
            } else {
                Ok(Done::default())
            }
        });
    }

    #[inline(always)]
    fn for_each(&mut self, pass: &Pass, mut act: impl FnMut(&mut Actor) -> Result<Done, Halt>) {
        let (home, mut extent) = (self.home, Extent::EMPTY);
        for actor in self.actors.iter_mut() {
            let Ok(done) = act(actor) else {
                actor.flags.remove(Flags::ASLEEP);
                self.notes.push((actor.rank, Note::Alone));
                continue;
            };
            if done.was_carried {
                self.notes.push((actor.rank, Note::Carried));
            }
            if done.is_crushed {
                self.notes.push((actor.rank, Note::Crushed));
            }
            if pass.rules.has_lost(actor) {
                self.notes.push((actor.rank, Note::Lost));
            } else if home.contains(&Aabb { min: actor.position, max: actor.position }) {
                extent.include(actor);
            } else {
                self.notes.push((actor.rank, Note::LeftItsCell));
            }
        }
        self.extent = extent;
    }
}

/// Syncs as much as one actor turns out to need.
#[cold]
fn act_alone(
    level: &mut Level,
    host: &mut impl Host,
    pass: &Pass,
    actor: &mut Actor,
) -> Result<Done, Error> {
    let mut body = *pass.body;
    actor.unpack(&mut body.state);
    let is_step = pass.action == Action::Step;
    if is_step {
        // In case it fails.
        actor.stay_put();
        body.state.velocity = pass.rules.steer(actor, pass.tick.delta);
    }
    let mut synced = body.reach(if is_step { pass.tick.delta } else { 0.0 }).grown(1.0);
    loop {
        sync(level, host, pass, synced)?;
        let now = level.take_stamp();
        let turn = Turn { pass: *pass, level, synced, now };
        let result = SCRATCH.with_borrow_mut(|(nearby, scene)| {
            if !is_step {
                return turn.act_between_steps(actor, scene);
            } else if pass.rules.turn_at_edges {
                nearby.gather(level, synced, &pass.filter()).map_err(Halt::Failed)?;
            }
            turn.step(actor, nearby, None, scene)
        });
        match result {
            Ok(done) => return Ok(done),
            Err(Halt::Failed(error)) => return Err(error),
            Err(Halt::Needs(region)) => synced = synced.union(region).grown(1.0),
        }
    }
}

fn sync(level: &mut Level, host: &mut impl Host, pass: &Pass, region: Aabb) -> Result<(), Error> {
    let margin = (pass.body.settings.max_carry_speed * pass.tick.delta).min(limits::PLATFORM_REACH);
    let request = GatherRequest { region, margin, mask: pass.rules.mask, asker: None };
    host.sync(level, &request, &mut Vec::new())
}
