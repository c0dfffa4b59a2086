//! Separation rays, which push the body back until their tips are on the surface.

use glam::DVec2;

use super::Solver;
use crate::geometry::Span;
use crate::query::{Hit, Marks, ShapeFilter, View};

impl Solver<'_> {
    /// A ray passes into a stair sideways, and this lifts the body onto it.
    #[inline]
    pub(super) fn separate_rays(&mut self) {
        if !self.hull.is_hull() {
            self.push_back_by_rays();
        }
    }

    #[cold]
    fn push_back_by_rays(&mut self) {
        for ray in self.hull.rays() {
            let hit = self.sweep(ShapeFilter::OBSTACLES, self.state.position, ray.axis(), 0.0);
            if let Some(hit) = hit.filter(|hit| hit.distance < -self.touch) {
                self.state.position += ray.axis() * hit.distance;
            }
        }
    }

    /// The hit of a ray whose tip is already inside. It lies behind the body.
    #[cold]
    pub(super) fn judge_ray(
        &self,
        view: &View,
        hit: Hit,
        span: &Span,
        from: DVec2,
        heading: DVec2,
    ) -> Hit {
        // It would lift a crushed body through what crushes it.
        let lift = if self.state.is_crushed() { 0.0 } else { -span.enter.at };
        Hit { distance: -self.room(view, from, -heading, lift), ..hit }
    }

    /// How much of `distance` the body can go before it enters a solid that it is not in yet. It
    /// has none if that would take it through one that it is in.
    pub(super) fn room(&self, view: &View, from: DVec2, way: DVec2, distance: f64) -> f64 {
        self.explore(self.hull.bounds_at(from).swept(way * distance).grown(self.touch));
        self.all()
            .filter(|&index| self.surface(index).one_way.is_none())
            .filter(|&index| !self.is_marked(index, Marks::RIDER))
            .filter_map(|index| {
                let span = view.span(index, from, way).filter(|span| span.deep.1 > 0.0)?;
                if span.deep.0 >= -self.crush_depth() {
                    return Some(span.enter.at.max(0.0));
                }
                (self.entry_of_a_middle(index, from, way) < distance).then_some(0.0)
            })
            .fold(distance, f64::min)
    }
}
