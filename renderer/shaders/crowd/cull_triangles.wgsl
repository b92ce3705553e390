// Without the compute rasteriser: skins a chunk, and appends the triangles that can reach a pixel
// to its draw.
#include "crowd/chunk_job.wgsl"

// A thread has a bit in each word.
const MASK_WORDS = CHUNK_TRIANGLES / CULL_THREADS;
// The place on screen of a vertex that is behind the eye.
const BEHIND = 1e30;

var<workgroup> on_screen: array<vec2f, CHUNK_VERTICES>;
var<workgroup> kept: array<atomic<u32>, MASK_WORDS>;
var<workgroup> survivors: array<u32, CHUNK_TRIANGLES>;
var<workgroup> first_output: u32;

var<private> view: CrowdView;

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
fn cull_triangles(id: Folded) {
    view = current_view;
    let job = job_of(id, view);
    let lane = id.lane;

    if lane < MASK_WORDS {
        atomicStore(&kept[lane], 0u);
    }
    for (var at = lane; at < job.vertices; at += CULL_THREADS) {
        let clip = clip_position(view, job, at);
        on_screen[at] =
            select(vec2(BEHIND), (clip.xy / clip.w * 0.5 + 0.5) * view.size, clip.w > 1e-4);
    }
    workgroupBarrier();

    var own = 0u;
    for (var at = lane; at < job.triangles; at += CULL_THREADS) {
        let triangle = texel(welded_triangles, job.chunk.first_triangle + at).x;
        if shows(job.slot, triangle >> 24u) && reaches_a_pixel(triangle) {
            atomicOr(&kept[at / 32u], 1u << (at % 32u));
            own |= 1u << (at / 32u);
        }
    }
    workgroupBarrier();

    // Survivors keep their order, which the baker chose for the vertex cache.
    var count = 0u;
    for (var word = 0u; word * 32u < job.triangles; word++) {
        let mask = atomicLoad(&kept[word]);
        if ((own >> word) & 1u) != 0u {
            let rank = count + countOneBits(mask & ((1u << lane) - 1u));
            survivors[rank] = texel(triangles, job.chunk.first_triangle + word * 32u + lane).x;
        }
        count += countOneBits(mask);
    }
    if lane == 0u && count > 0u {
        first_output = reserve_indices(job, 3u * count);
    }
    workgroupBarrier();

    if count > 0u {
        write_indices(lane, first_output, 3u * count, job.index_base);
    }
}
