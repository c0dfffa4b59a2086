//! Falling, landing and staying on the floor.

use glam::DVec2;

use super::passes::Pace;
use super::{Hit, Solver};
use crate::limits;
use crate::tolerance::{GRAZING, GROUND_SAMPLE};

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
        let hit = self.sweep(from, -self.up, free + across * self.settings.floor_angle.tan);

        let floor = hit.filter(|hit| self.holds_up(hit, from));
        if let Some(floor) = floor {
            let on_one_way = self.hit_only_one_ways();
            if !grounded {
                self.state.position -= self.up * floor.distance;
                if self.slip_off_lip(&floor, -self.up) {
                    return self.fall_freely(depth - floor.distance);
                }
                self.state.position = from;
            }
            let slope =
                self.slope_ahead(floor.normal).max(self.slope_ahead(self.state.floor_normal()));
            if floor.distance <= free + across * slope || self.ground_is_unbroken(start) {
                self.state.position -= self.up * floor.distance;
                self.land(&floor, on_one_way);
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
        self.pass_along(-self.up, reach, Pace::Full);
        let landed = self.feel_for_floor();
        if !landed {
            (self.state.position, self.outcome.wall) = (start, wall);
        }
        landed
    }

    fn fall_freely(&mut self, depth: f64) -> bool {
        let stopped = self.pass_along(-self.up, depth, Pace::Projected).is_some();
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
        let hit = self.sweep(self.state.position, -self.up, reach);
        let Some(floor) = hit.filter(|hit| self.is_floor(hit.normal)) else { return false };
        self.state.position -= self.up * floor.distance;
        self.land(&floor, self.hit_only_one_ways());
        true
    }

    pub(super) fn lift_off(&mut self) {
        self.state.floor_normal = None;
        self.state.on_one_way = false;
    }

    /// A floor this near is underfoot, even at no vertical speed.
    #[inline]
    pub(super) fn floor_reach(&self) -> f64 {
        2.0 * self.touch
    }

    fn land(&mut self, floor: &Hit, on_one_way: bool) {
        // A round body on its way up a step is held by the step's corner as if by its top.
        let normal = if self.is_floor(floor.normal) { floor.normal } else { self.up };
        self.record(&Hit { normal, ..*floor });
        self.state.floor_normal = Some(normal);
        self.state.on_one_way = on_one_way;
    }

    fn holds_up(&mut self, hit: &Hit, from: DVec2) -> bool {
        self.is_floor(hit.normal)
            || (self.stride.dot(hit.normal) < 0.0
                && (self.met_floor || self.is_grounded())
                && self.is_ledge_corner(hit, from - self.up * hit.distance, from))
    }

    fn hit_only_one_ways(&self) -> bool {
        let mut floors = self.scene.hits.iter().filter(|hit| self.is_floor(hit.normal)).peekable();
        floors.peek().is_some()
            && floors.all(|hit| self.scene.colliders[hit.index].surface.one_way.is_some())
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
    fn ground_is_unbroken(&mut self, start: DVec2) -> bool {
        let length = self.stride.dot(self.right).abs();
        let samples = ((length / GROUND_SAMPLE) as usize + 1).min(limits::DEFLECTIONS);
        let reach = length / samples as f64 * self.settings.floor_angle.tan
            + self.settings.snap_length
            + self.floor_reach();
        let mut at = start;
        (0..samples).all(|_| {
            at += self.stride / samples as f64;
            let hit = self.sweep(at, -self.up, reach).or_else(|| self.crest_around(at));
            let floor = hit.filter(|hit| self.is_floor(hit.normal));
            floor.inspect(|floor| at -= self.up * floor.distance).is_some()
        })
    }

    /// A sample can begin just inside a one-way crest, where it counts as leaving that.
    fn crest_around(&mut self, at: DVec2) -> Option<Hit> {
        let hit = self.sweep(at + self.up * GROUND_SAMPLE, -self.up, GROUND_SAMPLE)?;
        (hit.distance >= 0.0).then_some(Hit { distance: hit.distance - GROUND_SAMPLE, ..hit })
    }

    fn slide_down_floor(&mut self, floor: &Hit, mut depth: f64) {
        let sloped = floor.normal.dot(self.right).abs() > GRAZING;
        if !self.settings.stop_on_slope && sloped && depth > 0.0 {
            let reach = depth + self.settings.snap_length + self.floor_reach();
            self.follow(floor, -self.up, Pace::Projected, &mut depth);
            if !self.land_within(reach) {
                self.lift_off();
            }
        }
    }
}
