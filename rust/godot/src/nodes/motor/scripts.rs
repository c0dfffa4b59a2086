//! A motor's scripted abilities. Any hook may free or change anything, so each part of a step
//! looks again at what is there.

use godot::prelude::*;
use surefoot_core::motor::{Input, Moves, Takeover};

use super::PlatformerMotor2D;
use super::ability::{PlatformerAbility2D, call_hook};
use crate::engine::convert::to_core;
use crate::nodes::body::PlatformerBody2D;
use crate::runtime;

type Motor = Gd<PlatformerMotor2D>;
type Ability = Gd<PlatformerAbility2D>;

fn alive(motor: &Motor) -> Option<Motor> {
    motor.is_instance_valid().then(|| motor.clone())
}

fn is_usable(ability: &Ability, motor: &Motor) -> bool {
    ability.is_instance_valid()
        && ability.get_parent().is_some_and(|parent| parent.instance_id() == motor.instance_id())
        && ability.bind().enabled
        && !ability.is_queued_for_deletion()
        && ability.is_inside_tree()
        && ability.can_process()
}

fn can_be_interrupted(ability: &Ability) -> bool {
    call_hook(ability, "_can_be_interrupted", &[]).is_some_and(|answer| answer.booleanize())
}

impl PlatformerMotor2D {
    pub(super) fn abilities(&self) -> Vec<Ability> {
        self.base().get_children().iter_shared().filter_map(|child| child.try_cast().ok()).collect()
    }

    pub(super) fn active(&self) -> Option<Ability> {
        Gd::try_from_instance_id(self.active_ability?).ok()
    }

    #[inline]
    pub(super) fn has_scripts(&mut self) -> bool {
        if self.has_abilities.is_none() {
            self.has_abilities = Some(!self.abilities().is_empty());
        }
        self.has_abilities == Some(true) || self.active_ability.is_some()
    }

    /// Lets an ability start, and the active one steer. `None` if the motor or the body has gone.
    pub(super) fn steer_by_scripts(
        this: &Motor,
        body: &Gd<PlatformerBody2D>,
        input: &mut Input,
        delta: f64,
    ) -> Option<()> {
        Self::end_unusable(this)?;
        Self::start_ability(this, body.instance_id_unchecked(), input)?;
        Self::end_unusable(this)?;
        body.is_instance_valid().then_some(())?;
        let (active, throws) = (this.bind().active(), this.bind().throws);
        let Some(mut ability) = active else { return Some(()) };
        let velocity =
            runtime::with_shared(body.instance_id_unchecked(), |shared| shared.velocity());
        let (velocity, crouches) = (velocity.to_variant(), ability.bind().crouches);
        let yields = can_be_interrupted(&ability);
        let steered = call_hook(&ability, "_steer", &[velocity.clone(), delta.to_variant()]);
        let steered = steered.unwrap_or(velocity);
        let velocity = steered.try_to::<Vector2>().ok().filter(|velocity| velocity.is_finite());
        if ability.is_instance_valid() && velocity.is_none() {
            let problem = format_args!("_steer() returned {steered} and not a finite Vector2");
            ability.bind_mut().turn_off(problem);
        }
        // The velocity counts even if the hook called `finish()`, but not if it threw the character.
        let counts = alive(this)?.bind().throws == throws && is_usable(&ability, this);
        let velocity = velocity.filter(|_| counts).map(to_core);
        input.takeover = velocity.map(|velocity| Takeover { velocity, crouches, yields });
        Self::end_unusable(this)?;
        body.is_instance_valid().then_some(())
    }

    pub(super) fn tell_scripts_of_move(this: &Motor, input: &Input, moves: Moves) -> Option<()> {
        Self::end_unusable(this)?;
        let is_interrupted = moves.jump.is_some() || moves.dash || this.bind().motor.is_busy();
        if is_interrupted && input.takeover.is_some_and(|takeover| takeover.yields) {
            return Self::end_ability(this);
        }
        let ability = this.bind().active()?;
        call_hook(&ability, "_after_move", &[]);
        Self::end_unusable(this)
    }

    /// `None` if the motor has gone.
    pub(super) fn end_ability(this: &Motor) -> Option<()> {
        let ability = alive(this)?.bind().active();
        alive(this)?.bind_mut().active_ability = None;
        ability.and_then(|ability| call_hook(&ability, "_end", &[]));
        alive(this).map(drop)
    }

    fn end_unusable(this: &Motor) -> Option<()> {
        let ability = alive(this)?.bind().active();
        if ability.is_some_and(|ability| is_usable(&ability, this)) {
            Some(())
        } else {
            Self::end_ability(this)
        }
    }

    fn start_ability(this: &Motor, body: InstanceId, input: &mut Input) -> Option<()> {
        let abilities = {
            let mut this = this.clone();
            let mut own = this.bind_mut();
            if own.active_ability.is_none() {
                own.motor.turn(input);
            }
            own.abilities()
        };
        for ability in abilities {
            let (motor, active) = (alive(this)?.bind().motor, this.bind().active_ability);
            if motor.is_stunned() || active == Some(ability.instance_id_unchecked()) {
                break;
            }
            let starts = is_usable(&ability, this)
                && (!motor.is_holding_on() || ability.bind().starts_while_holding)
                && call_hook(&ability, "_can_start", &[]).is_some_and(|answer| answer.booleanize());
            let yields = starts && can_be_interrupted(&ability);
            if starts && !(yields && motor.is_busy()) {
                Self::end_ability(this)?;
                let mut this = this.clone();
                let mut own = this.bind_mut();
                own.active_ability = Some(ability.instance_id_unchecked());
                if !yields {
                    runtime::with_state(body, |state, _| own.motor.spend_presses(input, state));
                }
                drop(own);
                call_hook(&ability, "_start", &[]);
                break;
            }
        }
        Some(())
    }
}
