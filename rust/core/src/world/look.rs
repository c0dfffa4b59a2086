//! Answering a motor's questions. The level is seen as the body last saw it, since the platforms'
//! motion is left to the step that follows.

use super::World;
use super::act::Asker;
use super::host::Host;
use super::retry::gather_and_solve;
use crate::body::{Body, Tick};
use crate::error::Error;
use crate::geometry::Outline;
use crate::level::{ColliderId, Level, Stamp};
use crate::query::{Filter, Poses};
use crate::solver::{Look, Scene};

impl Level {
    /// Answers for a body that collides with `mask`, and has the shape of `outline` if that is given.
    pub fn look(
        &self,
        body: &Body,
        outline: Option<&Outline>,
        mask: u32,
        scene: &mut Scene,
        look: Look,
    ) -> Result<(), Error> {
        body.check(Tick::new(0.0))?;
        let filter = &Filter { mask, poses: Poses::At(Stamp::START), ..Filter::ALL };
        let outcome = gather_and_solve(
            &mut { *body },
            &mut body.sight(),
            scene,
            |region, scene| self.gather(region, filter, &mut scene.scratch.candidates),
            |body, scene| body.look(outline, scene, look),
        );
        outcome.error.map_or(Ok(()), Err)
    }
}

impl World {
    /// Answers for a character. `delta` is the length of a tick.
    pub fn look(
        &mut self,
        host: &mut impl Host,
        id: ColliderId,
        delta: f64,
        look: Look,
    ) -> Result<(), Error> {
        let body = self.current_body(host, id)?;
        let stamp = self.character(id).ok_or(Error::UnknownId)?.stamp;
        body.check(Tick::new(delta))?;
        let outcome = self.lend(id, |world, character| {
            let asker = Asker::new(id, character, Poses::At(stamp), delta);
            let ask = |body: &mut Body, scene: &mut Scene| {
                body.look(Some(&character.outline), scene, look)
            };
            world.explore(host, &mut { body }, &asker, &mut body.sight(), ask)
        })?;
        outcome.error.map_or(Ok(()), Err)
    }
}
