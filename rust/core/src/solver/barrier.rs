//! The plane that one shape sets against a move, while it makes a part of its own motion.
//!
//! ```text
//!    ###|           Seen from the shape, it stands still where it ends up, and the body
//!    ###|<- - B     comes towards it. The face that the body would cross is the plane.
//!    ###|
//! ```

use glam::DVec2;

use super::Solver;
use crate::geometry::planes::Plane;
use crate::geometry::{ConvexPart, Placed, Span};
use crate::query::{Hit, Marks, ShapeFilter};
use crate::tolerance::{LOOSE_OVERLAP, NEGLIGIBLE, SLIP, touches};
use crate::{Direction, Kind, OneWay, one_way};

/// Which contact is met first, where not all can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Priority {
    /// A solid that stands still. A body is never forced into one.
    Still,
    Solid,
    StillCharacter,
    Character,
    OneWay,
    Rigid,
}

/// What a move does about the shapes that the body starts inside.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Aim {
    /// Keep out of all that was clear of the body before it moved. Others get no deeper.
    Yield,
    /// Get no deeper into anything.
    Hold,
    /// The same, but nothing is in the way except solids.
    Slip,
    /// Leave solids.
    Escape,
    /// Leave characters and rigid bodies that it is only a little way into.
    Separate,
    /// Leave the characters that it has just moved into, and that could not make way.
    GiveBack,
}

/// A straight move of the body, during a part of the platforms' motion.
#[derive(Clone, Copy, Debug)]
pub(super) struct Leg {
    /// Where the body was before anything moved.
    pub origin: DVec2,
    pub from: DVec2,
    pub wanted: DVec2,
    /// The share of their motion that platforms have yet to make, at the start and at the end.
    pub to_come: (f64, f64),
    pub aim: Aim,
}

impl Leg {
    /// With the platforms where they end up.
    pub fn at_rest(from: DVec2, aim: Aim) -> Self {
        Self { origin: from, from, wanted: DVec2::ZERO, to_come: (0.0, 0.0), aim }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Barrier {
    pub index: usize,
    /// Which of the body's convex parts it holds.
    pub part: usize,
    pub plane: Plane,
    pub priority: Priority,
    /// The share of the move at which it is met.
    pub met_at: f64,
}

impl Barrier {
    pub fn is_same_contact(&self, other: &Self) -> bool {
        (self.index, self.part) == (other.index, other.part)
    }
}

/// A leg as one shape sees it.
struct Approach<'a> {
    index: usize,
    shape: Placed<'a>,
    from: DVec2,
    to: DVec2,
}

/// A face that an approach ends `depth` behind, and crosses at the share `met_at` of its length.
struct Crossed {
    normal: DVec2,
    depth: f64,
    met_at: f64,
    is_inside: bool,
}

impl Solver<'_> {
    /// What the candidate has against the body making `motion` on this leg.
    pub(super) fn barriers(
        &self,
        index: usize,
        leg: &Leg,
        motion: DVec2,
    ) -> impl Iterator<Item = Barrier> {
        let approach_of = move |travel: DVec2| Approach {
            index,
            shape: self.shape(index),
            from: leg.from + travel * leg.to_come.0,
            to: leg.from + motion + travel * leg.to_come.1,
        };
        let travel = self.travel(index, leg);
        let one_way = self.surface(index).one_way;
        let top =
            one_way.and_then(|one_way| self.cross_one_way(&approach_of(travel), one_way, leg));
        let parts = self.hull.convex_parts().take_while(move |_| one_way.is_none());
        let faces = parts.map(move |part| {
            let approach = approach_of(self.travel_at_part(index, &part, leg, travel));
            if part.overlaps(&approach.shape, approach.from, self.touch) {
                self.cross_from_inside(&approach, &part, leg)
            } else {
                self.cross(&approach, &part)
            }
        });
        let crossings = top.map(Some).into_iter().chain(faces).enumerate();
        crossings
            .filter_map(move |(part, crossed)| self.barrier(index, part, &crossed?, leg, motion))
    }

    fn barrier(
        &self,
        index: usize,
        part: usize,
        crossed: &Crossed,
        leg: &Leg,
        motion: DVec2,
    ) -> Option<Barrier> {
        let &Crossed { normal, depth, met_at, is_inside } = crossed;
        if depth <= if is_inside { NEGLIGIBLE } else { touches::ROUNDING * self.touch } {
            return None;
        }
        let offset = depth + normal.dot(motion);
        let advances = self.is_marked(index, Marks::MOVED) && leg.to_come.0 > leg.to_come.1;
        let pushes = advances || (is_inside && offset > NEGLIGIBLE);
        let priority = self.priority(index, normal, pushes, leg.aim)?;
        // Staying put is always allowed by what stands still.
        let plane = Plane { normal, offset: if pushes { offset } else { offset.min(0.0) } };
        (plane.depth(motion) > NEGLIGIBLE).then_some(Barrier {
            index,
            part,
            plane,
            priority,
            met_at,
        })
    }

    /// How far the candidate goes in the whole push.
    pub(super) fn travel(&self, index: usize, leg: &Leg) -> DVec2 {
        let moves = self.is_marked(index, Marks::MOVED);
        if moves { self.motion_nearby(index, leg.origin) } else { DVec2::ZERO }
    }

    /// A shape that turns meets a limb at another speed than the body's middle, by which it makes
    /// `travel`. That matters where the difference puts it on the limb's other side.
    fn travel_at_part(&self, index: usize, part: &ConvexPart, leg: &Leg, travel: DVec2) -> DVec2 {
        if self.hull.is_hull() || !self.is_marked(index, Marks::MOVED) {
            return travel;
        }
        let own = self.motion_nearby(index, leg.origin + part.middle() - self.hull.offset);
        let (shape, error) = (self.shape(index), travel - own);
        let is_misplaced = || {
            let span = part.span(&shape, leg.origin + own, error.normalize(), self.touch);
            span.is_some_and(|span| {
                0.0 < span.exit && span.enter.at.midpoint(span.exit) < error.length()
            })
        };
        if error.length() > part.clearance() && is_misplaced() { own } else { travel }
    }

    /// `None` for what is not in the way, such as a character that will be moved in its turn.
    fn priority(&self, index: usize, normal: DVec2, pushes: bool, aim: Aim) -> Option<Priority> {
        let (surface, is_floor) = (self.surface(index), self.is_floor(normal));
        Some(match surface.kind {
            _ if aim == Aim::Slip && !surface.is_solid() => return None,
            _ if surface.one_way.is_some() && aim == Aim::Separate => Priority::Still,
            _ if surface.one_way.is_some() => Priority::OneWay,
            Kind::Level if !pushes => Priority::Still,
            Kind::Level => Priority::Solid,
            Kind::Rigid => Priority::Rigid,
            Kind::Character { .. } if pushes => Priority::Character,
            Kind::Character { yields: true, .. }
                if aim == Aim::GiveBack || !(is_floor || self.is_marked(index, Marks::MOVED)) =>
            {
                return None;
            }
            Kind::Character { .. } => Priority::StillCharacter,
        })
    }

    fn cross(&self, approach: &Approach, part: &ConvexPart) -> Option<Crossed> {
        let Approach { shape, from, to, .. } = *approach;
        let (heading, length) = ((to - from).try_normalize()?, from.distance(to));
        let span = part.span(&shape, from, heading, self.touch)?;
        if span.deep.1 <= 0.0 || span.enter.at >= length {
            return None;
        }
        let (plane, met_at) = (part.plane_of(&shape, from, &span), span.enter.at.max(0.0) / length);
        Some(Crossed {
            normal: plane.normal,
            depth: plane.depth(to - from),
            met_at,
            is_inside: false,
        })
    }

    /// A shape that turns is not quite where a straight approach has it, until the end. So the body
    /// can seem to start a little way inside, and works that off evenly.
    fn cross_from_inside(
        &self,
        approach: &Approach,
        part: &ConvexPart,
        leg: &Leg,
    ) -> Option<Crossed> {
        let Approach { index, shape, from, to } = *approach;
        let ends_clear = from.distance(to) < part.hull.half.min_element()
            && !part.overlaps(&shape, to, self.touch);
        // A thin part can also end clear by going right through, which takes a long enough way.
        if ends_clear && from.distance(to) < part.clearance() {
            return None;
        }
        let Plane { normal, offset: inside } = part.nearest_face(&shape, from, self.touch)?;
        if ends_clear && normal.dot(from - to) < part.clearance() {
            return None;
        }
        let is_solid = self.surface(index).is_solid();
        let way_back = normal.dot(leg.origin - from);
        // Past another's round end, a body can come in beside it, with no way back along the normal.
        let has_slid_in =
            || way_back > -NEGLIGIBLE && !shape.overlaps(self.hull, leg.origin, self.touch);
        let gives_back = leg.aim == Aim::GiveBack
            && self.is_marked(index, Marks::YIELDS)
            && (way_back > 0.0 || has_slid_in())
            && !shape.overlaps(self.hull, leg.origin, LOOSE_OVERLAP);
        let is_passing =
            || inside > LOOSE_OVERLAP || shape.overlaps(self.hull, from, LOOSE_OVERLAP);
        if !is_solid && !gives_back && is_passing() {
            return None;
        }
        let kept = match leg.aim {
            Aim::Yield if self.was_clear(index, leg) => leg.to_come.1 / leg.to_come.0,
            Aim::Escape if is_solid && inside <= SLIP => f64::from(inside <= self.crush_depth()),
            Aim::Separate if !is_solid && !self.was_carried_into(index, leg) => 0.0,
            Aim::GiveBack if gives_back => 0.0,
            _ => 1.0,
        };
        let depth = inside * (1.0 - kept) - normal.dot(to - from);
        Some(Crossed { normal, depth, met_at: 0.0, is_inside: true })
    }

    /// Such a character is pushed in its turn. Backing out of it now would undo the carry.
    fn was_carried_into(&self, index: usize, leg: &Leg) -> bool {
        self.is_marked(index, Marks::YIELDS)
            && !self.is_marked(index, Marks::MOVED)
            && !self.shape(index).overlaps(self.hull, leg.origin, self.touch)
    }

    fn was_clear(&self, index: usize, leg: &Leg) -> bool {
        let before = self.view(ShapeFilter::BEFORE_MOTION).shape(index);
        self.is_marked(index, Marks::MOVED)
            && leg.to_come.0 > leg.to_come.1
            && !before.overlaps(self.hull, leg.origin, self.crush_depth() + self.touch)
    }

    /// A one-way surface only pushes what it would hold.
    fn cross_one_way(&self, approach: &Approach, one_way: OneWay, leg: &Leg) -> Option<Crossed> {
        let Approach { index, from, to, .. } = *approach;
        let outward = Direction::nearest(one_way.up).vector();
        let Span { enter, exit, .. } = self.span(index, to, -outward)?;
        let (depth, lean) = (-enter.at, enter.normal.dot(outward));
        let closed = (from - to).dot(enter.normal) / lean;
        // A jump gains less on a slope that it runs into.
        let velocity = self.state.velocity;
        let gain = velocity.dot(outward).min(velocity.dot(enter.normal) / lean).max(0.0);
        let escape = gain * self.tick.delta * (leg.to_come.0 - leg.to_come.1);
        let (view, assists) = (self.view(ShapeFilter::OBSTACLES), &self.settings.assists);
        // A body that ends up beyond the surface may have gone past its end, and not through it.
        let meets = || {
            let span = (to - from).try_normalize().and_then(|way| self.span(index, from, way));
            span.is_some_and(|span| span.exit > 0.0 && span.enter.at < from.distance(to))
        };
        let holds = depth > 0.0
            && closed > 0.0
            && (exit > 0.0 || meets())
            && one_way::holds(assists, depth - closed - self.touch, closed - escape + self.touch)
            && self.is_top(&view, &Hit::on(index, enter), to + outward * depth);
        let met_at = (1.0 - depth / closed).max(0.0);
        holds.then_some(Crossed {
            normal: enter.normal,
            depth: depth * lean,
            met_at,
            is_inside: false,
        })
    }

    /// The shortest way out of a candidate for each part of the body that is inside it at `from`.
    pub(super) fn nearest_faces(&self, shape: Placed, from: DVec2) -> impl Iterator<Item = Plane> {
        self.hull.convex_parts().filter_map(move |part| part.nearest_face(&shape, from, self.touch))
    }
}
