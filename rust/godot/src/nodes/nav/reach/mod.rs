//! The node that shows, and tells tests, what a character can reach.

mod editor;

use godot::builtin::AnyArray;
use godot::classes::notify::CanvasItemNotification as Notification;
use godot::classes::{Engine, INode2D, RenderingServer};
use godot::prelude::*;
use surefoot_core::motor::Player;
use surefoot_core::nav::{Nav, Reach};
use surefoot_core::{Aabb, Body, DVec2, Error, State};

use super::bounds::{bounds_of, level_regions};
use super::faults::{Fault, character_of};
use super::graphs::{Lease, Marks, Subject, refresh_level_for};
use super::preview::{Preview, Survey};
use crate::engine::convert::{to_core, to_engine};
use crate::nodes::ticker::tick_length;
use crate::report::Reported;
use crate::runtime;

/// Shows in the editor what its parent [PlatformerBody2D] can reach, and tells the same to a test.
///
/// Floors are green if the body can reach them from where it is, red if it cannot, and violet in a
/// trap that it can enter and never leave. Orange arcs are jumps that only just work, and the white
/// line is the route to the floor under the mouse. Hide the node to turn all that off. In a running
/// game it does nothing until it is asked.
#[derive(GodotClass)]
#[class(tool, init, base = Node2D)]
pub struct PlatformerReach2D {
    /// Further places that the body gets to by means that a search cannot know: the exit of a
    /// teleporter, or the top of a spring's throw. The body falls from each, steering.
    #[export]
    other_starts: Array<NodePath>,
    /// No route touches an area, a body or a tile on these layers. Use it for spikes.
    #[export(flags_2d_physics)]
    forbidden_layers: u32,

    lease: Lease,
    preview: Preview,
    reported: Reported,
    base: Base<Node2D>,
}

#[godot_api]
impl INode2D for PlatformerReach2D {
    fn on_notification(&mut self, what: Notification) {
        match what {
            Notification::ENTER_TREE if Engine::singleton().is_editor_hint() => {
                self.base_mut().set_process_internal(true);
            }
            Notification::EXIT_TREE => (self.lease, self.preview) = Default::default(),
            Notification::INTERNAL_PROCESS if self.base().is_visible_in_tree() => {
                self.update_preview()
            }
            Notification::DRAW if Engine::singleton().is_editor_hint() => {
                // Through the server, so that the scene is not changed.
                let (item, top) =
                    (self.base().get_canvas_item(), RenderingServer::CANVAS_ITEM_Z_MAX);
                RenderingServer::singleton().canvas_item_set_z_index(item, top);
                self.draw_preview();
            }
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let fault = character_of(&self.base()).err().or(self.preview.fault);
        fault.iter().map(|fault| GString::from(&fault.message())).collect()
    }
}

#[godot_api]
impl PlatformerReach2D {
    /// Those of `nodes` that the body cannot touch, by standing, riding, jumping or falling. A node
    /// counts as the box round its collision shapes, or else as its position. If the search fails,
    /// all of them are returned.
    #[func(gd_self)]
    fn get_unreachable(mut this: Gd<Self>, nodes: AnyArray) -> Array<Gd<Node2D>> {
        let mut things = Vec::new();
        for item in nodes.iter_shared() {
            match item.try_to::<Gd<Node2D>>() {
                Ok(node) => things.push(node),
                Err(_) => this.bind_mut().error(
                    "nodes",
                    format!(
                        "get_unreachable() was given {item}, which is left out. Pass only Node2Ds."
                    ),
                ),
            }
        }
        let places: Vec<_> = things.iter().map(place_of).collect();
        let touched = Self::search_now(this, |reach, nav| {
            places
                .iter()
                .map(|place| place.map_or(Ok(false), |it| reach.touches(nav, it)))
                .collect()
        });
        let touched: Vec<bool> = touched.unwrap_or_default();
        let missed =
            things.into_iter().enumerate().filter(|(index, _)| touched.get(*index) != Some(&true));
        missed.map(|(_, node)| node).collect()
    }

    /// The global box round each trap: floors that the body can get to, and that lead to no others.
    /// Those that it starts on are no trap.
    #[func(gd_self)]
    fn get_traps(this: Gd<Self>) -> Array<Rect2> {
        let traps = Self::search_now(this, |reach, nav| Ok(reach.traps(nav))).unwrap_or_default();
        traps.iter().map(|trap| Rect2::new(to_engine(trap.min), to_engine(trap.size()))).collect()
    }

    /// How large the graph is: its `floors`, its `links`, and the solver `steps` spent on it so far.
    #[func]
    fn get_graph_size(&self) -> VarDictionary {
        let size = self.lease.current().and_then(|it| Some(it.try_borrow().ok()?.graph.size()));
        let (floors, links, steps) = size.map_or((0, 0, 0), |it| (it.floors, it.links, it.steps));
        let mut size = VarDictionary::new();
        for (name, count) in
            [("floors", floors as i64), ("links", links as i64), ("steps", steps as i64)]
        {
            size.set(&name.to_variant(), &count.to_variant());
        }
        size
    }
}

/// `None` for a node that is nowhere.
fn place_of(node: &Gd<Node2D>) -> Option<Aabb> {
    node.is_inside_tree().then_some(())?;
    let (shapes, point) = (bounds_of(node), to_core(node.get_global_position()));
    let all = Aabb::around(DVec2::ZERO, DVec2::splat(surefoot_core::limits::COORDINATE));
    Some(if shapes.is_empty() { Aabb::around(point, DVec2::ZERO) } else { shapes })
        .filter(|it| all.contains(it))
}

impl PlatformerReach2D {
    fn survey(&mut self) -> Result<(InstanceId, Subject, Survey), Fault> {
        let (body, motor) = character_of(&self.base())?;
        body.is_inside_tree().then_some(()).ok_or(Fault::Outside)?;
        runtime::can_read_level().then_some(()).ok_or(Fault::Busy)?;
        let marks =
            Marks { costly_layers: 0, costly_factor: 5.0, forbidden_layers: self.forbidden_layers };
        let subject =
            self.lease.renew(&body, &motor.bind().cockpit(), (marks, tick_length()), true)?;
        let state = State::at(subject.player.body.state.placed_position());
        let player = Player::new(Body { state, ..subject.player.body });
        let others = self
            .other_starts
            .iter_shared()
            .filter_map(|path| self.base().try_get_node_as::<Node2D>(&path));
        let other_starts = others.map(|node| to_core(node.get_global_position())).collect();
        let regions = level_regions(&body.clone().upcast());
        Ok((body.instance_id(), subject, Survey { player, other_starts, regions }))
    }

    /// Finishes a search of the level as it is now. A fault is reported, and gives `None`.
    fn search_now<T>(
        mut this: Gd<Self>,
        mut ask: impl FnMut(&Reach, &mut Nav) -> Result<T, Error>,
    ) -> Option<T> {
        refresh_level_for(&this);
        let mut own = this.bind_mut();
        let mut search = || {
            let mut answer = None;
            // The first search may come upon a collision exception, which calls for another graph.
            for _ in 0..2 {
                let (body, subject, survey) = own.survey()?;
                if subject.is_new || answer.is_none() {
                    let mut shared = subject.shared.try_borrow_mut().map_err(|_| Fault::Busy)?;
                    answer = Some(shared.finish(body, |nav| {
                        let mut reach = survey.begin()?;
                        reach.complete(nav)?;
                        ask(&reach, nav)
                    })?);
                }
            }
            Ok::<_, Fault>(answer)
        };
        search().inspect_err(|fault| own.error(fault.topic(), fault.message())).ok()?
    }

    fn error(&mut self, topic: &'static str, message: impl std::fmt::Display) {
        self.reported.error(&self.to_gd(), topic, message);
    }
}
