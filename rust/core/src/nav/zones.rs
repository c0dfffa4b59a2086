//! Ladders and water, and the maneuvers that use them.

use glam::DVec2;

use super::floor::{End, Floor};
use super::graph::Graph;
use super::maneuver::{Detour, FAR, Launch, Maneuver, Tricks};
use super::propose::{Departure, MARGIN};
use super::terrain::{COSTLY, FORBIDDEN, STILL};
use crate::geometry::Aabb;
use crate::level::{Zone, ZoneKind};

/// No more ladders than this are tried from one floor.
const MOST_LADDERS: usize = 4;

/// What a floor has near it that the walker can use.
#[derive(Default)]
pub(super) struct Aids {
    /// The middle of each ladder, nearest first.
    ladders: Vec<f64>,
    pub has_water: bool,
    has_wind: bool,
    /// A costly or forbidden area, which a jump has to clear.
    pub has_areas: bool,
}

impl Aids {
    /// Whether they may take a body beyond what a jump could.
    pub fn extend_range(&self) -> bool {
        !self.ladders.is_empty() || self.has_water || self.has_wind
    }
}

impl Graph {
    /// Each part of a zone whose bounds overlap `region`, with those bounds.
    pub(super) fn zones_in(&self, region: Aabb) -> Vec<(Zone, Aabb)> {
        let (level, mut found) = (&self.terrain.level, Vec::new());
        level.for_each_zone_in(self.axes.world_bounds(region), STILL, |id| {
            if let Some((collider, zone)) = level.get(id).and_then(|it| Some((it, it.zone()?))) {
                let shapes =
                    collider.shapes().iter().map(|it| it.bounds().transformed(collider.pose()));
                let shapes = shapes.map(|bounds| (zone, self.axes.local_bounds(bounds)));
                found.extend(shapes.filter(|(_, bounds)| bounds.overlaps(&region)));
            }
        });
        found
    }

    pub(super) fn is_under_water(&self, feet: DVec2) -> bool {
        let head = Aabb::around(feet - DVec2::Y * 0.7 * self.axes.height, DVec2::ZERO);
        self.zones_in(head).iter().any(|(zone, _)| zone.kind == ZoneKind::Water)
    }

    /// `range` is where a jump from the floor can get to.
    pub(super) fn aids(&self, floor: &Floor, range: Aabb) -> Aids {
        let (profile, mut aids) = (&self.walker.profile, Aids::default());
        for (zone, bounds) in self.zones_in(self.axes.bodies_in(range)) {
            aids.has_water |= zone.kind == ZoneKind::Water && profile.swim.enabled;
            aids.has_wind |= zone.flow != DVec2::ZERO;
            if zone.kind == ZoneKind::Ladder && profile.climb.enabled {
                aids.ladders.push(bounds.center().x);
            }
        }
        let (level, region) =
            (&self.terrain.level, self.axes.world_bounds(self.axes.bodies_in(range)));
        _ = level.for_each_in(region, COSTLY | FORBIDDEN, |_| aids.has_areas = true);
        let key = |&x: &f64| ((floor.clamp(x, 0.0) - x).abs(), x);
        aids.ladders
            .sort_by(|a, b| key(a).partial_cmp(&key(b)).unwrap_or(std::cmp::Ordering::Equal));
        aids.ladders.dedup();
        // The next floor is nearer to a ladder beyond a seam.
        aids.ladders
            .retain(|&x| key(&x).0 == 0.0 || floor.end(x - floor.bounds.min.x).1 != End::Seam);
        aids.ladders.truncate(MOST_LADDERS);
        aids
    }
}

impl Departure<'_> {
    /// To both ends of each ladder, across water, on the wind, and into each low tunnel.
    pub(super) fn aided_explorations(&self) -> Vec<Maneuver> {
        let mut plans = Vec::new();
        for &x in &self.aids.ladders {
            let y = self.floor.point(x).y;
            plans.extend(
                [y - FAR, y + FAR].iter().flat_map(|&y| self.by_ladder(x, DVec2::new(x, y))),
            );
        }
        for side in [-1.0, 1.0] {
            let (end, kind) = self.floor.end(side);
            let ahead = end + DVec2::X * side * FAR;
            if self.aids.has_water && kind != End::Seam {
                let aims = [MARGIN, FAR].map(|height| ahead - DVec2::Y * height);
                plans.extend(aims.map(|aim| self.swim(end.x, aim, Launch::Jump)));
            }
            if self.walker.profile.crouch.enabled && kind == End::Wall {
                let crawl = self.standing(end.x, ahead + DVec2::Y * FAR, Launch::Crawl);
                plans.push(Maneuver { side, takeoff: end.x, ..crawl });
            }
        }
        if self.aids.has_wind {
            let middle = self.floor.bounds.center();
            plans.push(self.standing(middle.x, middle - DVec2::Y * self.axes.height, Launch::Jump));
        }
        plans
    }

    pub(super) fn aided(&self, target: &Floor) -> Vec<Maneuver> {
        let mut plans = Vec::new();
        let reach = self.walker.farthest(self.walker.profile.jump_height, 0.0, Tricks::default());
        for &x in &self.aids.ladders {
            let aim = self.aim_on(target, x);
            if (aim.x - x).abs() <= reach {
                plans.extend(self.by_ladder(x, aim));
            }
        }
        if self.aids.has_water || self.aids.has_wind {
            let from = self.floor.clamp(target.bounds.center().x, MARGIN);
            let aim = self.aim_on(target, from);
            plans.extend([Launch::Walk, Launch::Jump].map(|launch| self.swim(from, aim, launch)));
            // Round the target's edge, for one that is overhead or underfoot.
            for side in [-1.0, 1.0] {
                let (end, End::Edge) = target.end(side) else { continue };
                let detour = Detour::Rising { x: end.x + side * MARGIN, y: end.y + MARGIN };
                plans.push(Maneuver {
                    detour,
                    ..self.swim(end.x, self.aim_on(target, end.x), Launch::Jump)
                });
            }
        }
        plans
    }

    fn swim(&self, x: f64, aim: DVec2, launch: Launch) -> Maneuver {
        let tricks = Tricks { swims: self.aids.has_water, ..Tricks::default() };
        Maneuver { tricks, ..self.standing(x, aim, launch) }
    }

    /// Walking to a ladder, and jumping to it.
    fn by_ladder(&self, x: f64, aim: DVec2) -> [Maneuver; 2] {
        let detour = Detour::Ladder { x, y: aim.y };
        [Launch::Walk, Launch::Jump]
            .map(|launch| Maneuver { detour, ..self.standing(x, aim, launch) })
    }
}
