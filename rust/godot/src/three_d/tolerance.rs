//! Every fixed distance, speed and angle that the 3D rules use, in metres and seconds.

use godot::builtin::Vector3;

/// Tops within this height of each other are one surface.
pub const SEAM: f32 = 0.02;

/// A platform faster than this has teleported, and picks nobody up on the way.
pub const FASTEST_PLATFORM: f32 = 100.0;

/// A script that moves a body by up to this has nudged it; farther is a teleport.
pub const NUDGE: f32 = 0.5;

/// A nudge must be deeper than this to drop, so that rounding a position does not.
pub const DROP_NUDGE: f32 = 0.005;

/// Speeds closer than this are the same.
pub const SPEED: f32 = 1e-3;

/// Below this time step of the engine's, a velocity scaled to make up for it could overflow.
pub const SHORTEST_ENGINE_STEP: f32 = 1e-9;

/// The engine adds this to `floor_max_angle`, in radians.
pub const ANGLE_SLACK: f32 = surefoot_core::tolerance::ANGLE_SLACK as f32;

/// A child shape's own top counts up to this cosine from the platform's: 70°.
pub const ONE_WAY_FACE: f32 = surefoot_core::tolerance::ONE_WAY_FACE as f32;

/// A face within this sine of square to a direction lies flat against it.
pub const FLAT: f32 = 1e-3;

/// On Jolt a separation ray slips between two triangles if it meets their edge exactly, as it does
/// at round coordinates. Meshes are probed this far to one side.
pub const OFF_SEAM: Vector3 = Vector3::new(7e-4, 5e-4, 2e-4);

/// The least size of a box that is handed to the engine.
pub const THINNEST: f32 = 1e-3;

/// A search looks this much farther than it must, so that it seldom has to change.
pub const SEARCH_LEEWAY: f32 = 0.1;

/// The most shapes, or on Jolt triangles, that one move considers.
pub const MOST_HITS: usize = 1024;
