//! The course under a crowd, with no engine to read the level from and nothing to draw.

use std::time::Instant;

use surefoot_core::crowd::{ActorId, Crowd, Rules, Shortcuts};
use surefoot_core::{DVec2, Level, Vec2};

use crate::course::{self, BODY, Piece, SNAP_LENGTH, TICK};
use crate::{Result, surefoot};

/// Each actor tries to jump once in this many ticks, and one round is as long.
const JUMP_TICKS: usize = 100;

pub struct Swarm {
    level: Level,
    crowd: Crowd,
    jumpers: Vec<Vec<ActorId>>,
}

impl Swarm {
    /// The actors have landed and are under way.
    pub fn new(pieces: &[Piece], count: usize, threads: usize, short_path: bool) -> Result<Self> {
        let mut crowd = Crowd::default();
        crowd.set_rules(Rules {
            size: BODY,
            fall_acceleration: 1300.0,
            max_fall_speed: 600.0,
            snap_length: SNAP_LENGTH,
            turn_at_walls: true,
            ..Rules::default()
        })?;
        crowd.set_thread_count(threads)?;
        crowd.shortcuts = Shortcuts { short_path, ..Shortcuts::default() };
        let mut jumpers = vec![Vec::new(); JUMP_TICKS];
        for index in 0..count {
            let pace = if index % 2 == 0 { course::PACE } else { -course::PACE };
            let id = crowd.spawn(course::start(index, count), Vec2::X * pace as f32)?;
            jumpers[index / 50 % JUMP_TICKS].push(id);
        }
        let mut swarm = Self { level: surefoot::level_of(pieces), crowd, jumpers };
        swarm.step_cost()?;
        Ok(swarm)
    }

    /// One round: the mean step of one actor, in nanoseconds.
    pub fn step_cost(&mut self) -> Result<f64> {
        let Self { level, crowd, jumpers } = self;
        let before: Vec<DVec2> = crowd.iter().map(|(_, actor)| actor.position()).collect();
        let (started, mut jumps) = (Instant::now(), 0);
        for ids in jumpers.iter() {
            jumps += crowd.jump(ids.iter().copied(), 400.0)?;
            crowd.step(level, &mut (), TICK);
        }
        let cost = started.elapsed().as_nanos() as f64 / (JUMP_TICKS * before.len()) as f64;

        let paths =
            || before.iter().zip(crowd.iter()).map(|(&from, (_, actor))| (from, actor.position()));
        let distance: f64 = paths().map(|(from, to)| (to.x - from.x).abs()).sum();
        let has_run = distance > 0.5 * course::PACE * before.len() as f64
            && jumps > before.len() / 2
            && crowd.len() == before.len()
            && paths().all(|(from, to)| course::corridor(from) == course::corridor(to));
        if has_run { Ok(cost) } else { Err("the actors did not run the course".into()) }
    }
}

/// The process's anonymous pages, on Linux.
pub fn resident_bytes() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kilobytes = status.lines().find_map(|line| line.strip_prefix("RssAnon:"))?;
    Some(kilobytes.split_whitespace().next()?.parse::<f64>().ok()? * 1024.0)
}
