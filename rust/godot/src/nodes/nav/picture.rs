//! What a reach has found, and drawing it.

use godot::classes::{CanvasItem, ThemeDb};
use godot::prelude::*;
use surefoot_core::nav::{Access, Nav, Reach};
use surefoot_core::{Aabb, DVec2, Error};

use crate::engine::convert::to_engine;
use crate::nodes::palette;

/// In the screen's pixels.
const FLOOR_WIDTH: f32 = 4.0;
const LINE_WIDTH: f32 = 2.0;
const FONT_SIZE: i32 = 14;

#[derive(Default)]
pub struct Picture {
    /// The ends of each line, for reachable floors, traps and unreachable floors.
    floors: [PackedVector2Array; 3],
    traps: Vec<Aabb>,
    tight_jumps: Vec<PackedVector2Array>,
    pub route: PackedVector2Array,
    /// Shown over the body.
    pub caption: String,
}

pub fn to_line(points: &[DVec2]) -> PackedVector2Array {
    points.iter().copied().map(to_engine).collect()
}

impl Picture {
    pub fn of(reach: &Reach, nav: &mut Nav) -> Result<Self, Error> {
        let mut floors = <[Vec<DVec2>; 3]>::default();
        for (line, access) in reach.floors(nav) {
            let index = match access {
                Access::Reachable => 0,
                Access::Trap => 1,
                Access::Unreachable => 2,
            };
            floors[index].extend(line.windows(2).flatten());
        }
        Ok(Self {
            floors: floors.map(|ends| to_line(&ends)),
            traps: reach.traps(nav),
            tight_jumps: reach.tight_jumps(nav)?.iter().map(|line| to_line(line)).collect(),
            ..Self::default()
        })
    }

    /// `pixel` is the size of a pixel of the screen in the world, and `anchor` is where the body is.
    pub fn draw(&self, canvas: &mut CanvasItem, pixel: f32, anchor: Vector2) {
        let to_own = canvas.get_global_transform().affine_inverse();
        canvas.draw_set_transform_matrix(to_own);
        let rect = |bounds: &Aabb| Rect2::new(to_engine(bounds.min), to_engine(bounds.size()));
        self.traps
            .iter()
            .for_each(|trap| canvas.draw_rect(rect(trap), palette::TRAP.with_alpha(0.2)));
        let colors = [palette::FLOOR, palette::TRAP, palette::OBSTACLE];
        for (ends, color) in self.floors.iter().zip(colors).filter(|(ends, _)| !ends.is_empty()) {
            canvas
                .draw_multiline_ex(ends, palette::OUTLINE)
                .width((FLOOR_WIDTH + 2.0) * pixel)
                .done();
            canvas.draw_multiline_ex(ends, color).width(FLOOR_WIDTH * pixel).done();
        }
        let jumps = self.tight_jumps.iter().map(|line| (line, palette::COYOTE));
        for (line, color) in jumps.chain([(&self.route, palette::TEXT)]).filter(|it| it.0.len() > 1)
        {
            canvas.draw_polyline_ex(line, color).width(LINE_WIDTH * pixel).done();
        }

        let Some(font) = ThemeDb::singleton().get_fallback_font() else { return };
        let mut write = |text: &str, at: Vector2, color: Color| {
            let place = Transform2D::IDENTITY.scaled(Vector2::splat(pixel)).translated(at);
            canvas.draw_set_transform_matrix(to_own * place);
            let width = font.get_string_size_ex(text).font_size(FONT_SIZE).done().x;
            let corner = Vector2::new(-width / 2.0, -6.0);
            let outline = canvas.draw_string_outline_ex(&font, corner, text).font_size(FONT_SIZE);
            outline.size(5).modulate(palette::OUTLINE).done();
            canvas.draw_string_ex(&font, corner, text).font_size(FONT_SIZE).modulate(color).done();
        };
        for trap in &self.traps {
            write("trap", to_engine(trap.center().with_y(trap.min.y)), palette::TEXT);
        }
        for line in &self.tight_jumps {
            let peak = line.as_slice().iter().min_by(|a, b| a.y.total_cmp(&b.y));
            peak.into_iter().for_each(|&peak| write("only just", peak, palette::COYOTE));
        }
        write(&self.caption, anchor, palette::TEXT);
    }
}
