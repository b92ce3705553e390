//! Joins the vertices of a chunk that differ only in how they are shaded.

use stadium_pack::{CHUNK_VERTICES, ChunkTriangle, SkinVertex};

/// Four times the most vertices, so that probes are short.
const HASH_BITS: u32 = 9;
const NONE: u8 = u8::MAX;

/// Appends the different vertices of some of a chunk's triangles, and those triangles in terms of
/// them, counted from the row `first`. Vertices with fewer
/// bones come first, so that neighbouring threads do the same work.
pub fn weld(
    vertices: &[SkinVertex],
    triangles: &[ChunkTriangle],
    first: usize,
    welded_vertices: &mut Vec<SkinVertex>,
    welded_triangles: &mut Vec<ChunkTriangle>,
) {
    let mut is_used = [false; CHUNK_VERTICES];
    for triangle in triangles {
        let [a, b, c] = triangle.corners;
        (is_used[usize::from(a)], is_used[usize::from(b)], is_used[usize::from(c)]) =
            (true, true, true);
    }
    let (mut table, mut places) = ([NONE; 1 << HASH_BITS], [NONE; CHUNK_VERTICES]);
    for bones in 1..=4 {
        for (at, vertex) in vertices.iter().enumerate() {
            if !is_used[at] || 4 - u32::from_le_bytes(vertex.weights).leading_zeros() / 8 != bones {
                continue;
            }
            let bare = SkinVertex { object: 0, slot: 0, ..*vertex };
            let key: u128 = bytemuck::cast(bare);
            let mixed = (key as u64 ^ (key >> 64) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            let mut probe = (mixed >> (u64::BITS - HASH_BITS)) as usize;
            while table[probe] != NONE
                && key != bytemuck::cast(welded_vertices[first + usize::from(table[probe])])
            {
                probe = (probe + 1) % table.len();
            }
            if table[probe] == NONE {
                table[probe] = (welded_vertices.len() - first) as u8;
                welded_vertices.push(bare);
            }
            places[at] = table[probe];
        }
    }
    welded_triangles.extend(triangles.iter().map(
        |&ChunkTriangle { corners: [a, b, c], object }| {
            let corners = [places[usize::from(a)], places[usize::from(b)], places[usize::from(c)]];
            ChunkTriangle { corners, object }
        },
    ));
}
