//! Asking what a body would meet, by the rules of its own moves.

use std::cell::Cell;

use glam::DVec2;

use super::{Scene, Solver};
use crate::body::{Body, Outcome, Tick};
use crate::geometry::{Hull, Outline, Span};
use crate::query::{Hit, Marks, ShapeFilter, View};
use crate::{Contact, limits};

/// The longest stride on the way to an edge. A longer one could span a gap that a slow body falls into.
const STRIDE: f64 = 1.0;

/// Halving a stride this often finds an edge to within touching.
const BISECTIONS: usize = 10;

/// How far round the body a surface that it drops through is traced for a probe.
const DROP_REACH: f64 = 512.0;

/// A straight line. A long one is asked about piece by piece, so that little has to be gathered.
#[derive(Clone, Copy)]
pub(crate) struct Line {
    /// Where a ray starts. With `None`, the body itself is swept.
    pub ray: Option<DVec2>,
    pub motion: DVec2,
    /// How far along it the piece at hand ends.
    pub until: f64,
}

/// How a walk ended.
#[derive(Clone, Copy)]
pub(crate) enum Walk {
    Arrived,
    Blocked,
    /// The floor ends this far ahead of where the body's middle started.
    Edge(f64),
}

impl Body {
    /// The outcome's `wall` is what the line meets, whichever way that faces. The scene must hold
    /// the piece at hand, and the earlier ones must be free.
    pub(crate) fn probe(
        mut self,
        outline: &Outline,
        scene: &mut Scene,
        line: Line,
        delta: f64,
    ) -> Outcome {
        let frame = self.frame();
        let ray = line.ray.map(|from| if frame.tilt.is_none() { from } else { frame.point(from) });
        let line = Line { ray, motion: frame.vector(line.motion), ..line };
        self.solve(Some(outline), scene, Tick::new(delta), |solver| solver.probe(line))
    }

    /// Walks `distance` to the body's right, and puts in `walk` how that ended.
    pub(crate) fn walk_to_edge(
        &mut self,
        outline: &Outline,
        scene: &mut Scene,
        distance: f64,
        walk: &Cell<Walk>,
    ) -> Outcome {
        self.solve(Some(outline), scene, Tick::new(0.0), |solver| {
            walk.set(solver.walk_to_edge(distance))
        })
    }
}

impl Solver<'_> {
    fn probe(&mut self, Line { ray, motion, until }: Line) {
        // One-way surfaces and drops go by the velocity.
        let go = |solver: &mut Self, by: DVec2| {
            solver.state.velocity = limits::clamp_speed(by / solver.tick.delta);
        };
        let to_ray = ray.map_or(0.0, |from| from.distance(self.state.position));
        go(self, self.right * (to_ray + until).min(DROP_REACH));
        self.mark_passed();
        self.mark_dropped();
        self.mark_characters();
        go(self, motion);
        (self.intent, self.taken) = (motion, DVec2::ZERO);

        let (explored, heading) = (self.explored.get(), motion.normalize());
        self.outcome.wall = match ray {
            Some(from) => self.cast_ray(from, heading, until),
            None => self.cast_body(heading, until),
        };
        self.explored.set(explored);
    }

    fn cast_body(&self, heading: DVec2, distance: f64) -> Option<Contact> {
        // Riders go along with the body, but they are in the way of a jump.
        let riders = if heading.dot(self.up) > 0.0 { Marks::RIDER } else { Marks::empty() };
        let from = self.state.position;
        let hit = self.sweep(ShapeFilter::OBSTACLES.including(riders), from, heading, distance)?;
        Some(self.contact(&hit, from + heading * hit.distance.max(0.0)))
    }

    fn cast_ray(&mut self, from: DVec2, heading: DVec2, distance: f64) -> Option<Contact> {
        self.origin = from;
        let hull = &Outline::from(Hull::tip_of_ray(heading));
        let filter = ShapeFilter::OBSTACLES.including(Marks::RIDER);
        let view = View { hull, touch: hull.touch_at(from), ..self.view(filter) };
        // A node on whole pixels may be up to one inside a slope that the body only touches.
        let slack = if self.settings.whole_pixels { 1.0 } else { 0.0 };
        let judge = |hit: Hit, span: &Span| {
            let is_outside = !span.starts_inside() || -span.enter.at <= slack;
            let holds = view.surface(hit.index).one_way.is_none()
                || self.is_top(&view, &hit, from + heading * span.enter.at);
            (is_outside && holds).then_some(hit)
        };
        let hit = view.sweep(from, heading, distance, &mut self.ties.borrow_mut(), judge)?;
        let (shape, tip) = (view.shape(hit.index), from + heading * hit.distance.max(0.0));
        let point = shape.contact_point(hull, tip, hit.normal);
        let normal = shape.surface_normal(point, hit.normal, heading, view.touch);
        Some(Contact { point: tip, ..self.contact_at(&Hit { normal, ..hit }, tip, point, None) })
    }

    /// The edge is the last point that the body stands on before it leaves the floor.
    fn walk_to_edge(&mut self, distance: f64) -> Walk {
        self.mark_dropped();
        self.mark_characters();
        let (ahead, middle) =
            (self.right * distance.signum(), self.state.position + self.hull.offset);
        let reach = if self.state.is_on_floor() { self.settings.snap_length } else { 0.0 };
        if !self.land_within(reach + self.floor_reach()) {
            return Walk::Edge(0.0);
        }
        let strides = (distance.abs() / STRIDE).ceil();
        for _ in 0..strides as usize {
            let stride = distance / strides;
            match self.stride_on_floor(stride) {
                Some(true) => return Walk::Blocked,
                Some(false) => {}
                None => {
                    (1..=BISECTIONS)
                        .for_each(|half| _ = self.stride_on_floor(stride / f64::from(1 << half)));
                    let edge = self.outcome.floor.map_or(middle, |floor| floor.point);
                    return Walk::Edge((edge - middle).dot(ahead));
                }
            }
        }
        Walk::Arrived
    }

    /// Whether a stride was stopped. One that would leave the floor is not made, and gives `None`.
    fn stride_on_floor(&mut self, amount: f64) -> Option<bool> {
        let before = (*self.state, self.outcome.floor);
        let is_blocked = self.stride_along_ground(amount);
        if !self.state.is_on_floor() {
            (*self.state, self.outcome.floor) = before;
            return None;
        }
        Some(is_blocked)
    }
}
