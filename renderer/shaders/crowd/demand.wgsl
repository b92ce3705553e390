// What a workgroup's people ask of the buffers, and its prefix sums.
#include "crowd/inputs.wgsl"

// Multiplies one bias into the place of every view and of the bones.
const EVERY_BIAS = 0x111111u;
// One more than the group, which keeps the columns in different memory banks.
const COLUMN_STRIDE = GROUP + 1u;

var<workgroup> demand: array<u32, COLUMNS * COLUMN_STRIDE>;

fn bias_of(biases: u32, view: u32) -> u32 {
    return (biases >> (4u * view)) & 15u;
}

fn coarsen(lod: u32, bias: u32) -> u32 {
    return select(min(lod + bias, LODS - 1u), HIDDEN, lod == HIDDEN);
}

// A bit for each view that someone is in.
fn views_in(packed_lods: u32) -> u32 {
    // Of the LODs, only HIDDEN has the top bit.
    let tops = ~packed_lods >> 4u;
    return (tops & 1u) | ((tops >> 4u) & 2u) | ((tops >> 8u) & 4u) | ((tops >> 12u) & 8u)
        | ((tops >> 16u) & 16u);
}

// The greatest bias drops the props too, so that the least budget need only hold the bodies.
fn objects_at(record: Record, bias: u32) -> u32 {
    return select(objects_of(record), 1u, bias == LODS - 1u);
}

// The chunks and triangles of a mesh that belong to these objects.
fn shown_part(mesh: Lod, objects: u32) -> vec2u {
    var part = vec2(mesh.body_chunks, mesh.body_triangles);
    for (var at = mesh.body_chunks; objects > 1u && at < mesh.chunks; at++) {
        let chunk = chunk_at(mesh.first_chunk + at);
        if (chunk.objects & objects) != 0u {
            part += vec2(1u, chunk.vertices_triangles >> 16u);
        }
    }
    return part;
}

// Enters this thread's person, and returns their bones. No view's bias is below the bones'.
fn enter_demand(lane: u32, record: Record, wanted: u32, biases: u32) -> u32 {
    let first_mesh = model_of(record) * LODS;
    var finest = HIDDEN;
    for (var column = CHUNKS_COLUMN; column < COLUMNS; column++) {
        demand[column * COLUMN_STRIDE + lane] = 0u;
    }
    var views = views_in(wanted);
    if views != 0u {
        loop {
            let view = firstTrailingBit(views);
            let lod = lod_in(wanted, view);
            let bias = bias_of(biases, view);
            let part = shown_part(lod_at(first_mesh + coarsen(lod, bias)), objects_at(record, bias));
            demand[(CHUNKS_COLUMN + view) * COLUMN_STRIDE + lane] = part.x;
            demand[(TRIANGLES_COLUMN + view) * COLUMN_STRIDE + lane] = part.y;
            finest = min(finest, lod);
            views &= views - 1u;
            if views == 0u { break; }
        }
    }
    var bones = 0u;
    if finest != HIDDEN {
        let mesh = lod_at(first_mesh + coarsen(finest, bias_of(biases, VIEWS)));
        bones = (mesh.bones + BONE_BLOCK - 1u) & ~(BONE_BLOCK - 1u);
    }
    demand[BONES_COLUMN * COLUMN_STRIDE + lane] = bones;
    return bones;
}

// Replaces each entry of a column with `start` plus those before it, and returns the end. With a
// thread to a column this takes no barrier of its own, and assumes no subgroup size.
fn scan_column(column: u32, start: u32) -> u32 {
    var sum = start;
    for (var at = column * COLUMN_STRIDE; at < column * COLUMN_STRIDE + GROUP; at++) {
        let entry = demand[at];
        demand[at] = sum;
        sum += entry;
    }
    return sum;
}
