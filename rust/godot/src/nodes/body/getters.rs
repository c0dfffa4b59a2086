//! What the last move left. These include every state getter of CharacterBody2D.

use godot::classes::TileData;
use godot::prelude::*;
use surefoot_core::State;

use super::PlatformerBody2D;
use crate::engine::convert::to_engine;
use crate::nodes::collision::PlatformerCollision2D;
use crate::runtime::{self, SlideCollision};

#[godot_api(secondary)]
impl PlatformerBody2D {
    /// Whether the body stands on a floor, one-way or solid. It stays `true` at no vertical speed.
    #[cfg(doc)]
    #[func]
    fn is_on_floor(&self) -> bool {}

    /// Whether the body is on the floor, and touches no wall or ceiling.
    #[func(gd_self)]
    fn is_on_floor_only(this: Gd<Self>) -> bool {
        read(&this, flags) == [true, false, false]
    }

    /// Whether the last move ran into a wall, or slid along one.
    #[cfg(doc)]
    #[func]
    fn is_on_wall(&self) -> bool {}

    /// Whether the body is on a wall, and touches no floor or ceiling.
    #[func(gd_self)]
    fn is_on_wall_only(this: Gd<Self>) -> bool {
        read(&this, flags) == [false, true, false]
    }

    /// Whether the last move ran into a ceiling.
    #[cfg(doc)]
    #[func]
    fn is_on_ceiling(&self) -> bool {}

    /// Whether the body is on a ceiling, and touches no floor or wall.
    #[func(gd_self)]
    fn is_on_ceiling_only(this: Gd<Self>) -> bool {
        read(&this, flags) == [false, false, true]
    }

    /// Whether the body stands on nothing but one-way surfaces.
    #[func(gd_self)]
    fn is_on_one_way(this: Gd<Self>) -> bool {
        read(&this, State::is_on_one_way)
    }

    /// Whether a one-way surface is being ignored for a drop.
    #[func(gd_self)]
    fn is_dropping_through(this: Gd<Self>) -> bool {
        read(&this, State::is_dropping)
    }

    /// The direction that the floor faces, or zero in the air.
    #[func(gd_self)]
    fn get_floor_normal(this: Gd<Self>) -> Vector2 {
        to_engine(read(&this, State::floor_normal))
    }

    /// The angle between the floor's normal and `up_direction`, in radians. It is never negative.
    #[func(gd_self)]
    fn get_floor_angle(this: Gd<Self>, #[opt(default = Vector2::UP)] up_direction: Vector2) -> f32 {
        Self::get_floor_normal(this).dot(up_direction).clamp(-1.0, 1.0).acos()
    }

    /// The direction that the last wall faced. It is kept after leaving the wall.
    #[func(gd_self)]
    fn get_wall_normal(this: Gd<Self>) -> Vector2 {
        to_engine(read(&this, State::wall_normal))
    }

    /// How far the last move went by the body's own velocity.
    #[func(gd_self)]
    fn get_last_motion(this: Gd<Self>) -> Vector2 {
        to_engine(read(&this, State::last_motion))
    }

    /// How far the last move went, with what platforms added.
    #[func(gd_self)]
    fn get_position_delta(this: Gd<Self>) -> Vector2 {
        to_engine(read(&this, State::position_delta))
    }

    /// The velocity that the last move really had, with slopes and platforms.
    #[func(gd_self)]
    fn get_real_velocity(this: Gd<Self>) -> Vector2 {
        to_engine(read(&this, State::real_velocity))
    }

    /// The velocity of the platform or conveyor that carries the body.
    #[func(gd_self)]
    fn get_platform_velocity(this: Gd<Self>) -> Vector2 {
        to_engine(read(&this, State::platform_velocity))
    }

    /// Seconds in which a jump still counts. On the floor it is the whole `coyote_window`.
    #[func(gd_self)]
    fn get_coyote_time_left(this: Gd<Self>) -> f64 {
        runtime::with_state(this.instance_id_unchecked(), |state, settings| {
            state.jump.coyote_time_left(&settings.assists)
        })
    }

    /// Seconds for which a recorded press is still kept, or 0 if there is none.
    #[func(gd_self)]
    fn get_buffer_time_left(this: Gd<Self>) -> f64 {
        runtime::with_state(this.instance_id_unchecked(), |state, settings| {
            state.jump.buffer_time_left(&settings.assists)
        })
    }

    /// What is left of `drop_through_time`, or 0 if the body is not dropping.
    #[func(gd_self)]
    fn get_drop_time_left(this: Gd<Self>) -> f64 {
        runtime::with_state(this.instance_id_unchecked(), |state, settings| {
            state.drop_time_left(&settings.assists)
        })
    }

    /// What the body stands on, or `null`. Of two things, it is the one under its middle.
    #[func(gd_self)]
    fn get_floor_collider(this: Gd<Self>) -> Option<Gd<Object>> {
        runtime::floor_of(this.instance_id_unchecked())?.collider()
    }

    /// The data of the tile that the body stands on, or `null`.
    #[func(gd_self)]
    fn get_floor_tile_data(this: Gd<Self>) -> Option<Gd<TileData>> {
        runtime::floor_of(this.instance_id_unchecked())?.tile().map(|(_, data)| data)
    }

    /// How many contacts the last move had. A wall comes first, then a ceiling, then the floor.
    #[func(gd_self)]
    fn get_slide_collision_count(this: Gd<Self>) -> i32 {
        runtime::slide_collisions(this.instance_id_unchecked()).count() as i32
    }

    /// One of the last move's contacts, counted from 0.
    #[func(gd_self)]
    fn get_slide_collision(this: Gd<Self>, slide_idx: i32) -> Option<Gd<PlatformerCollision2D>> {
        let hit = usize::try_from(slide_idx)
            .ok()
            .and_then(|index| runtime::slide_collisions(this.instance_id_unchecked()).nth(index));
        if hit.is_none() {
            let fix = "Keep it below get_slide_collision_count().";
            let message =
                format_args!("the slide collision index is {slide_idx}, and there is none. {fix}");
            runtime::report(this.instance_id_unchecked(), "slide", message);
        }
        Some(collision(&this, hit?))
    }

    /// What the last move ran into, or `null` if it touched nothing. A wall or a ceiling comes before
    /// the floor, unless the body has just landed.
    #[func(gd_self)]
    fn get_last_slide_collision(this: Gd<Self>) -> Option<Gd<PlatformerCollision2D>> {
        Some(collision(&this, runtime::last_slide_collision(this.instance_id_unchecked())?))
    }
}

#[inline]
fn read<T>(body: &Gd<PlatformerBody2D>, getter: impl Fn(&State) -> T) -> T {
    runtime::with_state(body.instance_id_unchecked(), |state, _| getter(state))
}

fn flags(state: &State) -> [bool; 3] {
    [state.is_on_floor(), state.is_on_wall(), state.is_on_ceiling()]
}

fn collision(body: &Gd<PlatformerBody2D>, hit: SlideCollision) -> Gd<PlatformerCollision2D> {
    PlatformerCollision2D::create(hit, body.instance_id_unchecked())
}
