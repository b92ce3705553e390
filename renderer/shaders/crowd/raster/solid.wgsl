// For a pack without cut-outs.
#include "raster/solid.wgsl"

fn start_alpha_test(job: ChunkJob, at: u32, shifts: vec2u, a: vec3f, b: vec3f, c: vec3f) {}
