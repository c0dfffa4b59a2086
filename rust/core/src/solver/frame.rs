//! Running the solver for a body whose up lies between the axes, or whose shape may turn.
//!
//! The solver only knows the four axis directions. So the shapes and the state are turned until up
//! is one of those, and the results are turned back.

use glam::DVec2;

use super::{Scene, Solver};
use crate::body::{Body, Contact, Grip, Hold, Outcome, State, Tick};
use crate::geometry::{Frame, Outline};
use crate::query::{Hit, ShapeFilter};
use crate::{limits, tolerance};

impl Body {
    /// Whether the solver can take the body as it is.
    #[inline]
    pub(super) fn is_upright(&self) -> bool {
        self.settings.tilt.is_none() && self.state.turned_up.is_none()
    }

    /// From the world's coordinates to the solver's.
    pub(super) fn frame(&self) -> Frame {
        Frame { tilt: self.settings.tilt.inverse(), pivot: self.state.placed_position() }
    }

    #[cold]
    pub(super) fn solve_turned(
        &mut self,
        outline: &Outline,
        scene: &mut Scene,
        tick: Tick,
        outcome: &mut Outcome,
        run: &dyn Fn(&mut Solver),
    ) {
        let (tilt, up) = (self.settings.tilt, self.settings.up_vector());
        let last_up = self.state.turned_up.unwrap_or(self.settings.up.vector());
        let turn = up.distance(last_up);
        self.state.turned_up = (!tilt.is_none() || !outline.is_hull()).then_some(up);
        let run = |solver: &mut Solver| {
            (solver.swing, solver.turn) = (solver.swing_after(turn), turn);
            run(solver);
        };
        if tilt.is_none() {
            return self.solve_in(outline, &mut scene.scratch, tick, outcome, run);
        }

        let frame = self.frame();
        let Scene { scratch, turned, turned_outline, .. } = scene;
        turned.candidates.turn_from(&scratch.candidates, frame);
        turned_outline.turn_from(outline, frame.tilt);
        let before = self.state;
        self.state.turn(frame);
        let start = self.state;
        let [inherited, rounded_off] = [tick.inherited, tick.rounded_off].map(|v| frame.vector(v));
        let tick = Tick { inherited, rounded_off, ..tick };
        self.solve_in(turned_outline, turned, tick, outcome, run);
        self.state.turn_back(frame.inverse(), start, before);
        outcome.turn(frame.inverse());
    }
}

impl Solver<'_> {
    /// How far off its floor a change of up by `turn`, or of its shape, can have left the body.
    fn swing_after(&self, turn: f64) -> f64 {
        let growth = (self.hull.extent(-self.up) - self.state.feet).abs();
        if !self.is_grounded() || (turn == 0.0 && growth <= self.touch) {
            return 0.0;
        }
        let normal = self.state.floor_normal();
        let slope = normal.dot(self.right).abs() / normal.dot(self.up);
        let arm = (self.hull.offset.abs() + self.hull.half).length();
        growth + turn * arm + 2.0 * self.hull.half_along(self.right) * slope
    }

    /// Puts a body that has turned back on the floor that it stood on.
    #[inline]
    pub(super) fn replant(&mut self) {
        if self.swing != 0.0 && !self.state.is_crushed() {
            self.move_to_nearest_floor();
        }
    }

    #[cold]
    fn move_to_nearest_floor(&mut self) {
        let (position, view) = (self.state.position, self.view(ShapeFilter::BEFORE_MOTION));
        self.explore(self.hull.bounds_at(position).grown(self.swing));
        let gaps = view.indices().filter_map(|index| {
            // The top of a thin ceiling that the body has turned into is not its floor.
            let span = view.span(index, position, -self.up);
            let top = span.filter(|span| -span.enter.at <= span.exit)?.enter;
            let holds = self.surface(index).one_way.is_none()
                || self.is_top(&view, &Hit::on(index, top), position - self.up * top.at);
            (holds && self.is_floor(top.normal) && top.at.abs() <= self.swing).then_some(top.at)
        });
        match gaps.min_by(|a, b| a.abs().total_cmp(&b.abs()).then(a.total_cmp(b))) {
            Some(gap) if gap > 0.0 => _ = self.advance(ShapeFilter::BEFORE_MOTION, -self.up, gap),
            Some(gap) => self.state.position += self.up * self.room(&view, position, self.up, -gap),
            None => {}
        }
    }
}

type Fields<'a, const N: usize> = [Option<&'a mut DVec2>; N];

impl State {
    /// Every point and every vector. The pattern is complete, so that no new field is forgotten.
    fn points_and_vectors(&mut self) -> (Fields<'_, 4>, Fields<'_, 12>) {
        let Self {
            position,
            velocity,
            floor_normal,
            wall_normal,
            drop,
            ride,
            carried,
            last_move,
            placed,
            past_edge,
            impact,
            clearance,
            placed_by_rounding: _,
            last_rounding: _,
            beside_wall: _,
            stack_level: _,
            shoving: _,
            pixel_shift: _,
            pushed,
            on_one_way: _,
            on_wall: _,
            on_ceiling: _,
            jump: _,
            crushed: _,
            crushed_both_ways: _,
            feet: _,
            turned_up: _,
            hold,
            crouch: _,
        } = self;
        let corner = match hold {
            Some(Hold { grip: Grip::Ledge { corner }, .. }) => Some(corner),
            _ => None,
        };
        let anchor = drop.as_mut().map(|drop| &mut drop.anchor);
        let points = [Some(position), placed.as_mut(), anchor, corner];
        let vectors = [
            Some(velocity),
            floor_normal.as_mut(),
            Some(wall_normal),
            ride.as_mut().map(|ride| &mut ride.velocity),
            carried.as_mut().map(|carried| &mut carried.by),
            Some(&mut last_move.total),
            Some(&mut last_move.own),
            past_edge.as_mut(),
            impact.as_mut(),
            clearance.as_mut(),
            pushed.wall.as_mut(),
            pushed.ceiling.as_mut(),
        ];
        (points, vectors)
    }

    fn turn(&mut self, frame: Frame) {
        let (points, vectors) = self.points_and_vectors();
        points.into_iter().flatten().for_each(|point| *point = frame.point(*point));
        vectors.into_iter().flatten().for_each(|vector| *vector = frame.vector(*vector));
    }

    /// What is still as in `start` gets its value from `before` again, with no rounding.
    fn turn_back(&mut self, frame: Frame, mut start: Self, mut before: Self) {
        fn each<const N: usize>(fields: [Fields<N>; 3], turn: impl Fn(DVec2) -> DVec2) {
            let [now, start, before] = fields;
            for (now, earlier) in now.into_iter().zip(start.into_iter().zip(before)) {
                match (now, earlier) {
                    (Some(now), (Some(start), Some(before))) if now == start => *now = *before,
                    (Some(now), _) => *now = turn(*now),
                    (None, _) => {}
                }
            }
        }
        let [now, start, before] = [self, &mut start, &mut before].map(Self::points_and_vectors);
        let edge = DVec2::splat(limits::COORDINATE);
        let turn_point = |point| tolerance::tidy(frame.point(point)).clamp(-edge, edge);
        each([now.0, start.0, before.0], turn_point);
        each([now.1, start.1, before.1], |vector| frame.tilt.apply(vector));
    }
}

impl Outcome {
    fn turn(&mut self, frame: Frame) {
        let Self {
            wall,
            ceiling,
            floor,
            pusher,
            events,
            carry,
            explored,
            error: _,
            left_platform: _,
        } = self;
        for contact in [wall, ceiling, floor, pusher].into_iter().flatten() {
            let Contact { normal, point, inside, travel, remainder, velocity, .. } = contact;
            for point in [point, inside] {
                *point = frame.point(*point);
            }
            for vector in [normal, travel, remainder, velocity] {
                *vector = frame.tilt.apply(*vector);
            }
        }
        for vector in [&mut events.wall_entered, &mut events.carried].into_iter().flatten() {
            *vector = frame.tilt.apply(*vector);
        }
        *carry = frame.tilt.apply(*carry);
        *explored = frame.bounds(*explored);
    }
}
