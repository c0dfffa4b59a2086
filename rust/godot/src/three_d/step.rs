//! What one call reads from the body, checked for mistakes before anything moves.

use godot::classes::{CharacterBody3D, Engine, KinematicCollision3D, PhysicsServer3D};
use godot::prelude::*;
use surefoot_core::{Assists, limits, one_way};

use super::hull::Hull;
use super::tolerance;
use super::top::{Face, Top};
use crate::engine::{Handle, Singleton};

/// A reason not to move, with a message that names the value and the fix.
pub struct Mistake {
    pub topic: &'static str,
    pub message: String,
}

fn refuse<T>(topic: &'static str, message: impl Into<String>) -> Result<T, Mistake> {
    Err(Mistake { topic, message: message.into() })
}

fn is_within(vector: Vector3, limit: f64) -> bool {
    vector.to_array().iter().all(|part| f64::from(part.abs()) <= limit)
}

pub struct Step<'a> {
    pub body: &'a mut CharacterBody3D,
    pub server: &'a mut PhysicsServer3D,
    pub fast: Singleton<PhysicsServer3D>,
    pub rid: Rid,
    pub space: Rid,
    pub mask: u32,
    pub hull: &'a Hull,
    /// The hull's lowest point.
    pub feet: Vector3,
    pub assists: Assists,
    /// The physics tick or drawn frame that this call is in.
    pub frame: (bool, u64),
    /// The time step that the caller asked for.
    pub delta: f32,
    /// The time step that the engine's `move_and_slide()` takes, whatever the caller asked for.
    pub engine_delta: f32,
    /// How long platforms have been moving since the body's last move.
    pub platform_time: f32,
    /// This move's share of the engine's time. It is `platform_time` unless a tick is split.
    pub tick_share: f32,
    /// A part's `lag`, for the platform that carries the body.
    pub carry_lag: Vector3,
    pub up: Vector3,
    pub basis: Basis,
    pub start: Vector3,
    pub velocity: Vector3,
    pub was_on_floor: bool,
    /// On the floor and not rising, so that the engine will follow the floor down.
    pub is_grounded: bool,
    pub snap_length: f32,
    pub margin: f32,
    /// Depth up to this is rounding.
    pub slack: f32,
    pub floor_cos: f32,
}

/// What is worth keeping from one reading to the next.
pub struct Reader {
    server: Gd<PhysicsServer3D>,
    fast: Singleton<PhysicsServer3D>,
    engine: Singleton<Engine>,
    body: Handle<CharacterBody3D>,
    rid: Rid,
    hull: Hull,
}

impl Reader {
    pub fn new(body: &Gd<CharacterBody3D>) -> Self {
        Self {
            rid: body.get_rid(),
            body: Handle::of(body),
            fast: Singleton::get(),
            server: PhysicsServer3D::singleton(),
            engine: Singleton::get(),
            hull: Hull::default(),
        }
    }

    pub fn read<'a>(
        &'a mut self,
        body: &'a mut CharacterBody3D,
        assists: Assists,
    ) -> Result<Step<'a>, Mistake> {
        let (server, fast, engine, hull) =
            (&mut *self.server, self.fast, self.engine, &mut self.hull);
        let handle = self.body;
        let (rid, space) = (self.rid, fast.body_get_space_3d(self.rid));
        if !space.is_valid() {
            if !body.is_inside_tree() {
                return refuse("tree", "it cannot move outside the scene tree. Add it first.");
            }
            let fix = "Enable it, or set its disable_mode to Keep Active.";
            return refuse("space", format!("it cannot move while it is disabled. {fix}"));
        }
        let (Transform3D { basis, origin: start }, velocity) =
            (alive(handle.get_global_transform_3d())?, alive(handle.get_velocity_3d())?);
        for (name, value, limit) in
            [("position", start, limits::COORDINATE), ("velocity", velocity, limits::SPEED)]
        {
            if !is_within(value, limit) {
                let fix = format!("Keep each part finite and within ±{limit}.");
                return refuse(name, format!("{name} is {value}, so it does not move. {fix}"));
            }
        }
        if !basis.determinant().is_normal() {
            let scale = Vector3::from_array(basis.to_cols().map(Vector3::length));
            let fix = "Scale its mesh instead, or keep each part finite and away from 0.";
            return refuse("scale", format!("scale is {scale}, so it does not move. {fix}"));
        }
        let up = alive(handle.get_up_direction_3d())?;
        if !up.is_normalized() {
            let fix = "Give it a finite direction, such as Vector3.UP.";
            return refuse("up", format!("up_direction is {up}, so it does not move. {fix}"));
        }
        hull.read(fast, body, handle, rid, basis);
        if !hull.has_shapes() {
            let fix = "Give it a CollisionShape3D child with a shape.";
            return refuse("shape", format!("it has no collision shape. {fix}"));
        }

        let (frame, delta) = if engine.is_in_physics_frame() {
            ((true, engine.get_physics_frames()), alive(handle.get_physics_process_delta_time())?)
        } else {
            ((false, engine.get_process_frames()), body.get_process_delta_time())
        };
        let margin = alive(handle.get_safe_margin_3d())?;
        let steepest = alive(handle.get_floor_max_angle_3d())? + tolerance::ANGLE_SLACK;
        let was_on_floor = alive(handle.is_on_floor_3d())?;
        Ok(Step {
            mask: alive(handle.get_collision_mask_3d())?,
            feet: hull.farthest(-up),
            server,
            fast,
            was_on_floor,
            is_grounded: was_on_floor && velocity.dot(up) <= 0.0,
            snap_length: alive(handle.get_floor_snap_length_3d())?.max(margin),
            slack: (4.0 * f32::EPSILON * start.length()).max(margin / 4.0),
            floor_cos: steepest.cos().max(tolerance::FLAT),
            delta: delta as f32,
            engine_delta: delta as f32,
            platform_time: delta as f32,
            tick_share: delta as f32,
            carry_lag: Vector3::ZERO,
            body,
            rid,
            space,
            hull,
            assists,
            frame,
            up,
            basis,
            start,
            velocity,
            margin,
        })
    }
}

impl Step<'_> {
    /// Whether this is one move for one tick, which the engine's move does with no correction.
    pub fn is_engines_own(&self) -> bool {
        self.delta == self.engine_delta && self.platform_time == self.engine_delta
    }

    /// Each contact of the engine's last move, as a collision and an index, latest slide first.
    pub fn slide_contacts(&self) -> impl Iterator<Item = (Gd<KinematicCollision3D>, i32)> {
        let body = &*self.body;
        (0..body.get_slide_collision_count())
            .rev()
            .filter_map(move |slide| body.get_slide_collision(slide))
            .flat_map(|hit| (0..hit.get_collision_count()).map(move |index| (hit.clone(), index)))
    }

    /// The core's one-way rule, less the rounding in `depth`.
    pub fn holds(&self, depth: f32, descent: f32) -> bool {
        one_way::holds(&self.assists, (depth - self.slack).into(), descent.into())
    }

    pub fn one_way_tolerance(&self) -> f32 {
        self.assists.one_way_tolerance as f32
    }

    /// The height within which feet stand on a top. The engine leaves a gap under them.
    pub fn seam(&self) -> f32 {
        tolerance::SEAM + self.margin
    }

    pub fn is_floor(&self, normal: Vector3) -> bool {
        normal.dot(self.up) >= self.floor_cos
    }

    pub fn top(&self, rest: Vector3, normal: Vector3) -> Top {
        Top { rest, normal, lean: if self.is_floor(normal) { normal.dot(self.up) } else { 1.0 } }
    }

    pub fn top_of(&self, face: &Face) -> Top {
        self.top(face.center - self.hull.farthest(-face.normal), face.normal)
    }

    /// Whether a body at `position` has its lowest point over `face`, rather than past an edge.
    pub fn is_over(&self, face: &Face, position: Vector3) -> bool {
        face.covers(position + self.hull.farthest(-face.normal), |_| 0.0)
    }

    /// How far the feet are below the origin.
    pub fn feet_depth(&self) -> f32 {
        -self.feet.dot(self.up)
    }

    pub fn height(&self) -> f32 {
        self.hull.extent(self.up) + self.feet_depth()
    }
}

#[inline]
fn alive<T>(answer: Option<T>) -> Result<T, Mistake> {
    answer.map_or_else(|| refuse("freed", "it has been freed."), Ok)
}
