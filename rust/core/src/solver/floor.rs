//! Falling, landing and staying on the floor.

use glam::DVec2;

use super::Solver;
use super::passes::Pace;
use crate::limits;
use crate::query::{Ground, Hit, ShapeFilter};
use crate::tolerance::{GRAZING, GROUND_SAMPLE, touches};

impl Solver<'_> {
    /// Falls by `depth`, at the end of a stride that began at `start`. A body that was on the
    /// floor follows it down. Returns whether the fall was stopped.
    pub(super) fn fall(&mut self, depth: f64, start: DVec2) -> bool {
        let from = self.state.position;
        let grounded = self.state.is_on_floor() || self.met_floor;
        let climbed = (from - start).dot(self.up).max(0.0);
        let sure = depth + self.floor_reach();
        let free = sure + if grounded { self.settings.snap_length + climbed } else { 0.0 };
        let across = if grounded { self.stride.dot(self.right).abs() } else { 0.0 };
        let ground = self.ground(from, free + across * self.settings.floor_angle.tan);
        let hit = ground.map(|ground| ground.hit);

        if let Some(ground) = ground.filter(|ground| self.holds_up(&ground.hit, from)) {
            let floor = ground.hit;
            if !grounded {
                self.state.position -= self.up * floor.distance;
                if self.slip_off_lip(ShapeFilter::OBSTACLES, &floor, -self.up) {
                    return self.fall_freely(depth - floor.distance);
                }
                self.state.position = from;
            }
            let slope =
                self.slope_ahead(floor.normal).max(self.slope_ahead(self.state.floor_normal()));
            if floor.distance <= free + across * slope || self.ground_is_unbroken(start) {
                self.state.position -= self.up * floor.distance;
                self.land(&ground);
                self.slide_down_floor(&floor, depth - floor.distance.max(0.0));
                return true;
            }
        } else if let Some(wall) = hit.filter(|hit| grounded && hit.normal.dot(self.stride) < 0.0) {
            let reach = free + across * self.slope_ahead(self.state.floor_normal());
            if wall.distance <= reach && self.slide_to_floor(reach) {
                return true;
            }
        }
        self.lift_off();
        if hit.is_none_or(|hit| hit.distance > depth) {
            self.state.position -= self.up * depth;
            return false;
        }
        self.fall_freely(depth)
    }

    /// A stride downhill can end over the foot of a steep slope. Takes the body back down that, if
    /// there is floor within `reach`.
    fn slide_to_floor(&mut self, reach: f64) -> bool {
        let (start, wall) = (self.state.position, self.outcome.wall);
        self.pass_along(ShapeFilter::OBSTACLES, -self.up, reach, Pace::Full);
        let landed = self.feel_for_floor();
        if !landed {
            (self.state.position, self.outcome.wall) = (start, wall);
        }
        landed
    }

    fn fall_freely(&mut self, depth: f64) -> bool {
        let stopped =
            self.pass_along(ShapeFilter::OBSTACLES, -self.up, depth, Pace::Projected).is_some();
        self.feel_for_floor() || stopped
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
        self.feel_for_floor();
    }

    pub(super) fn land_within(&mut self, reach: f64) -> bool {
        let Some(floor) = self.floor_within(reach) else { return false };
        self.state.position -= self.up * floor.hit.distance;
        self.land(&floor);
        true
    }

    /// What lies within `reach` under the body, if that is a floor.
    pub(super) fn floor_within(&self, reach: f64) -> Option<Ground> {
        self.ground(self.state.position, reach).filter(|ground| self.is_floor(ground.hit.normal))
    }

    pub(super) fn lift_off(&mut self) {
        self.state.floor_normal = None;
        self.state.on_one_way = false;
    }

    #[inline]
    pub(super) fn floor_reach(&self) -> f64 {
        touches::FLOOR_REACH * self.touch
    }

    fn land(&mut self, ground: &Ground) {
        let floor = &ground.hit;
        // A round body on its way up a step is held by the step's corner as if by its top.
        let normal = if self.is_floor(floor.normal) { floor.normal } else { self.up };
        self.record(&Hit { normal, ..*floor });
        self.state.floor_normal = Some(normal);
        self.state.on_one_way = ground.is_one_way;
    }

    fn holds_up(&self, hit: &Hit, from: DVec2) -> bool {
        self.is_floor(hit.normal)
            || (self.stride.dot(hit.normal) < 0.0
                && (self.met_floor || self.is_grounded())
                && self.is_ledge_corner(
                    ShapeFilter::OBSTACLES,
                    hit,
                    from - self.up * hit.distance,
                    from,
                ))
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

    /// Tells a ramp that is shorter than the stride, which is followed, from a step, which is not.
    fn ground_is_unbroken(&self, start: DVec2) -> bool {
        let length = self.stride.dot(self.right).abs();
        let samples = ((length / GROUND_SAMPLE) as usize + 1).min(limits::DEFLECTIONS);
        let reach = length / samples as f64 * self.settings.floor_angle.tan
            + self.settings.snap_length
            + self.floor_reach();
        let mut at = start;
        (0..samples).all(|_| {
            at += self.stride / samples as f64;
            let hit =
                self.ground(at, reach).map(|ground| ground.hit).or_else(|| self.crest_around(at));
            let floor = hit.filter(|hit| self.is_floor(hit.normal));
            floor.inspect(|floor| at -= self.up * floor.distance).is_some()
        })
    }

    /// A sample can begin just inside a one-way crest, where it counts as leaving that.
    fn crest_around(&self, at: DVec2) -> Option<Hit> {
        let hit = self.ground(at + self.up * GROUND_SAMPLE, GROUND_SAMPLE)?.hit;
        (hit.distance >= 0.0).then_some(Hit { distance: hit.distance - GROUND_SAMPLE, ..hit })
    }

    fn slide_down_floor(&mut self, floor: &Hit, mut depth: f64) {
        let sloped = floor.normal.dot(self.right).abs() > GRAZING;
        if !self.settings.stop_on_slope && sloped && depth > 0.0 {
            let reach = depth + self.settings.snap_length + self.floor_reach();
            self.follow(ShapeFilter::OBSTACLES, floor, -self.up, Pace::Projected, &mut depth);
            if !self.land_within(reach) {
                self.lift_off();
            }
        }
    }
}
