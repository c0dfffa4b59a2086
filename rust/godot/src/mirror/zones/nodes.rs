//! Zones that are nodes. Each announces itself while it is in the tree.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{LazyLock, Mutex, PoisonError};

use godot::classes::{Area2D, PhysicsServer2D};
use godot::prelude::*;
use rustc_hash::FxHashMap;
use slotmap::SecondaryMap;
use surefoot_core::level::Shape;
use surefoot_core::{Aabb, ColliderId, Convex, DAffine2, DVec2, Level, Zone};

use crate::engine::convert::{to_core, to_pose};
use crate::engine::tree::enabled_shapes;
use crate::engine::{Handle, Physics};
use crate::mirror::decode::decode_shape;

static PUBLISHED: LazyLock<Mutex<FxHashMap<InstanceId, ZoneNode>>> = LazyLock::new(Mutex::default);
static CHANGES: AtomicU64 = AtomicU64::new(0);

/// What only a zone's node knows.
#[derive(Clone, Copy, PartialEq)]
pub struct ZoneNode {
    pub zone: Zone,
    /// `None` while child shapes replace the box.
    pub size: Option<Vector2>,
}

/// Call when a zone enters the tree or changes there, and with `None` when it leaves.
pub fn publish_zone(node: InstanceId, zone: Option<ZoneNode>) {
    let mut published = PUBLISHED.lock().unwrap_or_else(PoisonError::into_inner);
    _ = match zone {
        Some(zone) => published.insert(node, zone),
        None => published.remove(&node),
    };
    CHANGES.fetch_add(1, Ordering::Release);
}

struct Known {
    node: Handle<Area2D>,
    rid: Rid,
    published: ZoneNode,
    /// Each child shape as it was last read: its place, and the server's data.
    children: Vec<(Rid, Transform2D, Variant)>,
}

#[derive(Default)]
pub(super) struct NodeZones {
    known: SecondaryMap<ColliderId, Known>,
    changes_seen: u64,
}

impl NodeZones {
    #[inline]
    pub fn read(&mut self, physics: &Physics, level: &mut Level, space: Rid) {
        let changes = CHANGES.load(Ordering::Acquire);
        if std::mem::replace(&mut self.changes_seen, changes) != changes {
            self.take_published(level);
        }
        for (id, known) in &mut self.known {
            known.read(physics, level, id, space);
        }
        self.read_poses(level);
    }

    pub fn read_poses(&self, level: &mut Level) {
        for (id, known) in &self.known {
            if let Some(transform) = known.node.get_global_transform() {
                _ = level.move_platform(id, to_pose(transform));
            }
        }
    }

    pub fn object_of(&self, id: ColliderId) -> Option<InstanceId> {
        self.known.get(id).map(|known| known.node.id())
    }

    #[cold]
    fn take_published(&mut self, level: &mut Level) {
        let mut published = PUBLISHED.lock().unwrap_or_else(PoisonError::into_inner).clone();
        self.known.retain(|id, known| {
            let Some(now) = published.remove(&known.node.id()) else {
                _ = level.remove(id);
                return false;
            };
            if std::mem::replace(&mut known.published, now).size != now.size {
                known.children.clear();
                _ = level.set_shapes(id, box_of(now));
            }
            _ = level.set_zone(id, now.zone);
            true
        });
        for (node, published) in published {
            let Ok(node) = Gd::<Area2D>::try_from_instance_id(node) else { continue };
            let transform = Some(node.get_global_transform()).filter(Transform2D::is_finite);
            let pose = transform.map_or(DAffine2::ZERO, to_pose);
            if let Ok(id) = level.add_zone(box_of(published), published.zone, 0, pose) {
                let (node, rid) = (Handle::of(&node), node.get_rid());
                self.known.insert(id, Known { node, rid, published, children: Vec::new() });
            }
        }
    }
}

fn box_of(node: ZoneNode) -> Vec<Shape> {
    let size = node.size.map(to_core).filter(|size| size.min_element() > 0.0);
    let bounds = size.map(|size| Aabb::around(DVec2::ZERO, size / 2.0));
    bounds.map(|bounds| Shape::solid(Convex::rectangle(bounds))).into_iter().collect()
}

impl Known {
    fn read(
        &mut self,
        physics: &Physics,
        level: &mut Level,
        id: ColliderId,
        space: Rid,
    ) -> Option<()> {
        let layers = self.node.get_collision_layer()?;
        let is_here = PhysicsServer2D::singleton().area_get_space(self.rid) == space;
        _ = level.set_layers(id, if is_here { layers } else { 0 });
        if !is_here || self.published.size.is_some() {
            return Some(());
        }
        let node = self.node.to_gd()?;
        let placed = enabled_shapes(&node).into_iter().filter(|(_, place)| place.is_finite());
        let children: Vec<_> = (placed.map(|(shape, place)| (shape.get_rid(), place)))
            .map(|(rid, place)| (rid, place, physics.server.shape_get_data(rid)))
            .collect();
        if children != self.children {
            let shapes = children.iter().map(|&(rid, transform, _)| Shape {
                transform: to_pose(transform),
                ..Shape::solid(decode_shape(physics, rid))
            });
            _ = level.set_shapes(id, shapes.collect());
            self.children = children;
        }
        Some(())
    }
}
