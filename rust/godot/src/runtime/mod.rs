//! The running state of every 2D body, and the order of a tick. Start at [`tick::move_and_slide`].
//!
//! Scenes may be instantiated on a loader thread, which makes every borrow of a Rust node take
//! locks. So a node holds only its properties, and all that a move needs is here, on the main thread.

mod apply;
mod arrivals;
mod body;
mod contacts;
mod crates;
mod crouch;
mod crowds;
mod driver;
mod effects;
mod host;
mod new_nodes;
mod parents;
mod pixels;
mod probes;
mod questions;
mod rider_signals;
mod riders;
mod rigid_shoves;
mod rollback;
mod routes;
mod shared;
mod sleepers;
mod space;
mod state;
mod tick;

pub use arrivals::{forget_body, register_body};
pub use contacts::SlideCollision;
pub use crates::note_shovable;
pub use crowds::{
    add_crowd, carry_crowd, drop_actors, hold_crowd, remove_crowd, restart_crowd, shapes_of,
    step_crowd, sync_for_idle_step,
};
pub use driver::{look, lose_motor, respawn, set_driver};
pub use probes::{probe_edge, probe_motion, probe_ray};
#[cfg(feature = "testing")]
pub use questions::audit;
pub use questions::{
    can_fit, dry_run, floor_of, last_slide_collision, report, signals_muted, slide_collisions,
    with_shared, with_state,
};
pub use riders::riders_of;
pub use rollback::{current_state, restore_state};
pub use routes::{can_read_level, join_level, passed_by, read_region, with_body};
pub use shared::{Shared, Tuning, Unusable};
pub use state::release;
pub use tick::{
    drop_through, move_and_slide, move_by_motor, note_rounding, refresh_level, snap_to_floor,
};
