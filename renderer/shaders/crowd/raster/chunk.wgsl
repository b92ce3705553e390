// The triangle cull with the compute rasteriser: skins a chunk, rasterises its small triangles, and
// appends the rest to its draw. Whoever includes this defines `plot`, and includes solid.wgsl or
// cut_outs.wgsl.
#include "crowd/chunk_job.wgsl"
#include "raster/triangle.wgsl"

// By slot. See select_chunks.wgsl.
var<storage, read_write> drawn: Words;

var<workgroup> on_screen: array<vec3f, CHUNK_VERTICES>;
var<workgroup> rasterised: array<u32, CULL_THREADS>;

fn append_triangle(job: ChunkJob, at: u32) {
    let triangle = texel(triangles, job.chunk.first_triangle + at).x;
    let corners = vec3(job.index_base) | ((vec3(triangle) >> vec3(0u, 8u, 16u)) & vec3(255u));
    let first = reserve_indices(job, 3u);
    let is_odd = (first & 1u) != 0u;
    let pair = select(corners.xy, corners.yz, is_odd);
    atomicStore(&indices.at[(first + 1u) / 2u], pair.x | (pair.y << 16u));
    write_half(select(first + 2u, first, is_odd), select(corners.z, corners.x, is_odd));
}

// How many of a thread's triangles covered a pixel, and a bit for each that is left for the hardware.
struct Done { count: u32, for_hardware: u32 }

fn draw_triangles(
    job: ChunkJob,
    raster: RasterView,
    winding: f32,
    lane: u32,
    threads: u32,
    is_cut_out: bool,
) -> Done {
    let shifts = corner_shifts(winding);
    var count = 0u;
    var for_hardware = 0u;
    var at = lane;
    loop {
        let triangle = texel(welded_triangles, job.chunk.first_triangle
            + select(0u, at, at < job.triangles)).x;
        let a = on_screen[triangle & 255u];
        let b = on_screen[(triangle >> shifts.x) & 255u];
        let c = on_screen[(triangle >> shifts.y) & 255u];
        let is_shown = (at < job.triangles) & shows(job.slot, triangle >> 24u);
        start_alpha_test(is_cut_out, job, at, shifts, a, b, c);
        let outcome = draw_triangle(raster, a, b, c, is_shown, (job.number << 8u) | at);
        count += u32(outcome.covers);
        for_hardware |= u32(outcome.is_left) << (at / threads);
        at += threads;
        if at >= job.triangles { break; }
    }
    return Done(count, for_hardware);
}

fn cull_and_rasterise(id: Folded, threads: u32) {
    let view = current_view;
    let job = job_of(id, view);
    let raster = RasterView(view.size, view.compute_raster, view.standard_depth != 0u);
    var at = id.lane;
    loop {
        on_screen[at] = snap(raster, clip_position(view, job, min(at, job.vertices - 1u)));
        at += threads;
        if at >= job.vertices { break; }
    }
    workgroupBarrier();

    // Two copies of the loop, so that a solid chunk pays nothing where both sides of a branch run.
    var done: Done;
    if needs_alpha_test(job) {
        done = draw_triangles(job, raster, view.winding, id.lane, threads, true);
    } else {
        done = draw_triangles(job, raster, view.winding, id.lane, threads, false);
    }
    var for_hardware = done.for_hardware;
    if for_hardware != 0u {
        loop {
            append_triangle(job, firstTrailingBit(for_hardware) * threads + id.lane);
            for_hardware &= for_hardware - 1u;
            if for_hardware == 0u { break; }
        }
    }

    rasterised[id.lane] = done.count;
    workgroupBarrier();
    var count = 0u;
    for (var lane = 0u; lane < threads; lane++) {
        count += rasterised[lane];
    }
    if id.lane == 0u && job.triangles > 0u {
        drawn.at[view.first_slot + job.number] = 1u + 2u * count;
    }
}
