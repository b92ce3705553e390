// As cascade.wgsl, for a pack with cut-outs.
#include "crowd/raster/chunk.wgsl"
#include "crowd/raster/cut_outs.wgsl"
#include "raster/depth.wgsl"

@compute @workgroup_size(CULL_THREADS)
fn rasterise_cascade_cut_outs(id: Folded) {
    cull_and_rasterise(id, CULL_THREADS);
}

@compute @workgroup_size(NARROW_SUBGROUP)
fn rasterise_cascade_cut_outs_narrow(id: Folded) {
    cull_and_rasterise(id, NARROW_SUBGROUP);
}
