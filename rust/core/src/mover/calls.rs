//! A lift on call. A call only steers the time, so the position stays a function of that.

use super::{Mode, Route, Timing, require_time};
use crate::error::{Error, require_amount};
use crate::tolerance;

impl Route {
    /// Stops are numbered from 0, which is the start.
    pub fn stop_count(&self) -> usize {
        self.numbered.len()
    }

    /// The time after `delta` seconds on the way to a stop, and whether that is reached. No other
    /// stop is waited at. A loop goes on round, and any other route turns back if that is shorter.
    pub fn approach(
        &self,
        timing: &Timing,
        time: f64,
        stop: usize,
        delta: f64,
    ) -> Result<(f64, bool), Error> {
        require_amount("the time step", delta)?;
        let unknown = Error::Value { name: "the stop", value: stop as f64 };
        let mut goal = *self.numbered.get(stop).ok_or(unknown)?;
        let Some(progress) = self.progress_at(timing, time)? else { return Ok((time, true)) };

        // Within this, times leave out the waits.
        let (legs, leg) = (self.stops.len() - 1, progress.leg);
        let at = |stop: usize| self.stops[stop] / timing.speed;
        let since = time.rem_euclid(self.period(timing)?) - self.departure(timing, leg);
        let (mut now, whole) = (at(leg) + since.min(self.travel_time(timing, leg)), at(legs));
        let mut left = at(goal) - now;
        if self.mode == Mode::BackAndForth {
            now = now.min(whole - now);
            left = at(goal) - now;
            if left < 0.0 {
                (now, left, goal) = (whole - now, -left, legs - goal);
            }
        } else {
            left = (left + tolerance::TIME).rem_euclid(whole) - tolerance::TIME;
        }
        if left <= delta + tolerance::TIME {
            return Ok((self.departure(timing, goal % legs), true));
        }
        let then = (now + delta) % whole;
        let passed = (1..legs).take_while(|&stop| at(stop) <= then).count();
        Ok((then + passed as f64 * timing.wait_time, false))
    }

    /// The stops that are reached after `from` and up to `to`, in order, but of one round trip at most.
    pub fn arrivals(
        &self,
        timing: &Timing,
        from: f64,
        to: f64,
    ) -> Result<impl Iterator<Item = usize>, Error> {
        [from, to].into_iter().try_for_each(require_time)?;
        let (period, legs) = (self.period(timing)?, self.stops.len().saturating_sub(1));
        let reached = |time: f64| {
            let time = time + tolerance::TIME;
            let within = time.rem_euclid(period) + timing.wait_time;
            let stops = (1..=legs).take_while(|&stop| self.departure(timing, stop) <= within);
            (time.div_euclid(period), stops.count())
        };
        let ((trips_before, before), (trips, last)) = (reached(from), reached(to));
        let count = (trips - trips_before) * legs as f64 + last as f64 - before as f64;
        // With nowhere to go the count is NaN, which becomes 0.
        Ok((0..(count as usize).min(legs)).rev().filter_map(move |back| {
            let index = (last + legs - back) % legs;
            let index = if self.mode == Mode::Loop { index } else { index.min(legs - index) };
            self.numbered.iter().position(|&stop| stop == index)
        }))
    }
}
