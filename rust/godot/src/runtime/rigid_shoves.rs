//! Shoving a rigid body, which the physics server moves in its next step.
//!
//! Friction, slopes and the rest of a row take some of any velocity within that step. So what the
//! last steps took is given on top.

use godot::classes::physics_server_2d::{BodyMode, BodyParameter, BodyState};
use godot::classes::{
    Engine, PhysicsServer2D, PhysicsTestMotionParameters2D, PhysicsTestMotionResult2D,
};
use godot::prelude::*;
use rustc_hash::FxHashMap;
use surefoot_core::DVec2;
use surefoot_core::level::Collider;
use surefoot_core::world::RigidShove;

use crate::engine::convert::{to_core, to_engine};
use crate::engine::{Physics, clock};
use crate::mirror::Spot;

/// The most that is made up for, in pixels a second squared: about eight boxes on a rough floor.
const STRONGEST: f64 = 8000.0;

/// The share of each step's error that is corrected. All of it would make a row rock.
const GAIN: f64 = 0.5;

/// With more friction than this, a tall box would trip over the floor.
const FRICTION: f64 = 0.25;

/// A surface within this cosine of head-on is a wall.
const HEAD_ON: f64 = 0.75;

/// The engine names only one contact of a jammed body, so a wall counts for this many seconds.
const JAM_TIME: f64 = 0.25;

/// How many rigid bodies of a row are followed to find a wall behind them.
const ROW: usize = 8;

/// A shove is over after this many ticks without one.
const PAUSE: u64 = 3;

#[derive(Default)]
pub(super) struct RigidShoves(FxHashMap<Rid, Load>);

struct Load {
    node: Option<InstanceId>,
    tick: u64,
    ahead: DVec2,
    /// The speed that it was given, and the part of that which it was expected to lose.
    speed: f64,
    loss: f64,
    /// Its own friction, if that has been lowered.
    friction: Option<f64>,
    /// The shove has sped it up while its friction is lowered, so must keep it from running downhill.
    is_held: bool,
    /// When a wall was last found in its way, and the speed that this left room for.
    jam: Option<(u64, f64)>,
}

impl RigidShoves {
    pub fn shove(
        &mut self,
        physics: &Physics,
        spot: Spot,
        collider: &Collider,
        shove: &RigidShove,
    ) -> Option<()> {
        let (rid, node) = (spot.rid, spot.object);
        let (mut server, ahead) = (PhysicsServer2D::singleton(), shove.ahead);
        let tick = Engine::singleton().get_physics_frames();
        let velocity = server.body_get_state(rid, BodyState::LINEAR_VELOCITY).try_to().ok()?;
        let now = Some(to_core(velocity).dot(ahead)).filter(|speed| speed.is_finite())?;
        let load = self.0.entry(rid).or_insert_with(|| Load {
            node,
            tick,
            ahead,
            speed: now,
            loss: 0.0,
            is_held: false,
            jam: None,
            friction: lower_friction(rid, collider),
        });
        if load.ahead.dot(ahead) <= 0.0 {
            (load.loss, load.is_held, load.jam) = (0.0, false, None);
        } else if load.tick + 1 == tick {
            let loss = load.loss + GAIN * (load.speed - now - load.loss);
            let most = STRONGEST * clock::one_tick();
            load.loss = loss.clamp(if load.is_held { -most } else { 0.0 }, most);
        }
        // A shove takes back what it gave, but does not hold back what was going faster anyway.
        let is_given = load.tick < tick && (load.is_held || now <= load.speed);
        let mut wanted = shove.speed + load.loss;
        // Driven on against a wall, it would sink in and be squeezed out sideways.
        let delta = clock::one_tick();
        let room = physics.can_query().then(|| room_ahead(rid, ahead, shove.speed * delta));
        let jam = room.flatten().map(|room| (tick, room / delta));
        load.jam = jam.or(load.jam.filter(|(seen, _)| (tick - seen) as f64 * delta < JAM_TIME));
        if let Some((_, speed)) = load.jam {
            (wanted, load.loss) = (speed, 0.0);
        }
        (load.tick, load.ahead) = (tick, ahead);
        load.is_held |= load.friction.is_some() && wanted >= now;
        load.speed = if is_given { wanted } else { wanted.max(now) };
        let velocity = velocity + to_engine(ahead * (load.speed - now));
        server.body_set_state(rid, BodyState::LINEAR_VELOCITY, &velocity.to_variant());
        Some(())
    }

    pub fn end_tick(&mut self) {
        if !self.0.is_empty() {
            let tick = Engine::singleton().get_physics_frames();
            self.0.extract_if(|_, load| tick - load.tick >= PAUSE).for_each(let_go);
        }
    }
}

impl Drop for RigidShoves {
    fn drop(&mut self) {
        self.0.drain().for_each(let_go);
    }
}

/// How far a row of rigid bodies can go, if a wall stops it within `distance`.
fn room_ahead(mut rid: Rid, ahead: DVec2, distance: f64) -> Option<f64> {
    let mut server = PhysicsServer2D::singleton();
    let (mut test, hit) =
        (PhysicsTestMotionParameters2D::new_gd(), PhysicsTestMotionResult2D::new_gd());
    let (mut room, mut behind) = (0.0_f64, Array::<Rid>::new());
    for _ in 0..ROW {
        test.set_from(server.body_get_state(rid, BodyState::TRANSFORM).try_to().ok()?);
        test.set_motion(to_engine(ahead * (distance - room)));
        let is_stopped = server.body_test_motion_ex(rid, &test).result(&hit).done();
        if !is_stopped || to_core(hit.get_collision_normal()).dot(ahead) > -HEAD_ON {
            return None;
        }
        // An overlap counts against the room, so that the row is not pressed deeper.
        room += to_core(hit.get_travel()).dot(ahead);
        behind.push(std::mem::replace(&mut rid, hit.get_collider_rid()));
        test.set_exclude_bodies(&behind);
        if matches!(server.body_get_mode(rid), BodyMode::STATIC | BodyMode::KINEMATIC) {
            // A wall on a lift moves on as well.
            let wall = to_core(hit.get_collider_velocity()).dot(ahead) * clock::one_tick();
            return Some(room.max(0.0) + wall);
        }
    }
    None
}

/// Returns the friction that the body had. What is round keeps it, and rolls.
fn lower_friction(rid: Rid, collider: &Collider) -> Option<f64> {
    let mut parts = collider.shapes().iter().flat_map(|shape| shape.parts.all());
    let is_round = parts.all(|part| part.corners().count() == 1);
    let own = friction_of(rid).filter(|friction| friction.abs() > FRICTION && !is_round)?;
    set_friction(rid, FRICTION);
    Some(own)
}

fn let_go((rid, load): (Rid, Load)) {
    // It may have been freed, or given another material.
    if let Some(own) = load.friction
        && load.node.is_none_or(|node| node.lookup_validity())
        && (load.node.is_some()
            || PhysicsServer2D::singleton().body_get_direct_state(rid).is_some())
        && friction_of(rid) == Some(FRICTION)
    {
        set_friction(rid, own);
    }
}

fn friction_of(rid: Rid) -> Option<f64> {
    PhysicsServer2D::singleton().body_get_param(rid, BodyParameter::FRICTION).try_to().ok()
}

fn set_friction(rid: Rid, friction: f64) {
    PhysicsServer2D::singleton().body_set_param(
        rid,
        BodyParameter::FRICTION,
        &friction.to_variant(),
    );
}
