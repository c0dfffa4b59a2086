//! What a character would meet. Each probe works on a copy, which first takes the motion of
//! platforms as the character's next move will. Each `delta` is the length of a tick.

use std::cell::Cell;

use glam::DVec2;

use super::World;
use super::act::Asker;
use super::character::Character;
use super::host::Host;
use crate::body::{Body, Contact, Mode};
use crate::error::{Error, require_position};
use crate::geometry::Hull;
use crate::level::ColliderId;
use crate::query::Poses;
use crate::solver::{Line, Scene, Walk};
use crate::{limits, tolerance};

/// A line is gathered in pieces of this length, or longer ones if it would take more than `PIECES`.
const PIECE: f64 = 128.0;
const PIECES: f64 = 256.0;

/// The way to an edge is gathered in legs of this length.
const LEG: f64 = 32.0;

impl World {
    /// The first thing that would stop a character on a straight move.
    pub fn probe_motion(
        &mut self,
        host: &mut impl Host,
        id: ColliderId,
        motion: DVec2,
        delta: f64,
    ) -> Result<Option<Contact>, Error> {
        require_position(motion)?;
        self.probe_line(host, id, Line { ray: None, motion, until: 0.0 }, delta)
    }

    /// The first thing on a line that could stop a character. A shape that the line starts inside
    /// does not count.
    pub fn probe_ray(
        &mut self,
        host: &mut impl Host,
        id: ColliderId,
        [from, to]: [DVec2; 2],
        delta: f64,
    ) -> Result<Option<Contact>, Error> {
        [from, to].into_iter().try_for_each(require_position)?;
        self.probe_line(host, id, Line { ray: Some(from), motion: to - from, until: 0.0 }, delta)
    }

    /// How far a character can walk towards `direction` before its middle is over a drop. It is
    /// infinite if that is beyond `reach`, or a wall comes first, and 0 in the air.
    pub fn probe_edge(
        &mut self,
        host: &mut impl Host,
        id: ColliderId,
        direction: DVec2,
        reach: f64,
        delta: f64,
    ) -> Result<f64, Error> {
        if reach.is_nan() || reach < 0.0 {
            return Err(Error::Value { name: "reach", value: reach });
        }
        let character = self.carried_copy(host, id, delta)?;
        let (mut body, reach) = (character.body, reach.min(limits::EDGE_REACH));
        let right = body.settings.up_vector().perp();
        let side = direction.normalize_or_zero().dot(right);
        if side.abs() <= tolerance::GRAZING {
            return Err(Error::Value { name: "the direction's sideways part", value: side });
        } else if body.settings.mode != Mode::Grounded {
            return Ok(f64::INFINITY);
        }
        // A step that it could walk back up is no drop.
        let settings = &mut body.settings;
        let steps = [settings.snap_length, settings.step_height, settings.ledge_tolerance];
        settings.snap_length = steps.into_iter().fold(tolerance::LIP, f64::max);
        (settings.block_on_wall, body.state.velocity) = (true, DVec2::ZERO);

        let asker = Asker::new(id, &character, Poses::NOW, delta);
        let (start, ahead) = (body.state.position, right * side.signum());
        // It leaves the floor only once all of it is past the edge.
        let mut left = reach + body.hull.half.length().min(limits::EDGE_REACH) + 1.0;
        let walk = Cell::new(Walk::Arrived);
        while left > 0.0 {
            let (leg, gone) = (left.min(LEG), (body.state.position - start).dot(ahead));
            let run = |body: &mut Body, scene: &mut Scene| {
                body.walk_to_edge(&character.outline, scene, leg.copysign(side), &walk)
            };
            let region = &mut body.reach(0.0).swept(ahead * leg).grown(2.0);
            self.explore(host, &mut body, &asker, region, run).error.map_or(Ok(()), Err)?;
            match walk.get() {
                Walk::Arrived => left -= leg,
                Walk::Edge(edge) if gone + edge <= reach => return Ok((gone + edge).max(0.0)),
                Walk::Edge(_) | Walk::Blocked => break,
            }
        }
        Ok(f64::INFINITY)
    }

    fn probe_line(
        &mut self,
        host: &mut impl Host,
        id: ColliderId,
        mut line: Line,
        delta: f64,
    ) -> Result<Option<Contact>, Error> {
        let character = self.carried_copy(host, id, delta)?;
        let (mut body, length) = (character.body, line.motion.length());
        let mut asker = Asker::new(id, &character, Poses::NOW, delta);
        let mut bounds = body.hull.bounds_at(body.state.position);
        if let Some(from) = line.ray {
            (bounds, asker.mask) = (Hull::speck(0.0).bounds_at(from), character.mask);
        }
        while line.until < length && length > tolerance::NEGLIGIBLE {
            let (heading, near) = (line.motion / length, line.until);
            line.until = length.min(near + PIECE.max(length / PIECES));
            let piece = bounds.shifted(heading * near).swept(heading * (line.until - near));
            let run = |body: &mut Body, scene: &mut Scene| {
                body.probe(&character.outline, scene, line, delta)
            };
            let outcome = self.explore(host, &mut body, &asker, &mut piece.grown(2.0), run);
            if outcome.error.is_some() || outcome.wall.is_some() {
                return outcome.error.map_or(Ok(outcome.wall), Err);
            }
        }
        Ok(None)
    }

    fn carried_copy(
        &mut self,
        host: &mut impl Host,
        id: ColliderId,
        delta: f64,
    ) -> Result<Character, Error> {
        self.current_body(host, id)?;
        let mut copy = self.character(id).ok_or(Error::UnknownId)?.clone();
        if delta < tolerance::TIME {
            return Err(Error::TimeStep(delta));
        }
        (copy.body, _) = self.carried_body(host, id, &copy, delta)?;
        Ok(copy)
    }
}
