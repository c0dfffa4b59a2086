//! Looking ahead for the end of the floor.

use glam::DVec2;

use super::nearby::Nearby;
use super::turn::{Halt, Turn};
use crate::body::Body;
use crate::geometry::Hull;
use crate::tolerance::{ONE_WAY_FACE, touches};

impl Turn<'_> {
    /// Whether one more step at `speed` would leave no floor under the actor's front half.
    ///
    /// ```text
    ///      +--+--+
    ///      |  |::| -->
    /// #########
    /// ```
    pub fn is_at_edge(
        &self,
        nearby: &Nearby,
        position: DVec2,
        floor: DVec2,
        speed: f64,
    ) -> Result<bool, Halt> {
        if floor == DVec2::ZERO || speed == 0.0 {
            return Ok(false);
        }
        let Body { hull, settings, .. } = self.pass.body;
        let (across, touch) = (speed * self.pass.tick.delta, hull.touch_at(position));
        let half = hull.half * DVec2::new(0.5, 1.0);
        let front =
            Hull { offset: hull.offset + DVec2::X * half.x.copysign(speed), half, radius: 0.0 };
        let at = position + DVec2::X * across;
        // A box on a slope stands on one corner, so the ground falls away under the rest of it.
        let reach = |slope: f64| {
            settings.snap_length
                + touches::FLOOR_REACH * touch
                + (hull.half.x + across.abs()) * slope
        };
        let ahead = front.bounds_at(at).swept(DVec2::Y * reach(settings.floor_angle.tan));
        let own = hull.bounds_at(position).grown(touch);
        if !self.synced.contains(&ahead.union(own)) {
            return Err(Halt::Needs(ahead.union(own)));
        }

        let is_floor = |normal: DVec2| -normal.y >= settings.floor_angle.cos;
        let finds_nothing = |slope_here: f64| {
            nearby.all_in(ahead, |index| {
                let Some(span) = nearby.shape(index).span(&front, at, DVec2::Y, touch) else {
                    return true;
                };
                let (gap, normal) = (span.enter.at, span.enter.normal);
                let one_way = nearby.candidates.list[index].surface.one_way;
                let is_near = |slope: f64| {
                    (-settings.assists.one_way_tolerance - across.abs() * slope..=reach(slope))
                        .contains(&gap)
                };
                let is_ground = is_floor(normal)
                    && is_near(slope_here.max((normal.x / normal.y).abs()))
                    && one_way.is_none_or(|one_way| normal.dot(one_way.up) >= ONE_WAY_FACE);
                // A wall is no edge, though there may be no floor under it.
                !(is_ground || (one_way.is_none() && span.starts_inside()))
            })
        };
        if !finds_nothing(0.0) {
            return Ok(false);
        }
        // The actor may reach right over a short ramp, down which it is about to go.
        let mut steepest = if is_floor(floor) { (floor.x / floor.y).abs() } else { 0.0 };
        nearby.all_in(own, |index| {
            let is_touched = nearby.pieces[index].bounds.overlaps(&own);
            let normals = nearby.shape(index).slants.iter().map(|face| face.normal);
            for normal in normals.filter(|&normal| is_touched && is_floor(normal)) {
                steepest = steepest.max(normal.x * speed.signum() / -normal.y);
            }
            true
        });
        Ok(steepest == 0.0 || finds_nothing(steepest))
    }
}
