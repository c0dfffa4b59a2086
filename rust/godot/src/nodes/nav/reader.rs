//! Godot's level as a graph's source.

use godot::classes::Engine;
use godot::prelude::*;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use surefoot_core::level::Behavior;
use surefoot_core::nav::{Mover, Piece, Role, Source};
use surefoot_core::{Aabb, DAffine2, Error};

use super::bounds::{bounds_of, colliders_under};
use crate::engine::tree::scene_tree;
use crate::nodes::mover::PlatformerMover2D;
use crate::runtime;

/// Which parts of which level a graph is made of.
#[derive(Clone, PartialEq)]
pub struct View {
    pub space: Rid,
    pub mask: u32,
    pub costly_layers: u32,
    pub forbidden_layers: u32,
    /// What the body has collision exceptions with.
    pub passed: SmallVec<[InstanceId; 2]>,
    /// The game steps the motor itself, so it may be setting the movers' times too.
    pub is_stepped: bool,
}

pub struct Reader<'a> {
    body: InstanceId,
    view: &'a View,
    /// The mover of each body and tile layer that has one.
    carried: &'a mut FxHashMap<InstanceId, u64>,
    /// How far the movers' times are ahead of the body.
    lead: f64,
    /// `None` until it first reads.
    is_editing: Option<bool>,
}

impl<'a> Reader<'a> {
    pub fn new(
        body: InstanceId,
        view: &'a View,
        carried: &'a mut FxHashMap<InstanceId, u64>,
        lead: f64,
    ) -> Self {
        Self { body, view, carried, lead, is_editing: None }
    }

    /// The editor never steps physics, so nothing that was read there earlier can be trusted.
    fn prepare(&mut self) {
        if self.is_editing.is_none()
            && *self.is_editing.insert(Engine::singleton().is_editor_hint())
        {
            runtime::release();
            runtime::join_level(self.body);
            runtime::refresh_level();
        }
    }

    fn marks(&self, layers: u32) -> Option<Role> {
        let View { forbidden_layers, costly_layers, .. } = *self.view;
        let marks = [(forbidden_layers, Role::Forbidden), (costly_layers, Role::Costly)];
        marks.into_iter().find(|(mask, _)| mask & layers != 0).map(|(_, role)| role)
    }
}

impl Drop for Reader<'_> {
    fn drop(&mut self) {
        if self.is_editing == Some(true) {
            runtime::release();
        }
    }
}

fn mover(id: u64) -> Option<Gd<PlatformerMover2D>> {
    Gd::try_from_instance_id(InstanceId::try_from_i64(id as i64)?).ok()
}

impl Source for Reader<'_> {
    fn read(&mut self, region: Aabb, visit: &mut dyn FnMut(Piece)) -> Result<(), Error> {
        self.prepare();
        let (view, marked) = (self.view, self.view.costly_layers | self.view.forbidden_layers);
        let areas = runtime::read_region(
            self.body,
            region,
            (view.mask | marked, marked),
            &mut |id, collider, node| {
                let Some(piece) = Piece::of(id, collider, Role::Obstacle) else { return };
                if node.is_some_and(|node| self.carried.contains_key(&node)) {
                    return;
                }
                if collider.layers() & view.mask != 0
                    && node.is_none_or(|node| !view.passed.contains(&node))
                {
                    visit(piece);
                }
                if let Some(role) =
                    self.marks(collider.layers()).filter(|_| collider.zone().is_none())
                {
                    visit(Piece { id: !piece.id, role, ..piece });
                }
            },
        )?;
        for area in areas {
            let (shapes, behavior) = (std::slice::from_ref(&area.shape), Behavior::default());
            if let Some(role) = self.marks(area.layers) {
                visit(Piece { id: area.id, role, shapes, pose: area.pose, behavior });
            }
        }
        Ok(())
    }

    fn movers(&mut self) -> Vec<u64> {
        let nodes = scene_tree().map(|tree| tree.get_nodes_in_group(PlatformerMover2D::GROUP));
        nodes
            .iter()
            .flat_map(Array::iter_shared)
            .map(|node| node.instance_id().to_i64() as u64)
            .collect()
    }

    fn read_mover(&mut self, id: u64) -> Option<Mover> {
        self.prepare();
        self.carried.retain(|_, mover| *mover != id);
        let mut mover = mover(id).filter(|mover| mover.is_inside_tree())?;
        mover.bind().repeats(self.view.is_stepped).then_some(())?;
        let (platform, track, to_start) = mover.bind_mut().track()?;
        platform.get_world_2d().filter(|world| world.get_space() == self.view.space)?;
        let nodes = colliders_under(&platform.upcast());
        self.carried.extend(nodes.iter().map(|node| (node.instance_id(), id)));
        let region = nodes.iter().map(bounds_of).fold(Aabb::EMPTY, Aabb::union);
        (!region.is_empty() && region.size().is_finite()).then_some(())?;

        let mut colliders = Vec::new();
        let read = runtime::read_region(
            self.body,
            region,
            (self.view.mask, 0),
            &mut |own, collider, node| {
                let is_own = |node| {
                    self.carried.get(&node) == Some(&id) && !self.view.passed.contains(&node)
                };
                if let Some(piece) = Piece::of(own, collider, Role::Obstacle)
                    && piece.role == Role::Obstacle
                    && node.is_some_and(is_own)
                {
                    let pose = DAffine2::from_translation(to_start) * piece.pose;
                    colliders.push((piece.shapes.to_vec(), pose, piece.behavior));
                }
            },
        );
        (read.is_ok() && !colliders.is_empty()).then_some(Mover { track, colliders })
    }

    fn time_of(&mut self, id: u64) -> f64 {
        mover(id).map_or(0.0, |mover| mover.bind().clock()) - self.lead
    }
}
