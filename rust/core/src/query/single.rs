//! One question about a level, with no body.

use glam::DVec2;

use super::candidates::Candidates;
use super::filter::{Filter, Marks, ShapeFilter};
use super::view::{Hit, View};
use crate::error::{Error, require_amount, require_position};
use crate::geometry::{Aabb, Direction, Hull, Outline, Span};
use crate::level::{ColliderId, Level};
use crate::tolerance::{self, ONE_WAY_FACE, touches};

/// Room for a query to work in. Keep one for each thread: once it has grown, nothing is allocated.
#[derive(Clone, Debug, Default)]
pub struct Scratch {
    pub(crate) candidates: Candidates,
    pub(crate) marks: Vec<Marks>,
    pub(crate) ties: Vec<Hit>,
}

impl Scratch {
    /// Gives each candidate a clean set of marks.
    #[inline]
    pub(crate) fn clear_marks(&mut self) {
        self.marks.clear();
        self.marks.resize(self.candidates.len(), Marks::empty());
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct QueryHit {
    pub collider: ColliderId,
    pub shape: u32,
    /// How far the hull or the ray gets.
    pub distance: f64,
    pub point: DVec2,
    /// The direction in which the contact pushes.
    pub normal: DVec2,
    /// The direction that the shape itself faces there. The two differ at a corner.
    pub surface_normal: DVec2,
}

/// A level seen through a filter.
///
/// A sweep or a ray ignores what it starts inside, and meets a one-way shape only on its top.
#[derive(Clone, Copy, Debug)]
pub struct Query<'a> {
    pub level: &'a Level,
    pub filter: Filter<'a>,
    /// Of two surfaces that are met at once, the one that faces this way more is given.
    pub up: Direction,
}

impl<'a> Query<'a> {
    pub fn new(level: &'a Level) -> Self {
        Self { level, filter: Filter::ALL, up: Direction::Up }
    }

    /// The first thing that `hull` meets on its way from `from` to `to`.
    pub fn sweep(
        &self,
        hull: &Hull,
        from: DVec2,
        to: DVec2,
        scratch: &mut Scratch,
    ) -> Result<Option<QueryHit>, Error> {
        hull.check()?;
        [from, to].into_iter().try_for_each(require_position)?;
        if from.distance(to) < tolerance::VANISHING {
            return Ok(None);
        }
        let heading = (to - from).normalize();
        self.gather(hull.bounds_at(from).swept(to - from), scratch)?;
        let hull = &Outline::from(*hull);
        let view = self.view(hull, from, &scratch.candidates, &scratch.marks);
        let judge = |hit: Hit, span: &Span| {
            let one_way = view.surface(hit.index).one_way;
            let holds = one_way.is_none_or(|one_way| hit.normal.dot(one_way.up) >= ONE_WAY_FACE);
            (holds && !span.starts_inside()).then_some(hit)
        };
        let hit = view.sweep(from, heading, from.distance(to), &mut scratch.ties, judge);
        Ok(hit.map(|hit| {
            let (shape, surface) = (view.shape(hit.index), view.surface(hit.index));
            let point = shape.contact_point(hull, from + heading * hit.distance, hit.normal);
            QueryHit {
                collider: ColliderId::from_bits(surface.id),
                shape: surface.shape,
                distance: hit.distance.max(0.0),
                point,
                normal: hit.normal,
                surface_normal: shape.surface_normal(point, hit.normal, heading, view.touch),
            }
        }))
    }

    /// What lies within `reach` below `hull`.
    pub fn ground(
        &self,
        hull: &Hull,
        position: DVec2,
        reach: f64,
        scratch: &mut Scratch,
    ) -> Result<Option<QueryHit>, Error> {
        require_amount("reach", reach)?;
        let reach = reach + touches::FLOOR_REACH * tolerance::touch_at(position);
        self.sweep(hull, position, position - self.up.vector() * reach, scratch)
    }

    /// The first thing on the line from `from` to `to`. It meets a surface that it starts on and
    /// points into, and does not slip through a seam.
    pub fn ray(
        &self,
        from: DVec2,
        to: DVec2,
        scratch: &mut Scratch,
    ) -> Result<Option<QueryHit>, Error> {
        let heading = (to - from).normalize_or_zero();
        let hit = self.sweep(&Hull::tip_of_ray(heading), from, to, scratch)?;
        Ok(hit.map(|hit| QueryHit { point: from + heading * hit.distance, ..hit }))
    }

    /// Whether `hull` is inside a solid. Touching does not count, and nor do one-way shapes.
    pub fn overlaps(
        &self,
        hull: &Hull,
        position: DVec2,
        scratch: &mut Scratch,
    ) -> Result<bool, Error> {
        hull.check()?;
        require_position(position)?;
        self.gather(hull.bounds_at(position), scratch)?;
        let hull = &Outline::from(*hull);
        let view = self.view(hull, position, &scratch.candidates, &scratch.marks);
        let touch = tolerance::touch_at(position);
        Ok(view.indices().any(|index| view.overlaps_solid(index, position, touch)))
    }

    fn gather(&self, region: Aabb, scratch: &mut Scratch) -> Result<(), Error> {
        self.level.gather(region.grown(1.0), &self.filter, &mut scratch.candidates)?;
        scratch.clear_marks();
        Ok(())
    }

    fn view<'s>(
        &self,
        hull: &'s Outline,
        position: DVec2,
        candidates: &'s Candidates,
        marks: &'s [Marks],
    ) -> View<'s> {
        let (up, touch) = (self.up.vector(), hull.touch_at(position));
        View { candidates, marks, filter: ShapeFilter::OBSTACLES, hull, up, touch }
    }
}
