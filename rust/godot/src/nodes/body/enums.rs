//! CharacterBody2D's enums. They are registered by hand, and their help is on the `#[cfg(doc)]` declarations.

use godot::prelude::*;

use super::PlatformerBody2D;
use crate::engine::register_enum;

#[godot_api(secondary)]
impl PlatformerBody2D {
    /// Surfaces are floors, walls and ceilings, as in a game seen from the side.
    #[cfg(doc)]
    #[constant]
    const MOTION_MODE_GROUNDED: i64 = 0;
    /// Every surface is a wall, as in a game seen from above.
    #[cfg(doc)]
    #[constant]
    const MOTION_MODE_FLOATING: i64 = 1;
    /// A body that leaves a platform keeps its velocity.
    #[cfg(doc)]
    #[constant]
    const PLATFORM_ON_LEAVE_ADD_VELOCITY: i64 = 0;
    /// A body that leaves a platform keeps all but a downward part of its velocity.
    #[cfg(doc)]
    #[constant]
    const PLATFORM_ON_LEAVE_ADD_UPWARD_VELOCITY: i64 = 1;
    /// A body that leaves a platform keeps none of its velocity.
    #[cfg(doc)]
    #[constant]
    const PLATFORM_ON_LEAVE_DO_NOTHING: i64 = 2;
}

macro_rules! enums {
    ($($name:ident { $($constant:ident = $value:literal,)* })*) => {
        #[cfg(not(doc))]
        impl PlatformerBody2D {
            $($(pub(super) const $constant: i64 = $value;)*)*
        }

        /// Call once, after the class is registered.
        pub fn register() {$(
            register_enum::<PlatformerBody2D>(stringify!($name), &[$((stringify!($constant), $value)),*]);
        )*}
    };
}

enums! {
    MotionMode {
        MOTION_MODE_GROUNDED = 0,
        MOTION_MODE_FLOATING = 1,
    }
    PlatformOnLeave {
        PLATFORM_ON_LEAVE_ADD_VELOCITY = 0,
        PLATFORM_ON_LEAVE_ADD_UPWARD_VELOCITY = 1,
        PLATFORM_ON_LEAVE_DO_NOTHING = 2,
    }
}
