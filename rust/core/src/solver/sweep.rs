//! How far can the body travel in a straight line?

use glam::DVec2;

use super::Solver;
use crate::geometry::{Placed, Span};
use crate::level::{Kind, Surface};
use crate::query::{Ground, Hit, Marks, ShapeFilter, View};
use crate::tolerance::{GRAZING, LOOSE_OVERLAP, NEGLIGIBLE};

impl Solver<'_> {
    #[inline(always)]
    pub(super) fn view(&self, filter: ShapeFilter) -> View<'_> {
        let Self { candidates, hull, up, touch, .. } = *self;
        View { candidates, marks: self.marks, filter, hull, up, touch }
    }

    /// The first thing in the way.
    pub(super) fn sweep(
        &self,
        filter: ShapeFilter,
        from: DVec2,
        heading: DVec2,
        distance: f64,
    ) -> Option<Hit> {
        self.explore_path(from, heading * distance);
        let view = self.view(filter);
        let judge = |hit, span: &Span| self.judge(&view, hit, span, from, heading, distance);
        let hit = view.sweep(from, heading, distance, &mut self.ties.borrow_mut(), judge)?;
        Some(self.with_room_behind(self.prefer_upright(hit, heading), from, heading))
    }

    /// Of walls that a sideways move meets at once, an upright one counts. A slanted one may be
    /// the inner edge of a polygon that the engine has cut into convex parts.
    #[inline]
    fn prefer_upright(&self, hit: Hit, heading: DVec2) -> Hit {
        let is_slanted = hit.normal.dot(self.up) > GRAZING && !self.is_floor(hit.normal);
        if !is_slanted || heading.dot(self.up) != 0.0 {
            return hit;
        }
        let ties = self.ties.borrow();
        let upright = ties.iter().filter(|tie| tie.normal.dot(self.up).abs() <= GRAZING);
        let first = upright.min_by(|a, b| self.rank(a.index, b.index));
        first.map_or(hit, |&tie| Hit { distance: hit.distance, ..tie })
    }

    /// What the body's own move would meet within `reach` below `from`.
    pub(super) fn ground(&self, from: DVec2, reach: f64) -> Option<Ground> {
        self.explore_path(from, -self.up * reach);
        let view = self.view(ShapeFilter::OBSTACLES);
        let judge = |hit, span: &Span| self.judge(&view, hit, span, from, -self.up, reach);
        let is_floor = |normal| self.is_floor(normal);
        let ground = view.ground(from, reach, &mut self.ties.borrow_mut(), is_floor, judge)?;
        Some(Ground { hit: self.with_room_behind(ground.hit, from, -self.up), ..ground })
    }

    /// A body backs up onto a surface that it is a hair inside, but not into another solid, where
    /// the hairs of many steps would add up.
    #[inline]
    fn with_room_behind(&self, hit: Hit, from: DVec2, heading: DVec2) -> Hit {
        let is_barred = hit.distance < -NEGLIGIBLE && self.backs_into_a_solid(&hit, from, heading);
        if is_barred { Hit { distance: 0.0, ..hit } } else { hit }
    }

    #[cold]
    fn backs_into_a_solid(&self, hit: &Hit, from: DVec2, heading: DVec2) -> bool {
        let (view, to) = (self.view(ShapeFilter::OBSTACLES), from + heading * hit.distance);
        self.explore_path(from, to - from);
        let is_barred_by = |index: usize| match self.state.crushed {
            Some(way) => self.held_against(&view, index, from, -heading, way).is_some(),
            None => {
                self.nearest_faces(self.shape(index), to).any(|face| face.normal.dot(heading) > 0.0)
            }
        };
        (view.indices().filter(|&index| self.kind(index) == Kind::Level))
            .any(|index| view.overlaps_solid(index, to, self.touch) && is_barred_by(index))
    }

    /// Moves the body as far as it can go.
    #[inline]
    pub(super) fn advance(
        &mut self,
        filter: ShapeFilter,
        heading: DVec2,
        distance: f64,
    ) -> Option<Hit> {
        let hit = self.sweep(filter, self.state.position, heading, distance);
        self.state.position += heading * hit.map_or(distance, |hit| hit.distance);
        hit
    }

    /// The index of every candidate, whatever its marks.
    #[inline]
    pub(super) fn all(&self) -> std::ops::Range<usize> {
        0..self.marks.len()
    }

    #[inline(always)]
    pub(super) fn shape(&self, index: usize) -> Placed<'_> {
        self.candidates.placed(&self.candidates.list[index].shape)
    }

    #[inline(always)]
    pub(super) fn surface(&self, index: usize) -> &Surface {
        &self.candidates.list[index].surface
    }

    #[inline]
    pub(super) fn span(&self, index: usize, from: DVec2, heading: DVec2) -> Option<Span> {
        self.view(ShapeFilter::OBSTACLES).span(index, from, heading)
    }

    #[inline]
    pub(super) fn motion_at(&self, index: usize, point: DVec2) -> DVec2 {
        self.view(ShapeFilter::OBSTACLES).motion_at(index, point)
    }

    pub(super) fn rank(&self, a: usize, b: usize) -> std::cmp::Ordering {
        self.view(ShapeFilter::OBSTACLES).rank(a, b)
    }

    pub(super) fn mark(&mut self, index: usize, marks: Marks) {
        self.marks[index].insert(marks);
    }

    pub(super) fn unmark_all(&mut self, marks: Marks) {
        self.marks.iter_mut().for_each(|own| own.remove(marks));
    }

    pub(super) fn is_marked(&self, index: usize, marks: Marks) -> bool {
        self.marks[index].intersects(marks)
    }

    #[inline]
    fn explore_path(&self, from: DVec2, motion: DVec2) {
        self.explore(self.hull.bounds_at(from).swept(motion).grown(self.touch));
    }

    /// Whether a shape on the path stops this body, and where.
    #[inline]
    fn judge(
        &self,
        view: &View,
        hit: Hit,
        span: &Span,
        from: DVec2,
        heading: DVec2,
        distance: f64,
    ) -> Option<Hit> {
        if view.surface(hit.index).one_way.is_some() {
            self.judge_one_way(view, hit, span, from, heading)
        } else if span.by_ray && span.deep.0 < 0.0 {
            Some(self.judge_ray(view, hit, span, from, heading))
        } else if span.starts_inside() {
            self.judge_from_inside(view, hit, span, from, heading, distance)
        } else {
            Some(hit)
        }
    }

    /// A body that could not get out of a solid may still move, but no deeper.
    #[cold]
    fn judge_from_inside(
        &self,
        view: &View,
        hit: Hit,
        span: &Span,
        from: DVec2,
        heading: DVec2,
        distance: f64,
    ) -> Option<Hit> {
        let (nearest_way, depth) = self.way_out(view, hit.index, from)?;
        let kind = self.surface(hit.index).kind;
        if matches!(kind, Kind::Character { .. }) && depth > LOOSE_OVERLAP {
            return None;
        }
        // Barely inside, the face that it came through says more than the axis does.
        let barely = hit.normal.dot(heading) * span.enter.at <= self.crush_depth();
        let (shape, opposes) = (view.shape(hit.index), |way: &DVec2| way.dot(heading) < -GRAZING);
        let normal = match self.state.crushed {
            _ if barely => Some(hit.normal),
            Some(way) if kind == Kind::Level => {
                self.held_against(view, hit.index, from, heading, way)
            }
            _ if kind == Kind::Level => self.face_sunk_into(shape, from, heading, distance),
            _ if self.hull.is_hull() => Some(nearest_way.vector()).filter(opposes),
            _ => self.nearest_faces(shape, from).map(|face| face.normal).find(opposes),
        };
        // One part of the body may be on its way out while another runs in.
        let of_a_free_part = || {
            (self.hull.convex_parts())
                .filter_map(|part| part.span(&shape, from, heading, self.touch))
                .filter(|span| span.deep.0 >= 0.0)
                .filter_map(|span| view.hit_within(hit.index, &span, heading, distance))
                .min_by(|a, b| a.distance.total_cmp(&b.distance))
        };
        normal.map(|normal| Hit { distance: 0.0, normal, ..hit }).or_else(of_a_free_part)
    }
}
