//! Gathering no more than a move needs.

use crate::body::{Body, Outcome};
use crate::error::Error;
use crate::geometry::Aabb;
use crate::solver::Scene;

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
