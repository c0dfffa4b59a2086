//! Relates a body's time steps to the engine's ticks, which are what platforms move by.

use super::step::Step;

#[derive(Default)]
pub struct Clock {
    frame: Option<(bool, u64)>,
    /// The moves of this tick so far, and the sum of their time steps.
    moves: u32,
    total: f32,
    /// That sum for the tick before, if it had several moves.
    split_total: Option<f32>,
}

impl Clock {
    /// Sets the times in `step` for a move of `delta`. Returns the ticks since the last move.
    pub fn advance(&mut self, step: &mut Step, delta: f64) -> u64 {
        let (in_physics, now) = step.frame;
        let ticks = match self.frame.replace(step.frame) {
            Some((was_in_physics, then)) if was_in_physics == in_physics => now - then,
            _ => 1,
        };
        if ticks > 0 {
            self.split_total = (self.moves > 1).then_some(self.total);
            (self.moves, self.total) = (0, 0.0);
        }
        step.delta = (delta as f32).max(f32::MIN_POSITIVE);
        self.moves += 1;
        self.total += step.delta;

        // A long step after skipped ticks makes up for them. A usual step after a pause does not.
        step.platform_time =
            step.delta.max(step.engine_delta).min(ticks as f32 * step.engine_delta);
        // How many moves follow is unknown, so this tick is taken to be split as the last was.
        step.tick_share = match self.split_total {
            None if ticks > 0 => step.platform_time,
            last => step.engine_delta * step.delta / last.unwrap_or(0.0).max(self.total),
        };
        ticks
    }
}
