//! Being caught between solids: slipping out, being crushed, and coming free again.

use glam::DVec2;

use super::Solver;
use super::barrier::{Aim, Leg};
use super::slide::Slide;
use crate::Direction;
use crate::geometry::ConvexPart;
use crate::query::{Marks, ShapeFilter, View};
use crate::tolerance::{GRAZING, LEVERAGE, SLIP, SQUARE_PUSH, touches};

/// The last look for room takes this many rings, with this many directions to each eighth of a turn.
const RINGS: i32 = 8;
const WAYS: i32 = 6;

/// How solids came into the body during one push.
#[derive(Default)]
pub(super) struct Squeeze {
    /// The solid that first had no room, and the way that it pushed.
    crusher: Option<(usize, DVec2)>,
    both_ways: bool,
    /// How far they have come in all.
    depth: f64,
}

impl Squeeze {
    /// Notes a move that left the body more than `slack` short of some solid.
    pub fn add(&mut self, slide: &Slide, slack: f64) {
        self.depth += slide.squeeze();
        for (barrier, _) in slide.solids().filter(|&(_, depth)| depth > slack) {
            let normal = barrier.plane.normal;
            let (_, way) = *self.crusher.get_or_insert((barrier.index, normal));
            self.both_ways |= normal.dot(way) < 0.0;
        }
    }
}

impl Solver<'_> {
    pub(super) fn crush_depth(&self) -> f64 {
        touches::CRUSH_DEPTH * self.touch
    }

    pub(super) fn crush(&mut self, index: usize, way: Direction) {
        if self.state.crushed.is_none() {
            self.state.crushed = Some(way);
            self.outcome.events.crushed = Some(self.surface(index).id);
        }
    }

    pub(super) fn set_free(&mut self) {
        (self.state.crushed, self.state.crushed_both_ways) = (None, false);
    }

    /// Crushes a body that a push left no room, unless there is room beside it by the end.
    pub(super) fn settle_squeeze(&mut self, squeeze: &Squeeze, start: DVec2) {
        let Some((index, normal)) = squeeze.crusher else { return };
        if let Some(way) = self.state.crushed {
            self.state.crushed_both_ways |=
                squeeze.both_ways || normal.dot(way.vector()) < -SQUARE_PUSH;
            return;
        }
        let is_run_over = squeeze.depth > SLIP && self.has_run_over(index, start);
        let nearby = || self.room_nearby().filter(|&free| !self.is_cut_through(start, free));
        if !is_run_over && let Some(free) = nearby().or_else(|| self.room_round_a_corner(start)) {
            return self.state.position = free;
        }

        self.crush(index, Direction::nearest(normal));
        self.state.crushed_both_ways = squeeze.both_ways;
        if !is_run_over && self.leave_crushers() && !self.is_cut_through(start, self.state.position)
        {
            self.outcome.events.crushed = None;
        }
    }

    /// Whether a fast solid has gone through the body's place, and not only past a corner of it.
    fn has_run_over(&self, index: usize, start: DVec2) -> bool {
        let (travel, shape) = (self.motion_nearby(index, start), self.shape(index));
        let (end, half) = (self.state.position, self.hull.half.min_element());
        let sweeps_over = |way_back: DVec2| {
            let span = way_back
                .try_normalize()
                .and_then(|way| shape.span(self.hull, end, way, (2.0 * SLIP).min(half)));
            span.is_some_and(|span| span.deep.0 > 0.0 && span.deep.0 < way_back.length())
        };
        sweeps_over(travel) && sweeps_over(travel + start - end)
    }

    /// Whether a moving solid has gone through some part of a body that went from `start` to `end`,
    /// farther from the solid's edge than the body can have slipped or been pushed round.
    fn is_cut_through(&self, start: DVec2, end: DVec2) -> bool {
        let speck = self.speck();
        let cuts = |index: usize, part: &ConvexPart| {
            let from = start + self.motion_nearby(index, start + part.middle() - self.hull.offset);
            let Some(way) = (end - from).try_normalize() else { return false };
            let aside = way.perp() * (start.distance(end).max(SLIP) - part.clearance()).max(0.0);
            [aside, -aside].into_iter().all(|aside| {
                let span = self.shape(index).span(&speck, from + part.middle() + aside, way, 0.0);
                span.is_some_and(|span| span.exit > 0.0 && span.enter.at < from.distance(end))
            })
        };
        (self.solids().filter(|&index| self.is_marked(index, Marks::MOVED)))
            .any(|index| self.hull.convex_parts().any(|part| cuts(index, &part)))
    }

    /// Tries a leg again from a little to each side, for a body that only a corner or a low ledge
    /// holds. Returns the nearest end that is free.
    pub(super) fn slip(&self, leg: &Leg, stuck: &Slide) -> Option<DVec2> {
        let (begins, ends) = leg.to_come;
        let goal = leg.from + stuck.motion;
        let go = |from: DVec2, wanted: DVec2, to_come: f64| {
            let leg = Leg { from, wanted, to_come: (to_come, to_come), aim: Aim::Slip, ..*leg };
            from + self.slide(&leg).motion
        };
        let asides = stuck.solids().flat_map(|(barrier, _)| {
            let (index, normal) = (barrier.index, barrier.plane.normal);
            let (sunk, travel) = (goal - normal * stuck.squeeze(), self.travel(index, leg));
            // Going farther than it takes to clear the corner could miss a narrow opening.
            [normal.perp(), -normal.perp()].into_iter().flat_map(move |side| {
                let exit = |to_come: f64| {
                    self.span(index, sunk + travel * to_come, side).map(|span| span.exit)
                };
                let clearing = [exit(begins), exit(ends)].into_iter().flatten();
                clearing
                    .filter(|&exit| 0.0 < exit && exit < SLIP)
                    .chain([SLIP])
                    .map(move |far| side * far)
            })
        });
        let over_ledge = self.up * self.ledge_limit().max(SLIP);
        let free_ends = asides.chain([over_ledge]).filter_map(|aside| {
            let from = go(leg.from, aside, begins);
            let slide = self.slide(&Leg { from, ..*leg });
            let end = from + slide.motion;
            (slide.squeeze() <= self.crush_depth()).then(|| go(end, goal - end, ends))
        });
        free_ends.min_by(|a, b| a.distance(goal).total_cmp(&b.distance(goal)))
    }

    /// A place clear of solids that the body can slide to from inside them.
    pub(super) fn room_nearby(&self) -> Option<DVec2> {
        let leg = Leg::at_rest(self.state.position, Aim::Escape);
        let slide = self.slide(&leg);
        let is_clear = |at: &DVec2| !self.is_in_a_solid(*at, self.crush_depth());
        let is_near = |at: &DVec2| at.distance(leg.from) <= SLIP + self.touch;
        let slipped = || self.slip(&leg, &slide).filter(is_near).filter(is_clear);
        Some(leg.from + slide.motion).filter(is_clear).or_else(slipped)
    }

    /// A last look before a crush, on rings out to [`SLIP`]. Planes hide the room behind a tip.
    fn room_round_a_corner(&self, start: DVec2) -> Option<DVec2> {
        let from = self.state.position;
        self.explore(self.hull.bounds_at(from).grown(SLIP));
        let is_reached = |way: DVec2, far: f64| {
            self.solids().all(|index| self.entry_of_a_middle(index, from, way) > far)
        };
        let rings = (1..=RINGS).map(|ring| SLIP * f64::from(ring) / f64::from(RINGS));
        (rings.flat_map(|far| self.ways_all_round().map(move |way| (way, far))))
            .find(|&(way, far)| {
                !self.is_in_a_solid(from + way * far, self.touch)
                    && is_reached(way, far)
                    && !self.is_cut_through(start, from + way * far)
            })
            .map(|(way, far)| from + way * far)
    }

    pub(super) fn ways_all_round(&self) -> impl Iterator<Item = DVec2> {
        (-WAYS..WAYS).flat_map(|step| {
            let way = (self.up + self.right * f64::from(step) / f64::from(WAYS)).normalize();
            [way, way.perp(), -way.perp(), -way]
        })
    }

    fn is_in_a_solid(&self, at: DVec2, depth: f64) -> bool {
        let view = self.view(ShapeFilter::OBSTACLES);
        self.solids().any(|index| view.overlaps_solid(index, at, depth))
    }

    /// A crushed body only comes out on a side where it was caught. Returns whether it is free.
    #[cold]
    pub(super) fn leave_crushers(&mut self) -> bool {
        let way = self.state.crushed.unwrap_or_default().vector();
        let (start, both_ways) = (self.state.position, self.state.crushed_both_ways);
        self.mark_solids_entered(self.crush_depth());
        // A solid that has gone past the body's middle would put it out on the wrong side. Where
        // the body was caught from both sides, only its going on shows that.
        let has_passed = |index: usize| {
            let speed = self.travel_since_last_step(index, start).dot(way);
            let mut leans =
                self.nearest_faces(self.shape(index), start).map(|face| face.normal.dot(way));
            leans.any(|lean| if both_ways { lean * speed < 0.0 } else { lean < -SQUARE_PUSH })
        };
        let is_passing = self.leaving().any(has_passed);
        let nearby = (!is_passing).then(|| self.room_nearby()).flatten();
        let faces = self.leaving().flat_map(|index| self.nearest_faces(self.shape(index), start));
        let depth = faces.fold(0.0, |most, face| face.offset.max(most));
        let reach = self.escape_reach().min(LEVERAGE * depth);
        let straight_out = |way: DVec2| {
            let distance =
                self.leaving().map(|index| self.near_exit(index, start, way)).fold(0.0, f64::max);
            let end = start + way * distance;
            (distance <= reach
                && self.is_open(start, way, distance)
                && self.bulk_keeps_its_side(way, distance)
                && self.is_clear_of_marked(end))
            .then_some(end)
        };
        let ways = [way, -way].into_iter().take(if both_ways { 2 } else { 1 });
        let free = nearby.or_else(|| ways.filter(|_| !is_passing).find_map(straight_out));
        self.unmark_all(Marks::LEAVING);
        if let Some(free) = free {
            self.state.position = free;
            self.set_free();
        }
        free.is_some()
    }

    /// The normal with which a solid stops a body that is crushed in it, and would go `way` if it
    /// could. The body may leave across the squeeze, but goes neither deeper nor through.
    pub(super) fn held_against(
        &self,
        view: &View,
        index: usize,
        from: DVec2,
        heading: DVec2,
        way: Direction,
    ) -> Option<DVec2> {
        let back = self.state.crushed_both_ways.then_some(-way.vector());
        let faces = self.nearest_faces(view.shape(index), from).map(|face| face.normal);
        // Along a spike it would get no deeper, and yet end up on the other side.
        let is_ahead = || self.entry_of_a_middle(index, from, heading).is_finite();
        let mut normals = [way.vector()].into_iter().chain(back).chain(faces);
        (normals.find(|normal| normal.dot(heading) < -GRAZING))
            .or_else(|| is_ahead().then_some(-heading))
    }
}
