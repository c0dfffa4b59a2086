//! Why a call changed nothing.

use std::fmt;

use glam::DVec2;

use crate::limits;

#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Error {
    /// Negative, not finite, or beyond [`limits::DELTA`].
    TimeStep(f64),
    /// Not finite.
    Velocity(DVec2),
    /// Not finite, or beyond [`limits::COORDINATE`].
    Position(DVec2),
    /// Any other number that is not finite, or is out of its range.
    Value { name: &'static str, value: f64 },
    /// A route has no points.
    NoPoints,
    /// The id names nothing in this level, or no character or actor.
    UnknownId,
    /// The shape was added with [`Level::add`](crate::Level::add).
    NotAPlatform,
    /// More than [`limits::SHAPES`] convex shapes lie in the way.
    TooManyShapes,
    /// A search would need more than [`limits::NAV_FLOORS`] floors or [`limits::NAV_CHUNKS`] chunks.
    LevelTooLarge,
    /// The [`Host`](crate::world::Host) could not read the body, or the level round it.
    Unreadable,
    /// A crowd already has [`limits::ACTORS`].
    TooManyActors,
    /// A list must have one value for each actor.
    Length { given: usize, wanted: usize },
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::TimeStep(delta) => {
                write!(out, "the time step is {delta}; pass from 0 to {} seconds", limits::DELTA)
            }
            Self::Velocity(velocity) => write!(out, "the velocity is {velocity}; keep it finite"),
            Self::Position(at) => {
                write!(out, "the position is {at}; keep it within {} px", limits::COORDINATE)
            }
            Self::Value { name, value } => write!(out, "{name} is {value}, which is out of range"),
            Self::NoPoints => write!(out, "the route has no points; give it at least one"),
            Self::UnknownId => write!(out, "the id is of another level, or has been removed"),
            Self::NotAPlatform => write!(out, "the shape is fixed; add it with add_platform"),
            Self::TooManyShapes => {
                write!(
                    out,
                    "over {} shapes are in the way; merge them, or slow down",
                    limits::SHAPES
                )
            }
            Self::LevelTooLarge => write!(
                out,
                "the search covers over {} floors or {} squares of 512 px; split the level",
                limits::NAV_FLOORS,
                limits::NAV_CHUNKS
            ),
            Self::Unreadable => write!(out, "the host could not read the body or its level"),
            Self::TooManyActors => {
                write!(out, "the crowd is at its limit of {} actors", limits::ACTORS)
            }
            Self::Length { given, wanted } => {
                write!(out, "the list has {given} values, and the crowd {wanted} actors")
            }
        }
    }
}

impl std::error::Error for Error {}

/// The numbers must be within [`limits::MAGNITUDE`] too.
#[inline]
pub(crate) fn require_finite(name: &'static str, values: &[f64]) -> Result<(), Error> {
    match values.iter().find(|value| !(..=limits::MAGNITUDE).contains(&value.abs())) {
        Some(&value) => Err(out_of_range(name, value)),
        None => Ok(()),
    }
}

/// For a length, time or speed, which must be finite and not negative.
#[inline]
pub(crate) fn require_amount(name: &'static str, value: f64) -> Result<(), Error> {
    require_up_to(f64::MAX, name, value)
}

/// For a distance that a step may have to search.
#[inline]
pub(crate) fn require_length(name: &'static str, value: f64) -> Result<(), Error> {
    require_up_to(limits::COORDINATE, name, value)
}

/// Numbers with no minus sign are in the order of their bits, so one comparison tests both ends.
#[inline(always)]
fn require_up_to(most: f64, name: &'static str, value: f64) -> Result<(), Error> {
    let in_range = (value + 0.0).to_bits() <= most.to_bits();
    if in_range { Ok(()) } else { Err(out_of_range(name, value)) }
}

/// Out of line, or every step would get each of its errors ready before it tests for them.
#[cold]
#[inline(never)]
fn out_of_range(name: &'static str, value: f64) -> Error {
    Error::Value { name, value }
}

#[inline]
pub(crate) fn require_velocity(velocity: DVec2) -> Result<(), Error> {
    if velocity.is_finite() { Ok(()) } else { Err(Error::Velocity(velocity)) }
}

#[inline]
pub(crate) fn require_position(position: DVec2) -> Result<(), Error> {
    let in_range = position.abs().cmple(DVec2::splat(limits::COORDINATE)).all();
    if in_range { Ok(()) } else { Err(Error::Position(position)) }
}

#[inline]
pub(crate) fn require_time_step(delta: f64) -> Result<(), Error> {
    if (0.0..=limits::DELTA).contains(&delta) { Ok(()) } else { Err(Error::TimeStep(delta)) }
}
