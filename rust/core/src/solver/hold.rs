//! Holding on to a ladder or a ledge.

use std::cell::Cell;

use glam::DVec2;

use super::ride::Carrier;
use super::{Scene, Solver};
use crate::Hull;
use crate::body::{Body, Grip, Hold, Outcome, Tick};
use crate::geometry::{BodyShape, Outline};
use crate::query::{Marks, ShapeFilter};
use crate::tolerance::HANDHOLD;

impl Body {
    /// Puts in `held` the id of what the body holds on to, and changes nothing.
    pub(crate) fn find_held(
        mut self,
        outline: &Outline,
        scene: &mut Scene,
        held: &Cell<Option<u64>>,
    ) -> Outcome {
        self.solve(Some(outline), scene, Tick::new(0.0), |solver| {
            held.set(solver.find_carrier().map(|carrier| solver.surface(carrier.index).id));
        })
    }
}

impl Solver<'_> {
    #[inline]
    pub(super) fn grip(&self) -> Option<Grip> {
        self.state.hold.map(|hold| hold.grip)
    }

    /// Marks the one-way surfaces that a climber passes.
    #[inline]
    pub(super) fn mark_passed(&mut self) {
        let Some(Grip::Ladder { passes_one_ways }) = self.grip() else { return };
        self.state.drop = None;
        for index in self.all() {
            let surface = self.surface(index);
            if surface.is_ladder() || (passes_one_ways && surface.one_way.is_some()) {
                self.mark(index, Marks::DROPPED);
            }
        }
    }

    /// The ladder or ledge that the body holds. A ledge's corner is taken along with it.
    #[cold]
    pub(super) fn find_handhold(&mut self) -> Option<Carrier> {
        let view = self.view(ShapeFilter::BEFORE_MOTION);
        let (position, grip) = (self.state.position, self.grip()?);
        let is_held = |&index: &usize, lowered: f64| match grip {
            Grip::Ledge { corner } => {
                view.surface(index).one_way.is_none()
                    && view.shape(index).overlaps(&Hull::speck(HANDHOLD), corner, 0.0)
            }
            Grip::Ladder { .. } => {
                let at = position - self.up * lowered;
                view.surface(index).is_ladder()
                    && view.shape(index).overlaps(self.hull.hull(), at, 0.0)
            }
            Grip::Wall => false,
        };
        let held = |lowered: f64| {
            self.explore(self.hull.bounds_at(position).swept(-self.up * lowered));
            self.all().filter(|index| is_held(index, lowered)).min_by(|&a, &b| view.rank(a, b))
        };
        let point = match grip {
            Grip::Ledge { corner } => corner,
            _ => position + self.hull.offset,
        };
        self.explore(Hull::speck(HANDHOLD).bounds_at(point));
        // In a hatch that lies on a ladder, the feet are above the last rung.
        let index = held(0.0).or_else(|| held(2.0 * self.hull.half_along(self.up)))?;
        let motion = self.motion_at(index, point);
        if let Some(Hold { grip: Grip::Ledge { corner }, .. }) = &mut self.state.hold {
            *corner += motion;
        }
        Some(Carrier { index, point, normal: DVec2::ZERO })
    }

    /// Lets go before the body's own move, unless the hold was renewed.
    #[inline]
    pub(super) fn age_hold(&mut self) {
        let ended = self.state.hold.take_if(|hold| !std::mem::take(&mut hold.is_renewed));
        if matches!(ended, Some(Hold { grip: Grip::Ladder { .. }, .. }))
            && self.state.drop.is_none()
        {
            self.unmark_all(Marks::DROPPED);
        }
    }
}
