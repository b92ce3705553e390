//! The rows of a pack's tables, laid out as shaders read them (little-endian, std430).

use bytemuck::{Pod, Zeroable};
use glam::{Quat, Vec2, Vec3};

use crate::mesh::{Paint, Panel};
use crate::skeleton::Transform;

/// LODs per model. LOD 0 is the finest.
pub const LODS: usize = 16;
/// The most vertices in a [`Chunk`].
pub const CHUNK_VERTICES: usize = 128;
/// The most triangles in a [`Chunk`].
pub const CHUNK_TRIANGLES: usize = 192;
/// The most bytes in one table: the least that Vulkan promises for a storage buffer.
pub const TABLE_BYTES: usize = 128 << 20;
/// Steps per metre of [`SkinVertex::position`] and [`Key::translation`].
pub const POSITION_STEPS: f32 = 8192.0;
/// Steps per panel of [`ShadeVertex::pattern_uv`].
pub const PATTERN_STEPS: f32 = 4096.0;
/// [`ShadeVertex::panel`] of a vertex with no art.
pub const NO_PANEL: u32 = 31;

/// What culling and depth passes need of a vertex: 16 bytes.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct SkinVertex {
    /// At rest in the person's space, in [`POSITION_STEPS`] per metre.
    pub position: [i16; 3],
    /// The object id of every triangle that uses the vertex.
    pub object: u8,
    /// The palette slot. Look it up per vertex, and interpolate the colour.
    pub slot: u8,
    /// Each is below the LOD's [`Lod::bones`], even at weight 0.
    pub bones: [u8; 4],
    /// Greatest first, summing to 255.
    pub weights: [u8; 4],
}

impl SkinVertex {
    /// The rest position in metres.
    pub fn rest_position(&self) -> Vec3 {
        Vec3::from(self.position.map(f32::from)) / POSITION_STEPS
    }
}

/// What only shading needs of a vertex: 16 bytes.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct ShadeVertex {
    /// From the lowest bit: the octahedral normal's x and y, 11 bits each (see [`Self::normal`]);
    /// the panel, 5 bits; the atlas page, 5 bits. Panel and page are constant over a triangle.
    pub normal_panel_page: u32,
    /// The place in the atlas page, as unorm16.
    pub uv: [u16; 2],
    /// The place in the panel, in [`PATTERN_STEPS`]. Outside 0 to 1 there is no art.
    pub pattern_uv: [i16; 2],
    /// The square root of the linear tint, as unorm8.
    pub tint: [u8; 3],
    /// Linear, as unorm8: 255 is open to the sky.
    pub occlusion: u8,
}

impl ShadeVertex {
    /// The value of [`Self::normal_panel_page`].
    pub fn pack(normal: Vec3, panel: Option<Panel>, page: u32) -> u32 {
        let n = normal / normal.abs().element_sum().max(f32::MIN_POSITIVE);
        let flat = n.truncate();
        let folded =
            if n.z < 0.0 { (1.0 - Vec2::new(n.y, n.x).abs()) * flat.signum() } else { flat };
        let [x, y] = (folded * 1023.0 + 1023.0).round().as_uvec2().to_array();
        x | y << 11 | panel.map_or(NO_PANEL, |panel| panel as u32) << 22 | page << 27
    }

    /// The rest normal.
    pub fn normal(&self) -> Vec3 {
        let axis = |shift: u32| (self.normal_panel_page >> shift & 2047) as f32 / 1023.0 - 1.0;
        let folded = Vec2::new(axis(0), axis(11));
        let z = 1.0 - folded.abs().element_sum();
        (folded - folded.signum() * (-z).max(0.0)).extend(z).normalize()
    }

    /// The discriminant of a [`Panel`], or [`NO_PANEL`].
    pub fn panel(&self) -> u32 {
        self.normal_panel_page >> 22 & 31
    }

    /// The layer of the atlas.
    pub fn page(&self) -> u32 {
        self.normal_panel_page >> 27
    }
}

/// A triangle of a chunk: 4 bytes.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct ChunkTriangle {
    /// Counted from [`Chunk::first_vertex`], anticlockwise seen from outside.
    pub corners: [u8; 3],
    /// 0 is always drawn; 1 to 15 only where the record's props have that bit.
    pub object: u8,
}

/// A piece of one LOD that a workgroup culls: 16 bytes.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct Chunk {
    /// A row of both vertex streams.
    pub first_vertex: u32,
    /// A row of the triangles.
    pub first_triangle: u32,
    /// From 1 to [`CHUNK_VERTICES`].
    pub vertices: u16,
    /// From 1 to [`CHUNK_TRIANGLES`].
    pub triangles: u16,
    /// Bit `n` is set if a triangle has object id `n`. Skip the chunk unless this meets
    /// `props | 1`. The baker gives each chunk one object. It may also have [`Self::CUT_OUT`].
    pub objects: u32,
}

impl Chunk {
    /// A bit of [`Self::objects`]: the chunk's triangles are there only where the alpha of the
    /// atlas's ORM map is at least a half. Within an object, such chunks come last.
    pub const CUT_OUT: u32 = 1 << 31;

    /// Whether it needs an alpha test.
    pub fn is_cut_out(&self) -> bool {
        self.objects & Self::CUT_OUT != 0
    }
}

/// One level of detail of one model: 48 bytes. Its chunks, vertices and triangles are each one
/// run, the body's first and then the props' by object id.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Lod {
    /// How far it strays from the full mesh, in metres. Never falls from one LOD to the next.
    pub error: f32,
    /// The bone tier: its vertices use only this many bones. Never rises from one LOD to the next.
    pub bones: u32,
    /// A row of the chunks.
    pub first_chunk: u32,
    /// Chunks of the body: at least 1.
    pub body_chunks: u32,
    /// Chunks of body and props.
    pub chunks: u32,
    /// A row of the triangles.
    pub first_triangle: u32,
    /// Triangles of the body.
    pub body_triangles: u32,
    /// Triangles of body and props.
    pub triangles: u32,
    /// A row of both vertex streams.
    pub first_vertex: u32,
    /// Vertices of the body.
    pub body_vertices: u32,
    /// Vertices of body and props: at most 65,535.
    pub vertices: u32,
    /// The [`Chunk::objects`] of all its chunks. Small props are gone from the last LODs.
    pub objects: u32,
}

impl Lod {
    /// Whether any of its chunks needs an alpha test.
    pub fn has_cut_outs(&self) -> bool {
        self.objects & Chunk::CUT_OUT != 0
    }
}

/// What the GPU knows of a model: 32 bytes. Its LOD `n` is row `model * LODS + n`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct ModelRow {
    /// The centre of a sphere in the person's space that covers every motion and prop.
    pub centre: Vec3,
    /// That sphere's radius.
    pub radius: f32,
    /// Which rest skeleton, and so which clips, it uses.
    pub skeleton: u32,
    /// Slot `s` of palette `p` is swatch `(first_palette + p) * PALETTE_SLOTS + s`.
    pub first_palette: u32,
    /// At least 1. Take a record's palette modulo this.
    pub palettes: u32,
    /// Standing height in metres.
    pub height: f32,
}

/// A palette slot: 4 bytes.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct Swatch {
    /// sRGB, for a fixed colour.
    pub colour: [u8; 3],
    /// 0: `colour`; 1: the team's primary; 2: its secondary; 3: the record's card colour;
    /// 4: `colour`, and the surface gives off light; 8 and 12: `colour`, on skin and on hair.
    pub source: u8,
}

impl From<Paint> for Swatch {
    fn from(paint: Paint) -> Self {
        let (colour, source) = match paint {
            Paint::Fixed(colour) => (colour, 0),
            Paint::Primary => ([255; 3], 1),
            Paint::Secondary => ([255; 3], 2),
            Paint::Card => ([255; 3], 3),
            Paint::Light(colour) => (colour, 4),
            Paint::Skin(colour) => (colour, 8),
            Paint::Hair(colour) => (colour, 12),
        };
        Self { colour, source }
    }
}

/// A bone of a rest skeleton: 16 bytes. Rest rotations are the identity.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Joint {
    /// In the person's space.
    pub position: Vec3,
    /// The parent bone. Bone 0 names itself.
    pub parent: u32,
}

/// One bone's keys in one clip: 8 bytes. They are evenly spaced, the first at phase 0 and the last
/// at phase 1, so sampling never wraps. A bone that moves slowly has few, and equal tracks share.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct Track {
    /// A row of the keys.
    pub first_key: u32,
    /// At least 2.
    pub keys: u32,
}

/// A bone relative to its parent, at one moment: 16 bytes.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
pub struct Key {
    /// A quaternion's x, y, z and w as snorm16, on the same side as the track's previous key.
    pub rotation: [i16; 4],
    /// In [`POSITION_STEPS`] per metre.
    pub translation: [i16; 3],
    /// Zero.
    pub reserved: i16,
}

impl From<Transform> for Key {
    fn from(local: Transform) -> Self {
        Self {
            rotation: local.rotation.to_array().map(|part| (part * 32767.0).round() as i16),
            translation: (local.translation * POSITION_STEPS).round().to_array().map(|x| x as i16),
            reserved: 0,
        }
    }
}

impl From<Key> for Transform {
    fn from(key: Key) -> Self {
        Self::new(
            Quat::from_array(key.rotation.map(f32::from)).normalize(),
            Vec3::from(key.translation.map(f32::from)) / POSITION_STEPS,
        )
    }
}
