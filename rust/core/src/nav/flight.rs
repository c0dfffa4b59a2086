//! The controls that play a maneuver. Proofs, rehearsals and agents all run this.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::maneuver::{Detour, FAR, Launch, Maneuver, Walls, When};
use super::sight::{REST, Sight};
use crate::motor::{Activity, Input};
use crate::tolerance;

/// A walk ends this near to its aim.
const AIM: f64 = 0.25;

/// Seconds without moving, after which a maneuver is given up.
const STALL: f64 = 0.1;

/// A body that is still on a floor this far past its take-off has walked onto the next one.
const STEP_UP: f64 = 24.0;

/// The share of an air jump's or a wall jump's height that is counted on.
const SURE: f64 = 0.8;

/// Climbing, swimming and crawling are slow, so only this share of their time counts to the limit.
const SLOW: f64 = 1.0 / 6.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Phase {
    #[default]
    RunUp,
    /// Past the take-off, and not yet off the floor.
    Leaving,
    Air,
    Landed,
}

/// How far a maneuver has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Flight {
    pub phase: Phase,
    pub age: f64,
    stalled: f64,
    /// Jump is held until the feet are above this.
    release: Option<f64>,
    is_past_detour: bool,
    /// The way to the next wall, or 0.
    heading: f64,
    air_jumps: u32,
    dashes: u32,
    jump_held: bool,
    dash_held: bool,
}

/// A maneuver, with where its start's and its aim's platforms are now.
#[derive(Clone, Copy)]
struct Course<'a> {
    plan: &'a Maneuver,
    shifts: [DVec2; 2],
    to_aim: DVec2,
}

impl Flight {
    pub fn numbers(&self) -> [f64; 4] {
        [self.age, self.stalled, self.release.unwrap_or_default(), self.heading]
    }

    /// Whether it could still gain height.
    pub fn can_rise(&self, plan: &Maneuver, sight: &Sight) -> bool {
        plan.tricks.walls != Walls::Never
            || plan.tricks.swims
            || sight.is(Activity::Swim)
            || self.has_air_jump(plan, sight)
            || (matches!(plan.detour, Detour::Ladder { .. }) && sight.is(Activity::Climb))
    }

    fn has_air_jump(&self, plan: &Maneuver, sight: &Sight) -> bool {
        plan.tricks.air_jump != When::Never && self.air_jumps < sight.walker.profile.air_jumps
    }

    /// The controls for this tick, or `None` once the body is at rest or stuck. `shifts` say where
    /// the start's and the aim's platforms are.
    #[inline]
    pub fn control(&mut self, plan: &Maneuver, sight: &Sight, shifts: [DVec2; 2]) -> Option<Input> {
        let course = Course { plan, shifts, to_aim: plan.aim.at + shifts[1] - sight.feet };
        let is_held = sight.is(Activity::Climb) || sight.is(Activity::LedgeGrab);
        let is_slow = is_held || sight.is(Activity::Swim) || sight.is(Activity::Crouch);
        let is_on_floor = sight.is_on_floor() && !is_held;
        let is_still = is_on_floor && sight.velocity.x.abs() < REST;
        let is_stuck = is_still || (is_slow && sight.velocity.length() < REST);
        self.stalled = if is_stuck { self.stalled + sight.delta } else { 0.0 };
        self.age += sight.delta * if is_slow { SLOW } else { 1.0 };

        let past_takeoff = (sight.feet.x - shifts[0].x - plan.takeoff) * plan.side;
        let has_walked_on = match plan.launch {
            Launch::Dash => false,
            Launch::Crawl => past_takeoff > 1.0 && !sight.is(Activity::Crouch),
            _ => past_takeoff > STEP_UP,
        };
        self.phase = match self.phase {
            Phase::Air
                if is_on_floor && sight.velocity.y >= -REST && !sight.is(Activity::Crouch) =>
            {
                Phase::Landed
            }
            Phase::Leaving | Phase::Landed if !is_on_floor => Phase::Air,
            Phase::Leaving if has_walked_on => Phase::Landed,
            phase => phase,
        };
        let input = match self.phase {
            _ if self.stalled > STALL + sight.delta => return None,
            Phase::RunUp => self.run_up(course, sight),
            Phase::Landed if is_still => return None,
            Phase::Landed => {
                self.release = None;
                sight.walk(sight.steer_by(0.0, 0.0))
            }
            Phase::Leaving if is_still && course.to_aim.x.abs() < AIM && self.is_past_detour => {
                return None;
            }
            Phase::Leaving | Phase::Air => self.fly(course, sight),
        };
        (self.jump_held, self.dash_held) = (input.jump_held, input.dash_held);
        Some(input)
    }

    fn run_up(&mut self, course: Course, sight: &Sight) -> Input {
        let (plan, state) = (course.plan, &sight.player.body.state);
        let speed = sight.velocity.x + sight.drift(plan.start.platform.is_some());
        let next = sight.feet.x - course.shifts[0].x + speed * sight.delta;
        let is_due = match plan.launch {
            Launch::LateJump => {
                let left = state.jump.coyote_time_left(&sight.walker.settings.assists);
                !sight.is_on_floor() && left <= sight.delta + tolerance::TIME
            }
            Launch::Walk | Launch::Crawl => true,
            _ => (next - plan.takeoff) * plan.side >= 0.0 || !sight.is_on_floor(),
        };
        if !is_due {
            return sight.walk(plan.side);
        }
        self.phase = if sight.is_on_floor() { Phase::Leaving } else { Phase::Air };
        let steering = sight.run(self.steering(course, sight));
        match plan.launch {
            Launch::Walk | Launch::Crawl => self.fly(course, sight),
            Launch::Jump | Launch::LateJump => {
                self.release = Some(sight.feet.y - plan.rise);
                Input { jump_held: true, ..steering }
            }
            Launch::Drop => Input { jump_held: true, down_held: true, ..steering },
            Launch::Dash => Input { dash_held: true, ..sight.run(plan.side) },
        }
    }

    fn steering(&mut self, Course { plan, shifts, to_aim }: Course, sight: &Sight) -> f64 {
        let ([start, end], feet) = (shifts, sight.feet);
        let detour = match plan.detour {
            _ if self.is_past_detour => None,
            Detour::None => None,
            Detour::Rising { x, y } => (feet.y > y + end.y).then_some(x + end.x),
            Detour::Falling { x, y } => (feet.y < y + start.y).then_some(x + start.x),
            Detour::Ladder { x, .. } => Some(x),
            Detour::ToWall => return plan.side,
        };
        self.is_past_detour = detour.is_none();
        if self.heading != 0.0 && to_aim.y < 0.0 {
            return self.heading;
        }
        sight.steer_by(detour.map_or(to_aim.x, |x| x - feet.x), sight.flow)
    }

    fn fly(&mut self, course: Course, sight: &Sight) -> Input {
        let mut input = sight.run(self.steering(course, sight));
        self.release.take_if(|release| sight.feet.y <= *release);
        input.jump_held = self.release.is_some();
        let (plan, to_aim) = (course.plan, course.to_aim);
        if let Detour::Ladder { x, y } = plan.detour
            && !self.is_past_detour
        {
            let (step, to_go) = (sight.walker.profile.climb.speed * sight.delta, y - sight.feet.y);
            let is_climbing = sight.is(Activity::Climb);
            self.is_past_detour = is_climbing && (to_go.abs() <= step || self.stalled > 0.0);
            let holds_on =
                is_climbing || (x - sight.feet.x).abs() < sight.walker.outline.half.min_element();
            (input.up_held, input.down_held) = (holds_on && to_go < 0.0, holds_on && to_go >= 0.0);
            self.release.take_if(|_| is_climbing);
        } else if sight.is(Activity::Climb) {
            input.down_held = to_aim.y > to_aim.x.abs();
            self.press_jump(&mut input, sight);
        } else if sight.is(Activity::LedgeGrab) {
            (input.up_held, input.down_held) = (to_aim.y < 1.0, to_aim.y >= 1.0);
        } else if sight.is(Activity::Swim) {
            self.swim(&mut input, course, sight);
        } else if plan.launch == Launch::Crawl {
            // Under a roof it stays down by itself, and stands up as soon as it can.
            input.down_held = (sight.feet.x - plan.takeoff) * plan.side <= 1.0;
        } else if self.phase == Phase::Air {
            self.use_tricks(&mut input, course, sight);
        }
        input
    }

    /// A press needs a release before it. Returns whether this tick has the press.
    fn press_jump(&mut self, input: &mut Input, sight: &Sight) -> bool {
        input.jump_held = !self.jump_held;
        self.release = input.jump_held.then_some(sight.feet.y - FAR);
        input.jump_held
    }

    fn swim(&mut self, input: &mut Input, Course { to_aim, .. }: Course, sight: &Sight) {
        let profile = &sight.walker.profile;
        // It keeps a little above a floor until it is over its aim.
        let clearance = to_aim.x.abs().min(sight.walker.feelers()) - 2.0;
        (input.up_held, input.down_held) = (to_aim.y < clearance, to_aim.y >= clearance);
        let is_near = to_aim.x.abs() < sight.walker.pace() * profile.time_to_apex / 2.0;
        (self.release, input.jump_held) = (None, false);
        if input.up_held && (is_near || sight.player.body.state.is_on_wall()) {
            self.press_jump(input, sight);
        }
    }

    fn use_tricks(
        &mut self,
        input: &mut Input,
        Course { plan, to_aim, .. }: Course,
        sight: &Sight,
    ) {
        let (walker, profile, tricks) = (sight.walker, &sight.walker.profile, plan.tricks);
        if sight.is(Activity::Dash) {
            self.dashes = self.dashes.saturating_add(self.dash_held.into());
            return;
        } else if sight.velocity.y < 0.0 {
            return;
        }
        // How far the aim will be above the feet after this tick.
        let below = sight.velocity.y * sight.delta - to_aim.y;
        let is_short = below > 0.0 || to_aim.x.abs() > walker.pace() * profile.time_to_apex / 2.0;
        let has_air_jump = self.has_air_jump(plan, sight);
        let is_far = to_aim.x.abs() > profile.dash.distance / 2.0
            && input.run * sight.run(to_aim.x).run > 0.0;
        let dashes = self.dashes < profile.dash.air_dashes
            && match tricks.dash {
                When::Never => false,
                When::Early => is_far && !(has_air_jump && tricks.air_jump == When::Early),
                When::Late => is_far && !has_air_jump && below > -walker.feelers(),
                When::Upward => !has_air_jump && below > 0.0,
            };
        let is_bound_for_wall = plan.detour == Detour::ToWall && !self.is_past_detour;
        let is_at_wall = tricks.walls != Walls::Never && sight.player.body.state.is_on_wall();
        let jumps_left = f64::from(profile.air_jumps.saturating_sub(self.air_jumps));
        let is_low = below > SURE * profile.air_jump_height * jumps_left;

        if is_at_wall && (is_short || is_bound_for_wall) {
            if self.press_jump(input, sight) {
                let way = if tricks.walls == Walls::Across { 1.0 } else { -1.0 };
                let is_last = below < SURE * profile.wall.jump_height;
                (self.heading, self.is_past_detour) =
                    (if is_last { 0.0 } else { way * sight.off_wall }, true);
            }
        } else if dashes {
            (input.dash_held, input.up_held) = (!self.dash_held, tricks.dash == When::Upward);
        } else if has_air_jump && is_short && (tricks.air_jump == When::Early || is_low) {
            self.air_jumps += u32::from(self.press_jump(input, sight));
        }
    }
}
