//! Sliding down a wall, and jumping off it.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::{Ability, Claim, is_amount};
use crate::body::Grip;
use crate::motor::profile::{OutOfRange, in_range};
use crate::motor::settle::Settling;
use crate::motor::steer::Steering;
use crate::motor::{Activity, JumpKind, Motor, Side};
use crate::tolerance;

/// With no steering, a body beside a wall leans on it at this speed to keep the contact.
const LEAN: f64 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WallSettings {
    pub slide_enabled: bool,
    /// The top falling speed while steering into a wall. 0 clings.
    pub slide_speed: f64,
    pub jump_enabled: bool,
    pub jump_height: f64,
    /// The speed away from the wall.
    pub jump_speed: f64,
    /// How long steering is ignored after a wall jump. 0 turns it off.
    pub jump_control_lock: f64,
    /// A wall this near can be jumped off untouched. 0 turns it off.
    pub jump_reach: f64,
}

impl Default for WallSettings {
    fn default() -> Self {
        Self {
            slide_enabled: false,
            slide_speed: 80.0,
            jump_enabled: false,
            jump_height: 64.0,
            jump_speed: 220.0,
            jump_control_lock: 0.15,
            jump_reach: 0.0,
        }
    }
}

impl WallSettings {
    pub(crate) fn check(&self) -> Result<(), OutOfRange> {
        in_range("wall_slide_speed", self.slide_speed, 0.0)?;
        in_range("wall_jump_height", self.jump_height, 0.0)?;
        in_range("wall_jump_speed", self.jump_speed, 0.0)?;
        in_range("wall_jump_control_lock", self.jump_control_lock, 0.0)?;
        in_range("wall_jump_reach", self.jump_reach, 0.0)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Wall {
    pub touch: Option<WallTouch>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct WallTouch {
    pub side: Side,
    /// Zero while the body is against the wall.
    pub age: f64,
}

impl Wall {
    /// The side on which the last step ended against a wall, in the air.
    fn touched(&self) -> Option<Side> {
        self.touch.filter(|touch| touch.age == 0.0).map(|touch| touch.side)
    }

    fn is_gripped(&self, settings: &WallSettings, steering: f64) -> bool {
        settings.slide_enabled
            && self.touched().is_some_and(|side| Side::of(steering) == Some(side))
    }
}

/// The side of the nearest wall within reach. Of two as near, it is the one ahead.
fn wall_in_reach(tick: &mut Steering) -> Option<Side> {
    let (reach, ahead) = (tick.profile.wall.jump_reach, tick.motor.facing);
    (reach > 0.0).then_some(())?;
    tick.look(|senses| {
        let walls = [ahead, ahead.opposite()].into_iter().filter_map(|side| {
            let (distance, normal) =
                senses.sweep(DVec2::X * side.sign(), reach + senses.slack())?;
            (normal.y.abs() <= tolerance::UPRIGHT_WALL).then_some((distance, side))
        });
        walls.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, side)| side)
    })?
}

impl Ability for Wall {
    fn jump(tick: &mut Steering) -> Claim {
        let settings = &tick.profile.wall;
        if !settings.jump_enabled || tick.body.jump.can_jump() {
            return Claim::Continue(());
        }
        let remembered = tick.motor.wall.touch.map(|touch| touch.side);
        let Some(side) = remembered.or_else(|| wall_in_reach(tick)) else {
            return Claim::Continue(());
        };
        tick.body.jump.take_press();
        tick.take_off(settings.jump_height);
        let motor = &mut *tick.motor;
        (motor.wall.touch, motor.facing) = (None, side.opposite());
        (motor.control_lock, motor.momentum.speed) = (settings.jump_control_lock, 0.0);
        tick.across = motor.facing.sign() * settings.jump_speed;
        Claim::Break(Some(JumpKind::Wall))
    }

    #[inline]
    fn adjust(tick: &mut Steering) {
        let (wall, settings) = (tick.motor.wall, &tick.profile.wall);
        let Some(side) = wall.touched() else { return };
        if settings.jump_enabled {
            tick.lean = side.sign() * LEAN;
        }
        if wall.is_gripped(settings, tick.steering) {
            tick.slide_speed = Some(settings.slide_speed);
            if tick.rise <= tolerance::SPEED && !tick.is_taken() && !tick.motor.swim.is_swimming {
                tick.hold(Grip::Wall);
            }
        }
    }

    #[inline]
    fn advance_timers(tick: &mut Steering) {
        let (touch, window) = (&mut tick.motor.wall.touch, tick.settings.assists.coyote_window);
        let aged = touch.map(|touch| WallTouch { age: touch.age + tick.delta, ..touch });
        *touch = aged.filter(|touch| touch.age <= window + tolerance::TIME);
    }

    #[inline]
    fn settle(step: &mut Settling) {
        if step.body.is_on_floor() {
            step.motor.wall.touch = None;
        } else if let Some(side) = step.wall
            && step.body.wall_normal().dot(step.up).abs() <= tolerance::UPRIGHT_WALL
        {
            step.motor.wall.touch = Some(WallTouch { side, age: 0.0 });
        }
    }

    #[inline]
    fn activity(step: &Settling) -> Option<Activity> {
        let is_gripped = step.motor.wall.is_gripped(&step.profile.wall, step.input.steering());
        (is_gripped && step.rise <= tolerance::SPEED).then_some(Activity::WallSlide)
    }

    /// The wall is still there after a jump or a dash.
    fn end(_: &mut Steering) {}

    fn cancel(motor: &mut Motor) {
        motor.wall.touch = None;
    }

    fn is_possible(motor: &Motor) -> bool {
        motor.wall.touch.is_none_or(|touch| is_amount(touch.age))
    }
}
