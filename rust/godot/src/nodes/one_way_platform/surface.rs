//! How a `OneWayPlatform` draws its box.

use godot::prelude::*;

use crate::nodes::palette;

const ARROW_SPACING: f32 = 32.0;
const ARROW_SIZE: f32 = 3.0;
const MOST_ARROWS: f32 = 256.0;

/// Arrows point the way that bodies pass. The top is dashed if they can also drop through it.
pub fn draw(canvas: &mut Node2D, size: Vector2, one_way: bool, allows_drop: bool) {
    let rect = Rect2::new(-size / 2.0, size);
    let color = if one_way { palette::ONE_WAY } else { palette::SOLID };
    canvas.draw_rect(rect, color.with_alpha(0.3));
    if !one_way {
        return canvas.draw_rect_ex(rect, color).filled(false).done();
    }
    // The line lies just inside the box, so that its upper edge is the surface.
    let (left, across) = (rect.position + Vector2::DOWN * 0.75, Vector2::RIGHT * size.x);
    if allows_drop && size.x <= ARROW_SPACING * MOST_ARROWS {
        canvas.draw_dashed_line_ex(left, left + across, color).width(1.5).dash(4.0).done();
    } else {
        canvas.draw_line_ex(left, left + across, color).width(1.5).done();
    }
    let count = (size.x / ARROW_SPACING).clamp(1.0, MOST_ARROWS) as u32;
    for index in 0..count {
        let foot = rect.position + across * (index as f32 + 0.5) / count as f32;
        let corners = [(-1.0, -0.5), (1.0, -0.5), (0.0, -1.75)];
        let arrow = corners.map(|(x, y)| foot + Vector2::new(x, y) * ARROW_SIZE);
        canvas.draw_colored_polygon(&arrow.into(), color);
    }
}
