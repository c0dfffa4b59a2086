//! A hidden child that steps a motor or a crowd on every physics tick.
//!
//! The node cannot do that from its own notification, which holds a borrow: a signal handler that
//! freed it would crash the game. As a child, the ticker also runs after any script on
//! the node, so inputs set there count in the same tick.

use godot::classes::Engine;
use godot::classes::node::InternalMode;
use godot::prelude::*;

use crate::engine::project_setting;

#[derive(GodotClass)]
#[class(init, internal, base = Node)]
pub struct SurefootTicker {
    on_tick: Option<fn(Gd<Node>, f64)>,
    stepping: bool,
    base: Base<Node>,
}

#[godot_api]
impl INode for SurefootTicker {
    #[func(gd_self)]
    fn physics_process(mut this: Gd<Self>, delta: f64) {
        let Some(parent) = this.get_parent() else { return };
        this.set_physics_process_priority(parent.get_physics_process_priority());
        let mut own = this.bind_mut();
        let Some(on_tick) = own.on_tick else { return };
        own.stepping = true;
        drop(own);
        on_tick(parent, delta);
        this.bind_mut().stepping = false;
    }
}

impl SurefootTicker {
    pub fn add_to(parent: &mut Node, on_tick: fn(Gd<Node>, f64)) -> Gd<Self> {
        let mut ticker = Self::new_alloc();
        ticker.bind_mut().on_tick = Some(on_tick);
        ticker.set_physics_process_priority(parent.get_physics_process_priority());
        parent.add_child_ex(&ticker).internal(InternalMode::FRONT).done();
        ticker
    }

    /// Keeps a ticker that the engine is still running from being freed with its parent.
    pub fn outlive(mut this: Gd<Self>, parent: &mut Node) {
        if this.is_instance_valid() && this.bind().stepping {
            parent.remove_child(&this);
            this.queue_free();
        }
    }
}

/// One tick of the game, even while the editor runs at a rate of its own.
pub fn tick_length() -> f64 {
    let engine = Engine::singleton();
    let in_project = || project_setting("physics/common/physics_ticks_per_second").try_to().ok();
    let rate = engine.is_editor_hint().then(in_project).flatten();
    1.0 / f64::from(rate.unwrap_or(engine.get_physics_ticks_per_second()))
}
