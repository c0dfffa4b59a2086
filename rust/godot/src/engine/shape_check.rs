//! A quick way to tell that a body has an enabled shape, for which the server has no getter.
//!
//! The built-in server clears the whole result of a motion test for a body with no enabled shape.
//! For any other body that hits nothing, it leaves the result's collider as it was. So this keeps a
//! result with a collider in it, tests the body far from everything, and sees whether that is gone.

use std::cell::Cell;

use godot::classes::physics_server_2d::BodyMode;
use godot::classes::{
    PhysicsServer2D, PhysicsTestMotionParameters2D, PhysicsTestMotionResult2D, RectangleShape2D,
};
use godot::prelude::*;

use super::handle::{Handle, Singleton};

const FAR_ABOVE: Vector2 = Vector2::new(0.0, -1e9);

pub(super) struct ShapeCheck {
    server: Singleton<PhysicsServer2D>,
    motion: Gd<PhysicsTestMotionParameters2D>,
    result: Gd<PhysicsTestMotionResult2D>,
    pixel: Rid,
    state: Cell<State>,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Cleared,
    HasCollider,
    /// This server clears the result for every body.
    Unusable,
}

impl ShapeCheck {
    /// `pixel` must outlive it.
    pub fn new(pixel: &Gd<RectangleShape2D>) -> Self {
        let mut motion = PhysicsTestMotionParameters2D::new_gd();
        motion.set_from(Transform2D::IDENTITY.translated(FAR_ABOVE));
        let (result, state) = (PhysicsTestMotionResult2D::new_gd(), Cell::new(State::Cleared));
        Self { server: Singleton::get(), motion, result, pixel: pixel.get_rid(), state }
    }

    /// `None` on a server that cannot tell.
    #[inline]
    pub fn has_enabled_shape(&self, body: Rid) -> Option<bool> {
        if self.state.get() == State::Cleared {
            self.state.set(if self.fill_result() { State::HasCollider } else { State::Unusable });
        }
        if self.state.get() == State::HasCollider && !self.keeps_collider(body) {
            self.state.set(State::Cleared);
        }
        (self.state.get() != State::Unusable).then(|| self.state.get() == State::HasCollider)
    }

    #[inline]
    fn keeps_collider(&self, body: Rid) -> bool {
        self.server.body_test_motion(body, &self.motion, &self.result);
        Handle::of(&self.result).get_collider_rid().is_some_and(|collider| collider.is_valid())
    }

    /// Runs one pixel into another in a private space. Returns whether the server then behaves as
    /// described above.
    #[cold]
    fn fill_result(&self) -> bool {
        let mut server = PhysicsServer2D::singleton();
        let space = server.space_create();
        let [mover, wall] = [(); 2].map(|()| {
            let body = server.body_create();
            server.body_set_mode(body, BodyMode::STATIC);
            server.body_add_shape(body, self.pixel);
            server.body_set_space(body, space);
            body
        });
        let mut crash = PhysicsTestMotionParameters2D::new_gd();
        crash.set_from(Transform2D::IDENTITY.translated(Vector2::UP * 4.0));
        crash.set_motion(Vector2::DOWN * 4.0);
        // Under threaded physics, a getter makes the calls above take effect.
        server.body_get_space(wall);
        let is_usable =
            self.server.body_test_motion(mover, &crash, &self.result) && self.keeps_collider(mover);
        [mover, wall, space].into_iter().for_each(|rid| server.free_rid(rid));
        is_usable
    }
}
