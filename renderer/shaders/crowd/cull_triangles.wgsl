// A workgroup skins one chunk, and appends the triangles that can reach a pixel to its draw.
// Each draw has room for all the triangles of its chunks, so the indices cannot overrun.
#include "crowd/inputs.wgsl"
#include "crowd/skinning.wgsl"

// As many as a word of the mask has bits.
const CULL_THREADS = 32u;
const MASK_WORDS = CHUNK_TRIANGLES / 32u;
// The place on screen of a vertex that is behind the eye.
const BEHIND = 1e30;

var<storage> triangles: Words;
var<storage> allocation: Allocation;
var<storage, read_write> commands: GrowingCommands;
// Two indices to a word.
var<storage, read_write> indices: Counters;

var<workgroup> on_screen: array<vec2f, CHUNK_VERTICES>;
var<workgroup> kept: array<atomic<u32>, MASK_WORDS>;
var<workgroup> survivors: array<u32, CHUNK_TRIANGLES>;
var<workgroup> first_output: u32;

// Which of four pixel centres in a row, from `start` on, are on the inner side of an edge.
fn inside_edge(tail: vec2f, head: vec2f, start: vec2f) -> vec4<bool> {
    let along = (head - tail) * view.winding;
    let inward =
        along.x * (start.y - tail.y) - along.y * (start.x - tail.x + vec4(0.0, 1.0, 2.0, 3.0));
    return inward >= vec4(-view.sample_reach * (abs(along.x) + abs(along.y)));
}

// Most of a distant limb's triangles are slivers that pass between the pixel centres in
// their bounds.
fn covers_a_centre(a: vec2f, b: vec2f, c: vec2f, first: vec2f, last: vec2f) -> bool {
    var covers = any(last - first > vec2(3.0));
    for (var start = first + 0.5; !covers && start.y < last.y + 1.0; start.y += 1.0) {
        covers =
            any(inside_edge(a, b, start) & inside_edge(b, c, start) & inside_edge(c, a, start));
    }
    return covers;
}

fn reaches_a_pixel(triangle: u32) -> bool {
    let a = on_screen[triangle & 255u];
    let b = on_screen[(triangle >> 8u) & 255u];
    let c = on_screen[(triangle >> 16u) & 255u];
    let low = min(a, min(b, c));
    let high = max(a, max(b, c));
    let area = (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
    // The pixel centres within the bounds. None is left of a triangle that is tiny or off screen.
    let first = max(ceil(low - (0.5 + view.sample_reach)), vec2(0.0));
    let last = min(floor(high - (0.5 - view.sample_reach)), view.size - 1.0);
    let in_front =
        area * view.winding > 0.0 && all(first <= last) && covers_a_centre(a, b, c, first, last);
    // One that crosses the eye's plane has no shape on screen, so the clipper decides.
    return select(in_front, low.x != BEHIND, high.x == BEHIND);
}

// The `n`th index of the survivors, without the chunk's part.
fn corner(n: u32) -> u32 {
    return (survivors[n / 3u] >> (8u * (n % 3u))) & 255u;
}

// A neighbour may own the other half of the word.
fn write_half(at: u32, index: u32) {
    let shift = 16u * (at & 1u);
    atomicAnd(&indices.at[at / 2u], ~(0xffffu << shift));
    atomicOr(&indices.at[at / 2u], index << shift);
}

fn write_indices(lane: u32, first: u32, count: u32, chunk_part: u32) {
    let odd = first & 1u;
    for (var n = odd + 2u * lane; n + 1u < count; n += 2u * CULL_THREADS) {
        let pair = (chunk_part | corner(n)) | ((chunk_part | corner(n + 1u)) << 16u);
        atomicStore(&indices.at[(first + n) / 2u], pair);
    }
    let loose_end = (lane == 0u && odd == 1u) || (lane == 1u && ((first + count) & 1u) == 1u);
    if loose_end && count > 0u {
        let n = lane * (count - 1u);
        write_half(first + n, chunk_part | corner(n));
    }
}

@compute @workgroup_size(CULL_THREADS)
fn cull_triangles(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    let chunk = unfold(group);
    if chunk >= allocation.cull_triangles[view.index].w {
        return;
    }
    let slot = slots.at[view.first_slot + chunk];
    let vertex_count = (slot.objects_vertices_triangles >> 16u) & 255u;
    let triangle_count = slot.objects_vertices_triangles >> 24u;

    if lane < MASK_WORDS {
        atomicStore(&kept[lane], 0u);
    }
    for (var at = lane; at < vertex_count; at += CULL_THREADS) {
        let skinned = skin_vertex(skin.at[slot.first_vertex + at], vec3(0.0), slot.first_bone);
        let clip = to_clip(slot.position + skinned.offset);
        on_screen[at] =
            select(vec2(BEHIND), (clip.xy / clip.w * 0.5 + 0.5) * view.size, clip.w > 1e-4);
    }
    workgroupBarrier();

    var own = 0u;
    for (var at = lane; at < triangle_count; at += CULL_THREADS) {
        let triangle = triangles.at[slot.first_triangle + at];
        let shown = ((slot.objects_vertices_triangles >> (triangle >> 24u)) & 1u) != 0u;
        if shown && reaches_a_pixel(triangle) {
            atomicOr(&kept[at / 32u], 1u << (at % 32u));
            own |= 1u << (at / 32u);
        }
    }
    workgroupBarrier();

    // Survivors keep their order, which the baker chose for the vertex cache.
    var count = 0u;
    for (var word = 0u; word * 32u < triangle_count; word++) {
        let mask = atomicLoad(&kept[word]);
        if ((own >> word) & 1u) != 0u {
            let rank = count + countOneBits(mask & ((1u << lane) - 1u));
            survivors[rank] = triangles.at[slot.first_triangle + word * 32u + lane];
        }
        count += countOneBits(mask);
    }
    if lane == 0u && count > 0u {
        let draw = view.index * crowd.commands_per_view + chunk / CHUNKS_PER_DRAW;
        first_output =
            commands.at[draw].first_index + atomicAdd(&commands.at[draw].index_count, 3u * count);
    }
    workgroupBarrier();

    if count > 0u {
        write_indices(lane, first_output, 3u * count, chunk % CHUNKS_PER_DRAW * CHUNK_VERTICES);
    }
}
