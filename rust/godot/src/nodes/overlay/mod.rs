//! An in-game view of a body's contacts, timers and recent path.

use std::collections::VecDeque;

use godot::classes::notify::CanvasItemNotification as Notification;
use godot::classes::{Engine, INode2D, RenderingServer, ThemeDb};
use godot::prelude::*;
use surefoot_core::{Assists, State};

use crate::nodes::body::PlatformerBody2D;
use crate::nodes::palette;
use crate::report::{self, Reported};
use crate::runtime;

const NO_BODY: &str = "PlatformerOverlay2D only shows a PlatformerBody2D. Make it a child of one.";

/// Far enough above the default of 0 that the body has moved before it is looked at.
const PRIORITY: i32 = 1000;

const NORMAL_LENGTH: f32 = 14.0;
const FONT_SIZE: i32 = 10;
const BAR: Vector2 = Vector2::new(30.0, 4.0);

/// Draws its parent body's contacts, timers and recent path in the running game.
///
/// It shows while Debug > Visible Collision Shapes is on, so it can stay in a finished game. The
/// path is green on the floor, orange in coyote time and blue in the air. Each contact is a dot with
/// its normal, and the bars are what is left of coyote time, the jump buffer and a drop.
#[derive(GodotClass)]
#[class(tool, base = Node2D)]
pub struct PlatformerOverlay2D {
    /// Shows the overlay even while collision shapes are hidden.
    #[export]
    always_show: bool,
    /// How many seconds of the body's path are drawn. 0 turns the path off.
    #[export(range = (0.0, 10.0, 0.1, or_greater, suffix = "s"))]
    #[var(set)]
    trail_time: f64,

    trail: VecDeque<(Vector2, Color)>,
    reported: Reported,
    base: Base<Node2D>,
}

#[godot_api]
impl INode2D for PlatformerOverlay2D {
    fn init(base: Base<Node2D>) -> Self {
        base.to_init_gd().set_physics_process_priority(PRIORITY);
        let (trail, reported) = Default::default();
        Self { always_show: false, trail_time: 1.5, trail, reported, base }
    }

    fn on_notification(&mut self, what: Notification) {
        match what {
            Notification::ENTER_TREE if !Engine::singleton().is_editor_hint() => self.begin(),
            Notification::INTERNAL_PHYSICS_PROCESS => self.record(),
            Notification::DRAW => self.draw_all(),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        report::setup_warnings([(self.body().is_none(), NO_BODY)])
    }
}

#[godot_api]
impl PlatformerOverlay2D {
    /// The path that is being drawn, oldest first, in global coordinates. Empty while hidden.
    #[func]
    fn get_trail(&self) -> PackedVector2Array {
        self.trail.iter().map(|&(point, _)| point).collect()
    }

    #[func]
    fn set_trail_time(&mut self, seconds: f64) {
        let node = self.base().clone().upcast::<Node>();
        self.reported.set_amount(&node, "trail_time", &mut self.trail_time, seconds);
    }
}

impl PlatformerOverlay2D {
    fn body(&self) -> Option<Gd<PlatformerBody2D>> {
        self.base().get_parent()?.try_cast().ok()
    }

    fn begin(&mut self) {
        if self.body().is_none() {
            self.reported.error(&self.to_gd(), "parent", NO_BODY);
        }
        self.trail.clear();
        // Drawing in the world keeps the text upright and the path still, whatever the body does.
        let mut node = self.base_mut();
        node.set_as_top_level(true);
        node.set_transform(Transform2D::IDENTITY);
        node.set_z_index(RenderingServer::CANVAS_ITEM_Z_MAX);
        node.set_physics_process_internal(true);
    }

    fn record(&mut self) {
        let shown = self.base().is_visible_in_tree()
            && (self.always_show || self.base().get_tree().is_debugging_collisions_hint());
        match self.body().filter(|_| shown) {
            Some(body) => {
                let color = runtime::with_state(body.instance_id_unchecked(), |state, _| {
                    footing_color(state)
                });
                let ticks =
                    self.trail_time * f64::from(Engine::singleton().get_physics_ticks_per_second());
                self.trail.push_back((body.get_global_position(), color));
                self.trail
                    .drain(..self.trail.len().saturating_sub((ticks as usize).saturating_add(1)));
            }
            None if self.trail.is_empty() => return,
            None => self.trail.clear(),
        }
        self.base_mut().queue_redraw();
    }

    fn draw_all(&mut self) {
        let (Some(mut body), Some(&(position, _))) = (self.body(), self.trail.back()) else {
            return;
        };
        let (points, colors): (PackedVector2Array, PackedColorArray) =
            self.trail.iter().copied().unzip();
        let (state, assists) =
            runtime::with_state(body.instance_id_unchecked(), |state, settings| {
                (*state, settings.assists)
            });
        let mut canvas = self.base_mut();
        if points.len() > 1 {
            canvas.draw_polyline_colors_ex(&points, &colors).width(1.0).done();
        }
        draw_contacts(&mut canvas, &mut body);
        draw_panel(&mut canvas, position + Vector2::new(20.0, -56.0), &state, &assists);
    }
}

fn footing_color(state: &State) -> Color {
    match (state.is_on_floor(), state.jump.can_jump()) {
        (true, _) => palette::FLOOR,
        (false, true) => palette::COYOTE,
        (false, false) => palette::AIR,
    }
}

fn draw_contacts(canvas: &mut Node2D, body: &mut Gd<PlatformerBody2D>) {
    for index in 0..body.call("get_slide_collision_count", &[]).try_to().unwrap_or(0) {
        let collision = body.call("get_slide_collision", vslice![index]);
        let [point, normal] =
            ["get_position", "get_normal"].map(|get| collision.call(get, &[]).to());
        canvas.draw_circle(point, 2.0, palette::OBSTACLE);
        canvas
            .draw_line_ex(point, point + normal * NORMAL_LENGTH, palette::OBSTACLE)
            .width(1.0)
            .done();
    }
}

fn draw_panel(canvas: &mut Node2D, corner: Vector2, state: &State, assists: &Assists) {
    let Some(font) = ThemeDb::singleton().get_fallback_font() else { return };
    let flags = [
        (state.is_on_floor(), "floor"),
        (!state.is_on_floor(), "air"),
        (state.is_on_one_way(), "one-way"),
        (state.is_on_wall(), "wall"),
        (state.is_on_ceiling(), "ceiling"),
        (state.is_crushed(), "crushed"),
    ];
    let flags: Vec<_> = flags.iter().filter(|(on, _)| *on).map(|&(_, name)| name).collect();
    let timers = [
        ("coyote", state.jump.coyote_time_left(assists), assists.coyote_window),
        ("buffer", state.jump.buffer_time_left(assists), assists.buffer_window),
        ("drop", state.drop_time_left(assists), assists.drop_through_time),
    ];
    let write = |canvas: &mut Node2D, at: Vector2, text: &str| {
        let outline = canvas.draw_string_outline_ex(&font, at, text).font_size(FONT_SIZE);
        outline.size(3).modulate(palette::OUTLINE).done();
        canvas.draw_string_ex(&font, at, text).font_size(FONT_SIZE).modulate(palette::TEXT).done();
    };
    write(canvas, corner, &flags.join(", "));
    for (row, (name, left, full)) in (1..).zip(timers) {
        let at = corner + Vector2::DOWN * (row * (FONT_SIZE + 1)) as f32;
        let share = if full > 0.0 { (left / full) as f32 } else { 0.0 };
        let bar = Rect2::new(at - Vector2::new(0.0, BAR.y + 1.0), BAR);
        canvas.draw_rect(bar.grow(1.0), palette::OUTLINE);
        canvas.draw_rect(Rect2 { size: BAR * Vector2::new(share, 1.0), ..bar }, palette::COYOTE);
        write(canvas, at + Vector2::RIGHT * (BAR.x + 4.0), name);
    }
}
