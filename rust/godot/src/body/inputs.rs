//! Reading a body's node before a move, and refusing what makes no sense.

use godot::prelude::*;
use surefoot_core::{DVec2, Hull, limits};

use super::record::{Place, Record, Written};
use super::registry::Registry;
use super::shared::Unusable;
use crate::convert::to_core;
use crate::fast::Handle;
use crate::level::{Asker, Level, Own, Stamp};
use crate::trail::BODY_BYTES;

/// What reading the node gave, besides the changes to its record.
pub struct Inputs {
    pub level: usize,
    pub asker: Asker,
    pub inherited: DVec2,
    /// The node's local and global coordinates are the same.
    pub unparented: bool,
}

impl Registry {
    /// `None` if the body must stay where it is. The reason has then been reported.
    #[inline]
    pub fn read_inputs(&mut self, record: &mut Record, delta: f64) -> Option<Inputs> {
        record.take_new_tuning(&mut self.settings);
        let handle = Handle::of(&record.node);
        let node = handle.live()?;
        node.note_in(&mut self.trail, BODY_BYTES);
        let unchanged = record.shapes.is_unchanged(node, &mut self.trail) && node.is_inside_tree();
        let known = self.known_place(record).filter(|_| unchanged);
        let (level, slot) = known.or_else(|| self.locate(record))?;
        let (global, local) = (node.get_global_transform(), node.get_transform());
        let (velocity, mask) = (record.shared.velocity(), node.get_collision_mask());
        let own = Own {
            transform: global,
            layers: node.get_collision_layer(),
            mask,
            read_shapes: known.is_none(),
        };
        if check_transform(record, global)
            .and_then(|()| read_velocity(record, velocity))
            .and_then(|()| check_settings(record))
            .is_none()
        {
            // A change of shape may have been noticed, and not yet read.
            record.shapes.expire();
            return None;
        }

        let reshaped = self.levels[level].read_own(&self.server, slot, &own);
        let source = self.levels[level].source(slot)?;
        source.note_in(&mut self.trail);
        if own.read_shapes {
            record.shapes.reset(&record.node, source.pieces().len(), reshaped);
        }
        if own.read_shapes && source.pieces().is_empty() {
            record.shapes.expire();
            let fix = "Add a CollisionShape2D with a shape.";
            record
                .error("shape", format_args!("it has no collision shape, so it stays put. {fix}"));
            return None;
        }
        if reshaped {
            let basis = surefoot_core::DAffine2 { translation: DVec2::ZERO, ..source.pose };
            let enabled = source.pieces().iter().filter(|piece| !piece.bounds().is_empty());
            let parts = enabled.flat_map(|piece| {
                piece.parts.all().iter().map(|part| (part, piece.pose_in(&basis)))
            });
            let hull = Hull::enclosing(parts);
            record.shapeless = hull.is_none();
            record.body.hull = hull.unwrap_or(record.body.hull);
        }
        let asker = Asker {
            slot,
            rid: record.rid,
            mask: if record.shapeless { 0 } else { mask },
            layers: source.layers,
            stamp: record.stamp,
            step_stamp: record.step_stamp,
            margin: (record.body.settings.max_carry_speed * delta).min(MOST_MARGIN),
            just_left: None,
            looks_back: false,
        };
        let inherited =
            record.adopt_position(Written { global: global.origin, local: local.origin });
        Some(Inputs { level, asker, inherited, unparented: global == local })
    }

    /// The index of the body's level, and its slot there.
    #[inline]
    pub fn locate(&mut self, record: &mut Record) -> Option<(usize, u32)> {
        let space = self.server.fast.body_get_space(record.rid);
        let same_space = record.place.is_some_and(|place| place.space == space);
        self.known_place(record).filter(|_| same_space).or_else(|| self.relocate(record))
    }

    /// Where the body was last time, unless the level has dropped it since.
    #[inline]
    fn known_place(&self, record: &Record) -> Option<(usize, u32)> {
        let place = record.place?;
        let level = self.levels.iter().position(|level| level.space == place.space)?;
        let source = self.levels[level].source(place.slot)?;
        (source.rid == record.rid && source.driven.is_some()).then_some((level, place.slot))
    }

    #[cold]
    fn relocate(&mut self, record: &mut Record) -> Option<(usize, u32)> {
        self.withdraw(record);
        record.shapes.expire();
        if !record.node.is_inside_tree() {
            let fix = "Add it to the tree first.";
            record.error("tree", format_args!("it cannot move outside the scene tree. {fix}"));
            return None;
        }
        let space = record.node.get_world_2d()?.get_space();
        let level =
            self.levels.iter().position(|level| level.space == space).unwrap_or_else(|| {
                self.levels.push(Level::new(space));
                self.levels.len() - 1
            });
        let slot =
            self.levels[level].enrol(&self.server, record.rid, Handle::of(&record.node).upcast());
        record.place = Some(Place { space, slot });
        (record.stamp, record.step_stamp) = (Stamp::MAX, Stamp::MAX);
        Some((level, slot))
    }
}

/// The engine turns a scale of 0 into a tenth of this.
const NO_SCALE: f32 = 1e-4;

/// However fast platforms may be, they are looked for no farther away than this.
const MOST_MARGIN: f64 = 512.0;

#[inline]
fn check_transform(record: &mut Record, global: Transform2D) -> Option<()> {
    let (position, limit) = (global.origin, limits::COORDINATE);
    if !position.is_finite() {
        let fix = "Give it a finite position, and look for a division by zero.";
        record.error("position", format_args!("position is {position}, so it stays put. {fix}"));
    } else if to_core(position).abs().max_element() >= limit {
        let fix = "Move the level nearer to the origin, or free bodies that have fallen out of it.";
        let message =
            format_args!("it is at {position} and the limit is {limit} px, so it stays put. {fix}");
        record.error("coordinate", message);
    } else if !global.determinant().is_normal()
        || global.a.length_squared().min(global.b.length_squared()) < NO_SCALE * NO_SCALE
    {
        let (scale, fix) =
            (record.node.get_scale(), "Keep its scale, and its parents', away from 0.");
        record.error(
            "scale",
            format_args!("scale is {scale}, which leaves it no size, so it stays put. {fix}"),
        );
    } else {
        return Some(());
    }
    None
}

#[inline]
fn read_velocity(record: &mut Record, velocity: Vector2) -> Option<()> {
    let limit = limits::SPEED;
    if !velocity.is_finite() {
        let fix = "Give it a finite velocity, and look for a division by zero.";
        record.error("velocity", format_args!("velocity is {velocity}, so it stays put. {fix}"));
        return None;
    }
    record.body.state.velocity = to_core(velocity);
    if record.body.state.velocity.abs().max_element() > limit {
        let fix = "Cap its speed, or set its position to teleport it.";
        let message = format_args!(
            "it moves at {velocity} and the limit is {limit} px/s, which is used instead. {fix}"
        );
        record.error("speed", message);
    }
    Some(())
}

#[inline]
fn check_settings(record: &mut Record) -> Option<()> {
    let (name, value, fix) = match record.unusable {
        None => return Some(()),
        Some(Unusable::UpDirection(up)) => {
            ("up_direction", up.to_string(), "Use Vector2.UP, DOWN, LEFT or RIGHT.")
        }
        Some(Unusable::FloorMaxAngle(angle)) => {
            ("floor_max_angle", angle.to_string(), "Give it an angle of 0 or more, in radians.")
        }
    };
    record.error(name, format_args!("{name} is {value}, so it stays put. {fix}"));
    None
}
