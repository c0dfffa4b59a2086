//! One step of a motor. Any signal handler may free the motor or the body, or call back into them,
//! so no borrow lasts from one part of the step to the next.

use godot::classes::{Engine, ProjectSettings};
use godot::prelude::*;
use surefoot_core::motor::arcs::{self, Arc};
use surefoot_core::motor::{JumpKind, Moves};
use surefoot_core::{Body, Settings, State, limits};

use super::{PlatformerMotor2D, warnings};
use crate::body::rehearsal::rehearse;
use crate::body::{PlatformerBody2D, drive};
use crate::convert::{to_core, to_engine};

type Motor = Gd<PlatformerMotor2D>;

pub(super) fn run(mut this: Motor, delta: f64) {
    let Some(body) = this.bind_mut().begin_step(delta) else { return };
    let stepped = move_body(&mut this, &body, delta);
    if let Some((moves, landed)) = stepped.filter(|_| !drive::signals_muted(&body)) {
        announce(&mut this, moves, landed);
    }
    if this.is_instance_valid() {
        this.bind_mut().stepping = false;
    }
}

/// Returns what began and the speed of a landing, unless a node was freed on the way.
fn move_body(
    this: &mut Motor,
    body: &Gd<PlatformerBody2D>,
    delta: f64,
) -> Option<(Moves, Option<f64>)> {
    let alive = |this: &Motor| (this.is_instance_valid() && body.is_instance_valid()).then_some(());
    let input = this.bind_mut().take_input();
    let profile = this.bind().settings();

    if drive::with_state(body, |state, _| this.bind_mut().motor.press(&input, state)) {
        drive::drop_through(body);
        alive(this)?;
    }
    let moves = lend(this, body, |motor, settings, state| {
        motor.steer(&profile, &input, settings, state, delta)
    });
    drive::step(body, delta);
    alive(this)?;
    let landed =
        lend(this, body, |motor, settings, state| motor.settle(&profile, &input, settings, state));
    Some((moves, landed))
}

/// Lends the core's motor and body, with the velocity that the node has now.
fn lend<T>(
    this: &mut Motor,
    body: &Gd<PlatformerBody2D>,
    action: impl FnOnce(&mut surefoot_core::motor::Motor, &Settings, &mut State) -> T,
) -> T {
    let before = body.bind().get_velocity();
    let mut this = this.bind_mut();
    let (result, after) = drive::with_state(body, |state, settings| {
        let mut lent = *state;
        lent.velocity = to_core(before);
        let result = action(&mut this.motor, settings, &mut lent);
        state.jump = lent.jump;
        (result, to_engine(lent.velocity))
    });
    if after != before {
        body.bind().set_velocity(after);
    }
    result
}

fn announce(this: &mut Motor, moves: Moves, landed: Option<f64>) {
    let jump = moves.jump.map(|kind| match kind {
        JumpKind::Floor => "jumped",
        JumpKind::Air => "air_jumped",
        JumpKind::Wall => "wall_jumped",
    });
    let state = this.bind_mut().take_new_state();
    let signals = [
        moves.dash.then_some(("dashed", None)),
        jump.map(|signal| (signal, None)),
        landed.map(|speed| ("landed", Some(speed.to_variant()))),
        state.map(|state| ("state_changed", Some(state.to_variant()))),
    ];
    for (signal, argument) in signals.into_iter().flatten() {
        if this.is_instance_valid() {
            this.emit_signal(signal, argument.as_slice());
        }
    }
}

pub(super) fn launch(mut this: Motor, velocity: Vector2, control_lock: f64) {
    let Some(body) = this.bind_mut().body_to_move() else { return };
    let launched = lend(&mut this, &body, |motor, settings, state| {
        motor.launch(to_core(velocity), control_lock, settings, state)
    });
    if !launched {
        let fix = "Give it a finite velocity, and a control_lock of 0 or more.";
        let message = format!("launch({velocity}, {control_lock}) was ignored. {fix}");
        this.bind_mut().error("launch", message);
    }
}

impl PlatformerMotor2D {
    /// The arcs of this character on the real level, with the body that they were played with.
    pub fn trace_arcs(this: &Motor) -> Option<(Body, Vec<Arc>)> {
        let (body, profile) = (this.bind().body()?, this.bind().settings());
        // The engine's own tick rate is not the project's while the editor runs.
        let rate =
            ProjectSettings::singleton().get_setting("physics/common/physics_ticks_per_second");
        let delta = 1.0 / f64::from(rate.try_to::<u32>().ok()?);
        rehearse(&body, |rehearsal| {
            let start = rehearsal.body();
            (
                start,
                arcs::trace(&start, &profile, delta, &mut |body, delta| {
                    rehearsal.step(body, delta);
                }),
            )
        })
    }

    fn body_to_move(&mut self) -> Option<Gd<PlatformerBody2D>> {
        if Engine::singleton().is_editor_hint() {
            return None;
        }
        let body = self.body();
        if body.is_none() {
            self.error("parent", warnings::NO_BODY);
        }
        body
    }

    fn begin_step(&mut self, delta: f64) -> Option<Gd<PlatformerBody2D>> {
        let body = self.body_to_move()?;
        if self.stepping {
            let fix = "Call it later, with call_deferred().";
            self.error("nested", format!("step() was called from a signal of a step. {fix}"));
        } else if !body.is_inside_tree() {
            self.error(
                "tree",
                "step() was called outside the scene tree. Add the body to it first.",
            );
        } else if !(0.0..=limits::DELTA).contains(&delta) {
            let fix = format!("Pass from 0 to {} seconds.", limits::DELTA);
            self.error("delta", format!("step({delta}) was ignored. {fix}"));
        } else if delta > 0.0 {
            if body.bind().is_floating() {
                self.error("floating", warnings::FLOATING);
            }
            self.stepping = true;
            return Some(body);
        }
        None
    }

    fn take_new_state(&mut self) -> Option<i64> {
        let activity = self.motor.activity();
        (std::mem::replace(&mut self.announced, activity) != activity).then(|| self.get_state())
    }
}
