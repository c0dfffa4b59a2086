//! Showing a motor's state on its animator. Playing emits signals, so nothing is borrowed meanwhile.

use godot::prelude::*;
use surefoot_core::motor::{Activity, Moves};

use super::PlatformerMotor2D;
use super::animator::{Player, Pose, names_of, wrong_class};
use crate::runtime;

/// A body whose own speed is less than this, in pixels a second, is at rest.
const REST: f64 = 0.5;

impl PlatformerMotor2D {
    /// A script may play something else meanwhile. That lasts until it ends or the state changes.
    #[inline(never)]
    pub(super) fn animate(this: &mut Gd<Self>, moves: Moves) -> Option<()> {
        let mut own = this.bind_mut();
        let (node, body) = (own.get_animator()?, own.body()?);
        let Some(player) = Player::of(&node) else {
            own.error("animator", wrong_class(&node));
            return None;
        };
        let is_moving = runtime::with_state(body.instance_id_unchecked(), |state, _| {
            state.last_motion().length() > REST * state.last_delta()
        });
        let (activity, ability) = (own.motor.activity(), own.active().map(|_| own.state_name()));
        let is_under_way =
            if activity == Activity::LedgeGrab { own.motor.is_climbing_ledge() } else { is_moving };
        let pose = Pose {
            names: names_of(activity, is_under_way),
            is_frozen: activity == Activity::Climb && !is_moving,
            frames: player.frames(),
            ability,
        };
        let (forward, facing) = (own.get_forward(), own.motor.facing().sign() as f32);
        let speed = if pose.is_frozen { 0.0 } else { 1.0 };
        let to_play = own.animation.as_mut()?.choose(&player, pose, moves.jump.is_some());
        drop(own);
        if node.is_inside_tree() {
            player.face(&body.upcast(), forward, facing);
        }
        player.play(&to_play.filter(|_| node.is_instance_valid())?, speed);
        Some(())
    }
}
