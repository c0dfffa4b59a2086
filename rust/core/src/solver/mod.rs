//! One step of one body. [`Solver::step`] gives the order, and each file here one part of it.

mod action;
mod barrier;
mod board;
mod bounce;
mod clearance;
mod corners;
mod crush;
mod drop;
mod floating;
mod floor;
mod flow;
mod frame;
mod give_back;
mod hold;
mod jam;
mod ledge;
mod one_way;
mod overlap;
mod passes;
mod probe;
mod push;
mod rays;
mod ride;
mod scene;
mod senses;
mod short;
mod shoved;
mod slide;
mod sweep;
mod walk;
mod wedge;
mod written;

use std::cell::{Cell, RefCell};

use glam::DVec2;

pub use action::Action;
pub(crate) use probe::{Line, Walk};
pub use scene::Scene;
pub use senses::Look;
pub(crate) use senses::{Matter, Sensed, Senses};
pub(crate) use short::{Nature, Piece, Pieces, ShortPath};

use crate::body::LastMove;
use crate::query::{Candidates, Hit, Marks, Scratch, ShapeFilter};
use crate::{
    Aabb, Body, Contact, Mode, Outcome, Outline, Settings, State, Tick, limits, tolerance,
};

/// What a surface is to the body, by the way it faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Facing {
    Floor,
    Wall,
    Ceiling,
}

pub(crate) struct Solver<'a> {
    settings: &'a Settings,
    hull: &'a Outline,
    state: &'a mut State,
    candidates: &'a Candidates,
    /// What each candidate is to this body.
    marks: &'a mut [Marks],
    ties: RefCell<&'a mut Vec<Hit>>,
    /// Every place that has been looked at.
    explored: Cell<Aabb>,
    tick: Tick,
    outcome: &'a mut Outcome,
    up: DVec2,
    right: DVec2,
    touch: f64,
    /// How far platforms have moved the body since its last step.
    taken: DVec2,
    /// Where the body's own move began, and how far it meant to go.
    origin: DVec2,
    intent: DVec2,
    /// How far the current stride went sideways.
    stride: DVec2,
    /// The current stride has touched a floor.
    met_floor: bool,
    was_on_floor: bool,
    /// How far off its floor the body can have come by turning.
    swing: f64,
    /// About the angle by which up has turned since the last action.
    turn: f64,
}

impl<'a> Solver<'a> {
    #[inline(always)]
    pub fn new(
        body: &'a mut Body,
        hull: &'a Outline,
        scratch: &'a mut Scratch,
        tick: Tick,
        outcome: &'a mut Outcome,
    ) -> Self {
        let Body { settings, state, .. } = body;
        scratch.clear_marks();
        let Scratch { candidates, marks, ties } = scratch;
        let up = settings.up.vector();
        if !candidates.zones.is_empty() {
            candidates.face_ladders(up);
        }
        state.velocity = limits::clamp_speed(state.velocity);
        // A floor that the body has left behind may still carry it, so it must be among the shapes.
        let left_behind = |back| hull.bounds_at(state.position + back).grown(tolerance::DROP_NUDGE);
        Self {
            explored: Cell::new(state.past_edge.map_or(Aabb::EMPTY, left_behind)),
            touch: hull.touch_at(state.placed_position()),
            was_on_floor: state.is_on_floor(),
            origin: state.position,
            taken: state.carried.map_or(DVec2::ZERO, |carried| carried.by),
            settings,
            hull,
            state,
            candidates,
            marks,
            ties: RefCell::new(ties),
            tick,
            outcome,
            up,
            right: up.perp(),
            intent: DVec2::ZERO,
            stride: DVec2::ZERO,
            met_floor: false,
            swing: 0.0,
            turn: 0.0,
        }
    }

    pub fn step(&mut self) {
        let (was_on_wall, was_on_ceiling) = (self.state.on_wall, self.state.on_ceiling);
        self.state.shoving = false;

        let carrier = self.take_platform_motion();
        if self.state.last_move.delta == 0.0 {
            self.board();
        }
        let start = self.state.position - self.taken;
        self.leave_overlap();
        self.age_rounding();
        self.age_hold();
        let conveyor = self.update_ride(carrier);
        let flow = if self.tick.advances_time { self.flow() } else { DVec2::ZERO };
        let own = (flow != DVec2::ZERO).then_some(self.state.velocity);
        if let Some(own) = own {
            self.state.velocity = limits::clamp_speed(own + flow);
        }

        let rise = self.state.velocity.dot(self.up);
        self.origin = self.state.position;
        self.intent = (self.state.velocity + conveyor) * self.tick.delta;
        match self.settings.mode {
            Mode::Grounded => self.walk(),
            Mode::Floating { min_slide_angle } => self.float(min_slide_angle),
        }
        if let Some(own) = own {
            self.leave_flow(own, limits::clamp_speed(own + flow));
        }

        let inherited = self.leave_platform(carrier);
        self.report_pushes();
        let elapsed = if self.tick.advances_time { self.tick.delta } else { 0.0 };
        self.advance_timers(elapsed, rise, inherited.dot(self.up));
        self.state.last_move = LastMove {
            total: self.state.position - start,
            own: self.state.position - self.origin,
            delta: self.tick.delta,
        };

        self.report_floor((-rise).max(0.0));
        let entered_wall = self.state.on_wall && !was_on_wall;
        self.outcome.events.wall_entered = entered_wall.then_some(self.state.wall_normal);
        self.outcome.events.ceiling_entered = self.state.on_ceiling && !was_on_ceiling;
    }

    pub fn follow_platforms(&mut self) {
        let earlier = self.taken;
        self.take_platform_motion();
        self.outcome.events.carried = Some(self.taken - earlier).filter(|by| *by != DVec2::ZERO);
        self.leave_overlap();
        self.separate_rays();
        self.report_floor(0.0);
    }

    #[inline(always)]
    pub fn finish(&mut self) {
        self.state.position = tolerance::tidy_position(self.state.position);
        self.state.keep_in_range();
        self.outcome.explored = self.explored.get();

        debug_assert!(self.state.position.is_finite() && self.state.velocity.is_finite());
        debug_assert!(self.state.floor_normal.is_none_or(|normal| normal.is_normalized()));
        debug_assert!(self.state.is_on_floor() || !self.state.on_one_way);
        let passing = Marks::LEAVING | Marks::DONE;
        debug_assert!(!self.all().any(|index| self.is_marked(index, passing)), "a mark was left");
    }

    #[inline(always)]
    fn advance_timers(&mut self, elapsed: f64, rise: f64, inherited_rise: f64) {
        let on_floor = self.state.is_on_floor();
        self.state.jump.advance_unchecked(
            &self.settings.assists,
            elapsed,
            on_floor,
            rise,
            inherited_rise,
        );
        if self.state.drop.is_some() {
            self.advance_drop(elapsed);
        }
    }

    fn report_floor(&mut self, speed: f64) {
        let on_floor = self.state.is_on_floor();
        self.outcome.events.floor_entered = (on_floor && !self.was_on_floor).then_some(speed);
        self.outcome.events.floor_exited = self.was_on_floor && !on_floor;
    }

    #[inline]
    fn facing(&self, normal: DVec2) -> Facing {
        let lean = normal.dot(self.up);
        if self.settings.mode != Mode::Grounded || lean.abs() < self.settings.floor_angle.cos {
            Facing::Wall
        } else if lean > 0.0 {
            Facing::Floor
        } else {
            Facing::Ceiling
        }
    }

    #[inline]
    fn is_floor(&self, normal: DVec2) -> bool {
        self.facing(normal) == Facing::Floor
    }

    /// A floor from before `up` or the mode changed no longer counts.
    #[inline]
    fn is_grounded(&self) -> bool {
        self.state.floor_normal.is_some_and(|normal| self.is_floor(normal))
    }

    #[inline]
    fn is_rising(&self) -> bool {
        self.state.velocity.dot(self.up) > tolerance::SPEED
    }

    /// The height of the feet along `up`.
    fn foot_height(&self, position: DVec2) -> f64 {
        position.dot(self.up) - self.hull.extent(-self.up)
    }

    #[inline]
    fn explore(&self, region: Aabb) {
        self.explored.set(self.explored.get().union(region));
    }

    /// Notes that the body touches `hit` where it now is.
    fn record(&mut self, hit: &Hit) {
        let contact = Some(self.contact(hit, self.state.position));
        match self.facing(hit.normal) {
            Facing::Floor => (self.outcome.floor, self.met_floor) = (contact, true),
            Facing::Wall => self.outcome.wall = contact,
            Facing::Ceiling => self.outcome.ceiling = contact,
        }
    }

    #[inline(always)]
    fn contact(&self, hit: &Hit, position: DVec2) -> Contact {
        let (point, own_shape) = self.shape(hit.index).contact(self.hull, position, hit.normal);
        self.contact_at(hit, position, point, own_shape)
    }

    #[inline(always)]
    fn contact_at(
        &self,
        hit: &Hit,
        position: DVec2,
        point: DVec2,
        own_shape: Option<u32>,
    ) -> Contact {
        let (shape, surface) = (self.shape(hit.index), self.surface(hit.index));
        let travel = position - self.origin;
        let moved = if self.tick.delta > 0.0 {
            (self.motion_at(hit.index, point) + surface.moved_earlier) / self.tick.delta
        } else {
            DVec2::ZERO
        };
        Contact {
            id: surface.id,
            shape: surface.shape,
            own_shape,
            normal: hit.normal,
            point,
            inside: shape.point_inside(point, hit.normal, self.touch),
            travel,
            remainder: self.intent - travel,
            velocity: surface.conveyor_at(point) + limits::clamp_speed(moved),
        }
    }

    /// Forgets what carrying and pushing touched, before the body's own move.
    fn clear_contacts(&mut self) {
        (self.outcome.floor, self.outcome.wall, self.outcome.ceiling) = (None, None, None);
    }

    /// A wall that the body ran into counts for as long as the body slides along it in the air.
    #[inline(never)]
    fn keep_wall(&mut self) {
        // Looking along a slanted normal would find the floor first.
        let normal = self.state.wall_normal;
        let is_grounded = self.settings.mode == Mode::Grounded;
        let outward = if is_grounded { self.right * normal.dot(self.right) } else { normal };
        let Some(toward) = (-outward).try_normalize() else { return };
        let hit =
            self.sweep(ShapeFilter::OBSTACLES, self.state.position, toward, self.floor_reach());
        match hit.filter(|hit| self.facing(hit.normal) == Facing::Wall) {
            Some(_) if self.state.is_on_floor() => self.state.beside_wall = true,
            Some(wall) => self.record(&wall),
            None => {}
        }
    }

    #[inline]
    fn set_wall_and_ceiling_flags(&mut self) {
        let ran_into_one = self.state.on_wall | std::mem::take(&mut self.state.beside_wall);
        if ran_into_one && self.outcome.wall.is_none() {
            self.keep_wall();
        }
        self.state.on_ceiling = self.outcome.ceiling.is_some();
        self.state.on_wall = self.outcome.wall.is_some();
        if let Some(wall) = &self.outcome.wall {
            self.state.wall_normal = wall.normal;
        }
    }
}
