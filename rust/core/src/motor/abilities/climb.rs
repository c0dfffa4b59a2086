//! Climbing ladders.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::{Ability, Claim, is_amount};
use crate::body::Grip;
use crate::geometry::Aabb;
use crate::level::ZoneKind;
use crate::motor::profile::{OutOfRange, in_range};
use crate::motor::settle::Settling;
use crate::motor::steer::Steering;
use crate::motor::{Activity, JumpKind, Motor, Side};
use crate::solver::{Matter, Sensed, Senses};
use crate::tolerance::{self, SEAM};

const LADDER: Matter = Matter::Zone(ZoneKind::Ladder);

/// A ladder is in reach if it comes within this share of the body's width from its middle.
const REACH: f64 = 0.375;

/// A ladder whose end is this far from a floor, in pixels, ends on it.
const FLUSH: f64 = 2.0;

/// How far beside the body a floor to step off onto is looked for, in pixels.
const SIDESTEP: f64 = 4.0;

/// After being thrown off, a body that is no longer rising waits this long before it holds on again.
const REGRAB_TIME: f64 = 0.2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ClimbSettings {
    pub enabled: bool,
    pub speed: f64,
}

impl Default for ClimbSettings {
    fn default() -> Self {
        Self { enabled: false, speed: 100.0 }
    }
}

impl ClimbSettings {
    pub(crate) fn check(&self) -> Result<(), OutOfRange> {
        in_range("climb_speed", self.speed, 0.0)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Climb {
    pub is_climbing: bool,
    /// Seconds until a button that is still held takes a ladder again.
    wait: f64,
}

/// A column of ladders, measured from the feet. Its ends are known only as far as they matter.
#[derive(Clone, Copy)]
struct Ladder {
    middle: f64,
    top: f64,
    bottom: f64,
}

/// What the controls ask of a ladder.
#[derive(Clone, Copy)]
struct Intent {
    /// Up is 1, and down is -1.
    way: f64,
    travel: f64,
    side: Option<Side>,
    is_on_floor: bool,
}

impl Ability for Climb {
    #[inline]
    fn begin(tick: &mut Steering) {
        if tick.profile.climb.enabled {
            climb(tick);
        } else {
            tick.motor.climb = Self::default();
        }
    }

    fn jump(tick: &mut Steering) -> Claim {
        if !tick.motor.climb.is_climbing {
            return Claim::Continue(());
        }
        tick.body.jump.clear();
        if tick.vertical < 0.0 && !tick.grounded {
            tick.hand_over();
            tick.motor.is_down_spent = true;
            return Claim::Break(None);
        }
        tick.take_off(tick.profile.jump_height);
        tick.motor.climb.wait = tolerance::TIME;
        Claim::Break(Some(JumpKind::Floor))
    }

    #[inline]
    fn advance_timers(tick: &mut Steering) {
        if tick.motor.climb.wait > 0.0 && tick.rise <= tolerance::SPEED {
            tick.motor.climb.wait = tick.count_down(tick.motor.climb.wait);
        }
    }

    #[inline]
    fn activity(step: &Settling) -> Option<Activity> {
        step.motor.climb.is_climbing.then_some(Activity::Climb)
    }

    fn cancel(motor: &mut Motor) {
        if motor.climb.is_climbing {
            motor.climb = Self { is_climbing: false, wait: REGRAB_TIME };
        }
    }

    fn has_control(motor: &Motor) -> bool {
        motor.climb.is_climbing
    }

    fn is_possible(motor: &Motor) -> bool {
        is_amount(motor.climb.wait)
    }
}

fn climb(tick: &mut Steering) {
    let (way, was_climbing) = (tick.vertical, std::mem::take(&mut tick.motor.climb.is_climbing));
    if way == 0.0 {
        tick.motor.climb.wait = 0.0;
    }
    let is_waiting = tick.motor.climb.wait > 0.0 || tick.motor.control_lock > 0.0;
    if tick.is_taken() || (!was_climbing && (way == 0.0 || is_waiting)) {
        return;
    }
    let speed = tick.profile.climb.speed * tick.input.speed_scale;
    let (side, is_on_floor) = (Side::of(tick.steering), tick.body.is_on_floor());
    let intent = Intent { way, travel: speed * tick.delta, side, is_on_floor };
    let found = tick.look(|senses| next_rung(senses, intent)).flatten();
    if !was_climbing && found.is_none() {
        return;
    }
    // A jump from a ladder, or just after it ends, is one from the floor.
    tick.body.jump.gain_footing();
    (tick.across, tick.rise) = (0.0, 0.0);
    let Some((motion, grip)) = found else {
        if way < 0.0 {
            (tick.motor.is_down_spent, tick.vertical) = (true, 0.0);
        } else if way == 0.0 && !is_on_floor {
            // At a standing start it would fall short of the floor that it steps onto.
            tick.across = tick.steering * tick.profile.run_speed * tick.input.speed_scale;
        }
        return;
    };
    let centring = tick.profile.run_speed.max(tick.profile.climb.speed);
    let velocity = motion / tick.delta;
    tick.hold_on(grip, velocity.with_x(velocity.x.clamp(-centring, centring)));
    tick.motor.climb.is_climbing = true;
}

/// Where to climb to. `None` if there is no ladder, or if the body steps off it.
fn next_rung(senses: &Senses, intent: Intent) -> Option<(DVec2, Grip)> {
    let Intent { way, travel, side, is_on_floor } = intent;
    let (size, slack) = (senses.size(), senses.slack());
    let ladder = nearest_ladder(senses, intent)?;
    // One that ends at a one-way floor may have been drawn a little way into it.
    let passes_one_ways = ladder.bottom < -size.y / 2.0;
    let ahead = way * travel.clamp(SEAM, SEAM.max(size.y / 4.0));
    let may_swerve = way >= 0.0 || ladder.bottom < -size.y / 4.0;
    let lane = free_lane(senses, DVec2::new(ladder.middle, ahead), may_swerve);
    let steps_off = if way < 0.0 {
        let is_barred =
            || !passes_one_ways && stands_on(senses, Matter::OneWay, ladder.middle, SEAM);
        is_on_floor && (ladder.bottom > -FLUSH || lane.is_none() || is_barred())
    } else {
        way == 0.0 && (is_on_floor || side.is_some_and(|side| has_floor_beside(senses, side)))
    };
    let across = Some(lane.unwrap_or(ladder.middle)).filter(|across| across.abs() > slack / 8.0);
    let motion = DVec2::new(across.unwrap_or(0.0), (way * travel).min(ladder.top));
    (!steps_off).then_some((motion, Grip::Ladder { passes_one_ways }))
}

fn nearest_ladder(senses: &Senses, Intent { way, travel, .. }: Intent) -> Option<Ladder> {
    let size = senses.size();
    let reach = DVec2::new(REACH * size.x, size.y);
    let column = |part: Sensed| {
        // Measuring at the feet follows a ladder that leans.
        let Aabb { min, max } = part.bounds();
        let inset = ((max.y - min.y) / 2.0).min(SEAM);
        let height = 0f64.max(min.y + inset).min(max.y - inset);
        let rung = part.chord(DVec2::Y * height, DVec2::X)?;
        (rung.enter < reach.x && rung.exit > -reach.x).then_some(())?;
        let from = DVec2::new((rung.enter + rung.exit) / 2.0, height);
        let run = |way: DVec2, most: f64| senses.run_of(LADDER, from, way, most.max(inset));
        let top = height + run(DVec2::Y, travel + FLUSH - height);
        let bottom = height - run(DVec2::NEG_Y, height + size.y / 2.0 + FLUSH);
        let top = top + hatch_on(senses, from.with_y(top));
        let lowest_top = if way < 0.0 { -FLUSH } else { senses.slack() };
        let is_usable = top > lowest_top && bottom < senses.height() - SEAM / 2.0;
        is_usable.then_some((height.abs(), Ladder { middle: from.x, top, bottom }))
    };
    // Of a column, the part at the feet counts. Of two columns, the nearer.
    let key = |(away, ladder): &(f64, Ladder)| {
        [away + ladder.middle.abs(), ladder.middle, ladder.top, ladder.bottom]
    };
    let ladders = senses.shapes(LADDER, Aabb::around(DVec2::ZERO, reach)).filter_map(column);
    let nearest =
        ladders.min_by(|a, b| key(a).partial_cmp(&key(b)).unwrap_or(std::cmp::Ordering::Equal));
    nearest.map(|(_, ladder)| ladder)
}

/// How far a one-way platform that lies on a ladder's `top` carries it on.
fn hatch_on(senses: &Senses, top: DVec2) -> f64 {
    let platforms = senses.shapes(Matter::OneWay, Aabb::around(top, DVec2::splat(SEAM)));
    let chords = platforms.filter_map(|platform| platform.chord(top, DVec2::Y));
    let hatches = chords.filter(|chord| chord.enter <= SEAM && chord.exit <= senses.size().y);
    hatches.fold(0.0, |most, chord| chord.exit.max(most))
}

/// The nearest place beside `goal` where the body fits, so that it finds a hole that is off centre.
fn free_lane(senses: &Senses, goal: DVec2, may_swerve: bool) -> Option<f64> {
    let most = if may_swerve { senses.size().x / 2.0 } else { 0.0 };
    let (step, height) = ((most / 32.0).max(0.5), Some(senses.height()));
    let shifts =
        (1..=(most / step) as u32).flat_map(|count| [step, -step].map(|by| by * f64::from(count)));
    let mut lanes = std::iter::once(0.0).chain(shifts).map(|shift| goal.x + shift);
    lanes.find(|&lane| senses.fits(goal.with_x(lane), height))
}

/// Whether a floor at `across` is level with the feet, or at most `depth` below them.
fn stands_on(senses: &Senses, matter: Matter, across: f64, depth: f64) -> bool {
    let at = DVec2::X * across;
    let near = senses.shapes(matter, Aabb::around(at, DVec2::new(SEAM, depth)));
    near.filter_map(|floor| floor.chord(at, DVec2::NEG_Y))
        .any(|top| (-senses.slack()..=depth).contains(&top.enter) && senses.is_floor(top.normal))
}

fn has_floor_beside(senses: &Senses, side: Side) -> bool {
    let (size, step) = (senses.size(), side.sign() * SIDESTEP);
    let places = [0.0, side.sign() * size.x / 2.0 + step];
    let has_floor = |matter| places.iter().any(|&at| stands_on(senses, matter, at, size.y / 4.0));
    (has_floor(Matter::Solid) || has_floor(Matter::OneWay))
        && senses.fits(DVec2::X * step, Some(senses.height()))
}
