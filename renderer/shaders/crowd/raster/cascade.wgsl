// The compute rasteriser for a cascade.
#include "crowd/raster/chunk.wgsl"
#include "crowd/raster/solid.wgsl"
#include "raster/depth.wgsl"

@compute @workgroup_size(CULL_THREADS)
fn rasterise_cascade(id: Folded) {
    cull_and_rasterise(id, CULL_THREADS);
}

@compute @workgroup_size(NARROW_SUBGROUP)
fn rasterise_cascade_narrow(id: Folded) {
    cull_and_rasterise(id, NARROW_SUBGROUP);
}
