//! What a motor's abilities can find out about the level round their body.
//!
//! Points and directions are the body's own, whichever way is up:
//!
//! ```text
//!      +---+  y = size().y
//!      |   |
//!      +-0-+  ---> x, the way that positive steering runs
//! ```

use glam::DVec2;

use super::{Scene, Solver};
use crate::body::{Body, Grip, Outcome, Tick};
use crate::geometry::{Aabb, Hull, Outline, Placed};
use crate::level::ZoneKind;
use crate::query::ShapeFilter;
use crate::tolerance::DROP_NUDGE;

/// A motor's question about the level. Pass it to [`Level::look`](crate::Level::look) or
/// [`World::look`](crate::world::World::look).
#[derive(Clone, Copy)]
pub struct Look<'a> {
    pub(crate) is_mirrored: bool,
    /// It is asked again if it looked beyond what had been gathered.
    pub(crate) ask: &'a dyn Fn(&Senses),
}

impl Body {
    /// Where most looks stay.
    pub(crate) fn sight(&self) -> Aabb {
        self.hull.bounds_at(self.state.placed_position()).grown(2.5 * self.hull.half.max_element())
    }

    pub(crate) fn look(&self, outline: Option<&Outline>, scene: &mut Scene, look: Look) -> Outcome {
        let mut standing = *self;
        let crouch = standing.state.crouch.take();
        standing.state.position = self.state.placed_position();
        standing.solve(outline, scene, Tick::new(0.0), |solver| {
            solver.mark_dropped();
            let right = if look.is_mirrored { -solver.right } else { solver.right };
            (look.ask)(&Senses { solver, right, crouch, body: self });
        })
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Matter {
    /// Walls and platforms, but no character or rigid body.
    Solid,
    /// Apart from the tops of ladders.
    OneWay,
    Zone(ZoneKind),
}

pub(crate) struct Senses<'a, 's> {
    solver: &'a Solver<'s>,
    right: DVec2,
    crouch: Option<f64>,
    body: &'a Body,
}

/// One convex shape.
#[derive(Clone, Copy)]
pub(crate) struct Sensed<'a, 's> {
    senses: &'a Senses<'a, 's>,
    shape: Placed<'a>,
}

/// The part of a line that is inside a shape, as distances along it.
#[derive(Clone, Copy)]
pub(crate) struct Chord {
    pub enter: f64,
    pub exit: f64,
    /// Where it enters.
    pub normal: DVec2,
}

impl<'s> Senses<'_, 's> {
    /// The size of the body when it stands.
    pub fn size(&self) -> DVec2 {
        let Solver { hull, up, .. } = self.solver;
        2.0 * DVec2::new(hull.half_along(self.right), hull.half_along(*up))
    }

    /// The height that the body has now.
    pub fn height(&self) -> f64 {
        self.size().y.min(self.crouch.unwrap_or(f64::INFINITY))
    }

    /// Distances up to this are rounding.
    pub fn slack(&self) -> f64 {
        self.solver.floor_reach()
    }

    pub fn is_floor(&self, normal: DVec2) -> bool {
        self.solver.is_floor(self.vector(normal))
    }

    /// Whether the body would be clear of solids if it moved by `offset`, crouched to `height`.
    pub fn fits(&self, offset: DVec2, height: Option<f64>) -> bool {
        let solver = self.solver;
        let low = height.map(|height| solver.hull.lowered(solver.up, height));
        let mut view = solver.view(ShapeFilter::OBSTACLES);
        view.hull = low.as_ref().unwrap_or(solver.hull);
        let position = solver.state.position + self.vector(offset);
        solver.explore(view.hull.bounds_at(position));
        !view.indices().any(|index| view.overlaps_solid(index, position, solver.crush_depth()))
    }

    /// How far the standing body gets, and the normal of what stops it.
    pub fn sweep(&self, heading: DVec2, distance: f64) -> Option<(f64, DVec2)> {
        let (from, heading) = (self.solver.state.position, self.vector(heading));
        let hit = self.solver.sweep(ShapeFilter::OBSTACLES, from, heading, distance)?;
        Some((hit.distance, self.own_vector(hit.normal)))
    }

    /// Of the floor that the body stands on.
    pub fn floor_friction(&self) -> Option<f64> {
        let solver = self.solver;
        let ground = solver.ground(solver.state.standing_position(), DROP_NUDGE)?;
        Some(solver.surface(ground.hit.index).friction.into())
    }

    /// The shapes whose bounds touch `region`, in no set order.
    pub fn shapes(
        &self,
        matter: Matter,
        region: Aabb,
    ) -> impl Iterator<Item = Sensed<'_, 's>> + Clone {
        let region = Aabb::of_points(&[self.point(region.min), self.point(region.max)]);
        self.solver.explore(region);
        let all = self.solver.candidates;
        let solids = all.list.iter().filter(move |candidate| match matter {
            Matter::Solid => candidate.surface.is_solid(),
            Matter::OneWay => candidate.surface.one_way.is_some() && !candidate.surface.is_ladder(),
            Matter::Zone(_) => false,
        });
        let zones = all.zones.iter().filter(move |zone| matter == Matter::Zone(zone.zone.kind));
        (solids.map(|solid| &solid.shape).chain(zones.map(|zone| &zone.shape)))
            .map(|stored| Sensed { senses: self, shape: all.placed(stored) })
            .filter(move |Sensed { shape, .. }| shape.core.grown(shape.radius).overlaps(&region))
    }

    /// Whether some shape comes within `reach` of `point`.
    pub fn touches(&self, matter: Matter, point: DVec2, reach: f64) -> bool {
        self.shapes(matter, Aabb::around(point, DVec2::splat(reach)))
            .any(|near| near.shape.overlaps(&Hull::speck(reach), self.point(point), 0.0))
    }

    /// How far shapes go on without a gap from `from` along an axis, up to `most`.
    pub fn run_of(&self, matter: Matter, from: DVec2, heading: DVec2, most: f64) -> f64 {
        let line = Aabb::of_points(&[from, from + heading * most]).grown(self.slack());
        let chords = self.shapes(matter, line).filter_map(|near| near.chord(from, heading));
        let mut reached = 0.0;
        while reached < most {
            let joined = chords.clone().filter(|chord| chord.enter <= reached + self.slack());
            match joined.map(|chord| chord.exit).max_by(f64::total_cmp) {
                Some(exit) if exit > reached => reached = exit,
                _ => break,
            }
        }
        reached.min(most)
    }

    pub fn to_world(&self, point: DVec2) -> DVec2 {
        let position = self.solver.state.position;
        position + self.body.settings.tilt.apply(self.point(point) - position)
    }

    pub fn to_own(&self, world: DVec2) -> DVec2 {
        let position = self.solver.state.position;
        self.own_point(position + self.body.settings.tilt.inverse().apply(world - position))
    }

    /// The corner of a ledge that the body holds.
    pub fn held_corner(&self) -> Option<DVec2> {
        match self.body.state.hold?.grip {
            Grip::Ledge { corner } => Some(self.to_own(corner)),
            _ => None,
        }
    }

    fn feet(&self) -> DVec2 {
        let Solver { hull, up, state, .. } = self.solver;
        state.position + hull.offset - *up * hull.half_along(*up)
    }

    fn vector(&self, own: DVec2) -> DVec2 {
        self.right * own.x + self.solver.up * own.y
    }

    fn point(&self, own: DVec2) -> DVec2 {
        self.feet() + self.vector(own)
    }

    fn own_vector(&self, vector: DVec2) -> DVec2 {
        DVec2::new(vector.dot(self.right), vector.dot(self.solver.up))
    }

    fn own_point(&self, point: DVec2) -> DVec2 {
        self.own_vector(point - self.feet())
    }
}

impl Sensed<'_, '_> {
    pub fn bounds(&self) -> Aabb {
        let Aabb { min, max } = self.shape.core.grown(self.shape.radius);
        Aabb::of_points(&[self.senses.own_point(min), self.senses.own_point(max)])
    }

    /// A rounded shape has none.
    pub fn corners(&self) -> impl Iterator<Item = DVec2> {
        let sharp = self.shape.ring().filter(|_| self.shape.radius == 0.0);
        sharp.map(|corner| self.senses.own_point(corner))
    }

    /// Where the whole line through `point` along an axis crosses it. A line on a seam crosses both sides.
    pub fn chord(&self, point: DVec2, heading: DVec2) -> Option<Chord> {
        let (senses, heading) = (self.senses, self.senses.vector(heading));
        let bar = Hull { half: heading.perp().abs() * senses.solver.touch, ..Hull::speck(0.0) };
        let span = self.shape.span(&bar, senses.point(point), heading, 0.0)?;
        let normal = senses.own_vector(span.enter.normal);
        Some(Chord { enter: span.enter.at, exit: span.exit, normal })
    }
}
