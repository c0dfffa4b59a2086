//! The running state of one body, and refusing what makes no sense in its node.

use std::fmt::Display;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use godot::classes::PhysicsBody2D;
use godot::prelude::*;
use surefoot_core::world::{Character, NodePosition};
use surefoot_core::{Body, ColliderId, DVec2, Hull, limits};

use super::contacts::Contacts;
use super::parents::Parents;
use super::shared::{Shared, Tuning, Unusable};
use crate::engine::Handle;
use crate::engine::clock::Moment;
use crate::engine::convert::{to_core, to_glam};
use crate::report::Reported;

/// The engine turns a scale of 0 into a tenth of this.
const NO_SCALE: f32 = 1e-4;

/// Where a body's character is kept.
pub(super) enum Home {
    /// It is in no physics space. The character is made at its first use.
    Outside(Option<Box<Character>>),
    Inside(Place),
}

#[derive(Clone, Copy)]
pub(super) struct Place {
    pub space: Rid,
    pub id: ColliderId,
}

pub(super) struct BodyRuntime {
    pub node: Handle<PhysicsBody2D>,
    pub rid: Rid,
    pub shared: Arc<Shared>,
    pub home: Home,
    pub contacts: Contacts,
    /// What it last stood on, which outlasts a jump.
    pub last_floor: Option<InstanceId>,
    /// `None` until its first move under them.
    pub parents: Option<Parents>,
    /// The `OneWayPlatform` that was last told that the body stands on it.
    pub told_platform: Option<InstanceId>,
    pub last_move: Option<Moment>,
    /// It was restored outside the tree, and has yet to see its platforms.
    pub is_restored_outside: bool,
    /// The node's local and global coordinates were the same when it was last read.
    pub is_unparented: bool,
    /// A position is waiting to be written to the node.
    pub has_write_due: bool,
    pub signals_muted: bool,
    /// The physics server's shapes may be those of a crouch.
    pub is_squashed: bool,
    unusable: Option<Unusable>,
    pub reported: Reported,
}

impl BodyRuntime {
    pub fn new(id: InstanceId) -> Option<Self> {
        let (shared, node) = (Shared::of(id)?, Gd::<PhysicsBody2D>::try_from_instance_id(id).ok()?);
        let Tuning { signals_muted, unusable, .. } = shared.tuning();
        Some(Self {
            node: Handle::of(&node),
            rid: node.get_rid(),
            shared,
            home: Home::Outside(None),
            contacts: Contacts::default(),
            last_floor: None,
            parents: None,
            told_platform: None,
            last_move: None,
            is_restored_outside: false,
            is_unparented: false,
            has_write_due: false,
            signals_muted,
            is_squashed: false,
            unusable,
            reported: Reported::default(),
        })
    }

    #[inline]
    pub fn place(&self) -> Option<Place> {
        match self.home {
            Home::Inside(place) => Some(place),
            Home::Outside(_) => None,
        }
    }

    /// Whether it is on another platform than the one that was last told so.
    #[inline]
    pub fn has_changed_platform(&self, is_on_floor: bool) -> bool {
        // After a restore the floor is unknown until the next move.
        self.platform() != self.told_platform && self.contacts.floor.is_some() == is_on_floor
    }

    #[inline]
    pub fn platform(&self) -> Option<InstanceId> {
        self.contacts.floor.as_ref().filter(|floor| floor.is_one_way_platform)?.object
    }

    /// The character that it keeps outside any space, or a new one.
    pub fn take_character(&mut self) -> Box<Character> {
        if let Home::Outside(kept) = &mut self.home
            && let Some(character) = kept.take()
        {
            return character;
        }
        let speck = Hull::standing(DVec2::splat(limits::HALF_EXTENT), 0.0);
        let body =
            Body { settings: self.shared.tuning().settings, ..Body::new(speck, DVec2::ZERO) };
        Box::new(Character::new(body, 0))
    }

    /// Takes in the properties that have been set since the last call.
    #[inline]
    pub fn retune(&mut self, character: &mut Character) {
        if let Some(tuning) = self.shared.take_new_tuning() {
            (self.signals_muted, self.unusable) = (tuning.signals_muted, tuning.unusable);
            character.body.settings = tuning.settings;
        }
    }

    /// Tells its character where the node is, and whether a script or a parent put it there.
    #[inline]
    pub fn see_node(&mut self, character: &mut Character, global: Transform2D, local: Transform2D) {
        let now = node_position(global, local);
        let parents = self.parents.get_or_insert_with(|| Parents::of(self.node));
        character.see_parent(now, || parents.took_along(self.node, self.last_floor));
        character.see_node(now);
    }

    /// `None` if the body cannot move. The reason has then been reported.
    #[inline]
    pub fn check(&mut self, transform: Transform2D, velocity: Vector2) -> Option<()> {
        self.check_transform(transform)?;
        self.check_velocity(velocity)?;
        self.check_settings()
    }

    #[inline]
    pub fn check_delta(&mut self, delta: f64) -> Option<()> {
        if (0.0..=limits::DELTA).contains(&delta) {
            return Some(());
        }
        let fix = format_args!("Pass 0 or more; the limit is {} seconds.", limits::DELTA);
        self.refuse("delta", format_args!("delta is {delta}"), fix)
    }

    /// Whether a script's move must be left out, since a motor makes one too.
    #[inline]
    pub fn is_driven(&mut self) -> bool {
        let driver = self.shared.driver.load(Ordering::Relaxed);
        driver != 0 && self.warn_if_running(driver).is_some()
    }

    #[cold]
    fn warn_if_running(&mut self, motor: u64) -> Option<()> {
        let motor = InstanceId::try_from_i64(motor as i64)?;
        let motor = Gd::<Node>::try_from_instance_id(motor).ok()?;
        (motor.is_inside_tree() && motor.can_process()).then_some(())?;
        let message = format_args!(
            "a script calls move_and_slide() or move_and_resolve(), but {} moves this body already, \
             so the call is ignored. Remove the call, or turn the motor's auto_step off.",
            motor.get_name()
        );
        let node = self.node.to_gd()?;
        self.reported.warning(&node, "driven", message);
        Some(())
    }

    /// Reports why the body stays where it is.
    #[cold]
    pub fn refuse<T>(
        &mut self,
        topic: &'static str,
        problem: impl Display,
        fix: impl Display,
    ) -> Option<T> {
        self.error(topic, format_args!("{problem}, so it stays put. {fix}"));
        None
    }

    #[cold]
    pub fn error(&mut self, topic: &'static str, message: impl Display) {
        if let Some(node) = self.node.to_gd() {
            self.reported.error(&node, topic, message);
        }
    }

    #[inline]
    fn check_transform(&mut self, global: Transform2D) -> Option<()> {
        let (position, limit) = (global.origin, limits::COORDINATE);
        if !position.is_finite() {
            let fix = "Give it a finite position, and look for a division by zero.";
            self.refuse("position", format_args!("position is {position}"), fix)
        } else if to_core(position).abs().max_element() >= limit {
            let fix =
                "Move the level nearer to the origin, or free bodies that have fallen out of it.";
            self.refuse(
                "coordinate",
                format_args!("it is at {position} and the limit is {limit} px"),
                fix,
            )
        } else if !global.determinant().is_normal()
            || global.a.length_squared().min(global.b.length_squared()) < NO_SCALE * NO_SCALE
        {
            let (scale, fix) =
                (self.node.to_gd()?.get_scale(), "Keep its scale, and its parents', away from 0.");
            self.refuse("scale", format_args!("scale is {scale}, which leaves it no size"), fix)
        } else {
            Some(())
        }
    }

    #[inline]
    fn check_velocity(&mut self, velocity: Vector2) -> Option<()> {
        let limit = limits::SPEED;
        if !velocity.is_finite() {
            let fix = "Give it a finite velocity, and look for a division by zero.";
            return self.refuse("velocity", format_args!("velocity is {velocity}"), fix);
        } else if to_core(velocity).abs().max_element() > limit {
            let fix = "Cap its speed, or set its position to teleport it.";
            let problem = format_args!("it moves at {velocity} and the limit is {limit} px/s");
            self.error("speed", format_args!("{problem}, which is used instead. {fix}"));
        }
        Some(())
    }

    #[inline]
    fn check_settings(&mut self) -> Option<()> {
        match self.unusable {
            None => Some(()),
            Some(Unusable::FloorMaxAngle(angle)) => {
                let fix = "Give it an angle of 0 or more, in radians.";
                self.refuse("floor_max_angle", format_args!("floor_max_angle is {angle}"), fix)
            }
        }
    }
}

#[inline]
pub(super) fn node_position(global: Transform2D, local: Transform2D) -> NodePosition {
    NodePosition { global: to_glam(global.origin), local: to_glam(local.origin) }
}
