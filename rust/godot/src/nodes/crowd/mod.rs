//! The node that holds a crowd. How its actors move is decided in the core.

mod actors;
mod canvas;
mod steps;

use godot::classes::notify::CanvasItemNotification as Notification;
use godot::classes::{CollisionObject2D, Engine, INode2D, MultiMesh, Texture2D};
use godot::prelude::*;
use surefoot_core::crowd::{Crowd, Rules, Watch};
use surefoot_core::limits;

use super::ticker::SurefootTicker;
use crate::engine::convert::{to_core, to_engine};
use crate::report::{self, NOT_NEGATIVE, Reported};
use crate::runtime;
use canvas::{Canvas, Look, Poses};

/// The most columns or rows in a sprite sheet.
const MOST_FRAMES: i64 = 256;

const NO_TEXTURE: &str =
    "The actors are not drawn. Set a texture, or hide this node if a script draws them.";
const NO_MASK: &str = "The actors collide with nothing, and will fall for ever. Put the level's layer in collision_mask.";

/// Up to 250,000 enemies, coins or pieces of debris that have no nodes.
///
/// Each actor is a box that moves by the rules of a [PlatformerBody2D], on slopes, one-way surfaces
/// and moving platforms. Actors do not collide with each other, and bodies and areas do not see
/// them. They are stepped on all cores, and drawn in one call. Positions are global, at the middle
/// of the feet, so this node's own transform has no effect.
#[derive(GodotClass)]
#[class(tool, init, base = Node2D)]
pub struct PlatformerCrowd2D {
    /// The width and height of every actor's box, from 1 to 4,096 px.
    #[export]
    #[var(get, set, hint = NONE, hint_string = "suffix:px")]
    actor_size: PhantomVar<Vector2>,
    /// The physics layers that actors collide with.
    #[export(flags_2d_physics)]
    #[var(get, set)]
    collision_mask: PhantomVar<i64>,
    /// Gravity. 0 turns it off.
    #[export(range = (0.0, 4000.0, 1.0, or_greater, suffix = "px/s²"))]
    #[var(get, set)]
    fall_acceleration: PhantomVar<f64>,
    /// The fastest that an actor falls. 0 turns the limit off.
    #[export(range = (0.0, 4000.0, 1.0, or_greater, suffix = "px/s"))]
    #[var(get, set)]
    max_fall_speed: PhantomVar<f64>,
    /// An actor that falls this far without meeting a floor has left the level. It is despawned,
    /// and `actor_lost` is emitted. 0 turns that off.
    #[export(range = (0.0, 100000.0, 1.0, or_greater, suffix = "px"))]
    #[var(get, set)]
    max_fall_distance: PhantomVar<f64>,
    /// Steps on every physics tick. Turn it off to call `step()` yourself, as rollback does.
    #[export]
    #[init(val = true)]
    auto_step: bool,
    /// How many threads step the actors, up to 64. 0 is one for each core. It changes no result.
    #[export(range = (0.0, 64.0, 1.0))]
    #[var(get, set)]
    thread_count: PhantomVar<i64>,

    /// An actor that runs into a wall goes back at the same speed.
    #[export_group(name = "Behavior")]
    #[export]
    #[var(get = is_turning_at_walls, set)]
    turn_at_walls: PhantomVar<bool>,
    /// An actor on a floor turns round before its middle is over a drop.
    #[export]
    #[var(get = is_turning_at_edges, set)]
    turn_at_edges: PhantomVar<bool>,
    /// The share of its speed with which an actor comes back from a floor, a wall or a ceiling.
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(get, set)]
    bounce: PhantomVar<f64>,
    /// On a floor, an actor slows down by this many times `fall_acceleration`. 0.05 is like ice,
    /// and 1 like rubber.
    #[export(range = (0.0, 2.0, 0.01, or_greater))]
    #[var(get, set)]
    floor_friction: PhantomVar<f64>,
    /// The steepest slope that is floor, as for a body.
    #[export(range = (0.0, 88.0, 0.1, radians_as_degrees))]
    #[var(get, set)]
    floor_max_angle: PhantomVar<f64>,
    /// How high a step is followed down, as for a body.
    #[export(range = (0.0, 32.0, 0.1, or_greater, suffix = "px"))]
    #[var(get, set)]
    floor_snap_length: PhantomVar<f64>,

    /// An actor's picture, facing right, with its feet in the middle of the bottom edge. It is
    /// mirrored for those that go left.
    #[export_group(name = "Drawing")]
    #[export]
    #[var(set)]
    texture: Option<Gd<Texture2D>>,
    /// Shifts the picture of an actor that faces right.
    #[export]
    #[var(set, hint = NONE, hint_string = "suffix:px")]
    texture_offset: Vector2,
    /// The columns in the sprite sheet.
    #[export(range = (1.0, 256.0, 1.0))]
    #[var(set)]
    #[init(val = 1)]
    hframes: i64,
    /// The rows in the sprite sheet.
    #[export(range = (1.0, 256.0, 1.0))]
    #[var(set)]
    #[init(val = 1)]
    vframes: i64,
    /// Frames a second, at which each actor cycles through the row that its frame is in. At 0 it
    /// shows just that frame.
    #[export(range = (0.0, 60.0, 0.1, or_greater, suffix = "fps"))]
    #[var(set)]
    frame_rate: f64,

    crowd: Crowd,
    steps: Steps,
    canvas: Canvas,
    poses: Poses,
    ticker: Option<Gd<SurefootTicker>>,
    reported: Reported,
    base: Base<Node2D>,
}

/// What the node keeps from one step to the next.
#[derive(Default)]
struct Steps {
    watches: Vec<(Gd<CollisionObject2D>, Watch)>,
    /// The tick of the last step, unless that was made outside one.
    last_tick: Option<u64>,
    /// An automatic step looks for entries once all else has moved too.
    is_watch_due: bool,
    was_interpolated: bool,
}

#[godot_api]
impl INode2D for PlatformerCrowd2D {
    fn on_notification(&mut self, what: Notification) {
        let is_editing = Engine::singleton().is_editor_hint();
        match what {
            Notification::ENTER_TREE if !is_editing => {
                runtime::add_crowd(&self.node(), Self::after_tweens);
                if self.ticker.is_none() {
                    let ticker =
                        SurefootTicker::add_to(&mut self.base_mut(), Self::step_if_automatic);
                    self.ticker = Some(ticker);
                }
            }
            Notification::PREDELETE => {
                runtime::remove_crowd(self.base().instance_id());
                if let Some(ticker) = self.ticker.take() {
                    SurefootTicker::outlive(ticker, &mut self.base_mut());
                }
            }
            Notification::RESET_PHYSICS_INTERPOLATION if self.base().is_inside_tree() => {
                self.poses = Poses::at(self.base().get_global_transform());
            }
            Notification::DRAW if is_editing => {
                let size = self.get_actor_size();
                canvas::draw_sample(&mut self.node(), self.look().as_ref(), size);
            }
            Notification::DRAW => {
                let (mut node, look) = (self.node(), self.look());
                self.canvas.draw(&mut node, look);
            }
            Notification::VISIBILITY_CHANGED if is_editing => {
                self.base_mut().update_configuration_warnings()
            }
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let rules = self.crowd.rules();
        let is_unseen = self.texture.is_none() && self.base().is_visible();
        let falls_for_ever = rules.mask == 0 && rules.fall_acceleration > 0.0;
        report::setup_warnings([(is_unseen, NO_TEXTURE), (falls_for_ever, NO_MASK)])
    }
}

#[godot_api]
impl PlatformerCrowd2D {
    /// The actor has come to touch `node`, which was given to `watch()`, or has passed right through
    /// it in one step.
    #[signal]
    fn actor_entered(id: i64, node: Gd<CollisionObject2D>);
    /// Moving solids have left the actor no room. It stays between them until it is free or despawned.
    #[signal]
    fn actor_crushed(id: i64);
    /// The actor has been despawned, because it fell farther than `max_fall_distance` or went
    /// 10,000,000 px from the origin.
    #[signal]
    fn actor_lost(id: i64);

    /// What the actors are drawn with: an instance for each, oldest first, in global coordinates. A
    /// despawned actor may leave an instance of no size for a while. It is written at most once in
    /// a frame, and only while this node is visible and has a texture.
    #[func]
    fn get_multimesh(&mut self) -> Gd<MultiMesh> {
        self.canvas.instances().clone()
    }

    #[func]
    fn get_actor_size(&self) -> Vector2 {
        to_engine(self.crowd.rules().size)
    }

    #[func]
    fn set_actor_size(&mut self, size: Vector2) {
        let fix = format!("Give it a width and height from 1 to {} px.", limits::ACTOR_SIZE);
        self.change_rules("actor_size", size, &fix, |rules| rules.size = to_core(size));
    }

    #[func]
    fn get_collision_mask(&self) -> i64 {
        self.crowd.rules().mask.into()
    }

    #[func]
    fn set_collision_mask(&mut self, mask: i64) {
        self.change_rules("collision_mask", mask, "", |rules| rules.mask = mask as u32);
    }

    #[func]
    fn is_turning_at_walls(&self) -> bool {
        self.crowd.rules().turn_at_walls
    }

    #[func]
    fn set_turn_at_walls(&mut self, enabled: bool) {
        self.change_rules("turn_at_walls", enabled, "", |rules| rules.turn_at_walls = enabled);
    }

    #[func]
    fn is_turning_at_edges(&self) -> bool {
        self.crowd.rules().turn_at_edges
    }

    #[func]
    fn set_turn_at_edges(&mut self, enabled: bool) {
        self.change_rules("turn_at_edges", enabled, "", |rules| rules.turn_at_edges = enabled);
    }

    #[func]
    fn get_fall_acceleration(&self) -> f64 {
        self.crowd.rules().fall_acceleration
    }

    #[func]
    fn set_fall_acceleration(&mut self, acceleration: f64) {
        self.change_rules("fall_acceleration", acceleration, NOT_NEGATIVE, |rules| {
            rules.fall_acceleration = acceleration
        });
    }

    #[func]
    fn get_max_fall_speed(&self) -> f64 {
        self.crowd.rules().max_fall_speed
    }

    #[func]
    fn set_max_fall_speed(&mut self, speed: f64) {
        self.change_rules("max_fall_speed", speed, NOT_NEGATIVE, |rules| {
            rules.max_fall_speed = speed
        });
    }

    #[func]
    fn get_max_fall_distance(&self) -> f64 {
        self.crowd.rules().max_fall_distance
    }

    #[func]
    fn set_max_fall_distance(&mut self, distance: f64) {
        self.change_rules("max_fall_distance", distance, NOT_NEGATIVE, |rules| {
            rules.max_fall_distance = distance
        });
    }

    #[func]
    fn get_bounce(&self) -> f64 {
        self.crowd.rules().bounce
    }

    #[func]
    fn set_bounce(&mut self, bounce: f64) {
        self.change_rules("bounce", bounce, "Give it a value from 0 to 1.", |rules| {
            rules.bounce = bounce
        });
    }

    #[func]
    fn get_floor_friction(&self) -> f64 {
        self.crowd.rules().floor_friction
    }

    #[func]
    fn set_floor_friction(&mut self, friction: f64) {
        self.change_rules("floor_friction", friction, NOT_NEGATIVE, |rules| {
            rules.floor_friction = friction
        });
    }

    #[func]
    fn get_floor_max_angle(&self) -> f64 {
        self.crowd.rules().floor_max_angle
    }

    #[func]
    fn set_floor_max_angle(&mut self, radians: f64) {
        self.change_rules("floor_max_angle", radians, NOT_NEGATIVE, |rules| {
            rules.floor_max_angle = radians
        });
    }

    #[func]
    fn get_floor_snap_length(&self) -> f64 {
        self.crowd.rules().snap_length
    }

    #[func]
    fn set_floor_snap_length(&mut self, length: f64) {
        let fix = format!("Give it a length from 0 to {} px.", limits::COORDINATE);
        self.change_rules("floor_snap_length", length, &fix, |rules| rules.snap_length = length);
    }

    #[func]
    fn get_thread_count(&self) -> i64 {
        self.crowd.thread_count() as i64
    }

    #[func]
    fn set_thread_count(&mut self, count: i64) {
        if self.crowd.set_thread_count(count.try_into().unwrap_or(usize::MAX)).is_err() {
            let fix = format!("Give it a value from 0 to {}.", limits::THREADS);
            self.refuse("thread_count", count, &fix);
        }
    }

    #[func]
    fn set_texture(&mut self, texture: Option<Gd<Texture2D>>) {
        self.texture = texture;
        self.show_change();
    }

    #[func]
    fn set_texture_offset(&mut self, offset: Vector2) {
        if !offset.is_finite() {
            return self.refuse("texture_offset", offset, "Give it a finite value.");
        }
        self.texture_offset = offset;
        self.show_change();
    }

    #[func]
    fn set_hframes(&mut self, count: i64) {
        self.hframes = self.frame_count("hframes", count).unwrap_or(self.hframes);
        self.show_change();
    }

    #[func]
    fn set_vframes(&mut self, count: i64) {
        self.vframes = self.frame_count("vframes", count).unwrap_or(self.vframes);
        self.show_change();
    }

    #[func]
    fn set_frame_rate(&mut self, rate: f64) {
        if !(0.0..f64::INFINITY).contains(&rate) {
            return self.refuse("frame_rate", rate, NOT_NEGATIVE);
        }
        self.frame_rate = rate;
        self.canvas.is_stale = true;
    }
}

impl PlatformerCrowd2D {
    fn node(&self) -> Gd<Node2D> {
        self.base().clone()
    }

    /// Lends the crowd for a change that may show.
    fn crowd_mut(&mut self) -> &mut Crowd {
        self.canvas.is_stale = true;
        &mut self.crowd
    }

    fn look(&self) -> Option<Look> {
        let grid = glam::UVec2::new(self.hframes as u32, self.vframes as u32);
        let (texture, node) = (self.texture.as_ref()?, self.base());
        Some(Look::new(texture, grid, self.texture_offset, &node, self.poses.shown(&node)))
    }

    fn change_rules(
        &mut self,
        name: &'static str,
        value: impl std::fmt::Display,
        fix: &str,
        change: impl FnOnce(&mut Rules),
    ) {
        let mut rules = *self.crowd.rules();
        change(&mut rules);
        match self.crowd.set_rules(rules) {
            Ok(()) => self.show_change(),
            Err(_) => self.refuse(name, value, fix),
        }
    }

    fn frame_count(&mut self, name: &'static str, count: i64) -> Option<i64> {
        let is_valid = (1..=MOST_FRAMES).contains(&count);
        if !is_valid {
            self.refuse(name, count, &format!("Give it a value from 1 to {MOST_FRAMES}."));
        }
        is_valid.then_some(count)
    }

    /// A running game finds out by itself, before each frame.
    fn show_change(&mut self) {
        if Engine::singleton().is_editor_hint() {
            self.base_mut().queue_redraw();
            self.base_mut().update_configuration_warnings();
        }
    }

    fn refuse(&mut self, name: &'static str, value: impl std::fmt::Display, fix: &str) {
        self.reported.refuse(&self.to_gd(), name, value, fix);
    }

    fn error(&mut self, topic: &'static str, message: impl std::fmt::Display) {
        self.reported.error(&self.to_gd(), topic, message);
    }
}
