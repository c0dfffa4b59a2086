//! Which hits on a one-way shape count.

use glam::DVec2;

use super::Solver;
use crate::geometry::{Feature, Span};
use crate::query::{Hit, Marks, View};
use crate::tolerance::{GRAZING, ONE_WAY_CORNER, ONE_WAY_FACE, SQUARE, touches};
use crate::{Hull, one_way};

impl Solver<'_> {
    pub(super) fn judge_one_way(
        &self,
        view: &View,
        hit: Hit,
        span: &Span,
        from: DVec2,
        heading: DVec2,
    ) -> Option<Hit> {
        if !self.is_top(view, &hit, from + heading * span.enter.at) {
            return None;
        }
        let is_floor = self.is_floor(hit.normal);
        let assists = &self.settings.assists;
        // A round body meets a lip with its side, while its feet are already lower.
        let lip = match hit.feature {
            _ if !self.hull.is_hull() && is_floor => {
                self.feet_below(view, &hit, from + heading * span.enter.at)
            }
            Feature::Arc if is_floor => self.hull.radius * (1.0 - hit.normal.dot(self.up)),
            _ => 0.0,
        };
        let lean = if is_floor { hit.normal.dot(self.up) } else { 1.0 };
        let descent = self.descent_onto(&hit, from) / lean;
        if !span.starts_inside() {
            // A head can come to touch a ramp that the feet have passed under.
            let is_underfoot = hit.distance <= self.touch
                && (self.hull.is_hull() || self.state.on_one_way)
                && self.state.floor_normal().dot(self.up) <= lean + GRAZING;
            let from_the_side = heading.dot(self.up) >= 0.0 && !is_underfoot;
            // A surface that sinks faster is let go only while it could still take the body back.
            let fall = -self.intent.dot(self.up) - hit.distance;
            let outrun = is_floor
                && heading == -self.up
                && !(self.was_on_floor || self.met_floor || self.state.is_on_floor())
                && self.stride.dot(hit.normal) <= 0.0
                && !one_way::holds(assists, 0.0, descent + self.touch)
                && fall <= assists.one_way_tolerance;
            return (!outrun && (!from_the_side || one_way::holds(assists, lip, 0.0)))
                .then_some(hit);
        }

        let depth = span.enter.at * hit.normal.dot(heading) / lean;
        let falling = heading == -self.up;
        // Walking into a slope deepens the feet, but the rule asks where they started.
        let walked_in = match hit.feature {
            Feature::Slant if falling => (-self.stride.dot(hit.normal) / lean).max(0.0),
            _ if falling => {
                self.depth_on_entry(view, hit.index, from).map_or(0.0, |entry| depth - entry)
            }
            _ => 0.0,
        };
        // So does a surface that has risen beside them, before they came back over it.
        let risen = if falling { (self.rise_of(&hit, from) / lean).max(0.0) } else { 0.0 };
        let start_depth = (depth + lip - walked_in - risen).max(0.0);
        if !one_way::holds(assists, start_depth, descent) || self.is_above_drop(from, depth) {
            None
        } else if is_floor && falling {
            self.has_headroom(view, from, depth).then_some(Hit { distance: -depth, ..hit })
        } else if is_floor && self.straddles(view, hit.index, from) {
            None
        } else {
            Some(Hit { distance: 0.0, ..hit })
        }
    }

    /// Whether a top only reaches up between two parts of the body, as between wheels.
    fn straddles(&self, view: &View, index: usize, at: DVec2) -> bool {
        !self.hull.is_hull()
            && view.span(index, at, -self.up).is_none_or(|top| top.enter.at > self.touch)
    }

    /// How far a body of any shape, at `at`, reaches below the floor that one of its parts meets.
    #[cold]
    fn feet_below(&self, view: &View, hit: &Hit, at: DVec2) -> f64 {
        let point = view.shape(hit.index).contact_point(self.hull, at, hit.normal);
        let normal = if hit.feature == Feature::Arc { self.up } else { hit.normal };
        ((point - at).dot(normal) + self.hull.reach(-normal)).max(0.0) / normal.dot(self.up)
    }

    /// How far the feet were below a ramp where the stride came onto it. One stride can go past
    /// the crest of a short ramp, which then has no slope to work that out from.
    fn depth_on_entry(&self, view: &View, index: usize, from: DVec2) -> Option<f64> {
        let ahead = self.stride.try_normalize().filter(|_| !view.shape(index).slants.is_empty())?;
        let inside = -view.span(index, from, ahead)?.enter.at - touches::INSET * self.touch;
        let entry = from - ahead * inside.clamp(0.0, self.stride.length());
        let top = view.span(index, entry, -self.up)?.enter;
        let is_ramp = top.feature == Feature::Slant && self.is_floor(top.normal);
        (is_ramp && top.normal.dot(ahead) < 0.0).then_some(-top.at)
    }

    /// How far the body and the surface close in on each other over the whole step.
    #[inline]
    fn descent_onto(&self, hit: &Hit, from: DVec2) -> f64 {
        let own_motion = self.state.velocity * self.tick.delta + self.taken;
        (self.surface_motion(hit, from) - own_motion).dot(hit.normal)
    }

    /// How far the surface has come towards the body in this step, beyond where it has taken it.
    fn rise_of(&self, hit: &Hit, from: DVec2) -> f64 {
        let rise = self.surface_motion(hit, from).dot(hit.normal);
        rise - self.taken.dot(hit.normal).max(0.0)
    }

    #[inline]
    fn surface_motion(&self, hit: &Hit, from: DVec2) -> DVec2 {
        self.motion_at(hit.index, from + self.hull.offset) + self.surface(hit.index).moved_earlier
    }

    /// Whether a body at `at` meets the holding side, and not a side, an underside or an inner edge.
    pub(super) fn is_top(&self, view: &View, hit: &Hit, at: DVec2) -> bool {
        let Some(one_way) = self.surface(hit.index).one_way else { return false };
        let least_lean = match hit.feature {
            _ if self.is_floor(hit.normal) => SQUARE,
            _ if self.surface(hit.index).is_ladder() => return false,
            Feature::Slant => ONE_WAY_FACE,
            Feature::Side | Feature::Arc => ONE_WAY_CORNER,
        };
        hit.normal.dot(one_way.up) >= least_lean
            && (one_way.outline.is_none() || !self.is_covered(view, hit, at))
    }

    fn is_covered(&self, view: &View, hit: &Hit, at: DVec2) -> bool {
        let point = view.shape(hit.index).contact_point(view.hull, at, hit.normal);
        let (speck, above) =
            (Hull::speck(self.touch), point + hit.normal * touches::COVER * self.touch);
        self.all().any(|index| {
            index != hit.index
                && self.surface(index).outline() == self.surface(hit.index).outline()
                && view.shape(index).overlaps(&speck, above, 0.0)
                // At a valley the next part covers the point too, but the body stands on both.
                && view.shape(index).overlaps(view.hull, at, self.touch)
        })
    }

    /// Whether the body can be lifted by `height` without entering a solid.
    fn has_headroom(&self, view: &View, from: DVec2, height: f64) -> bool {
        self.explore(self.hull.bounds_at(from).swept(self.up * height));
        self.all().all(|index| {
            self.surface(index).one_way.is_some()
                || self.is_marked(index, Marks::RIDER)
                || view.span(index, from, self.up).is_none_or(|span| {
                    // A tight fit can leave the head a hair inside a ceiling, which still counts.
                    span.deep.0 < -self.crush_depth() || span.deep.0 >= height
                })
        })
    }
}
