//! The holding side of a one-way shape, and how deep a body is in it.

use godot::prelude::*;

use super::shape::Form;
use super::tolerance::ONE_WAY_FACE;

/// The plane of positions in which a body rests on a surface.
#[derive(Clone, Copy)]
pub struct Top {
    pub rest: Vector3,
    pub normal: Vector3,
    /// The cosine that turns distances into heights. It is 1 for a top too steep to be floor.
    pub lean: f32,
}

impl Top {
    /// How far below the top the feet of a body at `position` are. Negative above it.
    pub fn depth(&self, position: Vector3) -> f32 {
        (self.rest - position).dot(self.normal) / self.lean
    }
}

/// The flat top of a box or an upright cylinder. Other shapes need a motion test.
#[derive(Clone, Copy, PartialEq)]
pub struct Face {
    pub center: Vector3,
    pub normal: Vector3,
    /// From the centre to the edge, in two square directions.
    pub spokes: [Vector3; 2],
    pub is_round: bool,
}

impl Face {
    /// The face of `form` that looks along `up`, the platform's own.
    pub fn of(form: &Form, placement: Transform3D, up: Vector3) -> Option<Self> {
        let (half, is_round) = match *form {
            Form::Box { half } => (half.to_array(), false),
            Form::Cylinder { radius, half_height } => ([radius, half_height, radius], true),
            _ => return None,
        };
        let axes = placement.basis.to_cols();
        let leans = axes.map(|axis| axis.dot(up) / (axis.length() * up.length()));
        let upright = match leans.map(f32::abs) {
            [_, y, _] if y > ONE_WAY_FACE => 1,
            _ if is_round => return None,
            [x, _, z] if x > z => 0,
            _ => 2,
        };
        let outward = axes[upright] * leans[upright].signum();
        let [a, b] = [(upright + 1) % 3, (upright + 2) % 3];
        let normal = axes[a].cross(axes[b]).try_normalized()?;
        Some(Self {
            center: placement.origin + outward * half[upright],
            normal: normal * normal.dot(outward).signum(),
            spokes: [axes[a] * half[a], axes[b] * half[b]],
            is_round,
        })
    }

    /// Whether `point` lies over the face, once that is widened by `reach` along each spoke.
    pub fn covers(&self, point: Vector3, reach: impl Fn(Vector3) -> f32) -> bool {
        let [a, b] = self.spokes.map(|spoke| {
            let along = spoke / spoke.length();
            (point - self.center).dot(along).abs() / (spoke.length() + reach(along))
        });
        if self.is_round { a * a + b * b <= 1.0 } else { a <= 1.0 && b <= 1.0 }
    }
}
