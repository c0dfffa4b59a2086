//! Format version 1, which release 0.1.0 wrote, and its migration to today's state.
//!
//! The order and types of these fields are that format. Never change them, and never put one of
//! today's types among them: only the `From` impls follow the state.

use serde::Deserialize;

use crate::motor::abilities::dash::Dash;
use crate::motor::abilities::wall::{Wall, WallTouch};
use crate::{DVec2, body, motor};

/// The tag, the version and one byte of length.
pub(super) const HEADER: usize = 3;

type Vector = [f64; 2];

#[derive(Deserialize)]
pub(super) struct Body {
    position: Vector,
    velocity: Vector,
    floor_normal: Option<Vector>,
    on_one_way: bool,
    on_wall: bool,
    wall_normal: Vector,
    on_ceiling: bool,
    footing: Footing,
    press_age: Option<f64>,
    drop: Option<(f64, Vector)>,
    crushed: Option<Direction>,
    ride: Option<(Vector, f64)>,
    carried: Option<(Vector, f64)>,
    total_motion: Vector,
    own_motion: Vector,
    delta: f64,
    feet: f64,
    placed: Option<Vector>,
}

#[derive(Deserialize)]
enum Footing {
    None,
    Floor,
    Coyote { age: f64, lift: f64 },
}

#[derive(Deserialize)]
enum Direction {
    Up,
    Left,
    Right,
    Down,
}

#[derive(Deserialize)]
pub(super) struct Motor {
    activity: Activity,
    facing: Side,
    mean_rise: f64,
    end_rise: f64,
    was_on_floor: bool,
    jump_was_held: bool,
    dash_was_held: bool,
    jump_height: Option<f64>,
    air_jumps_used: u32,
    wall: Option<(Side, f64)>,
    control_lock: f64,
    dash: Option<f64>,
    dash_cooldown: f64,
    air_dashes_used: u32,
}

#[derive(Deserialize)]
enum Activity {
    Idle,
    Run,
    Jump,
    Fall,
    WallSlide,
    Dash,
}

#[derive(Deserialize)]
enum Side {
    Left,
    Right,
}

impl From<Body> for body::State {
    fn from(old: Body) -> Self {
        let vector = DVec2::from_array;
        Self {
            position: vector(old.position),
            velocity: vector(old.velocity),
            floor_normal: old.floor_normal.map(vector),
            on_one_way: old.on_one_way,
            on_wall: old.on_wall,
            wall_normal: vector(old.wall_normal),
            on_ceiling: old.on_ceiling,
            jump: body::JumpWindows { footing: old.footing.into(), press_age: old.press_age },
            drop: old.drop.map(|(age, at)| body::DropThrough { age, anchor: vector(at) }),
            crushed: old.crushed.map(Into::into),
            crushed_both_ways: false,
            pushed: Default::default(),
            ride: old.ride.map(|(v, good_for)| body::Ride { velocity: vector(v), good_for }),
            carried: old.carried.map(|(by, seconds)| body::Carried { by: vector(by), seconds }),
            last_move: body::LastMove {
                total: vector(old.total_motion),
                own: vector(old.own_motion),
                delta: old.delta,
            },
            feet: old.feet,
            placed: old.placed.map(vector),
            ..Self::default()
        }
    }
}

impl From<Footing> for body::Footing {
    fn from(old: Footing) -> Self {
        match old {
            Footing::None => Self::None,
            Footing::Floor => Self::Floor,
            Footing::Coyote { age, lift } => Self::Coyote { age, lift },
        }
    }
}

impl From<Direction> for crate::Direction {
    fn from(old: Direction) -> Self {
        match old {
            Direction::Up => Self::Up,
            Direction::Left => Self::Left,
            Direction::Right => Self::Right,
            Direction::Down => Self::Down,
        }
    }
}

impl From<Motor> for motor::Motor {
    fn from(old: Motor) -> Self {
        Self {
            activity: old.activity.into(),
            facing: old.facing.into(),
            flight: motor::Flight { mean: old.mean_rise, end: old.end_rise },
            was_on_floor: old.was_on_floor,
            jump_was_held: old.jump_was_held,
            jump_height: old.jump_height,
            air_jumps_used: old.air_jumps_used,
            wall: Wall { touch: old.wall.map(|(side, age)| WallTouch { side: side.into(), age }) },
            control_lock: old.control_lock,
            dash: Dash {
                was_held: old.dash_was_held,
                done: old.dash,
                cooldown: old.dash_cooldown,
                air_dashes_used: old.air_dashes_used,
                aim: None,
            },
            ..Self::default()
        }
    }
}

impl From<Activity> for motor::Activity {
    fn from(old: Activity) -> Self {
        match old {
            Activity::Idle => Self::Idle,
            Activity::Run => Self::Run,
            Activity::Jump => Self::Jump,
            Activity::Fall => Self::Fall,
            Activity::WallSlide => Self::WallSlide,
            Activity::Dash => Self::Dash,
        }
    }
}

impl From<Side> for motor::Side {
    fn from(old: Side) -> Self {
        match old {
            Side::Left => Self::Left,
            Side::Right => Self::Right,
        }
    }
}
