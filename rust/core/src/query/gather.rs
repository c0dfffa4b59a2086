//! Copying the shapes of one region out of a level.

use glam::{DAffine2, DMat2, DVec2};

use super::candidates::Candidates;
use super::filter::{Filter, Poses};
use crate::error::{Error, require_finite};
use crate::geometry::Aabb;
use crate::level::{
    Aabb32, Behavior, Collider, ColliderId, Kind, Level, OneWay, Past, Shape, Surface, ZoneKind,
};
use crate::limits;

impl Level {
    /// Fills `candidates` with every convex shape that passes `filter` and may touch `region`.
    #[inline]
    pub(crate) fn gather(
        &self,
        region: Aabb,
        filter: &Filter,
        candidates: &mut Candidates,
    ) -> Result<(), Error> {
        candidates.clear();
        require_finite("a region's size", &region.size().to_array())?;
        let asker_layers = filter.asker.and_then(|id| self.get(id)).map_or(0, Collider::layers);
        self.for_each_in(region, filter.mask, |id| {
            if Some(id) != filter.asker
                && !filter.excluded.contains(&id)
                && candidates.len() <= limits::SHAPES
                && let Some(collider) = self.get(id)
            {
                if collider.is_plain_scenery() {
                    add_plain_scenery(id, collider, region, candidates);
                } else {
                    add_collider(id, collider, filter.poses, asker_layers, region, candidates);
                }
            }
        })?;
        if self.may_have_zones() {
            self.gather_zones(region, filter, candidates);
        }
        let count = candidates.len().max(candidates.zones.len());
        if count > limits::SHAPES { Err(Error::TooManyShapes) } else { Ok(()) }
    }

    #[cold]
    fn gather_zones(&self, region: Aabb, filter: &Filter, candidates: &mut Candidates) {
        self.for_each_zone_in(region, filter.mask, |id| {
            if candidates.zones.len() <= limits::SHAPES
                && let Some(collider) = self.get(id)
            {
                PlacedCollider::new(id, collider, filter.poses, 0).add_zone(region, candidates);
            }
        });
    }
}

/// Most of a level is solid boxes that are only shifted into place, and need none of the general sums.
#[inline(always)]
fn add_plain_scenery(id: ColliderId, collider: &Collider, region: Aabb, all: &mut Candidates) {
    let (shapes, shift) = (&collider.shapes, collider.pose.translation);
    // The index has tested the bounds of a lone shape.
    let local_region = (shapes.list.len() > 1).then(|| Aabb32::around(region.shifted(-shift)));
    for (index, brief) in shapes.briefs.iter().enumerate() {
        if local_region.is_some_and(|local| !brief.bounds.overlaps(local)) {
            continue;
        }
        let shape = &shapes.list[index];
        if brief.is_solid_box {
            let bounds = shape.parts.bounds().shifted(shape.transform.translation + shift);
            all.add_box(bounds, Surface { shape: index as u32, ..surface_at_rest(id, collider) });
        } else {
            add_still_shape(id, collider, index, region, all);
        }
    }
}

#[inline(never)]
fn add_still_shape(
    id: ColliderId,
    collider: &Collider,
    index: usize,
    region: Aabb,
    all: &mut Candidates,
) {
    let (surface, pose) = (surface_at_rest(id, collider), &collider.pose);
    let placed = PlacedCollider { collider, now: pose, before: pose, reshaped: None, surface };
    placed.add_shape(index, &collider.shapes.list[index], region, all);
}

#[inline(never)]
fn add_collider(
    id: ColliderId,
    collider: &Collider,
    poses: Poses,
    asker_layers: u32,
    region: Aabb,
    candidates: &mut Candidates,
) {
    PlacedCollider::new(id, collider, poses, asker_layers).add_shapes(region, candidates);
}

#[inline(always)]
fn surface_at_rest(id: ColliderId, collider: &Collider) -> Surface {
    let Behavior { kind, conveyor, spin, pivot, friction } = collider.behavior;
    Surface {
        id: id.to_bits(),
        kind,
        layers: collider.layers,
        conveyor,
        spin,
        pivot: if spin == 0.0 { pivot } else { collider.pose.transform_point2(pivot) },
        friction,
        clock: collider.clock,
        ..Surface::SOLID
    }
}

/// A collider as one asker sees it.
struct PlacedCollider<'a> {
    collider: &'a Collider,
    now: &'a DAffine2,
    before: &'a DAffine2,
    /// How it was at the last step, before and now, if shapes have moved inside it meanwhile.
    reshaped: Option<[Option<&'a Past>; 3]>,
    surface: Surface,
}

impl<'a> PlacedCollider<'a> {
    #[inline(always)]
    fn new(id: ColliderId, collider: &'a Collider, poses: Poses, asker_layers: u32) -> Self {
        let (pasts, just_left) = match poses {
            Poses::At(stamp) => ([collider.past_at(stamp); 3], None),
            Poses::Moving { since, last_step, just_left } => {
                let at_last_step = collider.any_past_at(last_step.min(since));
                (
                    [at_last_step, at_last_step.and_then(|_| collider.past_at(since)), None],
                    just_left,
                )
            }
        };
        let [at_last_step, before, now] = pasts.map(|past| collider.as_in(past).0);
        let reshaped = pasts[0].is_some_and(|past| past.shapes.is_some()).then_some(pasts);
        let (kind, moved_earlier) = match collider.character {
            Some(character) => {
                let yields = character.mask & asker_layers != 0;
                let travel = if std::ptr::eq(now, before) { character.travel } else { DVec2::ZERO };
                (Kind::Character { yields, on_floor: character.on_floor }, travel)
            }
            None if std::ptr::eq(at_last_step, before) => (collider.behavior.kind, DVec2::ZERO),
            None => {
                let middle = collider.shapes.bounds.center();
                let moved = before.transform_point2(middle) - at_last_step.transform_point2(middle);
                (collider.behavior.kind, moved)
            }
        };
        let surface = Surface {
            kind,
            moved_earlier,
            stack_level: collider.character.map_or(0, |character| character.stack_level),
            just_left: just_left == Some(id) && collider.character.is_none(),
            ..surface_at_rest(id, collider)
        };
        Self { collider, now, before, reshaped, surface }
    }

    #[inline(always)]
    fn add_shapes(&self, region: Aabb, candidates: &mut Candidates) {
        if let Some(pasts) = self.reshaped {
            return self.add_moved_shapes(pasts, region, candidates);
        }
        let shapes = &self.collider.shapes;
        let local_region = if shapes.list.len() > 1 { self.local_region(region) } else { None };
        for (index, (shape, brief)) in shapes.list.iter().zip(&shapes.briefs).enumerate() {
            if local_region.is_none_or(|local| brief.bounds.overlaps(local))
                && shape.enabled
                && self.is_near(shape.bounds(), self.now, self.before, region)
            {
                self.add_shape(index, shape, region, candidates);
            }
        }
    }

    /// All of the collider that passes through `region`, unless it is turned or scaled.
    #[inline]
    fn local_region(&self, region: Aabb) -> Option<Aabb32> {
        let [now, before] = [self.now, self.before].map(|pose| {
            (pose.matrix2 == DMat2::IDENTITY).then(|| region.shifted(-pose.translation))
        });
        Some(Aabb32::around(now?.union(before?)))
    }

    /// Each shape is a platform of its own.
    #[cold]
    fn add_moved_shapes(
        &self,
        pasts: [Option<&Past>; 3],
        region: Aabb,
        candidates: &mut Candidates,
    ) {
        for (index, shape) in self.collider.shapes.list.iter().enumerate() {
            let [at_last_step, before, now] = pasts.map(|past| {
                let (pose, shapes) = self.collider.as_in(past);
                shapes
                    .list
                    .get(index)
                    .filter(|was| shape.continues(was))
                    .unwrap_or(shape)
                    .pose_in(pose)
            });
            let bounds = shape.parts.bounds();
            if shape.enabled
                && bounds.transformed(&now).union(bounds.transformed(&before)).overlaps(&region)
            {
                let middle = bounds.center();
                let moved_earlier =
                    before.transform_point2(middle) - at_last_step.transform_point2(middle);
                let surface = Surface { moved_earlier, ..self.surface_of(index, shape, &now) };
                shape.parts.for_near(
                    |part| {
                        part.transformed(&now).union(part.transformed(&before)).overlaps(&region)
                    },
                    |part| candidates.add(part, &now, &before, &surface),
                );
            }
        }
    }

    #[inline(always)]
    fn surface_of(&self, index: usize, shape: &Shape, pose: &DAffine2) -> Surface {
        let turned = |one_way: OneWay| OneWay {
            up: pose.transform_vector2(one_way.up).normalize_or_zero(),
            ..one_way
        };
        Surface { shape: index as u32, one_way: shape.one_way.map(turned), ..self.surface }
    }

    #[inline(always)]
    fn add_shape(&self, index: usize, shape: &Shape, region: Aabb, candidates: &mut Candidates) {
        let now = shape.pose_in(self.now);
        let earlier = self.has_moved().then(|| shape.pose_in(self.before));
        let before = earlier.as_ref().unwrap_or(&now);
        let surface = self.surface_of(index, shape, &now);
        match shape.parts.all() {
            [only] => candidates.add(only, &now, before, &surface),
            _ => shape.parts.for_near(
                |bounds| self.is_near(bounds, &now, before, region),
                |part| candidates.add(part, &now, before, &surface),
            ),
        }
    }

    fn add_zone(&self, region: Aabb, candidates: &mut Candidates) {
        let Some(zone) = self.collider.zone else { return };
        let [_, earlier, shapes] =
            self.reshaped.unwrap_or_default().map(|past| &self.collider.as_in(past).1.list);
        for (index, shape) in (0..).zip(shapes.iter()).filter(|(_, shape)| shape.enabled) {
            let was = earlier.get(index as usize).filter(|was| shape.has_moved_from(was));
            let (now, before) =
                (shape.pose_in(self.now), was.unwrap_or(shape).pose_in(self.before));
            let top = Surface { shape: index, one_way: Some(OneWay::LADDER), ..self.surface };
            let is_near = |bounds| self.is_near(bounds, &now, &before, region);
            for part in shape.parts.all().iter().filter(|part| is_near(part.bounds())) {
                candidates.add_zone(part, &now, zone, top.id);
                if zone.kind == ZoneKind::Ladder {
                    candidates.add(part, &now, &before, &top);
                }
            }
        }
    }

    #[inline]
    fn has_moved(&self) -> bool {
        !std::ptr::eq(self.now, self.before)
    }

    #[inline(always)]
    fn is_near(&self, bounds: Aabb, now: &DAffine2, before: &DAffine2, region: Aabb) -> bool {
        let there = bounds.transformed(now);
        if self.has_moved() { there.union(bounds.transformed(before)) } else { there }
            .overlaps(&region)
    }
}
