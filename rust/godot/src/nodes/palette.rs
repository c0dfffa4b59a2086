//! The colours of all that Surefoot draws.

use godot::prelude::*;

pub const ROUTE: Color = Color::from_rgb(1.0, 0.78, 0.35);
pub const STOP: Color = Color { a: 0.6, ..ROUTE };
pub const ONE_WAY: Color = Color::from_rgb(0.4, 0.87, 0.7);
pub const SOLID: Color = Color::from_rgb(0.62, 0.7, 0.85);
pub const LADDER: Color = Color::from_rgb(0.92, 0.7, 0.42);
pub const WATER: Color = Color::from_rgb(0.35, 0.65, 1.0);
pub const WIND: Color = Color::from_rgb(0.85, 0.92, 0.95);

pub const FULL_JUMP: Color = Color::from_rgb(0.96, 0.96, 0.96);
pub const TAP_JUMP: Color = Color::from_rgb(0.5, 0.78, 1.0);
pub const RUNNING_JUMP: Color = Color::from_rgb(0.55, 0.92, 0.5);
pub const COYOTE: Color = Color::from_rgb(1.0, 0.62, 0.3);

pub const FLOOR: Color = RUNNING_JUMP;
pub const AIR: Color = TAP_JUMP;
pub const OBSTACLE: Color = Color::from_rgb(1.0, 0.42, 0.45);

pub const TRAP: Color = Color::from_rgb(0.8, 0.55, 1.0);

pub const TEXT: Color = FULL_JUMP;
pub const OUTLINE: Color = Color::from_rgba(0.0, 0.0, 0.0, 0.8);
