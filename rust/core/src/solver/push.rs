//! Being pushed by what moves into the body.
//!
//! The platforms' motion is played in strides, and in each the body slides as little as it must.

use glam::DVec2;

use super::barrier::{Aim, Leg};
use super::crush::Squeeze;
use super::slide::Slide;
use super::{Facing, Solver};
use crate::body::Pushed;
use crate::geometry::{ConvexPart, Feature};
use crate::query::{Hit, Marks, ShapeFilter};
use crate::tolerance::{PUSH_STRIDE, PUSHER_REACH, STRIDE};
use crate::{Kind, limits};

impl Solver<'_> {
    /// `start` is where the body was before anything moved, and before it was carried.
    #[inline]
    pub(super) fn take_pushes(&mut self, start: DVec2) {
        if self.candidates.motions.is_empty() {
            return;
        }
        let wanted = self.state.position - start;
        let whole =
            Leg { origin: start, from: start, wanted, to_come: (1.0, 0.0), aim: Aim::Yield };
        if let Some(travel) = self.travel_of_pushers(&whole) {
            let strides = ((travel / PUSH_STRIDE) as usize).min(limits::PUSH_STRIDES - 1) + 1;
            self.be_pushed(&whole, strides);
        }
    }

    /// How far the fastest comes of the shapes that run into the body, if any does.
    fn travel_of_pushers(&self, whole: &Leg) -> Option<f64> {
        let region = self.hull.bounds_at(whole.from).swept(whole.wanted);
        self.explore(region);
        // These steer round the body, so only an overlap shows that they ran into it.
        let has_steered_clear = |index: usize| {
            (self.is_marked(index, Marks::YIELDS) || self.kind(index) == Kind::Rigid)
                && !self.shape(index).overlaps(self.hull, self.state.position, self.touch)
        };
        (self.view(ShapeFilter::OBSTACLES).indices())
            .filter(|&index| self.is_marked(index, Marks::MOVED))
            .filter(|&index| self.candidates.list[index].bounds.overlaps(&region))
            .filter(|&index| !has_steered_clear(index))
            .filter(|&index| self.barriers(index, whole, whole.wanted).next().is_some())
            .map(|index| self.motion_nearby(index, whole.origin).distance(whole.wanted))
            .reduce(f64::max)
    }

    #[cold]
    fn be_pushed(&mut self, whole: &Leg, strides: usize) {
        let share = |strides_left: usize| strides_left as f64 / strides as f64;
        let mut leg = Leg { wanted: whole.wanted * share(1), ..*whole };
        let mut squeeze = Squeeze::default();
        for strides_left in (0..strides).rev() {
            leg.to_come = (share(strides_left + 1), share(strides_left));
            let slide = self.slide(&leg);
            self.note_pushes(&slide, &leg);
            let mut end = leg.from + slide.motion;
            if slide.squeeze() > self.crush_depth() {
                let is_free = leg.aim == Aim::Yield && self.state.crushed.is_none();
                match is_free.then(|| self.slip(&leg, &slide)).flatten() {
                    Some(free) => end = free,
                    None => {
                        squeeze.add(&slide, self.crush_depth());
                        leg.aim = Aim::Hold;
                    }
                }
            }
            leg.from = end;
        }
        self.state.position = leg.from;
        self.settle_squeeze(&squeeze, whole.origin);
    }

    fn note_pushes(&mut self, slide: &Slide, leg: &Leg) {
        // The firmest comes last, and so is the one that is kept.
        for barrier in slide.barriers.iter().rev() {
            let (plane, index) = (barrier.plane, barrier.index);
            if !self.is_marked(index, Marks::MOVED) || plane.depth(slide.motion) < -self.touch {
                continue;
            }
            match self.facing(plane.normal) {
                Facing::Wall => self.state.pushed.wall = Some(plane.normal),
                Facing::Ceiling => self.state.pushed.ceiling = Some(plane.normal),
                // A floor that overtakes a rising body has caught it.
                Facing::Floor => {
                    if !self.is_grounded() {
                        self.state.pushed.wall.get_or_insert(plane.normal);
                    }
                    let rise = self.motion_nearby(index, leg.origin).dot(self.up);
                    if self.is_rising()
                        && self.state.velocity.dot(self.up) * self.tick.delta <= rise
                    {
                        self.stop_along(self.up);
                    }
                }
            }
        }
    }

    /// With several parts to either, a rider can also hang in the body's way, and is then an obstacle.
    pub(super) fn hangs_beside(&self, rider: usize) -> bool {
        let blocks = |index: usize, part: &ConvexPart, side: DVec2| {
            let span = part.span(&self.shape(index), self.state.position, side, self.touch);
            span.is_some_and(|span| {
                span.deep.1 > 0.0 && self.facing(span.enter.normal) != Facing::Ceiling
            })
        };
        let is_beside = |index: usize| {
            let mut parts = self.hull.convex_parts();
            parts.any(|part| blocks(index, &part, self.right) || blocks(index, &part, -self.right))
        };
        (self.all().filter(|&index| self.surface(index).id == self.surface(rider).id))
            .filter(|&index| index != rider || !self.hull.is_hull())
            .any(is_beside)
    }

    /// Adds what has pushed the body since its last step to the contacts of its own move.
    #[inline]
    pub(super) fn report_pushes(&mut self) {
        if self.state.pushed == Pushed::default() {
            return;
        }
        let Pushed { wall, ceiling } = std::mem::take(&mut self.state.pushed);
        for normal in [ceiling, wall].into_iter().flatten() {
            self.report_push(normal);
        }
        self.set_wall_and_ceiling_flags();
    }

    /// The pusher is found by geometry, from where the body's own move began.
    fn report_push(&mut self, normal: DVec2) {
        let filter = ShapeFilter::OBSTACLES.including(Marks::RIDER);
        let found = self.sweep(filter, self.origin, -normal.normalize(), PUSHER_REACH);
        let found = found.filter(|hit| self.is_floor(normal) || !self.is_floor(hit.normal));
        let Some(hit) = found.or_else(|| self.pusher_gone_by(normal)) else { return };
        let contact = self.contact(&hit, self.origin);
        if self.is_floor(normal) {
            // It has lifted the body, which need not have landed on it.
            let listed = [self.outcome.floor, self.outcome.wall, self.outcome.ceiling];
            if listed.iter().flatten().all(|own| own.id != contact.id) {
                self.outcome.pusher.get_or_insert(contact);
            }
            return;
        }
        let own = match self.facing(hit.normal) {
            Facing::Ceiling => self.outcome.ceiling.get_or_insert(contact),
            _ => self.outcome.wall.get_or_insert(contact),
        };
        if own.id != contact.id {
            self.outcome.pusher = Some(contact);
        }
    }

    pub(super) fn travel_since_last_step(&self, index: usize, near: DVec2) -> DVec2 {
        self.motion_nearby(index, near) + self.surface(index).moved_earlier
    }

    /// What has clipped the body with a corner may since have slid off it.
    fn pusher_gone_by(&self, normal: DVec2) -> Option<Hit> {
        let has_gone_by = |&index: &usize| {
            let travel = self.travel_since_last_step(index, self.origin);
            let reach = travel.length().min(STRIDE);
            travel.dot(normal) > 0.0 && self.shape(index).overlaps(self.hull, self.origin, -reach)
        };
        self.explore(self.hull.bounds_at(self.origin).grown(STRIDE));
        let near = self.view(ShapeFilter::OBSTACLES).indices().filter(has_gone_by);
        let index = near.min_by(|&a, &b| self.rank(a, b))?;
        Some(Hit { index, distance: 0.0, normal, feature: Feature::Side })
    }
}
