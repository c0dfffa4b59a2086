//! Characters and platforms that stay on whole pixels. Rounding a character's node changes no move.

use glam::{DAffine2, DVec2};

use super::World;
use super::act::Turn;
use super::character::Character;
use super::host::Host;
use super::node::{NodePosition, keep_precision};
use crate::body::{Outcome, State};
use crate::geometry::pixels::{round_platform, round_rider, within_half};
use crate::level::{ColliderId, require_pose};
use crate::query::Poses;
use crate::solver::Action;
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
    /// Makes a character that has just acted round as its floor does. In the air it goes on rounding
    /// as before, or each jump would begin with a shift to the side.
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
        let origin = self.origin_of_carrier(character, floor).map(|(origin, shown)| {
            round_platform(character.on_grid(shown)) - character.on_grid(origin)
        });
        let shift = &mut character.body.state.pixel_shift;
        let farthest = DVec2::splat(limits::CHAIN.into());
        *shift =
            origin.filter(|shift| shift.abs().cmple(farthest).all()).unwrap_or(within_half(*shift));
    }

    /// Where a floor is, and where its node is, if it carries the character.
    fn origin_of_carrier(
        &self,
        character: &Character,
        floor: Option<ColliderId>,
    ) -> Option<(DVec2, DVec2)> {
        let collider = self.level.get(floor?)?;
        let origin = collider.pose().translation;
        (collider.layers() & character.body.settings.floor_layers != 0)
            .then(|| Some((origin, self.whole_positions.get(floor?).copied().unwrap_or(origin))))?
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

    /// What rounding took from the last motion of the platform under a character, or under its stack.
    #[inline(never)]
    pub(super) fn rounded_off(
        &mut self,
        host: &mut impl Host,
        character: &mut Character,
        turn: Turn,
    ) -> Option<DVec2> {
        character.body.check(turn.tick).ok().filter(|()| character.body.state.is_on_floor())?;
        let (delta, then) = (turn.tick.delta, Poses::At(character.stamp));
        let mut floor = character.floor.or_else(|| {
            let floor = self.floor_in(host, turn.id, character, then, delta).floor?;
            Some(ColliderId::from_bits(floor.id))
        })?;
        self.origin_of_carrier(character, Some(floor))?;
        for _ in 0..limits::CHAIN {
            let Some(carrier) = self.character(floor) else { break };
            floor = carrier.floor.or_else(|| {
                Some(ColliderId::from_bits(self.find_floor(host, floor, delta).ok()??.id))
            })?;
        }
        Some(host.rounded_off(floor, turn.id)).filter(|motion| motion.is_finite())
    }
}
