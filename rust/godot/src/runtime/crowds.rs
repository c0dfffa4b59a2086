//! Lending a crowd the level of its physics space. The actors themselves are kept by its node.

use godot::classes::{CollisionObject2D, Shape2D};
use godot::prelude::*;
use surefoot_core::crowd::{ActorId, Crowd, Report};
use surefoot_core::level::Shape;
use surefoot_core::{Level, Tick};

use super::arrivals::follow_ticks;
use super::host::GodotHost;
use super::rollback::NEARBY;
use super::space::Space;
use super::state::{self, CrowdLink};
use crate::engine::clock;
use crate::engine::convert::to_pose;
use crate::engine::tree::enabled_shapes;
use crate::mirror::decode_shape;

/// Call when a crowd enters the tree. `after_tweens` is then called in every tick and every frame,
/// and told which of the two it is.
pub fn add_crowd(node: &Gd<Node2D>, after_tweens: fn(InstanceId, bool)) {
    state::with(|runtime| {
        follow_ticks(runtime, node.get_tree());
        let node = node.instance_id();
        // `reparent()` takes it out and puts it back at once, and then it goes on as it was.
        if runtime.crowds.iter().all(|link| link.node != node) {
            runtime.crowds.push(CrowdLink { node, space: None, after_tweens });
        }
    });
}

pub fn remove_crowd(node: InstanceId) {
    state::try_with(|runtime| runtime.crowds.retain(|link| link.node != node));
}

/// Gives `None` outside the tree or off the main thread, as the functions below do.
pub fn step_crowd(node: &Gd<Node2D>, crowd: &mut Crowd, delta: f64) -> Option<Report> {
    state::try_with(|runtime| runtime.now())?;
    lend(node, crowd, |crowd, level, host| crowd.step(level, host, delta))
}

/// Gives the actors the motion of platforms that moved after they did.
pub fn carry_crowd(node: &Gd<Node2D>, crowd: &mut Crowd, tick: Tick) -> Option<Report> {
    lend(node, crowd, |crowd, level, host| crowd.follow(level, host, tick))
}

/// A paused crowd takes none of the motion that platforms make meanwhile.
pub fn hold_crowd(node: &Gd<Node2D>, crowd: &mut Crowd) {
    lend(node, crowd, |crowd, level, _| crowd.skip_motion(level));
}

/// A crowd that steps from `_process` cannot ask threaded physics then, so it is asked now.
pub fn sync_for_idle_step(node: &Gd<Node2D>, crowd: &mut Crowd) {
    lend(node, crowd, |crowd, level, host| {
        if host.physics.is_threaded {
            crowd.look_ahead(level, host);
        }
    });
}

pub fn drop_actors(
    node: &Gd<Node2D>,
    crowd: &mut Crowd,
    ids: &[ActorId],
) -> Option<(usize, Report)> {
    state::try_with(|runtime| {
        runtime.now();
        // The platform may have been changed just before, in the same tick.
        runtime.spaces.iter_mut().for_each(Space::invalidate);
    })?;
    let delta = clock::or_one_tick(crowd.last_delta());
    lend(node, crowd, |crowd, level, host| {
        crowd.drop_through(level, host, ids.iter().copied(), delta)
    })?
    .ok()
}

/// Makes the platforms round a restored crowd count as starting where they are.
pub fn restart_crowd(node: &Gd<Node2D>, crowd: &mut Crowd) {
    state::try_with(|runtime| {
        runtime.now();
        let links = runtime.crowds.iter_mut().filter(|link| link.node == node.instance_id());
        links.for_each(|link| link.space = None);
    });
    lend(node, crowd, |crowd, level, _| crowd.start_here(level));
}

/// The enabled shapes of a body or an area, in its own coordinates.
pub fn shapes_of(node: &CollisionObject2D) -> Vec<Shape> {
    let decode = |(shape, transform): (Gd<Shape2D>, Transform2D)| {
        let parts = state::try_with(|runtime| decode_shape(&runtime.physics, shape.get_rid()))?;
        Some(Shape { transform: to_pose(transform), ..Shape::solid(parts) })
    };
    enabled_shapes(node).into_iter().filter_map(decode).collect()
}

fn lend<T>(
    node: &Gd<Node2D>,
    crowd: &mut Crowd,
    action: impl FnOnce(&mut Crowd, &mut Level, &mut GodotHost) -> T,
) -> Option<T> {
    state::try_with(|runtime| {
        let link = runtime.crowds.iter_mut().find(|link| link.node == node.instance_id())?;
        let space = node.is_inside_tree().then(|| node.get_world_2d())??.get_space();
        let has_joined = link.space.replace(space) != Some(space);
        if runtime.space(space).is_none() {
            runtime.spaces.push(Space::new(&runtime.physics, space));
        }
        let (world, mut host) = runtime.world(space)?;
        if has_joined {
            let level = &mut world.level;
            crowd.look_ahead(level, &mut host);
            for region in crowd.regions() {
                host.mirror.read_poses_in(host.physics, level, region.grown(NEARBY));
            }
            crowd.join(world);
        }
        Some(action(crowd, &mut world.level, &mut host))
    })?
}
