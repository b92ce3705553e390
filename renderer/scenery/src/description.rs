//! Everything that is drawn besides the crowd, as plain data.

use bytemuck::{Pod, Zeroable};
use glam::{Quat, Vec2, Vec3};

/// A row of [`Scenery::materials`].
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
pub struct MaterialId(pub u32);

/// A row of [`Scenery::shapes`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ShapeId(pub u32);

/// What varies a material's colour from place to place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Surface {
    /// Nothing.
    #[default]
    Plain,
    /// The colour of the [`Instance`] multiplies it.
    Tinted,
    /// Turf, mown in a check whose squares are one unit of `uv` wide.
    Grass,
    /// Earth: raked where `uv.x` is 0, and trodden where it is 1.
    Dirt,
    /// Weathered concrete.
    Concrete,
    /// Upright pads or sheets, with a seam at each whole `uv.x`.
    Panels,
    /// Brickwork, with 8 bricks and 24 courses to a unit of `uv`.
    Bricks,
    /// Square slabs, two to a unit of `uv`.
    Slabs,
    /// The scenery's picture at `uv` multiplies it; (0, 0) is the top left.
    Picture,
    /// The material's [`texture`](Material::texture) at `uv` multiplies it, and repeats.
    Textured,
}

/// How a surface takes and gives light.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Material {
    /// The base colour, in sRGB.
    pub colour: [u8; 3],
    /// From 0, a mirror, to 1.
    pub roughness: f32,
    /// 1 for bare metal, else 0.
    pub metallic: f32,
    /// Light given off in the base colour: 1 for a screen, about 30 for a floodlight.
    pub emissive: f32,
    /// Whether it gives off that light only at dusk and at night.
    pub lamp: bool,
    /// What varies the colour.
    pub surface: Surface,
    /// For [`Surface::Textured`], a row of [`Scenery::textures`].
    pub texture: u8,
    /// Whether its triangles stand in for [`Scenery::lines`]. They cast shadows and rays hit them,
    /// but a renderer that draws the lines does not show them.
    pub is_line: bool,
}

impl Material {
    /// A plain material that gives off no light.
    pub const fn new(colour: [u8; 3], roughness: f32) -> Self {
        Self {
            colour,
            roughness,
            metallic: 0.0,
            emissive: 0.0,
            lamp: false,
            surface: Surface::Plain,
            texture: 0,
            is_line: false,
        }
    }
}

/// A corner of a scenery triangle.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Vertex {
    /// In the mesh's own space.
    pub position: Vec3,
    /// Of unit length.
    pub normal: Vec3,
    /// See [`Surface`].
    pub uv: Vec2,
    /// A triangle takes the material of its first vertex.
    pub material: MaterialId,
}

/// Triangles, anticlockwise from the front. Backs are not drawn, but they do cast shadows.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    /// The corners.
    pub vertices: Vec<Vertex>,
    /// Three for each triangle.
    pub indices: Vec<u32>,
}

impl Mesh {
    /// Adds a copy of another mesh.
    pub fn append(&mut self, other: &Self) {
        let first = self.vertices.len() as u32;
        self.vertices.extend_from_slice(&other.vertices);
        self.indices.extend(other.indices.iter().map(|index| first.saturating_add(*index)));
    }

    /// A mesh of these indices, with only the vertices that they use. It panics if one is missing.
    pub fn part(&self, indices: &[u32]) -> Self {
        let (mut vertices, mut moved) = (Vec::new(), vec![None; self.vertices.len()]);
        let renumber = |&index: &u32| {
            *moved[index as usize].get_or_insert_with(|| {
                vertices.push(self.vertices[index as usize]);
                vertices.len() as u32 - 1
            })
        };
        let indices = indices.iter().map(renumber).collect();
        Self { vertices, indices }
    }
}

/// One level of detail of a [`Shape`].
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ShapeLod {
    /// It may be empty, for a shape that vanishes when it is small.
    pub mesh: Mesh,
    /// How far it strays from the finest level, in metres.
    pub error: f32,
}

impl ShapeLod {
    /// A mesh, and its error in metres.
    pub fn new(mesh: Mesh, error: f32) -> Self {
        Self { mesh, error }
    }
}

/// A mesh that is drawn many times, such as a seat.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Shape {
    /// From 1 to 4 levels, finest first.
    pub lods: Vec<ShapeLod>,
}

impl Shape {
    /// The most levels that a shape may have.
    pub const MOST_LODS: usize = 4;

    /// From its levels, finest first.
    pub fn new(lods: Vec<ShapeLod>) -> Self {
        Self { lods }
    }
}

/// One placing of a [`Shape`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Instance {
    /// What to draw.
    pub shape: ShapeId,
    /// Where its origin is.
    pub position: Vec3,
    /// How it is turned.
    pub rotation: Quat,
    /// How it is stretched along its own axes. Each factor is positive.
    pub scale: Vec3,
    /// The colour of its [`Surface::Tinted`] parts, in sRGB.
    pub tint: [u8; 3],
}

impl Instance {
    /// The shape at its own size, untinted.
    pub const fn new(shape: ShapeId, position: Vec3, rotation: Quat) -> Self {
        Self { shape, position, rotation, scale: Vec3::ONE, tint: [255; 3] }
    }

    /// The same, stretched by these factors.
    pub const fn scaled(self, scale: Vec3) -> Self {
        Self { scale, ..self }
    }

    /// The same, in this colour.
    pub const fn tinted(self, tint: [u8; 3]) -> Self {
        Self { tint, ..self }
    }
}

/// A painted marking or a cord. Its coverage of each pixel is worked out, so unlike thin triangles
/// it fades with distance and never breaks into dashes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Line {
    /// The ends of its middle.
    pub ends: [Vec3; 2],
    /// In metres.
    pub width: f32,
    /// Whether it is painted on level ground. Otherwise it is round.
    pub is_painted: bool,
    /// In sRGB.
    pub colour: [u8; 3],
}

impl Line {
    /// A round one.
    pub const fn cord(ends: [Vec3; 2], width: f32, colour: [u8; 3]) -> Self {
        Self { ends, width, is_painted: false, colour }
    }

    /// One on level ground.
    pub const fn marking(ends: [Vec3; 2], width: f32, colour: [u8; 3]) -> Self {
        Self { ends, width, is_painted: true, colour }
    }
}

/// How seats tip up while nobody sits on them. A seat is an instance that stays, whose shape has
/// this material, and someone sits on it when their record has its position.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Folding {
    /// That of the pan, which is modelled as it is when sat on.
    pub material: MaterialId,
    /// A point of the hinge in the seat's own space. The hinge runs along X.
    pub hinge: Vec3,
    /// How far the pan turns from +Z toward +Y, in radians.
    pub angle: f32,
}

impl Folding {
    /// From its fields.
    pub const fn new(material: MaterialId, hinge: Vec3, angle: f32) -> Self {
        Self { material, hinge, angle }
    }

    /// Where a vertex is once its seat has folded this share of the way.
    pub fn position(&self, vertex: &Vertex, share: f32) -> Vec3 {
        let turn = Quat::from_rotation_x(-self.angle * share);
        let folded = self.hinge + turn * (vertex.position - self.hinge);
        if vertex.material == self.material { folded } else { vertex.position }
    }
}

/// An sRGB image with four bytes to a pixel, top row first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Picture {
    /// Width and height in pixels.
    pub size: [u32; 2],
    /// Red, green, blue and alpha.
    pub rgba: Vec<u8>,
}

/// The place that the crowd is in. The default is empty space.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Scenery {
    /// Indexed by [`MaterialId`].
    pub materials: Vec<Material>,
    /// All that is drawn once, in world space. The renderer cuts it into pieces to cull, and works
    /// out from it how much sky each place sees.
    pub fixed: Mesh,
    /// Indexed by [`ShapeId`].
    pub shapes: Vec<Shape>,
    /// The instances that never move. Those that do are part of each frame that is drawn.
    pub instances: Vec<Instance>,
    /// The markings and the nets. `fixed` has triangles for them too: see [`Material::is_line`].
    pub lines: Vec<Line>,
    /// What [`Surface::Picture`] shows at first.
    pub picture: Picture,
    /// Squares of one size, for [`Surface::Textured`]. Their alpha is ignored.
    pub textures: Vec<Picture>,
    /// The middle of each bank of floodlights. The first casts the shadows at night.
    pub floodlights: Vec<Vec3>,
    /// How its seats fold, if they do.
    pub folding: Option<Folding>,
}

impl Scenery {
    /// The most textures, which is all the layers that Vulkan promises an image.
    pub const MOST_TEXTURES: usize = 256;
    /// The longest side of a texture, likewise.
    pub const LARGEST_TEXTURE: u32 = 4096;

    /// A fixed mesh and its materials, with nothing else.
    pub fn new(materials: Vec<Material>, fixed: Mesh) -> Self {
        Self { materials, fixed, ..Self::default() }
    }
}
