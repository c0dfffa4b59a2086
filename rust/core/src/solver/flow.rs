//! Wind and currents. A flow is added to the velocity for one move, and taken off again.

use glam::DVec2;
use smallvec::SmallVec;

use super::Solver;
use crate::body::Grip;
use crate::level::ZoneKind;
use crate::query::ZoneShape;
use crate::{Hull, limits};

impl Solver<'_> {
    /// Of each kind, the zones that hold the body's middle add up. If none does, the strongest that
    /// it overlaps counts, so that it is never blown twice on the seam of two tiles.
    #[inline]
    pub(super) fn flow(&self) -> DVec2 {
        if self.candidates.zones.is_empty() { DVec2::ZERO } else { self.flow_of_zones() }
    }

    #[cold]
    fn flow_of_zones(&self) -> DVec2 {
        let position = self.state.position;
        self.explore(self.hull.bounds_at(position));
        let kinds: &[ZoneKind] = match self.grip() {
            Some(Grip::Ledge { .. }) => &[],
            Some(Grip::Ladder { .. }) => &[ZoneKind::Ladder],
            _ => &[ZoneKind::Ladder, ZoneKind::Water, ZoneKind::Wind],
        };
        let shape = |zone: &ZoneShape| self.candidates.placed(&zone.shape);
        let (speck, middle) = (Hull::speck(self.touch), position + self.hull.offset);
        let strength = |flow: DVec2| [flow.length_squared(), flow.x, flow.y];
        let order = |a: &(DVec2, u64), b: &(DVec2, u64)| {
            let by_flow = strength(a.0).partial_cmp(&strength(b.0));
            by_flow.unwrap_or(std::cmp::Ordering::Equal).then(a.1.cmp(&b.1))
        };
        let of_kind = |&kind: &ZoneKind| {
            let zones = self.candidates.zones.iter().filter(|zone| zone.zone.kind == kind);
            let flow_of = |zone: &ZoneShape| (zone.zone.flow, zone.id);
            if zones.clone().all(|zone| zone.zone.flow == DVec2::ZERO) {
                return DVec2::ZERO;
            }
            let round_middle =
                zones.clone().filter(|zone| shape(zone).overlaps(&speck, middle, 2.0 * self.touch));
            let mut flows: SmallVec<[_; 4]> = round_middle.map(flow_of).collect();
            if flows.is_empty() {
                let met =
                    zones.filter(|zone| shape(zone).overlaps(self.hull, position, self.touch));
                flows.extend(met.map(flow_of).max_by(order));
            }
            flows.sort_unstable_by(order);
            flows.dedup();
            flows.iter().map(|(flow, _)| *flow).sum()
        };
        limits::clamp_speed(kinds.iter().map(of_kind).sum())
    }

    /// Takes the flow off again, after a move with the velocity `sum`.
    #[cold]
    pub(super) fn leave_flow(&mut self, own: DVec2, sum: DVec2) {
        for axis in 0..2 {
            let (own, sum, now) = (own[axis], sum[axis], self.state.velocity[axis]);
            self.state.velocity[axis] = match now {
                _ if now == sum => own,
                // A body that is blown against a wall must be able to gather speed away from it.
                0.0 if own * sum < 0.0 => own,
                0.0 => 0.0,
                _ => now - (sum - own),
            };
        }
    }
}
