//! Crouching and crawling. The lowered height is the body's state, since its shape depends on it.

use glam::DVec2;

use super::Ability;
use crate::motor::Activity;
use crate::motor::profile::{OutOfRange, in_range};
use crate::motor::settle::Settling;
use crate::motor::steer::Steering;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CrouchSettings {
    pub enabled: bool,
    /// The body's shape is cut off this far above its feet.
    pub height: f64,
    /// The top speed of a crawl.
    pub speed: f64,
}

impl Default for CrouchSettings {
    fn default() -> Self {
        Self { enabled: false, height: 16.0, speed: 80.0 }
    }
}

impl CrouchSettings {
    /// The least height.
    pub const LOWEST: f64 = 0.1;

    pub(crate) fn check(&self) -> Result<(), OutOfRange> {
        in_range("crouch_height", self.height, Self::LOWEST)?;
        in_range("crouch_speed", self.speed, 0.0)
    }
}

pub(crate) struct Crouch;

impl Ability for Crouch {
    #[inline]
    fn adjust(tick: &mut Steering) {
        let settings = &tick.profile.crouch;
        let is_asked = settings.enabled
            && tick.vertical < 0.0
            && tick.grounded
            && tick.handhold.is_none()
            && !tick.motor.swim.is_swimming;
        let wanted = (is_asked || tick.must_crouch).then_some(settings.height);
        if let Some(height) = tick.body.crouch {
            let grows = wanted.is_none_or(|wanted| wanted > height);
            if !grows || tick.look(|senses| senses.fits(DVec2::ZERO, wanted)) == Some(true) {
                tick.body.crouch = wanted;
            }
        } else {
            tick.body.crouch = wanted;
        }
        if tick.body.crouch.is_some() {
            tick.top_speed = settings.speed;
        }
    }

    #[inline]
    fn activity(step: &Settling) -> Option<Activity> {
        step.body.crouch.map(|_| Activity::Crouch)
    }
}
