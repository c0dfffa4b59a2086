//! A quick way to tell that a body's own shapes have not changed.
//!
//! Asking the physics server is exact, but touches a lot of memory. A body whose shapes all come
//! from CollisionShape2D children can ask those instead.

use godot::classes::{
    CapsuleShape2D, CircleShape2D, CollisionShape2D, RectangleShape2D, Shape2D, StaticBody2D,
};
use godot::prelude::*;
use smallvec::SmallVec;

use crate::fast::{Handle, Live};
use crate::trail::{NODE_BYTES, SHAPE_BYTES, Trail};

/// Moves between two full readings. These catch what only a script's own calls to the shape owners
/// or to the physics server can change.
const FULL_READ_INTERVAL: u8 = 16;

#[derive(PartialEq)]
struct Look {
    transform: Transform2D,
    disabled: bool,
    one_way: bool,
    shape: Option<(InstanceId, Rect2)>,
}

#[derive(Default)]
pub struct ShapeWatch {
    children: SmallVec<[(Handle<CollisionShape2D>, Look); 1]>,
    child_count: i32,
    is_plain: bool,
    moves_left: u8,
}

impl ShapeWatch {
    #[inline]
    pub fn is_unchanged(&mut self, body: Live<StaticBody2D>, trail: &mut Trail) -> bool {
        self.moves_left = self.moves_left.saturating_sub(1);
        self.moves_left > 0 && self.children_match(body, trail)
    }

    pub fn expire(&mut self) {
        self.moves_left = 0;
    }

    /// Starts from the shapes as they are. The server has just been asked, and gave `shape_count`.
    pub fn reset(&mut self, body: &Gd<StaticBody2D>, shape_count: usize, reshaped: bool) {
        let Some(live) = Live::of(body) else { return };
        if reshaped || (self.is_plain && !self.children_match(live, &mut Trail::default())) {
            self.child_count = live.get_child_count(true);
            self.is_plain = self.find_children(body).is_some()
                && self.children.iter().filter(|(_, look)| look.shape.is_some()).count()
                    == shape_count;
        }
        // Bodies that were made together should not all be read in the same tick.
        let stagger = if reshaped {
            body.instance_id_unchecked().to_i64() as u8 % FULL_READ_INTERVAL
        } else {
            0
        };
        self.moves_left = if self.is_plain { FULL_READ_INTERVAL - stagger } else { 0 };
    }

    /// `None` if a shape comes from anywhere else, or could change without its bounds changing.
    fn find_children(&mut self, body: &StaticBody2D) -> Option<()> {
        self.children.clear();
        for &owner in body.get_shape_owners().as_slice() {
            let child: Gd<CollisionShape2D> =
                body.shape_owner_get_owner(owner as u32)?.try_cast().ok()?;
            child.get_shape().is_none_or(is_told_by_its_bounds).then_some(())?;
            self.children
                .push((Handle::of(&child), look(Live::of(&child)?, &mut Trail::default())));
        }
        Some(())
    }

    #[inline]
    fn children_match(&self, body: Live<StaticBody2D>, trail: &mut Trail) -> bool {
        body.get_child_count(true) == self.child_count
            && self.children.iter().all(|(child, before)| {
                child
                    .live()
                    .is_some_and(|child| child.is_child_of(body) && look(child, trail) == *before)
            })
    }
}

#[inline]
fn look(child: Live<CollisionShape2D>, trail: &mut Trail) -> Look {
    child.note_in(trail, NODE_BYTES);
    Look {
        transform: child.get_transform(),
        disabled: child.is_disabled(),
        one_way: child.is_one_way_collision_enabled(),
        shape: child.get_shape().and_then(|shape| {
            shape.note_in(trail, SHAPE_BYTES);
            Some((shape.id()?, shape.get_rect()))
        }),
    }
}

fn is_told_by_its_bounds(shape: Gd<Shape2D>) -> bool {
    (shape.try_cast::<RectangleShape2D>().map(drop))
        .or_else(|shape| shape.try_cast::<CapsuleShape2D>().map(drop))
        .or_else(|shape| shape.try_cast::<CircleShape2D>().map(drop))
        .is_ok()
}
