//! What characters in a world can do: shove, keep to whole pixels, and probe.
//! Unless a test says otherwise, a character is 12 px wide and 24 px high, and placed by its feet.

mod hero;
mod pixels;
mod probes;
mod shoving;
mod stage;
#[path = "../support/mod.rs"]
mod support;
