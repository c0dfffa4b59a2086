//! Advancing the time: round and round, or to a stop that the parent is called to.

use godot::prelude::*;

use super::PlatformerMover2D;

#[godot_api(secondary)]
impl PlatformerMover2D {
    /// Sends the parent to `stop`, where it waits. Stop 0 is the start, and the waypoints follow
    /// from 1. The end of a path is stop 1. This turns `running` off, and turning that on ends the call.
    #[func]
    pub(super) fn go_to(&mut self, stop: i64) {
        let count = self.course.route(&self.waypoints).stop_count().max(1);
        if let Some(stop) = usize::try_from(stop).ok().filter(|&stop| stop < count) {
            (self.call, self.running, self.is_on_call) = (Some(stop), false, true);
        } else {
            let message = format!("there is no stop {stop} to go to. Pass 0 to {}.", count - 1);
            self.reported.error(&self.to_gd(), "stop", message);
        }
    }

    /// Does what one physics tick does, with a time step of your own. To replay a lift on call, set
    /// the mover's `process_mode` to disabled and call this.
    #[func(gd_self)]
    fn advance(mut this: Gd<Self>, delta: f64) {
        if !(delta >= 0.0 && delta.is_finite()) {
            let message = format!("advance({delta}) was ignored. Pass a finite time of 0 or more.");
            return this.clone().bind_mut().reported.error(&this, "advance", message);
        }
        this.bind_mut().is_on_call = true;
        let arrivals = this.bind_mut().pass_time(delta);
        this.bind_mut().pose();
        for stop in arrivals {
            if this.is_instance_valid() {
                this.emit_signal("arrived", vslice![stop as i64]);
            }
        }
    }
}

impl PlatformerMover2D {
    pub(super) fn is_under_way(&self) -> bool {
        self.running || self.call.is_some()
    }

    /// The time after `delta` more seconds, and whether a call ends there.
    pub(super) fn time_after(&mut self, delta: f64) -> (f64, bool) {
        match self.call {
            _ if self.running => (self.time + delta, false),
            Some(stop) => {
                let route = self.course.route(&self.waypoints);
                route.approach(&self.timing, self.time, stop, delta).unwrap_or((self.time, false))
            }
            None => (self.time, false),
        }
    }

    /// Returns the stops that were reached.
    pub(super) fn pass_time(&mut self, delta: f64) -> Vec<usize> {
        let (time, has_arrived) = self.time_after(delta);
        let before = std::mem::replace(&mut self.time, time);
        if !self.running {
            return self.call.take_if(|_| has_arrived).into_iter().collect();
        }
        self.call = None;
        let arrivals = self.course.last_route().arrivals(&self.timing, before, time);
        arrivals.into_iter().flatten().collect()
    }
}
