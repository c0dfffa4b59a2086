//! Crowds: that an actor moves as a body does, however the work is done, and what only crowds have.

mod bad_input;
mod habits;
mod same_bits;
mod searches;
mod snapshots;
mod stage;
#[path = "../support/mod.rs"]
mod support;
mod twins;

use support::{GRAVITY, TICK, rect, v};
use surefoot_core::crowd::{ActorId, Crowd, Report, Rules};
use surefoot_core::{DVec2, Level, Surface, Vec2};

fn rules() -> Rules {
    Rules { size: v(12.0, 24.0), fall_acceleration: GRAVITY, ..Rules::default() }
}

fn crowd_with(rules: Rules) -> Crowd {
    let mut crowd = Crowd::default();
    crowd.set_rules(rules).unwrap();
    crowd
}

/// A floor whose top is at 0, from `left` to `right`.
fn floor(left: f64, right: f64) -> Level {
    let mut level = Level::default();
    level.add(rect(left, 0.0, right - left, 16.0), Surface::SOLID).unwrap();
    level
}

fn spawn(crowd: &mut Crowd, x: f64, y: f64, speed: f32) -> ActorId {
    crowd.spawn(v(x, y), Vec2::new(speed, 0.0)).unwrap()
}

fn position(crowd: &Crowd, id: ActorId) -> DVec2 {
    crowd.get(id).unwrap().position()
}

/// Returns all that the steps reported.
fn run(crowd: &mut Crowd, level: &mut Level, ticks: usize) -> Report {
    let mut all = Report::default();
    for _ in 0..ticks {
        let report = crowd.step(level, &mut (), TICK);
        level.end_tick();
        all.crushed.extend(report.crushed);
        all.lost.extend(report.lost);
        all.error = all.error.or(report.error);
    }
    all
}
