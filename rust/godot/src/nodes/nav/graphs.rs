//! The graphs in use. Characters that would make equal graphs share one.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use godot::prelude::*;
use rustc_hash::FxHashMap;
use surefoot_core::motor::Player;
use surefoot_core::nav::{Graph, Nav, Walker};
use surefoot_core::{Error, Mode};

use super::faults::Fault;
use super::reader::{Reader, View};
use crate::nodes::body::PlatformerBody2D;
use crate::nodes::motor::Cockpit;
use crate::runtime;

/// A character keeps this many graphs, so that it can go back and forth between profiles.
const KEPT: usize = 3;

/// Ticks between two looks at which space a body is in, and at its collision exceptions.
const VIEW_TICKS: u32 = 32;

/// A character whose values keep changing gets this many graphs at once, and after those one in each
/// `GRAPH_TICKS`. With a new one on every tick, no search would ever end.
const BURST: u32 = 3;
const GRAPH_TICKS: u32 = 30;

thread_local! {
    static GRAPHS: RefCell<Vec<Weak<RefCell<Shared>>>> = const { RefCell::new(Vec::new()) };
}

pub struct Shared {
    pub graph: Graph,
    view: View,
    carried: FxHashMap<InstanceId, u64>,
    /// Counts the ticks. One begins when an agent that has had its turn comes again.
    pub round: u64,
    /// Whether the current round has a budget.
    pub is_budgeted: bool,
}

impl Shared {
    /// `lead` is how far the movers' times are ahead of the body.
    pub fn with<T>(&mut self, body: InstanceId, lead: f64, work: impl FnOnce(&mut Nav) -> T) -> T {
        let Self { graph, view, carried, .. } = self;
        work(&mut graph.with(&mut Reader::new(body, view, carried, lead)))
    }

    /// For a search that must end now. One that runs out of room gets a second try on an empty graph.
    pub fn finish<T>(
        &mut self,
        body: InstanceId,
        mut work: impl FnMut(&mut Nav) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let was_empty = self.graph.size().floors == 0;
        let mut result = self.with(body, 0.0, &mut work);
        for is_last in [was_empty, true] {
            if matches!(result, Err(Error::LevelTooLarge)) {
                self.graph.clear();
                if is_last {
                    break;
                }
                result = self.with(body, 0.0, &mut work);
            }
        }
        result
    }
}

/// The settings that an agent or a reach adds to those of its character.
#[derive(Clone, Copy)]
pub struct Marks {
    pub costly_layers: u32,
    pub costly_factor: f64,
    pub forbidden_layers: u32,
}

/// Keeps the graphs that one character has lately used alive.
#[derive(Default)]
pub struct Lease {
    /// The latest first.
    graphs: Vec<Rc<RefCell<Shared>>>,
    view: Option<View>,
    age: u32,
    /// `GRAPH_TICKS` for each graph that it has made, less the ticks that have passed.
    debt: u32,
}

/// A character's graph, and a copy of the character to search it with.
pub struct Subject {
    pub shared: Rc<RefCell<Shared>>,
    pub player: Player,
    /// The last call gave another graph.
    pub is_new: bool,
}

/// Brings the level round the parent of an agent or a reach up to date, for a search that must end
/// now. This may call scripts, so nothing may be borrowed.
pub fn refresh_level_for(node: &Node) {
    if node.is_inside_tree() {
        node.get_parent().iter().for_each(|body| runtime::join_level(body.instance_id()));
        runtime::refresh_level();
    }
}

impl Lease {
    /// The graph for a character as it now is, with a copy of the character. Unless it `is_exact`,
    /// that may be the graph of a moment ago.
    pub fn renew(
        &mut self,
        body: &Gd<PlatformerBody2D>,
        cockpit: &Cockpit,
        (marks, delta): (Marks, f64),
        is_exact: bool,
    ) -> Result<Subject, Fault> {
        let id = body.instance_id_unchecked();
        self.age = (self.age + 1) % VIEW_TICKS;
        let view = match &mut self.view {
            Some(view) if !is_exact && self.age != 0 => view,
            stale => stale.insert(View {
                space: body.get_world_2d().ok_or(Fault::Outside)?.get_space(),
                passed: runtime::passed_by(id),
                mask: 0,
                costly_layers: 0,
                forbidden_layers: 0,
                is_stepped: false,
            }),
        };
        view.mask = body.get_collision_mask();
        (view.costly_layers, view.forbidden_layers) = (marks.costly_layers, marks.forbidden_layers);
        view.is_stepped = !cockpit.auto_step;

        let latest = self.graphs.first();
        let must_wait = !is_exact && self.debt >= BURST * GRAPH_TICKS;
        let found = runtime::with_body(id, is_exact, |body, outline| {
            if body.settings.mode != Mode::Grounded {
                return Err(Fault::Floating);
            }
            let Cockpit { profile, speed_scale, motor, .. } = *cockpit;
            let (settings, costly_factor) = (body.settings, marks.costly_factor);
            let walker = Walker {
                outline: outline.clone(),
                settings,
                profile,
                speed_scale,
                delta,
                costly_factor,
            };
            let fits = |shared: &Rc<RefCell<Shared>>, is_loose: bool| {
                let shared = shared.try_borrow();
                shared
                    .is_ok_and(|it| it.view == *view && (is_loose || *it.graph.walker() == walker))
            };
            let player = Player { body, motor };
            if let Some(shared) = latest.filter(|shared| fits(shared, must_wait)) {
                return Ok(Subject { shared: shared.clone(), player, is_new: false });
            }
            let shared = GRAPHS.with_borrow_mut(|graphs| {
                graphs.retain(|graph| graph.strong_count() > 0);
                if let Some(shared) =
                    graphs.iter().filter_map(Weak::upgrade).find(|it| fits(it, false))
                {
                    return Ok(shared);
                }
                let (graph, view) = (Graph::new(walker.clone())?, view.clone());
                let shared = Rc::new(RefCell::new(Shared {
                    graph,
                    view,
                    carried: FxHashMap::default(),
                    round: 0,
                    is_budgeted: true,
                }));
                graphs.push(Rc::downgrade(&shared));
                self.debt = self.debt.min(BURST * GRAPH_TICKS) + GRAPH_TICKS;
                Ok::<_, Error>(shared)
            })?;
            Ok(Subject { shared, player, is_new: true })
        });
        let subject = found.ok_or(Fault::Unreadable)??;
        if subject.is_new {
            self.graphs.retain(|kept| !Rc::ptr_eq(kept, &subject.shared));
            self.graphs.insert(0, subject.shared.clone());
            self.graphs.truncate(KEPT);
        }
        Ok(subject)
    }

    /// Counts a tick in which no search was waiting.
    pub fn rest(&mut self) {
        self.debt = self.debt.saturating_sub(1);
    }

    pub fn current(&self) -> Option<&Rc<RefCell<Shared>>> {
        self.graphs.first()
    }
}
