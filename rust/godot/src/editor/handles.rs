//! The points that can be dragged on the selected node.

use godot::classes::Control;
use godot::prelude::*;

use super::view::View;
use crate::nodes::mover::PlatformerMover2D;
use crate::nodes::one_way_platform::OneWayPlatform;
use crate::nodes::palette;
use crate::nodes::zone::PlatformerZone2D;

/// In pixels of the editor's interface.
const RADIUS: f32 = 4.5;
const GRAB_RADIUS: f32 = 9.0;
/// On a platform that looks thinner than this, corner handles would cover those on its sides.
const CORNERS_FROM: f32 = 16.0;

/// How far beyond the last waypoint the plus for the next one lies, in the scene's pixels.
const NEXT_WAYPOINT: f32 = 32.0;

#[derive(Clone)]
pub enum Target {
    Platform(Gd<OneWayPlatform>),
    Zone(Gd<PlatformerZone2D>),
    Mover(Gd<PlatformerMover2D>),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Grip {
    /// A side or corner of a platform or a zone, with each coordinate -1, 0 or 1.
    Edge(Vector2),
    Waypoint(usize),
    /// A waypoint to be added at this index.
    NewWaypoint(usize),
}

#[derive(Clone, Copy, PartialEq)]
pub struct Handle {
    pub grip: Grip,
    /// In the world.
    pub at: Vector2,
}

impl Target {
    pub fn of(object: Gd<Object>) -> Option<Self> {
        (object.try_cast().map(Self::Platform))
            .or_else(|object| object.try_cast().map(Self::Zone))
            .or_else(|object| object.try_cast().map(Self::Mover))
            .ok()
    }

    pub fn node(&self) -> Gd<Node2D> {
        match self {
            Self::Platform(platform) => platform.clone().upcast(),
            Self::Zone(zone) => zone.clone().upcast(),
            Self::Mover(mover) => mover.clone().upcast(),
        }
    }

    /// From the values that handles edit to the world. `None` while there is nothing to edit.
    pub fn space(&self) -> Option<Transform2D> {
        let node = self.node();
        if !node.is_inside_tree() || !node.is_visible_in_tree() {
            return None;
        }
        let space = match self {
            Self::Platform(platform) => {
                platform.bind().uses_size().then(|| node.get_global_transform())
            }
            Self::Zone(zone) => zone.bind().uses_size().then(|| node.get_global_transform()),
            Self::Mover(mover) => mover.bind().waypoint_space(),
        };
        space.filter(|space| space.determinant() != 0.0)
    }

    pub fn handles(&self, view: View) -> Vec<Handle> {
        let Some(space) = self.space() else { return Vec::new() };
        let grips = match self {
            Self::Platform(platform) => {
                let size: Vector2 = platform.get("size").to();
                let height = (view.to_screen * space).b.length() * size.y;
                edges(size, height >= CORNERS_FROM * view.scale)
            }
            Self::Zone(zone) => sides_and_corners(zone.get("size").to()),
            Self::Mover(mover) => waypoints(&mover.get("waypoints").to()),
        };
        grips.into_iter().map(|(grip, at)| Handle { grip, at: space * at }).collect()
    }
}

/// The middles of the top and bottom have no handle, which would cover the node's own.
fn edges(size: Vector2, with_corners: bool) -> Vec<(Grip, Vector2)> {
    let edges = [-1.0, 1.0].into_iter().flat_map(|x| [0.0, -1.0, 1.0].map(|y| Vector2::new(x, y)));
    edges
        .filter(|edge| with_corners || edge.y == 0.0)
        .map(|edge| (Grip::Edge(edge), edge * size / 2.0))
        .collect()
}

fn sides_and_corners(size: Vector2) -> Vec<(Grip, Vector2)> {
    let ends = [Vector2::UP, Vector2::DOWN].map(|edge| (Grip::Edge(edge), edge * size / 2.0));
    ends.into_iter().chain(edges(size, true)).collect()
}

fn waypoints(points: &PackedVector2Array) -> Vec<(Grip, Vector2)> {
    let mut grips = Vec::new();
    let (mut last, mut heading) = (Vector2::ZERO, Vector2::RIGHT);
    for (index, &point) in points.as_slice().iter().enumerate() {
        grips.push((Grip::Waypoint(index), point));
        grips.push((Grip::NewWaypoint(index), (last + point) / 2.0));
        (last, heading) = (point, (point - last).try_normalized().unwrap_or(heading));
    }
    grips.push((Grip::NewWaypoint(points.len()), last + heading * NEXT_WAYPOINT));
    grips
}

pub fn pick(handles: &[Handle], mouse: Vector2, view: View) -> Option<Handle> {
    let distance = |handle: &Handle| (view.to_screen * handle.at).distance_to(mouse);
    let near = handles.iter().filter(|handle| distance(handle) <= GRAB_RADIUS * view.scale);
    near.min_by(|a, b| distance(a).total_cmp(&distance(b))).copied()
}

pub fn draw(handles: &[Handle], canvas: &mut Control, view: View) {
    let radius = RADIUS * view.scale;
    for handle in handles {
        let at = view.to_screen * handle.at;
        canvas.draw_circle(at, radius + 1.5 * view.scale, palette::OUTLINE);
        match handle.grip {
            Grip::Edge(_) => canvas.draw_circle(at, radius, palette::ONE_WAY),
            Grip::Waypoint(_) => canvas.draw_circle(at, radius, palette::ROUTE),
            Grip::NewWaypoint(_) => {
                for arm in [Vector2::RIGHT * radius, Vector2::DOWN * radius] {
                    let line = canvas.draw_line_ex(at - arm, at + arm, palette::ROUTE);
                    line.width(2.0 * view.scale).done();
                }
            }
        }
    }
}
