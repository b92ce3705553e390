//! Flattens the scenery into the tables that its passes read. The fixed mesh is cut into pieces,
//! and each piece becomes a shape with one placement, so that the same passes serve everything.

use bytemuck::Zeroable;
use glam::{Quat, Vec3, Vec4};
use stadium_controller::Bounds;

use super::{Folding, Instance, Material, Mesh, Scenery, ShapeId, Surface, Vertex};
use crate::shaders::{self, DrawCommand, MOVING, MaterialRow, Placement, ShapeRow};

/// The most triangles in a piece of the fixed mesh.
const PIECE_TRIANGLES: usize = 1024;
/// All that is this near to the lowest point of the fixed mesh is ground. It would fill every
/// cascade, often several times over, and shade nothing.
const GROUND_DEPTH: f32 = 0.3;
/// How much less ambient light reaches the foot of a static placement, such as a seat in its row.
const FOOT_SHADE: u8 = 150;

const _: () = assert!(shaders::SHAPE_LODS as usize == super::Shape::MOST_LODS);

#[derive(Default)]
pub struct Meshes {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
    pub shapes: Vec<ShapeRow>,
    /// One view's, with no instances yet.
    pub commands: Vec<DrawCommand>,
    /// How many of them, from the first, are of shapes with plain surfaces alone.
    pub plain_commands: u32,
    pub statics: Vec<Placement>,
    /// The room that one view's commands take in the list of visible placements.
    pub list_length: u32,
    /// The height below which nothing casts a shadow.
    pub ground: f32,
    pub folding: Option<Folding>,
}

impl Meshes {
    pub fn new(scenery: &Scenery) -> Self {
        let mut meshes = Self { folding: scenery.folding, ..Self::default() };
        let mut uses = vec![MOVING; scenery.shapes.len()];
        for instance in &scenery.instances {
            uses[instance.shape.0 as usize] += 1;
            meshes.statics.push(placement(instance, FOOT_SHADE));
        }
        let is_plain = |row: &usize| {
            let mut vertices = scenery.shapes[*row].lods.iter().flat_map(|lod| &lod.mesh.vertices);
            vertices.all(|vertex| kind_of(scenery, vertex) == shaders::SURFACE_PLAIN)
        };
        let (plain, mixed): (Vec<_>, Vec<_>) = (0..scenery.shapes.len()).partition(is_plain);
        meshes.shapes.resize(scenery.shapes.len(), ShapeRow::zeroed());
        meshes.plain_commands =
            plain.iter().map(|&row| scenery.shapes[row].lods.len() as u32).sum();
        for row in plain.into_iter().chain(mixed) {
            let lods: Vec<_> = (scenery.shapes[row].lods.iter())
                .map(|lod| (meshes.add_vertices(&lod.mesh), &lod.mesh.indices[..], lod.error))
                .collect();
            meshes.shapes[row] = meshes.add_commands(&lods, uses[row]);
        }
        meshes.add_pieces(&scenery.fixed);
        meshes
    }

    fn add_pieces(&mut self, fixed: &Mesh) {
        let heights = fixed.vertices.iter().map(|vertex| vertex.position.y);
        self.ground = heights.reduce(f32::min).map_or(f32::MIN, |lowest| lowest + GROUND_DEPTH);
        let is_low = |&index: &u32| fixed.vertices[index as usize].position.y < self.ground;
        let triangles = fixed.indices.as_chunks::<3>().0.iter();
        let (ground, rest): (Vec<[u32; 3]>, Vec<_>) =
            triangles.partition(|corners| corners.iter().all(is_low));

        let first_vertex = self.add_vertices(fixed);
        for mut triangles in [rest, ground] {
            cut_up(&fixed.vertices, &mut triangles, PIECE_TRIANGLES, &mut |piece| {
                let shape = ShapeId(self.shapes.len() as u32);
                self.statics.push(placement(&Instance::new(shape, Vec3::ZERO, Quat::IDENTITY), 0));
                let row = self.add_commands(&[(first_vertex, piece.as_flattened(), 0.0)], 1);
                self.shapes.push(row);
            });
        }
    }

    fn add_vertices(&mut self, mesh: &Mesh) -> u32 {
        self.vertices.extend_from_slice(&mesh.vertices);
        (self.vertices.len() - mesh.vertices.len()) as u32
    }

    /// Each LOD is its first vertex, its indices and its error.
    fn add_commands(&mut self, lods: &[(u32, &[u32], f32)], uses: u32) -> ShapeRow {
        let first_command = self.commands.len() as u32;
        let (mut errors, mut low, mut high) = (Vec4::MAX, Vec3::splat(1e9), Vec3::splat(-1e9));
        for (level, &(vertex_offset, indices, error)) in lods.iter().enumerate() {
            errors[level] = error;
            let vertices =
                indices.iter().map(|index| &self.vertices[(vertex_offset + index) as usize]);
            for position in vertices.flat_map(|vertex| sweep(vertex, self.folding)) {
                (low, high) = (low.min(position), high.max(position));
            }
            self.commands.push(DrawCommand {
                index_count: indices.len() as u32,
                instance_count: 0,
                first_index: self.indices.len() as u32,
                vertex_offset,
                first_instance: self.list_length,
            });
            self.indices.extend_from_slice(indices);
            self.list_length += uses;
        }
        let (centre, half_size) = ((low + high) / 2.0, (high - low) / 2.0);
        let lods = lods.len() as u32;
        ShapeRow { errors, centre, first_command, half_size, lods_instanced: lods | lods << 16 }
    }
}

/// The places that a vertex passes through as its seat folds, near enough to bound them all.
pub fn sweep(vertex: &Vertex, folding: Option<Folding>) -> impl Iterator<Item = Vec3> {
    const STEPS: u8 = 16;
    let steps =
        folding.filter(|it| it.material == vertex.material).into_iter().flat_map(move |it| {
            (1..=STEPS).map(move |step| it.position(vertex, f32::from(step) / f32::from(STEPS)))
        });
    steps.chain([vertex.position])
}

/// Halves the triangles across their longest axis until no part has more than `most`.
pub fn cut_up(
    vertices: &[Vertex],
    triangles: &mut [[u32; 3]],
    most: usize,
    piece: &mut dyn FnMut(&[[u32; 3]]),
) {
    let place = |triangle: &[u32; 3]| vertices[triangle[0] as usize].position;
    if triangles.len() > most {
        let Bounds { min, max } = Bounds::of(triangles.iter().map(place));
        let (axis, middle) = ((max - min).max_position(), triangles.len() / 2);
        triangles.select_nth_unstable_by(middle, |a, b| place(a)[axis].total_cmp(&place(b)[axis]));
        let (first, second) = triangles.split_at_mut(middle);
        cut_up(vertices, first, most, piece);
        cut_up(vertices, second, most, piece);
    } else if !triangles.is_empty() {
        // Triangles that share vertices come together again, for the vertex cache.
        triangles.sort_unstable();
        piece(triangles);
    }
}

pub fn placement(instance: &Instance, foot_shade: u8) -> Placement {
    let [red, green, blue] = instance.tint;
    Placement {
        rotation: instance.rotation.into(),
        position: instance.position,
        shape_lowered: instance.shape.0,
        scale: instance.scale,
        tint_shade: u32::from_le_bytes([red, green, blue, foot_shade]),
    }
}

/// The kind of surface whose pipeline shades a triangle with this first corner.
pub fn kind_of(scenery: &Scenery, vertex: &Vertex) -> u32 {
    match scenery.materials[vertex.material.0 as usize].surface {
        // The vertex shader applies the tint.
        Surface::Tinted => shaders::SURFACE_PLAIN,
        surface => number_of(surface),
    }
}

fn number_of(surface: Surface) -> u32 {
    match surface {
        Surface::Tinted => shaders::SURFACE_TINTED,
        Surface::Grass => shaders::SURFACE_GRASS,
        Surface::Dirt => shaders::SURFACE_DIRT,
        Surface::Concrete => shaders::SURFACE_CONCRETE,
        Surface::Panels => shaders::SURFACE_PANELS,
        Surface::Bricks => shaders::SURFACE_BRICKS,
        Surface::Slabs => shaders::SURFACE_SLABS,
        Surface::Picture => shaders::SURFACE_PICTURE,
        Surface::Textured => shaders::SURFACE_TEXTURED,
        _ => shaders::SURFACE_PLAIN,
    }
}

pub fn material_row(material: &Material) -> MaterialRow {
    let surface = number_of(material.surface);
    let [red, green, blue] = material.colour;
    let finish = [material.roughness, material.metallic, f32::from(material.lamp), 0.0];
    MaterialRow {
        color_surface: u32::from_le_bytes([red, green, blue, surface as u8]),
        roughness_metallic_lamp: u32::from_le_bytes(
            finish.map(|share| (share * 255.0).round() as u8),
        ),
        emissive: material.emissive.max(0.0),
        texture: material.texture.into(),
    }
}

/// The placements buffer: room for those that move, now and a frame ago, and then those that stay.
pub fn all_placements(statics: &[Placement]) -> Vec<Placement> {
    [&vec![Placement::zeroed(); 2 * MOVING as usize], statics].concat()
}
