//! Being carried by a platform, and leaving it.

use glam::DVec2;

use super::passes::Pace;
use super::{Facing, Solver};
use crate::body::{Carried, Grip, Ride};
use crate::query::{Marks, ShapeFilter};
use crate::{Aabb, Kind, OnLeave, limits, tolerance};

/// What the body rides, and the point of it that the body is on.
#[derive(Clone, Copy)]
pub(super) struct Carrier {
    pub index: usize,
    pub point: DVec2,
    /// Zero for a ladder or a ledge.
    pub normal: DVec2,
}

impl Solver<'_> {
    /// Lets platforms carry and push the body, then applies what a script did to its position.
    #[inline(always)]
    pub(super) fn take_platform_motion(&mut self) -> Option<Carrier> {
        let is_quiet = !self.candidates.has_motion()
            && !self.candidates.has_characters
            && self.state.hold.is_none()
            && self.state.drop.is_none()
            && self.tick.inherited == DVec2::ZERO
            && self.swing == 0.0
            && self.is_as_left();
        if is_quiet { None } else { self.take_motion_and_writes() }
    }

    #[inline(never)]
    fn take_motion_and_writes(&mut self) -> Option<Carrier> {
        let written = self.take_written();
        if !self.candidates.motions.is_empty() {
            self.mark_moved();
        }
        self.mark_passed();
        self.mark_dropped();
        self.mark_characters();
        let mut carrier = None;
        if written.is_some() {
            self.replant();
            let start = self.state.position;
            // A platform on whole pixels is under way between its steps too.
            if self.candidates.has_motion()
                || (self.state.hold.is_some() && self.tick.rounded_off != DVec2::ZERO)
            {
                carrier = self.find_carrier();
                self.carry(carrier);
                self.take_pushes(start);
            } else {
                self.state.position += self.tick.inherited;
            }
            self.taken += self.state.position - start;
        }
        self.apply_written(written.unwrap_or_default());
        if written.is_none() {
            self.board();
        }
        carrier
    }

    /// The motion of the part of the candidate that was nearest to the body.
    pub(super) fn motion_nearby(&self, index: usize, position: DVec2) -> DVec2 {
        self.candidates.list[index].motion.map_or(DVec2::ZERO, |motion| {
            let motion = &self.candidates.motions[motion as usize];
            let core = motion.before.core;
            motion.at((position + self.hull.offset).clamp(core.min, core.max))
        })
    }

    fn mark_moved(&mut self) {
        let farthest = self.settings.max_carry_speed * self.tick.delta + self.touch;
        for index in self.all() {
            let moved = self.candidates.list[index].motion.is_some()
                && self.motion_nearby(index, self.state.position).length() <= farthest;
            if moved {
                self.mark(index, Marks::MOVED);
            }
        }
    }

    pub(super) fn mark_characters(&mut self) {
        if !self.candidates.has_characters {
            return;
        }
        for index in self.all() {
            let Kind::Character { yields: true, on_floor } = self.surface(index).kind else {
                continue;
            };
            let on_head = on_floor
                && self.span(index, self.state.position, self.up).is_some_and(|span| {
                    span.enter.at.abs() <= self.crush_depth()
                        && self.facing(span.enter.normal) == Facing::Ceiling
                })
                && !self.hangs_beside(index);
            self.mark(index, if on_head { Marks::YIELDS | Marks::RIDER } else { Marks::YIELDS });
        }
    }

    /// The carrier is found by geometry each time, so the state needs no name for it.
    pub(super) fn find_carrier(&mut self) -> Option<Carrier> {
        if self.grip().is_some_and(|grip| grip != Grip::Wall)
            && let Some(handhold) = self.find_handhold()
        {
            return Some(handhold);
        }
        let (toward, layers) = if self.is_grounded() {
            (-self.up, self.settings.floor_layers)
        } else if self.state.on_wall && self.grip() == Some(Grip::Wall) {
            (-self.state.wall_normal, u32::MAX)
        } else if self.state.on_wall && self.settings.wall_layers != 0 {
            (-self.state.wall_normal, self.settings.wall_layers)
        } else {
            return None;
        };
        let filter = ShapeFilter::BEFORE_MOTION;
        let position = self.state.standing_position();
        // A script's own `move_and_collide` leaves the body a little way off the floor.
        let hit = self.sweep(filter, position, toward, tolerance::DROP_NUDGE);
        let carrier = hit.map(|hit| {
            let at = position + toward * hit.distance;
            let point = self.view(filter).shape(hit.index).contact_point(self.hull, at, hit.normal);
            Carrier { index: hit.index, point, normal: hit.normal }
        });
        carrier.filter(|carrier| {
            let surface = self.surface(carrier.index);
            let character = matches!(surface.kind, Kind::Character { .. });
            surface.layers & layers != 0 && (self.is_grounded() || !character)
        })
    }

    fn carry(&mut self, carrier: Option<Carrier>) {
        let start = self.state.position;
        let Some(carrier) = carrier.filter(|carrier| self.is_marked(carrier.index, Marks::MOVED))
        else {
            self.state.position += self.tick.inherited;
            if self.tick.inherited == DVec2::ZERO && !self.candidates.motions.is_empty() {
                self.finish_launch();
            }
            return;
        };
        let motion = self.motion_at(carrier.index, carrier.point);
        self.outcome.carry = motion;
        self.shift(motion);
        if self.is_grounded() && carrier.normal != DVec2::ZERO {
            self.settle_on(carrier.index, motion);
        }
        // A parent goes on moving a body that jumps, so its share must not be added again then.
        let carried = self.state.carried.get_or_insert(Carried::default());
        carried.by += self.state.position - start - self.tick.inherited;
        carried.seconds += match self.candidates.list[carrier.index].surface.clock {
            Some(seconds) if seconds > 0.0 => seconds,
            _ if self.tick.other_clock => self.tick.delta,
            _ => 0.0,
        };
    }

    /// A jump must be as high whether the platform moves before the body in a tick or after it.
    fn finish_launch(&mut self) {
        // A platform's shapes need not move alike, and the body left the one that was nearest.
        let view = self.view(ShapeFilter::BEFORE_MOTION);
        let start = self.hull.bounds_at(self.state.position - self.state.last_motion());
        let gap = |index: usize| {
            let shape = view.shape(index);
            let Aabb { min, max } = shape.core.grown(shape.radius + self.floor_reach());
            (min - start.max).max(start.min - max).max(DVec2::ZERO).length()
        };
        let left = (self.all().filter(|&index| self.surface(index).just_left))
            .min_by(|&a, &b| gap(a).total_cmp(&gap(b)).then_with(|| self.rank(a, b)));
        if let Some(index) = left.filter(|&index| self.is_marked(index, Marks::MOVED)) {
            self.shift(self.motion_nearby(index, self.state.position));
        }
    }

    /// Other platforms are left out here. They have moved too, and get their say as pushes.
    fn shift(&mut self, motion: DVec2) {
        let (across, rise) = (motion.dot(self.right), motion.dot(self.up));
        let filter = ShapeFilter::OBSTACLES.skipping(Marks::MOVED);
        if rise > 0.0 {
            self.pass_along(filter.skipping(Marks::YIELDS), self.up, rise, Pace::Full);
        }
        self.pass_across(filter, across, Pace::Full, &mut 0.0);
        if rise < 0.0 {
            self.pass_along(filter, -self.up, -rise, Pace::Full);
        }
    }

    /// A platform that turns or grows meets the upright body at another point than before.
    fn settle_on(&mut self, index: usize, motion: DVec2) {
        let corner = self.state.position + self.hull.offset + self.hull.half;
        let other_corner = corner - 2.0 * self.hull.half;
        let twist = self.motion_at(index, corner) - self.motion_at(index, other_corner);
        if twist == DVec2::ZERO {
            return;
        }
        let reach = (twist.length() + self.touch) * (1.0 + self.settings.floor_angle.tan);
        let Some(span) = self.span(index, self.state.position, -self.up) else { return };
        let gap = span.enter.at;
        if gap.abs() <= reach + motion.length() * tolerance::SQUARE {
            let filter = ShapeFilter::OBSTACLES.skipping(Marks::MOVED);
            self.advance(filter, -self.up * gap.signum(), gap.abs());
        }
    }

    /// Works out the platform's velocity for this step. Returns the part that a conveyor gives,
    /// which has not moved the body yet.
    pub(super) fn update_ride(&mut self, carrier: Option<Carrier>) -> DVec2 {
        if !self.tick.advances_time {
            return DVec2::ZERO;
        }
        let delta = self.tick.delta;
        if self.tick.rounded_off != DVec2::ZERO {
            self.state.carried.get_or_insert_default().by += self.tick.rounded_off;
        }
        let (carried, earlier) = (self.state.carried.take(), self.state.ride.take());
        if carrier.is_none() && ((carried.is_none() && earlier.is_none()) || !self.is_grounded()) {
            return DVec2::ZERO;
        }
        let conveyor = carrier
            .map_or(DVec2::ZERO, |carrier| self.surface(carrier.index).conveyor_at(carrier.point));
        let is_between_moves =
            carrier.is_some_and(|carrier| self.surface(carrier.index).clock.is_some());
        let ride = match (carried, earlier) {
            (Some(Carried { by, seconds }), _) => {
                let seconds = if seconds > 0.0 { seconds } else { delta };
                Ride { velocity: limits::clamp_speed(by / seconds) + conveyor, good_for: seconds }
            }
            (None, Some(ride)) if is_between_moves || ride.good_for > tolerance::TIME => ride,
            _ => Ride { velocity: conveyor, good_for: 0.0 },
        };
        let ride = Ride { good_for: (ride.good_for - delta).max(0.0), ..ride };
        self.state.ride = (ride.velocity != DVec2::ZERO).then_some(ride);

        // A belt that runs along its own slope must not throw the body off it.
        let throws = carrier.is_some_and(|carrier| {
            let outward = conveyor.dot(carrier.normal) > tolerance::SQUARE * conveyor.length();
            !self.is_floor(carrier.normal) || (outward && conveyor.dot(self.up) > 0.0)
        });
        if throws { conveyor } else { self.right * conveyor.dot(self.right) }
    }

    /// Gives the platform's velocity to a body that has left it, and returns what was given.
    pub(super) fn leave_platform(&mut self, carrier: Option<Carrier>) -> DVec2 {
        let is_held = carrier.is_some_and(|carrier| match carrier.normal {
            DVec2::ZERO => self.state.hold.is_some(),
            normal => !self.is_floor(normal) && self.state.on_wall,
        });
        if self.state.is_on_floor() || is_held {
            return DVec2::ZERO;
        }
        self.state.carried = None;
        let Some(Ride { velocity, .. }) = self.state.ride.take() else { return DVec2::ZERO };
        self.outcome.left_platform = true;
        let kept = match self.settings.on_leave {
            OnLeave::AddVelocity => velocity,
            OnLeave::AddUpwardVelocity => velocity - self.up * velocity.dot(self.up).min(0.0),
            OnLeave::Nothing => DVec2::ZERO,
        };
        self.state.velocity += kept;
        kept
    }
}
