//! Hides one-way shapes in the physics server for the length of one move or query.
//!
//! Collision exceptions would do that too, but GodotPhysics3D keeps them as a set, so removing
//! ours would remove the user's. Layers and shapes change only in the server, never in the nodes.

use godot::classes::PhysicsServer3D;
use godot::prelude::*;

use super::part::Part;

enum Hidden {
    Platform { layers: u32 },
    Shape(i32),
}

/// Restores the shapes when it is dropped.
pub struct HiddenShapes(Vec<(Rid, Hidden)>);

impl HiddenShapes {
    pub fn all_but(parts: &[Part], shows: impl Fn(&Part) -> bool) -> Self {
        let mut hidden = Vec::new();
        for part in parts.iter().filter(|part| !shows(part)) {
            let (mut server, rid) = (PhysicsServer3D::singleton(), part.surface.rid);
            // A change of layers is much cheaper than a change of shapes.
            if parts.iter().any(|other| other.surface.rid == rid && shows(other)) {
                server.body_set_shape_disabled(rid, part.shape, true);
                hidden.push((rid, Hidden::Shape(part.shape)));
            } else if hidden.iter().all(|(other, _)| *other != rid) {
                server.body_set_collision_layer(rid, 0);
                hidden.push((rid, Hidden::Platform { layers: part.layers }));
            }
        }
        if let Some((rid, _)) = hidden.last() {
            flush(&PhysicsServer3D::singleton(), *rid);
        }
        Self(hidden)
    }
}

impl Drop for HiddenShapes {
    fn drop(&mut self) {
        for (rid, hidden) in self.0.drain(..) {
            let mut server = PhysicsServer3D::singleton();
            match hidden {
                Hidden::Platform { layers } => server.body_set_collision_layer(rid, layers),
                Hidden::Shape(shape) => server.body_set_shape_disabled(rid, shape, false),
            }
            flush(&server, rid);
        }
    }
}

/// With physics on its own thread, changes wait in a queue that motion tests and searches overtake.
/// Reading anything of any body empties it.
pub fn flush(server: &PhysicsServer3D, body: Rid) {
    server.body_get_collision_layer(body);
}
