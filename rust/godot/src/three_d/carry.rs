//! Platform carry, for moves that are not one to a tick with the engine's time step.
//!
//! The engine carries a body by its platform's velocity for a whole tick, in every move. Here a
//! platform's own motion counts once however the tick is divided, and a conveyor's counts by the
//! move's time step.

use godot::classes::character_body_3d::PlatformOnLeave;
use godot::classes::physics_server_3d::BodyAxis;
use godot::classes::{CharacterBody3D, PhysicsServer3D, StaticBody3D};
use godot::prelude::*;

use super::floor::{Touched, slid_along};
use super::footing::Floor;
use super::mover::Mover;
use super::probe::Probe;
use super::step::Step;

#[derive(Default)]
pub struct Carry {
    /// The platform's velocity at the body, which the body inherits if it leaves.
    pub velocity: Vector3,
    /// The platform's motion for this move's share of the tick, less what it carries in this move.
    pub lag: Vector3,
    motion: Vector3,
    platform: Option<Rid>,
    /// Whether the engine's own carry is `motion`. Its getters then count that motion too.
    is_left_to_engine: bool,
}

impl Mover {
    pub(super) fn plan_carry(&mut self, step: &Step) -> Carry {
        let is_one_tick = step.platform_time == step.engine_delta;
        let no_platform = Carry { is_left_to_engine: is_one_tick, ..Carry::default() };
        if step.is_engines_own() {
            return no_platform;
        }
        let Some((rid, node)) = self.carrier(step) else { return no_platform };
        let Some(state) = PhysicsServer3D::singleton().body_get_direct_state(rid) else {
            return no_platform;
        };
        let offset = step.start - state.get_transform().origin;
        let velocity = state.get_velocity_at_local_position(offset);
        let belt = node.and_then(|node| node.try_cast::<StaticBody3D>().ok());
        let conveyor = belt.map_or(Vector3::ZERO, |belt| {
            belt.get_constant_linear_velocity() + belt.get_constant_angular_velocity().cross(offset)
        });
        Carry {
            velocity,
            motion: (velocity - conveyor) * step.platform_time + conveyor * step.delta,
            lag: (velocity - conveyor) * (step.tick_share - step.platform_time),
            platform: Some(rid),
            is_left_to_engine: is_one_tick && conveyor == Vector3::ZERO,
        }
    }

    /// How far the body is about to be carried with its floor.
    pub(super) fn expected_carry(&self, step: &Step, carry: &Carry) -> Vector3 {
        if !step.was_on_floor {
            return Vector3::ZERO;
        }
        let floor = self.footing().map(|footing| footing.surface);
        match self.nearby.parts.iter().find(|part| Some(part.surface) == floor) {
            Some(part) if part.motion != Vector3::ZERO => {
                let carries = part.layers & step.body.get_platform_floor_layers() != 0;
                if carries { part.motion } else { Vector3::ZERO }
            }
            // A conveyor carries without moving.
            _ if step.is_engines_own() => step.body.get_platform_velocity() * step.delta,
            _ => carry.motion,
        }
    }

    /// The floor or wall that carries the body, and its node if it has one.
    fn carrier(&mut self, step: &Step) -> Option<(Rid, Option<Gd<Object>>)> {
        let ids = |touched: Touched| (touched.rid, touched.collider);
        let (layers, (rid, id)) = if step.was_on_floor {
            let floor = match self.floor {
                Floor::None => return None,
                Floor::OneWay(footing) => (footing.surface.rid, Some(footing.surface.platform)),
                Floor::UnknownSolid | Floor::Solid(_) => ids(self.touched_solid(step)?),
            };
            (step.body.get_platform_floor_layers(), floor)
        } else if step.body.is_on_wall() {
            let wall = slid_along(step, step.body.get_wall_normal())?;
            (step.body.get_platform_wall_layers(), ids(wall))
        } else {
            return None;
        };
        let node = id.map(Gd::<Object>::try_from_instance_id).transpose().ok()?;
        // As in the engine, a character carries those on top of it, but not those beside it.
        let is_character =
            node.clone().is_some_and(|node| node.try_cast::<CharacterBody3D>().is_ok());
        let carries = layers & step.server.body_get_collision_layer(rid) != 0;
        (carries && (step.was_on_floor || !is_character)).then_some((rid, node))
    }
}

impl Carry {
    /// Carries the body, runs `slide`, and adds the platform's velocity if the body left it.
    pub fn around(&self, step: &mut Step, probe: &mut Probe, slide: fn(&mut Step) -> bool) -> bool {
        let on_leave = step.body.get_platform_on_leave();
        let floor_layers = step.body.get_platform_floor_layers();
        let wall_layers = step.body.get_platform_wall_layers();
        // The engine would add the platform's velocity to one that `slide` has scaled.
        step.body.set_platform_on_leave(PlatformOnLeave::DO_NOTHING);
        if !self.is_left_to_engine {
            step.body.set_platform_floor_layers(0);
            step.body.set_platform_wall_layers(0);
            self.shift(step, probe);
        }
        let collided = slide(step);
        step.body.set_platform_on_leave(on_leave);
        step.body.set_platform_floor_layers(floor_layers);
        step.body.set_platform_wall_layers(wall_layers);

        if !step.body.is_on_floor() && !step.body.is_on_wall() {
            let sinks = self.velocity.dot(step.up) < 0.0;
            let inherited = match on_leave {
                PlatformOnLeave::DO_NOTHING => Vector3::ZERO,
                PlatformOnLeave::ADD_UPWARD_VELOCITY if sinks => self.velocity.slide(step.up),
                _ => self.velocity,
            };
            let velocity = step.body.get_velocity() + inherited;
            step.body.set_velocity(velocity);
        }
        collided
    }

    fn shift(&self, step: &mut Step, probe: &mut Probe) {
        let Some(platform) = self.platform.filter(|_| self.motion != Vector3::ZERO) else { return };
        let axes = [BodyAxis::LINEAR_X, BodyAxis::LINEAR_Y, BodyAxis::LINEAR_Z];
        let free = Vector3::from_array(axes.map(|axis| f32::from(!step.body.get_axis_lock(axis))));
        let travel = probe.travel(step, self.motion, platform) * free;
        step.body.set_global_position(step.start + travel);
    }
}
