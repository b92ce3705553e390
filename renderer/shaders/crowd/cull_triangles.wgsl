// Without the compute rasteriser: skins a chunk, and appends the triangles that can reach a pixel
// to its draw.
#include "crowd/chunk_job.wgsl"
#include "triangle_test.wgsl"

// A thread has a bit in each word.
const MASK_WORDS = CHUNK_TRIANGLES / CULL_THREADS;

var<workgroup> on_screen: array<vec2f, CHUNK_VERTICES>;
var<workgroup> kept: array<atomic<u32>, MASK_WORDS>;
var<workgroup> survivors: array<u32, CHUNK_TRIANGLES>;
var<workgroup> first_output: u32;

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
    let view = current_view;
    let samples = Samples(view.size, view.winding, view.sample_reach);
    let job = job_of(id, view);
    let lane = id.lane;

    if lane < MASK_WORDS {
        atomicStore(&kept[lane], 0u);
    }
    for (var at = lane; at < job.vertices; at += CULL_THREADS) {
        on_screen[at] = place_on_screen(clip_position(view, job, at), view.size);
    }
    workgroupBarrier();

    var own = 0u;
    for (var at = lane; at < job.triangles; at += CULL_THREADS) {
        let triangle = texel(welded_triangles, job.chunk.first_triangle + at).x;
        let a = on_screen[triangle & 255u];
        let b = on_screen[(triangle >> 8u) & 255u];
        let c = on_screen[(triangle >> 16u) & 255u];
        if shows(job.slot, triangle >> 24u) && reaches_a_pixel(samples, a, b, c, 0.0) {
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
