//! Who takes a motion first.
//!
//! ```text
//!      [C]            A platform carries A and D. D is ahead, so it goes first and makes room.
//!      [B]            Whoever moves hands its motion up at once: A to B, and B to C.
//!      [A] [D]
//!   =============  -->
//! ```

use std::cmp::Ordering;

use glam::DVec2;
use smallvec::SmallVec;

use super::World;
use super::act::{Asker, Turn};
use super::character::Character;
use super::host::Host;
use super::retry::LAUNCH_REACH;
use crate::body::{Body, Outcome, Tick};
use crate::error::{Error, require_time_step};
use crate::geometry::{Aabb, Outline};
use crate::level::{Collider, ColliderId, Stamp};
use crate::query::Poses;
use crate::solver::{Action, Scene};
use crate::{limits, tolerance};

/// Characters whose bounds are this close may be standing on each other.
const NEARLY_TOUCHING: f64 = 0.5;

type Ids = SmallVec<[ColliderId; 8]>;

impl World {
    /// Whether any character collides with another.
    #[inline]
    pub fn characters_collide(&self) -> bool {
        self.level.character_layers() & self.level.character_masks() != 0
    }

    /// Gives every character the motion of the platforms that have reached it. Characters that
    /// collide need this before any of them moves, or the first would walk into the place that the
    /// next is carried to.
    pub fn carry_all(&mut self, host: &mut impl Host, tick: Tick) -> Result<(), Error> {
        require_time_step(tick.delta)?;
        for id in self.take_disturbed() {
            self.causes += 1;
            self.follow(host, id, tick, 0);
        }
        Ok(())
    }

    /// The characters that platforms have reached since the last call, and that have yet to take
    /// that motion, lowest first.
    pub fn take_disturbed(&mut self) -> Vec<ColliderId> {
        let mut disturbed = Vec::new();
        while let Some((platform_id, covered)) = self.level.pop_moved() {
            let Some(platform) = self.level.get(platform_id) else { continue };
            let reach = covered.grown(LAUNCH_REACH);
            self.level.for_each_character_in(reach, platform.layers(), |id, collider| {
                let Some(character) = self.character(id) else { return };
                let is_reached = character.just_left == Some(platform_id)
                    || character.body.state.is_dropping()
                    || platform
                        .bounds_since(character.stamp)
                        .overlaps(&collider.bounds().grown(1.0));
                if is_reached && character.stamp < platform.last_moved() {
                    disturbed.push(id);
                }
            });
        }
        disturbed.sort_unstable();
        disturbed.dedup();
        self.sort_lowest_first(&mut disturbed);
        disturbed
    }

    /// Lets the characters ahead of a carried one take their own carry first, so that they do not
    /// block it. Returns whether there were any.
    pub(super) fn make_way(
        &mut self,
        host: &mut impl Host,
        turn: Turn,
        asker: &Asker,
        carry: DVec2,
        region: Aabb,
    ) -> bool {
        let can_meet = self.level.character_layers() & asker.mask != 0;
        let Some(own) = self.level.get(turn.id).filter(|_| can_meet).map(Collider::bounds) else {
            return false;
        };
        let path = own.swept(carry).grown(NEARLY_TOUCHING);
        let (mut ahead, mut newest) = (Ids::new(), Stamp::START);
        _ = self.level.for_each_in(region, asker.mask, |id| {
            let Some(other) = self.level.get(id).filter(|_| id != turn.id) else { return };
            let bounds = other.bounds();
            newest = newest.max(other.last_moved());
            if bounds.overlaps(&path) && (bounds.center() - own.center()).dot(carry) > 0.0 {
                ahead.push(id);
            }
        });
        ahead.retain(|&mut id| self.character(id).is_some_and(|other| other.stamp < newest));
        self.sort_lowest_first(&mut ahead);
        for &id in &ahead {
            let bottom = self.bottom_of_stack(host, id, turn.tick.delta);
            self.follow(host, bottom, turn.tick, turn.depth);
            if bottom != id {
                self.follow(host, id, turn.tick, turn.depth);
            }
        }
        !ahead.is_empty()
    }

    /// Carries and pushes other characters at once, so that no result depends on who moves first.
    #[inline]
    pub(super) fn pass_motion_on(
        &mut self,
        host: &mut impl Host,
        character: &mut Character,
        turn: Turn,
        from: DVec2,
        region: Aabb,
    ) {
        let Some(own) = self.level.get(turn.id) else { return };
        if own.layers() & self.level.character_masks() == 0 || own.last_moved() == Stamp::START {
            return;
        }
        let Body { hull, state, settings } = &character.body;
        let (before, after) = (hull.bounds_at(from), hull.bounds_at(state.position));
        let up = settings.up_vector();
        let own_move = if turn.action == Action::Step { state.last_motion() } else { DVec2::ZERO };
        let was_moved = from.distance(state.position - own_move) > tolerance::NEGLIGIBLE;
        let is_plain = |one: &Character| one.outline.is_hull() && one.body.settings.tilt.is_none();
        let is_affected = |id: ColliderId, other: &Collider| {
            let bounds = other.bounds();
            if other.layers() & character.solid_layers() == 0 {
                return bounds.overlaps(&before.union(after).grown(NEARLY_TOUCHING));
            }
            // This character stops at the other, and only moves into it when it is pushed or lifted.
            // Bounds tell little of other shapes, which may rest on each other at any height.
            let is_above = || {
                -bounds.extent(-up) > before.center().dot(up)
                    || !(is_plain(character) && self.character(id).is_none_or(is_plain))
            };
            let rides = other.character.is_some_and(|other| other.on_floor)
                && bounds.overlaps(&before.grown(NEARLY_TOUCHING))
                && is_above();
            let inside = bounds.grown(-tolerance::TOUCH);
            rides || (inside.overlaps(&after) && (was_moved || !inside.overlaps(&before)))
        };
        let mut affected = Ids::new();
        self.level.for_each_character_in(region, own.layers(), |id, other| {
            if id != turn.id && is_affected(id, other) {
                affected.push(id);
            }
        });
        self.sort_lowest_first(&mut affected);
        for &id in &affected {
            self.follow(host, id, turn.tick, turn.depth);
        }
        let is_in_the_way = |other: &Collider| {
            other.layers() & character.solid_layers() != 0
                && other.bounds().grown(-tolerance::TOUCH).overlaps(&after)
        };
        let mut others = affected.iter().filter_map(|&id| self.level.get(id));
        if !state.is_crushed() && others.any(is_in_the_way) {
            self.back_out(host, character, turn, from, Body::give_back);
            // The shortest way out can be barred, or lead into a third who has no room either.
            let reached = character.body.hull.bounds_at(character.body.state.position);
            if !self.characters_in(reached, turn.id).is_empty() {
                self.back_out(host, character, turn, from, Body::retreat);
            }
        }
    }

    /// Those that were pushed have gone as far as they can. The character backs out of any that it
    /// is still in, and so in turn does whoever pushed it. That carries nobody, but whoever is in
    /// the way of it steps aside.
    #[cold]
    fn back_out(
        &mut self,
        host: &mut impl Host,
        character: &mut Character,
        turn: Turn,
        from: DVec2,
        go: fn(&mut Body, &Outline, &mut Scene, DVec2) -> Outcome,
    ) {
        let asker = Asker::new(turn.id, character, Poses::NOW, turn.tick.delta);
        let (reached, mut region) = (character.body.state.position, character.body.reach(0.0));
        let run = |body: &mut Body, scene: &mut Scene| go(body, &character.outline, scene, from);
        let outcome = self.explore(host, &mut character.body, &asker, &mut region, run);
        if character.body.state.position == reached || self.publish(turn.id, character).is_err() {
            return;
        }
        host.acted(&self.level, turn.id, character, Action::Follow, &outcome);
        self.level.forget_motion(turn.id);
        let Some(own) = self.level.get(turn.id) else { return };
        let mut met = self.characters_in(own.bounds(), turn.id);
        self.sort_lowest_first(&mut met);
        met.into_iter().for_each(|id| self.follow(host, id, turn.tick, turn.depth));
    }

    /// The others that collide with a character, and do more than touch `bounds`.
    fn characters_in(&self, bounds: Aabb, own_id: ColliderId) -> Ids {
        let (inside, mut found) = (bounds.grown(-tolerance::TOUCH), Ids::new());
        let layers = self.level.get(own_id).map_or(0, Collider::layers);
        self.level.for_each_character_in(inside, layers, |id, other| {
            found.extend((id != own_id && other.bounds().overlaps(&inside)).then_some(id));
        });
        found
    }

    fn follow(&mut self, host: &mut impl Host, id: ColliderId, tick: Tick, depth: u32) {
        let cause = self.causes;
        if depth < limits::CHAIN
            && self.character_mut(id).is_some_and(|character| character.follows.allow(cause))
            && !self.skip_if_paused(host, id)
        {
            let turn = Turn { id, action: Action::Follow, tick, is_late: false, depth: depth + 1 };
            self.take_turn(host, turn);
        }
    }

    fn bottom_of_stack(
        &mut self,
        host: &mut impl Host,
        mut id: ColliderId,
        delta: f64,
    ) -> ColliderId {
        for _ in 0..limits::CHAIN {
            let floor = self.character(id).and_then(|character| character.floor).or_else(|| {
                Some(ColliderId::from_bits(self.find_floor(host, id, delta).ok()??.id))
            });
            match floor {
                Some(below) if self.characters.contains_key(below) => id = below,
                _ => break,
            }
        }
        id
    }

    fn sort_lowest_first(&self, ids: &mut [ColliderId]) {
        let rank = |id: ColliderId| {
            let (Character { body, seniority, .. }, own) =
                self.character(id).zip(self.level.get(id))?;
            let (up, position) = (body.settings.up_vector(), own.pose().translation);
            let place = DVec2::new(position.dot(up), position.dot(up.perp()));
            // Characters on one spot are told apart by what they are. Only twins go by who came first.
            let traits = [place, body.hull.half, body.state.position_delta()];
            // A NaN in a hull would make the sort panic.
            body.hull.half.is_finite().then_some(())?;
            Some((traits.map(|pair| pair.to_array()), *seniority))
        };
        ids.sort_by(|&a, &b| rank(a).partial_cmp(&rank(b)).unwrap_or(Ordering::Equal));
    }
}
