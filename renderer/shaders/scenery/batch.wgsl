// A thread culls one batch's triangles for the camera, and its workgroup writes the indices of
// those that are left to its draw. They keep their order, so that ties in depth always end alike.
// Whoever includes this defines `cull_part`, which gives a bit for each triangle that is left.
#include "scenery/pan.wgsl"
#include "scenery/placed.wgsl"

var batches: Table;
var part_sets: Table;
var parts: Table;
var part_triangles: Table;
var part_vertices: Table;
var camera_lods: Table;
// By batch: its placement, and the first vertex and the first triangle of its part.
var<storage, read_write> batch_slots: Quads;
var<storage, read_write> batch_commands: DrawCommands;
// Each draw has room for the largest part of each of its batches.
var<storage, read_write> batch_indices: Words;

var<workgroup> counts: array<u32, BATCH_GROUP>;

struct Batch { number: u32, placement: Placement, pan: Pan, part: Part, is_compute_shaded: bool }

fn part_at(part: u32) -> Part {
    let a = texel(parts, 2u * part);
    let b = texel(parts, 2u * part + 1u);
    return Part(bitcast<vec3f>(a.xyz), a.w, bitcast<vec3f>(b.xyz), b.w);
}

fn corners_of(part: Part, triangle: u32, shifts: vec2u) -> vec3u {
    return corners_in(part_triangles, (part.triangles_first >> 6u) + triangle, shifts);
}

fn clip_position(view: SceneryView, batch: Batch, corner: u32) -> vec4f {
    let vertex = part_vertex_in(part_vertices, batch.part.first_vertex + corner);
    let position = folded(batch.pan, vertex.material, vertex.position);
    return jittered(view, view.clip_from_world * place(batch.placement, position));
}

fn cull_batch(group: u32, lane: u32) {
    let view = camera;
    let number = group * BATCH_GROUP + lane;
    let placement_set = texel(batches, number).xy;
    let it = placement_in(placements, placement_set.x);
    let lod = texel(camera_lods, placement_set.x).x;
    let row = texel(part_sets, placement_set.y % COMPUTE_SHADED)[lod];
    let part = part_at(select(row, 0u, row == NO_PART));
    let pan = pan_of(it);

    var kept = 0u;
    if (row != NO_PART) & camera_may_see(placed_box(it, part.centre, part.half_size)) {
        batch_slots.at[number] =
            vec4(placement_set.x, part.first_vertex, part.triangles_first >> 6u, 0u);
        kept = cull_part(view, Batch(number, it, pan, part, placement_set.y >= COMPUTE_SHADED));
    }
    counts[lane] = 3u * countOneBits(kept);
    workgroupBarrier();

    var before = 0u;
    for (var four = 0u; four < BATCH_GROUP; four += 4u) {
        let others = vec4(counts[four], counts[four + 1u], counts[four + 2u], counts[four + 3u]);
        before += dot(select(vec4(0u), others, four + vec4(0u, 1u, 2u, 3u) < vec4(lane)), vec4(1u));
    }
    var at = batch_commands.at[group].first_index + before;
    if lane == BATCH_GROUP - 1u {
        batch_commands.at[group].index_count = before + 3u * countOneBits(kept);
    }
    if kept != 0u {
        loop {
            let indices =
                number * BATCH_VERTICES + corners_of(part, firstTrailingBit(kept), IN_ORDER);
            batch_indices.at[at] = indices.x;
            batch_indices.at[at + 1u] = indices.y;
            batch_indices.at[at + 2u] = indices.z;
            at += 3u;
            kept &= kept - 1u;
            if kept == 0u { break; }
        }
    }
}
