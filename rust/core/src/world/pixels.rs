//! Characters and platforms that stay on whole pixels. Rounding a character's node changes no move.

use std::cell::Cell;

use glam::{DAffine2, DVec2};

use super::World;
use super::act::{Asker, Turn};
use super::character::Character;
use super::host::Host;
use super::node::{NodePosition, keep_precision};
use crate::body::{Body, Outcome, State};
use crate::geometry::pixels::{round_platform, round_rider, within_half};
use crate::level::{ColliderId, require_pose};
use crate::query::Poses;
use crate::solver::{Action, Scene};
use crate::{limits, tolerance};

impl Character {
    /// Gives the transform of the node's parent, in whose coordinates its position is whole. One
    /// that has no inverse counts as the world's.
    pub fn set_pixel_grid(&mut self, parent: DAffine2) {
        if parent == DAffine2::IDENTITY || require_pose(&parent.inverse()).is_err() {
            self.pixel_grid = None;
        } else {
            **self.pixel_grid.get_or_insert_default() = parent;
        }
    }

    /// Where the node belongs, in the world's coordinates.
    pub(super) fn whole_position(&self) -> DVec2 {
        let state = &self.body.state;
        let whole = round_rider(self.on_grid(state.placed_position()), state.pixel_shift);
        self.pixel_grid.as_ref().map_or(whole, |grid| grid.transform_point2(whole))
    }

    fn on_grid(&self, point: DVec2) -> DVec2 {
        self.pixel_grid.as_ref().map_or(point, |grid| grid.inverse().transform_point2(point))
    }
}

/// Takes in a script's write to a node that is on whole pixels. A nudge keeps the remainder.
pub(super) fn place_whole(state: &mut State, before: NodePosition, now: NodePosition) {
    let (exact, change) =
        (state.placed_position(), now.global.as_dvec2() - before.global.as_dvec2());
    if change.abs().max_element() <= tolerance::NUDGE {
        state.place(exact + change);
    } else {
        state.place(keep_precision(exact, before.global, now.global));
        state.pixel_shift = DVec2::ZERO;
    }
}

impl World {
    /// Makes a character that has just acted round as its floor or its handhold does. In the air it
    /// goes on rounding as before, or each jump would begin with a shift to the side.
    #[inline(never)]
    pub(super) fn round_with_floor(
        &mut self,
        host: &mut impl Host,
        character: &mut Character,
        turn: Turn,
        outcome: &Outcome,
    ) {
        let floor = match turn.action {
            _ if !character.body.state.is_on_floor() => None,
            Action::Step => outcome.floor,
            _ => self.floor_in(host, turn.id, character, Poses::NOW, turn.tick.delta).floor,
        };
        let floor = floor.map(|floor| ColliderId::from_bits(floor.id));
        let floor = floor.filter(|&floor| self.carries(floor, character));
        let carrier = self.held_by(host, character, turn, Poses::NOW).or(floor);
        let origin = carrier.and_then(|carrier| self.origin_of(carrier)).map(|(origin, shown)| {
            round_platform(character.on_grid(shown)) - character.on_grid(origin)
        });
        let shift = &mut character.body.state.pixel_shift;
        let farthest = DVec2::splat(limits::CHAIN.into());
        *shift =
            origin.filter(|shift| shift.abs().cmple(farthest).all()).unwrap_or(within_half(*shift));
    }

    fn carries(&self, floor: ColliderId, character: &Character) -> bool {
        let layers = character.body.settings.floor_layers;
        self.level.get(floor).is_some_and(|floor| floor.layers() & layers != 0)
    }

    /// Where a collider is, and where its node is.
    fn origin_of(&self, id: ColliderId) -> Option<(DVec2, DVec2)> {
        let origin = self.level.get(id)?.pose().translation;
        Some((origin, self.whole_positions.get(id).copied().unwrap_or(origin)))
    }

    /// The ladder, ledge or wall that a character holds on to.
    fn held_by(
        &mut self,
        host: &mut impl Host,
        character: &Character,
        turn: Turn,
        poses: Poses,
    ) -> Option<ColliderId> {
        character.body.state.hold?;
        let (asker, held) =
            (Asker::new(turn.id, character, poses, turn.tick.delta), Cell::new(None));
        let find =
            |body: &mut Body, scene: &mut Scene| body.find_held(&character.outline, scene, &held);
        self.explore(host, &mut { character.body }, &asker, &mut character.body.reach(0.0), find);
        held.get().map(ColliderId::from_bits)
    }

    /// Notes where a character's node is for its riders, which move while it is lent out.
    #[inline]
    pub(super) fn publish_whole_position(&mut self, id: ColliderId, character: &Character) {
        if character.body.settings.whole_pixels {
            self.whole_positions.insert(id, character.whole_position());
        } else if !self.whole_positions.is_empty() {
            self.whole_positions.remove(id);
        }
    }

    /// What rounding took from the last motion of what a character holds, or of the platform under
    /// it or its stack.
    #[inline(never)]
    pub(super) fn rounded_off(
        &mut self,
        host: &mut impl Host,
        character: &mut Character,
        turn: Turn,
    ) -> Option<DVec2> {
        character.body.check(turn.tick).ok()?;
        let (delta, then) = (turn.tick.delta, Poses::At(character.stamp));
        let mut floor = self.held_by(host, character, turn, then).or_else(|| {
            character.body.state.is_on_floor().then_some(())?;
            let floor = character.floor.or_else(|| {
                let floor = self.floor_in(host, turn.id, character, then, delta).floor?;
                Some(ColliderId::from_bits(floor.id))
            });
            floor.filter(|&floor| self.carries(floor, character))
        })?;
        for _ in 0..limits::CHAIN {
            let Some(carrier) = self.character(floor) else { break };
            floor = carrier.floor.or_else(|| {
                Some(ColliderId::from_bits(self.find_floor(host, floor, delta).ok()??.id))
            })?;
        }
        Some(host.rounded_off(floor, turn.id)).filter(|motion| motion.is_finite())
    }
}
