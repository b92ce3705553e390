// The triangle cull with the compute rasteriser: skins a chunk, rasterises its small triangles, and
// appends the rest to its draw. Whoever includes this defines `plot`.
#include "crowd/chunk_job.wgsl"
#include "crowd/raster/triangle.wgsl"

// In place of the depth of a vertex that needs clipping.
const PAST_A_PLANE = -1.0;
const BEHIND_THE_EYE = -2.0;

// By slot. See select_chunks.wgsl.
var<storage, read_write> drawn: Words;

// In subpixels from the centre of the first pixel, and the depth.
var<workgroup> on_screen: array<vec3f, CHUNK_VERTICES>;
var<workgroup> rasterised: array<u32, CULL_THREADS>;

fn snap(view: CrowdView, clip: vec4f) -> vec3f {
    let at = clip.xyz * (1.0 / clip.w);
    let half = 0.5 * view.size;
    let depth = select(PAST_A_PLANE, at.z, (at.z >= 0.0) & (at.z <= 1.0));
    return select(vec3(0.0, 0.0, BEHIND_THE_EYE),
        vec3(round((at.xy * half + half - 0.5) * SUBPIXELS), depth), clip.w > 1e-4);
}

fn append_triangle(job: ChunkJob, at: u32) {
    let triangle = texel(triangles, job.chunk.first_triangle + at).x;
    let corners = vec3(job.index_base) | ((vec3(triangle) >> vec3(0u, 8u, 16u)) & vec3(255u));
    let first = reserve_indices(job, 3u);
    let is_odd = (first & 1u) != 0u;
    let pair = select(corners.xy, corners.yz, is_odd);
    atomicStore(&indices.at[(first + 1u) / 2u], pair.x | (pair.y << 16u));
    write_half(select(first + 2u, first, is_odd), select(corners.z, corners.x, is_odd));
}

fn cull_and_rasterise(id: Folded, threads: u32) {
    let view = current_view;
    let job = job_of(id, view);
    var at = id.lane;
    loop {
        on_screen[at] = snap(view, clip_position(view, job, min(at, job.vertices - 1u)));
        at += threads;
        if at >= job.vertices { break; }
    }
    workgroupBarrier();

    // The corners are taken in the order that is clockwise on screen for a front face.
    let shifts = select(vec2(16u, 8u), vec2(8u, 16u), view.winding > 0.0);
    var count = 0u;
    var for_hardware = 0u;
    at = id.lane;
    loop {
        let triangle = texel(welded_triangles, job.chunk.first_triangle
            + select(0u, at, at < job.triangles)).x;
        let a = on_screen[triangle & 255u];
        let b = on_screen[(triangle >> shifts.x) & 255u];
        let c = on_screen[(triangle >> shifts.y) & 255u];
        let low = min(a, min(b, c));
        let high = max(a, max(b, c));
        // The pixel centres within the bounds. None is left of one that is tiny or off screen.
        let first = max(ceil(low.xy / SUBPIXELS), vec2(0.0));
        let last = min(floor(high.xy / SUBPIXELS), view.size - 1.0);
        let is_shown = (at < job.triangles) & shows(job.slot, triangle >> 24u);
        let may_cover =
            all(first <= last) & ((b.x - a.x) * (c.y - a.y) >= (b.y - a.y) * (c.x - a.x));
        let is_small =
            (low.z >= 0.0) & all(high.xy - low.xy <= vec2(view.compute_raster * SUBPIXELS));
        if is_shown & may_cover & is_small {
            count += u32(rasterise(view, a, b, c, first, last, (job.number << 8u) | at));
        }
        // One that crosses the eye's plane has no shape on screen, so the clipper decides.
        let is_left =
            select(may_cover & !is_small, high.z != BEHIND_THE_EYE, low.z == BEHIND_THE_EYE);
        for_hardware |= u32(is_shown & is_left) << (at / threads);
        at += threads;
        if at >= job.triangles { break; }
    }
    if for_hardware != 0u {
        loop {
            append_triangle(job, firstTrailingBit(for_hardware) * threads + id.lane);
            for_hardware &= for_hardware - 1u;
            if for_hardware == 0u { break; }
        }
    }

    rasterised[id.lane] = count;
    workgroupBarrier();
    count = 0u;
    for (var lane = 0u; lane < threads; lane++) {
        count += rasterised[lane];
    }
    if id.lane == 0u && job.triangles > 0u {
        drawn.at[view.first_slot + job.number] = 1u + 2u * count;
    }
}
