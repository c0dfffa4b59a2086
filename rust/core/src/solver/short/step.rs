//! A body's whole step by the short path.

use std::cell::Cell;

use glam::DVec2;

use super::{Piece, Pieces, ShortPath};
use crate::body::{Body, Contact, LastMove, Mode, Outcome, Pushed, State, Tick};
use crate::geometry::{Aabb, Direction, Placed};
use crate::query::Candidates;
use crate::tolerance::touches;
use crate::{limits, tolerance};

const UP: DVec2 = DVec2::NEG_Y;

/// The candidates of one step.
struct Gathered<'a> {
    candidates: &'a Candidates,
    clearance: f64,
    /// A one-way shape near the path reaches above `feet`.
    reaches_in: Cell<bool>,
    feet: f64,
}

impl Body {
    /// Makes the step of an upright hull, or returns false and changes nothing.
    #[inline(always)]
    pub(in crate::solver) fn step_shortly(
        &mut self,
        candidates: &Candidates,
        tick: Tick,
        has_node: bool,
        outcome: &mut Outcome,
    ) -> bool {
        let Self { settings, hull, state } = &*self;
        let (from, velocity) = (state.position, limits::clamp_speed(state.velocity));
        let intent = velocity * tick.delta;
        let rises = -intent.y > tolerance::SPEED * tick.delta;
        let is_plain = state.floor_normal.is_none_or(|floor| floor == UP && !rises)
            && intent.x.abs() < tolerance::stride_for(hull.half.x)
            && (settings.up, settings.mode) == (Direction::Up, Mode::Grounded)
            && (tick.inherited, tick.rounded_off) == (DVec2::ZERO, DVec2::ZERO)
            && !candidates.has_motion()
            && !candidates.has_characters
            && candidates.zones.is_empty()
            && is_unburdened(state, hull.offset.y + hull.half.y);
        if !is_plain {
            return false;
        }

        let touch = hull.touch_at(from);
        let clearance = touches::CLEAR * touch;
        let feet = if state.is_on_floor() { from.y + state.feet } else { f64::INFINITY };
        let pieces = &Gathered { candidates, clearance, reaches_in: Cell::new(false), feet };
        let short = ShortPath { hull, settings, pieces, clearance };
        let fall = if rises || (intent.y > 0.0 && !state.is_on_floor()) { intent.y } else { 0.0 };
        let to = from + intent.with_y(fall);
        let floor = match state.is_on_floor() {
            true => short.floor_under(from, to).map(Some),
            false => short.can_fly(from, to, rises).then_some(None),
        };
        // Only the solver can find the way clear of a ledge that a node overlaps.
        let Some(floor) = floor.filter(|_| !(has_node && pieces.reaches_in.get())) else {
            return false;
        };

        outcome.explored = short.path(from, to).grown(clearance);
        let Self { settings, hull, state } = self;
        state.velocity = velocity;
        if let Some(index) = floor {
            let candidate = &candidates.list[index];
            let (shape, surface) = (candidates.placed(&candidate.shape), &candidate.surface);
            let point = shape.contact_on(top_of(shape), hull, to, UP);
            outcome.floor = Some(Contact {
                id: surface.id,
                shape: surface.shape,
                own_shape: None,
                normal: UP,
                point,
                inside: shape.point_inside(point, UP, touch),
                travel: to - from,
                remainder: intent - (to - from),
                velocity: DVec2::ZERO,
            });
            (state.floor_normal, state.on_one_way) = (Some(UP), surface.one_way.is_some());
            // Adding zero turns -0 into 0.
            state.velocity = DVec2::new(velocity.x + 0.0, 0.0);
        }
        let elapsed = if tick.advances_time { tick.delta } else { 0.0 };
        state.jump.advance_unchecked(&settings.assists, elapsed, floor.is_some(), -velocity.y, 0.0);
        state.last_move = LastMove { total: to - from, own: to - from, delta: tick.delta };
        (state.position, state.on_ceiling, state.shoving) =
            (tolerance::tidy_position(to), false, false);
        true
    }
}

/// Whether nothing is left over from earlier steps or a script, for a body with these `feet`.
#[inline(always)]
fn is_unburdened(state: &State, feet: f64) -> bool {
    // Every field is named, so that a new one cannot be overlooked.
    let State {
        position: _,
        velocity: _,
        floor_normal: _,
        on_one_way: _,
        wall_normal: _,
        on_ceiling: _,
        jump: _,
        crushed_both_ways: _,
        stack_level: _,
        shoving: _,
        pixel_shift: _,
        on_wall: false,
        beside_wall: false,
        drop: None,
        crushed: None,
        pushed: Pushed { wall: None, ceiling: None },
        ride: None,
        carried: None,
        placed: None,
        turned_up: None,
        placed_by_rounding: false,
        last_rounding: None,
        past_edge: None,
        impact: None,
        clearance: None,
        hold: None,
        crouch: None,
        last_move,
        feet: last_feet,
    } = state
    else {
        return false;
    };
    last_move.delta != 0.0 && *last_feet == feet
}

impl ShortPath<'_, Gathered<'_>> {
    /// The floor that a walk ends on, if the walk is plain and so is the choice.
    #[inline(always)]
    fn floor_under(&self, from: DVec2, to: DVec2) -> Option<usize> {
        let (hull, clearance) = (self.hull, self.clearance);
        // The solver measures to the hull's sharp box and adds the radius, which must not round.
        if hull.half.y - hull.inner().y != hull.radius {
            return None;
        }
        let middle = to.x + hull.offset.x;
        // Of several floors at one height, the solver takes the one under the body's middle.
        let (mut floors, mut one_ways, mut last) = (0, 0, 0);
        let (mut near_middle, mut under_middle) = (0, None);
        let can_walk = self.can_walk(from, to, |index, piece| {
            (floors, last) = (floors + 1, index);
            one_ways += u32::from(self.pieces.candidates.list[index].surface.one_way.is_some());
            let Aabb { min, max } = piece.bounds;
            if min.x - clearance < middle && middle < max.x + clearance {
                let is_level = min.y - (from.y + hull.offset.y) == hull.half.y;
                let is_under = is_level && piece.top.0 < middle && middle < piece.top.1;
                (near_middle, under_middle) = (near_middle + 1, is_under.then_some(index));
            }
        });
        let floor =
            if floors == 1 { Some(last) } else { under_middle.filter(|_| near_middle == 1) };
        floor.filter(|_| can_walk && (one_ways == 0 || one_ways == floors))
    }
}

impl Pieces for Gathered<'_> {
    #[inline(always)]
    fn all_near(&self, path: Aabb, mut holds: impl FnMut(usize, &Piece) -> bool) -> bool {
        let region = path.grown(self.clearance);
        for (index, candidate) in self.candidates.list.iter().enumerate() {
            if candidate.bounds.overlaps(&region) {
                let is_one_way = candidate.surface.one_way.is_some();
                self.reaches_in
                    .update(|any| any | (is_one_way && candidate.bounds.min.y < self.feet));
                if !holds(index, &Piece::of(self.candidates, index)) {
                    return false;
                }
            }
        }
        true
    }

    #[inline(always)]
    fn candidates(&self) -> &Candidates {
        self.candidates
    }
}

#[inline(always)]
fn top_of(shape: Placed) -> (DVec2, DVec2) {
    let (from, to) = Piece::top_of(shape);
    (DVec2::new(from, shape.core.min.y), DVec2::new(to, shape.core.min.y))
}
