//! What happens to actors between two steps: platforms that move late, and drops.

use glam::DAffine2;

use super::actor::Actor;
use super::step::Note;
use super::turn::{Pass, Turn};
use super::{ActorId, Crowd, Report};
use crate::body::Tick;
use crate::error::{Error, require_time_step};
use crate::geometry::{Aabb, Hull};
use crate::level::{Collider, ColliderId, Level, Stamp};
use crate::solver::Action;
use crate::world::{Host, LAUNCH_REACH, World};

/// How much of the level's motion the crowd has looked at.
#[derive(Default)]
pub(super) struct Seen {
    /// Motion up to here has been given to every actor that it reached.
    stamp: Stamp,
    /// Platforms that moved after this may have passed the feet of a new actor. It is `stamp`, or the
    /// start of the world's tick for a crowd that has only just joined.
    pub tick_start: Stamp,
    /// The level's count of changes at that time.
    changes: u64,
    /// Where the characters on the mask were.
    characters: Vec<(ColliderId, DAffine2)>,
}

impl Seen {
    /// A world forgets a character's move once the other characters have taken it. This makes the
    /// moves since the crowd last looked again, so that they carry and push actors too.
    pub fn show_characters(&self, level: &mut Level, mask: u32) -> Vec<ColliderId> {
        let replay = |&(id, before): &(ColliderId, DAffine2)| {
            let own = level.get(id).filter(|own| own.layers() & mask != 0)?;
            let now = (own.last_moved() == Stamp::START).then_some(*own.pose())?;
            (now != before).then_some(())?;
            level.place_platform(id, before).and_then(|()| level.move_platform(id, now)).ok()?;
            Some(id)
        };
        self.characters.iter().filter_map(replay).collect()
    }

    pub fn catch_up(&mut self, level: &mut Level, mask: u32, shown: &[ColliderId], stamp: Stamp) {
        shown.iter().for_each(|&id| level.forget_motion(id));
        (self.stamp, self.tick_start, self.changes) = (stamp, stamp, level.changes());
        self.characters.clear();
        if level.character_layers() & mask != 0 {
            let on_mask = level.iter().filter(|(_, own)| own.layers() & mask != 0);
            let characters = on_mask.filter(|(_, own)| own.character.is_some());
            self.characters.extend(characters.map(|(id, own)| (id, *own.pose())));
        }
    }
}

impl Crowd {
    /// Gives actors the motion of platforms that moved after the last step.
    pub fn follow(&mut self, level: &mut Level, host: &mut impl Host, tick: Tick) -> Report {
        let error = require_time_step(tick.delta).err();
        if error.is_some() || self.is_empty() || self.seen.changes == level.changes() {
            return Report { error, ..Report::default() };
        }
        let shown = self.seen.show_characters(level, self.rules.mask);
        let (rules, body) = (self.rules, self.body());
        let tick = Tick { other_clock: tick.other_clock, ..Tick::new(tick.delta) };
        let pass = self.pass(&rules, &body, Action::Follow, tick);

        let mut reached = Vec::new();
        let moved =
            level.iter().map(|(_, own)| own).filter(|own| own.last_moved() > self.seen.stamp);
        for platform in moved.filter(|own| own.layers() & rules.mask != 0) {
            let reach = platform.bounds_since(self.stamp).grown(LAUNCH_REACH);
            self.roster.for_each_batch_in(reach.grown(rules.size.max_element()), |batch| {
                reached.extend(
                    self.roster.batches[batch].covered(&rules).overlaps(&reach).then_some(batch),
                );
            });
        }
        reached.sort_unstable();
        reached.dedup();
        let visits: Vec<_> =
            reached.iter().map(|&batch| self.sync(level, host, &pass, batch)).collect();
        let report = self.run(level, host, &pass, &visits);
        let now = level.take_stamp();
        self.seen.catch_up(level, rules.mask, &shown, now);
        report
    }

    /// Drops those of `ids` that stand on a one-way surface through it, and returns how many did.
    /// The speed of platforms is judged by `delta`, which should be a step's usual length.
    pub fn drop_through(
        &mut self,
        level: &mut Level,
        host: &mut impl Host,
        ids: impl IntoIterator<Item = ActorId>,
        delta: f64,
    ) -> Result<(usize, Report), Error> {
        require_time_step(delta)?;
        let (rules, body, tick) = (self.rules, self.body(), Tick::new(delta));
        let pass = self.pass(&rules, &body, Action::Drop, tick);
        let notes = self.standing(ids).into_iter().map(|rank| (rank, Note::Alone)).collect();
        let (report, drops) = self.attend_to(level, host, &pass, notes);
        Ok((drops, report))
    }

    /// Takes none of the motion that platforms have made so far. Call it while the crowd is paused.
    pub fn skip_motion(&mut self, level: &mut Level) {
        self.stamp = level.take_stamp();
        self.seen.catch_up(level, self.rules.mask, &[], self.stamp);
    }

    /// [`Crowd::start_here`] in the middle of a world's tick. New actors find the lift that they
    /// were put on, as a character does.
    pub fn join(&mut self, world: &mut World) {
        self.start_here(&mut world.level);
        self.seen.tick_start = world.tick_start().unwrap_or(self.stamp);
    }

    /// Makes platforms count as starting where they now are. Call it after [`Crowd::restore`], and
    /// before giving the crowd another level.
    pub fn start_here(&mut self, level: &mut Level) {
        self.skip_motion(level);
        self.roster.wake_all();
        let rare = self.roster.actors_mut().flat_map(|actor| &mut actor.rare);
        rare.for_each(|rare| rare.riding = Default::default());
    }

    /// Regions that hold every actor, for a host to read platforms in before [`Crowd::start_here`].
    pub fn regions(&self) -> impl Iterator<Item = Aabb> {
        self.roster.batches.iter().map(|batch| batch.covered(&self.rules))
    }
}

/// The platforms near one batch that have moved since the crowd's last step.
pub(super) struct Platforms<'a> {
    list: Vec<(ColliderId, &'a Collider)>,
    hull: Hull,
    last_step: Stamp,
}

impl<'a> Platforms<'a> {
    /// For actors whose positions are in `home`.
    pub fn round(turn: &Turn<'a>, home: Aabb) -> Self {
        let (Pass { rules, last_step, body, .. }, level) = (turn.pass, turn.level);
        let mut list = Vec::new();
        let region = home.grown(rules.size.max_element() + LAUNCH_REACH);
        let mut add = |id| {
            list.extend(
                level.get(id).filter(|own| own.last_moved() > last_step).map(|own| (id, own)),
            );
        };
        _ = level.for_each_in(region, rules.mask, &mut add);
        level.for_each_zone_in(region, rules.mask, add);
        Self { list, hull: body.hull, last_step }
    }

    /// Whether one has reached the actor, as a world decides that for a character.
    pub fn reach(&self, actor: &Actor) -> bool {
        let (since, bounds) = (actor.stamp(self.last_step), self.hull.bounds_at(actor.position));
        self.list.iter().filter(|(_, platform)| since < platform.last_moved()).any(
            |&(id, platform)| {
                let is_tied = actor.left_platform() == Some(id) || actor.is_dropping();
                platform.bounds_since(since).overlaps(&bounds.grown(if is_tied {
                    LAUNCH_REACH
                } else {
                    1.0
                }))
            },
        )
    }
}
