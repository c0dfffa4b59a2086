//! Falling, landing and staying on the floor.

use glam::DVec2;

use super::Solver;
use super::passes::Pace;
use crate::geometry::Feature;
use crate::limits;
use crate::query::{Ground, Hit, ShapeFilter};
use crate::tolerance::{GRAZING, GROUND_SAMPLE, touches};

impl Solver<'_> {
    /// The downward part of a stride that began at `start`. Returns whether a fall was stopped.
    /// `has_landed` says that one already was in this step.
    pub(super) fn descend(&mut self, depth: f64, start: DVec2, has_landed: bool) -> bool {
        let Err(below) = self.reach_floor(depth, start) else { return true };
        if has_landed || (depth > 0.0 && self.was_held_at(start)) {
            self.go_past_edge(start);
            return true;
        }
        self.land_on_the_way(depth, start) || self.fall(depth, below)
    }

    /// Whether a floor stopped the body's fall where the stride began.
    fn was_held_at(&mut self, start: DVec2) -> bool {
        if self.intent.dot(self.state.floor_normal()) >= 0.0 || self.stride == DVec2::ZERO {
            return false;
        }
        let (end, stride) = (self.state.position, std::mem::take(&mut self.stride));
        self.state.position = start;
        let held = self.feel_for_floor();
        (self.state.position, self.stride) = (end, stride);
        held
    }

    /// What stopped a fall stays the floor for the whole step, though the body has moved on from it.
    pub(super) fn go_past_edge(&mut self, from: DVec2) {
        *self.state.past_edge.get_or_insert_default() += from - self.state.position;
    }

    /// Ends a stride that began at `start` on the floor, if the body falls onto one within `depth`
    /// or can follow the one that it was on. Otherwise returns what is below, if that is near.
    fn reach_floor(&mut self, depth: f64, start: DVec2) -> Result<(), Option<Hit>> {
        let grounded = self.state.is_on_floor() || self.met_floor;
        let follows = grounded && self.settings.snap_length > 0.0 && self.stride != DVec2::ZERO;
        if follows && self.has_entered_one_way() && self.retrace(start) {
            return Ok(());
        }
        let slope = self.slope_ahead(self.state.floor_normal());
        let result = self.come_down(depth, start, slope);
        if result.is_err() && follows && self.retrace(start) {
            return Ok(());
        }
        result
    }

    /// [`Self::reach_floor`], for ground that is known to fall away by `slope`.
    fn come_down(&mut self, depth: f64, start: DVec2, slope: f64) -> Result<(), Option<Hit>> {
        let from = self.state.position;
        let grounded = self.state.is_on_floor() || self.met_floor;
        let snap = if grounded { self.settings.snap_length } else { 0.0 };
        let climbed = if grounded { (from - start).dot(self.up).max(0.0) } else { 0.0 };
        let free = depth + self.floor_reach() + (snap + climbed);
        let across = if snap > 0.0 { self.stride.dot(self.right).abs() } else { 0.0 };
        let roll = if across > 0.0 { self.foot_radius() } else { 0.0 };
        let ground = self.ground(from, free + across * self.settings.floor_angle.tan + roll);
        let Some(ground) = ground else { return Err(None) };
        let hit = ground.hit;
        let reach = free + across * slope;

        if self.is_floor(hit.normal) {
            if !grounded {
                self.state.position -= self.up * hit.distance;
                let is_lip = self.slip_off_lip(ShapeFilter::OBSTACLES, &hit, -self.up);
                self.state.position = from;
                if is_lip {
                    return Err(Some(hit));
                }
            }
            if hit.distance <= reach.max(free + across * self.slope_ahead(hit.normal))
                || (roll > 0.0 && self.stood_in_notch(start))
            {
                self.land(&ground);
                self.slide_down_floor(&hit, depth - hit.distance.max(0.0));
                return Ok(());
            }
        } else if let Some(wedge) = self.wedge(&ground).filter(|_| hit.distance <= reach) {
            self.land(&wedge);
            return Ok(());
        } else if grounded && self.corner_holds(&hit, reach) {
            self.land(&ground);
            return Ok(());
        } else if grounded && hit.distance <= reach && self.slide_to_floor(&hit, reach) {
            return Ok(());
        }
        Err(Some(hit))
    }

    /// Walks a stride again in short steps, each of which must end on the floor. That tells a ramp
    /// shorter than the stride, which is followed, from a step, which is not.
    #[cold]
    fn retrace(&mut self, start: DVec2) -> bool {
        let before = (*self.state, *self.outcome, self.stride, self.met_floor);
        let (end, length) = (self.state.position, self.stride.dot(self.right).abs());
        let steps = ((length / GROUND_SAMPLE) as usize + 1).min(limits::DEFLECTIONS);
        let sign = self.stride.dot(self.right).signum();
        self.state.position = start;
        let followed = (1..=steps).rev().all(|left| {
            let from = self.state.position;
            let amount = ((end - from).dot(self.right) * sign).max(0.0) / left as f64 * sign;
            let blocker = self.pass_across(ShapeFilter::OBSTACLES, amount, Pace::Full, &mut 0.0);
            self.stride = self.right * (self.state.position - from).dot(self.right);
            (blocker.is_none() || before.1.wall.is_some())
                && self.come_down(0.0, from, self.settings.floor_angle.tan).is_ok()
        });
        if !followed {
            (*self.state, *self.outcome, self.stride, self.met_floor) = before;
        }
        followed
    }

    /// Whether the stride has taken the feet into a one-way top that they may have stepped onto.
    #[inline]
    fn has_entered_one_way(&self) -> bool {
        let length = self.stride.dot(self.right).abs();
        let rise = length * self.settings.floor_angle.tan + self.hull.radius;
        let highest = 2.0 * self.settings.assists.one_way_tolerance + rise;
        let is_within = |index, heading, depth: f64| {
            let span = self.span(index, self.state.position, heading);
            span.is_some_and(|span| span.starts_inside() && -span.enter.at <= depth)
        };
        self.view(ShapeFilter::OBSTACLES).indices().any(|index| {
            self.surface(index).one_way.is_some()
                && is_within(index, -self.up, highest)
                && is_within(index, self.stride.normalize(), length + self.hull.radius)
        })
    }

    /// A stride can end over the foot of a steep slope, or over the far side of a lip. Takes the
    /// body down that, if there is floor within `reach`.
    fn slide_to_floor(&mut self, slope: &Hit, reach: f64) -> bool {
        if slope.normal.dot(self.stride) >= 0.0 && slope.feature != Feature::Arc {
            return false;
        }
        let (start, wall) = (self.state.position, self.outcome.wall);
        self.pass_along(ShapeFilter::OBSTACLES, -self.up, reach, Pace::Full);
        let landed = self.feel_for_floor();
        if !landed {
            self.state.position = start;
        }
        if !landed || slope.normal.dot(self.stride) >= 0.0 {
            self.outcome.wall = wall;
        }
        landed
    }

    /// Falls by `depth` with no floor to follow, where `below` is the first thing under the body.
    /// Returns whether the fall was stopped.
    fn fall(&mut self, depth: f64, below: Option<Hit>) -> bool {
        self.lift_off();
        if below.is_none_or(|hit| hit.distance > depth) {
            self.state.position -= self.up * depth;
            return false;
        }
        let blocker = self.pass_along(ShapeFilter::OBSTACLES, -self.up, depth, Pace::Projected);
        if !self.feel_for_floor()
            && let Some(hit) = blocker
        {
            let is_one_way = self.surface(hit.index).one_way.is_some();
            self.land(&Ground {
                hit: Hit { distance: 0.0, ..hit },
                is_one_way,
                allows_drop: false,
            });
        }
        self.state.is_on_floor()
    }

    /// Lands on a floor that the body already touches. Returns whether there is one.
    pub(super) fn feel_for_floor(&mut self) -> bool {
        self.land_within(self.floor_reach())
    }

    pub fn snap_to_floor(&mut self) {
        self.take_platform_motion();
        self.leave_overlap();
        self.clear_contacts();
        if self.land_within(self.settings.snap_length + self.floor_reach()) {
            self.advance_timers(0.0, 0.0, 0.0);
        }
        self.report_floor((-self.state.velocity.dot(self.up)).max(0.0));
    }

    pub fn find_floor(&mut self) {
        self.mark_dropped();
        self.state.position = self.state.standing_position();
        self.feel_for_floor();
    }

    pub(super) fn land_within(&mut self, reach: f64) -> bool {
        let Some(floor) = self.floor_within(reach) else { return false };
        self.land(&floor);
        true
    }

    /// What lies within `reach` under the body, if that is a floor.
    pub(super) fn floor_within(&self, reach: f64) -> Option<Ground> {
        let ground = self.ground(self.state.position, reach)?;
        if self.is_floor(ground.hit.normal) { Some(ground) } else { self.wedge(&ground) }
    }

    pub(super) fn lift_off(&mut self) {
        self.state.floor_normal = None;
        self.state.past_edge = None;
        self.state.on_one_way = false;
    }

    #[inline]
    pub(super) fn floor_reach(&self) -> f64 {
        touches::FLOOR_REACH * self.touch
    }

    fn land(&mut self, ground: &Ground) {
        let floor = &ground.hit;
        self.state.position -= self.up * floor.distance;
        // A wedge, or the corner of a step, holds the body as a level floor would.
        let normal = if self.is_floor(floor.normal) { floor.normal } else { self.up };
        self.record(&Hit { normal, ..*floor });
        self.state.floor_normal = Some(normal);
        self.state.past_edge = None;
        self.state.on_one_way = ground.is_one_way;
    }

    /// How steeply a floor falls away in the direction of the stride.
    #[inline]
    fn slope_ahead(&self, normal: DVec2) -> f64 {
        if normal.dot(self.stride) > 0.0 {
            normal.dot(self.right).abs() / normal.dot(self.up)
        } else {
            0.0
        }
    }

    fn slide_down_floor(&mut self, floor: &Hit, mut depth: f64) {
        let sloped = floor.normal.dot(self.right).abs() > GRAZING;
        if !self.settings.stop_on_slope && sloped && depth > 0.0 {
            let reach = depth + self.settings.snap_length + self.floor_reach();
            let start = self.state.position;
            self.follow(ShapeFilter::OBSTACLES, floor, -self.up, Pace::Projected, &mut depth);
            if !self.land_within(reach) {
                self.go_past_edge(start);
            }
        }
    }
}
