//! Which floor a body is on, which lies below a point, and which can be walked to.

use glam::DVec2;

use super::floor::{End, FloorId, NEAR, Place};
use super::graph::{Graph, Halt, Nav, cell_of};
use super::terrain::{MOVING, PlatformKey, STILL};
use super::trial::Clocks;
use crate::error::require_position;
use crate::geometry::Aabb;
use crate::limits;
use crate::query::{self, Filter};

/// How far below a point a floor is looked for at a time.
const RAY: f64 = 512.0;

/// A point this far inside a floor is on it.
const SUNK: f64 = 4.0;

impl Graph {
    fn nearest(&self, ids: &[FloorId], feet: DVec2, within: f64) -> Option<FloorId> {
        let spot = Aabb::around(feet, DVec2::splat(within));
        let near = ids.iter().filter(|&&id| self.floor(id).bounds.overlaps(&spot));
        let gaps = near.map(|&id| (id, self.floor(id).gap(feet)));
        gaps.filter(|&(_, gap)| gap <= within).min_by(|a, b| a.1.total_cmp(&b.1)).map(|it| it.0)
    }
}

impl Nav<'_> {
    /// The floor that a body stands on.
    #[inline]
    pub(super) fn locate(&mut self, place: Place) -> Result<Option<FloorId>, Halt> {
        if let Some(key) = place.platform {
            let ids = self.deck(key)?;
            return Ok(self.graph.nearest(&ids, place.at, NEAR));
        }
        let key = cell_of(place.at);
        self.survey_cell(key)?;
        if let Some(found) = self.graph.nearest(&self.graph.cells[&key], place.at, NEAR) {
            return Ok(Some(found));
        }
        // The last pixels before an edge may lie in a cell that has no sample of that floor.
        let ids = self.floors_in(Aabb::around(place.at, DVec2::splat(2.0 * NEAR + 2.0)))?;
        Ok(self.graph.nearest(&ids, place.at, NEAR))
    }

    /// The same for feet in the level as it is now, with the place on that floor.
    pub(super) fn locate_now(&mut self, feet: DVec2) -> Result<Option<(FloorId, Place)>, Halt> {
        let still = Place { platform: None, at: feet };
        let found = self.locate(still)?.map(|id| (id, still));
        if self.graph.terrain.platforms.is_empty()
            || found.is_some_and(|(id, _)| self.graph.floor(id).gap(feet) < NEAR / 8.0)
        {
            return Ok(found);
        }
        for key in self.platforms_in(self.graph.axes.body_at(feet).grown(NEAR)) {
            let (ids, time) = (self.deck(key)?, self.time_of(Some(key)));
            let [shift, next] = [time, time + self.graph.walker.delta]
                .map(|time| self.graph.shift(Some(key), time));
            // The body may or may not have been carried yet in this tick.
            let within = NEAR + shift.distance(next);
            if let Some(id) = self.graph.nearest(&ids, feet - shift, within) {
                let at =
                    DVec2::new((feet - shift).x, self.graph.floor(id).point((feet - shift).x).y);
                return Ok(Some((id, Place { platform: Some(key), at })));
            }
        }
        Ok(found)
    }

    /// The floor that goes on from one end of another.
    pub(super) fn beyond(&mut self, id: FloorId, sign: f64) -> Result<Option<FloorId>, Halt> {
        let floor = self.graph.floor(id);
        let (end, End::Seam) = floor.end(sign) else { return Ok(None) };
        if floor.platform.is_some() {
            return Ok(None);
        }
        let key = cell_of(end);
        self.survey_cell(key)?;
        let others = self.graph.cells[&key].iter().copied();
        let reach = |&id: &FloorId| self.graph.floor(id).end(sign).0.x * sign;
        Ok(others
            .filter(|&other| other != id && self.graph.floor(other).gap(end) <= NEAR / 2.0)
            .max_by(|a, b| reach(a).total_cmp(&reach(b))))
    }

    /// Whether steering alone takes a body from a floor to a place. If so, it also says whether
    /// the way is costly.
    pub(super) fn walk(&mut self, mut id: FloorId, to: Place) -> Result<Option<bool>, Halt> {
        let sign = (to.at.x - self.graph.floor(id).bounds.center().x).signum();
        let mut is_costly = false;
        loop {
            let floor = self.graph.floor(id);
            let end = floor.end(sign).0.x;
            is_costly |= floor.is_costly;
            if floor.platform == to.platform && floor.gap(to.at) <= NEAR {
                return Ok(Some(is_costly));
            } else if floor.platform != to.platform || (to.at.x - end) * sign < -NEAR {
                return Ok(None);
            }
            match self.beyond(id, sign)? {
                Some(next) if (self.graph.floor(next).end(sign).0.x - end) * sign > 0.0 => {
                    id = next
                }
                _ => return Ok(None),
            }
        }
    }

    /// The place on the floor at or below a point of the world, if the body can stand there.
    pub(super) fn place_below(&mut self, point: DVec2) -> Result<Option<Place>, Halt> {
        require_position(point)?;
        if let Some((_, place)) = self.graph.last_point.filter(|(last, _)| *last == point) {
            return Ok(place);
        }
        let (axes, at) = (self.graph.axes, self.graph.axes.local(point));
        let column = Aabb { min: at - DVec2::Y * SUNK, max: at + DVec2::Y * limits::NAV_FALL };
        let platforms = self.platforms_in(column.grown(axes.half_width));
        let mut floors = Vec::new();
        // A character at the very edge of a ledge has nothing below its middle.
        let reach = Aabb { max: at + DVec2::Y * axes.height, ..column };
        for id in self.floors_in(reach)? {
            floors.push((id, DVec2::ZERO));
        }
        for &key in &platforms {
            let shift = self.shift_now(Some(key));
            floors.extend(self.deck(key)?.into_iter().map(|id| (id, shift)));
        }
        let under =
            floors.iter().map(|&(id, shift)| (self.graph.floor(id).place(at.x - shift.x), shift));
        let held = (under.map(|(place, shift)| (place, place.at + shift - at)))
            .filter(|(_, off)| off.x.abs() < NEAR / 8.0 && (-SUNK..=axes.height).contains(&off.y))
            .min_by(|a, b| a.1.y.abs().total_cmp(&b.1.y.abs()));
        let place = match held {
            Some((place, _)) => Some(place),
            None => self.place_under_ray(at, &platforms)?,
        };
        self.graph.last_point = platforms.is_empty().then_some((point, place));
        Ok(place)
    }

    fn place_under_ray(
        &mut self,
        at: DVec2,
        platforms: &[PlatformKey],
    ) -> Result<Option<Place>, Halt> {
        let axes = self.graph.axes;
        let times: Clocks = platforms.iter().map(|&key| (key, self.time_of(Some(key)))).collect();
        let hit = self.staged(times.clone(), |nav, _| nav.ray_down(at - DVec2::Y * SUNK));
        let Some(ground) = hit? else { return Ok(None) };

        // A body stands beside a wall, and above a slope or a step.
        let settings = &self.graph.walker.settings;
        let above =
            axes.half_width * settings.floor_angle.tan.min(4.0) + self.graph.walker.feelers();
        let near = Aabb::around(ground, DVec2::new(axes.half_width + NEAR, above));
        let mut floors: Vec<_> =
            self.floors_in(near)?.into_iter().map(|id| (id, DVec2::ZERO)).collect();
        for (key, time) in times {
            let shift = self.graph.shift(Some(key), time);
            floors.extend(self.deck(key)?.into_iter().map(|id| (id, shift)));
        }
        let places = floors.into_iter().map(|(id, shift)| {
            let place = self.graph.floor(id).place(ground.x - shift.x);
            (place, place.at + shift)
        });
        Ok(places
            .filter(|(_, feet)| near.contains(&Aabb::around(*feet, DVec2::ZERO)))
            .min_by(|a, b| a.1.distance(ground).total_cmp(&b.1.distance(ground)))
            .map(|(place, _)| place))
    }

    fn ray_down(&mut self, mut from: DVec2) -> Result<Option<DVec2>, Halt> {
        let axes = self.graph.axes;
        for _ in 0..(limits::NAV_FALL / RAY) as usize {
            let to = from + DVec2::Y * RAY;
            if require_position(axes.world(to)).is_err() {
                break;
            }
            self.cover_in_turns(Aabb::of_points(&[from, to]).grown(2.0))?;
            let filter = Filter { mask: STILL | MOVING, ..Filter::ALL };
            let query = query::Query { filter, ..query::Query::new(&self.graph.terrain.level) };
            if let Some(hit) =
                query.ray(axes.world(from), axes.world(to), &mut self.graph.scratch)?
            {
                return Ok(Some(axes.local(hit.point)));
            }
            from = to - DVec2::Y;
        }
        Ok(None)
    }
}
