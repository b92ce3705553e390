//! The crowd pack: every model, LOD, clip and texture, in tables that go to the GPU as they are.
//!
//! The row types are the rows of [`FORMAT_VERSION`] 1 and 2, byte for byte. Rows of another layout
//! would be new types beside them.

mod check;
mod file;
mod layout;

use std::ops::Deref;

use bytemuck::cast_slice;
use stadium_controller::Playbook;
use stadium_controller::catalogue::{Catalogue, FaceId, ModelId, MotionId};

pub use self::check::Malformed;
pub use self::file::{FORMAT_VERSION, PackError, PackFault};
pub use self::layout::*;
use crate::image::{Packing, TextureArray};
use crate::skeleton::{BONES, Clip, Skeleton, Transform};

/// [`Tables`] that have been checked: no index in them is out of range, and no table is empty or
/// larger than [`TABLE_BYTES`]. It dereferences to them.
#[derive(Debug, PartialEq)]
pub struct Pack(Tables);

impl Pack {
    /// The same people with another playbook's placards, whose art is painted at run time.
    pub fn with_placards(mut self, playbook: &Playbook) -> Self {
        playbook.replace_placards(&mut self.0.catalogue);
        self
    }
}

impl Deref for Pack {
    type Target = Tables;

    fn deref(&self) -> &Tables {
        &self.0
    }
}

/// What a [`Pack`] holds.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Tables {
    /// What to give the controller. A record's ids are rows of this.
    pub catalogue: Catalogue,
    /// One per model of the catalogue.
    pub models: Vec<ModelRow>,
    /// [`LODS`] per model, finest first. Neighbours may name the same chunks.
    pub lods: Vec<Lod>,
    /// Every LOD's chunks.
    pub chunks: Vec<Chunk>,
    /// Every chunk's triangles.
    pub triangles: Vec<ChunkTriangle>,
    /// Every chunk's vertices: position and skin.
    pub skin: Vec<SkinVertex>,
    /// The same vertices: all the rest.
    pub shade: Vec<ShadeVertex>,
    /// [`PALETTE_SLOTS`](crate::mesh::PALETTE_SLOTS) per palette.
    pub swatches: Vec<Swatch>,
    /// Bone `b` of skeleton `s` is row `s * BONES + b`.
    pub joints: Vec<Joint>,
    /// Bone `b` in clip `c` of skeleton `s` is row `(s * clips + c) * BONES + b`, where `clips` is
    /// [`Self::clips_per_skeleton`]. The catalogue's body motions come first, then its faces.
    pub tracks: Vec<Track>,
    /// Every track's keys.
    pub keys: Vec<Key>,
    /// The shared tiles.
    pub atlas: Atlas,
}

/// Three textures of one shape, with a layer per page. They hold the maps of
/// the baker's tiles, and no mip mixes two tiles under bilinear filtering.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Atlas {
    /// sRGB; alpha is how much the palette and the pattern apply.
    pub colour: TextureArray,
    /// Linear; red points along +u and green along -v. Blue follows from them, and may be absent.
    pub normal: TextureArray,
    /// Linear occlusion, roughness and metalness. In a pack with cut-outs, alpha is coverage: see
    /// [`Chunk::CUT_OUT`]. It is 1 on every solid tile, and each mip lets as much pass as the first.
    pub orm: TextureArray,
}

impl Atlas {
    /// The ORM map's packing in a compressed atlas with cut-outs, which need its alpha.
    pub const PACKING_WITH_COVERAGE: Packing = Packing::Bc3;

    /// The three maps' packings, in an atlas that is compressed or is not.
    pub fn packings(compressed: bool) -> [Packing; 3] {
        if compressed { [Packing::Bc3, Packing::Bc5, Packing::Bc1] } else { [Packing::Plain; 3] }
    }

    /// Whether its maps are block-compressed.
    pub fn is_compressed(&self) -> bool {
        self.colour.packing != Packing::Plain
    }

    /// The size of its maps, with their mips.
    pub fn bytes(&self) -> usize {
        let mips = [&self.colour, &self.normal, &self.orm].into_iter().flat_map(|map| &map.mips);
        mips.map(|mip| size_of_val(&mip[..])).sum()
    }
}

impl Tables {
    /// Each table's name and bytes, in the order of the fields.
    pub(crate) fn buffers(&self) -> [(&'static str, &[u8]); 10] {
        [
            ("models", cast_slice(&self.models)),
            ("LODs", cast_slice(&self.lods)),
            ("chunks", cast_slice(&self.chunks)),
            ("triangles", cast_slice(&self.triangles)),
            ("skin vertices", cast_slice(&self.skin)),
            ("shade vertices", cast_slice(&self.shade)),
            ("palettes", cast_slice(&self.swatches)),
            ("joints", cast_slice(&self.joints)),
            ("tracks", cast_slice(&self.tracks)),
            ("keys", cast_slice(&self.keys)),
        ]
    }

    /// Whether anyone needs an alpha test.
    pub fn has_cut_outs(&self) -> bool {
        self.lods.iter().any(Lod::has_cut_outs)
    }

    /// How many rest skeletons there are.
    pub fn skeletons(&self) -> usize {
        self.joints.len() / BONES
    }

    /// Body motions and face motions together.
    pub fn clips_per_skeleton(&self) -> usize {
        self.catalogue.motions.len() + self.catalogue.faces.len()
    }

    /// A model's LODs, finest first.
    pub fn lods_of(&self, model: ModelId) -> &[Lod] {
        &self.lods[model.index() * LODS..][..LODS]
    }

    /// An LOD's chunks, the body's first.
    pub fn chunks_of(&self, lod: &Lod) -> &[Chunk] {
        &self.chunks[lod.first_chunk as usize..][..lod.chunks as usize]
    }

    /// An LOD's triangles, as rows of the vertex streams.
    pub fn corners_of(&self, lod: &Lod) -> impl Iterator<Item = [usize; 3]> {
        self.chunks_of(lod).iter().flat_map(|chunk| {
            self.triangles[chunk.first_triangle as usize..][..chunk.triangles.into()].iter().map(
                |triangle| triangle.corners.map(|c| chunk.first_vertex as usize + usize::from(c)),
            )
        })
    }

    /// An index buffer for the instanced path. Draw an LOD with `firstIndex = 3 * first_triangle`
    /// and `vertexOffset = first_vertex`.
    pub fn instanced_indices(&self) -> Vec<[u16; 3]> {
        let mut indices = vec![[0; 3]; self.triangles.len()];
        for lod in &self.lods {
            let run = &mut indices[lod.first_triangle as usize..];
            for (index, corners) in run.iter_mut().zip(self.corners_of(lod)) {
                *index = corners.map(|corner| (corner - lod.first_vertex as usize) as u16);
            }
        }
        indices
    }

    /// A model's rest skeleton.
    pub fn skeleton_of(&self, model: ModelId) -> Skeleton {
        let row = &self.models[model.index()];
        let joints = &self.joints[row.skeleton as usize * BONES..];
        Skeleton { height: row.height, joints: std::array::from_fn(|bone| joints[bone].position) }
    }

    /// A body motion as it plays on a model, unpacked for posing on the CPU.
    pub fn body_clip(&self, model: ModelId, motion: MotionId) -> Clip {
        self.clip(model, motion.index())
    }

    /// A face motion as it plays on a model, unpacked for posing on the CPU.
    pub fn face_clip(&self, model: ModelId, face: FaceId) -> Clip {
        self.clip(model, self.catalogue.motions.len() + face.index())
    }

    fn clip(&self, model: ModelId, clip: usize) -> Clip {
        let skeleton = self.models[model.index()].skeleton as usize;
        let tracks = &self.tracks[(skeleton * self.clips_per_skeleton() + clip) * BONES..][..BONES];
        let frames = tracks.iter().map(|track| track.keys).max().unwrap_or(2);
        let frame = |frame: u32| {
            let phase = frame as f32 / (frames - 1) as f32;
            std::array::from_fn(|bone| self.sample(tracks[bone], phase))
        };
        Clip { frames: (0..frames).map(frame).collect() }
    }

    fn sample(&self, track: Track, phase: f32) -> Transform {
        let at = phase * (track.keys - 1) as f32;
        let before = (at as u32).min(track.keys - 2);
        let key = |key: u32| Transform::from(self.keys[(track.first_key + key) as usize]);
        key(before).blend(&key(before + 1), at - before as f32)
    }
}
