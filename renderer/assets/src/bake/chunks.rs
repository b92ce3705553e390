//! Cutting LODs into chunks of quantised vertices, and merging the models' tables.

use glam::Vec3;
use meshopt::VertexDataAdapter;
use stadium_profiling::profile;

use super::atlas::Tiles;
use super::lods::{Level, Point, Surface, grid};
use crate::figure::Vertex;
use crate::pack::{
    CHUNK_TRIANGLES, CHUNK_VERTICES, Chunk, ChunkTriangle, Lod, PATTERN_STEPS, ShadeVertex,
    SkinVertex, Tables,
};
use crate::skeleton::Bone;

/// Adds one LOD's chunks, triangles and vertices, and returns its row.
pub fn add_level(tables: &mut Tables, level: &Level, tiles: &Tiles) -> Lod {
    profile!("bake chunks");
    let ends = |t: &Tables| [t.chunks.len(), t.triangles.len(), t.skin.len()].map(|end| end as u32);
    let start = ends(tables);
    let counts = |tables: &Tables| std::array::from_fn(|table| ends(tables)[table] - start[table]);
    let mut lod = Lod { error: level.error, bones: level.bones as u32, ..Lod::default() };
    [lod.first_chunk, lod.first_triangle, lod.first_vertex] = start;
    for (object, surface) in level.objects.iter().filter(|(_, s)| !s.triangles.is_empty()) {
        let is_cut_out = |corners: &[u32; 3]| tiles.is_cut_out(surface.tile_of(*corners));
        if surface.triangles.iter().any(is_cut_out) {
            let (cut_out, solid) = surface.triangles.iter().copied().partition(is_cut_out);
            for triangles in [solid, cut_out].into_iter().filter(|it: &Vec<_>| !it.is_empty()) {
                let part = Surface { points: surface.points.clone(), triangles }.compacted();
                add_object(tables, &part, *object, level.bones, tiles);
            }
            lod.objects |= Chunk::CUT_OUT;
        } else {
            add_object(tables, surface, *object, level.bones, tiles);
        }
        lod.objects |= 1 << object;
        if *object == 0 {
            [lod.body_chunks, lod.body_triangles, lod.body_vertices] = counts(tables);
        }
    }
    [lod.chunks, lod.triangles, lod.vertices] = counts(tables);
    lod
}

/// The surface is all solid or all cut out.
fn add_object(tables: &mut Tables, surface: &Surface, object: u8, tier: usize, tiles: &Tiles) {
    let skin: Vec<_> = surface.points.iter().map(|p| skin(&p.vertex, object, tier)).collect();
    let shade: Vec<_> = surface.points.iter().map(|point| shade(point, tiles)).collect();
    let is_cut_out = tiles.is_cut_out(surface.tile_of(surface.triangles[0]));
    let mut add = |vertices: &[u32], corners: &[u8]| {
        let (triangles, _) = corners.as_chunks();
        tables.chunks.push(Chunk {
            first_vertex: tables.skin.len() as u32,
            first_triangle: tables.triangles.len() as u32,
            vertices: vertices.len() as u16,
            triangles: triangles.len() as u16,
            objects: 1 << object | if is_cut_out { Chunk::CUT_OUT } else { 0 },
        });
        tables.triangles.extend(triangles.iter().map(|&corners| ChunkTriangle { corners, object }));
        tables.skin.extend(vertices.iter().map(|&point| skin[point as usize]));
        tables.shade.extend(vertices.iter().map(|&point| shade[point as usize]));
    };
    let (indices, points) = (surface.triangles.as_flattened(), surface.points.len());
    if points <= CHUNK_VERTICES && surface.triangles.len() <= CHUNK_TRIANGLES {
        let corners: Vec<u8> = indices.iter().map(|&corner| corner as u8).collect();
        return add(&Vec::from_iter(0..points as u32), &corners);
    }
    let positions = surface.positions();
    let positions = VertexDataAdapter::new(bytemuck::cast_slice(&positions), size_of::<Vec3>(), 0)
        .expect("a slice of positions is a whole number of them");
    let meshlets =
        meshopt::build_meshlets(indices, &positions, CHUNK_VERTICES, CHUNK_TRIANGLES, 0.0);
    meshlets.iter().for_each(|meshlet| add(meshlet.vertices, meshlet.triangles));
}

/// Moves one model's LODs, chunks, triangles and vertices to the end of the pack's.
pub fn merge(pack: &mut Tables, model: Tables) {
    let [chunks, triangles, vertices] =
        [pack.chunks.len(), pack.triangles.len(), pack.skin.len()].map(|rows| rows as u32);
    pack.lods.extend(model.lods.iter().map(|lod| Lod {
        first_chunk: chunks + lod.first_chunk,
        first_triangle: triangles + lod.first_triangle,
        first_vertex: vertices + lod.first_vertex,
        ..*lod
    }));
    pack.chunks.extend(model.chunks.iter().map(|chunk| Chunk {
        first_triangle: triangles + chunk.first_triangle,
        first_vertex: vertices + chunk.first_vertex,
        ..*chunk
    }));
    pack.triangles.extend(model.triangles);
    pack.skin.extend(model.skin);
    pack.shade.extend(model.shade);
    pack.swatches.extend(model.swatches);
}

fn skin(vertex: &Vertex, object: u8, tier: usize) -> SkinVertex {
    let mut shares: [(u8, f32); 4] =
        std::array::from_fn(|n| (Bone(vertex.bones[n]).in_tier(tier).0, vertex.weights[n]));
    for later in 1..4 {
        if let Some(earlier) = (0..later).find(|&n| shares[n].0 == shares[later].0) {
            shares[earlier].1 += std::mem::take(&mut shares[later].1);
        }
    }
    shares.sort_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
    // Rounding the lesser weights down leaves the first the greatest.
    let mut weights = shares.map(|(_, weight)| (weight * 255.0) as u8);
    weights[0] = 255 - weights[1] - weights[2] - weights[3];
    let bones = std::array::from_fn(|n| shares[if weights[n] > 0 { n } else { 0 }].0);
    SkinVertex { position: grid(vertex.position), object, slot: vertex.slot, bones, weights }
}

fn shade(&Point { vertex, tile, panel, .. }: &Point, tiles: &Tiles) -> ShadeVertex {
    let (page, uv) = tiles.place(tile, vertex.uv);
    let unorm8 = |share: f32| (share * 255.0 + 0.5) as u8;
    ShadeVertex {
        normal_panel_page: ShadeVertex::pack(vertex.normal, panel, page),
        uv: uv.to_array().map(|share| (share * 65535.0 + 0.5) as u16),
        pattern_uv: (vertex.pattern_uv * PATTERN_STEPS).round().to_array().map(|x| x as i16),
        tint: vertex.tint.to_array().map(|share| unorm8(share.sqrt())),
        occlusion: unorm8(vertex.occlusion),
    }
}
