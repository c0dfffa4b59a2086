//! Being pushed by what moves into the body, and crushed if there is nowhere to go.

use glam::DVec2;

use super::passes::Pace;
use super::{Facing, Solver};
use crate::query::{Hit, Marks, ShapeFilter};
use crate::tolerance::touches;
use crate::{Direction, Kind, limits, one_way};

#[derive(Clone, Copy)]
struct Push {
    index: usize,
    way: Direction,
    distance: f64,
}

impl Solver<'_> {
    /// `start` is where the body was before anything moved.
    pub(super) fn take_pushes(&mut self, start: DVec2) {
        if self.candidates.motions.is_empty() {
            return;
        }
        self.explore(self.hull.bounds_at(start).union(self.hull.bounds_at(self.state.position)));
        let mut pushed = false;
        for _ in 0..limits::PUSHES {
            let Some(push) = self.strongest_push(start, Marks::DONE) else { break };
            self.give_way(push, start);
            pushed = true;
        }
        self.unmark_all(Marks::DONE);
        if !pushed {
            return;
        }
        for index in self.all() {
            let surface = self.surface(index);
            if surface.one_way.is_some() || surface.kind == Kind::Rigid {
                self.mark(index, Marks::DONE);
            }
        }
        let unmet = self.strongest_push(start, Marks::DONE);
        self.unmark_all(Marks::DONE);
        if let Some(push) = unmet.filter(|push| push.distance > self.crush_depth()) {
            self.crush(push.index, push.way);
        }
    }

    fn strongest_push(&self, start: DVec2, skipped: Marks) -> Option<Push> {
        self.all()
            .filter(|&index| !self.is_marked(index, skipped))
            .filter_map(|index| self.push_from(index, start))
            .min_by(|a, b| {
                (b.distance.total_cmp(&a.distance))
                    .then(a.way.cmp(&b.way))
                    .then_with(|| self.rank(a.index, b.index))
            })
    }

    fn give_way(&mut self, push: Push, start: DVec2) {
        let way = push.way.vector();
        self.mark(push.index, Marks::DONE);
        for index in self.all() {
            if self.push_from(index, start).is_some_and(|other| other.way.vector() != -way) {
                self.mark(index, Marks::LEAVING);
            }
        }
        let surface_speed = self.motion_nearby(push.index, start).dot(way) / self.tick.delta;
        let filter = ShapeFilter::OBSTACLES.skipping(Marks::LEAVING | Marks::YIELDS);
        if way.dot(self.up) == 0.0 {
            self.pass_across(filter, push.distance * way.dot(self.right), Pace::Full, &mut 0.0);
        } else {
            self.pass_along(filter, way, push.distance, Pace::Full);
        }
        self.unmark_all(Marks::LEAVING);
        // A floor that overtakes a rising body has caught it.
        if way == self.up && self.is_rising() && self.state.velocity.dot(way) <= surface_speed {
            self.stop_along(way);
        }
    }

    /// What it would take to be back on the side of the candidate where the body started.
    fn push_from(&self, index: usize, start: DVec2) -> Option<Push> {
        let candidate = &self.candidates.list[index];
        let position = self.state.position;
        let region = self.hull.bounds_at(start).union(self.hull.bounds_at(position));
        if !self.is_marked(index, Marks::MOVED)
            || self.is_marked(index, Marks::DROPPED | Marks::RIDER)
            || !candidate.bounds.overlaps(&region)
        {
            return None;
        }
        // Seen from the candidate, it stood still and the body came from here.
        let from = start + self.motion_nearby(index, start);
        let path = position - from;
        let heading = path.try_normalize()?;
        if let Some(one_way) = candidate.surface.one_way {
            return self.lift_from(index, Direction::nearest(one_way.up), path);
        }
        // These steer round the body, so only an overlap shows that they ran into it.
        let avoids = self.is_marked(index, Marks::YIELDS) || candidate.surface.kind == Kind::Rigid;
        if avoids && !self.shape(index).overlaps(self.hull, position, self.touch) {
            return None;
        }
        let way = match self.span(index, from, heading) {
            Some(span) if span.starts_inside() => self.way_of_turning(index, start)?,
            Some(span) if span.deep.1 > 0.0 && span.enter.at < path.length() => {
                self.way_off(span.enter.normal)
            }
            _ => return None,
        };
        let distance = self.span(index, position, way.vector())?.exit;
        (distance > touches::ROUNDING * self.touch).then_some(Push { index, way, distance })
    }

    /// A candidate that turns sweeps in from no single direction, but it was clear of the body.
    fn way_of_turning(&self, index: usize, start: DVec2) -> Option<Direction> {
        let motion = &self.candidates.motions[self.candidates.list[index].motion? as usize];
        if self.candidates.placed(&motion.before).overlaps(self.hull, start, self.crush_depth()) {
            return None;
        }
        let (way, _) =
            self.way_out(&self.view(ShapeFilter::OBSTACLES), index, self.state.position)?;
        let span = self.span(index, self.state.position, -way.vector())?;
        Some(self.way_off(span.enter.normal))
    }

    fn way_off(&self, normal: DVec2) -> Direction {
        let sideways = normal.dot(self.right);
        Direction::nearest(match self.facing(normal) {
            Facing::Floor => self.up,
            Facing::Ceiling => -self.up,
            Facing::Wall if self.settings.mode == crate::Mode::Grounded => self.right * sideways,
            Facing::Wall => normal,
        })
    }

    /// A one-way surface only pushes what it would hold. `path` is the body's motion relative to it.
    fn lift_from(&self, index: usize, way: Direction, path: DVec2) -> Option<Push> {
        let (position, outward) = (self.state.position, way.vector());
        let enter = self.span(index, position, -outward)?.enter;
        let depth = -enter.at;
        let hit = Hit::on(index, enter);
        let closed = -path.dot(enter.normal) / enter.normal.dot(outward);
        // A jump gains less on a slope that it runs into.
        let velocity = self.state.velocity;
        let gain = velocity.dot(enter.normal) / enter.normal.dot(outward);
        let escape = (velocity.dot(outward).min(gain) * self.tick.delta).max(0.0);
        let holds = depth > touches::ROUNDING * self.touch
            && closed > 0.0
            && one_way::holds(
                &self.settings.assists,
                depth - closed - self.touch,
                closed - escape + self.touch,
            )
            && self.is_top(&self.view(ShapeFilter::OBSTACLES), &hit, position + outward * depth);
        holds.then_some(Push { index, way, distance: depth })
    }
}
