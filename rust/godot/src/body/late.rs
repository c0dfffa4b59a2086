//! Carrying riders once more after everything else has moved, so that every frame drawn is right.
//!
//! No process priority runs after Tweens. A deferred connection to a zero-length timer does.

use godot::classes::SceneTree;
use godot::classes::object::ConnectFlags;
use godot::prelude::*;
use surefoot_core::Tick;

use super::effects;
use super::registry::{self, Registry};
use super::solve::Action;
use crate::clock;

/// Ticks between two rounds of looking after the records.
const HOUSEKEEPING_INTERVAL: u64 = 60;

/// This many new nodes could be a pile that hides the level from queries.
const SUDDEN_GROWTH: i32 = 512;

#[derive(Default)]
pub struct Schedule {
    running: Option<Running>,
    ticks: u64,
    node_count: i32,
}

struct Running {
    tree: Gd<SceneTree>,
    /// For the idle frame and the physics tick.
    passes: [Callable; 2],
    timeout: StringName,
    /// Tells this schedule's timers from those of one that has been released.
    token: u64,
}

impl Schedule {
    pub fn start(&mut self, tree: Gd<SceneTree>) {
        if self.running.is_some() {
            return;
        }
        let token = next_token();
        let pass =
            |in_physics| Callable::from_fn("surefoot_late_pass", move |_| run(token, in_physics));
        let mut running =
            Running { tree, passes: [false, true].map(pass), timeout: "timeout".into(), token };
        running.arm(false);
        running.arm(true);
        self.running = Some(running);
    }
}

fn next_token() -> u64 {
    static TOKENS: std::sync::atomic::AtomicU64 = std::sync::atomic::AtomicU64::new(0);
    TOKENS.fetch_add(1, std::sync::atomic::Ordering::Relaxed)
}

impl Running {
    fn arm(&mut self, in_physics: bool) {
        if self.tree.is_instance_valid()
            && let Some(mut timer) =
                self.tree.create_timer_ex(0.0).process_in_physics(in_physics).done()
        {
            timer.connect_flags(
                &self.timeout,
                &self.passes[usize::from(in_physics)],
                ConnectFlags::DEFERRED,
            );
        }
    }
}

fn run(token: u64, in_physics: bool) {
    let effects = registry::try_with(|registry| {
        registry.late.running.as_mut().filter(|running| running.token == token)?.arm(in_physics);
        let tick = in_physics.then(|| registry.now());
        registry.follow_platforms(in_physics);
        if let Some(tick) = tick {
            registry.end_tick();
            registry.prepare_step(tick);
        }
        Some((std::mem::take(&mut registry.effects), registry.bodies.is_empty()))
    });
    match effects.flatten() {
        Some((_, true)) => registry::release_engine_objects(),
        Some((effects, false)) => effects::apply(effects, true),
        None => {}
    }
}

impl Registry {
    fn follow_platforms(&mut self, in_physics: bool) {
        let disturbed: Vec<_> =
            (0..self.levels.len()).flat_map(|level| self.find_disturbed(level)).collect();
        for id in disturbed {
            self.lend(id, |registry, record| {
                if !record.can_be_carried() {
                    return;
                }
                let node = &record.node;
                let delta = if in_physics {
                    node.get_physics_process_delta_time()
                } else {
                    node.get_process_delta_time()
                };
                let delta = if delta > 0.0 { delta } else { clock::unscaled_tick() };
                let other_clock =
                    !in_physics || record.last_move.is_some_and(|moment| !moment.in_physics);
                registry.solve(
                    record,
                    Action::FollowLate,
                    Tick { other_clock, ..Tick::new(delta) },
                    0,
                );
            });
        }
    }

    fn end_tick(&mut self) {
        if self.server.threaded {
            self.look_ahead_for_idle_moves();
        }
        self.levels.retain_mut(|level| level.end_tick(&self.server));
        if let Some(tracker) = &mut self.tracker {
            tracker.take_new_nodes();
        }
        let late = &mut self.late;
        let nodes = late.running.as_ref().map_or(0, |running| running.tree.get_node_count());
        if nodes > late.node_count + SUDDEN_GROWTH {
            self.levels.iter_mut().for_each(|level| level.recount_all());
            late.node_count = nodes;
        }
        late.node_count = late.node_count.min(nodes);
        late.ticks += 1;
        if late.ticks.is_multiple_of(HOUSEKEEPING_INTERVAL) {
            self.keep_house();
        }
    }

    /// A body that moves from `_process` cannot ask threaded physics then, so it is asked now.
    fn look_ahead_for_idle_moves(&mut self) {
        let idle = self.bodies.iter().filter(|(_, record)| {
            record.as_ref().is_some_and(|record| {
                record.last_move.is_some_and(|moment| !moment.in_physics) && record.can_be_carried()
            })
        });
        for id in idle.map(|(&id, _)| id).collect::<Vec<_>>() {
            self.lend(id, |registry, record| {
                let delta = record.node.get_physics_process_delta_time();
                registry.inspect(record, |body| body.reach(4.0 * delta).grown(64.0), |_, _| ());
            });
        }
    }

    fn keep_house(&mut self) {
        if let Some(tracker) = &mut self.tracker {
            tracker.forget_gone();
        }
        self.pairing.rigid_bodies.forget_gone();
        let freed: Vec<_> =
            self.bodies.keys().copied().filter(|id| !id.lookup_validity()).collect();
        // A body that is freed on another thread cannot take its record with it.
        for id in freed {
            if let Some(mut record) = self.bodies.remove(&id).flatten() {
                self.withdraw(&mut record);
            }
        }
    }
}
