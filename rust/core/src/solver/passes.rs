//! Motion along one axis, turned by the surfaces that it meets.

use glam::DVec2;

use super::{Facing, Solver};
use crate::geometry::Feature;
use crate::limits;
use crate::query::{Hit, ShapeFilter};
use crate::tolerance::{DUCK, GRAZING, NEGLIGIBLE};

/// How much of a move along an axis becomes a move along a slanted surface.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pace {
    /// Only the part that already points that way.
    Projected,
    /// The same distance.
    Constant,
    /// As much as it takes to cover the whole distance on the axis.
    Full,
}

impl Pace {
    fn rate(self, cos: f64) -> f64 {
        match self {
            Self::Projected => cos,
            Self::Constant => 1.0,
            Self::Full => 1.0 / cos,
        }
    }
}

impl Solver<'_> {
    /// Moves sideways, following slopes and stepping onto ledges. Returns what stopped the body.
    /// `rise` is vertical motion still to come, which is spent first if that may clear the way.
    pub(super) fn pass_across(
        &mut self,
        filter: ShapeFilter,
        amount: f64,
        pace: Pace,
        rise: &mut f64,
    ) -> Option<Hit> {
        let ahead = self.right * amount.signum();
        let mut left = amount.abs();
        let mut pending: Option<Hit> = None;
        for _ in 0..limits::DEFLECTIONS {
            let hit = self.next_hit(filter, pending.take(), ahead, &mut left)?;
            let facing = self.facing(hit.normal);
            let round = facing == Facing::Wall && !self.hull.is_box();
            let rises_first = (round || hit.normal.dot(self.up) > GRAZING) && *rise > 0.0;
            if rises_first && self.spend_rise(filter, rise) {
                continue;
            }
            if facing == Facing::Wall
                && (self.climb_ledge(filter, &hit, ahead, &mut left)
                    || (self.leads_clear_of(&hit, ahead, *rise) && self.spend_rise(filter, rise)))
            {
                continue;
            }
            self.record(&hit);
            let climbable = !self.settings.block_on_wall && hit.normal.dot(self.up) > GRAZING;
            if facing == Facing::Wall && !climbable {
                return Some(hit);
            }
            let pace = match facing {
                Facing::Wall => Pace::Projected,
                // A corner is no hill, and must not slow a round body that rolls over it.
                _ if self.is_corner(&hit) => Pace::Full,
                // Ducking costs no speed, unless it would take the body farther down than ahead.
                Facing::Ceiling if -hit.normal.dot(self.up) >= DUCK => Pace::Full,
                _ => pace,
            };
            let Some(blocker) = self.follow(filter, &hit, ahead, pace, &mut left) else { continue };
            let stalled = blocker.distance <= NEGLIGIBLE;
            match self.facing(blocker.normal) {
                Facing::Wall if facing != Facing::Wall => pending = Some(blocker),
                _ if !stalled => {}
                // A steeper slope of the same kind takes over. Anything else makes a wedge.
                other if other == facing && blocker.normal.dot(ahead) < hit.normal.dot(ahead) => {
                    pending = Some(blocker);
                }
                _ => {
                    self.record(&blocker);
                    return Some(blocker);
                }
            }
        }
        None
    }

    /// Moves up or down, sliding along walls. Returns what stopped the body.
    pub(super) fn pass_along(
        &mut self,
        filter: ShapeFilter,
        heading: DVec2,
        amount: f64,
        pace: Pace,
    ) -> Option<Hit> {
        let mut left = amount;
        let mut pending: Option<Hit> = None;
        for _ in 0..limits::DEFLECTIONS {
            let hit = self.next_hit(filter, pending.take(), heading, &mut left)?;
            if self.slip_off_lip(filter, &hit, heading) {
                continue;
            }
            self.record(&hit);
            if self.facing(hit.normal) != Facing::Wall {
                return Some(hit);
            }
            let Some(blocker) = self.follow(filter, &hit, heading, pace, &mut left) else {
                continue;
            };
            let same_side = blocker.normal.perp_dot(heading) * hit.normal.perp_dot(heading) > 0.0;
            let flatter = blocker.normal.dot(heading) < hit.normal.dot(heading);
            if self.facing(blocker.normal) != Facing::Wall || (same_side && flatter) {
                pending = Some(blocker);
            } else if blocker.distance <= NEGLIGIBLE {
                // Wedged between two walls.
                return Some(blocker);
            }
        }
        None
    }

    /// Whether the hit is that of a round body on a sharp corner.
    pub(super) fn is_corner(&self, hit: &Hit) -> bool {
        hit.feature == Feature::Arc && self.shape(hit.index).radius == 0.0
    }

    /// The hit that ended a slide, or else the next one along `axis`.
    #[inline]
    fn next_hit(
        &mut self,
        filter: ShapeFilter,
        pending: Option<Hit>,
        axis: DVec2,
        left: &mut f64,
    ) -> Option<Hit> {
        if pending.is_some() || *left <= 0.0 {
            return pending;
        }
        self.advance(filter, axis, *left).inspect(|hit| *left -= hit.distance.max(0.0))
    }

    /// Spends what is `left` of a move along `axis` on sliding over `hit`, until that shape ends or
    /// another is in the way.
    pub(super) fn follow(
        &mut self,
        filter: ShapeFilter,
        hit: &Hit,
        axis: DVec2,
        pace: Pace,
        left: &mut f64,
    ) -> Option<Hit> {
        let tangent = hit.normal.perp() * hit.normal.perp().dot(axis).signum();
        let cos = tangent.dot(axis);
        if cos <= GRAZING {
            return Some(Hit { distance: 0.0, ..*hit });
        }
        // Going on past the shape's end would launch the body off a crest.
        let aside = axis.perp() * axis.perp().dot(tangent).signum();
        let shape = self.shape(hit.index);
        let to_clear = shape.core.extent(aside) + shape.radius + self.hull.extent(-aside)
            - self.state.position.dot(aside);
        let rate = pace.rate(cos);
        let wanted = *left * rate;
        let length = wanted.min(to_clear.max(self.touch) / tangent.dot(aside));
        let blocker = self.advance(filter, tangent, length);
        let gone = blocker.map_or(length, |blocker| blocker.distance.max(0.0));
        *left = if gone >= wanted { 0.0 } else { *left - gone / rate };
        blocker
    }
}
