//! Finding the actors in a place: hits and pick-ups.

use glam::{DAffine2, DVec2};

use super::actor::{Actor, Flags};
use super::batch::LONGEST_MOVE;
use super::{ActorId, Crowd};
use crate::error::{Error, require_finite};
use crate::geometry::{Aabb, Hull, Placed};
use crate::level::{Shape, Surface};
use crate::limits;
use crate::solver::Scene;
use crate::tolerance::touches;

/// Remembers which actors are in one body or area.
#[derive(Clone, Debug, Default)]
pub struct Watch {
    /// In rising order.
    inside: Vec<ActorId>,
    /// Where it was at the last call, if it had a shape then.
    origin: Option<DVec2>,
    /// Where the actors were then that stood near it, by rising id. A platform may have carried
    /// both since, before the step that an actor's own way starts with.
    standing: Vec<(ActorId, DVec2)>,
    scene: Scene,
}

impl Crowd {
    /// The actors that overlap `region`, oldest first. Touching does not count.
    pub fn query(&self, region: Aabb) -> Result<Vec<ActorId>, Error> {
        let Aabb { min, max } = region;
        require_finite("a region's corner", &[min.x, min.y, max.x, max.y])?;
        let (hull, mut found) = (self.rules.hull(), Vec::new());
        self.for_each_near(region, 0.0, |actor| {
            let own = hull.bounds_at(actor.position);
            if own.min.cmplt(max).all() && own.max.cmpgt(min).all() {
                found.push(self.roster.id_of(actor.rank));
            }
        });
        found.sort_unstable();
        Ok(found)
    }

    /// The actors that have come to touch `shapes` since the last call, or have passed right through
    /// them, oldest first. Call it after each step. As for a platform, a move of the shapes that is
    /// faster than [`max_carry_speed`](crate::Settings::max_carry_speed) is a teleport, and passes nobody.
    pub fn entered(
        &self,
        watch: &mut Watch,
        shapes: &[Shape],
        pose: &DAffine2,
    ) -> Result<Vec<ActorId>, Error> {
        let origin = shapes.iter().any(|shape| shape.enabled).then_some(pose.translation);
        let motion = origin.zip(watch.origin).map(|(now, before)| now - before);
        let motion =
            motion.filter(|motion| motion.length() <= self.farthest_carry()).unwrap_or_default();
        let (inside, mut entered) = self.meet(watch, shapes, pose, motion)?;
        entered.extend(&inside);
        entered.retain(|id| watch.inside.binary_search(id).is_err());
        entered.sort_unstable();
        (watch.inside, watch.origin) = (inside, origin);
        Ok(entered)
    }

    fn farthest_carry(&self) -> f64 {
        (self.body().settings.max_carry_speed * self.last_delta).min(limits::PLATFORM_REACH)
    }

    /// The actors that touch the shapes, in order, and the others that crossed them while the shapes
    /// made their `motion`.
    fn meet(
        &self,
        watch: &mut Watch,
        shapes: &[Shape],
        pose: &DAffine2,
        motion: DVec2,
    ) -> Result<(Vec<ActorId>, Vec<ActorId>), Error> {
        let (scene, stood) = (&mut watch.scene, std::mem::take(&mut watch.standing));
        scene.clear();
        for shape in shapes.iter().filter(|shape| shape.enabled) {
            let pose = shape.pose_in(pose);
            shape
                .parts
                .all()
                .iter()
                .try_for_each(|part| scene.add(part, &pose, &pose, &Surface::SOLID))?;
        }
        let (parts, hull) = (&scene.scratch.candidates, self.rules.hull());
        let bounds = parts.list.iter().fold(Aabb::EMPTY, |all, part| all.union(part.bounds));
        let longest = LONGEST_MOVE + motion.length();
        let (mut inside, mut crossed) = (Vec::new(), Vec::new());
        let farthest = self.farthest_carry();
        let region = bounds.grown(farthest + 1.0);
        let start_of = |actor: &Actor| {
            let previous = actor.previous.as_dvec2();
            let find = || stood.binary_search_by_key(&self.roster.id_of(actor.rank), |own| own.0);
            let seen = actor.was_carried().then(find).and_then(Result::ok).map(|at| stood[at].1);
            seen.filter(|seen| seen.distance(previous) <= farthest).unwrap_or(previous)
        };
        self.for_each_near(region, LONGEST_MOVE, |actor| {
            if actor.is_on_floor() && hull.bounds_at(actor.position).overlaps(&region) {
                watch.standing.push((self.roster.id_of(actor.rank), actor.position));
            }
            let back = start_of(actor) - actor.position + motion;
            let path = hull.bounds_at(actor.position).swept(back).grown(1.0);
            if actor.flags.contains(Flags::NEW) || !path.overlaps(&bounds) {
                return;
            }
            let near = parts.list.iter().filter(|part| part.bounds.overlaps(&path));
            let mut near = near.map(|part| parts.placed(&part.shape));
            let reach = touches::CLEAR * hull.touch_at(actor.position);
            if near.clone().any(|shape| shape.overlaps(&hull, actor.position, -reach)) {
                inside.push(self.roster.id_of(actor.rank));
            } else if near.any(|shape| has_crossed(shape, &hull, actor.position, back, longest)) {
                crossed.push(self.roster.id_of(actor.rank));
            }
        });
        inside.sort_unstable();
        watch.standing.sort_unstable_by_key(|own| own.0);
        Ok((inside, crossed))
    }

    /// Visits each actor that is in `region`, or left it by a step of at most `travel`, and others.
    fn for_each_near(&self, region: Aabb, travel: f64, mut visit: impl FnMut(&Actor)) {
        if region.is_empty() {
            return;
        }
        self.roster.for_each_batch_in(
            region.grown(self.rules.size.max_element() + travel),
            |batch| {
                let batch = &self.roster.batches[batch];
                if batch.covered(&self.rules).overlaps(&region) {
                    batch.actors.iter().for_each(&mut visit);
                }
            },
        );
    }
}

/// Whether the whole of the shape's span lies on the way from `position` by `back`.
fn has_crossed(shape: Placed, hull: &Hull, position: DVec2, back: DVec2, longest: f64) -> bool {
    let span = back
        .try_normalize()
        .and_then(|way| shape.span(hull, position, way, hull.touch_at(position)));
    span.is_some_and(|span| span.enter.at >= 0.0 && span.exit <= back.length().min(longest))
}
