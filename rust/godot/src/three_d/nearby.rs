//! Finds the one-way shapes near a body, through the engine's broadphase.
//!
//! A hit costs several times more than an empty search, so searches skip what is already known.

use godot::classes::{BoxShape3D, PhysicsShapeQueryParameters3D};
use godot::prelude::*;

use super::hidden_shapes::flush;
use super::part::{Part, Tracked};
use super::platform::OneWayPlatform3D;
use super::step::Step;
use super::tolerance::{FASTEST_PLATFORM, MOST_HITS, SEARCH_LEEWAY};
use crate::engine::{Handle, Reply};

const USUAL_HITS: usize = 8;
const USUAL_SOLIDS: usize = 32;

pub struct Nearby {
    pub parts: Vec<Part>,
    /// The body itself and the other bodies that it has met, save for platforms.
    pub solids: Vec<Rid>,
    pub has_overflowed: bool,
    tracked: Vec<Tracked>,
    /// Whether the server must be made to catch up before a search.
    server_lags: bool,
    /// Forget the solids when there are more than this.
    most_solids: usize,
    /// What `query` has been told.
    region: Aabb,
    mask: u32,
    skipped: Vec<Rid>,
    query: Gd<PhysicsShapeQueryParameters3D>,
    query_box: Gd<BoxShape3D>,
    keys: [Variant; 3],
}

impl Nearby {
    pub fn new(server_lags: bool) -> Self {
        let (mut query, query_box) =
            (PhysicsShapeQueryParameters3D::new_gd(), BoxShape3D::new_gd());
        query.set_shape(&query_box);
        Self {
            parts: Vec::new(),
            solids: Vec::new(),
            has_overflowed: false,
            tracked: Vec::new(),
            server_lags,
            most_solids: 0,
            region: Aabb::default(),
            mask: query.get_collision_mask(),
            skipped: Vec::new(),
            query,
            query_box,
            keys: ["collider_id", "rid", "shape"].map(|key| key.to_variant()),
        }
    }

    /// Lists the parts that were near at the last search, as they are now.
    ///
    /// Going by bounds also keeps a triangle mesh that the search is in the middle of, which Jolt
    /// does not report although the body may touch it.
    pub fn refresh(&mut self, step: &Step) {
        let region = self.region.grow(SEARCH_LEEWAY);
        self.tracked
            .retain_mut(|tracked| tracked.bounds.intersects(region) && tracked.refresh(step));
        self.parts.clear();
        self.parts.extend(self.tracked.iter().filter_map(|tracked| tracked.part));
    }

    /// Adds the parts within `reach` of the body, and those that may have risen past its feet.
    pub fn search(&mut self, step: &mut Step, reach: f32) {
        let Some(space) = step.server.space_get_direct_state(step.space) else { return };
        self.aim(step, reach);
        if self.server_lags {
            // GodotPhysics3D hides newly enabled shapes from queries until a call such as this one.
            step.server.body_apply_torque_impulse(step.rid, Vector3::ZERO);
            flush(step.server, step.rid);
        }

        let resets_solids = self.solids.is_empty() || self.solids.len() > self.most_solids;
        if resets_solids {
            self.solids = vec![step.rid];
        }
        let mut most = USUAL_HITS;
        loop {
            self.skip_known();
            let mut hits = Reply::default();
            Handle::of(&space).intersect_shape(&self.query, most as i32, &mut hits);
            let (count, known) = (hits.len(), self.solids.len() + self.tracked.len());
            hits.iter().for_each(|hit| self.record_hit(step, &hit.to()));
            // A server cuts the list short silently, and may do so below the length asked for.
            let has_learned = self.solids.len() + self.tracked.len() > known;
            self.has_overflowed = count == MOST_HITS;
            if (count < most && !has_learned) || self.has_overflowed {
                break;
            }
            most = (most * 4).min(MOST_HITS);
        }
        if resets_solids {
            self.most_solids = USUAL_SOLIDS.max(2 * self.solids.len());
        }
    }

    /// Makes the present poses those that the next move measures motion from.
    pub fn remember_poses(&mut self) {
        for tracked in &mut self.tracked {
            tracked.last_pose = tracked.part.map(|part| part.pose);
        }
    }

    /// After skipped ticks, a change of pose is no longer one tick's motion.
    pub fn forget_poses(&mut self) {
        self.tracked.iter_mut().for_each(|tracked| tracked.last_pose = None);
    }

    fn aim(&mut self, step: &Step, reach: f32) {
        let highest_rise = step.up * (FASTEST_PLATFORM * step.engine_delta.max(step.platform_time));
        let wanted = step.hull.bounds().expand(step.feet + highest_rise).grow(reach);
        // Jolt rebuilds a box whenever its size changes, so one that is a little too large stays.
        let spare = (self.region.size - wanted.size).to_array();
        let is_resized =
            spare.iter().any(|spare| !(0.0..=2.0 * (SEARCH_LEEWAY + reach)).contains(spare));
        if is_resized {
            self.region.size = wanted.size + Vector3::splat(SEARCH_LEEWAY + reach);
            self.query_box.set_size(self.region.size);
        }
        let wanted = Aabb::new(step.start + wanted.position, wanted.size);
        if is_resized || !self.region.encloses(wanted) {
            self.region.position = wanted.center() - self.region.size / 2.0;
            self.query.set_transform(Transform3D::new(Basis::IDENTITY, wanted.center()));
        }
        if std::mem::replace(&mut self.mask, step.mask) != step.mask {
            self.query.set_collision_mask(step.mask);
        }
    }

    fn skip_known(&mut self) {
        let alone = self.tracked.iter().filter(|tracked| tracked.is_only_shape);
        let known = self.solids.iter().copied().chain(alone.map(|tracked| tracked.rid));
        if !known.clone().eq(self.skipped.iter().copied()) {
            self.skipped = known.collect();
            self.query.set_exclude(&Array::from(self.skipped.as_slice()));
        }
    }

    fn record_hit(&mut self, step: &Step, hit: &VarDictionary) {
        let [id, rid, shape] = &self.keys;
        let (rid, shape) = (hit.get_or_nil(rid).to::<Rid>(), hit.get_or_nil(shape).to::<i32>());
        if self.tracked.iter().any(|tracked| tracked.rid == rid && tracked.shape == shape) {
            return;
        }
        let platform = InstanceId::try_from_i64(hit.get_or_nil(id).to())
            .and_then(|id| Gd::<OneWayPlatform3D>::try_from_instance_id(id).ok());
        if let Some(platform) = platform {
            let mut tracked = Tracked::new(platform, shape);
            if tracked.refresh(step) {
                self.parts.extend(tracked.part);
                self.tracked.push(tracked);
            }
        } else if !self.solids.contains(&rid) {
            self.solids.push(rid);
        }
    }
}
