//! Where a moving platform is, as a pure function of time.

use glam::DVec2;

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
    pub fn is_valid(&self) -> bool {
        (self.speed > 0.0 && self.speed.is_finite())
            && (self.wait_time >= 0.0 && self.wait_time.is_finite())
            && (0.0..=1.0).contains(&self.easing)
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
}

/// A place in the round trip.
struct Progress {
    leg: usize,
    covered: f64,
    /// The share of the wait at the leg's end that has passed.
    waited: f64,
}

impl Route {
    /// A route that stops at every point. Points that repeat or are not finite are left out.
    pub fn through(points: &[DVec2], mode: Mode) -> Self {
        let mut route = Self::round_trip(points, mode);
        route.stops.clone_from(&route.distances);
        route
    }

    /// A route along a line, which stops only where it turns back or starts again.
    pub fn along(points: &[DVec2], mode: Mode) -> Self {
        let mut route = Self::round_trip(points, mode);
        if !route.points.is_empty() {
            let turn = route.distances[route.points.len() / 2];
            let turn = (mode == Mode::BackAndForth).then_some(turn);
            route.stops = [Some(0.0), turn, Some(route.length())].into_iter().flatten().collect();
        }
        route
    }

    fn round_trip(points: &[DVec2], mode: Mode) -> Self {
        let mut points: Vec<_> = points.iter().copied().filter(|point| point.is_finite()).collect();
        points.dedup();
        let way_back: Vec<_> = match mode {
            Mode::BackAndForth => points.iter().rev().copied().collect(),
            Mode::Loop => points.first().copied().into_iter().collect(),
        };
        points.extend(way_back);
        points.dedup();
        let mut distances = vec![0.0; points.len()];
        for index in 1..points.len() {
            distances[index] = distances[index - 1] + points[index].distance(points[index - 1]);
        }
        Self { points, distances, stops: Vec::new() }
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
    pub fn period(&self, timing: &Timing) -> f64 {
        let goes = self.length() > 0.0 && timing.is_valid();
        if goes { self.departure(timing, self.stops.len() - 1) } else { 0.0 }
    }

    /// The position at `time`, which may be negative. `None` if the route has no points.
    pub fn position_at(&self, timing: &Timing, time: f64) -> Option<DVec2> {
        let Some(Progress { leg, covered, .. }) = self.progress_at(timing, time) else {
            return self.points.first().copied();
        };
        let distance = self.stops[leg] * (1.0 - covered) + self.stops[leg + 1] * covered;
        let reached = self.distances.partition_point(|&at| at <= distance);
        let (Some(&to), from) = (self.points.get(reached), reached - 1) else {
            return self.points.last().copied();
        };
        let length = self.distances[reached] - self.distances[from];
        Some(
            self.points[from]
                + (to - self.points[from]) * ((distance - self.distances[from]) / length),
        )
    }

    /// The time at which `new` gives the place that `old` gives at `time`, so that a platform does
    /// not jump when its timing changes.
    pub fn retime(&self, old: &Timing, new: &Timing, time: f64) -> f64 {
        let Some(Progress { leg, covered, waited }) = self.progress_at(old, time) else {
            return time;
        };
        let trips = time.div_euclid(self.period(old));
        let share = if covered < 1.0 { new.unease(covered) } else { 1.0 };
        let retimed = trips * self.period(new)
            + self.departure(new, leg)
            + share * self.travel_time(new, leg)
            + waited * new.wait_time;
        if retimed.is_finite() && new.is_valid() { retimed } else { time }
    }

    fn departure(&self, timing: &Timing, leg: usize) -> f64 {
        self.stops[leg] / timing.speed + leg as f64 * timing.wait_time
    }

    fn travel_time(&self, timing: &Timing, leg: usize) -> f64 {
        (self.stops[leg + 1] - self.stops[leg]) / timing.speed
    }

    fn progress_at(&self, timing: &Timing, time: f64) -> Option<Progress> {
        let period = self.period(timing);
        if !(period > 0.0 && period.is_finite() && time.is_finite()) {
            return None;
        }
        let time = time.rem_euclid(period);
        let begun = |&leg: &usize| self.departure(timing, leg) <= time;
        let leg = (0..self.stops.len() - 1).take_while(begun).last()?;
        let (since, travel) = (time - self.departure(timing, leg), self.travel_time(timing, leg));
        Some(if since < travel {
            Progress { leg, covered: timing.ease(since / travel).clamp(0.0, 1.0), waited: 0.0 }
        } else {
            let waited =
                if timing.wait_time > 0.0 { (since - travel) / timing.wait_time } else { 0.0 };
            Progress { leg, covered: 1.0, waited }
        })
    }
}
