//! A line in the world, drawn for a node that is no canvas item.

use godot::classes::RenderingServer;
use godot::prelude::*;
use surefoot_core::DVec2;

use crate::engine::convert::to_engine;

pub struct RouteLine(Rid);

impl RouteLine {
    pub fn new(canvas: Rid) -> Self {
        let mut server = RenderingServer::singleton();
        let item = server.canvas_item_create();
        server.canvas_item_set_parent(item, canvas);
        server.canvas_item_set_z_index(item, RenderingServer::CANVAS_ITEM_Z_MAX);
        Self(item)
    }

    pub fn draw(&self, points: &[DVec2], color: Color) {
        let mut server = RenderingServer::singleton();
        server.canvas_item_clear(self.0);
        if let [_, .., end] = *points {
            let (line, colors) = (points.iter().copied().map(to_engine).collect(), [color].into());
            server
                .canvas_item_add_polyline_ex(self.0, &line, &colors)
                .width(2.0)
                .antialiased(true)
                .done();
            server.canvas_item_add_circle(self.0, to_engine(end), 3.0, color);
        }
    }
}

impl Drop for RouteLine {
    fn drop(&mut self) {
        RenderingServer::singleton().free_rid(self.0);
    }
}
