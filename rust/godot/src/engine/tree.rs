//! The scene tree, and being called back from it.

use std::rc::Rc;

use godot::classes::object::ConnectFlags;
use godot::classes::{CanvasItem, CollisionObject2D, Engine, SceneTree, Shape2D};
use godot::prelude::*;
use surefoot_core::Aabb;

use super::convert::{to_core, to_pose};

pub fn scene_tree() -> Option<Gd<SceneTree>> {
    Engine::singleton().get_main_loop()?.try_cast().ok()
}

/// Every node of a class in the game, or in the scene that is being edited.
pub fn nodes_of_class<T: Inherits<Node>>() -> Vec<Gd<T>> {
    // The editor's own tree is huge, and holds no level.
    let root = scene_tree().and_then(|tree| match tree.get_edited_scene_root() {
        Some(scene) => scene.get_parent(),
        None => tree.get_root().map(Gd::upcast),
    });
    let class = T::class_id().to_gstring();
    let found = root.map(|root| root.find_children_ex("").type_(&class).owned(false).done());
    found.iter().flat_map(Array::iter_shared).filter_map(|node| node.try_cast().ok()).collect()
}

/// The node whose transform `item` is relative to.
pub fn canvas_parent(item: &CanvasItem) -> Option<Gd<CanvasItem>> {
    item.get_parent().filter(|_| !item.is_set_as_top_level())?.try_cast().ok()
}

/// The enabled shapes of a body or an area, each with its place in that node.
pub fn enabled_shapes(node: &CollisionObject2D) -> Vec<(Gd<Shape2D>, Transform2D)> {
    let owners = node.get_shape_owners().to_vec().into_iter().map(|owner| owner as u32);
    let shapes = owners.filter(|&owner| !node.is_shape_owner_disabled(owner)).flat_map(|owner| {
        let transform = node.shape_owner_get_transform(owner);
        (0..node.shape_owner_get_shape_count(owner))
            .filter_map(move |index| Some((node.shape_owner_get_shape(owner, index)?, transform)))
    });
    shapes.collect()
}

/// Round those shapes, for a node at `pose`.
pub fn shape_bounds(node: &CollisionObject2D, pose: Transform2D) -> Aabb {
    let each = enabled_shapes(node).into_iter().map(|(shape, transform)| {
        let rect = shape.get_rect();
        Aabb::of_points(&[rect.position, rect.end()].map(to_core))
            .transformed(&to_pose(pose * transform))
    });
    each.fold(Aabb::EMPTY, Aabb::union)
}

/// A callable that may be made on one thread and called on another.
pub fn any_thread_callable(
    name: &'static str,
    action: impl Fn() + Send + Sync + 'static,
) -> Callable {
    #[cfg(feature = "threads")]
    return Callable::from_sync_fn(name, move |_| action());
    #[cfg(not(feature = "threads"))]
    return Callable::from_fn(name, move |_| action());
}

/// Calls a function for every node that enters the tree, or leaves it, for as long as it lives.
/// Unlike `_enter_tree`, a script cannot replace it.
pub struct NodeHook {
    tree: Gd<SceneTree>,
    signal: &'static str,
    callable: Callable,
}

impl NodeHook {
    pub fn added(tree: Gd<SceneTree>, action: fn(InstanceId)) -> Self {
        Self::new(tree, "node_added", action)
    }

    pub fn removed(tree: Gd<SceneTree>, action: fn(InstanceId)) -> Self {
        Self::new(tree, "node_removed", action)
    }

    fn new(mut tree: Gd<SceneTree>, signal: &'static str, action: fn(InstanceId)) -> Self {
        let callable = Callable::from_fn("surefoot_node_hook", move |arguments| {
            arguments.first().and_then(|node| node.object_id()).into_iter().for_each(action);
        });
        tree.connect(signal, &callable);
        Self { tree, signal, callable }
    }
}

impl Drop for NodeHook {
    fn drop(&mut self) {
        if self.tree.is_instance_valid() {
            self.tree.disconnect(self.signal, &self.callable);
        }
    }
}

/// Calls a function after the tweens of every tick and every frame, for as long as it lives. The
/// function is told which of the two it is.
///
/// No process priority runs after tweens. A deferred connection to a timer of no length does.
pub struct AfterTweensHook(
    #[expect(dead_code, reason = "the timers stop when it is dropped")] Rc<Timers>,
);

struct Timers {
    tree: Gd<SceneTree>,
    timeout: StringName,
    /// For the idle frame and the physics tick.
    callables: [Callable; 2],
}

impl AfterTweensHook {
    pub fn new(tree: Gd<SceneTree>, after_tweens: fn(bool)) -> Self {
        let timers = Rc::new_cyclic(|timers: &std::rc::Weak<Timers>| {
            let callables = [false, true].map(|in_physics| {
                let timers = timers.clone();
                Callable::from_fn("surefoot_after_tweens", move |_| {
                    if timers.upgrade().map(|timers| timers.start(in_physics)).is_some() {
                        after_tweens(in_physics);
                    }
                })
            });
            Timers { tree, timeout: "timeout".into(), callables }
        });
        timers.start(false);
        timers.start(true);
        Self(timers)
    }
}

impl Timers {
    fn start(&self, in_physics: bool) {
        if self.tree.is_instance_valid()
            && let Some(mut timer) =
                self.tree.clone().create_timer_ex(0.0).process_in_physics(in_physics).done()
        {
            let callable = &self.callables[usize::from(in_physics)];
            timer.connect_flags(&self.timeout, callable, ConnectFlags::DEFERRED);
        }
    }
}
