//! A reach's search in the editor, which takes a few milliseconds of each frame.

use godot::classes::Time;
use godot::prelude::*;
use surefoot_core::motor::Player;
use surefoot_core::nav::{Nav, Reach};
use surefoot_core::{Aabb, DVec2, Error};

use super::faults::Fault;
use super::picture::Picture;

/// Microseconds of work in one frame.
const SLICE: u64 = 8000;

/// Solver steps between two looks at the clock.
const STEPS: u32 = 500;

/// Most edits are silent, so the level is read again after this many microseconds.
pub const PAUSE: u64 = 300_000;

/// On a large level the pause is this many times as long as the reading took.
const IDLE_SHARE: u64 = 10;

/// A search that is over sooner than this, in microseconds, shows no progress.
const QUIET: u64 = 200_000;

#[derive(Default)]
pub struct Preview {
    pub fault: Option<Fault>,
    pub search: Option<Search>,
    pub picture: Picture,
    pub next_reading: u64,
    /// The node's transform, the size of a screen pixel, and the mouse, as last drawn.
    pub drawn: Option<(Transform2D, f32, Vector2)>,
}

pub struct Search {
    pub body: InstanceId,
    pub survey: Survey,
    pub reach: Reach,
    /// The microseconds that the reading under way has taken.
    pub reading: Option<u64>,
    /// When it began, unless the picture shows its result.
    pub began: Option<u64>,
}

pub fn now() -> u64 {
    Time::singleton().get_ticks_usec()
}

/// What a search starts from, besides its graph.
#[derive(Clone, PartialEq)]
pub struct Survey {
    pub player: Player,
    pub other_starts: Vec<DVec2>,
    pub regions: Vec<Aabb>,
}

impl Survey {
    pub fn begin(&self) -> Result<Reach, Error> {
        Reach::new(self.player, self.other_starts.clone(), self.regions.clone())
    }
}

impl Search {
    pub fn read(&mut self, nav: &mut Nav, began: u64, next_reading: &mut u64) -> Result<(), Error> {
        let Some(spent) = self.reading else { return Ok(()) };
        while nav.refresh_some()? {
            if now() > began + SLICE {
                self.reading = Some(spent + now() - began);
                return Ok(());
            }
        }
        (self.reading, *next_reading) =
            (None, now() + PAUSE.max(IDLE_SHARE * (spent + now() - began)));
        if self.reach.progress(nav) < 1.0 {
            self.began.get_or_insert(began);
        }
        Ok(())
    }

    pub fn advance(
        &mut self,
        nav: &mut Nav,
        frame: u64,
        caption: &mut String,
    ) -> Result<Option<Picture>, Error> {
        let Some(began) = self.began else { return Ok(None) };
        loop {
            nav.allow(Some(STEPS));
            if self.reach.advance(nav)? {
                self.began = None;
                return Picture::of(&self.reach, nav).map(Some);
            } else if now() > frame + SLICE {
                if now() > began + QUIET {
                    *caption = format!("Searching: {:.0}%", 100.0 * self.reach.progress(nav));
                }
                return Ok(None);
            }
        }
    }
}
