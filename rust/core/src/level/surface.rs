//! What a shape does to the bodies that touch it.

use glam::DVec2;

use crate::error::{Error, require_amount, require_finite, require_time_step};
use crate::limits;

/// How a shape behaves when it and a body get in each other's way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    /// Walls and platforms. They push, and may crush.
    #[default]
    Level,
    /// Another character. Two that overlap deeply pass through each other until they are apart.
    /// One that `yields` collides with this body too, and will be moved when this body is.
    Character { yields: bool, on_floor: bool },
    /// Moved by a physics engine. It pushes, but never crushes.
    Rigid,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OneWay {
    /// The unit direction that the holding side faces.
    pub up: DVec2,
    pub allows_drop: bool,
    /// With the same [`Surface::id`], marks the convex parts of one outline. Their inner edges are
    /// no tops.
    pub outline: Option<u32>,
}

impl OneWay {
    pub const UP: Self = Self { up: DVec2::NEG_Y, allows_drop: true, outline: None };
    /// All ladders count as one outline, so that only the end of a column is a top.
    pub(crate) const LADDER: Self = Self { outline: Some(u32::MAX), ..Self::UP };
}

/// All about a shape but its geometry.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Surface {
    /// The caller's name for it, which comes back in contacts and decides nothing.
    pub id: u64,
    /// Which of that thing's shapes this is. It comes back in contacts too.
    pub shape: u32,
    pub kind: Kind,
    pub one_way: Option<OneWay>,
    pub layers: u32,
    /// The velocity that it gives a rider without moving, as a conveyor does.
    pub conveyor: DVec2,
    /// The same for turning about `pivot`, in radians a second.
    pub spin: f64,
    pub pivot: DVec2,
    /// The share of its grip that a motor has here, if its profile uses floor friction.
    pub friction: f32,
    /// How far it has moved since the body's last step, not counting its motion in this scene.
    pub moved_earlier: DVec2,
    /// It is moving on a clock of its own, and so not in every tick. This is the time that its
    /// motion stands for, or 0 if the tick says that.
    pub clock: Option<f64>,
    /// The body left this platform in its last step, before the platform had moved for that tick.
    pub just_left: bool,
    /// For a character, how many others are stacked under it.
    pub stack_level: u8,
}

impl Surface {
    pub const SOLID: Self = Self {
        id: 0,
        shape: 0,
        kind: Kind::Level,
        one_way: None,
        layers: 1,
        conveyor: DVec2::ZERO,
        spin: 0.0,
        pivot: DVec2::ZERO,
        friction: 1.0,
        moved_earlier: DVec2::ZERO,
        clock: None,
        just_left: false,
        stack_level: 0,
    };
    pub const ONE_WAY: Self = Self { one_way: Some(OneWay::UP), ..Self::SOLID };

    /// A wall or a platform that is not one-way. Only such a shape crushes or buries a body.
    #[inline]
    pub(crate) fn is_solid(&self) -> bool {
        self.kind == Kind::Level && self.one_way.is_none()
    }

    pub(crate) fn conveyor_at(&self, point: DVec2) -> DVec2 {
        limits::clamp_speed(self.conveyor + (point - self.pivot).perp() * self.spin)
    }

    /// Equal for the convex parts of one one-way outline.
    pub(crate) fn outline(&self) -> Option<(u64, u32)> {
        Some((if self.is_ladder() { 0 } else { self.id }, self.one_way?.outline?))
    }

    #[inline]
    pub(crate) fn is_ladder(&self) -> bool {
        self.one_way.is_some_and(|one_way| one_way.outline == OneWay::LADDER.outline)
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        require_finite("a conveyor", &[self.conveyor.x, self.conveyor.y, self.spin])?;
        require_amount("friction", self.friction.into())?;
        require_finite("a pivot", &self.pivot.to_array())?;
        require_finite("moved_earlier", &self.moved_earlier.to_array())?;
        require_time_step(self.clock.unwrap_or_default())?;
        self.one_way.map_or(Ok(()), |one_way| require_finite("one_way.up", &one_way.up.to_array()))
    }
}
