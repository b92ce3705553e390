// A thread culls one batch's triangles for the camera, and its workgroup writes the indices of
// those that are left to its draw. They keep their order, so that ties in depth always end alike.
#include "scenery/placed.wgsl"
#include "triangle_test.wgsl"

var batches: Table;
var part_sets: Table;
var parts: Table;
var part_triangles: Table;
var part_vertices: Table;
var camera_lods: Table;
// By batch: its placement, and the first vertex of its part.
var<storage, read_write> batch_slots: Pairs;
var<storage, read_write> batch_commands: DrawCommands;
// Each draw has room for the largest part of each of its batches.
var<storage, read_write> batch_indices: Words;

var<workgroup> counts: array<u32, BATCH_GROUP>;

fn part_at(part: u32) -> Part {
    let a = texel(parts, 2u * part);
    let b = texel(parts, 2u * part + 1u);
    return Part(bitcast<vec3f>(a.xyz), a.w, bitcast<vec3f>(b.xyz), b.w);
}

fn corners_of(part: Part, triangle: u32) -> vec3u {
    return (vec3(texel(part_triangles, (part.triangles_first >> 6u) + triangle).x) >> vec3(0u, 8u,
        16u))
        & vec3(255u);
}

fn on_screen(view: SceneryView, it: Placement, vertex: u32) -> vec2f {
    let world = place(it, part_vertex_in(part_vertices, vertex).position);
    return place_on_screen(jittered(view, view.clip_from_world * world), view.size);
}

// A bit for each triangle that is kept.
fn cull_part(view: SceneryView, it: Placement, part: Part) -> u32 {
    let samples = Samples(view.size, view.winding, view.sample_reach);
    var kept = 0u;
    var triangle = 0u;
    loop {
        let corners = part.first_vertex + corners_of(part, triangle);
        kept |= u32(reaches_a_pixel(samples, on_screen(view, it, corners.x),
            on_screen(view, it, corners.y),
            on_screen(view, it, corners.z), view.least_area)) << triangle;
        triangle++;
        if triangle == (part.triangles_first & 63u) { break; }
    }
    return kept;
}

@compute @workgroup_size(BATCH_GROUP)
fn cull_batches(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    let view = camera;
    let batch = group.x * BATCH_GROUP + lane;
    let placement_set = texel(batches, batch).xy;
    let it = placement_in(placements, placement_set.x);
    let row = texel(part_sets, placement_set.y)[texel(camera_lods, placement_set.x).x];
    let part = part_at(select(row, 0u, row == NO_PART));
    var kept = 0u;
    if (row != NO_PART) & camera_may_see(placed_box(it, part.centre, part.half_size)) {
        kept = cull_part(view, it, part);
    }
    counts[lane] = 3u * countOneBits(kept);
    workgroupBarrier();

    var before = 0u;
    for (var four = 0u; four < BATCH_GROUP; four += 4u) {
        let others = vec4(counts[four], counts[four + 1u], counts[four + 2u], counts[four + 3u]);
        before += dot(select(vec4(0u), others, four + vec4(0u, 1u, 2u, 3u) < vec4(lane)), vec4(1u));
    }
    var at = batch_commands.at[group.x].first_index + before;
    if lane == BATCH_GROUP - 1u {
        batch_commands.at[group.x].index_count = before + 3u * countOneBits(kept);
    }
    if kept != 0u {
        batch_slots.at[batch] = vec2(placement_set.x, part.first_vertex);
        loop {
            let indices = batch * BATCH_VERTICES + corners_of(part, firstTrailingBit(kept));
            batch_indices.at[at] = indices.x;
            batch_indices.at[at + 1u] = indices.y;
            batch_indices.at[at + 2u] = indices.z;
            at += 3u;
            kept &= kept - 1u;
            if kept == 0u { break; }
        }
    }
}
