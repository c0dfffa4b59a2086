//! Ladders, water and wind. They have shapes and poses as colliders do, but an index of their own.

use glam::{DAffine2, DVec2};

use super::{Behavior, ColliderId, Level, Shape};
use crate::error::{Error, require_finite};
use crate::geometry::Aabb;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum ZoneKind {
    /// A motor can climb it. Its top is a one-way floor to every body.
    #[default]
    Ladder,
    /// A motor can swim in it.
    Water,
    Wind,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Zone {
    pub kind: ZoneKind,
    /// A velocity that is added to the moves of bodies inside, in the world's coordinates.
    pub flow: DVec2,
}

impl Zone {
    pub const LADDER: Self = Self { kind: ZoneKind::Ladder, flow: DVec2::ZERO };
    pub const WATER: Self = Self { kind: ZoneKind::Water, flow: DVec2::ZERO };

    fn check(&self) -> Result<(), Error> {
        require_finite("a zone's flow", &self.flow.to_array())
    }
}

impl Level {
    /// Adds a zone for the bodies that collide with `layers`. It is moved, changed and removed as a
    /// platform is.
    pub fn add_zone(
        &mut self,
        shapes: Vec<Shape>,
        zone: Zone,
        layers: u32,
        pose: DAffine2,
    ) -> Result<ColliderId, Error> {
        zone.check()?;
        let id = self.add_collider(Vec::new(), Behavior::default(), layers, pose)?;
        self.colliders[id].zone = Some(zone);
        self.set_shapes(id, shapes).map(|()| id).inspect_err(|_| _ = self.remove(id))
    }

    /// Adds a zone that has so far moved with `other`, and is on its layers.
    pub fn add_zone_beside(
        &mut self,
        other: ColliderId,
        shapes: Vec<Shape>,
        zone: Zone,
    ) -> Result<ColliderId, Error> {
        let other = self.get(other).ok_or(Error::UnknownId)?;
        let history = other.history.clone();
        let id = self.add_zone(shapes, zone, other.layers, other.pose)?;
        if !history.is_empty() {
            let collider = &mut self.colliders[id];
            (collider.history, collider.is_listed_as_moved) = (history, true);
            self.moved.push(id);
            self.refile(id);
        }
        Ok(id)
    }

    /// Changes what a zone does. The id of anything else is unknown here.
    pub fn set_zone(&mut self, id: ColliderId, zone: Zone) -> Result<(), Error> {
        zone.check()?;
        let own = self.get_mut(id)?.zone.as_mut().ok_or(Error::UnknownId)?;
        if std::mem::replace(own, zone) != zone {
            self.note_change(id);
        }
        Ok(())
    }

    #[inline]
    pub fn may_have_zones(&self) -> bool {
        self.zones.has_been_used()
    }

    /// [`Level::for_each_in`] for zones, which that leaves out. A NaN in `region` finds none.
    pub fn for_each_zone_in(&self, region: Aabb, mask: u32, mut visit: impl FnMut(ColliderId)) {
        if !region.min.is_nan() && !region.max.is_nan() {
            self.zones.for_each_in(region, |entry| {
                if entry.layers & mask != 0 {
                    visit(entry.id);
                }
            });
        }
    }
}
