// The compute rasteriser for the camera. It fills the visibility buffer.
#include "crowd/raster/chunk.wgsl"

// The nearness in the high word, then 24 bits of slot and 8 of triangle. 0 is empty.
struct VisibilityBuffer { at: array<atomic<u64>> }

var<storage, read_write> pixels: VisibilityBuffer;

fn plot(pixel: u32, nearness: u32, id: u32) {
    atomicMax(&pixels.at[pixel], (u64(nearness) << 32u) | u64(id));
}

@compute @workgroup_size(CULL_THREADS)
fn rasterise_camera(id: Folded) {
    cull_and_rasterise(id);
}
