//! Where a moving platform is, as a pure function of time.

mod calls;

use glam::DVec2;

use crate::error::{Error, require_amount, require_finite};

/// Halving this often finds a share to the last bit.
const BISECTIONS: usize = 53;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    /// To the last point, and back the same way.
    #[default]
    BackAndForth,
    /// To the last point, and straight on to the first.
    Loop,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Timing {
    /// The mean speed between two stops, in pixels a second.
    pub speed: f64,
    /// Seconds spent at each stop.
    pub wait_time: f64,
    /// From 0 for a steady speed to 1 for starting and stopping from rest.
    pub easing: f64,
}

impl Default for Timing {
    fn default() -> Self {
        Self { speed: 60.0, wait_time: 0.0, easing: 0.0 }
    }
}

impl Timing {
    pub fn check(&self) -> Result<(), Error> {
        require_amount("wait_time", self.wait_time)?;
        if !(self.speed > 0.0 && self.speed.is_finite()) {
            Err(Error::Value { name: "speed", value: self.speed })
        } else if !(0.0..=1.0).contains(&self.easing) {
            Err(Error::Value { name: "easing", value: self.easing })
        } else {
            Ok(())
        }
    }

    /// The share of a leg's length that is covered in `share` of its time.
    fn ease(&self, share: f64) -> f64 {
        share + self.easing * (share * share * (3.0 - 2.0 * share) - share)
    }

    fn unease(&self, covered: f64) -> f64 {
        let (mut low, mut high) = (0.0, 1.0);
        for _ in 0..BISECTIONS {
            let middle = (low + high) / 2.0;
            if self.ease(middle) < covered { low = middle } else { high = middle }
        }
        low
    }
}

/// One whole round trip, made of legs that each end in a stop.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Route {
    points: Vec<DVec2>,
    /// How far along the trip each point is.
    distances: Vec<f64>,
    /// The same for each stop, the start included.
    stops: Vec<f64>,
    /// For each stop as the user numbers them, its index in `stops` on the way out.
    numbered: Vec<usize>,
    mode: Mode,
}

/// A place in the round trip.
struct Progress {
    leg: usize,
    covered: f64,
    /// The share of the wait at the leg's end that has passed.
    waited: f64,
}

impl Route {
    /// A route that stops at every point. A point that repeats the one before is left out.
    pub fn through(points: &[DVec2], mode: Mode) -> Result<Self, Error> {
        let mut route = Self::round_trip(points, mode)?;
        route.stops.clone_from(&route.distances);
        let mut index = 0;
        route.numbered.extend(points.windows(2).map(|pair| {
            index += usize::from(pair[0] != pair[1]);
            index
        }));
        Ok(route)
    }

    /// A route along a line, which stops only where it turns back or starts again.
    pub fn along(points: &[DVec2], mode: Mode) -> Result<Self, Error> {
        let mut route = Self::round_trip(points, mode)?;
        let turn = (mode == Mode::BackAndForth).then(|| route.distances[route.points.len() / 2]);
        route.stops = [Some(0.0), turn, Some(route.length())].into_iter().flatten().collect();
        route.numbered.extend(turn.map(|_| 1));
        Ok(route)
    }

    fn round_trip(points: &[DVec2], mode: Mode) -> Result<Self, Error> {
        let first = *points.first().ok_or(Error::NoPoints)?;
        points.iter().try_for_each(|point| require_finite("a route's point", &point.to_array()))?;
        let mut points = points.to_vec();
        points.dedup();
        let way_back: Vec<_> = match mode {
            Mode::BackAndForth => points.iter().rev().copied().collect(),
            Mode::Loop => vec![first],
        };
        points.extend(way_back);
        points.dedup();
        let mut distances = vec![0.0; points.len()];
        for index in 1..points.len() {
            distances[index] = distances[index - 1] + points[index].distance(points[index - 1]);
        }
        Ok(Self { points, distances, stops: Vec::new(), numbered: vec![0], mode })
    }

    /// The corners of the round trip, which ends where it starts.
    pub fn points(&self) -> &[DVec2] {
        &self.points
    }

    /// The length of the round trip.
    pub fn length(&self) -> f64 {
        self.distances.last().copied().unwrap_or_default()
    }

    /// The seconds that a round trip takes, or 0 if there is nowhere to go.
    pub fn period(&self, timing: &Timing) -> Result<f64, Error> {
        timing.check()?;
        let goes = self.length() > 0.0;
        let period = if goes { self.departure(timing, self.stops.len() - 1) } else { 0.0 };
        require_amount("a route's period", period).map(|()| period)
    }

    /// The position at `time`, which may be negative.
    pub fn position_at(&self, timing: &Timing, time: f64) -> Result<DVec2, Error> {
        let start = *self.points.first().ok_or(Error::NoPoints)?;
        let Some(Progress { leg, covered, .. }) = self.progress_at(timing, time)? else {
            return Ok(start);
        };
        let distance = self.stops[leg] * (1.0 - covered) + self.stops[leg + 1] * covered;
        let reached = self.distances.partition_point(|&at| at <= distance);
        let (Some(&to), from) = (self.points.get(reached), reached - 1) else {
            return Ok(start);
        };
        let length = self.distances[reached] - self.distances[from];
        Ok(self.points[from]
            + (to - self.points[from]) * ((distance - self.distances[from]) / length))
    }

    /// The time at which `new` gives the place that `old` gives at `time`, so that a platform does
    /// not jump when its timing changes.
    pub fn retime(&self, old: &Timing, new: &Timing, time: f64) -> Result<f64, Error> {
        let new_period = self.period(new)?;
        let Some(Progress { leg, covered, waited }) = self.progress_at(old, time)? else {
            return Ok(time);
        };
        let trips = time.div_euclid(self.period(old)?);
        let share = if covered < 1.0 { new.unease(covered) } else { 1.0 };
        let retimed = trips * new_period
            + self.departure(new, leg)
            + share * self.travel_time(new, leg)
            + waited * new.wait_time;
        require_time(retimed).map(|()| retimed)
    }

    fn departure(&self, timing: &Timing, leg: usize) -> f64 {
        self.stops[leg] / timing.speed + leg as f64 * timing.wait_time
    }

    fn travel_time(&self, timing: &Timing, leg: usize) -> f64 {
        (self.stops[leg + 1] - self.stops[leg]) / timing.speed
    }

    /// `None` if there is nowhere to go.
    fn progress_at(&self, timing: &Timing, time: f64) -> Result<Option<Progress>, Error> {
        let period = self.period(timing)?;
        require_time(time)?;
        if period == 0.0 {
            return Ok(None);
        }
        let time = time.rem_euclid(period);
        let begun = |&leg: &usize| self.departure(timing, leg) <= time;
        let leg = (0..self.stops.len() - 1).take_while(begun).last().unwrap_or(0);
        let (since, travel) = (time - self.departure(timing, leg), self.travel_time(timing, leg));
        Ok(Some(if since < travel {
            Progress { leg, covered: timing.ease(since / travel).clamp(0.0, 1.0), waited: 0.0 }
        } else {
            let waited =
                if timing.wait_time > 0.0 { (since - travel) / timing.wait_time } else { 0.0 };
            Progress { leg, covered: 1.0, waited }
        }))
    }
}

fn require_time(time: f64) -> Result<(), Error> {
    if time.is_finite() { Ok(()) } else { Err(Error::Value { name: "the time", value: time }) }
}
