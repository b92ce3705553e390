// The compute rasteriser for the camera. It fills the visibility buffer.
#include "crowd/raster/chunk.wgsl"

// The nearness in the high word, then 24 bits of slot and 8 of triangle. 0 is empty.
struct VisibilityBuffer { at: array<atomic<u64>> }

var<storage, read_write> pixels: VisibilityBuffer;
// The same buffer. A read may be out of date, but nearness only grows, so it never hides too much.
var pixels_so_far: Table;

fn plot(pixel: u32, nearness: u32, id: u32) {
    if nearness >= texel(pixels_so_far, pixel).y {
        atomicMax(&pixels.at[pixel], (u64(nearness) << 32u) | u64(id));
    }
}

@compute @workgroup_size(CULL_THREADS)
fn rasterise_camera(id: Folded) {
    cull_and_rasterise(id, CULL_THREADS);
}

@compute @workgroup_size(NARROW_SUBGROUP)
fn rasterise_camera_narrow(id: Folded) {
    cull_and_rasterise(id, NARROW_SUBGROUP);
}
