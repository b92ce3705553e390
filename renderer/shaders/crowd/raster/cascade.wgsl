// The compute rasteriser for a cascade. Depth alone needs only 32-bit atomics.
#include "crowd/raster/chunk.wgsl"

var<storage, read_write> pixels: Counters;

fn plot(pixel: u32, nearness: u32, id: u32) {
    atomicMax(&pixels.at[pixel], nearness);
}

@compute @workgroup_size(CULL_THREADS)
fn rasterise_cascade(id: Folded) {
    cull_and_rasterise(id, CULL_THREADS);
}

@compute @workgroup_size(NARROW_SUBGROUP)
fn rasterise_cascade_narrow(id: Folded) {
    cull_and_rasterise(id, NARROW_SUBGROUP);
}
