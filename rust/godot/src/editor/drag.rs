//! One edit made with a handle, from the press to the entry in the undo history.

use godot::classes::EditorUndoRedoManager;
use godot::classes::undo_redo::MergeMode;
use godot::prelude::*;

use super::handles::{Grip, Handle, Target};
use super::snap::Grid;

/// A platform cannot be dragged smaller than this, or inside out.
const SMALLEST: f32 = 1.0;

pub struct Drag {
    node: Gd<Node2D>,
    grip: Grip,
    title: &'static str,
    grid: Grid,
    /// These are from before the drag, so that no error builds up during it.
    to_local: Transform2D,
    transform: Transform2D,
    before: Vec<(&'static str, Variant)>,
}

impl Drag {
    pub fn begin(target: Target, handle: Handle) -> Self {
        let (title, properties): (_, &[_]) = match handle.grip {
            Grip::Edge(_) if matches!(target, Target::Zone(_)) => {
                ("Resize Zone", &["size", "position"])
            }
            Grip::Edge(_) => ("Resize Platform", &["size", "position"]),
            Grip::Waypoint(_) => ("Move Waypoint", &["waypoints"]),
            Grip::NewWaypoint(_) => ("Add Waypoint", &["waypoints"]),
        };
        let node = target.node();
        let mut drag = Self {
            grip: handle.grip,
            title,
            grid: Grid::current(),
            to_local: target.space().unwrap_or_default().affine_inverse(),
            transform: node.get_transform(),
            before: properties.iter().map(|&name| (name, node.get(name))).collect(),
            node,
        };
        if matches!(handle.grip, Grip::NewWaypoint(_)) {
            drag.move_to(handle.at);
        }
        drag
    }

    /// Takes out the waypoint that `handle` stands for, if it is one.
    pub fn remove(target: Target, handle: Handle) -> Option<Self> {
        let Grip::Waypoint(index) = handle.grip else { return None };
        let mut drag = Self { title: "Remove Waypoint", ..Self::begin(target, handle) };
        drag.edit_waypoints(|points| _ = points.remove(index));
        Some(drag)
    }

    pub fn move_to(&mut self, world: Vector2) {
        let to = self.to_local * self.grid.snap(world);
        match self.grip {
            Grip::Edge(edge) => self.resize(edge, to),
            Grip::Waypoint(index) => self.edit_waypoints(|points| points[index] = to),
            Grip::NewWaypoint(index) => self.edit_waypoints(|points| points.insert(index, to)),
        }
    }

    pub fn cancel(mut self) {
        if self.node.is_instance_valid() {
            self.before.iter().for_each(|(name, value)| self.node.set(*name, value));
        }
    }

    pub fn commit(self, mut history: Gd<EditorUndoRedoManager>) {
        let Self { node, before, title, .. } = self;
        if before.iter().all(|(name, value)| node.get(*name) == *value) {
            return;
        }
        history.create_action_ex(title).merge_mode(MergeMode::DISABLE).custom_context(&node).done();
        for (name, value) in before {
            history.add_do_property(&node, name, &node.get(name));
            history.add_undo_property(&node, name, &value);
        }
        history.commit_action();
    }

    /// The opposite edge stays where it is, so the node moves by half the change.
    fn resize(&mut self, edge: Vector2, to: Vector2) {
        let old: Vector2 = self.before[0].1.to();
        let dragged = (to * edge + old / 2.0).coord_max(Vector2::splat(SMALLEST));
        let size = Vector2::new(
            if edge.x == 0.0 { old.x } else { dragged.x },
            if edge.y == 0.0 { old.y } else { dragged.y },
        );
        self.node.set("size", &size.to_variant());
        self.node.set_position(self.transform * (edge * (size - old) / 2.0));
    }

    fn edit_waypoints(&mut self, edit: impl FnOnce(&mut Vec<Vector2>)) {
        let mut points = self.before[0].1.to::<PackedVector2Array>().to_vec();
        edit(&mut points);
        self.node.set("waypoints", &PackedVector2Array::from(points).to_variant());
    }
}
