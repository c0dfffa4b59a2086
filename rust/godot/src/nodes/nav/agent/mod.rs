//! The node that takes a character to a target.

mod steering;

use godot::classes::Engine;
use godot::classes::notify::NodeNotification;
use godot::global::Error;
use godot::prelude::*;
use surefoot_core::limits;
use surefoot_core::nav::Agent;
use surefoot_core::snapshot::Snapshot;

use super::faults::character_of;
use super::graphs::{Lease, Marks};
use super::route_line::RouteLine;
use crate::engine::convert::{to_core, to_engine};
use crate::nodes::body::PlatformerBody2D;
use crate::nodes::motor::PlatformerMotor2D;
use crate::nodes::{palette, snapshot};
use crate::report::Reported;

/// Takes its parent [PlatformerBody2D] to `target_position`, by working its motor's controls.
///
/// It needs no baking and no links. It walks, falls, drops, jumps, rides [PlatformerMover2D]
/// platforms and uses the profile's abilities, and each of those moves is proved by playing it
/// with the motor first. A point stands for the floor at or below it.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct PlatformerAgent2D {
    /// Where to go, in global coordinates. Setting it takes the motor's controls, whatever
    /// `read_input` is, until the body rests there or `stop()` is called. It may be set on every tick.
    #[var(get, set)]
    target_position: PhantomVar<Vector2>,
    /// A node to chase. While there is one, `target_position` follows it.
    #[export]
    #[var(get, set)]
    target_node: PhantomVar<Option<Gd<Node2D>>>,
    /// The target is reached within this distance along its floor.
    #[export(range = (0.0, 100.0, 0.5, or_greater, suffix = "px"))]
    #[var(get, set)]
    target_desired_distance: PhantomVar<f64>,
    /// The solver steps that searching may take in a tick, among all agents that share a graph.
    /// At 0 there is no limit, and the agent can be rolled back.
    #[export(range = (0.0, 10000.0, 100.0, or_greater))]
    #[var(set)]
    #[init(val = 1000)]
    search_budget: i64,

    /// No route touches an area, a body or a tile on these layers. Use it for spikes.
    #[export_group(name = "Areas")]
    #[export(flags_2d_physics)]
    forbidden_layers: u32,
    /// Routes avoid an area, a body or a tile on these layers, if another way is not much longer.
    #[export(flags_2d_physics)]
    costly_layers: u32,
    /// How many seconds elsewhere one second on `costly_layers` counts for.
    #[export(range = (1.0, 50.0, 0.5, or_greater))]
    #[var(set)]
    #[init(val = 5.0)]
    costly_factor: f64,

    /// Draws the route in the running game.
    #[export_group(name = "Debug")]
    #[export]
    debug_enabled: bool,
    /// The colour of the route.
    #[export]
    #[init(val = palette::ROUTE)]
    debug_color: Color,

    agent: Agent,
    last_target: Option<Vector2>,
    chased: Option<InstanceId>,
    character: Option<(Gd<PlatformerBody2D>, Gd<PlatformerMotor2D>)>,
    lease: Lease,
    /// The round of its graph in which it last steered.
    round: Option<u64>,
    /// Its graph was emptied to make room for the search under way.
    has_made_room: bool,
    /// With the ticks until it is drawn again.
    line: Option<(RouteLine, u32)>,
    reported: Reported,
    base: Base<Node>,
}

#[godot_api]
impl INode for PlatformerAgent2D {
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::ENTER_TREE if Engine::singleton().is_editor_hint() => {
                let refresh = self.base().callable("update_configuration_warnings");
                if let Some(mut parent) = self.base().get_parent()
                    && !parent.is_connected("child_order_changed", &refresh)
                {
                    parent.connect("child_order_changed", &refresh);
                }
            }
            NodeNotification::ENTER_TREE => self.wake(),
            NodeNotification::INTERNAL_PHYSICS_PROCESS => self.retry_join(),
            NodeNotification::EXIT_TREE => self.leave(),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let fault = character_of(&self.base()).err();
        fault.iter().map(|fault| GString::from(&fault.message())).collect()
    }
}

#[godot_api]
impl PlatformerAgent2D {
    /// The body has come within `target_desired_distance` of the target, or touches a character there.
    #[signal]
    fn target_reached();
    /// The target cannot be reached, and the body has come as near as it can. It keeps the target,
    /// and goes on if a way opens.
    #[signal]
    fn target_unreachable();
    /// Follows each of the other two.
    #[signal]
    fn navigation_finished();

    /// Whether the body could get to the floor at or below a global `point`. It takes in every edit
    /// of the level and finishes the search before it returns, whatever `search_budget` is.
    #[func(gd_self)]
    fn can_reach(this: Gd<Self>, point: Vector2) -> bool {
        Self::search_now(this, point)
    }

    /// Whether the route ends at the target. If there is no route yet, this is `can_reach()`.
    #[func(gd_self)]
    fn is_target_reachable(this: Gd<Self>) -> bool {
        let (known, target) = (this.bind().agent.will_arrive(), this.bind().last_target);
        known.or_else(|| Some(Self::search_now(this, target?))).unwrap_or(false)
    }

    /// Whether the body is at its target.
    #[func]
    fn is_target_reached(&self) -> bool {
        self.agent.has_reached()
    }

    /// Whether there is no target, or the body is at it or as near as it can get.
    #[func]
    fn is_navigation_finished(&self) -> bool {
        self.agent.is_finished()
    }

    /// The line that the body's feet will follow, in global coordinates. Empty while there is no route.
    #[func]
    fn get_current_navigation_path(&mut self) -> PackedVector2Array {
        self.trace().into_iter().map(to_engine).collect()
    }

    /// Forgets the target and `target_node`, and lets go of the controls.
    #[func]
    fn stop(&mut self) {
        self.agent.stop();
        (self.last_target, self.chased) = (None, None);
        self.let_go();
    }

    /// The target, the route and the move under way, as bytes. With `search_budget` at 0, these and
    /// the snapshots of the body and the motor decide all that the agent does.
    #[func]
    fn get_snapshot(&self) -> PackedByteArray {
        snapshot::to_bytes(&self.agent)
    }

    /// Returns to a state from `get_snapshot()`. Other bytes change nothing, and give the same
    /// errors as they do on the body.
    #[func]
    fn restore_snapshot(&mut self, bytes: PackedByteArray) -> Error {
        match Agent::decode(bytes.as_slice()) {
            Ok(mut agent) => {
                agent.desired_distance = self.agent.desired_distance;
                self.last_target = agent.target().map(to_engine).or(self.last_target);
                self.agent = agent;
                self.wake();
                Error::OK
            }
            Err(fault) => snapshot::refuse(fault, &bytes, &self.to_gd(), &mut self.reported),
        }
    }

    #[func]
    fn get_target_position(&self) -> Vector2 {
        self.last_target.unwrap_or_default()
    }

    #[func]
    fn set_target_position(&mut self, point: Vector2) {
        self.aim_at(point);
        self.notice_teleport();
        self.wake();
    }

    #[func]
    fn get_target_node(&self) -> Option<Gd<Node2D>> {
        Gd::try_from_instance_id(self.chased?).ok()
    }

    #[func]
    fn set_target_node(&mut self, node: Option<Gd<Node2D>>) {
        self.chased = node.map(|node| node.instance_id());
        self.wake();
    }

    #[func]
    fn get_target_desired_distance(&self) -> f64 {
        self.agent.desired_distance
    }

    #[func]
    fn set_target_desired_distance(&mut self, distance: f64) {
        let (node, slot) = (self.base().clone(), &mut self.agent.desired_distance);
        self.reported.set_amount(&node, "target_desired_distance", slot, distance);
    }

    #[func]
    fn set_search_budget(&mut self, steps: i64) {
        if steps >= 0 {
            self.search_budget = steps;
        } else {
            let fix = "Give it a number of steps, or 0 for no limit.";
            self.refuse("search_budget", steps, fix);
        }
    }

    #[func]
    fn set_costly_factor(&mut self, factor: f64) {
        if (1.0..=1e6).contains(&factor) {
            self.costly_factor = factor;
        } else {
            let fix = "Give it a value from 1 to 1,000,000.";
            self.refuse("costly_factor", factor, fix);
        }
    }
}

impl PlatformerAgent2D {
    fn aim_at(&mut self, point: Vector2) {
        if self.agent.set_target(to_core(point)).is_ok() {
            self.last_target = Some(point);
        } else {
            let fix =
                format!("Give it a finite point within {} px of the origin.", limits::COORDINATE);
            self.refuse("target_position", point, &fix);
        }
    }

    fn marks(&self) -> Marks {
        let Self { costly_layers, costly_factor, forbidden_layers, .. } = *self;
        Marks { costly_layers, costly_factor, forbidden_layers }
    }

    fn refuse(&mut self, name: &'static str, value: impl std::fmt::Display, fix: &str) {
        self.reported.refuse(&self.to_gd(), name, value, fix);
    }
}
