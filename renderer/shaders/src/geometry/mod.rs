//! What the culls need beyond a pack's own tables. It is derived when the pack is uploaded, so the
//! file holds none of it.

mod bounds;
mod trunk;
mod weld;

use bytemuck::Pod;
use rayon::prelude::*;
use stadium_pack::{Chunk, ChunkTriangle, LODS, Lod, Pack, SkinVertex};
use stadium_profiling::profile;

use self::bounds::RestBoxes;
pub use self::bounds::unpack_box;
use crate::{PackedBox, WeldedChunk};

/// So many of the last LODs may be drawn without their limbs.
const TRUNK_LODS: usize = 2;

/// The tables that the culls read.
pub struct CullGeometry {
    /// By the pack's chunk: the whole, and its trunk.
    pub chunks: Vec<[WeldedChunk; 2]>,
    /// Each chunk's different positions.
    pub vertices: Vec<SkinVertex>,
    /// By the pack's triangle.
    pub triangles: Vec<ChunkTriangle>,
    /// For each chunk, a box round what each of its bones moves.
    pub bone_boxes: Vec<PackedBox>,
    /// By skeleton, body motion and object: the lowest corner, and the highest.
    pub motion_boxes: Vec<[glam::Vec4; 2]>,
}

/// One model's share, counted from zero.
#[derive(Default)]
struct ModelGeometry {
    /// Each with its row in the pack.
    chunks: Vec<(usize, [WeldedChunk; 2])>,
    vertices: Vec<SkinVertex>,
    triangles: Vec<ChunkTriangle>,
    bone_boxes: Vec<PackedBox>,
    rest_boxes: RestBoxes,
}

impl CullGeometry {
    /// Derives them on rayon's threads.
    pub fn of(pack: &Pack) -> Self {
        profile!("derive the cull's geometry");
        let models: Vec<_> =
            pack.lods.par_chunks(LODS).map(|lods| ModelGeometry::of(pack, lods)).collect();
        let mut rest_boxes = vec![RestBoxes::default(); pack.skeletons()];
        for (row, model) in pack.models.iter().zip(&models) {
            rest_boxes[row.skeleton as usize].include(&model.rest_boxes);
        }
        let mut whole = Self {
            chunks: bytemuck::zeroed_vec(pack.chunks.len()),
            vertices: Vec::with_capacity(models.iter().map(|it| it.vertices.len()).sum()),
            triangles: bytemuck::zeroed_vec(pack.triangles.len()),
            bone_boxes: Vec::new(),
            motion_boxes: bounds::motion_boxes(pack, &rest_boxes),
        };
        models.into_iter().for_each(|model| whole.append(pack, model));
        whole
    }

    /// The pack's tables and these, each with the name that shaders bind it by and its rows' size.
    pub fn tables<'a>(&'a self, pack: &'a Pack) -> Vec<(&'static str, &'a [u8], usize)> {
        fn table<'a, T: Pod>(name: &'static str, rows: &'a [T]) -> (&'static str, &'a [u8], usize) {
            (name, bytemuck::cast_slice(rows), size_of::<T>())
        }
        vec![
            table("models", &pack.models),
            table("lods", &pack.lods),
            table("chunks", &pack.chunks),
            table("triangles", &pack.triangles),
            table("skin", &pack.skin),
            table("shade", &pack.shade),
            table("swatches", &pack.swatches),
            table("joints", &pack.joints),
            table("tracks", &pack.tracks),
            table("keys", &pack.keys),
            table("welded_chunks", &self.chunks),
            table("welded_vertices", &self.vertices),
            table("welded_triangles", &self.triangles),
            table("bone_boxes", &self.bone_boxes),
            table("motion_boxes", &self.motion_boxes),
        ]
    }

    fn append(&mut self, pack: &Pack, model: ModelGeometry) {
        for (row, own) in model.chunks {
            let Chunk { first_triangle, triangles, .. } = pack.chunks[row];
            let welded = &model.triangles[own[0].first_triangle as usize..][..triangles.into()];
            self.triangles[first_triangle as usize..][..welded.len()].copy_from_slice(welded);
            self.chunks[row] = own.map(|own| WeldedChunk {
                first_vertex: self.vertices.len() as u32 + own.first_vertex,
                first_triangle,
                first_box: self.bone_boxes.len() as u32 + own.first_box,
                ..own
            });
        }
        self.vertices.extend(model.vertices);
        self.bone_boxes.extend(model.bone_boxes);
    }
}

impl ModelGeometry {
    fn of(pack: &Pack, lods: &[Lod]) -> Self {
        // LODs may share chunks, and a pack's checks cover only those that some LOD names.
        let mut rows =
            Vec::from_iter(lods.iter().flat_map(|it| (it.first_chunk..).take(it.chunks as usize)));
        rows.sort_unstable();
        rows.dedup();

        let mut model = Self::default();
        for row in rows {
            let is_body = |lod: &Lod| row == lod.first_chunk && lod.body_chunks == 1;
            model.add_chunk(pack, row as usize, lods[LODS - TRUNK_LODS..].iter().any(is_body));
        }
        model
    }

    fn add_chunk(&mut self, pack: &Pack, row: usize, has_trunk: bool) {
        let chunk = pack.chunks[row];
        let vertices = &pack.skin[chunk.first_vertex as usize..][..chunk.vertices.into()];
        let triangles = &pack.triangles[chunk.first_triangle as usize..][..chunk.triangles.into()];
        let all = [triangles.len(), vertices.len()];
        let in_trunk = if has_trunk { trunk::trunk(vertices, triangles) } else { all };

        let [first_vertex, first_triangle, first_box] =
            [self.vertices.len(), self.triangles.len(), self.bone_boxes.len()];
        // The trunk's vertices and boxes come first, so that its row is the start of the whole's.
        let mut add = |run: &[ChunkTriangle], [triangles, unwelded]: [usize; 2]| {
            if !run.is_empty() {
                let start = self.vertices.len();
                weld::weld(vertices, run, first_vertex, &mut self.vertices, &mut self.triangles);
                bounds::add_bone_boxes(&self.vertices[start..], &mut self.bone_boxes);
            }
            let counts = [
                self.vertices.len() - first_vertex,
                self.bone_boxes.len() - first_box,
                triangles,
                unwelded,
            ];
            WeldedChunk {
                first_vertex: first_vertex as u32,
                first_triangle: first_triangle as u32,
                first_box: first_box as u32,
                vertices_boxes_triangles_unwelded: u32::from_le_bytes(counts.map(|it| it as u8)),
            }
        };
        let trunk = add(&triangles[..in_trunk[0]], in_trunk);
        let whole = add(&triangles[in_trunk[0]..], all);
        self.chunks.push((row, [whole, trunk]));
        self.rest_boxes.add(chunk.objects, &self.bone_boxes[first_box..]);
    }
}
