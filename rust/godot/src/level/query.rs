//! Asking the broadphase what lies in a box.

use godot::classes::{PhysicsShapeQueryParameters2D, RectangleShape2D};
use godot::prelude::*;
use surefoot_core::Aabb;

use super::CROWD;
use super::server::{Server, Space};
use crate::convert::to_engine;
use crate::fast::{Live, Reply};

/// The engine looks at no more candidates than this in one query, before it applies masks.
pub const MOST_CANDIDATES: i32 = 2048;

/// How many hits are likely. The engine clears room for as many as are allowed, and a query that
/// allowed too few has to be run again.
#[derive(Clone, Copy)]
pub enum Expect {
    Few = 8,
    Many = 256,
}

pub struct Query(Gd<PhysicsShapeQueryParameters2D>);

impl Query {
    pub(super) fn new(pixel: &Gd<RectangleShape2D>) -> Self {
        let mut parameters = PhysicsShapeQueryParameters2D::new_gd();
        parameters.set_shape(pixel);
        Self(parameters)
    }

    pub fn aim(&self, region: Aabb) {
        let size = to_engine(region.size());
        let (x, y) = (Vector2::new(size.x, 0.0), Vector2::new(0.0, size.y));
        let transform = Transform2D::from_cols(x, y, to_engine(region.center()));
        self.live().set_transform(transform);
    }

    pub fn set_mask(&self, mask: u32) {
        self.live().set_mask(mask);
    }

    #[inline]
    pub fn exclude(&self, server: &Server, bodies: impl Iterator<Item = Rid>) {
        let mut excluded = server.excluded.borrow_mut();
        self.live().set_exclude(excluded.fill(bodies));
    }

    /// Counts shapes on any layer, areas too, up to [`CROWD`]. Set the mask again afterwards.
    pub fn count_everything(&self, server: &Server, space: Space) -> usize {
        self.set_mask(u32::MAX);
        self.live().set_collide_with_areas(true);
        let count = self.run(server, space, Expect::Many, CROWD).map_or(0, |hits| hits.len());
        self.live().set_collide_with_areas(false);
        count
    }

    /// Each body in the box, once or more.
    #[inline]
    pub fn bodies(&self, server: &Server, space: Space, expect: Expect) -> Vec<Rid> {
        let Some(hits) = self.run(server, space, expect, MOST_CANDIDATES) else {
            return Vec::new();
        };
        let key = "rid".to_variant();
        let mut rids: Vec<Rid> =
            hits.iter().map(|hit| hit.to::<VarDictionary>().get_or_nil(&key).to()).collect();
        rids.dedup();
        rids
    }

    /// One dictionary for each shape, if there are any.
    #[inline]
    fn run(&self, server: &Server, space: Space, expect: Expect, most: i32) -> Option<Reply> {
        let (space, mut hits) = (space.live()?, server.reply.borrow_mut());
        let mut allowed = most.min(expect as i32);
        loop {
            space.intersect_shape(self.live(), allowed, &mut hits);
            let count = hits.len();
            if count < allowed as usize || allowed == most {
                return (count > 0).then(|| std::mem::take(&mut *hits));
            }
            allowed = most.min(allowed * 16);
        }
    }

    #[inline]
    fn live(&self) -> Live<'_, PhysicsShapeQueryParameters2D> {
        Live::held(&self.0)
    }
}
