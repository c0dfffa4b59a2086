//! One step of a motor. Any signal handler may free the motor or the body, or call back into them,
//! so no borrow lasts from one part of the step to the next.

use godot::classes::Engine;
use godot::prelude::*;
use surefoot_core::motor::arcs::{self, Arc};
use surefoot_core::motor::{self, Actor, JumpKind, Report};
use surefoot_core::{Body, Look, Outline, Settings, State, limits};

use super::{PlatformerMotor2D, warnings};
use crate::engine::convert::{to_core, to_engine};
use crate::nodes::body::PlatformerBody2D;
use crate::nodes::ticker::tick_length;
use crate::runtime;

type Motor = Gd<PlatformerMotor2D>;

/// A motor and its body, as the core's tick sees them.
pub(super) struct Nodes {
    pub motor: Motor,
    pub body: Gd<PlatformerBody2D>,
    pub delta: f64,
}

impl Actor for Nodes {
    fn lend<T>(
        &mut self,
        action: impl FnOnce(&mut motor::Motor, &Settings, &mut State) -> T,
    ) -> Option<T> {
        (self.motor.is_instance_valid() && self.body.is_instance_valid()).then_some(())?;
        let id = self.body.instance_id_unchecked();
        let before = runtime::with_shared(id, |shared| shared.velocity());
        let (mut state, settings) = runtime::with_state(id, |state, settings| (*state, *settings));
        state.velocity = to_core(before);
        let result = action(&mut self.motor.bind_mut().motor, &settings, &mut state);
        runtime::with_state(id, |real, _| real.take_requests(&state));
        if to_engine(state.velocity) != before {
            runtime::with_shared(id, |shared| shared.set_velocity(to_engine(state.velocity)));
        }
        Some(result)
    }

    fn look(&mut self, look: Look) {
        runtime::look(self.body.instance_id_unchecked(), self.delta, look);
    }

    fn drop_through(&mut self) {
        runtime::drop_through(self.body.instance_id_unchecked());
    }

    fn step(&mut self, delta: f64) {
        runtime::move_by_motor(self.body.instance_id_unchecked(), delta);
    }
}

fn announce(this: &mut Motor, Report { moves, landed }: Report) {
    let jump = moves.jump.map(|kind| match kind {
        JumpKind::Floor => "jumped",
        JumpKind::Air => "air_jumped",
        JumpKind::Wall => "wall_jumped",
        JumpKind::Stroke => "stroked",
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

impl PlatformerMotor2D {
    pub(super) fn step_if_automatic(node: Gd<Node>, delta: f64) {
        if let Ok(this) = node.try_cast::<Self>()
            && this.bind().auto_step
        {
            Self::run_step(this, delta);
        }
    }

    pub(super) fn run_step(mut this: Motor, delta: f64) {
        let mut own = this.bind_mut();
        if let Some(pilot) = own.pilot.filter(|_| !own.stepping) {
            drop(own);
            (pilot.steer)(pilot.node, &mut this, delta);
            if !this.is_instance_valid() {
                return;
            }
            own = this.bind_mut();
        }
        let Some(body) = own.begin_step(delta) else { return };
        let (id, mut input) = (body.instance_id_unchecked(), own.take_input());
        let motor = &own.motor;
        own.presses =
            (motor.is_jump_new(&input), motor.is_dash_new(&input), motor.is_down_new(&input));
        let is_animated = own.animation.is_some();
        let (has_scripts, mut profile) = (own.has_scripts(), Some(own.settings()));
        drop(own);
        let nodes = &mut Nodes { motor: this.clone(), body, delta };
        if has_scripts {
            let steered = Self::steer_by_scripts(&this, &nodes.body, &mut input, delta);
            profile = steered.map(|()| this.bind().settings());
        }
        let report = profile.and_then(|profile| motor::tick(nodes, &profile, &input, delta));
        if let Some(report) = report.filter(|_| has_scripts) {
            Self::tell_scripts_of_move(&this, &input, report.moves);
        }
        if let Some(report) =
            report.filter(|_| this.is_instance_valid() && !runtime::signals_muted(id))
        {
            if is_animated {
                Self::animate(&mut this, report.moves);
            }
            if this.is_instance_valid() {
                announce(&mut this, report);
            }
        }
        if this.is_instance_valid() {
            this.bind_mut().stepping = false;
        }
    }

    /// The arcs of this character on the real level, with the body that they were played with.
    pub fn trace_arcs(this: &Motor) -> Option<(Body, Outline, Vec<Arc>)> {
        let (body, profile) = (this.bind().body()?, this.bind().settings());
        let delta = tick_length();
        runtime::dry_run(body.instance_id(), |start, run| {
            let outline = run.outline();
            let mut act = |body: &mut Body, action, delta| run.act(body, action, delta);
            Some((start, outline, arcs::trace(&start, &profile, delta, &mut act).ok()?))
        })?
    }

    pub(super) fn body_to_move(&mut self) -> Option<Gd<PlatformerBody2D>> {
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
        let state = (self.state_number(), self.active_ability);
        (std::mem::replace(&mut self.announced, state) != state).then_some(state.0)
    }
}
