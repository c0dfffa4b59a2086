//! How a `PlatformerZone2D` draws its box.

use godot::prelude::*;
use surefoot_core::ZoneKind;

use crate::nodes::palette;

const RUNG_SPACING: f32 = 8.0;
const ARROW_SPACING: f32 = 32.0;
const ARROW_LENGTH: f32 = 12.0;
/// Along each axis, so that a vast zone is quick to draw.
const MOST_MARKS: f32 = 48.0;

fn color_of(kind: ZoneKind) -> Color {
    match kind {
        ZoneKind::Ladder => palette::LADDER,
        ZoneKind::Water => palette::WATER,
        ZoneKind::Wind => palette::WIND,
    }
}

/// A ladder has rungs, and water a surface. Arrows point along `flow`, in the node's coordinates.
pub fn draw(canvas: &mut Node2D, size: Vector2, kind: ZoneKind, flow: Vector2) {
    let (rect, color) = (Rect2::new(-size / 2.0, size), color_of(kind));
    canvas.draw_rect(rect, color.with_alpha(0.2));
    canvas.draw_rect_ex(rect, color).filled(false).done();
    let middles = |length: f32, spacing: f32| {
        let count = (length / spacing).clamp(1.0, MOST_MARKS).floor();
        (0..count as u32).map(move |index| length * ((index as f32 + 0.5) / count - 0.5))
    };
    let mut line_at = |y: f32, width: f32| {
        let (left, right) = (Vector2::new(rect.position.x, y), Vector2::new(rect.end().x, y));
        canvas.draw_line_ex(left, right, color).width(width).done();
    };
    if kind != ZoneKind::Wind {
        line_at(rect.position.y + 0.75, 1.5);
    }
    if kind == ZoneKind::Ladder {
        middles(size.y, RUNG_SPACING).for_each(|y| line_at(y, -1.0));
    }
    let Some(half) = flow.try_normalized().map(|way| way * ARROW_LENGTH / 2.0) else { return };
    for x in middles(size.x, ARROW_SPACING) {
        for y in middles(size.y, ARROW_SPACING) {
            let (tip, barb) = (Vector2::new(x, y) + half, half.orthogonal() / 2.0);
            for from in [tip - half * 2.0, tip - half / 2.0 + barb, tip - half / 2.0 - barb] {
                canvas.draw_line(from, tip, color);
            }
        }
    }
}
