//! The shortest move that satisfies several contacts at once.
//!
//! ```text
//!       \  free  /       Each contact allows the moves on one side of a line. Where they
//!        \      /        cannot all be met, the firmer ones are, and equally firm ones
//!         \    /         share the overlap.
//!          \  /
//!           \/
//! ```

use std::ops::Range;

use glam::DVec2;
use smallvec::SmallVec;

use crate::limits;
use crate::tolerance::NEGLIGIBLE;

pub(crate) type Planes = SmallVec<[Plane; 2 * limits::PUSHES]>;

/// Rounding that is forgiven when a move is compared with a plane.
const ROUNDING: f64 = 1e-11;

/// Enough to halve any overlap down to [`ROUNDING`].
const HALVINGS: u32 = 48;

/// Allows the moves that go at least `offset` along `normal`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Plane {
    pub normal: DVec2,
    pub offset: f64,
}

impl Plane {
    /// How far a move falls short of the plane. It is negative on the free side.
    #[inline]
    pub fn depth(&self, motion: DVec2) -> f64 {
        self.offset - self.normal.dot(motion)
    }
}

/// The allowed move that is nearest to `wanted`, if there is one.
pub(crate) fn nearest_allowed(planes: &[Plane], wanted: DVec2) -> Option<DVec2> {
    let mut best = wanted;
    for (count, plane) in planes.iter().enumerate() {
        if plane.depth(best) <= ROUNDING {
            continue;
        }
        // The answer now lies on this plane, in the stretch that the earlier ones leave of it.
        let (foot, tangent) = (wanted + plane.normal * plane.depth(wanted), plane.normal.perp());
        let (mut low, mut high) = (f64::NEG_INFINITY, f64::INFINITY);
        for earlier in &planes[..count] {
            let (depth, rate) = (earlier.depth(foot), earlier.normal.dot(tangent));
            if rate > ROUNDING {
                low = low.max(depth / rate);
            } else if rate < -ROUNDING {
                high = high.min(depth / rate);
            } else if depth > ROUNDING {
                return None;
            }
        }
        if low > high + ROUNDING {
            return None;
        }
        best = foot + tangent * 0f64.max(low).min(high);
    }
    Some(best)
}

/// Meets the planes from `first` on as far as those before them allow, and moves each back to where
/// it is met. `start` is the answer for the earlier planes. The new answer is at most `leverage`
/// times as far from that as the overlap that it removes, so a narrow wedge grips.
pub(crate) fn give_way(
    planes: &mut [Plane],
    first: usize,
    wanted: DVec2,
    start: DVec2,
    leverage: f64,
) -> DVec2 {
    let asked = Planes::from_slice(planes);
    let (mut best, overlap) = tighten(planes, &asked, first..asked.len(), wanted, start, leverage);
    // A plane that has no part in the squeeze need not take a share of it.
    if overlap > 0.0 && asked.len() - first > 1 {
        for index in first..asked.len() {
            best = tighten(planes, &asked, index..index + 1, wanted, best, leverage).0;
        }
    }
    best
}

/// Brings the `chosen` planes as near to what they `asked` as pays, all by the same margin.
/// Returns the move, and that margin.
fn tighten(
    planes: &mut [Plane],
    asked: &[Plane],
    chosen: Range<usize>,
    wanted: DVec2,
    start: DVec2,
    leverage: f64,
) -> (DVec2, f64) {
    let worst = asked[chosen.clone()].iter().fold(0.0, |most, own| own.depth(start).max(most));
    let mut attempt = |overlap: f64| {
        chosen.clone().for_each(|index| planes[index].offset = asked[index].offset - overlap);
        let reach = leverage * (worst - overlap) + ROUNDING;
        nearest_allowed(planes, wanted).filter(|motion| motion.distance(start) <= reach)
    };
    if let Some(motion) = attempt(0.0) {
        return (motion, 0.0);
    }
    let (mut failed, mut best) = (0.0, (start, worst));
    let has_any_room = attempt(worst - NEGLIGIBLE.min(worst)).is_some();
    for _ in (0..HALVINGS).take_while(|_| has_any_room) {
        let overlap = (failed + best.1) / 2.0;
        match attempt(overlap) {
            Some(motion) => best = (motion, overlap),
            None => failed = overlap,
        }
    }
    chosen.for_each(|index| planes[index].offset = asked[index].offset - best.1);
    best
}
