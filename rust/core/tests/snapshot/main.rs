//! Snapshots: old ones open, bad ones are refused, and the format has room to grow.

mod damage;
mod fixtures;
mod sections;
#[path = "../support/mod.rs"]
mod support;
