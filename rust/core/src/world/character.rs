//! A body in a world, and what tells a write of its position from a move of its parent.

use std::borrow::Cow;

use glam::{DAffine2, DMat2, DVec2, Vec2};

use super::gap::gap;
use super::node::{NodePosition, keep_precision, meant_position};
use super::pixels::place_whole;
use crate::body::{Body, State};
use crate::geometry::Outline;
use crate::level::{CharacterState, Collider, ColliderId, Shape, Stamp};
use crate::{limits, tolerance};

#[derive(Clone, Debug)]
pub struct Character {
    pub body: Body,
    /// The layers that it collides with.
    pub mask: u32,
    /// Its shape, for as long as the body's hull is the one around this.
    pub(super) outline: Outline,
    /// Every shape is disabled, so it passes through everything.
    is_shapeless: bool,
    /// When it last took the platforms' motion.
    pub(super) stamp: Stamp,
    /// When it last made a move of its own.
    pub(super) step_stamp: Stamp,
    /// What it stands on, where that is known. A restored state does not say.
    pub(super) floor: Option<ColliderId>,
    /// The platform that its last step left.
    pub(super) just_left: Option<ColliderId>,
    /// How many characters joined its world before it did.
    pub(super) seniority: u64,
    /// How often others have carried or pushed it, and how often shoved it.
    pub(super) follows: Quota,
    pub(super) shoves: Quota,
    /// From its parent's coordinates to the world's, if they differ and it stays on whole pixels.
    pub(super) pixel_grid: Option<Box<DAffine2>>,
    /// Where its node was left.
    written: Option<NodePosition>,
    /// Where its parent has taken its node since.
    moved_by_parent: Option<NodePosition>,
}

/// Limits how often one action can be passed on to a character.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Quota {
    cause: u64,
    used: u32,
}

impl Quota {
    /// Counts one more time for the action with this number. Returns whether that is allowed.
    pub fn allow(&mut self, cause: u64) -> bool {
        *self = Self { cause, used: if self.cause == cause { self.used + 1 } else { 1 } };
        self.used <= limits::FOLLOWS
    }
}

impl Character {
    pub fn new(body: Body, mask: u32) -> Self {
        Self {
            body,
            mask,
            outline: body.hull.into(),
            is_shapeless: false,
            stamp: Stamp::LATEST,
            step_stamp: Stamp::LATEST,
            floor: None,
            just_left: None,
            seniority: 0,
            follows: Quota::default(),
            shoves: Quota::default(),
            pixel_grid: None,
            written: None,
            moved_by_parent: None,
        }
    }

    /// When it last took the platforms' motion, which is when its contacts were made.
    pub fn stamp(&self) -> Stamp {
        self.stamp
    }

    /// Goes back to an earlier state, wherever its node has been put since.
    pub fn restore(&mut self, state: State) {
        self.body.state = state;
        (self.floor, self.just_left, self.stamp) = (None, None, Stamp::LATEST);
        (self.written, self.moved_by_parent) = (None, None);
    }

    /// Its shape, relative to its position.
    pub fn outline(&self) -> Cow<'_, Outline> {
        let is_current = *self.outline == self.body.hull;
        if is_current { Cow::Borrowed(&self.outline) } else { Cow::Owned(self.body.hull.into()) }
    }

    /// Gives it the form of a collider's enabled shapes, as they are now turned and scaled.
    pub fn fit_hull(&mut self, collider: &Collider) {
        self.fit_shapes(collider.shapes(), collider.pose().matrix2);
    }

    /// The same for any shapes, turned and scaled by `basis`.
    pub fn fit_shapes(&mut self, shapes: &[Shape], basis: DMat2) {
        self.is_shapeless = !self.outline.fit(shapes, basis);
        if !self.is_shapeless {
            self.body.hull = *self.outline;
        }
    }

    /// Call before [`see_node`](Self::see_node). A parent's move is a write of the position, unless
    /// it `takes_floor` along, which would then carry the body a second time. `None` says that the
    /// body has had no floor, and then only a leap is a write.
    #[inline]
    pub fn see_parent(&mut self, now: NodePosition, takes_floor: impl FnOnce() -> Option<bool>) {
        let moved = self.written.filter(|was| was.global != now.global && was.local == now.local);
        let Some(was) = moved.filter(|_| self.moved_by_parent != Some(now)) else { return };
        let is_short = f64::from((now.global - was.global).abs().max_element()) <= tolerance::NUDGE;
        if !takes_floor().unwrap_or(is_short) {
            self.forget_parent();
        }
    }

    /// Whether the node is where it was left, in the world or in a parent, which may be a new one.
    pub fn is_node_unmoved(&self, now: NodePosition) -> bool {
        self.written.is_some_and(|was| was.global == now.global || was.local == now.local)
    }

    /// Takes in where the node is. If only its parent moved it, that is carry which has already
    /// happened, and the next action takes it. Any other change is a script's write.
    #[inline]
    pub fn see_node(&mut self, now: NodePosition) {
        self.moved_by_parent = None;
        match self.written {
            Some(before) if before.global == now.global => {}
            Some(before) if before.local == now.local => return self.moved_by_parent = Some(now),
            _ => self.body.state = self.state_with_node_at(now),
        }
        self.written = Some(now);
    }

    /// The state, with a position that a script has given the node since it was last seen.
    pub fn state_with_node_at(&self, now: NodePosition) -> State {
        let mut state = self.body.state;
        match self.written {
            Some(written) if written.global == now.global => {}
            Some(written) if self.body.settings.whole_pixels => {
                place_whole(&mut state, written, now)
            }
            Some(written) => {
                let exact = state.placed_position();
                if now.is_rounding_of(written, self.body.settings.up_vector()) {
                    state.round_to(keep_precision(exact, written.global, now.global));
                } else {
                    state.place(meant_position(exact, written, now));
                }
            }
            None if now.global == self.node_position() => {}
            None => state.position = now.global.as_dvec2(),
        }
        state
    }

    /// Where the node must be put, unless it is there.
    #[inline]
    pub fn position_to_write(&self) -> Option<Vec2> {
        let position = self.node_position();
        self.written.is_none_or(|written| written.global != position).then_some(position)
    }

    /// The position, but just clear of what the body touches. What a script has placed stays put.
    #[inline]
    fn node_position(&self) -> Vec2 {
        if self.body.settings.whole_pixels {
            return self.whole_position().as_vec2();
        }
        let state = &self.body.state;
        let clear = state.position + gap(&self.body);
        let placed = state.placed_position();
        DVec2::select(placed.cmpeq(state.position), clear, placed).as_vec2()
    }

    /// Notes where the node ended up when its position was written.
    #[inline]
    pub fn confirm_written(&mut self, position: NodePosition) {
        self.written = Some(position);
    }

    /// Under a new parent, the same local position no longer means that nothing was written.
    pub fn forget_parent(&mut self) {
        self.written.iter_mut().for_each(|written| written.local = Vec2::INFINITY);
    }

    /// How far its parent has moved it since its last action.
    #[inline]
    pub(super) fn parent_motion(&self) -> DVec2 {
        let moved = self.moved_by_parent.zip(self.written);
        moved.map_or(DVec2::ZERO, |(now, was)| now.global.as_dvec2() - was.global.as_dvec2())
    }

    #[inline]
    pub(super) fn take_parent_motion(&mut self) -> DVec2 {
        let motion = self.parent_motion();
        self.written = self.moved_by_parent.take().or(self.written);
        motion
    }

    /// The layers that can stop it.
    #[inline]
    pub(super) fn solid_layers(&self) -> u32 {
        if self.is_shapeless { 0 } else { self.mask }
    }

    #[inline]
    pub(super) fn as_seen_by_others(&self) -> CharacterState {
        let state = &self.body.state;
        CharacterState {
            mask: self.mask,
            on_floor: state.is_on_floor(),
            stack_level: state.stack_level,
            travel: state.position_delta(),
        }
    }
}
