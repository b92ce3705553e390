// The compute rasteriser for the camera. It fills the visibility buffer.
#include "crowd/raster/chunk.wgsl"
#include "crowd/raster/solid.wgsl"
#include "raster/visibility.wgsl"

@compute @workgroup_size(CULL_THREADS)
fn rasterise_camera(id: Folded) {
    cull_and_rasterise(id, CULL_THREADS);
}

@compute @workgroup_size(NARROW_SUBGROUP)
fn rasterise_camera_narrow(id: Folded) {
    cull_and_rasterise(id, NARROW_SUBGROUP);
}
