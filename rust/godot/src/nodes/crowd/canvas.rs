//! Drawing a crowd: one quad, and one MultiMesh whose buffer is written at most once in a frame.

use glam::UVec2;
use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::multi_mesh::TransformFormat;
use godot::classes::{
    ArrayMesh, AtlasTexture, Engine, MultiMesh, RenderingServer, Shader, ShaderMaterial, Texture2D,
};
use godot::obj::IndexEnum;
use godot::prelude::*;
use surefoot_core::crowd::{Crowd, Sprites};

use crate::engine::convert::to_engine;
use crate::nodes::palette;

/// The quad shows the first frame. docs/crowds.md has the same lines, for a material of the user's.
const SHEET_SHADER: &str = "shader_type canvas_item;
uniform vec2 frame_size;
void vertex() {
    UV += INSTANCE_CUSTOM.xy * frame_size;
}";

/// The node's global transforms between which physics interpolation draws it. In 2D the engine
/// has no getter for the result.
#[derive(Default)]
pub(super) struct Poses {
    before_tick: Transform2D,
    latest: Transform2D,
}

impl Poses {
    pub fn at(pose: Transform2D) -> Self {
        Self { before_tick: pose, latest: pose }
    }

    /// Call at the end of every tick and every frame.
    pub fn note(&mut self, pose: Transform2D, in_physics: bool) {
        if in_physics {
            self.before_tick = self.latest;
        }
        self.latest = pose;
    }

    pub fn shown(&self, node: &Node2D) -> Transform2D {
        let now = node.get_global_transform();
        let has_moved =
            self.before_tick != now && is_invertible(self.before_tick) && is_invertible(now);
        if !has_moved || !node.is_physics_interpolated_and_enabled() {
            return now;
        }
        let fraction = Engine::singleton().get_physics_interpolation_fraction();
        self.before_tick.interpolate_with(&now, fraction as f32)
    }
}

/// All that the drawing commands depend on.
#[derive(Clone, PartialEq)]
pub(super) struct Look {
    texture: Gd<Texture2D>,
    grid: UVec2,
    /// The first frame, from the feet and in texture coordinates.
    quad: Rect2,
    uv: Rect2,
    /// Where the engine draws the node, which has to be undone.
    transform: Transform2D,
    has_own_material: bool,
}

impl Look {
    pub fn new(
        texture: &Gd<Texture2D>,
        grid: UVec2,
        offset: Vector2,
        node: &Node2D,
        transform: Transform2D,
    ) -> Self {
        let frames = Vector2::new(grid.x as f32, grid.y as f32);
        let (size, sheet) = sheet_in(texture)
            .unwrap_or((texture.get_size(), Rect2::new(Vector2::ZERO, Vector2::ONE)));
        let size = size / frames;
        Self {
            texture: texture.clone(),
            grid,
            quad: Rect2::new(offset - Vector2::new(size.x / 2.0, size.y), size),
            uv: Rect2::new(sheet.position, sheet.size / frames),
            transform,
            has_own_material: node.get_material().is_some() || node.get_use_parent_material(),
        }
    }

    fn mesh(&self) -> Gd<ArrayMesh> {
        let corners = |rect: Rect2| {
            let shares = [Vector2::ZERO, Vector2::RIGHT, Vector2::ONE, Vector2::DOWN];
            PackedVector2Array::from(shares.map(|share| rect.position + rect.size * share))
                .to_variant()
        };
        let mut arrays = VarArray::new();
        arrays.resize(ArrayType::ENUMERATOR_COUNT, &Variant::nil());
        arrays.set(ArrayType::VERTEX.to_index(), &corners(self.quad));
        arrays.set(ArrayType::TEX_UV.to_index(), &corners(self.uv));
        arrays.set(
            ArrayType::INDEX.to_index(),
            &PackedInt32Array::from([0, 1, 2, 2, 3, 0]).to_variant(),
        );
        let mut mesh = ArrayMesh::new_gd();
        mesh.add_surface_from_arrays(PrimitiveType::TRIANGLES, &arrays);
        mesh
    }

    /// From global coordinates to the node's. A node with a scale of zero shows nothing anyway.
    fn undo(&self) -> Transform2D {
        if is_invertible(self.transform) {
            self.transform.affine_inverse()
        } else {
            Transform2D::IDENTITY
        }
    }
}

fn is_invertible(transform: Transform2D) -> bool {
    transform.is_finite() && transform.determinant().is_normal()
}

/// A mesh is drawn with the whole of an atlas. Gives the size of the part, and its texture coordinates.
fn sheet_in(texture: &Gd<Texture2D>) -> Option<(Vector2, Rect2)> {
    let part = texture.clone().try_cast::<AtlasTexture>().ok()?;
    let (whole, region) = (part.get_atlas()?.get_size(), part.get_region());
    let uv = Rect2::new(region.position / whole, region.size / whole);
    (region.has_area() && uv.is_finite()).then_some((region.size, uv))
}

#[derive(Default)]
pub(super) struct Canvas {
    /// The actors have changed since the buffer was written.
    pub is_stale: bool,
    /// What the node's drawing commands were made for.
    drawn: Option<Look>,
    instances: Option<Gd<MultiMesh>>,
    sheet: Option<Gd<ShaderMaterial>>,
    buffer: PackedFloat32Array,
}

impl Canvas {
    pub fn instances(&mut self) -> &Gd<MultiMesh> {
        self.instances.get_or_insert_with(new_instances)
    }

    /// Gives the drawing commands, which last until the look changes.
    pub fn draw(&mut self, node: &mut Gd<Node2D>, look: Option<Look>) {
        let before = std::mem::replace(&mut self.drawn, look.clone());
        self.is_stale = true;
        let Some(look) = look else { return };
        let instances = self.instances.get_or_insert_with(new_instances);
        if before.is_none_or(|before| (before.quad, before.uv) != (look.quad, look.uv)) {
            instances.set_mesh(&look.mesh());
        }
        node.draw_set_transform_matrix(look.undo());
        node.draw_multimesh(&*instances, &look.texture);
        if !look.has_own_material {
            let sheet = (look.grid != UVec2::ONE).then(|| {
                let sheet = self.sheet.get_or_insert_with(new_sheet_material);
                sheet.set_shader_parameter("frame_size", &look.uv.size.to_variant());
                sheet.get_rid()
            });
            RenderingServer::singleton()
                .canvas_item_set_material(node.get_canvas_item(), sheet.unwrap_or(Rid::Invalid));
        }
    }

    /// Call once in a frame, after the last move.
    pub fn update(
        &mut self,
        node: &mut Gd<Node2D>,
        look: Option<Look>,
        crowd: &Crowd,
        frame_rate: f64,
        fraction: f32,
    ) {
        if look != self.drawn {
            node.queue_redraw();
            self.is_stale = true;
        }
        let Some(look) = look.filter(|_| std::mem::take(&mut self.is_stale)) else { return };
        let (sprites, count) =
            (Sprites { grid: look.grid, frame_rate, fraction }, crowd.instance_count());
        let instances = self.instances.get_or_insert_with(new_instances);
        let room = instances.get_instance_count() as usize;
        if room * sprites.stride() != self.buffer.len()
            || !(count.max(1)..=2 * count + 64).contains(&room)
        {
            let room = count + count / 8 + 16;
            instances.set_instance_count(0);
            instances.set_use_custom_data(look.grid != UVec2::ONE);
            instances.set_instance_count(room as i32);
            self.buffer.resize(room * sprites.stride());
        }
        crowd.write_instances(&sprites, self.buffer.as_mut_slice());
        instances.set_buffer(&self.buffer);
        instances.set_visible_instance_count(count as i32);

        // The engine would go on culling the node by the bounds that it had when it was drawn.
        let bounds = crowd.bounds();
        let feet = Rect2::from_position_end(to_engine(bounds.min), to_engine(bounds.max));
        let reach = look.quad.position.abs().coord_max(look.quad.end().abs());
        let rect = if crowd.is_empty() {
            Rect2::default()
        } else {
            look.undo() * feet.grow(reach.x.max(reach.y))
        };
        RenderingServer::singleton()
            .canvas_item_set_custom_rect_ex(node.get_canvas_item(), true)
            .rect(rect)
            .done();
    }
}

fn new_instances() -> Gd<MultiMesh> {
    let mut instances = MultiMesh::new_gd();
    instances.set_transform_format(TransformFormat::TRANSFORM_2D);
    // With any box of its own, the engine does not work one out from every instance in every frame.
    instances.set_custom_aabb(Aabb::new(Vector3::ZERO, Vector3::ONE));
    instances
}

fn new_sheet_material() -> Gd<ShaderMaterial> {
    let (mut shader, mut material) = (Shader::new_gd(), ShaderMaterial::new_gd());
    shader.set_code(SHEET_SHADER);
    material.set_shader(&shader);
    material
}

/// Shows one actor and its box at the node, for the editor.
pub(super) fn draw_sample(node: &mut Gd<Node2D>, look: Option<&Look>, size: Vector2) {
    if let Some(Look { texture, quad, .. }) = look {
        node.draw_texture_rect_region(texture, *quad, Rect2::new(Vector2::ZERO, quad.size));
    }
    let outline = Rect2::new(Vector2::new(-size.x / 2.0, -size.y), size);
    node.draw_rect_ex(outline, palette::SOLID).filled(false).done();
}
