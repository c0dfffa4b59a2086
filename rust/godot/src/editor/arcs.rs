//! The jump arcs of the selected character.

use godot::classes::{Control, EditorInterface};
use godot::prelude::*;
use surefoot_core::motor::arcs::{Arc, Kind};
use surefoot_core::motor::{Profile, Side};
use surefoot_core::{Body, DVec2, Outline};

use super::view::View;
use crate::engine::convert::to_engine;
use crate::nodes::body::PlatformerBody2D;
use crate::nodes::motor::PlatformerMotor2D;
use crate::nodes::palette;

#[derive(Default)]
pub struct JumpArcs {
    traced: Option<(Body, Outline, Vec<Arc>)>,
    /// What the arcs were traced for, which also changes in the middle of a drag.
    subject: Option<(InstanceId, Profile, Transform2D)>,
}

impl JumpArcs {
    /// Has the arcs played again at the next refresh.
    pub fn invalidate(&mut self) {
        self.subject = None;
    }

    /// Returns whether the arcs have changed.
    pub fn refresh(&mut self) -> bool {
        let character = selected_character();
        let subject = character.as_ref().map(|(body, motor)| {
            (body.instance_id(), motor.bind().settings(), body.get_global_transform())
        });
        if subject.is_some() && subject == self.subject {
            return false;
        }
        self.subject = subject;
        let traced = character.and_then(|(_, motor)| PlatformerMotor2D::trace_arcs(&motor));
        std::mem::replace(&mut self.traced, traced) != self.traced
    }

    pub fn draw(&self, canvas: &mut Control, view: View) {
        let Some((body, outline, arcs)) = &self.traced else { return };
        let mut pen = Pen { canvas, view, body, outline };
        for arc in arcs {
            pen.arc(arc);
        }
        for (arc, text) in self.labels() {
            pen.label(arc, &text);
        }
    }

    pub fn labels(&self) -> Vec<(&Arc, String)> {
        let Some((body, _, arcs)) = &self.traced else { return Vec::new() };
        arcs.iter().filter_map(|arc| Some((arc, describe(body, arc, arcs)?))).collect()
    }
}

/// The selected body with a motor, or the one that the selected node is part of.
fn selected_character() -> Option<(Gd<PlatformerBody2D>, Gd<PlatformerMotor2D>)> {
    let selected = EditorInterface::singleton().get_selection()?.get_selected_nodes().front();
    let body = std::iter::successors(selected, |node| node.get_parent())
        .find_map(|node| node.try_cast::<PlatformerBody2D>().ok())
        .filter(|body| body.is_inside_tree() && body.is_visible_in_tree())?;
    let motor = PlatformerMotor2D::of(&body)?;
    Some((body, motor))
}

fn peak(body: &Body, arc: &Arc) -> DVec2 {
    let up = body.settings.up_vector();
    arc.points.iter().copied().max_by(|a, b| a.dot(up).total_cmp(&b.dot(up))).unwrap_or_default()
}

fn describe(body: &Body, arc: &Arc, arcs: &[Arc]) -> Option<String> {
    let (up, right) = (body.settings.up_vector(), body.settings.up_vector().perp());
    let (start, end) = (*arc.points.first()?, *arc.points.last()?);
    let height = (peak(body, arc) - start).dot(up).abs();
    Some(match (arc.kind, arc.side) {
        (Kind::Full, _) => format!("full {height:.0} px"),
        (Kind::Tap, Side::Right) => format!("tap {height:.0} px"),
        (Kind::Running, Side::Right) if arc.lands => {
            format!("running {:.0} px", (end - start).dot(right).abs())
        }
        (Kind::Running, Side::Right) => "running".into(),
        (Kind::Coyote, side) => {
            let edge = arcs.iter().find(|other| (other.kind, other.side) == (Kind::Edge, side))?;
            format!("coyote +{:.0} px", (peak(body, arc) - peak(body, edge)).dot(right).abs())
        }
        _ => return None,
    })
}

fn color(kind: Kind) -> Color {
    match kind {
        Kind::Full => palette::FULL_JUMP,
        Kind::Tap => palette::TAP_JUMP,
        Kind::Running => palette::RUNNING_JUMP,
        Kind::Edge => palette::COYOTE.with_alpha(0.4),
        Kind::Coyote => palette::COYOTE,
    }
}

struct Pen<'a> {
    canvas: &'a mut Control,
    view: View,
    body: &'a Body,
    outline: &'a Outline,
}

impl Pen<'_> {
    /// Lines follow the feet, which are what has to clear a ledge.
    fn feet(&self, position: DVec2) -> Vector2 {
        let [left, right, ..] = self.corners();
        self.view.to_screen * to_engine(position + left.midpoint(right))
    }

    /// The box round the body that stands along its up, bottom first, relative to its position.
    fn corners(&self) -> [DVec2; 4] {
        let up = self.body.settings.up_vector();
        let [top, right, bottom, left] =
            [up, up.perp(), -up, -up.perp()].map(|way| way * self.outline.reach(way));
        [bottom + left, bottom + right, top + right, top + left]
    }

    fn arc(&mut self, arc: &Arc) {
        let line: PackedVector2Array = arc.points.iter().map(|&point| self.feet(point)).collect();
        let (color, width) = (color(arc.kind), 1.5 * self.view.scale);
        self.canvas.draw_polyline_ex(&line, color).width(width).antialiased(true).done();
        let ghost = match arc.kind {
            Kind::Full => Some(peak(self.body, arc)),
            Kind::Running | Kind::Coyote if arc.lands => arc.points.last().copied(),
            _ => None,
        };
        if let Some(position) = ghost {
            let corners =
                self.corners().map(|corner| self.view.to_screen * to_engine(position + corner));
            // A polygon would have to be triangulated, which fails when it is tiny.
            let (colors, no_texture) = ([color.with_alpha(0.2)].into(), PackedVector2Array::new());
            self.canvas.draw_primitive(&corners.into(), &colors, &no_texture);
        }
    }

    fn label(&mut self, arc: &Arc, text: &str) {
        let up = self.body.settings.up_vector();
        let height = self.outline.reach(up) + self.outline.reach(-up);
        // These labels have to clear the ghost, and the higher arc from the edge.
        let lift = match arc.kind {
            Kind::Full => height,
            Kind::Coyote => height / 2.0,
            _ => 0.0,
        };
        self.text(text, self.feet(peak(self.body, arc) + up * lift), color(arc.kind));
    }

    fn text(&mut self, text: &str, above: Vector2, color: Color) {
        let Some(font) = self.canvas.get_theme_default_font() else { return };
        let size = self.canvas.get_theme_default_font_size();
        let width = font.get_string_size_ex(text).font_size(size).done().x;
        let at = above - Vector2::new(width / 2.0, 6.0 * self.view.scale);
        let outline = self.canvas.draw_string_outline_ex(&font, at, text).font_size(size);
        outline.size(size / 3).modulate(palette::OUTLINE).done();
        self.canvas.draw_string_ex(&font, at, text).font_size(size).modulate(color).done();
    }
}
