//! What a game does to a character between steps: throws, blows and respawns.

use godot::prelude::*;
use surefoot_core::motor::{Actor, Motor};
use surefoot_core::{DVec2, Error, Settings, State, limits};

use super::PlatformerMotor2D;
use super::step::Nodes;
use crate::engine::convert::to_core;
use crate::runtime;

type Throw = fn(&mut Motor, DVec2, f64, &Settings, &mut State) -> Result<(), Error>;

impl PlatformerMotor2D {
    pub(super) fn run_launch(this: Gd<Self>, velocity: Vector2, control_lock: f64) {
        Self::throw(this, Motor::launch, ["launch", "control_lock"], velocity, control_lock);
    }

    pub(super) fn run_knock_back(this: Gd<Self>, velocity: Vector2, stun_time: f64) {
        Self::throw(this, Motor::knock_back, ["knock_back", "stun_time"], velocity, stun_time);
    }

    pub(super) fn run_reset(mut this: Gd<Self>, position: Vector2) {
        let Some(mut body) = this.bind_mut().body_to_move() else { return };
        if !position.is_finite() || to_core(position).abs().max_element() >= limits::COORDINATE {
            let fix = format!("Give it a finite position within {} px.", limits::COORDINATE);
            return this
                .bind_mut()
                .error("reset_at", format!("reset_at({position}) was ignored. {fix}"));
        }
        if Self::interrupt(&mut this).is_none() || !body.is_instance_valid() {
            return;
        }
        {
            let mut own = this.bind_mut();
            own.motor.reset();
            own.jump_pressed = false;
        }
        runtime::respawn(body.instance_id(), position);
        if body.is_instance_valid() {
            body.reset_physics_interpolation();
        }
    }

    /// The ability ends first, so that its `_end()` cannot undo what follows.
    fn interrupt(this: &mut Gd<Self>) -> Option<()> {
        this.bind_mut().throws += 1;
        Self::end_ability(this)
    }

    fn throw(
        mut this: Gd<Self>,
        throw: Throw,
        [method, time_name]: [&'static str; 2],
        velocity: Vector2,
        time: f64,
    ) {
        let Some(body) = this.bind_mut().body_to_move() else { return };
        if velocity.is_finite() && (0.0..f64::INFINITY).contains(&time) {
            Self::interrupt(&mut this);
        }
        if !this.is_instance_valid() {
            return;
        }
        let thrown = Nodes { motor: this.clone(), body, delta: 0.0 }
            .lend(|motor, settings, state| throw(motor, to_core(velocity), time, settings, state));
        if matches!(thrown, Some(Err(_))) {
            let fix = format!("Give it a finite velocity, and a {time_name} of 0 or more.");
            this.bind_mut()
                .error(method, format!("{method}({velocity}, {time}) was ignored. {fix}"));
        }
    }
}
