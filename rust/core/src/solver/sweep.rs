//! How far can the body travel in a straight line?

use std::cmp::Ordering;

use glam::DVec2;

use super::Solver;
use crate::geometry::{Crossing, Feature, Span};
use crate::tolerance::{GRAZING, LOOSE_OVERLAP};
use crate::{Aabb, Kind};

/// What a step has found out about a collider.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Marks(u8);

impl Marks {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u8::MAX);
    /// It moved, and did not teleport.
    pub const MOVED: Self = Self(1);
    /// Part of the surface that the body is dropping through.
    pub const DROPPED: Self = Self(2);
    /// A character that gives way to this body.
    pub const YIELDS: Self = Self(4);
    /// A character that stands on this body.
    pub const RIDER: Self = Self(8);
    /// The body is being moved out of it.
    pub const LEAVING: Self = Self(16);
    /// It has had its turn in the loop at hand.
    pub const DONE: Self = Self(32);

    pub const fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub const fn any(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Hit {
    pub index: usize,
    /// Negative if the body must back up to be exactly on the surface.
    pub distance: f64,
    pub normal: DVec2,
    pub feature: Feature,
}

impl Hit {
    #[inline]
    pub fn on(index: usize, crossing: Crossing) -> Self {
        Self { index, distance: crossing.at, normal: crossing.normal, feature: crossing.feature }
    }
}

impl Solver<'_> {
    /// The first thing in the way. All that are equally near are left in the scene's `hits`.
    pub(super) fn sweep(&mut self, from: DVec2, heading: DVec2, distance: f64) -> Option<Hit> {
        let path = self.hull.bounds_at(from).swept(heading * distance);
        self.explore(path.grown(self.touch));
        // What only touches the side of a straight path, like the floor of a run, cannot be hit.
        let slack =
            DVec2::select(heading.cmpeq(DVec2::ZERO), DVec2::splat(-0.5), DVec2::ONE) * self.touch;
        let region = Aabb { min: path.min - slack, max: path.max + slack };
        self.scene.hits.clear();
        let mut nearest = f64::INFINITY;
        for index in 0..self.scene.colliders.len() {
            let collider = &self.scene.colliders[index];
            if collider.bounds.overlaps(&region)
                && !collider.marks.any(self.ignored)
                && let Some(hit) = self.test(index, from, heading, distance)
            {
                nearest = nearest.min(hit.distance);
                self.scene.hits.push(hit);
            }
        }
        if self.scene.hits.len() <= 1 {
            return self.scene.hits.first().copied();
        }
        let tied = nearest + self.touch;
        self.scene.hits.retain(|hit| hit.distance <= tied);
        let at = from + heading * nearest;
        let best = self.scene.hits.iter().min_by(|a, b| self.rank(a, b, at));
        best.map(|&hit| Hit { distance: nearest, ..hit })
    }

    /// Moves the body as far as it can go.
    #[inline]
    pub(super) fn advance(&mut self, heading: DVec2, distance: f64) -> Option<Hit> {
        let hit = self.sweep(self.state.position, heading, distance);
        self.state.position += heading * hit.map_or(distance, |hit| hit.distance);
        hit
    }

    /// Runs `action` with more colliders left out.
    pub(super) fn ignoring<T>(&mut self, marks: Marks, action: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.ignored;
        self.ignored = before.with(marks);
        let result = action(self);
        self.ignored = before;
        result
    }

    pub(super) fn mark(&mut self, index: usize, marks: Marks) {
        let collider = &mut self.scene.colliders[index];
        collider.marks = collider.marks.with(marks);
    }

    pub(super) fn unmark_all(&mut self, marks: Marks) {
        for collider in &mut self.scene.colliders {
            collider.marks = collider.marks.without(marks);
        }
    }

    pub(super) fn is_marked(&self, index: usize, marks: Marks) -> bool {
        self.scene.colliders[index].marks.any(marks)
    }

    #[inline]
    pub(super) fn span(&self, index: usize, from: DVec2, heading: DVec2) -> Option<Span> {
        self.shape(index).span(self.hull, from, heading, self.touch)
    }

    #[inline]
    fn test(&mut self, index: usize, from: DVec2, heading: DVec2, distance: f64) -> Option<Hit> {
        let span = self.span(index, from, heading)?;
        let enter = span.enter;
        let grazes = enter.normal.dot(heading) > -GRAZING;
        if span.deep.1 <= 0.0 || (if grazes { span.deep.0 } else { enter.at }) > distance {
            return None;
        }
        let hit = Hit { distance: enter.at.max(-self.touch), ..Hit::on(index, enter) };
        if self.scene.colliders[index].surface.one_way.is_some() {
            self.test_one_way(hit, &span, from, heading)
        } else if span.starts_inside() {
            self.test_from_inside(hit, &span, from, heading)
        } else {
            Some(hit)
        }
    }

    /// A body that could not get out of a solid may still move, but no deeper.
    #[cold]
    fn test_from_inside(&self, hit: Hit, span: &Span, from: DVec2, heading: DVec2) -> Option<Hit> {
        let (nearest_way, depth) = self.way_out(hit.index, from)?;
        let character =
            matches!(self.scene.colliders[hit.index].surface.kind, Kind::Character { .. });
        if character && self.state.crushed.is_none() && depth > LOOSE_OVERLAP {
            return None;
        }
        let way = self.state.crushed.unwrap_or(nearest_way).vector();
        // Barely inside, the face that it came through says more than the axis does.
        let barely = hit.normal.dot(heading) * span.enter.at <= self.crush_depth();
        if barely {
            return Some(Hit { distance: 0.0, ..hit });
        }
        (way.dot(heading) < -GRAZING).then_some(Hit { distance: 0.0, normal: way, ..hit })
    }

    /// Of two surfaces met at once, the flatter wins, then the one nearer the body's middle.
    fn rank(&self, a: &Hit, b: &Hit, at: DVec2) -> Ordering {
        let off_center = |hit: &Hit| {
            let point = self.shape(hit.index).contact_point(self.hull, at, hit.normal);
            (point - at - self.hull.offset).perp_dot(hit.normal).abs()
        };
        (b.normal.dot(self.up) + 0.0)
            .total_cmp(&(a.normal.dot(self.up) + 0.0))
            .then_with(|| off_center(a).total_cmp(&off_center(b)))
            .then_with(|| compare(&a.normal.to_array(), &b.normal.to_array()))
            .then_with(|| self.rank_colliders(a.index, b.index))
    }

    /// An order that depends on what colliders are, and not on the order they were added in.
    pub(super) fn rank_colliders(&self, a: usize, b: usize) -> Ordering {
        let key = |index: usize| {
            let (core, surface) = (self.shape(index).core, &self.scene.colliders[index].surface);
            let (size, motion) = (core.size(), self.motion_at(index, core.min));
            let conveyor = surface.conveyor_at(core.min);
            let one_way = f64::from(surface.one_way.is_some());
            [
                one_way,
                size.x,
                size.y,
                core.min.x,
                core.min.y,
                motion.x,
                motion.y,
                conveyor.x,
                conveyor.y,
                f64::from(surface.layers),
            ]
        };
        compare(&key(a), &key(b))
    }
}

fn compare(a: &[f64], b: &[f64]) -> Ordering {
    a.partial_cmp(b).unwrap_or(Ordering::Equal)
}
