//! How high and how far a profile might get, by arithmetic. It errs on the far side, since it only
//! chooses what is worth playing.

use super::maneuver::{Tricks, Walls, When};
use super::walker::Walker;
use crate::limits;

/// Belts and platforms add to a jump, so this much more than the arithmetic says is tried.
const SLACK: f64 = 1.1;

/// No more air jumps or dashes than this are counted on.
const MOST_USES: u32 = 16;

impl Walker {
    /// Seconds to fall `depth` from rest.
    fn fall_time(&self, depth: f64) -> f64 {
        let (gravity, top) = (self.profile.fall_gravity(), self.profile.max_fall_speed);
        let speeding_up = top * top / (2.0 * gravity);
        if top > 0.0 && depth > speeding_up {
            top / gravity + (depth - speeding_up) / top
        } else {
            (2.0 * depth.max(0.0) / gravity).sqrt()
        }
    }

    /// Seconds for a full jump to rise by `height`, or to its peak.
    pub(super) fn rise_time(&self, height: f64) -> f64 {
        let left = (1.0 - height / self.profile.jump_height).clamp(0.0, 1.0);
        self.profile.time_to_apex * (1.0 - left.sqrt())
    }

    /// Seconds for a jump that peaks at `peak` to come down to `height`.
    pub(super) fn air_time(&self, peak: f64, height: f64) -> f64 {
        (2.0 * peak / self.profile.gravity()).sqrt() + self.fall_time(peak - height)
    }

    /// From rest to full speed.
    pub(super) fn run_up(&self) -> f64 {
        let seconds = self.profile.ground_speed_up_time / 2.0 + 2.0 * self.delta;
        (self.pace() * seconds).min(limits::NAV_JUMP)
    }

    /// The highest that a jump to `peak` gets with `tricks`, walls aside.
    pub(super) fn highest(&self, peak: f64, tricks: Tricks) -> f64 {
        (peak + self.air_jumps(tricks) * self.profile.air_jump_height + self.lift(tricks))
            .min(limits::NAV_JUMP)
    }

    /// What grabbing a ledge and dashing upward add to a jump's height.
    fn lift(&self, tricks: Tricks) -> f64 {
        let (profile, dash) = (&self.profile, &self.profile.dash);
        let grab = if profile.ledge.enabled { 3.0 * self.outline.half.max_element() } else { 0.0 };
        let each =
            dash.distance + profile.run_speed * profile.run_speed / (2.0 * profile.gravity());
        let dashes = if tricks.dash == When::Upward { dash.air_dashes.min(MOST_USES) } else { 0 };
        grab + f64::from(dashes) * each
    }

    /// How far along it may land at `height` above the take-off.
    pub(super) fn farthest(&self, peak: f64, height: f64, tricks: Tricks) -> f64 {
        let profile = &self.profile;
        let jumps = self.air_jumps(tricks);
        let hop = self.air_time(profile.air_jump_height, 0.0) + profile.apex_hang_time;
        let late = self.settings.assists.coyote_window + profile.apex_hang_time + 2.0 * self.delta;
        let lower = (height - jumps * profile.air_jump_height - self.lift(tricks)).min(peak);
        let seconds = self.air_time(peak, lower) + jumps * hop + late;
        let dashes =
            if tricks.dash == When::Never { 0 } else { profile.dash.air_dashes.min(MOST_USES) + 1 };
        let dashed = f64::from(dashes) * (profile.dash.distance + self.pace() * hop / 2.0);
        (SLACK * (self.pace() * seconds + dashed) + self.feelers()).min(limits::NAV_JUMP)
    }

    fn air_jumps(&self, tricks: Tricks) -> f64 {
        if tricks.air_jump == When::Never {
            0.0
        } else {
            self.profile.air_jumps.min(MOST_USES).into()
        }
    }

    /// Every ability that it has.
    pub(super) fn all_tricks(&self) -> Tricks {
        let dash = &self.profile.dash;
        let when = |has: bool| if has { When::Early } else { When::Never };
        Tricks {
            air_jump: when(self.profile.air_jumps > 0),
            dash: if dash.enabled && dash.eight_way { When::Upward } else { when(dash.enabled) },
            swims: false,
            walls: if self.profile.wall.jump_enabled { Walls::Same } else { Walls::Never },
        }
    }

    /// The ways to use air jumps and dashes, the plainest first.
    pub(super) fn air_tricks(&self) -> Vec<Tricks> {
        use When::{Early, Late, Never, Upward};
        let all = self.all_tricks();
        let timings = [(Early, Never), (Late, Never), (Never, Early), (Never, Late)];
        (timings.into_iter().chain([
            (Early, Early),
            (Late, Early),
            (Late, Late),
            (Never, Upward),
            (Early, Upward),
        ]))
        .filter(|&(air_jump, _)| air_jump == Never || all.air_jump != Never)
        .filter(|&(_, dash)| {
            dash == Never || all.dash == Upward || (all.dash, dash != Upward) == (Early, true)
        })
        .map(|(air_jump, dash)| Tricks { air_jump, dash, ..Tricks::default() })
        .collect()
    }
}
