//! A whole crowd as bytes.

use glam::{DVec2, Vec2};
use serde::{Deserialize, Serialize};

use super::actor::{Actor, Flags, Riding};
use super::roster::{LAST_ID, Roster};
use super::{ActorId, Crowd};
use crate::body::State;
use crate::level::Stamp;
use crate::limits;
use crate::snapshot::{Fault, Reader, Snapshot, Writer};
use crate::tolerance::GRAZING;

const CLOCK: u8 = 1;
const ACTORS: u8 = 2;
/// A body's snapshot for each actor that has more state than its record, with the record's index.
const STATES: u8 = 3;

const SAVED: Flags = Flags::FACES_LEFT.union(Flags::JUMPS).union(Flags::NEW);

/// Every actor of a crowd, and the id that comes next. The rules are no part of it.
#[derive(Clone, Debug, PartialEq)]
pub struct CrowdState {
    next_id: ActorId,
    time: f64,
    records: Vec<SavedActor>,
    states: Vec<(u32, Vec<u8>)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct SavedActor {
    /// How far its id is above the one before.
    id_step: u64,
    position: DVec2,
    velocity: Vec2,
    floor: Floor,
    frame: u16,
    flags: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Floor {
    None { fall_start: f32 },
    Level,
    Slope(DVec2),
}

impl Crowd {
    pub fn save(&self) -> CrowdState {
        let (mut records, mut states) = (Vec::with_capacity(self.len()), Vec::new());
        let mut last_id = 0;
        for ((id, actor), index) in self.iter().zip(0..) {
            let floor = match actor.floor_normal {
                DVec2::ZERO => Floor::None { fall_start: actor.fall_start },
                DVec2::NEG_Y => Floor::Level,
                normal => Floor::Slope(normal),
            };
            let Actor { position, velocity, frame, flags, .. } = *actor;
            let id_step = id - std::mem::replace(&mut last_id, id);
            records.push(SavedActor {
                id_step,
                position,
                velocity,
                floor,
                frame,
                flags: (flags & SAVED).bits(),
            });
            states.extend(rare_state(actor).map(|state| (index, state.to_bytes())));
        }
        CrowdState { next_id: self.roster.next_id(), time: self.time, records, states }
    }

    /// Replaces every actor. Later spawns get the ids that they got after the state was saved.
    /// Call [`Crowd::start_here`] next, once the platforms are back where they were.
    pub fn restore(&mut self, state: &CrowdState) {
        self.roster = Roster::starting_at(state.next_id);
        (self.time, self.stamp) = (state.time, Stamp::LATEST);
        let (mut id, mut states) = (0, state.states.iter().peekable());
        for (record, index) in state.records.iter().zip(0..) {
            let mut actor = Actor::new(record.position, record.velocity);
            let rare = states.next_if(|(owner, _)| *owner == index);
            if let Some(mut rare) = rare.and_then(|(_, bytes)| State::decode(bytes).ok()) {
                actor.pack(&mut rare, Riding::default());
            }
            (actor.position, actor.frame) = (record.position, record.frame);
            actor.flags = Flags::from_bits_retain(record.flags);
            (actor.floor_normal, actor.fall_start) = match record.floor {
                Floor::None { fall_start } => (DVec2::ZERO, fall_start),
                Floor::Level => (DVec2::NEG_Y, actor.fall_start),
                Floor::Slope(normal) => (normal, actor.fall_start),
            };
            id += record.id_step;
            self.roster.add_as(id, actor);
        }
    }
}

/// What the actor's record leaves out, if anything.
fn rare_state(actor: &Actor) -> Option<State> {
    actor.rare.as_ref()?;
    let mut state = State::default();
    actor.unpack(&mut state);
    (state.position, state.velocity, state.floor_normal) = Default::default();
    (state != State::default()).then_some(state)
}

impl Snapshot for CrowdState {
    const TAG: u8 = b'C';

    fn write(&self, sections: &mut Writer) -> Result<(), Fault> {
        sections.section(CLOCK, &(self.next_id, self.time))?;
        sections.section(ACTORS, &self.records)?;
        sections.section(STATES, &self.states)
    }

    fn read(sections: &mut Reader) -> Result<Self, Fault> {
        let (next_id, time) = sections.section(CLOCK)?;
        let records: Vec<SavedActor> = section_of_actors(sections, ACTORS)?;
        Ok(Self { next_id, time, records, states: section_of_actors(sections, STATES)? })
    }

    fn check(&self) -> Result<(), Fault> {
        self.records.iter().try_for_each(SavedActor::check)?;
        self.states.iter().try_for_each(|(_, bytes)| State::decode(bytes).map(drop))?;
        let last_id =
            self.records.iter().try_fold(0u64, |id, record| id.checked_add(record.id_step));
        let is_possible = last_id.is_some_and(|id| id < self.next_id)
            && self.next_id <= LAST_ID + 1
            && self.states.is_sorted_by(|a, b| a.0 < b.0)
            && self.states.last().is_none_or(|&(index, _)| (index as usize) < self.records.len());
        match self.time {
            time if !time.is_finite() => Err(Fault::NotFinite),
            time if time >= 0.0 && is_possible => Ok(()),
            _ => Err(Fault::OutOfRange),
        }
    }
}

/// Refuses a list that is too long before it takes any memory.
fn section_of_actors<'a, T: Deserialize<'a>>(
    sections: &mut Reader<'a>,
    number: u8,
) -> Result<Vec<T>, Fault> {
    match sections.list_length(number) {
        Some(length) if length > limits::ACTORS as u64 => Err(Fault::OutOfRange),
        _ => sections.section(number),
    }
}

impl SavedActor {
    fn check(&self) -> Result<(), Fault> {
        let (normal, fall_start) = match self.floor {
            Floor::None { fall_start } => (DVec2::Y, fall_start),
            Floor::Level => (DVec2::Y, 0.0),
            Floor::Slope(normal) => (normal, 0.0),
        };
        let (position, velocity) = (self.position, self.velocity);
        if !(position.is_finite()
            && velocity.is_finite()
            && normal.is_finite()
            && fall_start.is_finite())
        {
            return Err(Fault::NotFinite);
        }
        let is_possible = self.id_step > 0
            && position.abs().max_element() <= limits::COORDINATE
            && f64::from(velocity.abs().max_element()) <= limits::SPEED
            && (normal.length_squared() - 1.0).abs() < GRAZING * GRAZING
            && self.flags & !SAVED.bits() == 0;
        if is_possible { Ok(()) } else { Err(Fault::OutOfRange) }
    }
}
