//! Gathering no more than a move needs.

use crate::body::{Body, Outcome};
use crate::error::Error;
use crate::geometry::Aabb;
use crate::level::{ColliderId, Level, Stamp};
use crate::solver::Scene;

/// How far from a platform a body that has just left it may be.
pub(crate) const LAUNCH_REACH: f64 = 88.0;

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
    gather: impl FnMut(Aabb, &mut Scene) -> Result<(), Error>,
    solve: impl Fn(&mut Body, &mut Scene) -> Outcome,
) -> Outcome {
    let mut outcome = Outcome::default();
    let solve = |body: &mut Body, scene: &mut Scene, into: &mut Outcome| *into = solve(body, scene);
    gather_and_solve_into(body, region, scene, &mut outcome, gather, solve);
    outcome
}

/// The same into a blank `outcome`, which is too large for a step to copy about.
#[inline(always)]
pub(super) fn gather_and_solve_into(
    body: &mut Body,
    region: &mut Aabb,
    scene: &mut Scene,
    outcome: &mut Outcome,
    mut gather: impl FnMut(Aabb, &mut Scene) -> Result<(), Error>,
    solve: impl Fn(&mut Body, &mut Scene, &mut Outcome),
) {
    let start = body.state;
    loop {
        if let Err(error) = gather(*region, scene) {
            return outcome.error = Some(error);
        }
        solve(body, scene, outcome);
        if outcome.is_complete_in(*region) {
            return;
        }
        body.state = start;
        *region = std::mem::take(outcome).wider_than(*region);
    }
}
