//! A hidden child that steps a motor on every physics tick.
//!
//! The motor cannot do that from its own notification, which holds a borrow: a signal handler that
//! freed the character would crash the game. As a child, the ticker also runs after any script on
//! the motor, so inputs set there count in the same tick.

use godot::classes::node::InternalMode;
use godot::prelude::*;

use super::PlatformerMotor2D;

#[derive(GodotClass)]
#[class(init, internal, base = Node)]
pub struct SurefootMotorTicker {
    stepping: bool,
    base: Base<Node>,
}

#[godot_api]
impl INode for SurefootMotorTicker {
    #[func(gd_self)]
    fn physics_process(mut this: Gd<Self>, delta: f64) {
        let parent = this.get_parent().map(Gd::try_cast::<PlatformerMotor2D>);
        let Some(Ok(motor)) = parent else { return };
        this.set_physics_process_priority(motor.get_physics_process_priority());
        if motor.bind().auto_step {
            this.bind_mut().stepping = true;
            super::step::run(motor, delta);
            this.bind_mut().stepping = false;
        }
    }
}

impl SurefootMotorTicker {
    pub fn add_to(motor: &mut Node) -> Gd<Self> {
        let mut ticker = Self::new_alloc();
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
