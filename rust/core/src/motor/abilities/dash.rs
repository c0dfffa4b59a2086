//! A straight burst, with no gravity.

use std::f64::consts::FRAC_1_SQRT_2;

use serde::{Deserialize, Serialize};

use super::{Ability, is_amount};
use crate::motor::profile::{OutOfRange, in_range};
use crate::motor::settle::Settling;
use crate::motor::steer::Steering;
use crate::motor::{Activity, Motor};
use crate::tolerance;

/// A stick that is steered less than this dashes straight up or down.
const DIAGONAL: f64 = 0.38;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DashSettings {
    pub enabled: bool,
    pub distance: f64,
    pub time: f64,
    /// From the end of one dash to the start of the next.
    pub cooldown: f64,
    /// Dashes in mid-air between landings.
    pub air_dashes: u32,
    /// Up and down aim it too.
    pub eight_way: bool,
}

impl Default for DashSettings {
    fn default() -> Self {
        Self {
            enabled: false,
            distance: 96.0,
            time: 0.16,
            cooldown: 0.3,
            air_dashes: 1,
            eight_way: false,
        }
    }
}

impl DashSettings {
    pub(crate) fn check(&self) -> Result<(), OutOfRange> {
        in_range("dash_distance", self.distance, 0.0)?;
        in_range("dash_time", self.time, 0.0)?;
        in_range("dash_cooldown", self.cooldown, 0.0)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Dash {
    pub was_held: bool,
    /// The share of the dash under way that is done.
    pub done: Option<f64>,
    pub cooldown: f64,
    pub air_dashes_used: u32,
    /// `None` for a level dash.
    pub aim: Option<Aim>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Aim {
    is_upward: bool,
    is_diagonal: bool,
}

impl Dash {
    fn stop(&mut self, settings: &DashSettings) {
        (self.done, self.aim, self.cooldown) = (None, None, settings.cooldown);
    }
}

impl Ability for Dash {
    #[inline]
    fn begin(tick: &mut Steering) {
        let is_pressed = tick.motor.is_dash_new(tick.input);
        let (settings, dash) = (&tick.profile.dash, &mut tick.motor.dash);
        dash.was_held = tick.input.dash_held;
        if !settings.enabled || !is_pressed {
            return;
        }
        let ready = dash.done.is_none() && dash.cooldown == 0.0 && tick.motor.control_lock == 0.0;
        let is_free = tick.grounded || tick.motor.climb.is_climbing;
        let allowed = is_free || dash.air_dashes_used < settings.air_dashes;
        // From a ledge it would only be spent on the wall.
        if !ready || !allowed || tick.is_overruled || tick.motor.ledge.is_held() {
            return;
        }
        tick.hand_over();
        let is_aimed = tick.vertical > 0.0 || (tick.vertical < 0.0 && !tick.grounded);
        let aim =
            Aim { is_upward: tick.vertical > 0.0, is_diagonal: tick.steering.abs() > DIAGONAL };
        let dash = &mut tick.motor.dash;
        dash.air_dashes_used += u32::from(!is_free);
        (dash.done, dash.aim) = (Some(0.0), (settings.eight_way && is_aimed).then_some(aim));
        (tick.motor.jump_height, tick.motor.momentum.speed) = (None, 0.0);
        (tick.rise, tick.moves.dash) = (0.0, true);
    }

    #[inline]
    fn steer(tick: &mut Steering) -> Option<f64> {
        let (done, settings) = (tick.motor.dash.done?, &tick.profile.dash);
        if done >= 1.0 - tolerance::TIME || !settings.enabled {
            Self::end(tick);
            return None;
        }
        // A whole number of ticks, so that the distance is exact and the speed even.
        let ticks = (settings.time / tick.delta).round().max(1.0);
        let share = (1.0 / ticks).min(1.0 - done);
        tick.motor.dash.done = Some((done + share).min(1.0));
        let speed = settings.distance * share / tick.delta;
        let (across, rise) = tick.motor.dash.aim.map_or((1.0, 0.0), |aim| {
            let rise = if aim.is_upward { 1.0 } else { -1.0 };
            if aim.is_diagonal { (FRAC_1_SQRT_2, rise * FRAC_1_SQRT_2) } else { (0.0, rise) }
        });
        (tick.across, tick.rise) = (tick.motor.facing.sign() * across * speed, rise * speed);
        Some(tick.rise)
    }

    #[inline]
    fn advance_timers(tick: &mut Steering) {
        tick.motor.dash.cooldown = tick.count_down(tick.motor.dash.cooldown);
    }

    #[inline]
    fn settle(step: &mut Settling) {
        let dash = &mut step.motor.dash;
        let is_stopped = match dash.aim {
            Some(_) => step.rise.abs() <= tolerance::SPEED,
            None => step.wall == Some(step.motor.facing),
        };
        if dash.done.is_some() && is_stopped && step.across.abs() <= tolerance::SPEED {
            dash.stop(&step.profile.dash);
        }
    }

    #[inline]
    fn activity(step: &Settling) -> Option<Activity> {
        step.motor.dash.done.map(|_| Activity::Dash)
    }

    fn end(tick: &mut Steering) {
        let (dash, most) = (&mut tick.motor.dash, tick.profile.run_speed);
        if dash.done.is_none() {
            return;
        }
        if dash.aim.is_some() {
            tick.rise = tick.rise.clamp(-most, most);
        }
        tick.across = tick.across.clamp(-most, most);
        dash.stop(&tick.profile.dash);
    }

    fn cancel(motor: &mut Motor) {
        (motor.dash.done, motor.dash.aim) = (None, None);
    }

    #[inline]
    fn refill(motor: &mut Motor) {
        motor.dash.air_dashes_used = 0;
    }

    fn has_control(motor: &Motor) -> bool {
        motor.dash.done.is_some()
    }

    #[inline]
    fn locks_facing(motor: &Motor) -> bool {
        motor.dash.done.is_some()
    }

    fn is_possible(Motor { dash, .. }: &Motor) -> bool {
        is_amount(dash.cooldown) && dash.done.is_none_or(|done| (0.0..=1.0).contains(&done))
    }
}
