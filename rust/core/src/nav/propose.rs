//! The maneuvers that might take a body from one floor to another, the plainest first.

use glam::DVec2;

use super::floor::{End, Floor, Place};
use super::maneuver::{Detour, FAR, Launch, Maneuver, Tricks, Walls, When};
use super::walker::{Axes, Walker};
use super::zones::Aids;

/// A body starts and lands at least this far from an end, in pixels.
pub(super) const MARGIN: f64 = 1.0;

/// Take-offs that are nearer to each other than this are the same.
const DISTINCT: f64 = 5.0;

/// A jump that is cut short still clears its ledge by this much.
const CLEARANCE: f64 = 8.0;

/// A way onto the target, whatever the buttons.
#[derive(Clone, Copy)]
struct Approach {
    takeoff: DVec2,
    side: f64,
    is_at_edge: bool,
    /// The first point of the target that the body can get to.
    entry: DVec2,
    aim: DVec2,
    detour: Detour,
}

impl Approach {
    fn height(&self) -> f64 {
        self.takeoff.y - self.entry.y
    }

    fn distance(&self) -> f64 {
        (self.entry.x - self.takeoff.x).abs()
    }
}

/// A floor to leave. It and its targets are given where they are at the time.
pub(super) struct Departure<'a> {
    pub walker: &'a Walker,
    pub axes: &'a Axes,
    pub floor: &'a Floor,
    /// The floors that can be walked to from it, itself included, on which a run-up may start.
    pub runway: &'a [Floor],
    pub aids: &'a Aids,
}

impl Departure<'_> {
    /// Falls, leaps and climbs with no aim, which show how far to look for targets.
    pub fn explorations(&self) -> Vec<Maneuver> {
        let (walker, mut plans) = (self.walker, self.aided_explorations());
        for side in [-1.0, 1.0] {
            let (end, kind) = self.floor.end(side);
            let off = |x: f64, y: f64, detour| {
                let aim = end + DVec2::new(x, y);
                Approach { takeoff: end, side, is_at_edge: true, entry: aim, aim, detour }
            };
            if kind == End::Edge {
                let ahead = off(side * FAR, FAR, Detour::None);
                plans.push(self.walk(&off(side * self.berth(), FAR, Detour::None)));
                plans.push(self.walk(&off(-side * FAR, FAR, self.round_edge(side, 0.0))));
                plans.extend([self.walk(&ahead), self.jump(&ahead, Launch::Jump, FAR)]);
            }
            if kind != End::Seam && walker.profile.wall.jump_enabled {
                for walls in [Walls::Same, Walls::Across] {
                    let up = off(side * FAR, -FAR, Detour::ToWall);
                    let tricks = Tricks { walls, ..Tricks::default() };
                    plans.push(Maneuver { tricks, ..self.jump(&up, Launch::Jump, FAR) });
                }
            }
        }
        plans.extend(self.floor.one_ways.iter().map(|&[left, right]| {
            let x = left.midpoint(right);
            self.drop(x, DVec2::new(x, self.floor.point(x).y + FAR))
        }));
        plans
    }

    pub fn toward(&self, target: &Floor) -> Vec<Maneuver> {
        let (walker, none) = (self.walker, Tricks::default());
        // A rising platform adds to a jump.
        let full =
            walker.profile.jump_height * if self.floor.platform.is_some() { 1.5 } else { 1.0 };
        let (jumps, falls) = (self.jumps(target), self.falls(target));
        let gets_there = |way: &Approach, peak: f64, tricks| {
            way.height() <= walker.highest(peak, tricks) + walker.feelers()
                && way.distance() <= walker.farthest(peak, way.height(), tricks)
        };
        let plain = || jumps.iter().filter(|way| gets_there(way, full, none));

        let mut plans = self.drops(target);
        plans.extend(falls.iter().filter(|way| gets_there(way, 0.0, none)).map(|it| self.walk(it)));
        plans.extend(plain().map(|way| self.jump(way, Launch::Jump, self.rise_for(way))));
        plans.extend(plain().map(|way| self.jump(way, Launch::Jump, FAR)));
        for way in plain().filter(|way| way.is_at_edge) {
            if way.distance() > walker.farthest(full, way.height(), none) / 2.0 {
                plans.extend(self.leaps(way, target));
            } else if gets_there(way, walker.profile.min_jump_height, none) {
                plans.push(self.jump(way, Launch::Jump, 0.0));
            }
            // Jumping late ducks under a ceiling.
            plans.push(self.jump(way, Launch::LateJump, FAR));
        }
        if walker.profile.ledge.enabled {
            plans.extend(plain().filter_map(|way| {
                // It has to steer into the ledge once its hands are there.
                let Detour::Rising { x, y } = way.detour else { return None };
                let detour = Detour::Rising { x, y: y + 1.25 * self.axes.height };
                Some(self.jump(&Approach { detour, ..*way }, Launch::Jump, FAR))
            }));
        }
        plans.extend(self.aided(target));
        for tricks in walker.air_tricks() {
            let with = |plan| Maneuver { tricks, ..plan };
            for way in jumps.iter().filter(|way| gets_there(way, full, tricks)) {
                let is_far = way.distance() > walker.profile.dash.distance / 2.0;
                let is_early = tricks.air_jump != When::Late && tricks.dash != When::Late;
                if (matches!(tricks.dash, When::Never | When::Upward) || is_far)
                    && (is_early || way.is_at_edge)
                {
                    plans.push(with(self.jump(way, Launch::Jump, FAR)));
                }
            }
            for way in falls.iter().filter(|way| gets_there(way, 0.0, tricks)) {
                if tricks.dash == When::Early && way.detour == Detour::None {
                    plans.push(with(self.jump(way, Launch::Dash, 0.0)));
                } else if tricks.air_jump == When::Late || tricks.dash == When::Late {
                    plans.push(with(self.walk(way)));
                }
            }
        }
        if walker.profile.wall.jump_enabled {
            plans.extend(self.climbs(target, &jumps));
        }
        let mut distinct = Vec::with_capacity(plans.len());
        for plan in plans {
            if !distinct.contains(&plan) {
                distinct.push(plan);
            }
        }
        distinct
    }

    /// How far from the end of a floor a body clears its corner.
    fn berth(&self) -> f64 {
        MARGIN + self.walker.outline.radius / 3.0
    }

    pub fn aim_on(&self, target: &Floor, x: f64) -> DVec2 {
        target.point(target.clamp(x, self.axes.half_width + 2.0 * self.berth()))
    }

    fn round_edge(&self, side: f64, depth: f64) -> Detour {
        let end = self.floor.end(side).0;
        let clear = self.walker.settings.ledge_tolerance + self.walker.outline.radius + MARGIN;
        Detour::Falling { x: end.x + side * self.berth(), y: end.y + depth.max(clear) }
    }

    fn jumps(&self, target: &Floor) -> Vec<Approach> {
        let (walker, floor) = (self.walker, self.floor);
        let mut ways: Vec<Approach> = Vec::new();
        let mut add = |x: f64, side: f64, entry: DVec2, detour| {
            let takeoff = floor.point(floor.clamp(x, MARGIN / 2.0));
            let beyond = floor.end(x - takeoff.x).1;
            // The next floor has that take-off.
            let is_next = beyond == End::Seam && (x - takeoff.x).abs() > MARGIN;
            let (end, kind) = floor.end(side);
            let is_at_edge = kind == End::Edge && (end.x - takeoff.x).abs() < DISTINCT;
            let is_same = |way: &Approach| {
                (way.takeoff.x - takeoff.x).abs() < DISTINCT
                    && (way.side, way.entry) == (side, entry)
            };
            if !is_next && !ways.iter().any(is_same) {
                let aim = self.aim_on(target, entry.x);
                ways.push(Approach { takeoff, side, is_at_edge, entry, aim, detour });
            }
        };
        for &[left, right] in &target.one_ways {
            let (left, right) = (left.max(floor.bounds.min.x), right.min(floor.bounds.max.x));
            for x in [left.midpoint(right), left, right].into_iter().filter(|_| left <= right) {
                if target.point(x).y < floor.point(x).y {
                    add(x, 0.0, target.point(x), Detour::None);
                }
            }
        }
        for side in [1.0, -1.0] {
            let (entry, kind) = target.end(-side);
            let (back, front) = (floor.end(-side), floor.end(side));
            let height = floor.point(entry.x).y - entry.y;
            let is_open = target.one_ways.iter().any(|range| range.contains(&entry.x));
            let beside = entry.x - side * self.berth();
            let round = Detour::Rising { x: beside, y: entry.y + MARGIN };
            let is_gap = (entry.x - front.0.x) * side > 0.0;
            if (height > 0.0 && kind != End::Edge && !is_open) || (height < -MARGIN && !is_gap) {
                continue;
            } else if (beside - back.0.x) * side >= 0.0 {
                let speed = walker.pace();
                let rising = speed * walker.rise_time(height + CLEARANCE);
                let falling = speed * walker.air_time(walker.profile.jump_height, height);
                let detour = if height > 0.0 && !is_open { round } else { Detour::None };
                if self.aids.has_areas && is_gap {
                    let back = speed * walker.rise_time(walker.profile.jump_height / 2.0);
                    add(front.0.x - side * back, side, entry, detour);
                }
                add(beside - side * rising / 2.0, side, entry, detour);
                add(beside, side, entry, detour);
                add(beside - side * rising.midpoint(falling), side, entry, Detour::None);
            } else if back.1 == End::Edge && !is_open {
                // Out from under it, and back on top.
                add(back.0.x, -side, entry, round);
            } else if back.1 == End::Wall {
                add(back.0.x, 0.0, entry, round);
            }
        }
        ways
    }

    fn falls(&self, target: &Floor) -> Vec<Approach> {
        let mut ways = Vec::new();
        for side in [1.0, -1.0] {
            let (takeoff, End::Edge) = self.floor.end(side) else { continue };
            let entry = target.point(takeoff.x + side * self.berth());
            let (aim, depth) = (self.aim_on(target, entry.x), entry.y - takeoff.y);
            let way =
                Approach { takeoff, side, is_at_edge: true, entry, aim, detour: Detour::None };
            if (aim.x - takeoff.x) * side >= self.berth() {
                ways.push(way);
                let far = self.aim_on(target, side * FAR + takeoff.x);
                if (far.x - aim.x).abs() > self.axes.half_width && depth > self.axes.height {
                    ways.push(Approach { aim: far, ..way });
                }
            } else if depth > MARGIN {
                ways.push(Approach { detour: self.round_edge(side, 0.0), ..way });
            } else if entry.distance(takeoff) < self.walker.feelers() + self.berth() {
                ways.push(Approach { aim: entry, ..way });
            }
            // Turning late passes what sticks out on the way down.
            if depth > 3.0 * self.axes.height && (entry.x - takeoff.x).abs() > 2.0 * self.berth() {
                ways.push(Approach { detour: self.round_edge(side, depth / 2.0), ..way });
            }
        }
        ways
    }

    fn drops(&self, target: &Floor) -> Vec<Maneuver> {
        let drops = self.floor.one_ways.iter().filter_map(|&[left, right]| {
            let inset = MARGIN.min((right - left) / 2.0);
            let over = target.clamp(left.midpoint(right), 0.0);
            let aim = self.aim_on(target, over);
            let from = self.floor.point(aim.x.min(right - inset).max(left + inset));
            let reach = self.walker.farthest(0.0, from.y - aim.y, Tricks::default());
            (aim.y > from.y && (over - from.x).abs() <= reach).then(|| self.drop(from.x, aim))
        });
        drops.collect()
    }

    /// The longest jumps, which do not brake before they land.
    fn leaps(&self, way: &Approach, target: &Floor) -> [Maneuver; 2] {
        let way = Approach { aim: target.end(way.side).0, detour: Detour::None, ..*way };
        [Launch::Jump, Launch::LateJump].map(|launch| self.jump(&way, launch, FAR))
    }

    fn climbs(&self, target: &Floor, jumps: &[Approach]) -> Vec<Maneuver> {
        let all = self.walker.all_tricks();
        let mut ways: Vec<_> =
            jumps.iter().filter(|way| way.height() > 0.0).take(2).copied().collect();
        ways.iter_mut().for_each(|way| way.detour = Detour::None);
        for side in [1.0, -1.0] {
            let takeoff = self.floor.point(self.floor.clamp(side * 1e9, MARGIN / 2.0));
            let entry = target.point(takeoff.x);
            let kind = self.floor.end(side).1;
            let is_far = (entry.x - takeoff.x).abs() > self.walker.run_up();
            if kind != End::Seam && (entry.y < takeoff.y || (kind == End::Edge && is_far)) {
                let (aim, is_at_edge) = (self.aim_on(target, entry.x), kind == End::Edge);
                ways.push(Approach {
                    takeoff,
                    side,
                    is_at_edge,
                    entry,
                    aim,
                    detour: Detour::ToWall,
                });
            }
        }
        let air_jump = if all.air_jump == When::Never { When::Never } else { When::Late };
        let styles = [Walls::Same, Walls::Across].map(|walls| Tricks { walls, air_jump, ..all });
        let plans = ways.iter().flat_map(|way| {
            styles.map(|tricks| Maneuver { tricks, ..self.jump(way, Launch::Jump, FAR) })
        });
        plans.collect()
    }

    /// How far to rise before letting go, for the lowest jump that does easily.
    fn rise_for(&self, way: &Approach) -> f64 {
        let profile = &self.walker.profile;
        let is_enough = |&peak: &f64| {
            let reach = self.walker.pace() * self.walker.air_time(peak, way.height());
            peak >= way.height() + CLEARANCE && reach >= way.distance() + 2.0 * CLEARANCE
        };
        let peaks = [0.35, 0.5, 0.7].map(|share| share * profile.jump_height);
        peaks.into_iter().find(is_enough).filter(|_| !self.aids.has_areas).unwrap_or(FAR)
    }

    /// The place on the runway that is nearest to `x`.
    fn start_near(&self, x: f64) -> Place {
        let off = |floor: &&Floor| (floor.clamp(x, 0.0) - x).abs();
        let floor =
            self.runway.iter().min_by(|a, b| off(a).total_cmp(&off(b))).unwrap_or(self.floor);
        floor.place(floor.clamp(x, MARGIN / 2.0))
    }

    fn jump(&self, way: &Approach, launch: Launch, rise: f64) -> Maneuver {
        let is_near = way.distance() < self.walker.run_up() && launch == Launch::Jump;
        let side = if is_near && way.detour != Detour::ToWall { 0.0 } else { way.side };
        Maneuver {
            start: self.start_near(way.takeoff.x - side * self.walker.run_up()),
            takeoff: way.takeoff.x,
            side,
            launch,
            rise,
            detour: way.detour,
            ..Maneuver::toward(Place { platform: None, at: way.aim })
        }
    }

    fn walk(&self, way: &Approach) -> Maneuver {
        self.jump(way, Launch::Walk, FAR)
    }

    fn drop(&self, x: f64, aim: DVec2) -> Maneuver {
        self.standing(x, aim, Launch::Drop)
    }

    /// From rest, as near to `x` as the floor goes.
    pub fn standing(&self, x: f64, aim: DVec2, launch: Launch) -> Maneuver {
        let start = self.floor.place(self.floor.clamp(x, MARGIN / 2.0));
        Maneuver {
            start,
            takeoff: start.at.x,
            launch,
            ..Maneuver::toward(Place { platform: None, at: aim })
        }
    }
}
