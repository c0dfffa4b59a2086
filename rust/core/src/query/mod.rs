//! Asking about a level. A query takes a filter and scratch space, and changes nothing else.
//!
//! `Level::gather` copies the shapes of a region into a list of candidates. The solver then
//! asks those many questions. [`Query`] does both for a single question.

mod candidates;
mod filter;
mod gather;
mod single;
mod view;

pub(crate) use candidates::{Candidates, ZoneShape};
pub use filter::{Filter, Poses};
pub(crate) use filter::{Marks, ShapeFilter};
pub use single::{Query, QueryHit, Scratch};
pub(crate) use view::{Ground, Hit, View};
