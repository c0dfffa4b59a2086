//! What the editor shows of a platform: its tops, and an arrow for the way through.

use std::f32::consts::TAU;

use godot::classes::base_material_3d::{CullMode, ShadingMode, Transparency};
use godot::classes::geometry_instance_3d::ShadowCastingSetting;
use godot::classes::mesh::PrimitiveType;
use godot::classes::node::InternalMode;
use godot::classes::{CollisionObject3D, ImmediateMesh, MeshInstance3D, StandardMaterial3D};
use godot::prelude::*;

use super::passage::Passage;
use super::shape::enabled_shapes;
use super::top::Face;

const DROPPABLE: Color = Color::from_rgba(0.2, 0.85, 0.7, 0.6);
const NOT_DROPPABLE: Color = Color::from_rgba(1.0, 0.7, 0.2, 0.6);
const SOLID: Color = Color::from_rgba(0.6, 0.62, 0.68, 0.6);
const ARROW_HEIGHT: f32 = 0.6;
const ROUND_CORNERS: usize = 32;
/// Keeps the drawing clear of a mesh that has the same top.
const LIFT: f32 = 0.004;

/// A shape's flat top if it has one, and where its arrow stands.
type Mark = (Option<Face>, Vector3);

pub struct Preview {
    mesh: Gd<ImmediateMesh>,
    material: Gd<StandardMaterial3D>,
    drawn: (Vec<Mark>, Passage),
}

impl Preview {
    /// The drawing is an internal child without an owner, so it is neither listed nor saved.
    pub fn new(platform: &mut Node) -> Self {
        let (mesh, mut material) = (ImmediateMesh::new_gd(), StandardMaterial3D::new_gd());
        material.set_shading_mode(ShadingMode::UNSHADED);
        material.set_transparency(Transparency::ALPHA);
        material.set_cull_mode(CullMode::DISABLED);
        let mut view = MeshInstance3D::new_alloc();
        view.set_mesh(&mesh);
        view.set_material_override(&material);
        view.set_cast_shadows_setting(ShadowCastingSetting::OFF);
        platform.add_child_ex(&view).internal(InternalMode::BACK).done();
        Self { mesh, material, drawn: Default::default() }
    }

    pub fn update(&mut self, platform: &mut CollisionObject3D, passage: Passage) {
        let marks = enabled_shapes(platform).into_iter().map(|(shape, placement)| {
            let form = shape.form();
            let face = Face::of(&form, placement, Vector3::UP);
            let summit = || {
                let bounds = placement * form.bounds();
                bounds.center() + Vector3::UP * bounds.size.y / 2.0
            };
            (face, face.map_or_else(summit, |face| face.center))
        });
        let wanted = (marks.collect(), passage);
        if wanted != self.drawn {
            self.drawn = wanted;
            self.draw();
        }
    }

    fn draw(&mut self) {
        let (marks, passage) = &self.drawn;
        self.material.set_albedo(match passage {
            Passage::UpAndDown => DROPPABLE,
            Passage::Up => NOT_DROPPABLE,
            Passage::Solid => SOLID,
        });
        let mut triangles = Vec::new();
        for (face, foot) in marks {
            triangles.extend(face.iter().flat_map(fan));
            if *passage != Passage::Solid {
                triangles.extend(arrow(*foot, face.map_or(Vector3::UP, |face| face.normal)));
            }
        }
        self.mesh.clear_surfaces();
        if !triangles.is_empty() {
            self.mesh.surface_begin(PrimitiveType::TRIANGLES);
            triangles
                .as_flattened()
                .iter()
                .for_each(|&corner| self.mesh.surface_add_vertex(corner));
            self.mesh.surface_end();
        }
    }
}

fn fan(face: &Face) -> impl Iterator<Item = [Vector3; 3]> {
    let center = face.center + face.normal * LIFT;
    let (corners, reach) = if face.is_round { (ROUND_CORNERS, 1.0) } else { (4, 2f32.sqrt()) };
    let corner = move |index: usize| {
        let (sin, cos) = ((index as f32 + 0.5) / corners as f32 * TAU).sin_cos();
        center + (face.spokes[0] * cos + face.spokes[1] * sin) * reach
    };
    (0..corners).map(move |index| [center, corner(index), corner(index + 1)])
}

/// Two flat arrows that cross, so that one shows from every side.
fn arrow(foot: Vector3, up: Vector3) -> impl Iterator<Item = [Vector3; 3]> {
    let side = up.cross(Vector3::BACK).try_normalized().unwrap_or(Vector3::RIGHT);
    [side, up.cross(side)].into_iter().flat_map(move |side| {
        let at = |across: f32, along: f32| foot + (side * across + up * along) * ARROW_HEIGHT;
        [
            [at(-0.3, 0.55), at(0.3, 0.55), at(0.0, 1.0)],
            [at(-0.1, 0.0), at(0.1, 0.0), at(0.1, 0.55)],
            [at(-0.1, 0.0), at(0.1, 0.55), at(-0.1, 0.55)],
        ]
    })
}
