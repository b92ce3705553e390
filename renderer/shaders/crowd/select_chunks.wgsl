// Queues the chunks of the selected people that may show in a view, and are not drawn yet.
#include "crowd/selection.wgsl"

// Chunks that are this many apart share a bit, which can only make one draw early.
const SEEN_BITS = 128u;

var slots: Table;
var bones: Table;
var selections: Table;
// For each chunk, a box at rest around the vertices that each of its bones moves.
var bone_boxes: Table;
var<storage> allocation: Allocation;
// By id: a bit for each chunk that the camera saw last time. The late phase writes them anew.
var<storage, read_write> seen_chunks: Counters;
// By slot: 1 once it is queued, plus twice its triangles that were rasterised in compute.
var<storage, read_write> drawn: Words;
// There is room for all of a view's slots.
var<storage, read_write> chunk_jobs: Words;
// Which tiles of a cascade the compute rasteriser may write to. `list_pixels` finds the camera's.
var<storage, read_write> tiles: Counters;

// Across the view, up it and into it. A box with these axes has the smallest footprint.
fn view_axes(view: CrowdView) -> mat3x3f {
    let rows = transpose(view.clip_from_world);
    let ahead = normalize(cross(rows[0].xyz, rows[1].xyz));
    let across = normalize(rows[0].xyz);
    return mat3x3f(across, cross(ahead, across), ahead);
}

// A skinned vertex is a mean of where its bones take it, so what holds their boxes holds it.
fn bounds_of(slot: Slot, axes: mat3x3f) -> Bounds {
    let chunk = welded_chunk_at(slot.chunk, slot.objects);
    let into_axes = transpose(axes);
    var bounds = NO_BOUNDS;
    var at = 0u;
    loop {
        let box = texel(bone_boxes, chunk.first_box + at);
        let bone = unpack_bone(texel(bones, slot.first_bone + (box.y >> 16u)));
        let turned = into_axes * rotation_matrix(bone.rotation);
        let half = vec3f(vec3(box.z & 0xffffu, box.z >> 16u, box.w)) / POSITION_STEPS;
        bounds = widened(bounds, turned * unpack_position(box.xy) + into_axes * bone.translation,
            abs(turned[0]) * half.x + abs(turned[1]) * half.y + abs(turned[2]) * half.z);
        at++;
        if at >= counts_of(chunk).y { break; }
    }
    return bounds;
}

fn touch_tiles(footprint: Footprint, pitch: u32) {
    let first = footprint.first / MERGE_TILE;
    let last = footprint.last / MERGE_TILE;
    var tile = first;
    loop {
        atomicStore(&tiles.at[tile.y * pitch + tile.x], 1u);
        tile = select(vec2(tile.x + 1u, tile.y), vec2(first.x, tile.y + 1u), tile.x >= last.x);
        if tile.y > last.y { break; }
    }
}

@compute @workgroup_size(GROUP)
fn select_chunks(id: Folded) {
    let view = current_view;
    let axes = view_axes(view);
    let first_row = crowd.first_row;
    let number = unfold(id) * GROUP + id.lane;
    if number >= allocation.chunks[view.index].w {
        return;
    }
    let slot = slot_in(slots, view.first_slot + number);
    let seen_word = (record_at(slot.person).id * SEEN_BITS + slot.chunk % SEEN_BITS) / 32u;
    let seen_bit = 1u << (slot.chunk % 32u);
    if ((texel(selections, first_row + slot.person).x >> view.index) & 1u) == 0u
        || (view.phase == PHASE_EARLY && (atomicLoad(&seen_chunks.at[seen_word])
        & seen_bit) == 0u) {
        return;
    }
    let footprint = footprint_in(view, slot.position, axes, bounds_of(slot, axes));
    if view.tests_hi_z != 0u && !may_show(pyramid_of(view), footprint) {
        return;
    }
    if view.phase == PHASE_LATE {
        atomicOr(&seen_chunks.at[seen_word], seen_bit);
    }
    if drawn.at[view.first_slot + number] == 0u {
        drawn.at[view.first_slot + number] = 1u;
        chunk_jobs.at[atomicAdd(&queue.length, 1u)] = number;
        if view.index > 0u && view.compute_raster > 0.0 && !footprint.is_empty {
            touch_tiles(footprint, tiles_across(view));
        }
    }
}
