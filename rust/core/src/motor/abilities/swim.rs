//! Swimming.
//!
//! ```text
//!        +---+
//!    ~~~~|~~~|~~~~   A body floats with 70% of its height under water. It starts to swim when it
//!        |   |       is deeper than that, and stops when its middle is out, or when it can stand.
//!        +---+
//! ```

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::{Ability, Claim};
use crate::level::ZoneKind;
use crate::motor::profile::{OutOfRange, in_range};
use crate::motor::settle::Settling;
use crate::motor::steer::Steering;
use crate::motor::{Activity, JumpKind};
use crate::solver::Matter;
use crate::tolerance;

/// The share of a floating body's height that is under water.
const DRAFT: f64 = 0.7;

/// The rate of the exponential decay of a speed towards its goal, per second.
const DRAG: f64 = 8.0;

/// A speed this near to its goal has reached it.
const SETTLED: f64 = 0.5;

/// The upward speed of a stroke, as a multiple of the swimming speed.
const STROKE: f64 = 1.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SwimSettings {
    pub enabled: bool,
    /// The top speed, in any direction.
    pub speed: f64,
    /// At 1 a body hangs still. At 2 it rises at `speed` by itself, and at 0 it sinks at that.
    pub buoyancy: f64,
}

impl Default for SwimSettings {
    fn default() -> Self {
        Self { enabled: false, speed: 120.0, buoyancy: 1.4 }
    }
}

impl SwimSettings {
    pub(crate) fn check(&self) -> Result<(), OutOfRange> {
        in_range("swim_speed", self.speed, 0.0)?;
        in_range("swim_buoyancy", self.buoyancy, 0.0)
    }

    /// The upward speed of a body that is left alone.
    fn drift(&self) -> f64 {
        (self.buoyancy - 1.0) * self.speed
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Swim {
    pub is_swimming: bool,
    /// It has jumped out, and the water has no hold on it until the peak.
    is_leaping: bool,
}

/// How a swimming body lies in the water.
#[derive(Clone, Copy, Default)]
pub(crate) struct Immersion {
    /// How far it is below where it would float.
    depth: f64,
    is_head_out: bool,
}

impl Ability for Swim {
    #[inline]
    fn begin(tick: &mut Steering) {
        let was = std::mem::take(&mut tick.motor.swim);
        let settings = &tick.profile.swim;
        if !settings.enabled || tick.handhold.is_some() {
            return;
        } else if was.is_leaping && tick.rise > tolerance::SPEED {
            return tick.motor.swim = was;
        }
        let fastest = (STROKE * settings.speed * tick.input.speed_scale).max(settings.drift());
        let (travel, is_on_floor) = (fastest * tick.delta, tick.body.is_on_floor());
        let immersion = tick.look(|senses| {
            let (height, slack) = (senses.size().y, senses.slack());
            let (water, middle) = (Matter::Zone(ZoneKind::Water), DVec2::Y * height / 2.0);
            let above = senses.run_of(water, middle, DVec2::Y, height + travel.min(height));
            let depth = middle.y + above - DRAFT * height;
            let swims = depth > slack || (was.is_swimming && above > 0.0 && !is_on_floor);
            let depth = if depth.abs() > slack { depth } else { 0.0 };
            swims.then_some(Immersion { depth, is_head_out: above < middle.y - slack })
        });
        let Some(immersion) = immersion.flatten() else { return };
        (tick.immersion, tick.motor.swim.is_swimming) = (immersion, true);
        (tick.motor.jump_height, tick.motor.momentum.speed) = (None, 0.0);
        tick.motor.refill();
    }

    fn jump(tick: &mut Steering) -> Claim {
        if !tick.motor.swim.is_swimming {
            return Claim::Continue(());
        }
        tick.body.jump.clear();
        if tick.immersion.is_head_out {
            tick.take_off(tick.profile.jump_height);
            tick.motor.swim = Self { is_swimming: false, is_leaping: true };
            return Claim::Break(Some(JumpKind::Floor));
        }
        tick.hand_over();
        tick.rise = tick.rise.max(STROKE * tick.profile.swim.speed * tick.input.speed_scale);
        Claim::Break(Some(JumpKind::Stroke))
    }

    #[inline]
    fn steer(tick: &mut Steering) -> Option<f64> {
        tick.motor.swim.is_swimming.then(|| swim(tick))
    }

    #[inline]
    fn activity(step: &Settling) -> Option<Activity> {
        step.motor.swim.is_swimming.then_some(Activity::Swim)
    }
}

fn swim(tick: &mut Steering) -> f64 {
    let (settings, delta) = (&tick.profile.swim, tick.delta);
    let speed = settings.speed * tick.input.speed_scale;
    let is_locked = tick.motor.control_lock > 0.0;
    let stick = if is_locked { DVec2::ZERO } else { DVec2::new(tick.steering, tick.vertical) };
    let mut goal = stick.clamp_length_max(1.0) * speed;
    if stick.y == 0.0 {
        goal.y = settings.drift();
    }
    // Integrated exactly, so that a plunge is as deep at every tick rate.
    let lost = -libm::expm1(-DRAG * delta);
    let ease = |from: f64, goal: f64| match from - goal {
        gap if gap.abs() <= SETTLED => (goal, goal),
        gap => (goal + gap * (1.0 - lost), goal + gap * lost / (DRAG * delta)),
    };
    let is_thrown = tick.rise > (STROKE * speed).max(settings.drift()) + SETTLED;
    let (end, mean) = ease(tick.rise, goal.y);
    let to_surface =
        (tick.immersion.depth / delta).max(-settings.speed.max(settings.drift().abs()));
    let surfaces = mean > to_surface && !is_thrown;
    tick.across = ease(tick.across, goal.x).0;
    tick.rise = if surfaces { end.min(0.0) } else { end };
    if surfaces { to_surface } else { mean }
}
