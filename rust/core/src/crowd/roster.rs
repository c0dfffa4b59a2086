//! Where each actor is kept. Actors lie in batches, by place, and the roster lists them by age.

use glam::IVec2;
use rustc_hash::FxHashMap;

use super::ActorId;
use super::actor::Actor;
use super::batch::{Batch, OVERSTAY, cell_of, home_of};
use crate::error::Error;
use crate::geometry::Aabb;
use crate::limits;

/// Ids must fit a script's signed integers.
pub(super) const LAST_ID: ActorId = i64::MAX as ActorId;

#[derive(Clone, Copy, PartialEq)]
struct Seat {
    batch: u32,
    index: u32,
}

const VACANT: Seat = Seat { batch: u32::MAX, index: 0 };

/// An actor's rank is its index in `ids` and `seats`. Ranks change only in [`Roster::tidy`].
pub(super) struct Roster {
    /// In rising order. Those of despawned actors stay until there are many.
    ids: Vec<ActorId>,
    seats: Vec<Seat>,
    len: usize,
    next_id: ActorId,
    /// None is empty.
    pub batches: Vec<Batch>,
    by_cell: FxHashMap<IVec2, u32>,
}

impl Default for Roster {
    fn default() -> Self {
        Self::starting_at(1)
    }
}

impl Roster {
    pub fn starting_at(next_id: ActorId) -> Self {
        let (ids, seats, batches, by_cell) = Default::default();
        Self { ids, seats, len: 0, next_id, batches, by_cell }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// How many ranks there are, vacant ones included.
    pub fn rank_count(&self) -> usize {
        self.seats.len()
    }

    pub fn next_id(&self) -> ActorId {
        self.next_id
    }

    pub fn add(&mut self, actor: Actor) -> Result<ActorId, Error> {
        let id = self.next_id;
        if self.len >= limits::ACTORS || id > LAST_ID {
            return Err(Error::TooManyActors);
        }
        self.next_id += 1;
        self.add_as(id, actor);
        Ok(id)
    }

    /// `id` must be above every other.
    pub fn add_as(&mut self, id: ActorId, actor: Actor) {
        let rank = self.ids.len() as u32;
        self.ids.push(id);
        self.seats.push(VACANT);
        self.len += 1;
        self.seat(Actor { rank, ..actor });
    }

    pub fn remove(&mut self, rank: u32) {
        self.unseat(rank);
        self.len -= 1;
    }

    /// Closes the gaps that despawned actors have left, once that is worth the work.
    pub fn tidy(&mut self) {
        if self.ids.len() - self.len <= self.len / 8 {
            return;
        }
        let mut seats = self.seats.iter();
        self.ids.retain(|_| seats.next() != Some(&VACANT));
        self.seats.retain(|&seat| seat != VACANT);
        for (seat, rank) in self.seats.iter().zip(0..) {
            self.batches[seat.batch as usize].actors[seat.index as usize].rank = rank;
        }
        self.ids.shrink_to(4 * self.len);
        self.seats.shrink_to(4 * self.len);
    }

    pub fn rank_of(&self, id: ActorId) -> Option<u32> {
        // An id is never farther down the list than it is above the first.
        let latest = id.checked_sub(*self.ids.first()?)?.min(self.ids.len() as u64 - 1) as usize;
        let rank = if self.ids[latest] == id {
            latest
        } else {
            self.ids[..latest].binary_search(&id).ok()?
        };
        (self.seats[rank] != VACANT).then_some(rank as u32)
    }

    #[inline]
    pub fn id_of(&self, rank: u32) -> ActorId {
        self.ids[rank as usize]
    }

    #[inline]
    pub fn actor(&self, rank: u32) -> &Actor {
        let Seat { batch, index } = self.seats[rank as usize];
        &self.batches[batch as usize].actors[index as usize]
    }

    /// `None` for each vacant rank.
    #[inline]
    pub fn by_rank(&self, first: usize) -> impl Iterator<Item = Option<&Actor>> {
        self.seats[first..]
            .iter()
            .map(|seat| Some(&self.batches.get(seat.batch as usize)?.actors[seat.index as usize]))
    }

    pub fn iter(&self) -> impl Iterator<Item = (ActorId, &Actor)> {
        self.ids.iter().zip(self.by_rank(0)).filter_map(|(&id, actor)| Some((id, actor?)))
    }

    /// In no set order. The caller must not move them.
    pub fn actors_mut(&mut self) -> impl Iterator<Item = &mut Actor> {
        self.batches.iter_mut().flat_map(|batch| &mut batch.actors)
    }

    /// Changes an actor, and moves it to another batch if need be.
    pub fn edit<T>(&mut self, rank: u32, change: impl FnOnce(&mut Actor) -> T) -> T {
        let seat = self.seats[rank as usize];
        let batch = &mut self.batches[seat.batch as usize];
        let actor = &mut batch.actors[seat.index as usize];
        let result = change(actor);
        if home_of(batch.cell).contains(&Aabb { min: actor.position, max: actor.position }) {
            batch.extent.include(actor);
        } else {
            self.reseat(rank);
        }
        result
    }

    /// Gives each actor the next value, oldest first. `change` must not move it.
    pub fn edit_each<T>(
        &mut self,
        values: impl Iterator<Item = T>,
        change: impl Fn(&mut Actor, T),
    ) {
        for (seat, value) in self.seats.iter().filter(|&&seat| seat != VACANT).zip(values) {
            let batch = &mut self.batches[seat.batch as usize];
            let actor = &mut batch.actors[seat.index as usize];
            change(actor, value);
            batch.extent.include(actor);
        }
    }

    /// Moves an actor to the batch of the cell that it is in.
    pub fn reseat(&mut self, rank: u32) {
        let actor = self.unseat(rank);
        self.seat(actor);
    }

    pub fn wake_all(&mut self) {
        self.batches.iter_mut().for_each(|batch| batch.slept_in = None);
    }

    /// Visits the index of each batch that may have an actor's position in `region`, and some others.
    pub fn for_each_batch_in(&self, region: Aabb, mut visit: impl FnMut(usize)) {
        let (first, last) = (cell_of(region.min - OVERSTAY), cell_of(region.max + OVERSTAY));
        if ((last - first).as_i64vec2() + 1).element_product() > self.batches.len() as i64 {
            return (0..self.batches.len()).for_each(visit);
        }
        for y in first.y..=last.y {
            let row = (first.x..=last.x).filter_map(|x| self.by_cell.get(&IVec2::new(x, y)));
            row.for_each(|&batch| visit(batch as usize));
        }
    }

    fn seat(&mut self, actor: Actor) {
        let cell = cell_of(actor.position);
        let index = *self.by_cell.entry(cell).or_insert_with(|| {
            self.batches.push(Batch::new(cell));
            self.batches.len() as u32 - 1
        });
        let Batch { actors, extent, .. } = &mut self.batches[index as usize];
        self.seats[actor.rank as usize] = Seat { batch: index, index: actors.len() as u32 };
        extent.include(&actor);
        if actors.len() == actors.capacity() {
            // Doubling would leave a third of all memory unused.
            actors.reserve_exact(actors.len() / 4 + 1);
        }
        actors.push(actor);
    }

    fn unseat(&mut self, rank: u32) -> Actor {
        let seat = std::mem::replace(&mut self.seats[rank as usize], VACANT);
        let actors = &mut self.batches[seat.batch as usize].actors;
        let actor = actors.swap_remove(seat.index as usize);
        if let Some(successor) = actors.get(seat.index as usize) {
            self.seats[successor.rank as usize] = seat;
        }
        if actors.is_empty() {
            self.remove_batch(seat.batch);
        } else if actors.capacity() > 2 * actors.len() + 8 {
            actors.shrink_to(actors.len() + actors.len() / 4);
        }
        actor
    }

    fn remove_batch(&mut self, index: u32) {
        self.by_cell.remove(&self.batches.swap_remove(index as usize).cell);
        if let Some(successor) = self.batches.get(index as usize) {
            self.by_cell.insert(successor.cell, index);
            successor.actors.iter().for_each(|actor| self.seats[actor.rank as usize].batch = index);
        }
    }
}
