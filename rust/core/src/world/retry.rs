//! Gathering no more than a move needs.

use crate::body::{Body, Outcome};
use crate::error::Error;
use crate::geometry::Aabb;
use crate::level::{ColliderId, Level, Stamp};
use crate::solver::Scene;

impl Level {
    /// The `platform` that a body has just left, if it has been in the body's first `region` since
    /// `stamp`. The solver gives the body its motion from any distance, so one that only a retry
    /// gathers must not count.
    pub(crate) fn launcher_in(
        &self,
        region: Aabb,
        platform: ColliderId,
        stamp: Stamp,
    ) -> Option<ColliderId> {
        self.get(platform)?.bounds_since(stamp).overlaps(&region).then_some(platform)
    }
}

/// Runs the solver on the shapes in `region`. If it looked beyond that, as after a push, widens the
/// region and runs it again, so no result depends on how much was gathered.
#[inline]
pub(crate) fn gather_and_solve(
    body: &mut Body,
    region: &mut Aabb,
    scene: &mut Scene,
    mut gather: impl FnMut(Aabb, &mut Scene) -> Result<(), Error>,
    solve: impl Fn(&mut Body, &mut Scene) -> Outcome,
) -> Outcome {
    let start = body.state;
    loop {
        if let Err(error) = gather(*region, scene) {
            return error.into();
        }
        let outcome = solve(body, scene);
        if outcome.is_complete_in(*region) {
            return outcome;
        }
        body.state = start;
        *region = outcome.wider_than(*region);
    }
}
