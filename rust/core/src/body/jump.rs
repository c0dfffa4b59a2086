//! The coyote and buffer windows, in any number of dimensions.

use serde::{Deserialize, Serialize};

use super::settings::Assists;
use crate::error::{Error, require_amount, require_finite, require_time_step};
use crate::tolerance;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Footing {
    #[default]
    None,
    Floor,
    /// Walked off the floor `age` seconds ago, rising at `lift` if a platform threw the body.
    Coyote {
        age: f64,
        lift: f64,
    },
}

/// Decides when a press of the jump button becomes a jump.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct JumpWindows {
    pub(crate) footing: Footing,
    pub(crate) press_age: Option<f64>,
}

impl JumpWindows {
    pub fn press(&mut self) {
        self.press_age = Some(0.0);
    }

    /// True once when a press meets the floor or coyote time.
    pub fn consume(&mut self) -> bool {
        let jumps = self.press_age.is_some() && self.can_jump();
        if jumps {
            self.clear();
        }
        jumps
    }

    /// Whether a press now would be a jump.
    pub fn can_jump(&self) -> bool {
        self.footing != Footing::None
    }

    /// Whether a press is waiting.
    pub fn has_press(&self) -> bool {
        self.press_age.is_some()
    }

    /// Takes a waiting press for another use, such as a wall jump. True if there was one.
    pub fn take_press(&mut self) -> bool {
        self.press_age.take().is_some()
    }

    /// Forgets the press and the floor, as a drop does.
    pub fn clear(&mut self) {
        *self = Self::default();
    }

    /// Forgets the floor, so that leaving it grants no coyote time.
    pub fn lose_footing(&mut self) {
        self.footing = Footing::None;
    }

    /// Counts a ladder as a floor until the next move.
    pub(crate) fn gain_footing(&mut self) {
        self.footing = Footing::Floor;
    }

    /// Records the end of a move. `rise` is the upward speed that the body moved with, and
    /// `inherited_rise` what a platform added to that as the body left it.
    pub fn advance(
        &mut self,
        assists: &Assists,
        elapsed: f64,
        on_floor: bool,
        rise: f64,
        inherited_rise: f64,
    ) -> Result<(), Error> {
        require_amount("coyote_window", assists.coyote_window)?;
        require_amount("buffer_window", assists.buffer_window)?;
        require_time_step(elapsed)?;
        require_finite("an upward speed", &[rise, inherited_rise])?;
        self.advance_unchecked(assists, elapsed, on_floor, rise, inherited_rise);
        Ok(())
    }

    pub(crate) fn advance_unchecked(
        &mut self,
        assists: &Assists,
        elapsed: f64,
        on_floor: bool,
        rise: f64,
        inherited_rise: f64,
    ) {
        let aged = self.press_age.map(|age| age + elapsed);
        self.press_age = aged.filter(|&age| age <= assists.buffer_window + tolerance::TIME);
        let (age, lift, most_rise) = match self.footing {
            _ if on_floor => return self.footing = Footing::Floor,
            Footing::None => return,
            Footing::Floor => (0.0, (rise + inherited_rise).max(0.0), 0.0),
            Footing::Coyote { age, lift } => (age + elapsed, lift, lift),
        };
        let open = age < assists.coyote_window - tolerance::TIME;
        let launched = rise > most_rise + tolerance::SPEED;
        self.footing =
            if open && !launched { Footing::Coyote { age, lift } } else { Footing::None };
    }

    /// Seconds in which a jump still counts. The window stays full on the floor.
    pub fn coyote_time_left(&self, assists: &Assists) -> f64 {
        match self.footing {
            Footing::None => 0.0,
            Footing::Floor => assists.coyote_window,
            Footing::Coyote { age, .. } => (assists.coyote_window - age).max(0.0),
        }
    }

    /// Seconds for which the waiting press is still kept.
    pub fn buffer_time_left(&self, assists: &Assists) -> f64 {
        self.press_age.map_or(0.0, |age| (assists.buffer_window - age).max(0.0))
    }

    /// The stored numbers, none of which may be negative.
    pub(crate) fn amounts(&self) -> [f64; 3] {
        let press_age = self.press_age.unwrap_or_default();
        match self.footing {
            Footing::Coyote { age, lift } => [press_age, age, lift],
            _ => [press_age, 0.0, 0.0],
        }
    }
}
