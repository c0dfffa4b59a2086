//! A hidden child that steps a motor on every physics tick.
//!
//! The motor cannot do that from its own notification, which holds a borrow: a signal handler that
//! freed the character would crash the game. As a child, the ticker also runs after any script on
//! the motor, so inputs set there count in the same tick.

use godot::classes::node::InternalMode;
use godot::prelude::*;

#[derive(GodotClass)]
#[class(init, internal, base = Node)]
pub struct SurefootMotorTicker {
    on_tick: Option<fn(Gd<Node>, f64)>,
    stepping: bool,
    base: Base<Node>,
}

#[godot_api]
impl INode for SurefootMotorTicker {
    #[func(gd_self)]
    fn physics_process(mut this: Gd<Self>, delta: f64) {
        let on_tick = this.bind().on_tick;
        let Some((motor, on_tick)) = this.get_parent().zip(on_tick) else { return };
        this.set_physics_process_priority(motor.get_physics_process_priority());
        this.bind_mut().stepping = true;
        on_tick(motor, delta);
        this.bind_mut().stepping = false;
    }
}

impl SurefootMotorTicker {
    pub fn add_to(motor: &mut Node, on_tick: fn(Gd<Node>, f64)) -> Gd<Self> {
        let mut ticker = Self::new_alloc();
        ticker.bind_mut().on_tick = Some(on_tick);
        ticker.set_physics_process_priority(motor.get_physics_process_priority());
        motor.add_child_ex(&ticker).internal(InternalMode::FRONT).done();
        ticker
    }

    /// Keeps a ticker that the engine is still running from being freed with its motor.
    pub fn outlive(mut this: Gd<Self>, motor: &mut Node) {
        if this.is_instance_valid() && this.bind().stepping {
            motor.remove_child(&this);
            this.queue_free();
        }
    }
}
