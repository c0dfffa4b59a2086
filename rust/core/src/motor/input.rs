//! What a player, an agent or a script asks of a motor.

use super::Takeover;

/// The controls during one tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Input {
    /// From -1 for left to 1 for right. More counts as 1.
    pub run: f64,
    pub jump_held: bool,
    pub up_held: bool,
    pub down_held: bool,
    pub dash_held: bool,
    /// A press that the held flag does not show, because it began and ended between two ticks.
    pub jump_pressed: bool,
    pub dash_pressed: bool,
    /// Multiplies the speeds of running, crawling, climbing and swimming.
    pub speed_scale: f64,
    pub takeover: Option<Takeover>,
}

impl Input {
    pub const IDLE: Self = Self {
        run: 0.0,
        jump_held: false,
        up_held: false,
        down_held: false,
        dash_held: false,
        jump_pressed: false,
        dash_pressed: false,
        speed_scale: 1.0,
        takeover: None,
    };

    pub(super) fn steering(&self) -> f64 {
        self.run.clamp(-1.0, 1.0)
    }

    /// Whether the game has the character, and keeps the built-in moves from it.
    pub(super) fn overrules(&self) -> bool {
        self.takeover.is_some_and(|takeover| !takeover.yields)
    }
}

impl Default for Input {
    fn default() -> Self {
        Self::IDLE
    }
}
