//! The one runtime, and lending it. No script may run while it is borrowed.

use std::cell::RefCell;
use std::collections::hash_map::Entry;
use std::mem::ManuallyDrop;

use godot::prelude::*;
use rustc_hash::FxHashSet;
use surefoot_core::world::{Character, World};

use super::body::{BodyRuntime, Home, Place};
use super::effects::Effect;
use super::host::{Bodies, GodotHost};
use super::new_nodes::NewNodes;
use super::pixels::RoundedPlatforms;
use super::sleepers::Sleepers;
use super::space::Space;
use crate::engine::clock::Moment;
use crate::engine::tree::{AfterTweensHook, NodeHook};
use crate::engine::{Physics, Prefetch};
use crate::mirror::Tracker;

thread_local! {
    // Never dropped with the thread, by when the engine is gone.
    static RUNTIME: RefCell<ManuallyDrop<Option<Box<Runtime>>>> =
        const { RefCell::new(ManuallyDrop::new(None)) };
}

pub(super) struct Runtime {
    pub bodies: Bodies,
    /// Bodies that have been made, and have yet to enter the tree.
    pub expected: FxHashSet<InstanceId>,
    /// Shovable bodies that have yet to join their world.
    pub new_crates: Vec<InstanceId>,
    pub rounded: RoundedPlatforms,
    pub riders: Riders,
    pub crowds: Vec<CrowdLink>,
    pub spaces: Vec<Space>,
    pub effects: Vec<Effect>,
    pub tracker: Option<Tracker>,
    /// `None` until the end of the first tick.
    pub sleepers: Option<Sleepers>,
    pub new_nodes: NewNodes,
    pub node_added: Option<NodeHook>,
    pub after_tweens: Option<AfterTweensHook>,
    /// The fewest nodes that the tree has held since piles of shapes were last looked for.
    pub node_count: i32,
    moment: Option<Moment>,
    pub prefetch: Prefetch,
    pub physics: Physics,
}

#[derive(Default)]
pub(super) struct Riders {
    /// Made for the first rider. One that leaves the tree leaves its platform.
    pub node_removed: Option<NodeHook>,
    /// That rider, while its platform is told. The engine still counts it as inside the tree.
    pub leaving: Option<InstanceId>,
}

/// A crowd that is in the tree.
#[derive(Clone, Copy)]
pub(super) struct CrowdLink {
    pub node: InstanceId,
    /// The space whose level it last used.
    pub space: Option<Rid>,
    pub after_tweens: fn(InstanceId, bool),
}

impl Runtime {
    fn new() -> Self {
        Self {
            bodies: Bodies::default(),
            expected: FxHashSet::default(),
            new_crates: Vec::new(),
            rounded: RoundedPlatforms::default(),
            riders: Riders::default(),
            crowds: Vec::new(),
            spaces: Vec::new(),
            effects: Vec::new(),
            tracker: None,
            sleepers: None,
            new_nodes: NewNodes::default(),
            node_added: None,
            after_tweens: None,
            node_count: 0,
            moment: None,
            prefetch: Prefetch::default(),
            physics: Physics::new(),
        }
    }

    /// Reads the clock. In a new tick or frame, the level may have changed.
    #[inline]
    pub fn now(&mut self) -> Moment {
        let now = Moment::now(self.physics.engine);
        if self.moment.replace(now) != Some(now) {
            self.spaces.iter_mut().for_each(Space::invalidate);
        }
        self.new_nodes.show_in(&mut self.spaces, &self.physics);
        now
    }

    /// A body's running state, which is made at its first use.
    #[inline]
    pub fn body(&mut self, node: InstanceId) -> Option<&mut BodyRuntime> {
        body_in(&mut self.bodies, node)
    }

    /// Lends a body's running state with its character, wherever that is kept.
    #[inline]
    pub fn with_character<T>(
        &mut self,
        node: InstanceId,
        action: impl FnOnce(&mut BodyRuntime, &mut Character) -> T,
    ) -> Option<T> {
        let body = body_in(&mut self.bodies, node)?;
        let run = |body: &mut BodyRuntime, character: &mut Character| {
            body.retune(character);
            action(body, character)
        };
        if let Some(place) = body.place() {
            let space = self.spaces.iter_mut().find(|space| space.mirror.space() == place.space)?;
            return Some(run(body, space.world.character_mut(place.id)?));
        }
        let mut character = body.take_character();
        let result = run(body, &mut character);
        body.home = Home::Outside(Some(character));
        Some(result)
    }

    /// A space's world, with all that it needs of Godot.
    #[inline]
    pub fn world(&mut self, space: Rid) -> Option<(&mut World, GodotHost<'_>)> {
        let Self { spaces, physics, bodies, effects, rounded, moment, prefetch, .. } = self;
        let Space { world, mirror, rigid_shoves, .. } =
            spaces.iter_mut().find(|own| own.mirror.space() == space)?;
        Some((
            world,
            GodotHost {
                physics,
                mirror,
                bodies,
                effects,
                rigid_shoves,
                rounded,
                prefetch,
                moment: *moment,
                is_late: false,
            },
        ))
    }

    #[inline]
    pub fn space(&mut self, space: Rid) -> Option<&mut Space> {
        self.spaces.iter_mut().find(|own| own.mirror.space() == space)
    }

    /// Where a body is in its physics space, which it joins if need be. Outside the tree that is an
    /// error.
    #[inline]
    pub fn place(&mut self, node: InstanceId) -> Option<Place> {
        let server = self.physics.server;
        let body = self.body(node)?;
        let known = body.place().filter(|place| place.space == server.body_get_space(body.rid));
        let is_mirrored = |place: &Place| {
            self.space(place.space).is_some_and(|space| {
                space.mirror.object_of(place.id).is_some()
                    && space.world.character(place.id).is_some()
            })
        };
        known.filter(is_mirrored).or_else(|| self.join_space(node))
    }

    #[cold]
    fn join_space(&mut self, node: InstanceId) -> Option<Place> {
        self.leave_space(node);
        let Self { bodies, spaces, physics, .. } = self;
        let body = bodies.get_mut(&node)?;
        if !body.node.is_inside_tree()? {
            body.error("tree", "it cannot move outside the scene tree. Add it to the tree first.");
            return None;
        }
        let rid = body.node.to_gd()?.get_world_2d()?.get_space();
        if spaces.iter().all(|space| space.mirror.space() != rid) {
            spaces.push(Space::new(physics, rid));
        }
        let Space { world, mirror, .. } =
            spaces.iter_mut().find(|space| space.mirror.space() == rid)?;
        let place = Place { space: rid, id: mirror.add_character(&mut world.level, body.node)? };
        world.attach(place.id, body.take_character()).ok()?;
        body.home = Home::Inside(place);
        Some(place)
    }

    pub fn leave_space(&mut self, node: InstanceId) -> Option<()> {
        let place = self.bodies.get(&node)?.place()?;
        let character = self.space(place.space).and_then(|Space { world, mirror, .. }| {
            mirror.remove_character(&mut world.level, place.id);
            world.remove(place.id).ok()
        });
        self.bodies.get_mut(&node).map(|body| body.home = Home::Outside(character))
    }

    pub fn remove_body(&mut self, node: InstanceId) {
        self.leave_space(node);
        self.bodies.remove(&node);
        self.expected.remove(&node);
    }
}

#[inline]
fn body_in(bodies: &mut Bodies, node: InstanceId) -> Option<&mut BodyRuntime> {
    Some(match bodies.entry(node) {
        Entry::Occupied(known) => known.into_mut(),
        Entry::Vacant(room) => room.insert(Box::new(BodyRuntime::new(node)?)),
    })
}

/// Lends the runtime, which is made if need be. `None` off the main thread.
#[inline]
pub(super) fn with<T>(action: impl FnOnce(&mut Runtime) -> T) -> Option<T> {
    RUNTIME.with(|cell| {
        let mut runtime = cell.try_borrow_mut().ok()?;
        if runtime.is_none() && godot::init::is_main_thread() {
            **runtime = Some(Box::new(Runtime::new()));
        }
        runtime.as_deref_mut().map(action)
    })
}

/// Like [`with`], but makes no runtime where there is none.
#[inline]
pub(super) fn try_with<T>(action: impl FnOnce(&mut Runtime) -> T) -> Option<T> {
    RUNTIME.with(|cell| cell.try_borrow_mut().ok()?.as_deref_mut().map(action))
}

/// Frees the runtime and its private engine objects. The next body starts afresh.
pub fn release() {
    drop(RUNTIME.with(|cell| cell.try_borrow_mut().ok()?.take()));
}
