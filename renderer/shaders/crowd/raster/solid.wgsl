// For a pack without cut-outs.
#include "raster/solid.wgsl"

fn needs_alpha_test(job: ChunkJob) -> bool {
    return false;
}

fn start_alpha_test(
    is_cut_out: bool,
    job: ChunkJob,
    at: u32,
    shifts: vec2u,
    a: vec3f,
    b: vec3f,
    c: vec3f,
) {}
