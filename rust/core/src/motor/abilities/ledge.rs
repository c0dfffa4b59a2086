//! Hanging from a ledge, and climbing onto it.
//!
//! ```text
//!            +--+
//!          ^ |  |       It hangs with its head level with the corner. To climb, it rises until
//!          | +--+       its feet are clear, and then moves over.
//!       +--+######
//!       |  |######
//!       +--+######
//! ```

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::{Ability, Claim, is_amount};
use crate::body::Grip;
use crate::geometry::Aabb;
use crate::motor::profile::{OutOfRange, in_range};
use crate::motor::settle::Settling;
use crate::motor::steer::Steering;
use crate::motor::{Activity, JumpKind, Motor, Side};
use crate::solver::{Matter, Sensed, Senses};
use crate::tolerance::{self, HANDHOLD, LIP};

/// How far hands reach sideways, in pixels.
const REACH: f64 = 2.0;

/// How far they reach above the head, as a share of the body's height.
const STRETCH: f64 = 0.25;

/// The last move of a climb presses down by this many pixels, to find the floor.
const FOOTFALL: f64 = 1.0;

/// A climb ends with the body's middle this share of its width past the corner.
const FOOTHOLD: f64 = 0.25;

/// The wait after letting go, in which the hands fall out of reach.
const REGRAB_TIME: f64 = 0.25;

/// A climb that is this many seconds overdue has been blocked.
const PATIENCE: f64 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LedgeSettings {
    pub enabled: bool,
    /// From hanging to standing on top.
    pub climb_time: f64,
}

impl Default for LedgeSettings {
    fn default() -> Self {
        Self { enabled: false, climb_time: 0.25 }
    }
}

impl LedgeSettings {
    pub(crate) fn check(&self) -> Result<(), OutOfRange> {
        in_range("ledge_climb_time", self.climb_time, 0.0)
    }
}

/// The corner itself is the body's state, since the ledge carries it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Ledge {
    #[default]
    Free,
    Waiting {
        time_left: f64,
    },
    Hanging {
        side: Side,
    },
    /// It crouches if there is no room to stand on top.
    Climbing {
        side: Side,
        age: f64,
        crouches: bool,
    },
}

impl Ledge {
    #[inline]
    pub fn is_held(&self) -> bool {
        matches!(self, Self::Hanging { .. } | Self::Climbing { .. })
    }
}

/// A ledge, as the body that holds it finds it.
#[derive(Clone, Copy)]
struct Hands {
    /// With x towards the ledge.
    corner: DVec2,
    in_world: DVec2,
    size: DVec2,
    slack: f64,
}

impl Hands {
    fn on(senses: &Senses, corner: DVec2, side: Side) -> Self {
        let (in_world, size, slack) = (senses.to_world(corner), senses.size(), senses.slack());
        Self { corner: corner.with_x(corner.x * side.sign()), in_world, size, slack }
    }

    /// The move to where the body hangs.
    fn drift(&self) -> DVec2 {
        let drift = self.corner - DVec2::new(self.size.x / 2.0, self.size.y);
        DVec2::select(drift.abs().cmpgt(DVec2::splat(self.slack / 8.0)), drift, DVec2::ZERO)
    }

    /// How far a climb goes in a tick.
    fn stride(&self, tick: &Steering) -> f64 {
        let length = self.size.y + (0.5 + FOOTHOLD) * self.size.x;
        length * tick.delta / tick.profile.ledge.climb_time.max(tick.delta)
    }

    fn hold(&self, tick: &mut Steering, side: Side, motion: DVec2) {
        tick.motor.facing = side;
        let velocity = motion.with_x(motion.x * side.sign()) / tick.delta;
        tick.hold_on(Grip::Ledge { corner: self.in_world }, velocity);
    }
}

impl Ability for Ledge {
    #[inline]
    fn begin(tick: &mut Steering) {
        match tick.motor.ledge {
            _ if !tick.profile.ledge.enabled => tick.motor.ledge = Self::Free,
            Self::Free => _ = grab(tick),
            Self::Waiting { .. } => {}
            Self::Hanging { side } => hang(tick, side).unwrap_or_else(|| let_go(tick)),
            Self::Climbing { .. } => climb(tick).unwrap_or_else(|| let_go(tick)),
        }
    }

    fn jump(tick: &mut Steering) -> Claim {
        match tick.motor.ledge {
            Self::Hanging { side } if is_leaving(tick, side) => {
                tick.body.jump.clear();
                tick.take_off(tick.profile.jump_height);
                tick.motor.facing = side.opposite();
                Claim::Break(Some(JumpKind::Floor))
            }
            ledge if ledge.is_held() => Claim::Break(None),
            _ => Claim::Continue(()),
        }
    }

    #[inline]
    fn advance_timers(tick: &mut Steering) {
        if let Self::Waiting { time_left } = tick.motor.ledge {
            let time_left = tick.count_down(time_left);
            tick.motor.ledge =
                if time_left > 0.0 { Self::Waiting { time_left } } else { Self::Free };
        }
    }

    #[inline]
    fn settle(step: &mut Settling) {
        if matches!(step.motor.ledge, Self::Hanging { .. }) && step.body.is_on_floor() {
            step.motor.ledge = Self::Free;
        }
    }

    #[inline]
    fn activity(step: &Settling) -> Option<Activity> {
        step.motor.ledge.is_held().then_some(Activity::LedgeGrab)
    }

    fn cancel(motor: &mut Motor) {
        if motor.ledge.is_held() {
            motor.ledge = Self::Waiting { time_left: REGRAB_TIME };
        }
    }

    fn has_control(motor: &Motor) -> bool {
        motor.ledge.is_held()
    }

    #[inline]
    fn locks_facing(motor: &Motor) -> bool {
        motor.ledge.is_held()
    }

    fn is_possible(motor: &Motor) -> bool {
        match motor.ledge {
            Self::Waiting { time_left: time } | Self::Climbing { age: time, .. } => is_amount(time),
            _ => true,
        }
    }
}

fn is_leaving(tick: &Steering, side: Side) -> bool {
    Side::of(tick.steering) == Some(side.opposite())
}

fn let_go(tick: &mut Steering) {
    Ledge::cancel(tick.motor);
    (tick.across, tick.rise) = (0.0, 0.0);
}

/// The height to try if there is no room to stand on a ledge.
fn crouch_height(tick: &Steering) -> Option<f64> {
    tick.profile.crouch.enabled.then_some(tick.profile.crouch.height)
}

fn grab(tick: &mut Steering) -> Option<()> {
    let side = Side::of(tick.steering)?;
    let is_falling = !tick.grounded && tick.rise <= tolerance::SPEED;
    let is_free = !tick.is_taken() && !tick.motor.swim.is_swimming && tick.body.crouch.is_none();
    if !is_falling || !is_free || tick.input.down_held || tick.motor.control_lock > 0.0 {
        return None;
    }
    let fall = (tick.profile.fall_gravity() * tick.delta / 2.0 - tick.rise) * tick.delta;
    let reach = REACH + (tick.across * side.sign() * tick.delta).max(0.0);
    let low = crouch_height(tick);
    let hands = tick.look(|senses| {
        let size = senses.size();
        // A round head may be under the ledge already.
        let near = DVec2::new(0.0, size.y - fall.min(size.y));
        let far =
            DVec2::new(side.sign() * (size.x / 2.0 + reach.min(size.x)), size.y * (1.0 + STRETCH));
        let corner = highest_corner(senses, Aabb::of_points(&[near, far]), side, low)?;
        Some(Hands::on(senses, corner, side))
    })??;
    hands.hold(tick, side, hands.drift().with_y(hands.drift().y.min(hands.stride(tick))));
    tick.motor.ledge = Ledge::Hanging { side };
    Some(())
}

fn highest_corner(senses: &Senses, region: Aabb, side: Side, low: Option<f64>) -> Option<DVec2> {
    let mut best: Option<DVec2> = None;
    let key = |corner: DVec2| (corner.y, -corner.x.abs());
    for solid in senses.shapes(Matter::Solid, region) {
        for corner in solid.corners().filter(|&at| region.contains(&Aabb::around(at, DVec2::ZERO)))
        {
            if best.is_none_or(|best| key(corner) > key(best))
                && is_ledge(senses, solid, corner, side)
                && room_on(senses, corner, side, low).is_some()
            {
                best = Some(corner);
            }
        }
    }
    best
}

/// A ledge has a floor behind its corner, and a drop before it.
fn is_ledge(senses: &Senses, solid: Sensed, corner: DVec2, side: Side) -> bool {
    let inward = DVec2::X * side.sign();
    let top = solid.chord(corner + inward * HANDHOLD, DVec2::NEG_Y);
    let below = corner - inward * LIP - DVec2::Y * 2.0 * LIP;
    top.is_some_and(|top| senses.is_floor(top.normal) && top.enter.abs() <= LIP)
        && !senses.touches(Matter::Solid, below, senses.slack())
}

/// If the body has room on top of a ledge, whether it must crouch for that.
fn room_on(senses: &Senses, corner: DVec2, side: Side, low: Option<f64>) -> Option<bool> {
    let (width, inward) = (senses.size().x, DVec2::X * side.sign());
    // A slope lifts the body by as much as it has risen under the leading foot.
    let foot = corner + inward * (0.5 + FOOTHOLD) * width;
    let region = Aabb::of_points(&[foot, foot + DVec2::Y * width]);
    let tops =
        senses.shapes(Matter::Solid, region).filter_map(|solid| solid.chord(foot, DVec2::NEG_Y));
    let ramps = tops.filter(|top| top.normal.x * side.sign() < 0.0 && senses.is_floor(top.normal));
    let lift = ramps.map(|top| -top.enter).filter(|&lift| lift <= width).fold(0.0, f64::max);
    let stand = corner + inward * FOOTHOLD * width + DVec2::Y * lift;
    if senses.fits(stand, None) {
        Some(false)
    } else {
        senses.fits(stand, Some(low?)).then_some(true)
    }
}

/// The held ledge, if it is still there.
fn feel(senses: &Senses, side: Side) -> Option<Hands> {
    let corner = senses.held_corner()?;
    let hands = Hands::on(senses, corner, side);
    let is_near = corner.abs().cmple(2.0 * hands.size + REACH).all();
    (is_near && senses.touches(Matter::Solid, corner, HANDHOLD)).then_some(hands)
}

fn hang(tick: &mut Steering, side: Side) -> Option<()> {
    if tick.vertical < 0.0 {
        tick.body.jump.take_press();
        (tick.motor.is_down_spent, tick.vertical) = (true, 0.0);
        return None;
    }
    let jumps = tick.body.jump.has_press() && !is_leaving(tick, side);
    let (climbs, low) = (jumps || tick.vertical > 0.0, crouch_height(tick));
    let (hands, crouches) = tick.look(|senses| {
        let hands = feel(senses, side)?;
        let corner = hands.corner.with_x(hands.corner.x * side.sign());
        let way_up = |crouches: bool| {
            let height = low.filter(|_| crouches);
            (1..=4).all(|part| senses.fits(DVec2::Y * corner.y * f64::from(part) / 4.0, height))
        };
        let room = climbs.then(|| room_on(senses, corner, side, low)).flatten();
        let ways = room.into_iter().chain(room.and(low).map(|_| true));
        Some((hands, ways.into_iter().find(|&crouches| way_up(crouches))))
    })??;
    // Something has pushed the body away.
    hands.drift().abs().cmple(hands.size / 2.0 + REACH).all().then_some(())?;
    if jumps {
        tick.body.jump.take_press();
    }
    match crouches {
        Some(crouches) => {
            tick.motor.ledge = Ledge::Climbing { side, age: 0.0, crouches };
            pull_up(tick, hands, side, crouches);
        }
        None => {
            hands.hold(tick, side, hands.drift().with_y(hands.drift().y.min(hands.stride(tick))))
        }
    }
    Some(())
}

fn climb(tick: &mut Steering) -> Option<()> {
    let Ledge::Climbing { side, age, crouches } = tick.motor.ledge else { return None };
    let hands = tick.look(|senses| feel(senses, side))??;
    let age = age + tick.delta;
    if hands.corner.x + FOOTHOLD * hands.size.x <= hands.slack {
        tick.body.jump.gain_footing();
        (tick.motor.ledge, tick.across, tick.rise) = (Ledge::Free, 0.0, 0.0);
        return Some(());
    }
    let is_on_time = age <= 1.5 * tick.profile.ledge.climb_time + 2.0 * tick.delta + PATIENCE;
    is_on_time.then(|| {
        tick.motor.ledge = Ledge::Climbing { side, age, crouches };
        pull_up(tick, hands, side, crouches);
    })
}

fn pull_up(tick: &mut Steering, hands: Hands, side: Side, crouches: bool) {
    let (stride, corner) = (hands.stride(tick), hands.corner);
    let to_go = corner.x + FOOTHOLD * hands.size.x;
    let is_below = corner.y > hands.slack / 8.0 && corner.x > 0.0 && !tick.body.is_on_floor();
    let motion = if is_below {
        DVec2::Y * stride.min(corner.y)
    } else if to_go > stride {
        DVec2::X * stride
    } else {
        DVec2::new(to_go, -FOOTFALL)
    };
    tick.must_crouch = crouches;
    hands.hold(tick, side, motion);
}
