//! All that needs the level, and the signals that follow. A handler may call back into the crowd
//! or free it, so none runs while it is borrowed.

use godot::classes::{CollisionObject2D, Engine, PhysicsServer2D};
use godot::global::Error as Code;
use godot::prelude::*;
use surefoot_core::crowd::{ActorId, CrowdState, Report, Watch};
use surefoot_core::snapshot::Snapshot;
use surefoot_core::{Error, Tick, limits};

use super::PlatformerCrowd2D;
use crate::engine::convert::to_pose;
use crate::engine::{OVERFLOW, clock};
use crate::nodes::body::PlatformerBody2D;
use crate::nodes::snapshot;
use crate::runtime;

const CLUTTER_FIX: &str = "Spread them out, merge them, or slow the actors down.";

type Entries = Vec<(Gd<CollisionObject2D>, Vec<ActorId>)>;

#[godot_api(secondary)]
impl PlatformerCrowd2D {
    /// Moves every actor for `delta` seconds, and emits the signals. Call it with `auto_step` off.
    #[func(gd_self)]
    fn step(mut this: Gd<Self>, delta: f64) {
        let Some(report) = this.bind_mut().run_step(delta) else { return };
        let entries = this.bind_mut().find_entries();
        announce(this, report, entries);
    }

    /// Drops those of `ids` that stand on a one-way surface through it, and returns how many did.
    /// Ids of despawned actors are skipped.
    #[func(gd_self)]
    fn drop_through(mut this: Gd<Self>, ids: PackedInt64Array) -> i64 {
        let Some((count, report)) = this.bind_mut().run_drop(ids.as_slice()) else { return 0 };
        announce(this, report, Vec::new());
        count as i64
    }

    /// Emits `actor_entered` whenever an actor comes to touch the shapes of `node`, which may be any
    /// body or area. Layers and masks do not count.
    #[func]
    fn watch(&mut self, node: Option<Gd<CollisionObject2D>>) {
        match node {
            Some(node) if self.steps.watches.iter().any(|(own, _)| is_same(own, &node)) => {}
            Some(node) => self.steps.watches.push((node, Watch::default())),
            None => self.error("watch", "watch() was given null. Pass a body or an area."),
        }
    }

    /// Undoes `watch()`. A node that is freed needs no call.
    #[func]
    fn unwatch(&mut self, node: Option<Gd<CollisionObject2D>>) {
        self.steps.watches.retain(|(own, _)| !node.as_ref().is_some_and(|node| is_same(own, node)));
    }

    /// Makes the next step see the level as it is now, as the body's method of this name does.
    #[func(gd_self)]
    fn refresh_level(_this: Gd<Self>) {
        runtime::refresh_level();
    }

    /// Every actor, and the id that comes next, as bytes. Settings are not included. Equal crowds
    /// give equal bytes, in any process.
    #[func]
    fn get_snapshot(&mut self) -> PackedByteArray {
        let bytes = snapshot::to_bytes(&self.crowd.save());
        if bytes.is_empty() {
            self.error(
                "snapshot",
                "its snapshot would be over 64 MiB. Split the actors among several crowds.",
            );
        }
        bytes
    }

    /// Replaces every actor with those of a `get_snapshot()`. Platforms and watched nodes count as
    /// starting where they now are, so put them back first. Bad bytes change nothing, and give the
    /// same errors as they do on a body.
    #[func]
    fn restore_snapshot(&mut self, bytes: PackedByteArray) -> Code {
        if !godot::init::is_main_thread() {
            self.refuse_to_move();
            return Code::ERR_UNAVAILABLE;
        }
        let node = self.node();
        match CrowdState::decode(bytes.as_slice()) {
            Ok(state) => {
                self.crowd_mut().restore(&state);
                runtime::restart_crowd(&node, &mut self.crowd);
                self.find_entries();
                Code::OK
            }
            Err(fault) => snapshot::refuse(fault, &bytes, &node, &mut self.reported),
        }
    }
}

impl PlatformerCrowd2D {
    pub(super) fn step_if_automatic(node: Gd<Node>, delta: f64) {
        let Some(mut this) = node.try_cast::<Self>().ok().filter(|this| this.bind().auto_step)
        else {
            return;
        };
        let Some(report) = this.bind_mut().run_step(delta) else { return };
        this.bind_mut().steps.is_watch_due = true;
        announce(this, report, Vec::new());
    }

    /// Carries riders once more, so that every frame drawn is right, and then draws that frame.
    pub(super) fn after_tweens(node: InstanceId, in_physics: bool) {
        let this = Gd::<Self>::try_from_instance_id(node).ok().filter(|this| this.is_inside_tree());
        let Some(mut this) = this else { return runtime::remove_crowd(node) };
        let pose = this.get_global_transform();
        this.bind_mut().poses.note(pose, in_physics);
        let report = this.bind_mut().carry_again(in_physics).unwrap_or_default();
        let is_due = this.bind().steps.is_watch_due;
        let entries = if is_due { this.bind_mut().find_entries() } else { Vec::new() };
        announce(this.clone(), report, entries);
        if !in_physics && this.is_instance_valid() && this.is_inside_tree() {
            this.bind_mut().show();
        }
    }

    fn run_step(&mut self, delta: f64) -> Option<Report> {
        let report = runtime::step_crowd(&self.node(), self.crowd_mut(), delta);
        let engine = Engine::singleton();
        self.steps.last_tick = engine.is_in_physics_frame().then(|| engine.get_physics_frames());
        self.check(report)
    }

    fn run_drop(&mut self, ids: &[i64]) -> Option<(usize, Report)> {
        let is_standing =
            |&id: &ActorId| self.crowd.get(id).is_some_and(|actor| actor.is_on_floor());
        let ids: Vec<_> = ids.iter().map(|&id| id as ActorId).filter(is_standing).collect();
        ids.first()?;
        let (count, report) = runtime::drop_actors(&self.node(), self.crowd_mut(), &ids).unzip();
        self.check(report).and_then(|report| Some((count?, report)))
    }

    fn carry_again(&mut self, in_physics: bool) -> Option<Report> {
        let node = self.node();
        if !node.can_process() || self.crowd.is_empty() {
            runtime::hold_crowd(&node, &mut self.crowd);
            return None;
        }
        let steps_when_idle = self.steps.last_tick.is_none();
        if in_physics && steps_when_idle {
            runtime::sync_for_idle_step(&node, &mut self.crowd);
        }
        let delta = if in_physics {
            node.get_physics_process_delta_time()
        } else {
            node.get_process_delta_time()
        };
        let delta = clock::or_one_tick(delta).min(limits::DELTA);
        let tick = Tick { other_clock: !in_physics || steps_when_idle, ..Tick::new(delta) };
        let report = runtime::carry_crowd(&node, &mut self.crowd, tick)?;
        self.canvas.is_stale |= report.carried > 0;
        self.check(Some(report))
    }

    fn show(&mut self) {
        let (mut node, engine) = (self.node(), Engine::singleton());
        if !node.is_visible_in_tree() {
            return;
        }
        let is_moving = self.steps.last_tick == Some(engine.get_physics_frames());
        let interpolates = is_moving && node.is_physics_interpolated_and_enabled();
        let fraction = if interpolates { engine.get_physics_interpolation_fraction() } else { 1.0 };
        self.canvas.is_stale |=
            interpolates | std::mem::replace(&mut self.steps.was_interpolated, interpolates);
        let look = self.look();
        self.canvas.update(&mut node, look, &self.crowd, self.frame_rate, fraction as f32);
    }

    fn find_entries(&mut self) -> Entries {
        self.steps.is_watch_due = false;
        self.steps.watches.retain(|(node, _)| node.is_instance_valid());
        let look = |(node, watch): &mut (Gd<CollisionObject2D>, Watch)| {
            let shapes = if node.is_inside_tree() { runtime::shapes_of(node) } else { Vec::new() };
            let pose = if shapes.is_empty() {
                Transform2D::IDENTITY
            } else {
                node.get_global_transform() * crouch_of(node).unwrap_or(Transform2D::IDENTITY)
            };
            let ids = self.crowd.entered(watch, &shapes, &to_pose(pose)).ok()?;
            (!ids.is_empty()).then(|| (node.clone(), ids))
        };
        self.steps.watches.iter_mut().filter_map(look).collect()
    }

    /// Logs what went wrong, if anything.
    fn check(&mut self, report: Option<Report>) -> Option<Report> {
        let Some(report) = report else {
            self.refuse_to_move();
            return None;
        };
        let (problem, limit) = match report.error {
            None => return Some(report),
            Some(Error::TooManyShapes) => ("too many shapes lie in their way", limits::SHAPES),
            Some(Error::Unreadable) => {
                ("a pile of shapes or areas hides the level round them", OVERFLOW)
            }
            Some(error) => {
                self.error("step", format_args!("it did not step: {error}."));
                return None;
            }
        };
        self.error(
            "shapes",
            format_args!(
                "some actors stay put: {problem}, and the limit is {limit}. {CLUTTER_FIX}"
            ),
        );
        Some(report)
    }

    fn refuse_to_move(&mut self) {
        if godot::init::is_main_thread() {
            self.error("tree", "it cannot move outside the scene tree. Add it to the tree first.");
        } else {
            self.reported.wrong_thread(&self.to_gd());
        }
    }
}

fn announce(mut this: Gd<PlatformerCrowd2D>, report: Report, entries: Entries) {
    // An earlier handler may have despawned the actor.
    let has = |this: &Gd<PlatformerCrowd2D>, id| {
        this.is_instance_valid() && this.bind().crowd.get(id).is_some()
    };
    let argument = |id: ActorId| (id as i64).to_variant();
    for id in report.crushed {
        if has(&this, id) {
            this.emit_signal("actor_crushed", &[argument(id)]);
        }
    }
    for (node, ids) in entries {
        for id in ids {
            if has(&this, id) && node.is_instance_valid() {
                this.emit_signal("actor_entered", &[argument(id), node.to_variant()]);
            }
        }
    }
    for id in report.lost {
        if this.is_instance_valid() {
            this.emit_signal("actor_lost", &[argument(id)]);
        }
    }
}

/// A crouch lowers all of a body's shapes alike in the physics server, and leaves its nodes alone.
fn crouch_of(node: &Gd<CollisionObject2D>) -> Option<Transform2D> {
    let (body, server) =
        (node.clone().try_cast::<PlatformerBody2D>().ok()?, PhysicsServer2D::singleton());
    (server.body_get_shape_count(body.get_rid()) > 0).then_some(())?;
    let standing = body.shape_owner_get_transform(body.shape_find_owner(0));
    let real = server.body_get_shape_transform(body.get_rid(), 0);
    (real != standing && standing.determinant().is_normal())
        .then(|| real * standing.affine_inverse())
}

/// Either may have been freed.
fn is_same(a: &Gd<CollisionObject2D>, b: &Gd<CollisionObject2D>) -> bool {
    a.instance_id_unchecked() == b.instance_id_unchecked()
}
