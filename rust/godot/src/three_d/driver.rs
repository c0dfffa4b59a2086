//! Runs the mover for a node, and turns the result into timers, messages and signals.
//!
//! All that changes lives here and not in the node, because each borrow of a node takes locks,
//! and because scripts may call the node while it moves.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use godot::classes::CharacterBody3D;
use godot::prelude::*;
use rustc_hash::FxHashMap;
use surefoot_core::{Assists, JumpWindows};

use super::footing::Floor;
use super::mover::{Moved, Mover};
use super::nearby::Nearby;
use super::step::{Reader, Step};
use super::tolerance::MOST_HITS;
use crate::engine::project_setting;
use crate::report::Reported;

thread_local! {
    /// The driver of each body that has moved, so that a move need not borrow the node at all.
    static DRIVERS: RefCell<FxHashMap<InstanceId, Weak<Driver>>> = RefCell::default();
}

struct BodyRuntime {
    reader: Reader,
    mover: Mover,
    has_physics_thread: bool,
}

impl BodyRuntime {
    fn new(id: InstanceId) -> Self {
        let has_physics_thread = project_setting("physics/3d/run_on_separate_thread").booleanize();
        let is_jolt = project_setting("physics/3d/physics_engine").stringify() == "Jolt Physics";
        let mover = Mover::new(Nearby::new(has_physics_thread || !is_jolt));
        Self { reader: Reader::new(&Gd::from_instance_id(id)), mover, has_physics_thread }
    }
}

#[derive(Default)]
pub struct Driver {
    pub assists: Cell<Assists>,
    pub jump: Cell<JumpWindows>,
    pub reported: RefCell<Reported>,
    /// Made at the first move, and borrowed during each.
    runtime: RefCell<Option<BodyRuntime>>,
    /// The engine's real velocity after our last move, in bits, since it may be NaN.
    real_velocity: Cell<[u32; 3]>,
    /// Where the engine measured `get_position_delta()` from after our last move.
    engine_start: Cell<Vector3>,
    /// Whether a timer is running for the next check for the engine's move.
    pub is_watched: Cell<bool>,
}

impl Driver {
    /// The driver of the body `id`. `fetch` gets it the slow way, the first time.
    pub fn of(id: InstanceId, fetch: impl FnOnce() -> Rc<Self>) -> Rc<Self> {
        DRIVERS.with_borrow_mut(|drivers| {
            drivers.get(&id).and_then(Weak::upgrade).unwrap_or_else(|| {
                if drivers.len() == drivers.capacity() {
                    drivers.retain(|_, driver| driver.strong_count() > 0);
                    drivers.reserve(drivers.len());
                }
                let driver = fetch();
                drivers.insert(id, Rc::downgrade(&driver));
                driver
            })
        })
    }

    pub fn change_jump<T>(&self, change: impl FnOnce(&mut JumpWindows) -> T) -> T {
        let mut jump = self.jump.get();
        let result = change(&mut jump);
        self.jump.set(jump);
        result
    }

    /// Returns `None` before the first move, or during one.
    pub fn ask<T>(&self, question: impl FnOnce(&Mover) -> T) -> Option<T> {
        Some(question(&self.runtime.try_borrow().ok()?.as_ref()?.mover))
    }

    /// Warns if the engine's own `move_and_slide()` has run since our last move. Nothing else
    /// changes the real velocity, or the point that the position delta is measured from.
    pub fn check_for_engine_move(&self, body: &CharacterBody3D) {
        let start = self.engine_start.get();
        let size = 1.0 + start.length() + body.get_global_position().length();
        if real_velocity_bits(body) != self.real_velocity.get()
            || engine_start(body).distance_to(start) > 8.0 * f32::EPSILON * size
        {
            self.warn_of_engine_move(body);
        }
    }

    fn warn_of_engine_move(&self, body: &CharacterBody3D) {
        self.reported.borrow_mut().warning(
            body,
            "mover",
            "it was moved by the engine's move_and_slide(), to which one-way platforms are solid. \
             Call move_and_resolve(delta) instead, from a script that says \
             `extends PlatformerBody3D`.",
        );
    }

    /// Does nothing if called from within a move, as a transform notification can.
    pub fn run(
        &self,
        id: InstanceId,
        body: &mut CharacterBody3D,
        act: impl FnOnce(&mut Mover, &mut Step) -> Moved,
    ) -> Moved {
        let Ok(mut runtime) = self.runtime.try_borrow_mut() else { return Moved::default() };
        let BodyRuntime { reader, mover, has_physics_thread } =
            runtime.get_or_insert_with(|| BodyRuntime::new(id));
        let assists = self.assists.get();
        let mut step = match reader.read(body, assists) {
            Ok(step) => step,
            Err(mistake) => {
                self.reported.borrow_mut().error(body, mistake.topic, mistake.message);
                return Moved::default();
            }
        };
        if real_velocity_bits(step.body) != self.real_velocity.get() {
            self.warn_of_engine_move(step.body);
        }
        let was_on_floor = mover.is_on_floor();
        let mut moved = act(mover, &mut step);
        // `get_floor_collider()` may be called later, when the physics thread has locked the space.
        if *has_physics_thread && matches!(mover.floor, Floor::UnknownSolid) {
            mover.identify_solid(&step);
        }
        self.real_velocity.set(real_velocity_bits(body));
        self.engine_start.set(engine_start(body));
        if mover.nearby.has_overflowed {
            let fix = "Use fewer or simpler shapes, or a lower speed.";
            let message = format!("over {MOST_HITS} shapes are near, so some stay solid. {fix}");
            self.reported.borrow_mut().warning(body, "query_overflow", message);
        }

        let (is_on_floor, dropped) = (mover.is_on_floor(), moved.dropped_through.is_some());
        moved.left_floor = was_on_floor && (dropped || !is_on_floor);
        moved.entered_floor = is_on_floor && (dropped || !was_on_floor);
        self.change_jump(|jump| {
            if dropped {
                jump.clear();
            } else if moved.teleported {
                jump.lose_footing();
            }
            if let Some(elapsed) = moved.elapsed {
                _ = jump.advance(&assists, elapsed, is_on_floor, moved.rise, moved.inherited_rise);
            }
        });
        moved
    }
}

fn real_velocity_bits(body: &CharacterBody3D) -> [u32; 3] {
    body.get_real_velocity().to_array().map(f32::to_bits)
}

fn engine_start(body: &CharacterBody3D) -> Vector3 {
    body.get_global_position() - body.get_position_delta()
}

/// A handler may free the body or the platform.
pub fn emit<T: Inherits<Object>>(body: Gd<T>, moved: &Moved) {
    if !moved.left_floor && !moved.entered_floor {
        return;
    }
    let mut body = body.upcast::<Object>();
    let platform = moved.dropped_through.and_then(|id| Gd::<Object>::try_from_instance_id(id).ok());
    if let Some(platform) = platform {
        body.emit_signal("dropped_through", vslice![platform]);
    }
    if moved.left_floor && body.is_instance_valid() {
        body.emit_signal("floor_exited", &[]);
    }
    if moved.entered_floor && body.is_instance_valid() {
        body.emit_signal("floor_entered", vslice![(-moved.rise).max(0.0)]);
    }
}
